#include "code_warnings.h"

#include "core/base/tr.h"
#include "core/formula/syntax.h"
#include "core/policy/recipe.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

std::optional<Node> firstCall(const QString& formula, const QString& function)
{
    const Result<Formula> parsed = parseFormula(formula);
    if (!parsed)
        return {};
    std::vector<const Node*> waiting{&parsed->result};
    for (const Node& binding : parsed->bindings)
        waiting.push_back(&binding);
    while (!waiting.empty()) {
        const Node& node = *waiting.back();
        waiting.pop_back();
        if (node.kind == Node::Kind::Call && node.text == function)
            return node;
        for (const Node& child : node.children)
            waiting.push_back(&child);
    }
    return {};
}

Policy withoutFixedWidth(Policy policy)
{
    policy.formula.remove(QRegularExpression(R"(\bu?int(32|64)(?=\s*\())"));
    policy.code.reset();
    return policy;
}

std::optional<Policy> withPowerForXor(Policy policy)
{
    if (!policy.code || !policy.code->text.contains(u'^') || !firstCall(policy.formula, "xor"))
        return {};
    // A power binds tighter than the caret did: `100 * 2 ^ n` meant 100 * (2**n). So the operands
    // get brackets only where the code has them.
    const auto operand = [&](const Node& node, const char* bracketInCode) {
        const QString text = policy.formula.mid(node.range.start, node.range.length);
        const bool grouped =
            !node.children.empty() && policy.code->text.contains(QRegularExpression(bracketInCode));
        return grouped ? u'(' + text + u')' : text;
    };
    while (const std::optional<Node> call = firstCall(policy.formula, "xor")) {
        const QString power = operand(call->children[0], R"(\)\s*\^)") + "**" +
                              operand(call->children[1], R"(\^\s*\()");
        const bool alone = call->range.length == policy.formula.size();
        policy.formula.replace(call->range.start, call->range.length,
                               alone ? power : u'(' + power + u')');
    }
    policy.code.reset();
    return policy;
}

/// What goes wrong at retry `%1`.
QString failureText(Step cause)
{
    switch (cause) {
    case Step::BelowZero:
        return Tr::tr("An unsigned value goes below zero at retry %1, where the code wraps around "
                      "or fails. The schedule ends at the row before.");
    case Step::RealOverflow:
        return Tr::tr("A float overflows at retry %1, and the code raises an error before any cap "
                      "can help. The schedule ends at the row before.");
    case Step::TimerOverflow:
        return Tr::tr("The delay of retry %1 can pass the 24.8 days that a JavaScript timer holds, "
                      "and the timer then fires at once. The schedule ends at the row before.");
    case Step::PastTheList:
        return Tr::tr("The list has no item for retry %1, so the code gives no delay there. The "
                      "schedule ends at the row before.");
    default:
        return Tr::tr("A duration at retry %1 is longer than the code can hold or wait, so it "
                      "fails there. The schedule ends at the row before.");
    }
}

} // namespace

std::optional<Cut> cutAhead(const Engine& engine)
{
    if (std::ranges::all_of(engine.program().code, [](const Instruction& step) {
            return step.breakdown == Breakdown::None;
        }))
        return {};
    const std::unique_ptr<Walk> walk = engine.walk({});
    // 2**n overflows a double by retry 1,100, and 1.1**n by 7,500. Sampling is slower, so it gets
    // the nearer horizon.
    const int horizon = walk->paths() > 0 ? 1'100 : 7'500;
    while (walk->retry() < horizon && isMade(walk->advance())) {
    }
    return walk->cut() && walk->cut()->cause != Step::Runaway ? walk->cut() : std::nullopt;
}

std::optional<Warning> cutWarning(const Policy& policy, const std::optional<Cut>& cut)
{
    if (!cut)
        return {};
    const int retry = cut->retry;
    if (cut->cause == Step::Overflow)
        return Warning{"overflow",
                       Tr::tr("Fixed-width arithmetic overflows at retry %1, before any cap can "
                              "help. The schedule ends at the row before.")
                           .arg(retry),
                       retry, Tr::tr("Use floating point"), withoutFixedWidth(policy)};
    if (cut->cause != Step::Runaway)
        return Warning{cut->cause == Step::PastTheList ? "past-the-list" : "overflow",
                       failureText(cut->cause).arg(retry), retry};

    Warning warning{"runaway",
                    Tr::tr("Retry %1 can come after more than 1e15 s (30 million years). The "
                           "schedule ends at the row before.")
                        .arg(retry),
                    retry};
    if (const Result<Policy> capped = withCap(policy, 86'400); canAddCap(policy) && capped) {
        warning.fixLabel = Tr::tr("Add a cap");
        warning.fixed = *capped;
    }
    return warning;
}

std::optional<Warning> xorWarning(const Policy& policy)
{
    std::optional<Policy> fixed = withPowerForXor(policy);
    if (!fixed)
        return {};
    return Warning{"xor",
                   Tr::tr("In this language ^ is an exclusive or, not a power. The schedule shows "
                          "what the code really does, from retry 1 on."),
                   1, Tr::tr("Use a power"), std::move(fixed)};
}

} // namespace retryscope
