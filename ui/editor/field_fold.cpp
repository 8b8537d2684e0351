#include "field_fold.h"

#include "core/base/tr.h"
#include "core/policy/policy_fields.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/editor/editor_section.h"
#include "ui/editor/suggested_value.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace retryscope {
namespace {

/// What a field's short label leaves unsaid.
QString fieldCaption(const FieldSpec& field, const Policy& policy)
{
    const QLatin1String key(field.key);
    if (key == u"deadline")
        return Tr::tr("from the start of the first attempt");
    if (key == u"budget" && policy.budget != BudgetKind::None)
        return Tr::tr("Goals are for a lone request. Under traffic a budget ends retries sooner.");
    if (key == u"budget_refill")
        return Tr::tr("tokens a second");
    if (key != u"breaker_window")
        return {};
    return policy.breakerPeriod && policy.breakerWindow > 0
               ? Tr::tr("calls that it needs in the period")
               : Tr::tr("latest calls that it judges; 0 for none");
}

} // namespace

Knob fieldKnob(Document& document, const Field<Policy>& field)
{
    const QString label = Tr::tr(field.label);
    Knob knob{label,
              [&document, &field, label](const Parameter& parameter, Document::Gesture gesture) {
                  Policy next = *document.currentPolicy();
                  field.set(next, parameter.value);
                  return applyEdit(document, Tr::tr("Change %1").arg(label),
                                   withFollowers(*document.currentPolicy(), next), gesture);
              },
              [&field](Parameter parameter, const QString& text) -> Result<Parameter> {
                  const Result<FieldValue> value = field.parse(text);
                  RETURN_IF_ERROR(value);
                  parameter.value = std::get<double>(*value);
                  return parameter;
              },
              [&field](const Parameter& parameter) {
                  // The field of the retry limit is too narrow for a word.
                  const bool isUnlimited =
                      &field == &policyField("retries") && std::isinf(parameter.value);
                  return isUnlimited ? "∞" : field.text(parameter.value);
              }};
    // A field that is off by default gets a check box.
    if (field.none && std::isinf(field.number({})))
        knob.valueWhenOn = [&document, &field] {
            return field.key == QLatin1String("deadline") ? suggestedTime(document) : 10;
        };
    for (const FieldSpec::Choice& choice : field.choices)
        knob.choices << Knob::Choice{Tr::tr(choice.label), Tr::tr(choice.help)};
    return knob;
}

QString libraryCaption(const Preset& preset, const QString& ours)
{
    const LibraryOption option = optionSetting(preset, ours);
    return std::isinf(option.most)
               ? option.name
               : Tr::tr("%1 (the library allows %2 at most)").arg(option.name).arg(option.most);
}

FieldFold::FieldFold(Document& document, const QString& heading, bool (*holds)(const FieldSpec&))
    : m_heading(new QToolButton)
{
    m_heading->setText(heading);
    m_heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_heading->setAutoRaise(true);
    m_heading->setIconSize({10, 10});

    QVBoxLayout* column = makeColumn(this);
    column->setSpacing(4);
    column->addWidget(m_heading);
    for (const Field<Policy>& field : policyFields()) {
        if (!holds(field))
            continue;
        auto* row = new KnobRow(document, fieldKnob(document, field));
        row->setToolTip(plainToolTip(Tr::tr(field.help)));
        column->addWidget(row);
        m_rows << FieldRow{&field, row};
    }
    setOpen(false);
    connect(m_heading, &QToolButton::clicked, this, [this] { setOpen(!m_isOpen); });
    connect(&document, &Document::currentChanged, this, [this] { setOpen(m_isUsed); });
}

void FieldFold::display(const Policy& policy, const Preset& preset)
{
    bool isUsed = false;
    for (auto& [field, row, isOffered] : m_rows) {
        const bool bears = bearsOn(*field, policy);
        // The deadline's kind stays in view, so that ticking the deadline moves nothing.
        isOffered = bears || !isGuardField(*field);
        if (!isOffered)
            continue;
        QStringList caption{libraryCaption(preset, field->key), fieldCaption(*field, policy)};
        caption.removeAll(QString());
        row->display(asParameter(*field, policy), caption.join(" · "));
        row->setEnabled(bears);
        isUsed |= bears && !field->isDefault(policy);
    }
    const bool isNewlyUsed = !std::exchange(m_isUsed, isUsed) && isUsed;
    setOpen(m_isOpen || isNewlyUsed);
}

void FieldFold::setOpen(bool open)
{
    m_isOpen = open;
    m_heading->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    for (const FieldRow& one : std::as_const(m_rows))
        one.row->setVisible(open && one.isOffered);
}

} // namespace retryscope
