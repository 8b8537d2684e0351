#pragma once

#include "core/formula/tokens.h"
#include "core/policy/policy.h"

#include <QSet>

/// What the names in a policy's formula stand for. All of this works on a broken formula too.
namespace retryscope {

/// What a new parameter of `formula` is likely to be, going by its name and its use.
[[nodiscard]] Parameter::Kind likelyKind(const QString& formula, const QString& name);

/// The names in the formula, and those that their parameters follow.
[[nodiscard]] QSet<QString> usedNames(const Policy& policy);

/// `policy` with a parameter called `name`, of the kind and value that its name and use suggest.
[[nodiscard]] Policy withNewParameter(Policy policy, const QString& name);

/// The names of the parameters that have no value, as their file spells them.
[[nodiscard]] QStringList missingValues(const Policy& policy);

[[nodiscard]] Policy withoutParameter(Policy policy, const QString& name);

/// `policy` with `name` counting the retries from `first`, in place of a parameter of that name.
[[nodiscard]] Policy withCounter(Policy policy, const QString& name, int first);

} // namespace retryscope
