#include "core/base/limits.h"
#include "core/base/tr.h"
#include "core/formula/forms.h"
#include "core/formula/syntax.h"
#include "core/formula/tokens.h"
#include "core/text/parse.h"

#include <QHash>

#include <algorithm>
#include <optional>

namespace retryscope {
namespace {

/// From loosest to tightest, as in Python.
enum Precedence { None, Or, And, Not, Comparison, Shift, Additive, Multiplicative, Sign, Power };

Precedence infixPrecedence(const Token& token)
{
    static const QHash<QString, Precedence> table{{"||", Or},
                                                  {"&&", And},
                                                  {"<", Comparison},
                                                  {"<=", Comparison},
                                                  {">", Comparison},
                                                  {">=", Comparison},
                                                  {"==", Comparison},
                                                  {"!=", Comparison},
                                                  {"<<", Shift},
                                                  {"+", Additive},
                                                  {"-", Additive},
                                                  {"*", Multiplicative},
                                                  {"/", Multiplicative},
                                                  {"//", Multiplicative},
                                                  {"%", Multiplicative},
                                                  {"**", Power},
                                                  {"^", Power}};
    return token.kind == Token::Kind::Symbol ? table.value(token.text, None) : None;
}

template <typename... Operands>
Node makeOperator(const QString& symbol, TextRange range, Operands&&... operands)
{
    Node node{Node::Kind::Operator, range, symbol};
    (node.children.push_back(std::forward<Operands>(operands)), ...);
    return node;
}

/// A recursive-descent parser with precedence climbing. After the first error it sees only the end
/// of the text, so every rule returns at once.
class Parser {
public:
    explicit Parser(const QString& text) : m_text(narrowed(text)), m_tokens(tokenize(text))
    {
        std::erase_if(m_tokens, [](const Token& t) { return t.kind == Token::Kind::Comment; });
    }

    Result<Formula> formula()
    {
        Formula result;
        result.text = m_text;
        while (peek().kind == Token::Kind::Name && m_tokens[m_at + 1].text == "=") {
            const Token name = take();
            take();
            Node& binding =
                result.bindings.emplace_back(Node{Node::Kind::Binding, name.range, name.text});
            binding.children.push_back(expression());
            if (!accept(";"))
                unexpected(Tr::tr("After “%1 = …”, write “;” and then the delay.").arg(name.text));
        }
        result.result = expression();
        accept(";");
        if (peek().kind != Token::Kind::End)
            unexpected(peek().text == "=" ? Tr::tr("To compare, write “==”.")
                       : peek().kind == Token::Kind::Symbol
                           ? QString()
                           : Tr::tr("Is an operator such as * missing?"));
        if (m_error)
            return *m_error;
        return result;
    }

private:
    [[nodiscard]] const Token& peek() const { return m_error ? m_tokens.back() : m_tokens[m_at]; }

    Token take()
    {
        Token token = peek();
        m_at += token.kind != Token::Kind::End ? 1 : 0;
        m_last = token.range;
        return token;
    }

    bool accept(const char* symbol)
    {
        const bool found = peek().kind == Token::Kind::Symbol && peek().text == symbol;
        if (found)
            take();
        return found;
    }

    void fail(const QString& message, TextRange range)
    {
        if (!m_error)
            m_error = Error{message.trimmed(), range};
    }

    void requireNumbersWhole(const QList<int>& commas, CommaDoubt doubt)
    {
        if (const Status status = checkCommas(m_text, commas, doubt); !status && !m_error)
            m_error = status.error();
    }

    void unexpected(const QString& advice)
    {
        if (peek().text == ",")
            requireNumbersWhole({peek().range.start}, CommaDoubt::Zeros);
        if (peek().kind == Token::Kind::End)
            fail(Tr::tr("The formula ends too soon. %1").arg(advice), m_last);
        else if (peek().kind == Token::Kind::Invalid)
            fail(Tr::tr("“%1” has no meaning in a formula.").arg(peek().text), peek().range);
        else
            fail(Tr::tr("“%1” is not expected here. %2").arg(peek().text, advice), peek().range);
    }

    void close(const char* symbol, const Token& opening)
    {
        if (accept(symbol))
            return;
        if (peek().kind == Token::Kind::End)
            fail(Tr::tr("This “%1” has no “%2”.").arg(opening.text, symbol), opening.range);
        unexpected(Tr::tr("An operator or “%1” should come first.").arg(symbol));
    }

    template <typename Rule>
    Node nested(Rule rule)
    {
        if (++m_depth > limits::formulaDepth)
            fail(Tr::tr("The formula is nested past the limit of 100 levels."), m_last);
        Node node = rule();
        --m_depth;
        return node;
    }

    Node nestedExpression()
    {
        return nested([this] { return expression(); });
    }

    Node expression()
    {
        const TextRange first = peek().range;
        Node test = operators(Or);
        const Token question = peek();
        if (!accept("?"))
            return test;
        Node yes = nestedExpression();
        close(":", question);
        Node no = nestedExpression();
        const TextRange range = first.through(m_last);
        return makeOperator("?", range, std::move(test), std::move(yes), std::move(no));
    }

    Node operators(Precedence loosest)
    {
        const TextRange first = peek().range;
        Node left = prefixed();
        for (Precedence level = None; (level = infixPrecedence(peek())) >= loosest;) {
            if (level == Comparison) {
                left = comparisons(std::move(left), first);
                continue;
            }
            const QString symbol = take().text;
            Node right = level == Power ? nested([this] { return operators(Sign); })
                                        : operators(static_cast<Precedence>(level + 1));
            left = makeOperator(symbol, first.through(m_last), std::move(left), std::move(right));
        }
        return left;
    }

    Node comparisons(Node left, TextRange first)
    {
        Node chain{Node::Kind::Comparison};
        chain.children.push_back(std::move(left));
        QStringList symbols;
        while (infixPrecedence(peek()) == Comparison) {
            symbols << take().text;
            chain.children.push_back(operators(Shift));
        }
        chain.text = symbols.join(u' ');
        chain.range = first.through(m_last);
        return chain;
    }

    Node prefixed()
    {
        const Token sign = peek();
        if (!accept("-") && !accept("+") && !accept("!"))
            return indexed();
        Node operand = nested([&] { return operators(sign.text == "!" ? Not : Sign); });
        return makeOperator(sign.text, sign.range.through(m_last), std::move(operand));
    }

    Node indexed()
    {
        const TextRange first = peek().range;
        Node list = primary();
        const Token opening = peek();
        if (!accept("["))
            return list;
        Node index = nestedExpression();
        close("]", opening);
        const TextRange range = first.through(m_last);
        Node node = makeOperator({}, range, std::move(list), std::move(index));
        node.kind = Node::Kind::Index;
        return node;
    }

    Node primary()
    {
        const Token first = peek();
        if (first.kind == Token::Kind::Number)
            return {Node::Kind::Number, take().range, first.text, first.value};
        if (first.kind == Token::Kind::Name) {
            Node name{Node::Kind::Name, take().range, first.text};
            const Token opening = peek();
            return accept("(") ? items({Node::Kind::Call, first.range, first.text}, opening, ")")
                               : std::move(name);
        }
        if (accept("["))
            return items({Node::Kind::List, first.range}, first, "]");
        if (!accept("(")) {
            unexpected(Tr::tr("A number, a name or “(” should come next."));
            return {};
        }
        Node inner = nestedExpression();
        close(")", first);
        return inner;
    }

    Node items(Node node, const Token& opening, const char* closing)
    {
        QList<int> commas;
        while (!accept(closing)) {
            if (peek().kind != Token::Kind::End)
                node.children.push_back(nestedExpression());
            if (peek().kind == Token::Kind::Number || peek().kind == Token::Kind::Name)
                unexpected(Tr::tr("Is an operator missing, or the commas between the items?"));
            if (!accept(",")) {
                close(closing, opening);
                break;
            }
            commas << m_last.start;
        }
        // If the call has exactly the arguments that the function needs, `1,5` is two of them and
        // not a number with a decimal comma.
        const auto function = std::ranges::find(functions(), node.text, &Function::name);
        const bool isComplete =
            function != functions().end() && std::ssize(node.children) == function->leastArguments;
        requireNumbersWhole(commas, isComplete ? CommaDoubt::Zeros : CommaDoubt::Decimals);
        node.range = node.range.through(m_last);
        return node;
    }

    QString m_text;
    std::vector<Token> m_tokens;
    std::size_t m_at = 0;
    TextRange m_last{0, 0};
    int m_depth = 0;
    std::optional<Error> m_error;
};

} // namespace

Result<Formula> parseFormula(const QString& text)
{
    if (text.size() > limits::formulaLength)
        return Error{Tr::tr("The formula is longer than the limit of 8,192 characters.")};
    if (text.trimmed().isEmpty())
        return Error{Tr::tr("The formula is empty. Try base * 2**(n - 1).")};
    return Parser(text).formula();
}

} // namespace retryscope
