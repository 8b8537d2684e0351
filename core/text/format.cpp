#include "format.h"

#include "core/base/tr.h"

#include <QLocale>
#include <QStringList>

#include <array>
#include <charconv>
#include <cmath>

namespace retryscope {
namespace {

struct Unit {
    double seconds;
    const char* pattern;
};

constexpr std::array largeUnits{
    Unit{31'536'000, QT_TRANSLATE_NOOP("retryscope::Tr", "%1 y")},
    Unit{86'400, QT_TRANSLATE_NOOP("retryscope::Tr", "%1 d")},
    Unit{3'600, QT_TRANSLATE_NOOP("retryscope::Tr", "%1 h")},
    Unit{60, QT_TRANSLATE_NOOP("retryscope::Tr", "%1 min")},
    Unit{1, QT_TRANSLATE_NOOP("retryscope::Tr", "%1 s")},
};

/// `value` as a whole number of `step`s. Rounding noise never moves it a step down or up.
double steps(double value, double step, Rounding rounding)
{
    const double count = value / step;
    const double nearest = std::round(count);
    if (rounding == Rounding::Nearest || std::abs(count - nearest) <= 1e-12 * std::abs(count))
        return nearest;
    return rounding == Rounding::Down ? std::floor(count) : std::ceil(count);
}

double toDigits(double value, int digits, Rounding rounding)
{
    if (std::abs(value) < 1e-200)
        return 0;
    const double step = std::pow(10, std::floor(std::log10(std::abs(value))) + 1 - digits);
    return steps(value, step, rounding) * step;
}

QString underAMinute(double seconds)
{
    if (seconds >= 1 || seconds == 0)
        return Tr::tr("%1 s").arg(formatNumber(seconds));
    if (seconds >= 1e-3)
        return Tr::tr("%1 ms").arg(formatNumber(seconds * 1e3));
    return Tr::tr("%1 µs").arg(formatNumber(seconds * 1e6));
}

/// Whole seconds in every unit that they fill, from `first` down.
QStringList parts(double seconds, std::size_t first)
{
    QStringList result;
    for (std::size_t i = first; i < largeUnits.size(); ++i) {
        const double count = std::floor(seconds / largeUnits[i].seconds);
        seconds -= count * largeUnits[i].seconds;
        if (count > 0)
            result << Tr::tr(largeUnits[i].pattern).arg(formatNumber(count));
    }
    return result;
}

QString joined(const QStringList& pieces)
{
    QString text = pieces.first();
    for (const QString& piece : pieces.mid(1))
        text = Tr::tr("%1 %2", "two parts of a duration").arg(text, piece);
    return text;
}

QString human(double seconds, Rounding rounding)
{
    // An extreme that is approached but never reached can be a hair above 0.
    if (seconds < 1e-9)
        seconds = steps(seconds, 1e-9, rounding) * 1e-9;
    if (const double shown = toDigits(seconds, 3, rounding); shown < 60)
        return underAMinute(shown);
    std::size_t unit = 0;
    while (unit + 2 < largeUnits.size() && seconds < largeUnits[unit].seconds)
        ++unit;
    const double step = largeUnits[unit + 1].seconds;
    return joined(parts(steps(seconds, step, rounding) * step, 0));
}

QString fixed(double seconds, Rounding rounding)
{
    const auto milliseconds = static_cast<qint64>(steps(seconds, 1e-3, rounding));
    const qint64 whole = milliseconds / 1000;
    const auto padded = [](qint64 value, int width) {
        return QString::number(value).rightJustified(width, u'0');
    };
    const QString fraction =
        milliseconds % 1000 ? u'.' + padded(milliseconds % 1000, 3) : QString();
    return Tr::tr("%1d %2h %3m %4s")
        .arg(QString::number(whole / 86'400), padded(whole / 3'600 % 24, 2),
             padded(whole / 60 % 60, 2), padded(whole % 60, 2) + fraction);
}

} // namespace

QString formatDuration(double seconds, DurationStyle style, Rounding rounding)
{
    if (style == DurationStyle::Seconds) {
        return formatNumber(std::abs(seconds) < 1 ? toDigits(seconds, 4, rounding)
                                                  : steps(seconds, 1e-3, rounding) / 1e3);
    }
    if (seconds < 0)
        return u'−' + formatDuration(-seconds, style);
    if (!(seconds < 9e15))
        return Tr::tr("%1 s").arg(formatNumber(seconds));
    return style == DurationStyle::Human ? human(seconds, rounding) : fixed(seconds, rounding);
}

QString exactDuration(double seconds)
{
    const double milliseconds = std::round(seconds * 1e3);
    if (seconds < 60 || milliseconds / 1e3 != seconds)
        return underAMinute(seconds);
    const double rest = std::fmod(seconds, 60);
    QStringList pieces = parts(seconds - rest, 1);
    if (rest > 0)
        pieces << underAMinute(std::round(rest * 1e3) / 1e3);
    return joined(pieces);
}

QString formatNumber(double value)
{
    std::array<char, 32> text{};
    const auto written = std::to_chars(text.data(), text.data() + text.size(), value + 0.0,
                                       std::chars_format::general, 15);
    return QString::fromLatin1(text.data(), written.ptr - text.data());
}

QString formatCount(double value)
{
    if (std::abs(value) >= 100)
        return QLocale(QLocale::English).toString(value, 'f', 0);
    return formatNumber(toDigits(value, 3, Rounding::Nearest));
}

QString formatChance(double probability)
{
    if (probability > 0 && probability < 0.0005)
        return "<0.1%";
    if (probability < 1 && probability >= 0.9995)
        return ">99.9%";
    return formatNumber(std::round(probability * 1000) / 10) + u'%';
}

QString markSampled(const QString& text, bool isSampled)
{
    // A bound, as in `>99.9%`, is already no exact figure.
    const bool isBound = text.startsWith(u'<') || text.startsWith(u'>');
    return isSampled && !isBound ? u'≈' + text : text;
}

} // namespace retryscope
