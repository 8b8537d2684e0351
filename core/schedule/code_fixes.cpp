#include "code_fixes.h"

#include "core/formula/syntax.h"

#include <QRegularExpression>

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

} // namespace

Policy withoutFixedWidth(Policy policy)
{
    policy.formula.remove(QRegularExpression(R"(\bint(32|64)(?=\s*\())"));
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

} // namespace retryscope
