#include "schedules.h"

#include "app/console.h"
#include "app/policy_errors.h"
#include "core/base/tr.h"
#include "core/presets/settings.h"
#include "core/text/plain_text.h"

namespace retryscope::cli {
namespace {

constexpr int openingRetries = 100;

Result<Schedule> checkAndCompute(Policy policy, int rows, Extent extent)
{
    RETURN_IF_ERROR(checkSupported(policy));
    if (const Result<Program> program = compile(policy);
        extent == Extent::Opening && policy.retries && program && !program->readsRetryLimit)
        policy.retries = std::min(*policy.retries, std::max(openingRetries, rows));
    return computeSchedule(policy, rows);
}

} // namespace

Result<QList<Scheduled>> computeSchedules(const Workspace& workspace, Extent extent)
{
    QList<Scheduled> policies;
    for (const Entry& entry : workspace.entries) {
        Result<Schedule> schedule = checkAndCompute(entry.policy, workspace.unlimitedRows, extent);
        if (!schedule)
            return blame(schedule.error(), entry.policy, workspace);
        for (const Warning& warning : std::as_const(schedule->warnings))
            warn(warning, entry.policy, workspace);
        policies << Scheduled{entry, std::make_shared<const Schedule>(std::move(*schedule))};
    }
    return policies;
}

void warn(const Warning& warning, const Policy& policy, const Workspace& workspace)
{
    const QString message = blame({warning.message}, policy, workspace).message;
    complain(Tr::tr("warning (%1): %2").arg(warning.code, message));
}

Error blame(const Error& error, const Policy& policy, const Workspace& workspace)
{
    const Error explained = explain(error, policy);
    return workspace.entries.size() > 1 ? explained.in(printable(policy.name)) : explained;
}

} // namespace retryscope::cli
