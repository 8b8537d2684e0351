#pragma once

#include "core/policy/policy.h"

#include <QStringList>

#include <optional>

namespace retryscope {

/// A place in a file that retries. It was read, or needs values from elsewhere, or was not
/// understood: it is never guessed.
struct Site {
    Source source;
    /// Nothing if it was not understood. A value from outside the file becomes a parameter that has
    /// no value.
    std::optional<Policy> policy = {};
    QString reason = {};        ///< Why there is no policy.
    QStringList missing = {};   ///< The names whose values are not in the file.
    QString nearestPreset = {}; ///< The id of one to start from, where there is no policy.
    QList<int> evidence = {};   ///< The lines that mattered.
    /// The index, among the file's sites, of the earlier one that `source.within` is to name.
    std::optional<qsizetype> outer = {};
    /// Whether the system that the file configures would itself reject it, for `reason`.
    bool isRejected = false;
    /// The helper that it calls, if only names say that it retries, as they would in any language.
    QString helper = {};

    /// Of a loop that takes its delays from a library's object, and of that object: what it tells
    /// of the policy that they make together.
    struct Half {
        Policy policy;
        QString call;                 ///< The one by which the loop takes a delay.
        bool stopsWithDelays = false; ///< The loop gives up once the object has no more.
    };
    std::optional<Half> half = {};

    [[nodiscard]] bool isOnlyNamed() const { return !helper.isEmpty(); }
    /// Whether it has a policy that needs no further value.
    [[nodiscard]] bool isRead() const { return policy && missing.isEmpty(); }
};

} // namespace retryscope
