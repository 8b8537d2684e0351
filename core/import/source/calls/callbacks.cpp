#include "callbacks.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace retryscope::calls {
namespace {

using code::Kind;

/// Whether `statement` is `return false`, or a block that ends so.
bool declines(const Tree& statement)
{
    if (statement.kind == Kind::Block)
        return !statement.children.empty() && declines(statement.children.back());
    return statement.kind == Kind::Return && statement.children[0].text == "false";
}

/// The whole condition in which `test` is joined to others by `joiner`.
const Tree& joinedBy(const SourceFile& file, const Tree& test, const QString& joiner)
{
    const Tree* parent = file.parentOf(test);
    return parent->kind == Kind::Infix && parent->text == joiner ? joinedBy(file, *parent, joiner)
                                                                 : test;
}

/// Whether no retry gets past `test` in `body`, once it is false if `allows`, and else true.
bool isBinding(const SourceFile& file, const Tree& body, const Tree& test, bool allows)
{
    const Tree& condition = joinedBy(file, test, allows ? "&&" : "||");
    const Tree& statement = *file.parentOf(condition);
    const auto retriesSooner = [&](const Tree* node) {
        return node->kind == Kind::Return && !declines(*node) &&
               node->range.start < statement.range.start;
    };
    if (file.parentOf(statement) != &body ||
        std::ranges::any_of(code::nodesOf(body), retriesSooner))
        return false;
    return allows ? statement.kind == Kind::Return
                  : statement.kind == Kind::If && declines(statement.children[1]);
}

} // namespace

bool alwaysSleeps(const SourceFile& file, const Tree& function)
{
    static const QRegularExpression sleep("^(sleep|delay|wait|setTimeout)$",
                                          QRegularExpression::CaseInsensitiveOption);
    const auto isSleep = [&](const Tree* node) {
        if (node->kind != Kind::Call || node->children.size() < 2 ||
            !node->children[0].text.contains(sleep))
            return false;
        const Tree* branch = file.enclosing(*node, Kind::If);
        return !branch || !holds(function, *branch);
    };
    return function.range.length <= longestHelper &&
           std::ranges::any_of(code::nodesOf(function), isSleep);
}

std::optional<int> retriesAllowedBy(const SourceFile& file, const Tree& predicate)
{
    if (predicate.kind != Kind::Function || predicate.children[0].children.empty() ||
        predicate.range.length > longestHelper)
        return {};
    const Tree& body = predicate.children[1];
    Nodes uses = code::nodesOf(body);
    std::erase_if(uses, [&](const Tree* node) {
        return node->kind != Kind::Name || node->text != predicate.children[0].children[0].text;
    });
    const Tree* test = uses.size() == 1 ? file.parentOf(*uses[0]) : nullptr;
    static const QStringList orders{"<", "<=", ">", ">="};
    if (!test || test->kind != Kind::Infix || !orders.contains(test->text) ||
        test->children.data() != uses[0])
        return {};
    const Constant limit = constantOf(file, test->children[1]);
    if (limit.kind != Constant::Kind::Number || limit.value != std::round(limit.value) ||
        limit.value < 0 || limit.value >= limits::retries ||
        !isBinding(file, body, *test, test->text.startsWith(u'<')))
        return {};
    return static_cast<int>(limit.value) + (test->text == "<=" || test->text == ">" ? 1 : 0);
}

} // namespace retryscope::calls
