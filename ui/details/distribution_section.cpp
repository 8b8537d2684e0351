#include "distribution_section.h"

#include "core/base/tr.h"
#include "core/text/format.h"
#include "ui/controls/message_label.h"
#include "ui/details/histogram_view.h"

#include <QVBoxLayout>

namespace retryscope {
namespace {

constexpr int bins = 48;

QString describe(const Schedule& schedule, int retry)
{
    const Stats& time = schedule.rows[retry - 1].cumulative;
    if (schedule.rows[retry - 1].reach == 0)
        return Tr::tr("Retry %1 is never made.").arg(formatCount(retry));
    // The short form could not tell the ends of a narrow range apart.
    const bool isNarrow = time.avg >= 3'600 && time.p95 - time.p05 < time.avg / 20;
    const auto text = [&](double seconds) {
        return markSampled(isNarrow ? exactDuration(std::round(seconds)) : formatDuration(seconds),
                           !schedule.isExact())
            .replace(u' ', QChar::Nbsp);
    };
    if (time.min == time.max)
        return Tr::tr("Retry %1 always starts at %2.").arg(formatCount(retry), text(time.avg));
    return Tr::tr("Retry %1 starts between %2 and %3 in 9 runs out of 10.")
        .arg(formatCount(retry), text(time.p05), text(time.p95));
}

} // namespace

DistributionSection::DistributionSection(Document& document, QWidget* parent)
    : DetailSection(document, Tr::tr("Selected retry"), parent), m_picture(new HistogramView),
      m_caption(new MessageLabel),
      m_inquiry(
          [](const DistributionQuery& question, const std::stop_token& stop) {
              return computeHistogram(question.policy, question.retry, bins, stop);
          },
          std::bind_front(&DistributionSection::showAnswer, this))
{
    column()->addWidget(m_picture);
    column()->addWidget(m_caption);
    const auto follow = [this, &document] {
        setVisible(document.selectedRetry() > 0);
        refresh();
    };
    connect(&document, &Document::selectedRetryChanged, this, follow);
    follow();
}

void DistributionSection::ask(const Document::Outcome& outcome)
{
    const auto rows = static_cast<int>(outcome.schedule->rows.size());
    const int retry = document().selectedRetry();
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

void DistributionSection::showAnswer(const DistributionQuery& question,
                                     const Result<Histogram>& histogram)
{
    m_picture->display(histogram ? *histogram : Histogram{}, question.style);
    if (!histogram)
        m_caption->setMessage(histogram.error().message, Tone::Error);
}

} // namespace retryscope
