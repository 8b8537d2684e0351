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

/// Fails if two neighbours in a list of counts could be one number, as in `2,500`. It is for lists
/// that have no space after their commas.
Status checkCountsApart(const QString& list, bool groupsThousands)
{
    static const QRegularExpression pair(R"((?<!\d)(?=([1-9]\d?)[, ](\d{3})(?!\d)))");
    static const QRegularExpression separator("[, ]");
    const QStringList items = list.split(separator, Qt::SkipEmptyParts);
    const bool rises =
        std::ranges::is_sorted(items, {}, [](const QString& x) { return x.toInt(); });
    if (items.size() > 2 && rises && !groupsThousands)
        return done;
    // A sweep steps up tenfold at most, as in `10,100` and `50,200`.
    constexpr int widestStep = 10;
    for (const QRegularExpressionMatch& match : pair.globalMatch(list)) {
        const QString left = match.captured(1);
        const QString right = match.captured(2);
        if (right.toInt() > widestStep * left.toInt())
            return Error{Tr::tr("“%1” can be read two ways. For one fleet write %2%3, and for two "
                                "write “%2, %3”.")
                             .arg(list.mid(match.capturedStart(1), left.size() + 4), left, right)};
    }
    return done;
}

Error severalDurations(const QString& text)
{
    return {Tr::tr("“%1” is several durations, where one is needed. The items of a list need "
                   "commas between them.")
                .arg(text.trimmed())};
}

QList<int> positionsOf(QChar mark, const QString& text)
{
    QList<int> positions;
    for (qsizetype at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1))
        positions << static_cast<int>(at);
    return positions;
}

/// The digits that end at `end`, if they are a whole number by themselves; otherwise none.
QStringView integerBefore(QStringView text, qsizetype end)
{
    qsizetype start = end;
    while (start > 0 && text[start - 1].isDigit())
        --start;
    const QChar before = start > 0 ? text[start - 1] : u' ';
    const bool isTail = before.isLetter() || before == u'.' || before == u'_';
    return isTail ? QStringView() : text.sliced(start, end - start);
}

QStringView digitsAt(QStringView text, qsizetype start)
{
    const QStringView rest = text.sliced(start);
    return rest.first(std::ranges::find_if_not(rest, [](QChar c) { return c.isDigit(); }) -
                      rest.begin());
}

/// Whether reading `pair` as two numbers would keep a list without spaces from rising, as `1,500`
/// does in `500,1,500` and in `1,500,x`.
bool breaksTheRise(QStringView text, TextRange pair, int left, int right)
{
    const bool follows = pair.start > 0 && text[pair.start - 1] == u',';
    const bool precedes = pair.end() < text.size() && text[pair.end()] == u',';
    const QStringView before = follows ? integerBefore(text, pair.start - 1) : QStringView(u"0");
    return before.isEmpty() || before.toDouble() > left ||
           (precedes && digitsAt(text, pair.end() + 1).toDouble() < right);
}

} // namespace

Status checkCommas(const QString& text, const QList<int>& commas, CommaDoubt doubt)
{
    const auto at = [&](qsizetype i) { return i >= 0 && i < text.size() ? text[i] : QChar(u'['); };
    const bool isSpaced =
        std::ranges::any_of(commas, [&](int comma) { return at(comma + 1).isSpace(); });
    for (const int comma : commas) {
        const QString left = integerBefore(text, comma).toString();
        const QString right = digitsAt(text, comma + 1).toString();
        if (left.isEmpty() || right.isEmpty())
            continue;
        const TextRange range{comma - static_cast<int>(left.size()),
                              static_cast<int>(left.size() + right.size()) + 1};
        const QChar before = at(range.start - 1);
        const QChar after = at(range.end());
        // In `[1,5s]` the unit of the second number would be missing from the first.
        const bool sharesUnit = commas.size() == 1 && before == u'[' && after.isLetter();
        const bool standsOut = isSpaced || sharesUnit;
        const bool isOdd = standsOut || (left.size() <= 2 &&
                                         breaksTheRise(text, range, left.toInt(), right.toInt()));
        const bool groups = left.size() <= 3 && left[0] != u'0' && right.size() == 3 &&
                            (right[0] == u'0' || (isOdd && doubt >= CommaDoubt::Thousands));
        const bool isInRun =
            before == u',' || after == u'.' || (after == u',' && at(range.end() + 1).isDigit());
        if (!groups && (!standsOut || isInRun || doubt < CommaDoubt::Decimals))
            continue;
        const QString joined = groups ? left + right : left + u'.' + right;
        return Error{Tr::tr("The comma in “%1,%2” would make two numbers of it. For one number "
                            "write %3, and for two put a space after the comma.")
                         .arg(left, right, joined),
                     range, Error::Kind::Input, joined};
    }
    return done;
}

bool continuesDuration(const QString& unitBefore, double amount, const QString& unit)
{
    const std::optional<double> whole = inSeconds(1, unitBefore);
    const std::optional<double> one = inSeconds(1, unit);
    return whole && one && *one < *whole && amount * *one <= *whole;
}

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
    // No count starts with 0, so `1,000` is always one number. Any other comma before three digits
    // separates thousands only if the list's items are separated by spaces.
    static const QRegularExpression zeros(R"((?<=\d)[, ](?=0\d\d\b))");
    static const QRegularExpression spaced(R"(,\s|\d\s+\d)");
    static const QRegularExpression thousands(R"((?<=\b\d|\b\d\d),(?=\d{3}\b))");
    static const QRegularExpression separator(R"([\s;、,])");
    const QString typed = text.normalized(QString::NormalizationForm_KC).trimmed();
    QString list = QString(typed).remove(zeros);
    const bool groupsThousands = list != typed;
    if (list.contains(spaced))
        list.remove(thousands);
    const QStringList items = list.split(separator, Qt::SkipEmptyParts);
    if (items.isEmpty() || items.size() > limits::fleets)
        return Error{Tr::tr("Give from 1 to the limit of 1,000 counts, like 10,50,100.")};
    RETURN_IF_ERROR(checkCountsApart(list, groupsThousands));
    QList<int> counts;
    for (const QString& item : items) {
        const Result<qint64> count = parseWhole(item, 1, limits::clients);
        RETURN_IF_ERROR(count);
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
    QString unitBefore;
    for (const QRegularExpressionMatch& match : part.globalMatch(typed)) {
        const Result<double> amount = parseNumber(match.captured(1));
        RETURN_IF_ERROR(amount);
        const bool bare = match.capturedLength(2) == 0 && match.capturedLength() == typed.size();
        const std::optional<double> seconds =
            bare ? *amount : inSeconds(*amount, match.captured(2));
        if (!seconds)
            return unreadable;
        const QString unit = match.captured(2);
        if (read > 0 && !typed[read - 1].isLetter() &&
            !continuesDuration(unitBefore, *amount, unit))
            return severalDurations(text);
        unitBefore = unit;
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
    static const QRegularExpression anyMark(R"([,;\n])");
    // Beside semicolons, a comma between digits belongs to its number: `1,5; 3`.
    static const QRegularExpression semicolons(R"([;\n]|(?<!\d),|,(?!\d))");
    // Digits with a space between them are two items, unless the second starts with 0: `1 000`.
    static const QRegularExpression gap(R"(\d\s+(?!0\d\d)\d)");
    QString inside = plain(text);
    if (inside.startsWith(u'[') && inside.endsWith(u']'))
        inside = inside.sliced(1).chopped(1).trimmed();
    const bool hasSemicolons = inside.contains(u';');
    const Status apart =
        hasSemicolons ? done : checkCommas(inside, positionsOf(u',', inside), CommaDoubt::Decimals);
    if (!apart)
        return Error{apart.error().message};
    QList<double> items;
    for (const QString& item : inside.split(hasSemicolons ? semicolons : anyMark)) {
        if (item.trimmed().isEmpty())
            continue;
        if (item.contains(gap))
            return severalDurations(item);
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
