#include "walk.h"

#include "core/base/ties.h"

#include <algorithm>

namespace retryscope {

Walk::Walk(double attemptTime, std::stop_token stop)
    : m_attemptTime(attemptTime), m_stop(std::move(stop)),
      m_cumulative(Stats{}.shifted(-attemptTime))
{
}

Result<Step> Walk::advance()
{
    if (m_stop.stop_requested())
        return Error::cancelled();
    ++m_retry;
    Result<Step> outcome = step(m_delay, m_cumulative);
    if (isMade(outcome) && m_cumulative.max > limits::seconds)
        outcome = Step::Runaway;
    if (outcome && !isMade(outcome))
        m_cut = {*outcome, m_retry};
    return outcome;
}

double Walk::chanceBelow(double time) const
{
    if (time <= m_cumulative.min)
        return 0;
    const auto [isMinOpen, isMaxOpen] = openEnds();
    if (time > m_cumulative.max - (isMaxOpen ? tieSlack(time) : 0))
        return 1;
    if (isMinOpen && time <= m_cumulative.min + tieSlack(time))
        return 0;
    return std::clamp(massBelow(time), leastDoubt, 1 - leastDoubt);
}

} // namespace retryscope
