#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

/// Distributions from the textbook, which owe nothing to the engine.
namespace retryscope::test {

/// The chance that the sum of `n` draws from 0 to 1 is below `x` (Irwin-Hall), by its recurrence.
inline double irwinHall(int n, double x)
{
    std::vector<double> below(n + 1);
    for (int k = 0; k <= n; ++k)
        below[k] = x - k > 0 ? 1 : 0;
    for (int m = 1; m <= n; ++m) {
        for (int k = 0; k <= n - m; ++k)
            below[k] = ((x - k) * below[k] + (m - x + k) * below[k + 1]) / m;
    }
    return below[0];
}

/// Where a rising `chanceBelow` reaches `level`.
inline double inverse(const std::function<double(double)>& chanceBelow, double level, double low,
                      double high)
{
    for (int i = 0; i < 50; ++i)
        (chanceBelow((low + high) / 2) < level ? low : high) = (low + high) / 2;
    return high;
}

/// The chance of each whole number.
using Enumerated = std::map<long, double>;

/// `sum` plus `first + step * k`, where k is any of 0 to `count - 1`.
inline Enumerated plusDraw(const Enumerated& sum, long first, long step, int count)
{
    Enumerated next;
    for (const auto& [value, chance] : sum) {
        for (int k = 0; k < count; ++k)
            next[value + first + step * k] += chance / count;
    }
    return next;
}

inline double chanceUpTo(const Enumerated& sum, double x)
{
    double total = 0;
    for (const auto& [value, chance] : sum)
        total += static_cast<double>(value) <= x ? chance : 0;
    return total;
}

} // namespace retryscope::test
