#include "distribution_section.h"

#include "core/base/tr.h"
#include "core/text/format.h"
#include "ui/controls/message_label.h"
#include "ui/odds/histogram_view.h"

#include <QVBoxLayout>

namespace retryscope {
namespace {

constexpr int bins = 48;

QString describe(const Schedule& schedule, int retry)
{
    const Stats& time = schedule.rows[retry - 1].cumulative;
    const auto text = [&](double seconds) {
        return markSampled(formatDuration(seconds), !schedule.isExact()).replace(u' ', QChar::Nbsp);
    };
    if (time.min == time.max)
        return Tr::tr("Retry %1 always starts at %2.").arg(formatCount(retry), text(time.avg));
    return Tr::tr("Retry %1 starts between %2 and %3 in 9 runs out of 10.")
        .arg(formatCount(retry), text(time.p05), text(time.p95));
}

} // namespace

DistributionSection::DistributionSection(Document& document)
    : OddsSection(document, Tr::tr("Selected retry")), m_picture(new HistogramView),
      m_caption(new MessageLabel),
      m_inquiry(
          [](const Question& question, const std::stop_token& stop) {
              return computeHistogram(question.policy, question.retry, bins, stop);
          },
          std::bind_front(&DistributionSection::showAnswer, this))
{
    column()->addWidget(m_picture);
    column()->addWidget(m_caption);
    connect(&document, &Document::selectedRetryChanged, this, &DistributionSection::refresh);
}

void DistributionSection::ask(const Document::Outcome& outcome)
{
    const auto rows = static_cast<int>(outcome.schedule->rows.size());
    const int retry = document().selectedRetry() > 0 ? document().selectedRetry() : rows;
    if (retry < 1 || retry > rows) {
        rest();
        m_caption->setMessage(
            Tr::tr("This policy has no retry %1.").arg(formatCount(std::max(1, retry))),
            Tone::Quiet);
        return;
    }
    m_caption->setMessage(describe(*outcome.schedule, retry), Tone::Plain);
    m_inquiry.ask(
        {outcome.policy, retry, document().workspace().entries[document().current()].style});
}

void DistributionSection::rest()
{
    m_inquiry.cancel();
    m_picture->display({}, 0);
    m_caption->setMessage({});
}

void DistributionSection::showAnswer(const Question& question, const Result<Histogram>& histogram)
{
    m_picture->display(histogram ? *histogram : Histogram{}, question.style);
    if (!histogram)
        m_caption->setMessage(histogram.error().message, Tone::Error);
}

} // namespace retryscope
