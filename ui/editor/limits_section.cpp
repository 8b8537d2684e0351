#include "limits_section.h"

#include "core/base/tr.h"
#include "core/policy/policy_fields.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "core/text/format.h"
#include "core/text/parse.h"
#include "ui/controls/layout.h"
#include "ui/controls/value_field.h"
#include "ui/editor/field_fold.h"
#include "ui/editor/knob_row.h"

#include <QCheckBox>
#include <QVBoxLayout>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;

Knob rowsKnob(Document& document)
{
    return {Tr::tr("rows to list"),
            [&document](const Parameter& rows, Document::Gesture gesture) -> Status {
                Workspace next = document.workspace();
                next.unlimitedRows =
                    static_cast<int>(std::min<double>(rows.value, limits::retries));
                document.edit(Tr::tr("Change %1").arg(Tr::tr("rows to list")), next, gesture);
                return done;
            },
            [](Parameter rows, const QString& text) -> Result<Parameter> {
                const Result<qint64> count = parseWhole(text, 1, limits::retries);
                RETURN_IF_ERROR(count);
                rows.value = static_cast<double>(*count);
                return rows;
            }};
}

QString retryCaption(const Preset& preset)
{
    const QString retries = libraryCaption(preset, "retries");
    const QString attempts = libraryCaption(preset, "attempts");
    return !retries.isEmpty() || attempts.isEmpty() ? retries
                                                    : Tr::tr("attempts: %1").arg(attempts);
}

} // namespace

LimitsSection::LimitsSection(Document& document)
    : EditorSection(document),
      m_retries(new KnobRow(document, fieldKnob(document, policyField("retries")))),
      m_attempts(new ValueField(Tr::tr("attempts"),
                                [this](const QString& text) { return setAttempts(text); })),
      m_unlimited(new QCheckBox("∞")), m_rows(new KnobRow(document, rowsKnob(document))),
      m_times(new FieldFold(document, Tr::tr("Timeouts and deadline"),
                            [](const FieldSpec& field) {
                                return !isGuardField(field) && &field != &policyField("retries");
                            })),
      m_guards(new FieldFold(document, Tr::tr("Budget and breaker"), isGuardField))
{
    m_attempts->setColumns(4);
    m_attempts->setAlignment(Qt::AlignRight);
    m_attempts->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_retries->append(makeLabelled(m_attempts, Tr::tr("The first try and the retries")));
    m_retries->append(m_unlimited);
    m_unlimited->setToolTip(Tr::tr("Unlimited retries"));
    m_unlimited->setAccessibleName(Tr::tr("Unlimited retries"));

    QVBoxLayout* column = makeColumn(this);
    column->setSpacing(4);
    for (QWidget* row : std::initializer_list<QWidget*>{m_retries, m_rows, m_times, m_guards})
        column->addWidget(row);
    connect(m_unlimited, &QCheckBox::clicked, this, &LimitsSection::setUnlimited);
}

void LimitsSection::display(const Policy& policy)
{
    const Preset preset = originOf(policy);
    const double retries = policy.retries ? *policy.retries : infinity;
    m_retries->display({.kind = Kind::Whole, .value = retries, .high = 50}, retryCaption(preset));
    m_attempts->setValueText(policy.retries ? formatCount(retries + 1) : "∞");
    m_unlimited->setChecked(!policy.retries);
    m_rows->setVisible(!policy.retries);
    const double rows = document().workspace().unlimitedRows;
    m_rows->display({.kind = Kind::Whole, .value = rows, .low = 1, .high = 1'000});
    m_times->display(policy, preset);
    m_guards->display(policy, preset);
}

Status LimitsSection::setAttempts(const QString& text)
{
    return applyEdit(document(), Tr::tr("Change %1").arg(Tr::tr("attempts")),
                     withAttempts(policy(), text));
}

void LimitsSection::setUnlimited(bool unlimited)
{
    Policy next = policy();
    m_lastRetries = next.retries.value_or(m_lastRetries);
    next.retries = unlimited ? std::nullopt : std::optional(m_lastRetries);
    document().editPolicy(Tr::tr("Change %1").arg(Tr::tr("retries")), next);
}

} // namespace retryscope
