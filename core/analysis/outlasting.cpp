#include "outlasting.h"

#include <algorithm>

namespace retryscope {

Outlasting::Outlasting(const Timing& timing, double time)
    : m_time(time), m_late(timing.late()), m_needsLateRetry(timing.looksBack && time > m_late)
{
    if (timing.looksBack && !m_needsLateRetry)
        m_late = infinity;
}

void Outlasting::follow(const Walk& walk, const std::function<void(const Piece&)>& visit)
{
    if (m_pending == 0)
        return;
    m_pending = walk.chanceBelow(std::min(m_time, m_late));
    m_failed += m_pending;
    if (m_time >= m_late && !m_needsLateRetry)
        return;
    m_below = m_pending;
    if (!visit && m_late == infinity)
        return;
    walk.crossings(std::min(m_time, m_late), [&](const Piece&, const Piece& start) {
        m_crossed += start.mass;
        m_canBeLate |= m_needsLateRetry ? start.low < m_time : start.high >= m_late;
        const std::optional<Piece> made =
            m_needsLateRetry ? start.within(m_time, infinity) : start.within(-infinity, m_late);
        if (m_needsLateRetry)
            m_failed += start.mass - (made ? made->mass : 0);
        if (made) {
            m_inTime += made->mass;
            m_canBeInTime = true;
            if (visit)
                visit(*made);
        }
    });
}

double Outlasting::chance() const
{
    if (!m_canBeLate)
        return 1 - m_below;
    if (!m_canBeInTime)
        return 0;
    return std::clamp((1 - m_below) * m_inTime / std::max(m_crossed, leastDoubt), leastDoubt,
                      1 - leastDoubt);
}

} // namespace retryscope
