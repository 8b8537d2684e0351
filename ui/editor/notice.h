#pragma once

#include "core/policy/fixes.h"
#include "ui/controls/message_label.h"

class QGridLayout;
class QPushButton;

namespace retryscope {

/// An error or a warning, with a button for each of its fixes.
class Notice : public QWidget {
    Q_OBJECT

public:
    explicit Notice(QWidget* parent = nullptr);

    void display(const QString& message, MessageLabel::Tone tone, const QList<Fix>& fixes);

signals:
    void fixChosen(const retryscope::Fix& fix);

private:
    MessageLabel* m_message;
    QGridLayout* m_grid;
    QList<QPushButton*> m_buttons;
    QList<Fix> m_fixes;
};

} // namespace retryscope
