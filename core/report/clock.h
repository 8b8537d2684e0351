#pragma once

#include "core/base/result.h"
#include "core/text/format.h"

#include <QDateTime>
#include <QTimeZone>

/// Times on the clock, for those who know when the first failure happened.
namespace retryscope {

[[nodiscard]] QStringList timeZoneNames();

/// `Asia/Tokyo` in any case, a zone's city alone, `UTC` or an offset such as `+09:00`.
Result<QTimeZone> parseTimeZone(const QString& text);

/// `2027-03-14 01:30`, `01:30:15` (today) or `now`, on the clocks of `zone` unless it ends in an
/// offset. The result is in `zone`. Refuses a time that those clocks skip or show twice.
Result<QDateTime> parseClockTime(const QString& text, const QTimeZone& zone);

/// To the second.
[[nodiscard]] QDateTime clockTimeNow(const QTimeZone& zone);

/// `time` as `parseClockTime` reads it back in the same zone.
[[nodiscard]] QString clockTimeText(const QDateTime& time);

/// `seconds` after `start` in its zone, to the second. Invalid past the year 9999.
[[nodiscard]] QDateTime clockTimeAfter(const QDateTime& start, double seconds, Rounding rounding);

/// `2027-03-14 03:00:15 EDT`
[[nodiscard]] QString formatClockTime(const QDateTime& time);

} // namespace retryscope
