#include "pattern.h"

#include <algorithm>

namespace retryscope {
namespace {

bool sameTop(const Node& a, const Node& b)
{
    return a.kind == b.kind && a.children.size() == b.children.size() &&
           (a.kind == Node::Kind::Number ? a.value == b.value : a.text == b.text);
}

bool sameTree(const Node& a, const Node& b)
{
    return sameTop(a, b) && std::ranges::equal(a.children, b.children, sameTree);
}

bool countsRetries(const Node& node, const Policy& policy)
{
    if (node.kind == Node::Kind::Name)
        return node.text == "n" || node.text == "retry_count" ||
               policy.counters.contains(node.text);
    return node.kind == Node::Kind::Operator && (node.text == "-" || node.text == "+") &&
           node.children.size() == 2 && node.children[1].value == 1 &&
           countsRetries(node.children[0], policy);
}

bool commutes(const Node& node)
{
    return node.children.size() == 2 && QStringList{"+", "*", "min", "max"}.contains(node.text);
}

std::optional<Match> unify(const Node& pattern, const Node& node, const Policy& policy, Match match)
{
    const auto matchIf = [&](bool fits) { return fits ? std::optional(match) : std::nullopt; };
    if (pattern.text == "X") {
        const Node* earlier = std::exchange(match.x, &node);
        return matchIf(!earlier || sameTree(*earlier, node));
    }
    if (pattern.text == "P") {
        const QString earlier = std::exchange(match.parameter, node.text);
        return matchIf(node.kind == Node::Kind::Name && policy.parameter(node.text) &&
                       (earlier.isEmpty() || earlier == node.text));
    }
    if (pattern.text == "N")
        return matchIf(countsRetries(node, policy));
    if (!sameTop(pattern, node))
        return std::nullopt;
    const auto unifyChildren = [&](bool swapped) {
        std::optional<Match> found = match;
        for (std::size_t i = 0; found && i < node.children.size(); ++i)
            found = unify(pattern.children[i], node.children[swapped ? 1 - i : i], policy, *found);
        return found;
    };
    const std::optional<Match> inOrder = unifyChildren(false);
    return inOrder || !commutes(node) ? inOrder : unifyChildren(true);
}

} // namespace

std::optional<Match> matchPattern(const QString& pattern, const Node& node, const Policy& policy)
{
    return unify(parseFormula(pattern)->result, node, policy, {});
}

QString fillPattern(QString pattern, const QString& x, const QString& parameter)
{
    const QStringList pieces = pattern.replace(u'P', parameter).split(u'X');
    const QString bare = pieces.join(x);
    const QString bracketed = pieces.join(u'(' + x + u')');
    const Result<Formula> without = parseFormula(bare);
    const Result<Formula> with = parseFormula(bracketed);
    return without && with && sameTree(without->result, with->result) ? bare : bracketed;
}

} // namespace retryscope
