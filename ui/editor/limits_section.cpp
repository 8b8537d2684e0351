#include "limits_section.h"

#include "core/base/tr.h"
#include "core/presets/options.h"
#include "core/text/parse.h"
#include "ui/controls/layout.h"
#include "ui/editor/knob_row.h"
#include "ui/editor/suggested_value.h"

#include <QCheckBox>
#include <QToolButton>
#include <QVBoxLayout>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;
using Target = Option::Target;

Result<Parameter> withValue(Parameter parameter, const Result<double>& value)
{
    if (!value)
        return value.error();
    parameter.value = *value;
    return parameter;
}

Result<double> parseCount(const QString& text, int low, int high)
{
    const Result<qint64> count = parseWhole(text, low, high);
    return count ? Result(static_cast<double>(*count)) : count.error();
}

Knob fieldKnob(Document& document, const QString& label,
               const std::function<void(Policy&, double)>& set)
{
    return {label, [&document, label, set](const Parameter& parameter, Document::Gesture gesture) {
                Policy next = *document.currentPolicy();
                set(next, parameter.value);
                const Status valid = validate(next);
                return valid ? applyEdit(document, Tr::tr("Change %1").arg(label), next, gesture)
                             : valid;
            }};
}

/// The retry limit, counted as retries if `first` is 0 and as attempts if it is 1.
Knob countKnob(Document& document, const QString& label, int first)
{
    Knob knob = fieldKnob(document, label, [first](Policy& policy, double count) {
        policy.retries =
            std::isinf(count) ? std::nullopt : std::optional(static_cast<int>(count) - first);
    });
    knob.parse = [first](const Parameter& parameter, const QString& text) {
        const bool isUnlimited = meansNone(text) || text == Tr::tr("unlimited");
        return withValue(parameter,
                         isUnlimited ? infinity : parseCount(text, first, limits::retries + first));
    };
    knob.text = [](const Parameter& p) { return p.isOff() ? Tr::tr("unlimited") : valueText(p); };
    return knob;
}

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
            [](const Parameter& parameter, const QString& text) {
                return withValue(parameter, parseCount(text, 1, limits::retries));
            }};
}

Knob attemptTimeKnob(Document& document)
{
    return fieldKnob(document, Tr::tr("attempt time"),
                     [](Policy& policy, double time) { policy.attemptTime = time; });
}

Knob deadlineKnob(Document& document)
{
    Knob knob = fieldKnob(document, Tr::tr("deadline"), [](Policy& policy, double time) {
        policy.deadline = std::isinf(time) ? std::nullopt : std::optional(time);
    });
    knob.valueWhenOn = [&document] { return suggestedTime(document); };
    return knob;
}

Knob successKnob(Document& document)
{
    Knob knob = fieldKnob(document, Tr::tr("success"),
                          [](Policy& policy, double chance) { policy.success = chance; });
    knob.parse = [](const Parameter& parameter, const QString& text) {
        return withValue(parameter, parseProbability(text));
    };
    knob.text = [](const Parameter& chance) { return formatNumber(chance.value * 100) + u'%'; };
    return knob;
}

/// The library's name for `target`, if it has one.
QString captionFor(const Preset& preset, Target target)
{
    const auto option = std::ranges::find(preset.options, target, &Option::target);
    if (option == preset.options.end())
        return {};
    return std::isinf(option->most)
               ? option->name
               : Tr::tr("%1 (the library allows %2 at most)").arg(option->name).arg(option->most);
}

} // namespace

LimitsSection::LimitsSection(Document& document)
    : EditorSection(document),
      m_retries(new KnobRow(document, countKnob(document, Tr::tr("retries"), 0))),
      m_attempts(new KnobRow(document, countKnob(document, Tr::tr("attempts"), 1))),
      m_unlimited(new QCheckBox(Tr::tr("unlimited"))),
      m_rows(new KnobRow(document, rowsKnob(document))), m_more(new QToolButton),
      m_attemptTime(new KnobRow(document, attemptTimeKnob(document))),
      m_deadline(new KnobRow(document, deadlineKnob(document))),
      m_success(new KnobRow(document, successKnob(document)))
{
    m_attempts->replaceSlider(m_unlimited);
    m_unlimited->setAccessibleName(Tr::tr("Unlimited retries"));
    m_attempts->setToolTip(Tr::tr("The first try and the retries"));
    m_attemptTime->setToolTip(Tr::tr("How long each failed attempt takes"));
    m_deadline->setToolTip(Tr::tr("No retry starts later than this after the first attempt"));
    m_success->setToolTip(Tr::tr("The chance that any one attempt succeeds"));
    m_more->setText(Tr::tr("Attempt time, deadline, success"));
    m_more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_more->setAutoRaise(true);
    m_more->setIconSize({10, 10});

    QVBoxLayout* column = makeColumn(this);
    column->setSpacing(4);
    for (QWidget* row : std::initializer_list<QWidget*>{m_retries, m_attempts, m_rows, m_more,
                                                        m_attemptTime, m_deadline, m_success})
        column->addWidget(row);
    openMore(false);
    connect(m_more, &QToolButton::clicked, this, [this] { openMore(m_deadline->isHidden()); });
    connect(m_unlimited, &QCheckBox::clicked, this, &LimitsSection::setUnlimited);
    connect(&document, &Document::currentChanged, this, [this] { openMore(m_hasMore); });
}

void LimitsSection::display(const Policy& policy)
{
    const Preset preset = originOf(policy);
    const double retries = policy.retries ? *policy.retries : infinity;
    m_retries->display({.kind = Kind::Whole, .value = retries, .high = 50},
                       captionFor(preset, Target::Retries));
    m_attempts->display({.kind = Kind::Whole, .value = retries + 1},
                        captionFor(preset, Target::Attempts));
    m_unlimited->setChecked(!policy.retries);
    m_rows->setVisible(!policy.retries);
    const double rows = document().workspace().unlimitedRows;
    m_rows->display({.kind = Kind::Whole, .value = rows, .low = 1, .high = 1'000});

    m_attemptTime->display(
        {.kind = Kind::Duration, .value = policy.attemptTime, .low = 0.01, .high = 3'600});
    m_deadline->display({.kind = Kind::Duration,
                         .value = policy.deadline.value_or(infinity),
                         .low = 1,
                         .high = 30 * 86'400,
                         .canBeOff = true},
                        captionFor(preset, Target::Deadline));
    m_success->display({.value = policy.success, .high = 1});

    const bool hasMore = policy.attemptTime > 0 || policy.deadline || policy.success > 0;
    if (!std::exchange(m_hasMore, hasMore) && hasMore)
        openMore(true);
}

void LimitsSection::openMore(bool open)
{
    m_more->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    for (KnobRow* row : {m_attemptTime, m_deadline, m_success})
        row->setVisible(open);
}

void LimitsSection::setUnlimited(bool unlimited)
{
    Policy next = policy();
    m_lastRetries = next.retries.value_or(m_lastRetries);
    next.retries = unlimited ? std::nullopt : std::optional(m_lastRetries);
    document().editPolicy(Tr::tr("Change %1").arg(Tr::tr("retries")), next);
}

} // namespace retryscope
