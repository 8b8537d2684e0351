#include "tree.h"

#include "core/base/tr.h"

#include <ranges>

namespace retryscope::code {

bool contains(const Tree& outer, const Tree& inner)
{
    return outer.range.start <= inner.range.start && inner.range.end() <= outer.range.end();
}

bool isOrdering(const Tree& node)
{
    return node.kind == Kind::Infix &&
           (node.text == "<" || node.text == "<=" || node.text == ">" || node.text == ">=");
}

QString pathOf(const Tree& tree)
{
    const auto after = [&](const QString& last) {
        const QString owner = pathOf(tree.children[0]);
        return owner.isEmpty() ? owner : owner + u'.' + last;
    };
    switch (tree.kind) {
    case Tree::Kind::Name:
        return tree.text;
    case Tree::Kind::Member:
        return after(tree.text);
    case Tree::Kind::Index:
        return tree.children[1].kind == Tree::Kind::Text ? after(tree.children[1].text) : QString();
    case Tree::Kind::Call:
        return tree.children.size() == 1 ? pathOf(tree.children[0]) : QString();
    default:
        return {};
    }
}

std::vector<const Tree*> nodesOf(const Tree& tree)
{
    std::vector<const Tree*> nodes;
    for (std::vector<const Tree*> pending{&tree}; !pending.empty();) {
        const Tree& next = *nodes.emplace_back(pending.back());
        pending.pop_back();
        for (const Tree& child : std::views::reverse(next.children))
            pending.push_back(&child);
    }
    return nodes;
}

QStringList pathsIn(const Tree& tree)
{
    QStringList paths;
    for (const Tree* node : nodesOf(tree))
        paths << pathOf(*node);
    paths.removeAll(QString());
    return paths;
}

Error loopError(TextRange range)
{
    return {Tr::tr("This is a loop. If each delay is a multiple of the one before, use the "
                   "“exponential” preset. Otherwise paste only what gives the delay from the retry "
                   "number."),
            range};
}

} // namespace retryscope::code
