#pragma once

#include <cmath>

/// Times within 1e-12 of each other, relatively, are equal: three delays of 100 ms meet a deadline
/// of 300 ms. Compare against one of these bounds, never against the time itself.
namespace retryscope {

inline constexpr double tieTolerance = 1e-12;

/// `x <= tieAbove(time)` means that x is at or before `time`.
[[nodiscard]] inline double tieAbove(double time)
{
    return time * (time > 0 ? 1 + tieTolerance : 1 - tieTolerance);
}

/// `x >= tieBelow(time)` means that x is at or after `time`.
[[nodiscard]] inline double tieBelow(double time)
{
    return -tieAbove(-time);
}

/// A margin a little wider than a tie with `time`. A value that is this far inside an open end of a
/// range does not count as equal to that end.
[[nodiscard]] inline double tieSlack(double time)
{
    return 4 * tieTolerance * std::abs(time);
}

/// Compensated summation: the rounding error does not grow with the number of terms, so that ties
/// still hold after 100,000 of them.
class Sum {
public:
    void add(double term)
    {
        const double next = m_high + term;
        // Knuth's two-sum gives the rounding error with no branch to mispredict.
        const double taken = next - m_high;
        m_low += (m_high - (next - taken)) + (term - taken);
        m_high = next;
    }
    [[nodiscard]] double value() const { return m_high + m_low; }

private:
    double m_high = 0;
    double m_low = 0;
};

} // namespace retryscope
