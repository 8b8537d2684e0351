#pragma once

#include <QLabel>
#include <QTimer>

namespace retryscope {

/// Fills the spare room of a tool bar, and shows a remark there for a few seconds.
class NoticeLabel : public QLabel {
public:
    explicit NoticeLabel(QWidget* parent);

    void announce(const QString& message);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QTimer m_expiry;
};

} // namespace retryscope
