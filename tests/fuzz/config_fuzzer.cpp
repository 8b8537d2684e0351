#include "core/import/config/config.h"
#include "fuzz.h"

using namespace retryscope;

void fuzz(const QString& text)
{
    const Result<QList<Policy>> policies = importConfig(text);
    if (!policies)
        return requireUseful(policies.error(), text);
    require(!policies->isEmpty(), "a file without a policy is an error");
    for (const Policy& policy : *policies)
        require(bool(validate(policy)), "an imported policy is valid");
}
