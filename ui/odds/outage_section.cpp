#include "outage_section.h"

#include "core/base/tr.h"
#include "core/text/format.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/editor/knob_row.h"
#include "ui/editor/suggested_value.h"

#include <QVBoxLayout>

namespace retryscope {
namespace {

Knob lengthKnob(Document& document)
{
    const auto write = [&document](const Parameter& length, Document::Gesture gesture) -> Status {
        Workspace next = document.workspace();
        next.scenario.outage = length.isOff() ? std::nullopt : std::optional(length.value);
        document.edit(Tr::tr("Change outage"), next, gesture);
        return done;
    };
    return {.label = Tr::tr("length"), .write = write, .valueWhenOn = [&document] {
                return suggestedTime(document);
            }};
}

QString describeLag(const Outage& outage)
{
    if (!outage.lag)
        return "–";
    const auto text = [&](double time) {
        return markSampled(formatDuration(time), outage.paths > 0);
    };
    if (outage.lag->min == outage.lag->max)
        return text(outage.lag->avg);
    return Tr::tr("avg %1, p95 %2").arg(text(outage.lag->avg), text(outage.lag->p95));
}

} // namespace

OutageSection::OutageSection(Document& document)
    : OddsSection(document, Tr::tr("Outage")),
      m_length(new KnobRow(document, lengthKnob(document))), m_chance(new MessageLabel),
      m_lag(new MessageLabel), m_spent(new MessageLabel),
      m_message(new MessageLabel(MessageLabel::Tone::Error)),
      m_inquiry(
          [](const Question& question, const std::stop_token& stop) {
              return computeOutage(question.policy, question.length, stop);
          },
          [this](const Question&, const Result<Outage>& outage) { showAnswer(outage); })
{
    m_length->setToolTip(Tr::tr("Every attempt fails until this long after the first failure"));
    m_chance->setToolTip(Tr::tr("The chance that a retry starts after the outage ends"));
    m_lag->setToolTip(Tr::tr("From the end of the outage to that retry"));
    m_spent->setToolTip(Tr::tr("Retries that fail during the outage, on average"));
    column()->addWidget(m_length);
    column()->addLayout(makeRow(Tr::tr("outlasts it"), {m_chance}));
    column()->addLayout(makeRow(Tr::tr("lag"), {m_lag}));
    column()->addLayout(makeRow(Tr::tr("retries spent"), {m_spent}));
    column()->addWidget(m_message);
    connect(&document, &Document::workspaceChanged, this, &OutageSection::showLength);
    showLength();
}

void OutageSection::ask(const Document::Outcome& outcome)
{
    if (const std::optional<double> length = document().workspace().scenario.outage)
        m_inquiry.ask({outcome.policy, *length});
    else
        rest();
}

void OutageSection::showLength()
{
    m_length->display({.kind = Parameter::Kind::Duration,
                       .value = document().workspace().scenario.outage.value_or(infinity),
                       .low = 0.1,
                       .high = 30 * 86'400,
                       .canBeOff = true});
    refresh();
}

void OutageSection::rest()
{
    m_inquiry.cancel();
    showAnswer(Error{});
}

void OutageSection::showAnswer(const Result<Outage>& outage)
{
    m_message->setMessage(outage ? QString() : outage.error().message);
    if (!outage) {
        for (MessageLabel* figure : {m_chance, m_lag, m_spent})
            figure->setMessage("–");
        return;
    }
    m_chance->setMessage(markSampled(formatChance(outage->outlasts), outage->paths > 0));
    m_lag->setMessage(describeLag(*outage));
    m_spent->setMessage(markSampled(formatCount(outage->failedRetries), outage->paths > 0));
}

} // namespace retryscope
