#include "policy.h"

#include "core/base/tr.h"
#include "core/policy/policy_fields.h"

#include <QSet>

namespace retryscope {

const Parameter* Policy::parameter(const QString& parameterName) const
{
    const auto found = std::ranges::find(parameters, parameterName, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

Parameter* Policy::parameter(const QString& parameterName)
{
    const auto found = std::ranges::find(parameters, parameterName, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

Result<Program> compile(const Policy& policy)
{
    return compile(policy.formula, policy.scope());
}

Status checkRetriesOutage(const Policy& policy)
{
    for (const Remark& remark : policy.remarks) {
        if (remark.code == throttlingOnly || remark.code == conflictsOnly ||
            remark.code == swallowsFailures)
            return Error{remark.message};
    }
    return done;
}

Status validate(const Policy& policy)
{
    RETURN_IF_ERROR(checkFields(policyFields(), policy));
    QSet<QString> names(policy.counters.keyBegin(), policy.counters.keyEnd());
    for (const Parameter& parameter : policy.parameters) {
        if (names.contains(parameter.name))
            return Error{Tr::tr("The name “%1” is given twice.").arg(parameter.name)};
        names << parameter.name;
        if (const Status status = validate(parameter); !status)
            return status.error().in(parameter.name);
    }
    return done;
}

} // namespace retryscope
