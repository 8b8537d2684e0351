#include "core/base/tr.h"
#include "core/import/code/parser.h"

namespace retryscope::code {

Tree Parser::expression()
{
    const Nesting nesting(*this);
    if (std::optional<Tree> functionBody = function())
        return std::move(*functionBody);
    const TextRange first = peek().range;
    Tree left = operators(0);
    const Token opening = peek();
    if (accept("?")) {
        Tree yes = expression();
        close(":", opening);
        Tree no = expression();
        return make(Kind::If, first, {}, std::move(left), std::move(yes), std::move(no));
    }
    const bool continues = !opening.startsLine || m_brackets > 0;
    if (m_language.blocks == Language::Blocks::Indented && continues && accept("if")) {
        Tree test = operators(0);
        close("else", opening);
        Tree no = expression();
        return make(Kind::If, first, {}, std::move(test), std::move(left), std::move(no));
    }
    return left;
}

/// The level of the infix operator that comes next, or -1.
int Parser::infixLevel() const
{
    const Token& token = peek();
    const bool signsNewLine = token.startsLine && m_brackets == 0 && sees("-") &&
                              peek(1).range.start == token.range.end() &&
                              m_language.blocks != Language::Blocks::Braces;
    return sees("sign") || sees("not") || signsNewLine ? -1 : m_levels.value(token.text, -1);
}

Tree Parser::operators(int loosest)
{
    static const QHash<QString, QString> synonyms{
        {"and", "&&"}, {"or", "||"}, {"?:", "||"}, {"===", "=="}, {"!==", "!="}};
    static const QStringList comparisons{"<", "<=", ">", ">=", "==", "!="};
    const TextRange first = peek().range;
    Tree left = prefixed();
    std::optional<Nesting> chain;
    int comparedAt = -1;
    for (int level = 0; (level = infixLevel()) >= loosest;) {
        const Token token = take();
        const QString symbol =
            m_language.synonyms.value(token.text, synonyms.value(token.text, token.text));
        if (symbol == "as" || symbol == "|>") {
            chain ? chain->deepen() : void(chain.emplace(*this));
            left = symbol == "as" ? cast(std::move(left), first, take()) : piped(std::move(left));
            continue;
        }
        if (comparisons.contains(symbol) && std::exchange(comparedAt, level) == level)
            fail({Tr::tr("Write this chain of comparisons as two, joined by “and”."), token.range});
        std::optional<Nesting> nesting;
        const bool groupsRight = symbol == "??" || (symbol == "**" && !m_language.powerGroupsLeft);
        if (groupsRight)
            nesting.emplace(*this);
        Tree right = operators(groupsRight ? level : level + 1);
        left = make(Kind::Infix, first, symbol, std::move(left), std::move(right));
    }
    return left;
}

/// `input |> f(x)` is `f(input, x)`.
Tree Parser::piped(Tree input)
{
    const TextRange first = input.range;
    Tree call = postfixed();
    if (call.kind != Kind::Call)
        call = make(Kind::Call, first, {}, std::move(call));
    call.children.insert(call.children.begin() + 1, std::move(input));
    call.range = first.through(m_last);
    return call;
}

Tree Parser::cast(Tree operand, TextRange first, const Token& type)
{
    Tree tree = make(Kind::Cast, first, {}, std::move(operand));
    tree.type = typeNamed(m_language, type.text);
    if (!tree.type)
        fail({Tr::tr("The type “%1” is not understood.").arg(type.text), type.range});
    return tree;
}

Tree Parser::prefixed()
{
    const Token first = peek();
    const int sign = m_levels.value("sign");
    if (m_language.prefixCasts && sees("(") && sees(")", 2) &&
        typeNamed(m_language, peek(1).text)) {
        const Nesting nesting(*this);
        const Token type = peek(1);
        m_at += 3;
        return cast(operators(sign), first.range, type);
    }
    // A reference stands for its value.
    const bool isReference = (sees("&") || sees("*")) && peek(1).kind == Token::Kind::Name;
    if (isReference || sees("await") || sees("new")) {
        take();
        const Nesting nesting(*this);
        return prefixed();
    }
    if (!accept("-") && !accept("+") && !accept("!") && !accept("not") && !accept("~"))
        return postfixed();
    const Nesting nesting(*this);
    const bool isWord = first.text == "not";
    Tree operand = operators(isWord ? m_levels.value("not") : sign);
    return make(Kind::Prefix, first.range, isWord ? "!" : first.text, std::move(operand));
}

Tree Parser::postfixed()
{
    const TextRange first = peek().range;
    Tree tree = primary();
    for (std::optional<Nesting> chain;; chain ? chain->deepen() : void(chain.emplace(*this))) {
        const Token next = peek();
        const bool isNamed = tree.kind == Kind::Name || tree.kind == Kind::Member;
        const bool goesOn = !next.startsLine || m_brackets > 0;

        if (accept(".") || accept("::") || accept("?.") || accept("->")) {
            tree = member(std::move(tree));
        } else if (goesOn && isNamed && seesBareArgument(tree)) {
            Tree only = expression();
            return make(Kind::Call, first, {}, std::move(tree), std::move(only));
        } else if (goesOn && isNamed && accept("(")) {
            tree = items(make(Kind::Call, first, {}, std::move(tree)), ")");
        } else if (goesOn && accept("[")) {
            Tree index = expression();
            close("]", next);
            tree = make(Kind::Index, first, {}, std::move(tree), std::move(index));
        } else {
            return tree;
        }
        tree.range = first.through(m_last);
    }
}

/// `sleep 5`, and `rand (5) + 1`, where the space makes all the rest the argument.
bool Parser::seesBareArgument(const Tree& callee) const
{
    static const QStringList keywords{"if", "unless", "then", "do", "else", "elsif", "end"};
    const Token& next = peek();
    if (!m_language.optionalBrackets || next.range.start == m_last.end())
        return false;
    if (sees("(") || sees("["))
        return !functionsNamed(m_language, pathOf(callee)).empty();
    return next.kind == Token::Kind::Number ||
           (next.kind == Token::Kind::Name && infixLevel() < 0 && !keywords.contains(next.text));
}

/// Also `random::<f64>` as the member `f64`, and Elixir's `Kernel.*`.
Tree Parser::member(Tree owner)
{
    const Token opening = peek();
    const bool isGeneric = accept("<");
    if (peek().kind != Token::Kind::Name && owner.text != "Kernel")
        unexpected();
    const QString name = take().text;
    if (isGeneric)
        close(">", opening);
    const TextRange first = owner.range;
    return make(Kind::Member, first, name, std::move(owner));
}

Tree Parser::primary()
{
    const Token first = peek();
    if (std::optional<Tree> list = typedList())
        return std::move(*list);
    if (sees("if") || sees("unless"))
        return conditional();
    if (first.kind == Token::Kind::Number)
        return {Kind::Number, take().range, {}, {}, first.type, first.value};
    if (first.kind == Token::Kind::Text)
        return {Kind::Text, take().range, first.text.sliced(1).chopped(1)};
    if (first.kind == Token::Kind::Name)
        return {Kind::Name, take().range, first.text.sliced(first.text.startsWith(u':') ? 1 : 0)};
    if (peek(1).kind == Token::Kind::Name && accept(":"))
        return make(Kind::Text, first.range, take().text);
    if (accept("["))
        return items({Kind::List, first.range}, "]");
    if (!accept("(")) {
        unexpected();
        return {};
    }
    Tree inner = items({Kind::List, first.range}, ")");
    // With commas it is one of Python's tuples.
    return inner.children.size() == 1 ? std::move(inner.children[0]) : std::move(inner);
}

/// `[]time.Duration{…}`, `new long[] {…}`, `new[] {…}`, `{…}` and `vec![…]`.
std::optional<Tree> Parser::typedList()
{
    static const QRegularExpression opening(
        R"((?:(?:\w*+\[\]|\[[\d.]++\]) *(?<type>[\w.]*+)\s*)?\{)");
    const TextRange first = peek().range;
    if (accept("vec!"))
        return primary();
    const QRegularExpressionMatch match = matchHere(opening);
    if (!match.hasMatch())
        return {};
    const std::optional<Type> type = typeNamed(
        m_language, peek().kind == Token::Kind::Name ? peek().text : match.captured("type"));
    skipTo(match.capturedEnd());
    Tree list = items({Kind::List, first}, "}");
    list.type = type;
    return list;
}

/// The items after an opening bracket, which has just been taken.
Tree Parser::items(Tree tree, const char* closing)
{
    const Token opening = m_source.tokens[m_at - 1];
    ++m_brackets;
    while (!accept(closing)) {
        if (peek().kind != Token::Kind::End)
            tree.children.push_back(argument());
        if (!accept(",")) {
            close(closing, opening);
            break;
        }
    }
    --m_brackets;
    tree.range = tree.range.through(m_last);
    return tree;
}

Tree Parser::argument()
{
    if (peek().kind != Token::Kind::Name || !(sees("=", 1) || sees(":", 1)) || sees("lambda"))
        return expression();
    const Token name = take();
    take();
    Tree value = expression();
    return make(Kind::Keyword, name.range, name.text, std::move(value));
}

} // namespace retryscope::code
