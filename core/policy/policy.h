#pragma once

#include "core/base/limits.h"
#include "core/base/result.h"

#include <QList>
#include <QMap>
#include <QString>

#include <cmath>
#include <optional>

namespace retryscope {

/// A name in a formula that the user tunes.
struct Parameter {
    enum class Kind { Duration, Number, Whole, Switch, List };

    QString name;
    Kind kind = Kind::Number;
    /// Seconds for a duration. Infinite when off. Undefined (NaN) until the user gives a value,
    /// and a policy does not compute without one.
    double value = 0;
    QList<double> items = {}; ///< The durations of a list.
    double low = 0;           ///< The slider's range, which a typed value may leave.
    double high = 0;
    bool canBeOff = false;
    QString option = {}; ///< The library's own name for it, if any.
    /// A formula over the other parameters that gives the value, until the user sets one.
    QString follows = {};
    QString placeholder = {}; ///< What a config file has in place of the value: `DELAY`.
    /// `s` or `ms` for a plain number that pasted code reads as a time. A bare value is the code's
    /// own number, and a duration is converted to it.
    QString unit = {};

    [[nodiscard]] bool isOff() const { return std::isinf(value); }
    [[nodiscard]] bool isMissing() const { return std::isnan(value); }
    bool operator==(const Parameter& other) const;
};

/// The expression that a formula was translated from, and what was assumed in reading it.
struct PastedCode {
    QString text;
    QString language; ///< `ruby`, `go`, ...
    QString unit;     ///< `s` or `ms`; empty where the expression has a duration type.

    bool operator==(const PastedCode&) const = default;
};

/// A retry policy: a plain value that everything else makes or reads. Times are in seconds.
struct Policy {
    QString name;
    QString formula;
    QList<Parameter> parameters = {};
    QMap<QString, int> counters = {}; ///< Names for the retry number, each with its first value.
    std::optional<int> retries = 10;  ///< Nothing: unlimited.
    double attemptTime = 0;
    std::optional<double> deadline = {};
    double success = 0;
    QString preset = {}; ///< The id of the preset that it began as, if any.
    std::optional<PastedCode> code = {};

    [[nodiscard]] const Parameter* parameter(const QString& parameterName) const;
    [[nodiscard]] Parameter* parameter(const QString& parameterName);
    bool operator==(const Policy&) const = default;
};

/// A parameter with a slider range that suits its kind and value.
[[nodiscard]] Parameter makeParameter(const QString& name, Parameter::Kind kind, double value);

/// `parameter` with the value that `text` spells, read by its kind.
Result<Parameter> parseValue(Parameter parameter, const QString& text);

/// The value as `parseValue` reads it back.
[[nodiscard]] QString valueText(const Parameter& parameter);

/// Checks every field but the formula against its range.
Status validate(const Policy& policy);

} // namespace retryscope
