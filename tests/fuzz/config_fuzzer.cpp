#include "core/import/config/config.h"
#include "fuzz.h"

using namespace retryscope;

void fuzz(const QString& text)
{
    const Result<Config> found = importConfig(text);
    if (!found)
        return requireUseful(found.error(), text);
    require(!found->policies.isEmpty(), "a file without a policy is an error");
    for (const Policy& policy : found->policies)
        require(bool(validate(policy)), "an imported policy is valid");
}
