#include "notice_label.h"

#include "ui/controls/message_label.h"

namespace retryscope {

NoticeLabel::NoticeLabel(QWidget* parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setIndent(fontMetrics().height());
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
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

} // namespace retryscope
