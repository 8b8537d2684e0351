#pragma once

#include <QString>

namespace retryscope {

enum class Rounding { Nearest, Down, Up };

enum class DurationStyle {
    Human,   ///< `20 d 11 h`, `250 ms`
    Fixed,   ///< `20d 11h 11m 10s`, right to the second
    Seconds, ///< `1768270`
};

/// A duration for reading, in the current language.
[[nodiscard]] QString formatDuration(double seconds, DurationStyle style = DurationStyle::Human,
                                     Rounding rounding = Rounding::Nearest);

/// A duration for editing, which `parseDuration` reads back: `1 min 30 s`, `1.2345 s`.
[[nodiscard]] QString exactDuration(double seconds);

/// A number for machines and fields: 15 digits at most, whatever the locale.
[[nodiscard]] QString formatNumber(double value);

/// A quantity for reading: `12,500`, `2.41`.
[[nodiscard]] QString formatCount(double value);

/// `7.8%`. Only what is certain reads `100%`, and only what is impossible `0%`.
[[nodiscard]] QString formatChance(double probability);

/// `text`, led by ≈ if it comes from sampling.
[[nodiscard]] QString markSampled(const QString& text, bool isSampled);

} // namespace retryscope
