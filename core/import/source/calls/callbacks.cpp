#include "callbacks.h"

#include "core/import/source/loops/vocabulary.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace retryscope::calls {
namespace {

using code::Kind;

/// Whether `statement` returns the literal `word`, or is a block that ends so.
bool endsBy(const Tree& statement, const QString& word)
{
    if (statement.kind == Kind::Block)
        return !statement.children.empty() && endsBy(statement.children.back(), word);
    return statement.kind == Kind::Return && statement.children[0].text == word;
}

/// The whole condition in which `test` is joined to others by `joiner`.
const Tree& joinedBy(const SourceFile& file, const Tree& test, QStringView joiner)
{
    const Tree* parent = file.parentOf(test);
    return parent->kind == Kind::Infix && parent->text == joiner ? joinedBy(file, *parent, joiner)
                                                                 : test;
}

/// Whether `test` alone can stop the retries in the predicate `body`. With `allows` they stop when
/// it is false, as in `return n < 3 && …`. Otherwise they stop when it is true, as in
/// `if (n > 3) return false`.
bool isBinding(const SourceFile& file, const Tree& body, const Tree& test, bool allows)
{
    const Tree& condition = joinedBy(file, test, allows ? u"&&" : u"||");
    const Tree& statement = *file.parentOf(condition);
    const auto retriesSooner = [&](const Tree* node) {
        return node->kind == Kind::Return && !endsBy(*node, "false") &&
               node->range.start < statement.range.start;
    };
    if (file.parentOf(statement) != &body ||
        std::ranges::any_of(code::nodesOf(body), retriesSooner))
        return false;
    return allows ? statement.kind == Kind::Return
                  : statement.kind == Kind::If && endsBy(statement.children[1], "false");
}

/// The nodes of `function`. None if it is no function, or too long to look into.
Nodes nodesInside(const Tree& function)
{
    return function.kind == Kind::Function && function.range.length <= longestHelper
               ? code::nodesOf(function)
               : Nodes();
}

/// The parameters of `function` that are named as a count, and the outer variables and counts that
/// it raises.
QSet<QString> countersOf(const Tree& function, const Nodes& nodes)
{
    static const QRegularExpression count("^n$|attempt|^try$|tries|retry.?count",
                                          QRegularExpression::CaseInsensitiveOption);
    QSet<QString> counters;
    for (const Tree& parameter : function.children[0].children) {
        if (parameter.text.contains(count))
            counters << parameter.text;
    }
    QSet<QString> locals;
    for (const Tree* node : nodes) {
        if (node->kind != Kind::Assign ||
            (node->children[0].kind != Kind::Name && !node->children[0].text.contains(count)))
            continue;
        const Tree& value = node->children[1];
        const bool rises = value.kind == Kind::Infix && value.text == "+" &&
                           value.children[0].text == node->children[0].text;
        (rises ? counters : locals) << node->children[0].text;
    }
    return counters - locals;
}

/// Whether the function returns `test`, or leaves at once by a branch on it.
bool decidesEnd(const SourceFile& file, const Tree& test)
{
    const Tree* condition = &test;
    while (file.parentOf(*condition)->kind == Kind::Infix)
        condition = file.parentOf(*condition);
    const Tree& user = *file.parentOf(*condition);
    if (user.kind != Kind::If || user.children[1].children.empty())
        return user.kind == Kind::Return;
    const Tree& last = user.children[1].children.back();
    return last.kind == Kind::Return || last.kind == Kind::Throw ||
           (last.kind == Kind::Call && last.children[0].text == "bail");
}

} // namespace

bool maySleep(const Tree& function)
{
    return std::ranges::any_of(nodesInside(function), [](const Tree* node) {
        return node->kind == Kind::Call &&
               loops::sounds(loops::Word::Sleep, node->children[0].text);
    });
}

bool alwaysSleeps(const SourceFile& file, const Tree& function)
{
    static const QRegularExpression sleep("^(sleep|delay|setTimeout)$",
                                          QRegularExpression::CaseInsensitiveOption);
    return std::ranges::any_of(nodesInside(function), [&](const Tree* node) {
        if (node->kind != Kind::Call || node->children.size() < 2 ||
            !node->children[0].text.contains(sleep))
            return false;
        // A timer holds nothing up, unless it or a promise around it is waited for.
        const Tree* outer = file.enclosing(*node, Kind::Call);
        if (node->children[0].text == "setTimeout" && !node->isAwaited &&
            (!outer || outer->children[0].text != "Promise"))
            return false;
        const Tree* branch = file.enclosing(*node, Kind::If);
        return !branch || !code::contains(function, *branch);
    });
}

bool stopsByCount(const SourceFile& file, const Tree& function)
{
    const Nodes nodes = nodesInside(function);
    const QSet<QString> counters = nodes.empty() ? QSet<QString>() : countersOf(function, nodes);
    const auto isCounter = [&](const Tree& side) {
        return (side.kind == Kind::Name || side.kind == Kind::Member) &&
               counters.contains(side.text);
    };
    return std::ranges::any_of(nodes, [&](const Tree* node) {
        return isOrdering(*node) && std::ranges::any_of(node->children, isCounter) &&
               (node->children[1].kind != Kind::Number || node->children[1].value > 0) &&
               decidesEnd(file, *node);
    });
}

bool alwaysRefuses(const Tree& function)
{
    return function.kind == Kind::Function && function.children[1].children.size() == 1 &&
           endsBy(function.children[1], "false");
}

std::optional<double> retriesAllowedBy(const SourceFile& file, const Tree& predicate)
{
    Nodes uses = nodesInside(predicate);
    if (uses.empty() || predicate.children[0].children.empty())
        return {};
    const Tree& body = predicate.children[1];
    std::erase_if(uses, [&](const Tree* node) {
        return node->kind != Kind::Name || node->text != predicate.children[0].children[0].text;
    });
    if (uses.empty() && endsBy(body, "true"))
        return infinity;
    const Tree* test = uses.size() == 1 ? file.parentOf(*uses[0]) : nullptr;
    if (!test || !isOrdering(*test) || test->children.data() != uses[0])
        return {};
    const Constant limit = constantOf(file, test->children[1]);
    if (limit.kind != Constant::Kind::Number || limit.value != std::round(limit.value) ||
        limit.value < 0)
        return {};
    const double turn = limit.value + (test->text == "<=" || test->text == ">" ? 1 : 0);
    const bool holdsBelow = test->text.startsWith(u'<');
    if (isBinding(file, body, *test, holdsBelow))
        return turn;
    // `return count > 3` is false at the first failure, so the count never rises.
    return !holdsBelow && turn > 0 && isBinding(file, body, *test, true) ? std::optional(0.0)
                                                                         : std::nullopt;
}

} // namespace retryscope::calls
