#include "code_box.h"

#include "ui/theme/policy_style.h"

#include <QAbstractTextDocumentLayout>
#include <QFontDatabase>
#include <QTextBlock>
#include <QtMath>

namespace retryscope {
namespace {

QTextEdit::ExtraSelection tinted(QTextDocument* document, TextRange range, QColor colour)
{
    const int last = document->characterCount() - 1;
    QTextEdit::ExtraSelection selection{QTextCursor(document), {}};
    selection.cursor.setPosition(std::min(range.start, last));
    selection.cursor.setPosition(std::min(range.end(), last), QTextCursor::KeepAnchor);
    colour.setAlphaF(0.22F);
    selection.format.setBackground(colour);
    return selection;
}

} // namespace

CodeBox::CodeBox(const QString& name, int leastLines, int mostLines, QWidget* parent)
    : QPlainTextEdit(parent), m_leastLines(leastLines), m_mostLines(mostLines)
{
    setAccessibleName(name);
    setFont(codeFont(font()));
    setTabChangesFocus(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &QWidget::updateGeometry);
}

void CodeBox::markError(TextRange range)
{
    m_error = range;
    showMarks();
}

QSize CodeBox::sizeHint() const
{
    int lines = 0;
    for (QTextBlock block = document()->begin(); block.isValid() && lines < m_mostLines;
         block = block.next()) {
        blockBoundingRect(block); // Wraps its text, which otherwise waits until it is painted.
        lines += block.lineCount();
    }
    lines = std::clamp(lines, m_leastLines, m_mostLines);
    const int lineHeight = qCeil(QFontMetricsF(font()).height());
    return {QPlainTextEdit::sizeHint().width(),
            lines * lineHeight + 2 * (frameWidth() + qCeil(document()->documentMargin())) + 2};
}

QSize CodeBox::minimumSizeHint() const
{
    return {QPlainTextEdit::minimumSizeHint().width(), sizeHint().height()};
}

void CodeBox::setHighlights(const QList<TextRange>& ranges)
{
    m_highlights = ranges;
    showMarks();
}

void CodeBox::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    updateGeometry();
}

void CodeBox::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showMarks();
    QPlainTextEdit::changeEvent(event);
}

void CodeBox::showMarks()
{
    QList<QTextEdit::ExtraSelection> marks;
    if (m_error.isValid()) {
        marks << tinted(document(), m_error, errorColour(palette()));
        marks.last().format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        marks.last().format.setUnderlineColor(errorColour(palette()));
    }
    for (const TextRange range : std::as_const(m_highlights))
        marks << tinted(document(), range, palette().color(QPalette::Text));
    setExtraSelections(marks);
}

QFont codeFont(const QFont& text)
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QFontInfo(text).pointSizeF());
    return font;
}

} // namespace retryscope
