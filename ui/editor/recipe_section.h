#pragma once

#include "ui/editor/editor_section.h"

namespace retryscope {

class ChoiceBox;

/// The Growth and Jitter choices.
class RecipeSection : public EditorSection {
    Q_OBJECT

public:
    explicit RecipeSection(Document& document);

    void display(const Policy& policy) override;

private:
    ChoiceBox* m_growth;
    ChoiceBox* m_jitter;
    ChoiceBox* m_place;
    QWidget* m_growthRow;
    QWidget* m_placeRow;
    /// All that the choices depend on, so that a drag need not read the formula again.
    std::optional<std::tuple<QString, qsizetype, QMap<QString, int>>> m_shown;
};

} // namespace retryscope
