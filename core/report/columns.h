#pragma once

#include "core/schedule/schedule.h"
#include "core/text/format.h"

namespace retryscope {

/// One figure of a schedule's row. The window, the command line and every format show those in
/// `scheduleColumns`, so a new one is added there alone.
struct ScheduleColumn {
    enum class Kind {
        Chance,
        Span,   ///< A length of time.
        Moment, ///< A time after the first failure, which a clock can show.
    };

    QString group; ///< The object that holds it in JSON; empty for the row itself.
    QString key;
    QString groupTitle;
    QString title;
    QString description;
    Kind kind = Kind::Span;
    double (*value)(const Row&) = nullptr;
    Rounding rounding = Rounding::Nearest;

    /// Where min and max are one value, they must read as one.
    [[nodiscard]] Rounding roundingOf(const Row& row) const;
    /// `cumulative_p95`: its name in CSV, in a workspace and on the command line.
    [[nodiscard]] QString id() const { return group.isEmpty() ? key : group + u'_' + key; }
};

/// In the order in which they are shown, with text in the current language.
[[nodiscard]] QList<ScheduleColumn> scheduleColumns();

} // namespace retryscope
