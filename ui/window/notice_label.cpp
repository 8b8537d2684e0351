#include "notice_label.h"

#include "ui/controls/message_label.h"

#include <QPainter>

namespace retryscope {

NoticeLabel::NoticeLabel(QWidget* parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setIndent(fontMetrics().height());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    // Without it, a long remark would make the tool bar hide the label.
    setMinimumWidth(1);
    m_expiry.setSingleShot(true);
    m_expiry.setInterval(std::chrono::seconds(8));
    m_expiry.callOnTimeout(this, [this] {
        clear();
        setToolTip({});
    });
}

void NoticeLabel::announce(const QString& message)
{
    setText(message);
    setToolTip(plainToolTip(message));
    m_expiry.start();
}

/// With an ellipsis where it does not fit. The tool tip has all of it.
void NoticeLabel::paintEvent(QPaintEvent* /*event*/)
{
    const QRect room = rect().adjusted(indent(), 0, 0, 0);
    QPainter(this).drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                            fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
}

} // namespace retryscope
