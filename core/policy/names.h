#pragma once

#include "core/policy/policy.h"

#include <QSet>

/// What the names in a policy's formula stand for. All of this works on a broken formula too.
namespace retryscope {

/// Every name in `formula` that is not called as a function.
[[nodiscard]] QSet<QString> namesIn(const QString& formula);

/// The names in the formula, and those that their parameters follow.
[[nodiscard]] QSet<QString> usedNames(const Policy& policy);

/// `policy` with a parameter called `name`, of the kind and value that its name and use suggest.
[[nodiscard]] Policy withNewParameter(Policy policy, const QString& name);

[[nodiscard]] Policy withoutParameter(Policy policy, const QString& name);

/// `policy` with `name` counting the retries from `first`, in place of a parameter of that name.
[[nodiscard]] Policy withCounter(Policy policy, const QString& name, int first);

/// Whether `formula` picks an item of `name`, which makes it a list.
[[nodiscard]] bool isIndexed(const QString& formula, const QString& name);

} // namespace retryscope
