#pragma once

#include "core/formula/syntax.h"
#include "core/policy/policy.h"

/// A pattern is an expression of the formula language in which three names are holes: `X` for any
/// expression, `P` for any parameter, and `N` for any way of counting retries.
namespace retryscope {

struct Match {
    const Node* x = nullptr; ///< What stands for `X`, inside the tree that was matched.
    QString parameter;       ///< What stands for `P`.
};

/// Spacing, brackets and the order of two operands that commute do not matter. A hole that occurs
/// twice stands for the same thing twice.
[[nodiscard]] std::optional<Match> matchPattern(const QString& pattern, const Node& node,
                                                const Policy& policy);

/// `pattern` with `x` in place of `X`, in brackets only where it needs them.
[[nodiscard]] QString fillPattern(QString pattern, const QString& x, const QString& parameter = {});

} // namespace retryscope
