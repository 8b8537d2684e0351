#include "message_label.h"

#include "ui/theme/policy_style.h"

#include <QEvent>
#include <QTextDocument>

namespace retryscope {
namespace {

QColor colourOf(MessageLabel::Tone tone, const QPalette& palette)
{
    if (tone == MessageLabel::Tone::Error)
        return errorColour(palette);
    if (tone == MessageLabel::Tone::Warning)
        return warningColour(palette);
    QColor colour = palette.color(QPalette::Active, QPalette::Text);
    if (tone == MessageLabel::Tone::Quiet)
        colour.setAlphaF(0.68F);
    return colour;
}

} // namespace

MessageLabel::MessageLabel(Tone tone, QWidget* parent) : QLabel(parent), m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setFocusPolicy(Qt::NoFocus);
    setMinimumWidth(1);
    applyTone();
    hide();
}

void MessageLabel::setMessage(const QString& message)
{
    setText(message);
    setHidden(message.isEmpty());
}

void MessageLabel::setMessage(const QString& message, Tone tone)
{
    m_tone = tone;
    applyTone();
    setMessage(message);
}

void MessageLabel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        applyTone();
    QLabel::changeEvent(event);
}

void MessageLabel::applyTone()
{
    QPalette toned;
    toned.setColor(QPalette::WindowText, colourOf(m_tone, palette()));
    if (toned.color(QPalette::WindowText) != palette().color(QPalette::WindowText))
        setPalette(toned);
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

} // namespace retryscope
