#pragma once

#include "core/import/code/translate.h"

#include <QDialog>

namespace retryscope {

class CodeBox;
class CodeOptions;
class MessageLabel;
class PolicyPreview;

/// Translates a delay expression as it is typed or pasted.
class CodeDialog : public QDialog {
    Q_OBJECT

public:
    explicit CodeDialog(const QString& text, QWidget* parent = nullptr);

    /// Nothing while the code does not translate.
    [[nodiscard]] const std::optional<Policy>& policy() const { return m_policy; }

    /// Call once the dialog is accepted. Gives `policy()` or, if the text is whole code with retry
    /// sites, up to `room` policies that the user is asked to pick from it.
    [[nodiscard]] QList<Policy> pick(int room) const;

private:
    void layOut();
    [[nodiscard]] Result<Policy> translation() const;
    void translate();

    CodeBox* m_code;
    MessageLabel* m_message;
    CodeOptions* m_options;
    QWidget* m_result;
    PolicyPreview* m_preview;
    QPushButton* m_add = nullptr;
    /// What the user chose. The rest is guessed.
    QString m_language;
    QString m_unit;
    std::optional<QMap<QString, int>> m_counters;
    std::optional<Policy> m_policy;
    bool m_holdsSites = false;
};

/// Nothing if the user cancels. `text` is the code to start with.
[[nodiscard]] QList<Policy> askForCode(QWidget* parent, const QString& text, int room);

} // namespace retryscope
