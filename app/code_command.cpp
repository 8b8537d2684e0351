#include "app/actions.h"
#include "app/console.h"
#include "app/request.h"
#include "app/schedules.h"
#include "core/base/tr.h"
#include "core/codegen/codegen.h"

namespace retryscope::cli {

Status printCode(const Request& request)
{
    const Workspace& workspace = request.workspace;
    if (workspace.entries.size() != 1)
        return Error{Tr::tr("code takes one policy, not %1.").arg(workspace.entries.size())};
    RETURN_IF_ERROR(computeSchedules(workspace, Extent::Opening));
    const Policy& policy = workspace.entries.first().policy;
    const Result<QString> code = request.given.contains("plain")
                                     ? plainCode(policy, request.language)
                                     : policyCode(policy, request.language);
    return code ? print(*code) : blame(code.error(), policy, workspace);
}

} // namespace retryscope::cli
