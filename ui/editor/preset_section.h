#pragma once

#include "ui/editor/editor_section.h"

class QPushButton;

namespace retryscope {

class MessageLabel;
class PresetNote;
struct Preset;

/// What is known of the preset that the policy began as, and a button that adds `Preset::related`.
class PresetSection : public EditorSection {
    Q_OBJECT

public:
    explicit PresetSection(Document& document);

    void display(const Policy& policy) override;

private:
    void showOrigin(const Preset& preset);
    void addRelated();

    MessageLabel* m_edited;
    PresetNote* m_note;
    QPushButton* m_compare;
    MessageLabel* m_message;
    std::optional<QString> m_shown;
    Policy m_original;
    QString m_formula;
    Policy m_related;
};

} // namespace retryscope
