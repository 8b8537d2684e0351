#include "tracker.h"

#include "core/presets/settings.h"

namespace retryscope {

using namespace std::chrono_literals;

Tracker::Tracker(std::function<void()> changed)
    : m_changed(std::move(changed)), m_job([this](const TrackerReply& answer) { take(answer); })
{
    // While edits keep coming, an outdated job is allowed to finish, or a slow policy would not
    // update during a drag. Once they pause, it is stopped in favour of the newest.
    m_patience.setSingleShot(true);
    m_patience.setInterval(250ms);
    m_patience.callOnTimeout([this] { recompute(); });
}

void Tracker::follow(const Policy& policy, int unlimitedRows)
{
    const TrackerQuery question{policy, policy.retries ? defaultRows : unlimitedRows};
    if (question == m_question)
        return;
    m_question = question;
    if (m_job.isBusy())
        m_patience.start();
    m_job.queue(work());
}

void Tracker::recompute()
{
    m_job.restart(work());
}

LatestJob<Tracker::TrackerReply>::Work Tracker::work() const
{
    return [question = *m_question](const std::stop_token& stop) -> TrackerReply {
        if (const Status supported = checkSupported(question.policy); !supported)
            return {question, supported.error()};
        Result<Schedule> schedule = computeSchedule(question.policy, question.unlimitedRows, stop);
        if (!schedule)
            return {question, schedule.error()};
        return {question, std::make_shared<const Schedule>(std::move(*schedule))};
    };
}

void Tracker::take(const TrackerReply& answer)
{
    m_patience.stop();
    if (answer.schedule)
        m_outcome = {*answer.schedule, answer.question.policy, std::nullopt};
    else if (answer.question == m_question) // A stale error points into text that is gone.
        m_outcome.error = answer.schedule.error();
    m_changed();
}

} // namespace retryscope
