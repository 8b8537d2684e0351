#pragma once

#include "core/base/limits.h"
#include "core/base/result.h"

#include <QList>
#include <QStringList>

#include <cmath>

namespace retryscope {

/// A name in a formula that the user tunes.
struct Parameter {
    enum class Kind { Duration, Number, Whole, Switch, List, Choice };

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
    /// own number, and a duration is converted to it. `ns` for one of Go's durations, which
    /// refuses a bare number.
    QString unit = {};
    QStringList choices = {}; ///< The words of a choice, whose value is an index into them.

    /// What the user's own code or library calls it.
    [[nodiscard]] QString sourceName() const { return option.isEmpty() ? name : option; }
    [[nodiscard]] bool isOff() const { return std::isinf(value); }
    [[nodiscard]] bool isMissing() const { return std::isnan(value); }
    bool operator==(const Parameter& other) const;
};

/// A parameter with a slider range that suits its kind and value.
[[nodiscard]] Parameter makeParameter(const QString& name, Parameter::Kind kind, double value);

/// `parameter` with the value that `text` spells, read by its kind.
Result<Parameter> parseValue(Parameter parameter, const QString& text);

/// The value as `parseValue` reads it back.
[[nodiscard]] QString valueText(const Parameter& parameter);

/// Checks the value against what its kind can hold.
Status validate(const Parameter& parameter);

} // namespace retryscope
