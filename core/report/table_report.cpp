#include "table_report.h"

#include "core/base/tr.h"
#include "core/policy/policy_fields.h"
#include "core/report/clock.h"
#include "core/report/columns.h"
#include "core/report/policy_report.h"
#include "core/report/schedule_table.h"
#include "core/schedule/summary.h"

#include <algorithm>

namespace retryscope {
namespace {

using SchedulePointer = std::shared_ptr<const Schedule>;

Sheet::Column rowColumn(const QString& group, const QString& key, const SchedulePointer& schedule,
                        const auto& read)
{
    return {group, key, [schedule, read](int row) { return read(schedule->rows[row]); }};
}

void addStandardError(Sheet& sheet, const QString& group, Stats Row::*part,
                      const SchedulePointer& schedule)
{
    auto last = std::find_if(sheet.columns.rbegin(), sheet.columns.rend(),
                             [&](const Sheet::Column& column) { return column.group == group; });
    sheet.columns.insert(last.base(), rowColumn(group, "standard_error", schedule,
                                                [part, paths = schedule->paths](const Row& row) {
                                                    return standardError((row.*part).sd, paths);
                                                }));
}

Sheet::Column clockColumn(const ScheduleColumn& column, const QDateTime& start,
                          const SchedulePointer& schedule)
{
    return rowColumn("clock", column.key, schedule, [column, start](const Row& row) {
        const QDateTime time = clockTimeAfter(start, column.value(row), column.roundingOf(row));
        return time.isValid() ? SheetCell(time.toString(Qt::ISODate)) : SheetCell();
    });
}

/// Every field of every row, in seconds.
Sheet rowRecords(const SchedulePointer& schedule, const QDateTime& firstFailure, bool withErrors)
{
    Sheet sheet{static_cast<int>(schedule->rows.size())};
    sheet.columns << Sheet::Column{{}, "retry", [](int row) { return row + 1.0; }};
    const QList<ScheduleColumn> columns = scheduleColumns();
    for (const ScheduleColumn& column : columns)
        sheet.columns << rowColumn(column.group, column.key, schedule, column.value);
    if (withErrors) {
        addStandardError(sheet, "delay", &Row::delay, schedule);
        addStandardError(sheet, "cumulative", &Row::cumulative, schedule);
    }
    for (const ScheduleColumn& column : columns) {
        if (firstFailure.isValid() && column.kind == ScheduleColumn::Kind::Moment)
            sheet.columns << clockColumn(column, firstFailure, schedule);
    }
    return sheet;
}

/// The fixed style is asked for to be pasted somewhere, so CSV has it beside the numbers.
void addFixedText(Sheet& records, const Scheduled& policy)
{
    for (const ScheduleColumn& column : scheduleColumns()) {
        if (column.kind == ScheduleColumn::Kind::Chance)
            continue;
        const ScheduleTable table({policy},
                                  {.columns = {column.id()}, .durations = DurationStyle::Fixed});
        records.columns << Sheet::Column{column.id(), "text", table.columns().last().content.cell};
    }
}

void writeParameter(JsonWriter& json, const Parameter& parameter)
{
    if (parameter.kind == Parameter::Kind::List) {
        json.values(parameter.name, static_cast<int>(parameter.items.size()),
                    [&](int i) { return parameter.items[i]; });
    } else if (parameter.kind == Parameter::Kind::Choice) {
        json.value(parameter.name, valueText(parameter));
    } else {
        json.value(parameter.name, parameter.value);
    }
}

void writePolicy(JsonWriter& json, const Policy& policy)
{
    json.value("formula", policy.formula);
    json.value("preset", policy.preset.isEmpty() ? SheetCell() : policy.preset);
    json.object("parameters", [&] {
        for (const Parameter& parameter : policy.parameters)
            writeParameter(json, parameter);
    });
    json.object("counters", [&] {
        for (const auto& [name, first] : policy.counters.asKeyValueRange())
            json.value(name, static_cast<double>(first));
    });
    for (const Field<Policy>& field : policyFields()) {
        // A limit that is off is null, whatever a workspace calls it.
        const QJsonValue value = field.json(policy);
        json.value(field.key, value == "unlimited" ? SheetCell() : cellOf(value));
    }
    json.value("attempts", policy.retries ? *policy.retries + 1 : infinity);
    if (const std::optional<Source>& source = policy.source)
        writeSource(json, *source);
}

/// False where runs are sampled, and where the jitter decides when a budget or breaker stops them.
bool hasExactFigures(const Schedule& schedule)
{
    return schedule.isExact() && schedule.isStopCertain;
}

void writeSchedule(JsonWriter& json, const SchedulePointer& schedule, const QDateTime& firstFailure)
{
    json.value("exact", hasExactFigures(*schedule));
    if (!schedule->isExact())
        json.value("paths", static_cast<double>(schedule->paths));
    json.rows("rows", rowRecords(schedule, firstFailure, !schedule->isExact()));
    json.fields({1, statsColumns("gives_up_after", schedule->givesUpAfter, schedule->paths)});
    if (schedule->givesUpAfterTimeouts)
        json.fields({1, statsColumns("gives_up_after_timeouts", schedule->givesUpAfterTimeouts,
                                     schedule->paths)});
    json.value("give_up_probability", schedule->giveUpProbability.value_or(undefined));
    json.value("expected_attempts", schedule->expectedAttempts.value_or(undefined));
}

QStringList describe(const Scheduled& scheduled)
{
    const Policy& policy = scheduled.entry.policy;
    QStringList lines;
    if (policy.name != policy.formula.simplified())
        lines << Tr::tr("Delay: %1").arg(policy.formula.simplified());
    QStringList values;
    for (const Parameter& parameter : policy.parameters)
        values << parameter.name + " = " + valueText(parameter);
    if (!values.isEmpty())
        lines << Tr::tr("Parameters: %1").arg(values.join(", "));

    if (const QStringList times = describeTimes(policy); !times.isEmpty())
        lines << Tr::tr("Times: %1").arg(times.join(", "));
    if (const QStringList guards = describeGuards(policy); !guards.isEmpty())
        lines << Tr::tr("Budget and breaker: %1").arg(guards.join(", "));
    return lines << summarize(policy, *scheduled.schedule);
}

} // namespace

void writeScheduled(JsonWriter& json, const Scheduled& policy, const QDateTime& firstFailure)
{
    writePolicy(json, policy.entry.policy);
    writeSchedule(json, policy.schedule, firstFailure);
}

Report tableReport(const QList<Scheduled>& policies, const TableOptions& options,
                   TableLayout layout)
{
    const ScheduleTable table(policies, options);
    const bool isStacked = layout == TableLayout::Stacked || policies.size() == 1;
    const bool anySampled =
        std::ranges::any_of(policies, [](const Scheduled& p) { return !p.schedule->isExact(); });
    const bool allExact = std::ranges::all_of(
        policies, [](const Scheduled& p) { return hasExactFigures(*p.schedule); });

    QList<PolicyAnswer> answers;
    for (int i = 0; i < policies.size(); ++i) {
        const Scheduled& policy = policies[i];
        Sheet records = rowRecords(policy.schedule, options.firstFailure, anySampled);
        if (!allExact)
            records.columns << constantColumn({}, "exact", hasExactFigures(*policy.schedule));
        if (options.durations == DurationStyle::Fixed)
            addFixedText(records, policy);
        answers << PolicyAnswer{policy, describe(policy), isStacked ? table.alone(i) : Sheet{},
                                records, [policy, start = options.firstFailure](JsonWriter& json) {
                                    writeScheduled(json, policy, start);
                                }};
    }
    Report report = policyReport(answers);
    if (!isStacked)
        report.sections << Report::Section{.sheet = table.sideBySide()};
    return report;
}

} // namespace retryscope
