#include "outlasting.h"

#include <algorithm>

namespace retryscope {

void Outlasting::follow(const Walk& walk, const std::function<void(const Piece&)>& visit)
{
    if (m_pending == 0)
        return;
    m_pending = walk.chanceBelow(std::min(m_time, m_late));
    m_failed += m_pending;
    if (m_time >= m_late)
        return;
    m_below = m_pending;
    if (!visit && m_late == infinity)
        return;
    walk.crossings(m_time, [&](const Piece&, const Piece& start) {
        m_crossed += start.mass;
        m_canBeLate |= start.high >= m_late;
        if (const std::optional<Piece> made = start.within(-infinity, m_late)) {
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
    constexpr double unsure = 1e-15;
    return std::clamp((1 - m_below) * m_inTime / std::max(m_crossed, unsure), unsure, 1 - unsure);
}

} // namespace retryscope
