#include "parser.h"

#include "core/base/limits.h"
#include "core/base/tr.h"

namespace retryscope::code {

Parser::Nesting::Nesting(Parser& parser) : m_parser(parser), m_before(parser.m_depth)
{
    deepen();
}

void Parser::Nesting::deepen()
{
    // The outermost expression is not nested in anything.
    if (++m_parser.m_depth > limits::formulaDepth + 1)
        m_parser.fail(
            {Tr::tr("The code is nested past the limit of 100 levels."), m_parser.m_last});
}

Parser::Parser(const QString& text, const Language& language)
    : m_language(language), m_source(tokenize(text, language))
{
    for (int level = 0; level < language.precedence.size(); ++level) {
        for (const QString& symbol : language.precedence[level].split(u' '))
            m_levels[symbol] = level;
    }
}

Result<Tree> Parser::program()
{
    Tree block = statements();
    if (peek().kind != Token::Kind::End)
        unexpected();
    if (m_error)
        return *m_error;
    return block;
}

const Token& Parser::peek(std::size_t ahead) const
{
    const std::size_t last = m_source.tokens.size() - 1;
    return m_source.tokens[m_error ? last : std::min(m_at + ahead, last)];
}

bool Parser::sees(const char* text, std::size_t ahead) const
{
    return peek(ahead).text == QLatin1String(text);
}

bool Parser::isBefore(qsizetype position) const
{
    return peek().kind != Token::Kind::End && peek().range.start < position;
}

QRegularExpressionMatch Parser::matchHere(const QRegularExpression& pattern) const
{
    return pattern.match(m_source.text, peek().range.start, QRegularExpression::NormalMatch,
                         QRegularExpression::AnchorAtOffsetMatchOption);
}

void Parser::skipTo(qsizetype position)
{
    while (isBefore(position))
        take();
}

/// Skips to after the partner of a bracket that has been taken.
void Parser::skipPast(const char* opening, const char* closing)
{
    for (int open = 1; open > 0 && peek().kind != Token::Kind::End; take())
        open += sees(opening) ? 1 : sees(closing) ? -1 : 0;
}

Token Parser::take()
{
    Token token = peek();
    if (token.kind != Token::Kind::End) {
        ++m_at;
        m_last = token.range;
    }
    return token;
}

bool Parser::accept(const char* text)
{
    const bool found = sees(text);
    if (found)
        take();
    return found;
}

void Parser::close(const char* text, const Token& opening)
{
    if (accept(text))
        return;
    if (peek().kind == Token::Kind::End)
        fail({Tr::tr("This “%1” has no “%2”.").arg(opening.text, text), opening.range});
    unexpected();
}

void Parser::fail(const Error& error)
{
    if (!m_error)
        m_error = error;
}

void Parser::unexpected()
{
    if (peek().kind == Token::Kind::End)
        fail({Tr::tr("The code ends too soon."), m_last});
    else
        fail({Tr::tr("“%1” is not understood here as %2. Paste only what gives the delay, without "
                     "the call that it is passed to.")
                  .arg(peek().text, m_language.name),
              peek().range});
}

Result<Tree> parseCode(const QString& text, const Language& language)
{
    return Parser(text, language).program();
}

} // namespace retryscope::code
