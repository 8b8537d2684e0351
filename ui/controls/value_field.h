#pragma once

#include "core/base/result.h"

#include <QLineEdit>

#include <functional>

namespace retryscope {

class MessageLabel;

/// A line edit for one value. Enter or leaving it commits what was typed, and Escape takes it back.
/// Text that is refused stays for mending, with the reason beside it.
class ValueField : public QLineEdit {
    Q_OBJECT

public:
    /// Parses the text and applies it, or says why not.
    using Commit = std::function<Status(const QString&)>;

    /// `name` is for screen readers. The caller puts `message`, which shows the reason, into a
    /// layout near the field; fields may share one. Without it, the reason is a tool tip.
    ValueField(const QString& name, Commit commit, MessageLabel* message = nullptr,
               QWidget* parent = nullptr);

    /// The value that is in force. Typing in progress is left alone unless this is a change.
    void setValueText(const QString& text);
    /// Drops what was typed, and its error.
    void revert();
    /// Applies what was typed, as Enter does. False if it is refused.
    bool commit();
    /// Asks for room for about this many characters.
    void setColumns(int columns);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void setError(const QString& error);

    Commit m_commit;
    MessageLabel* m_message;
    QString m_valueText;
    QString m_error;
    int m_columns = 10;
};

} // namespace retryscope
