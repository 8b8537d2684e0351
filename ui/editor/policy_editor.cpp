#include "policy_editor.h"

#include "core/base/tr.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/editor/code_section.h"
#include "ui/editor/formula_section.h"
#include "ui/editor/limits_section.h"
#include "ui/editor/parameter_section.h"
#include "ui/editor/preset_section.h"
#include "ui/editor/recipe_section.h"

#include <QVBoxLayout>

namespace retryscope {

PolicyEditor::PolicyEditor(Document& document, QWidget* parent)
    : QScrollArea(parent), m_document(document), m_form(new QWidget),
      m_emptyHint(new MessageLabel(MessageLabel::Tone::Quiet)),
      m_sections{new CodeSection(document),   new FormulaSection(document),
                 new RecipeSection(document), new ParameterSection(document),
                 new LimitsSection(document), new PresetSection(document)}
{
    QVBoxLayout* form = makeColumn(m_form);
    for (EditorSection* section : std::as_const(m_sections))
        form->addWidget(section);
    m_emptyHint->setText(Tr::tr("Add a policy from a preset, or paste a line of your retry code."));

    QVBoxLayout* column = makeScrollingColumn(this);
    column->addWidget(m_emptyHint);
    column->addWidget(m_form);

    connect(&document, &Document::workspaceChanged, this, &PolicyEditor::display);
    connect(&document, &Document::currentChanged, this, &PolicyEditor::display);
    display();
}

QSize PolicyEditor::sizeHint() const
{
    return {labelWidth(*this) * 4, fontMetrics().height() * 32};
}

QSize PolicyEditor::minimumSizeHint() const
{
    return {labelWidth(*this) * 7 / 2, fontMetrics().height() * 8};
}

bool PolicyEditor::focusNextPrevChild(bool next)
{
    orderTabs(*m_form);
    return QScrollArea::focusNextPrevChild(next);
}

void PolicyEditor::display()
{
    const Policy* current = m_document.currentPolicy();
    m_emptyHint->setVisible(!current);
    m_form->setVisible(current);
    if (!current)
        return;
    for (EditorSection* section : std::as_const(m_sections))
        section->display(*current);
}

} // namespace retryscope
