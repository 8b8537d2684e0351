#pragma once

#include <QLabel>
#include <QTimer>

namespace retryscope {

/// Fills the spare room of a tool bar, and shows a remark there for a few seconds.
class NoticeLabel : public QLabel {
public:
    explicit NoticeLabel(QWidget* parent);

    void announce(const QString& message);

private:
    QTimer m_expiry;
};

} // namespace retryscope
