#include "summary.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/policy/names.h"
#include "core/policy/policy_fields.h"
#include "core/schedule/ending.h"
#include "core/text/format.h"

#include <algorithm>

namespace retryscope {
namespace {

QString retriesText(int count)
{
    return count == 1 ? Tr::tr("1 retry") : Tr::tr("%1 retries").arg(formatCount(count));
}

QString timeText(const Stats& time, bool exact)
{
    const QString avg = markSampled(formatDuration(time.avg), !exact);
    if (time.max <= tieAbove(time.min))
        return avg;
    return Tr::tr("%1 (%2 to %3)")
        .arg(avg, formatDuration(time.min, DurationStyle::Human, Rounding::Down),
             formatDuration(time.max, DurationStyle::Human, Rounding::Up));
}

QString countText(const Policy& policy, const Schedule& schedule)
{
    const Timing timing(policy);
    const std::optional<int> retries = timing.hangs ? policy.retries : timing.retries;
    if (!retries)
        return policy.deadline ? Tr::tr("Retries until the deadline") : Tr::tr("Unlimited retries");
    QString count = retriesText(*retries);
    if (timing.stop && timing.stop->applies)
        count = (timing.stop->guard == Guard::Budget ? Tr::tr("%1, then the budget refuses")
                                                     : Tr::tr("%1, then the breaker opens"))
                    .arg(count);
    return makesEveryRetry(timing, schedule) || !policy.deadline
               ? count
               : Tr::tr("%1 or the deadline").arg(count);
}

QStringList describeFields(const Policy& policy, bool (*isWanted)(const FieldSpec&))
{
    QStringList settings;
    for (const Field<Policy>& field : policyFields()) {
        // The size is always given, because the usual one differs between kinds of budget.
        const bool isNews = !field.isDefault(policy) || &field == &policyField("budget_size");
        if (isWanted(field) && isNews && bearsOn(field, policy))
            settings << field.option + (" = " + field.text(field.get(policy)));
    }
    return settings;
}

} // namespace

QString attemptsText(const Policy& policy, const Schedule& schedule)
{
    if (schedule.attemptsIfAllFail)
        return markSampled(formatCount(*schedule.attemptsIfAllFail),
                           !schedule.isExact() && !makesEveryRetry(Timing(policy), schedule));
    const std::optional<int> retries = Timing(policy).retries;
    return retries ? formatCount(*retries + 1) : Tr::tr("unlimited");
}

QString endingText(const Schedule& schedule)
{
    const QString end = givesUpText(schedule);
    return schedule.givesUpAfterTimeouts
               ? Tr::tr("%1, or %2 with timeouts")
                     .arg(end, formatDuration(schedule.givesUpAfterTimeouts->avg))
               : end;
}

QString givesUpText(const Schedule& schedule)
{
    if (schedule.givesUpAfter)
        return markSampled(formatDuration(schedule.givesUpAfter->avg), !schedule.isExact());
    if (schedule.spinsUntil)
        return markSampled(formatDuration(*schedule.spinsUntil), true);
    return schedule.cut ? Tr::tr("breaks off") : Tr::tr("never");
}

QString describeEnding(const Policy& policy, const Schedule& schedule)
{
    if (!schedule.givesUpAfter)
        return summarize(policy, schedule);
    if (attemptsText(policy, schedule) == u"1")
        return Tr::tr("1 attempt; gives up after %1").arg(endingText(schedule));
    return Tr::tr("%1 attempts; gives up after %2")
        .arg(attemptsText(policy, schedule), endingText(schedule));
}

QStringList describeTimes(const Policy& policy)
{
    return describeFields(policy, [](const FieldSpec& field) {
        return field.kind != FieldSpec::Kind::Whole && field.kind != FieldSpec::Kind::Share &&
               !isGuardField(field);
    });
}

QStringList describeGuards(const Policy& policy)
{
    return describeFields(policy, isGuardField);
}

QString describeSettings(const Policy& policy)
{
    const QSet<QString> used = usedNames(policy);
    QStringList parts;
    for (const Parameter& parameter : policy.parameters) {
        if (used.contains(parameter.name))
            parts << parameter.name + " = " + valueText(parameter);
    }
    parts = {(parts + describeTimes(policy) + describeGuards(policy)).join(", "),
             policy.formula.simplified()};
    parts.removeAll(QString());
    return parts.join("  ·  ");
}

QString summarize(const Policy& policy, const Schedule& schedule)
{
    const QString count = countText(policy, schedule);
    if (Timing(policy).hangs)
        return Tr::tr("%1; the first attempt hangs for ever").arg(count);
    if (schedule.cut && !schedule.givesUpAfter)
        return Tr::tr("%1; the schedule breaks off at retry %2")
            .arg(count)
            .arg(schedule.cut->retry);
    if (schedule.spinsUntil)
        return Tr::tr("%1; gives up after %2").arg(count, givesUpText(schedule));
    if (!schedule.givesUpAfter)
        return Tr::tr("%1; never gives up").arg(count);
    QString time = timeText(*schedule.givesUpAfter, schedule.isExact());
    if (schedule.givesUpAfterTimeouts) {
        time = Tr::tr("%1 if attempts fail at once, or %2 if they time out")
                   .arg(time, timeText(*schedule.givesUpAfterTimeouts, schedule.isExact()));
    }
    if (policy.success == 0)
        return Tr::tr("%1; gives up after %2").arg(count, time);
    return Tr::tr("%1; gives up after %2 in %3 of runs; %4 attempts on average")
        .arg(count, time, formatChance(*schedule.giveUpProbability),
             formatCount(*schedule.expectedAttempts));
}

} // namespace retryscope
