#include "formula_section.h"

#include "core/base/tr.h"
#include "core/formula/compiler.h"
#include "core/presets/settings.h"
#include "ui/controls/layout.h"
#include "ui/editor/formula_field.h"
#include "ui/theme/policy_style.h"

#include <QLabel>
#include <QVBoxLayout>

namespace retryscope {
namespace {

using namespace std::chrono_literals;

} // namespace

FormulaSection::FormulaSection(Document& document)
    : EditorSection(document), m_label(new QLabel), m_field(new FormulaField)
{
    m_label->setBuddy(m_field);
    m_label->setTextFormat(Qt::PlainText);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QVBoxLayout* column = makeColumn(this);
    column->setSpacing(4);
    column->addWidget(m_label);
    column->addWidget(m_field);
    m_field->setToolTip(
        Tr::tr("The delay before retry n, in seconds. %1 lists the names.")
            .arg(QKeySequence(Qt::ALT | Qt::Key_Down).toString(QKeySequence::NativeText)));

    connect(m_field, &FormulaField::edited, this, &FormulaSection::edit);
    connect(&document, &Document::currentChanged, this, [this] { m_burst = {}; });
    markError({});
}

void FormulaSection::display(const Policy& policy)
{
    QStringList names = policy.counters.keys();
    for (const Parameter& parameter : policy.parameters)
        names << parameter.name;
    m_field->setNames(names);
    if (policy.formula != m_lastGood && compile(policy))
        m_lastGood = policy.formula;
    m_field->setFormula(policy.formula);
}

void FormulaSection::markError(const Error& error)
{
    m_field->markError(error.range);
    m_field->setAccessibleDescription(error.message);
    // The label shows only the start of the message. All of it is at the foot of the editor, where
    // it does not shift the controls.
    const bool isInFormula = error.range.isValid() && error.kind != Error::Kind::NoValue;
    const QString text =
        isInFormula ? error.message : Tr::tr("Formula for the delay before retry n");
    m_label->setText(isInFormula ? fontMetrics().elidedText(text, Qt::ElideRight, width()) : text);
    QPalette marked;
    if (isInFormula)
        marked.setColor(QPalette::WindowText, errorColour(palette()));
    m_label->setPalette(marked);
}

void FormulaSection::edit(const QString& formula)
{
    if (m_burst.hasExpired())
        m_gesture = Document::newGesture();
    m_burst.setRemainingTime(1500ms);
    Policy next = policy();
    next.formula = formula;
    // The retry limit follows a list's length. Compare with the last formula that worked, since
    // those typed in between may be broken.
    Policy before = policy();
    before.formula = m_lastGood;
    const Result<Policy> followed = withFollowers(before, next);
    document().editPolicy(Tr::tr("Edit formula"), followed ? *followed : next, m_gesture);
}

} // namespace retryscope
