#include "formula_highlighter.h"

#include "core/base/limits.h"
#include "core/formula/compiler.h"
#include "core/formula/tokens.h"
#include "ui/theme/policy_style.h"

#include <QPlainTextEdit>

namespace retryscope {
namespace {

struct Ink {
    QRgb onLight;
    QRgb onDark;
};

constexpr Ink numberInk{0x9a4a00, 0xf2b36b};
constexpr Ink functionInk{0x0b57b0, 0x82b8f5};
constexpr Ink builtInInk{0x8126a8, 0xd7a3f0};
constexpr Ink commentInk{0x666666, 0xa0a0a0};

std::optional<Ink> inkOf(const Token& token, const Token& next)
{
    if (token.kind == Token::Kind::Number)
        return numberInk;
    if (token.kind == Token::Kind::Comment)
        return commentInk;
    if (token.kind == Token::Kind::Name && next.text == "(")
        return functionInk;
    if (builtInNames().contains(token.text))
        return builtInInk;
    return std::nullopt;
}

} // namespace

FormulaHighlighter::FormulaHighlighter(QPlainTextEdit* editor)
    : QSyntaxHighlighter(editor->document()), m_editor(editor)
{
}

void FormulaHighlighter::highlightBlock(const QString& text)
{
    if (document()->characterCount() > limits::formulaLength + 1)
        return;
    const bool dark = isDark(m_editor->palette());
    const std::vector<Token> tokens = tokenize(text);
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (const std::optional<Ink> ink = inkOf(tokens[i], tokens[i + 1]))
            setFormat(tokens[i].range.start, tokens[i].range.length,
                      QColor(dark ? ink->onDark : ink->onLight));
    }
}

} // namespace retryscope
