#include "meaning.h"

#include "core/formula/syntax.h"

#include <algorithm>

namespace retryscope::code {
namespace {

/// 1024 for `2**10`, but `exp(1)` for itself.
Term folded(const Term& term, const Terms& operands)
{
    constexpr int shortEnough = 8;
    if (term.isLiteral() || !term.isConstant() || term.drawn ||
        !std::ranges::all_of(operands, &Term::isLiteral))
        return term;
    const Term literal = number(term.low);
    return literal.text.size() <= shortEnough ? literal : term;
}

struct Instantiation {
    const Terms& arguments;
    std::vector<int>& uses;

    Term term(const Node& node)
    {
        switch (node.kind) {
        case Node::Kind::Number:
            return node.text.back().isLetter() ? duration(node.text, node.value)
                                               : number(node.value);
        case Node::Kind::Name:
            return node.text == "count" ? number(static_cast<double>(arguments.size()))
                                        : argument(node.text[0].unicode() - u'a');
        case Node::Kind::Index:
            return item(node);
        default:
            return node.text == "?" ? chosen(node) : operation(node);
        }
    }

    Term argument(std::size_t index)
    {
        ++uses[index];
        return arguments[index];
    }

    Terms operands(const Node& node)
    {
        if (!node.children.empty() && node.children[0].text == "all")
            return arguments;
        Terms terms;
        for (const Node& child : node.children)
            terms.push_back(term(child));
        return terms;
    }

    Term item(const Node& node)
    {
        const Terms items = operands(node.children[0]);
        const Term index = term(node.children[1]);
        return index.isConstant() ? items[static_cast<std::size_t>(index.low)]
                                  : lookup(items, index);
    }

    Term operation(const Node& node)
    {
        const Terms x = operands(node);
        if (node.text == "known" || node.text == "smooth" || node.text == "whole") {
            const bool holds = node.text == "known"    ? x[0].is(1)
                               : node.text == "smooth" ? x[0].smooth
                                                       : x[0].whole;
            return number(holds ? 1 : 0);
        }
        return folded(node.kind == Node::Kind::Call ? call(node.text, x)
                      : x.size() == 1               ? prefix(node.text, x[0])
                                                    : infix(node.text, x[0], x[1]),
                      x);
    }

    Term chosen(const Node& node)
    {
        const std::vector<int> before = uses;
        const Term test = term(node.children[0]);
        if (test.isConstant()) {
            uses = before;
            return term(node.children[test.is(0) ? 2 : 1]);
        }
        const Term yes = term(node.children[1]);
        return choice(test, yes, term(node.children[2]));
    }
};

} // namespace

Term instantiate(const char* meaning, const Terms& arguments, std::vector<int>& uses)
{
    uses.assign(arguments.size(), 0);
    return Instantiation{arguments, uses}.term(parseFormula(meaning)->result);
}

} // namespace retryscope::code
