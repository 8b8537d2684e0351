#include "parse.h"

#include "core/base/limits.h"
#include "core/base/tr.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace retryscope {
namespace {

/// A unit as a fraction of a second. Dividing by 1000 rounds once, so `300ms` is exactly 0.3.
struct Factor {
    double times;
    double per;
};

const QHash<QString, Factor>& units()
{
    static const QHash<QString, Factor> table = [] {
        const std::pair<const char*, Factor> rows[] = {
            {"ns nsec nanosecond nanoseconds ナノ秒", {1, 1e9}},
            {"us μs usec microsecond microseconds マイクロ秒", {1, 1e6}},
            {"ms msec millis millisecond milliseconds ミリ秒", {1, 1e3}},
            {"s sec secs second seconds 秒 秒間", {1, 1}},
            {"m min mins minute minutes 分 分間", {60, 1}},
            {"h hr hrs hour hours 時間", {3'600, 1}},
            {"d day days 日 日間", {86'400, 1}},
            {"w week weeks 週 週間", {604'800, 1}},
            {"y year years 年", {31'536'000, 1}},
        };
        QHash<QString, Factor> byName;
        for (const auto& [names, unit] : rows) {
            for (const QString& name : QString(names).split(u' '))
                byName[name] = unit;
        }
        return byName;
    }();
    return table;
}

QString plain(const QString& text)
{
    QString result = text.normalized(QString::NormalizationForm_KC).trimmed().toLower();
    return result.replace(u'−', u'-').replace(u'。', u'.').replace(u'、', u',');
}

bool isGrouped(const QString& digits)
{
    static const QRegularExpression grouped(R"(^[-+]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?$)");
    return grouped.match(digits).hasMatch();
}

QString ungrouped(QString digits)
{
    static const QRegularExpression separators("[, '’]");
    return digits.remove(separators);
}

int editDistance(const QString& a, const QString& b)
{
    std::vector<int> twoUp;
    std::vector<int> up;
    std::vector<int> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (int i = 1; i <= a.size(); ++i) {
        twoUp = std::exchange(up, row);
        row[0] = i;
        for (int j = 1; j <= b.size(); ++j) {
            row[j] = std::min({up[j] + 1, row[j - 1] + 1, up[j - 1] + int(a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], twoUp[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

Result<double> parseNumber(const QString& text)
{
    QString digits = plain(text).remove(u'_');
    const bool percent = digits.endsWith(u'%');
    digits = digits.chopped(percent ? 1 : 0).trimmed();
    if (isGrouped(digits)) {
        if (digits.count(u',') == 1 && !digits.contains(u'.'))
            return Error{Tr::tr("“%1” can be read two ways. Write %2 or %3.")
                             .arg(digits, ungrouped(digits), QString(digits).replace(u',', u'.'))};
        digits = ungrouped(digits);
    }
    bool ok = false;
    const double value = digits.replace(u',', u'.').toDouble(&ok);
    if (!ok || !std::isfinite(value))
        return Error{Tr::tr("“%1” is not a number.").arg(text.trimmed())};
    return percent ? value / 100 : value;
}

Result<qint64> parseWhole(const QString& text, qint64 low, qint64 high)
{
    const QString digits = plain(text);
    const Result<double> value = parseNumber(isGrouped(digits) ? ungrouped(digits) : digits);
    if (!value || *value != std::floor(*value))
        return Error{Tr::tr("“%1” is not a whole number.").arg(text.trimmed())};
    if (*value < static_cast<double>(low))
        return Error{Tr::tr("%1 is too small; the least is %L2.").arg(digits).arg(low)};
    if (*value > static_cast<double>(high))
        return Error{Tr::tr("%1 is past the limit of %L2.").arg(digits).arg(high)};
    return static_cast<qint64>(*value);
}

Result<QList<int>> parseClientCounts(const QString& text)
{
    // No count starts with 0. Any other comma before three digits groups them only in a spaced
    // list.
    static const QRegularExpression zeros(R"((?<=\d)[, ](?=0\d\d\b))");
    static const QRegularExpression spaced(R"(,\s|\d\s+\d)");
    static const QRegularExpression thousands(R"((?<=\b\d|\b\d\d),(?=\d{3}\b))");
    static const QRegularExpression separator(R"([\s;、,])");
    QString list = text.normalized(QString::NormalizationForm_KC).trimmed().remove(zeros);
    if (list.contains(spaced))
        list.remove(thousands);
    const QStringList items = list.split(separator, Qt::SkipEmptyParts);
    if (items.isEmpty() || items.size() > limits::fleets)
        return Error{Tr::tr("Give from 1 to the limit of 1,000 counts, like 10,50,100.")};
    QList<int> counts;
    for (const QString& item : items) {
        const Result<qint64> count = parseWhole(item, 1, limits::clients);
        if (!count)
            return count.error();
        counts << static_cast<int>(*count);
    }
    return counts;
}

Result<double> parseProbability(const QString& text)
{
    Result<double> value = parseNumber(text);
    if (value && (*value < 0 || *value > 1))
        return Error{Tr::tr("“%1” is not a probability. Write 0 to 1, or 0% to 100%.").arg(text)};
    return value;
}

Result<double> parseDuration(const QString& text)
{
    static const QRegularExpression part(
        R"(\G\+?((?:\d|[.,]\d)(?:[\d_.,'’]| (?=\d{3}))*(?:e[-+]?\d+)?)\s*(\p{L}*)[\s,]*)");
    const QString typed = plain(text);
    if (typed.startsWith(u'-'))
        return Error{Tr::tr("“%1” is negative, and a duration cannot be.").arg(text.trimmed())};

    const Error unreadable{Tr::tr("“%1” is not a duration. Write it like 250ms, 1.5 s or 2h 30m.")
                               .arg(text.trimmed())};
    double total = 0;
    qsizetype read = 0;
    for (const QRegularExpressionMatch& match : part.globalMatch(typed)) {
        const Result<double> amount = parseNumber(match.captured(1));
        if (!amount)
            return amount.error();
        const bool bare = match.capturedLength(2) == 0 && match.capturedLength() == typed.size();
        const std::optional<double> seconds =
            bare ? *amount : inSeconds(*amount, match.captured(2));
        if (!seconds)
            return unreadable;
        total += *seconds;
        read = match.capturedEnd();
    }
    if (read == 0 || read != typed.size())
        return unreadable;
    if (total > limits::seconds)
        return Error{Tr::tr("“%1” is past the limit of 1e15 s.").arg(text.trimmed())};
    return total;
}

Result<QList<double>> parseDurationList(const QString& text)
{
    static const QRegularExpression separator("[,;]");
    QString inside = plain(text);
    if (inside.startsWith(u'[') && inside.endsWith(u']'))
        inside = inside.sliced(1).chopped(1).trimmed();
    QList<double> items;
    for (const QString& item : inside.split(separator, Qt::SkipEmptyParts)) {
        const Result<double> seconds = parseDuration(item);
        if (!seconds)
            return seconds.error().in(Tr::tr("Item %1").arg(items.size() + 1));
        items << *seconds;
    }
    if (items.isEmpty())
        return Error{Tr::tr("The list is empty. Write it like [5s, 1min].")};
    return items;
}

bool meansNone(const QString& text)
{
    static const QStringList words{"none",     "off", "null", "unlimited", "inf",
                                   "infinity", "∞",   "なし", "無制限"};
    return words.contains(plain(text));
}

std::optional<double> inSeconds(double amount, const QString& unit)
{
    const auto found = units().constFind(unit);
    if (found == units().cend())
        return {};
    return amount * found->times / found->per;
}

QString nearestName(const QString& typo, const QStringList& names)
{
    QString nearest;
    qsizetype least = std::min<qsizetype>((typo.size() + 1) / 3, 3) + 1;
    for (const QString& name : names) {
        if (std::abs(name.size() - typo.size()) >= least)
            continue;
        const int distance = editDistance(typo.toLower(), name.toLower());
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

} // namespace retryscope
