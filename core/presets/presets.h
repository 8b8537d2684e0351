#pragma once

#include "core/policy/policy.h"

namespace retryscope {

/// One of a library's own settings, and how the library writes its value.
struct Option {
    enum class Target { Parameter, Retries, Attempts, Deadline, Refused };

    QString name;
    Target target = Target::Parameter;
    QString parameter = {}; ///< Our name for what it sets: `base`, `attempts`.
    /// What a bare number counts, for a duration: `s`, `ms`; empty where it has a type or a unit.
    QString unit = {};
    QMap<QString, double> words = {}; ///< The library's words for values: `FULL` is 1.
    QString off = {};                 ///< How the library writes no limit: `0`, `None`.
    double most = infinity;           ///< The library lowers a larger count to this.
    QString refusal = {};             ///< Why a refused option cannot be modelled.
    QString fixed = {};               ///< The one value of a refused option that can.
};

/// Settings that the library rejects, or that the formula cannot model.
struct Refusal {
    QString when;   ///< A formula over the parameters.
    QString reason; ///< It names the settings as the library does.
};

/// A policy to start from, with what is known of its library. Text is in the current language.
struct Preset {
    QString id;
    Policy policy;
    QString library = {};
    QString ecosystem = {}; ///< The picker's group: `Ruby`, `Cloud`.
    QString versions = {};
    QString source = {};        ///< A link.
    QString note = {};          ///< What surprises people.
    QString related = {};       ///< The id of a preset to offer beside this one.
    bool isOwn = false;         ///< Saved by the user.
    QList<Option> options = {}; ///< Where several set one thing, the first is the usual name.
    QList<Refusal> refusals = {};
    QString retriesFromList = {}; ///< A list parameter whose length is the retry limit.
    /// A formula over the parameters for the retry limit; below 0 it is unlimited. This and
    /// `retriesFromList` hold until the user sets another limit.
    QString retriesFollow = {};
};

/// By ecosystem, then by name. Reads every data file, so call it only to list them.
[[nodiscard]] QList<Preset> builtInPresets();

/// Nothing if `id` is not that of a built-in preset.
[[nodiscard]] std::optional<Preset> builtInPreset(const QString& id);

/// A built-in preset or one of the user's own, reading only its file. The error suggests a near id.
Result<Preset> findPreset(const QString& id);

/// The user's own, by name. A file that is damaged, or from a newer version, is left out and
/// `findPreset` says why.
[[nodiscard]] QList<Preset> userPresets();

/// Keeps `policy` among the user's own, replacing one of the same name.
Result<Preset> saveUserPreset(const Policy& policy);

Status removeUserPreset(const QString& id);

} // namespace retryscope
