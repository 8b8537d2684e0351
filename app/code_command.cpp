#include "app/actions.h"
#include "app/console.h"
#include "app/request.h"
#include "app/schedules.h"
#include "core/base/tr.h"
#include "core/check/link.h"
#include "core/codegen/codegen.h"
#include "core/import/import.h"

namespace retryscope::cli {

Status printCode(const Request& request)
{
    const Workspace& workspace = request.workspace;
    if (workspace.entries.size() != 1)
        return Error{Tr::tr("code takes one policy, not %1.").arg(workspace.entries.size())};
    RETURN_IF_ERROR(computeSchedules(workspace, Extent::Opening));
    const Policy& policy = workspace.entries.first().policy;
    if (isLinked(policy))
        warn({"timing-only",
              Tr::tr("This is the timing only. Keep your own conditions and callbacks.")},
             policy, workspace);
    const Result<Site> fresh = isLinked(policy) ? LinkReader().read(*policy.source) : Error{};
    if (const Result<Policy> inFile =
            fresh ? withAssumptions(*fresh->policy, policy) : fresh.error()) {
        if (const QString changes = describeChanges(*inFile, policy, fresh->evidence);
            !changes.isEmpty())
            warn({"source-differs", placeText(*inFile->source) + ": " + changes}, policy,
                 workspace);
    }
    const Result<QString> code = request.given.contains("plain")
                                     ? plainCode(policy, request.language)
                                     : policyCode(policy, request.language);
    return code ? print(*code) : blame(code.error(), policy, workspace);
}

} // namespace retryscope::cli
