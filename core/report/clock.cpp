#include "clock.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/text/parse.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

QString plain(const QString& text)
{
    return text.normalized(QString::NormalizationForm_KC).simplified().replace(u'−', u'-');
}

/// Seconds ahead of UTC, from `Z`, `UTC`, `+09:00` or `UTC-5`.
std::optional<int> parseOffset(const QString& text)
{
    static const QRegularExpression form(
        R"(^(?=.)(?:z|utc|gmt)?(?:([-+])(0?\d|1[0-4])(?::?([0-5]\d))?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return {};
    const int seconds = match.captured(2).toInt() * 3'600 + match.captured(3).toInt() * 60;
    return match.captured(1) == "-" ? -seconds : seconds;
}

/// The moments at which the clocks of `zone` show `date` and `time`: none, one or two.
QList<QDateTime> momentsShowing(QDate date, QTime time, const QTimeZone& zone)
{
    const QDateTime asUtc(date, time, QTimeZone::utc());
    QList<QDateTime> moments;
    for (const int days : {-1, 1}) {
        const int offset = zone.offsetFromUtc(asUtc.addDays(days));
        const QDateTime moment = asUtc.addSecs(-offset).toTimeZone(zone);
        if (moment.offsetFromUtc() == offset && !moments.contains(moment))
            moments << moment;
    }
    return moments;
}

Result<QDateTime> onlyMomentShowing(QDate date, QTime time, const QTimeZone& zone)
{
    const QList<QDateTime> moments = momentsShowing(date, time, zone);
    const QString place = QString::fromUtf8(zone.id());
    if (moments.isEmpty())
        return Error{Tr::tr("The clocks of %1 skip that time.").arg(place)};
    if (moments.size() > 1) {
        return Error{Tr::tr("The clocks of %1 show that time twice. Write %2 or %3.")
                         .arg(place, clockTimeText(moments[0]), clockTimeText(moments[1]))};
    }
    return moments.first();
}

} // namespace

QStringList timeZoneNames()
{
    QStringList names;
    for (const QByteArray& id : QTimeZone::availableTimeZoneIds())
        names << QString::fromUtf8(id);
    return names;
}

Result<QTimeZone> parseTimeZone(const QString& text)
{
    const QString typed = plain(text).replace(u' ', u'_');
    if (const std::optional<int> offset = parseOffset(typed);
        offset && QTimeZone(*offset).isValid())
        return *offset == 0 ? QTimeZone::utc() : QTimeZone(*offset);
    const QStringList ids = timeZoneNames();
    for (const int firstPart : {0, -1}) {
        const auto found = std::ranges::find_if(ids, [&](const QString& id) {
            return id.section(u'/', firstPart).compare(typed, Qt::CaseInsensitive) == 0;
        });
        if (found != ids.end())
            return QTimeZone(found->toUtf8());
    }
    const QString near = nearestName(typed, ids);
    return Error{Tr::tr("“%1” is not a time zone. Write it like %2 or +09:00.")
                     .arg(text.trimmed(), near.isEmpty() ? "Asia/Tokyo" : near)};
}

Result<QDateTime> parseClockTime(const QString& text, const QTimeZone& zone)
{
    static const QRegularExpression form(
        R"(^(?:(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?[t ]?)?)"
        R"((?<hour>\d\d?)[:時](?<minute>\d\d)(?:[:分](?<second>\d\d)(?<part>[.,]\d+)?)?[分秒]?)"
        R"( ?(?<offset>\S*)$)");
    const QString typed = plain(text).toLower();
    const QDateTime now = clockTimeNow(zone);
    if (typed == "now" || typed == "今")
        return now;

    const QRegularExpressionMatch match = form.match(typed);
    const auto number = [&](QStringView name) { return match.captured(name).toInt(); };
    const double part = match.captured(u"part").replace(u',', u'.').toDouble();
    const QTime time(number(u"hour"), number(u"minute"), number(u"second"),
                     std::min(999, qRound(part * 1000)));
    const QDate date = match.captured(u"year").isEmpty()
                           ? now.date()
                           : QDate(number(u"year"), number(u"month"), number(u"day"));
    const std::optional<int> offset = parseOffset(match.captured(u"offset"));
    if (!match.hasMatch() || !date.isValid() || !time.isValid() ||
        (!offset && match.capturedLength(u"offset") > 0)) {
        return Error{Tr::tr("“%1” is not a time. Write it like 2027-03-14 13:30, 13:30:15 or now.")
                         .arg(text.trimmed())};
    }
    if (offset)
        return QDateTime(date, time, QTimeZone::utc()).addSecs(-*offset).toTimeZone(zone);
    return onlyMomentShowing(date, time, zone);
}

QDateTime clockTimeNow(const QTimeZone& zone)
{
    return QDateTime::fromSecsSinceEpoch(QDateTime::currentSecsSinceEpoch(), zone);
}

QString clockTimeText(const QDateTime& time)
{
    const bool isAmbiguous = momentsShowing(time.date(), time.time(), time.timeZone()).size() > 1;
    const QString iso = time.toString(time.time().msec() ? Qt::ISODateWithMs : Qt::ISODate);
    static const QRegularExpression offset(R"((Z|[-+]\d\d:\d\d)$)");
    return (isAmbiguous ? QString(iso) : QString(iso).remove(offset)).replace(u'T', u' ');
}

QDateTime clockTimeAfter(const QDateTime& start, double seconds, Rounding rounding)
{
    constexpr qint64 lastDayOf9999 = 253'402'214'400;
    const int startMilliseconds = start.time().msec();
    const double after = seconds + startMilliseconds / 1e3;
    const double whole = rounding == Rounding::Down ? std::floor(tieAbove(after))
                         : rounding == Rounding::Up ? std::ceil(tieBelow(after))
                                                    : std::round(after);
    if (!(whole < static_cast<double>(lastDayOf9999 - start.toSecsSinceEpoch())))
        return {};
    return start.addMSecs(static_cast<qint64>(whole) * 1000 - startMilliseconds);
}

QString formatClockTime(const QDateTime& time)
{
    return time.date().toString(Qt::ISODate) + u' ' + time.time().toString(Qt::ISODate) + u' ' +
           time.timeZoneAbbreviation();
}

} // namespace retryscope
