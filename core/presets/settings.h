#pragma once

#include "core/policy/policy.h"

#include <QSet>

/// Changing a policy by name, in our terms or in those of the library that it came from.
namespace retryscope {

/// `--set name=text`. The name is ours or the library's own, which wins a collision, and may stand
/// for the retry limit, the deadline or the attempt time. A name that the formula uses but does not
/// define becomes a parameter. Any other is an error.
Result<Policy> applySetting(const Policy& policy, const QString& name, const QString& text);

/// `parameter` of `policy` with the value typed into its field. Like `parseValue`, but it knows the
/// library's words, and refuses a bare number where the library does not count in seconds.
Result<Parameter> parseSetting(const Policy& policy, const Parameter& parameter,
                               const QString& text);

/// Replaces or adds `parameter`, which then follows no other, and updates those that follow it.
/// Cheap enough for every step of a drag. A parameter that only stood for a config file's
/// placeholder for the retry limit, deadline or attempt time sets that, and goes away.
Result<Policy> setParameter(Policy policy, Parameter parameter);

/// `policy` with the field `key` of `policyFields()` as `text` spells it.
Result<Policy> setField(const Policy& policy, const QString& key, const QString& text);

/// The same for the retry limit, counted with the first attempt.
Result<Policy> withAttempts(const Policy& policy, const QString& text);

/// `after`, with the fields brought up to date that followed from the rest of `before`: a limit
/// that the library derives, or one retry for each item of a list. Fails if it is not valid.
Result<Policy> withFollowers(const Policy& before, const Policy& after);

/// Run after all changes, before computing. Fails with `Error::Kind::NoValue` while a config file's
/// placeholder has no value. Refuses by name the settings that the preset's formula cannot model,
/// unless the user has edited the formula.
Status checkSupported(const Policy& policy);

/// Whether the library of `policy` has the parameter `name`, and the formula is still its own. Such
/// a parameter can matter though the formula does not use it: it may select a variant or a limit.
[[nodiscard]] bool isLibraryParameter(const Policy& policy, const QString& name);

/// The parameters that serve only the library's other ways to wait, and so change nothing. One that
/// still needs a value is not among them.
[[nodiscard]] QSet<QString> dormantParameters(const Policy& policy);

/// Whether the change from `before` to `after` sets a retry limit that the user could not take
/// home, because the library of their file works that limit out from other settings.
[[nodiscard]] bool putsLimitOutOfReach(const Policy& before, const Policy& after);

struct LibrarySetting {
    QString name;
    QString value;

    bool operator==(const LibrarySetting&) const = default;
};

/// The values under the library's names, in its units and its way of counting. Empty for a policy
/// that came from no library, or whose formula was edited.
[[nodiscard]] QList<LibrarySetting> librarySettings(const Policy& policy);

} // namespace retryscope
