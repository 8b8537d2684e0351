#pragma once

#include "core/engine/passage.h"

namespace retryscope {

/// Follows a walk, for the chance that a retry is made at or after one time. That takes the first
/// such retry to start by the deadline.
class Outlasting {
public:
    Outlasting(const Policy& policy, double time) : m_time(time), m_late(pastDeadline(policy)) {}

    /// Takes in the walk's current retry. `visit`, if given, gets the start of each first retry
    /// past the time that is made.
    void follow(const Walk& walk, const std::function<void(const Piece&)>& visit = {});

    /// Within the retries so far. Exactly 0 or 1 only where that is certain.
    [[nodiscard]] double chance() const;
    /// The retries that were made before the time, on average.
    [[nodiscard]] double failedRetries() const { return m_failed; }
    /// The chance that a run has yet to reach either the time or the deadline.
    [[nodiscard]] double pending() const { return m_pending; }

private:
    double m_time;
    double m_late;
    double m_below = 1;
    double m_pending = 1;
    double m_failed = 0;
    double m_crossed = 0;
    double m_inTime = 0; ///< The part of `m_crossed` that met the deadline.
    bool m_canBeLate = false;
    bool m_canBeInTime = false;
};

} // namespace retryscope
