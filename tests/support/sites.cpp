#include "sites.h"

#include "core/schedule/schedule.h"

#include <cmath>

namespace retryscope::test {
namespace {

QString rounded(double seconds)
{
    return QString::number(std::round(seconds * 1e4) / 1e4, 'g', 8);
}

} // namespace

QString described(const Site& site)
{
    if (!site.policy)
        return (QStringList{"unread"} + site.missing).join(u' ');
    const Policy& policy = *site.policy;
    QStringList words{policy.retries ? QString("%1:").arg(*policy.retries) : "unlimited:"};
    if (site.missing.isEmpty()) {
        Policy plain = policy;
        plain.deadline.reset();
        plain.retries = std::min(policy.retries.value_or(5), 5);
        const Result<Schedule> schedule = computeSchedule(plain);
        if (!schedule)
            return schedule.error().message;
        for (const Row& row : schedule->rows) {
            const QString low = rounded(row.delay.min);
            words << (low == rounded(row.delay.max) ? low : low + ".." + rounded(row.delay.max));
        }
    } else {
        words << "needs" << site.missing;
    }
    static const QStringList kinds{"ahead", "back", "cuts", "cuts-ahead"};
    if (policy.waitsAfterLast)
        words << "last";
    if (policy.deadline)
        words << kinds[static_cast<int>(policy.deadlineKind)] << rounded(*policy.deadline);
    if (policy.timeout)
        words << "timeout" << rounded(*policy.timeout);
    return words.join(u' ');
}

} // namespace retryscope::test
