#pragma once

#include "core/policy/policy.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace retryscope {

class MessageLabel;
class PolicyPreview;
class PresetNote;
class PresetTree;

/// Finds a preset by a few typed letters, and shows what it does before it is added.
class PresetPicker : public QDialog {
    Q_OBJECT

public:
    explicit PresetPicker(QWidget* parent = nullptr);

    /// The one that is selected, if any.
    [[nodiscard]] std::optional<Policy> policy() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QWidget* makeDetails();
    void layOut();
    void showCurrent();
    void removeCurrent();

    QLineEdit* m_search;
    PresetTree* m_tree;
    MessageLabel* m_nothing;
    QWidget* m_details;
    MessageLabel* m_title;
    PresetNote* m_note;
    PolicyPreview* m_preview;
    QLabel* m_options;
    QPushButton* m_remove;
    QPushButton* m_add;
};

/// Nothing if the user cancels.
[[nodiscard]] std::optional<Policy> pickPreset(QWidget* parent);

} // namespace retryscope
