#include "policy_preview.h"

#include "core/base/tr.h"
#include "core/schedule/summary.h"
#include "core/text/format.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/editor/formula_field.h"

#include <QVBoxLayout>

namespace retryscope {
namespace {

using Tone = MessageLabel::Tone;

QString describeDelay(const Stats& delay)
{
    if (delay.min == delay.max)
        return formatDuration(delay.avg);
    return Tr::tr("%1 to %2")
        .arg(formatDuration(delay.min, DurationStyle::Human, Rounding::Down),
             formatDuration(delay.max, DurationStyle::Human, Rounding::Up));
}

QString firstDelays(const Schedule& schedule)
{
    constexpr std::size_t most = 5;
    QStringList delays;
    for (std::size_t i = 0; i < std::min(most, schedule.rows.size()); ++i)
        delays << describeDelay(schedule.rows[i].delay).replace(u' ', QChar::Nbsp);
    if (schedule.rows.size() > most)
        delays << "…";
    return delays.isEmpty() ? QString() : Tr::tr("Delays: %1").arg(delays.join(", "));
}

} // namespace

PolicyPreview::PolicyPreview(QWidget* parent)
    : QWidget(parent), m_formula(new FormulaField), m_summary(new MessageLabel),
      m_delays(new MessageLabel), m_warnings(new MessageLabel(Tone::Warning)),
      m_inquiry(
          [](const Policy& policy, const std::stop_token& stop) {
              return computeSchedule(policy, defaultRows, stop);
          },
          std::bind_front(&PolicyPreview::showSchedule, this))
{
    m_formula->setReadOnly(true);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_formula);
    column->addWidget(m_summary);
    column->addWidget(m_delays);
    column->addWidget(m_warnings);
}

void PolicyPreview::display(const Policy& policy)
{
    m_formula->setFormula(policy.formula);
    m_inquiry.ask(policy);
}

void PolicyPreview::showSchedule(const Policy& policy, const Result<Schedule>& schedule)
{
    QStringList warnings;
    if (schedule) {
        m_summary->setMessage(summarize(policy, *schedule), Tone::Plain);
        for (const Warning& warning : schedule->warnings)
            warnings << warning.message;
    } else if (schedule.error().kind == Error::Kind::NoValue) {
        QStringList names;
        for (const Parameter& parameter : policy.parameters) {
            if (parameter.isMissing())
                names << parameter.name;
        }
        m_summary->setMessage(
            Tr::tr("The editor will ask for a value for: %1").arg(names.join(", ")), Tone::Plain);
    } else {
        m_summary->setMessage(schedule.error().message, Tone::Error);
    }
    m_delays->setMessage(schedule ? firstDelays(*schedule) : QString());
    m_warnings->setMessage(warnings.join(u'\n'));
}

} // namespace retryscope
