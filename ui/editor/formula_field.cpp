#include "formula_field.h"

#include "core/base/limits.h"
#include "core/base/tr.h"
#include "core/formula/compiler.h"
#include "ui/editor/formula_highlighter.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStringListModel>

#include <algorithm>

namespace retryscope {
namespace {

/// The bracket that touches `position` and its partner; nothing if it has none.
QList<TextRange> bracketsAt(const std::vector<Token>& tokens, int position)
{
    const auto touches = [=](TextRange r) { return r.start == position || r.end() == position; };
    QList<const Token*> open;
    for (const Token& token : tokens) {
        if (token.text == "(" || token.text == "[") {
            open << &token;
        } else if ((token.text == ")" || token.text == "]") && !open.isEmpty()) {
            const Token* partner = open.takeLast();
            const bool pair = (partner->text == "(") == (token.text == ")");
            if (pair && (touches(partner->range) || touches(token.range)))
                return {partner->range, token.range};
        }
    }
    return {};
}

} // namespace

FormulaField::FormulaField(QWidget* parent)
    : CodeBox(Tr::tr("Formula"), 2, 7, parent), m_highlighter(new FormulaHighlighter(this)),
      m_offers(new QStringListModel(this)), m_completer(new QCompleter(m_offers, this))
{
    setUndoRedoEnabled(false);
    setAcceptDrops(false);
    setPlaceholderText("base * 2**(n - 1)");
    m_completer->setWidget(this);
    m_completer->popup()->setFont(font());
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
            &FormulaField::complete);
    connect(this, &QPlainTextEdit::textChanged, this, &FormulaField::takeText);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &FormulaField::matchBrackets);
}

void FormulaField::setFormula(const QString& formula)
{
    if (formula == m_formula)
        return;
    const auto sharedEnd =
        std::mismatch(formula.rbegin(), formula.rend(), m_formula.crbegin(), m_formula.crend());
    const auto changeEnd = static_cast<int>(formula.rend() - sharedEnd.first);
    const QScopedValueRollback setting(m_isSetting, true);
    setPlainText(formula);
    QTextCursor cursor = textCursor();
    cursor.setPosition(std::min(changeEnd, document()->characterCount() - 1));
    setTextCursor(cursor);
}

void FormulaField::setNames(const QStringList& names)
{
    m_names = names;
}

bool FormulaField::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    // QWidget would move the focus before keyPressEvent could leave the key to the completer.
    if (event->type() == QEvent::KeyPress && m_completer->popup()->isVisible()) {
        keyPressEvent(static_cast<QKeyEvent*>(event));
        return true;
    }
    const bool handled = CodeBox::event(event);
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->rehighlight();
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        matchBrackets();
    return handled;
}

void FormulaField::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (m_completer->popup()->isVisible() &&
        (isEnter || event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape)) {
        event->ignore(); // The completer acts on the keys that its widget leaves.
    } else if (isEnter) {
        if (event->modifiers().testFlag(Qt::ShiftModifier))
            insertPlainText("\n");
    } else if (event->keyCombination() == (Qt::CTRL | Qt::Key_Space) ||
               (event->key() == Qt::Key_Down && event->modifiers().testFlag(Qt::AltModifier))) {
        // Spotlight and input methods often keep Ctrl+Space for themselves.
        offerNames(true);
    } else {
        const qsizetype length = m_formula.size();
        CodeBox::keyPressEvent(event);
        const bool typed = m_formula.size() != length && !event->text().isEmpty() &&
                           event->text().front().isPrint();
        if (typed || m_completer->popup()->isVisible())
            offerNames(false);
    }
}

void FormulaField::takeText()
{
    // Colouring the text counts as a change of it.
    const QString text = toPlainText();
    if (std::exchange(m_formula, text) == text)
        return;
    m_tokens = tokenize(m_formula.size() > limits::formulaLength ? QString() : m_formula);
    matchBrackets();
    if (!m_isSetting)
        emit edited(m_formula);
}

void FormulaField::matchBrackets()
{
    setHighlights(hasFocus() ? bracketsAt(m_tokens, textCursor().position()) : QList<TextRange>());
}

TextRange FormulaField::nameBeforeCursor() const
{
    const int position = textCursor().position();
    const auto name = std::ranges::find_if(m_tokens, [=](const Token& token) {
        return token.kind == Token::Kind::Name && token.range.end() == position;
    });
    return name == m_tokens.end() ? TextRange{position, 0} : name->range;
}

void FormulaField::offerNames(bool wasAsked)
{
    const TextRange range = nameBeforeCursor();
    const QString typed = m_formula.mid(range.start, range.length);
    QStringList names = m_names + namesOf(m_tokens).bound + builtInNames();
    const bool isWanted = wasAsked || (!typed.isEmpty() && !names.contains(typed));
    for (const QString& function : functionNames())
        names << function + "()";
    names.removeDuplicates();
    m_offers->setStringList(names);
    m_completer->setCompletionPrefix(typed);

    QAbstractItemView* popup = m_completer->popup();
    if (!isWanted || m_completer->completionCount() == 0) {
        popup->hide();
        return;
    }
    QRect place = cursorRect().translated(-fontMetrics().horizontalAdvance(typed), 2);
    place.setWidth(popup->sizeHintForColumn(0) +
                   2 * popup->verticalScrollBar()->sizeHint().width());
    m_completer->complete(place);
    popup->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void FormulaField::complete(const QString& name)
{
    const bool isCall = name.endsWith(u')');
    QTextCursor cursor = textCursor();
    const bool hasBracket = document()->characterAt(cursor.position()) == u'(';
    cursor.setPosition(nameBeforeCursor().start, QTextCursor::KeepAnchor);
    cursor.insertText(isCall && hasBracket ? name.chopped(2) : name);
    if (isCall && !hasBracket)
        cursor.movePosition(QTextCursor::PreviousCharacter);
    setTextCursor(cursor);
}

} // namespace retryscope
