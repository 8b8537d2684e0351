#include "fixes.h"

#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/policy/names.h"

namespace retryscope {

QList<Fix> fixesFor(const Policy& policy, const Error& error)
{
    QList<Fix> fixes;
    if (!error.range.isValid())
        return fixes;
    if (!error.suggestion.isEmpty()) {
        Policy mended = policy;
        mended.formula.replace(error.range.start, error.range.length, error.suggestion);
        fixes << Fix{Tr::tr("Use “%1”").arg(error.suggestion), mended};
    }
    if (error.kind == Error::Kind::UnknownName) {
        const QString name =
            tokenize(policy.formula.mid(error.range.start, error.range.length))[0].text;
        fixes << Fix{Tr::tr("Make it a parameter"), withNewParameter(policy, name)}
              << Fix{Tr::tr("Counter from 0"), withCounter(policy, name, 0)}
              << Fix{Tr::tr("Counter from 1"), withCounter(policy, name, 1)};
    }
    return fixes;
}

} // namespace retryscope
