#pragma once

#include <QMap>
#include <QString>

#include <vector>

namespace retryscope::code {

/// A piece of a formula, with what is known of its value. The functions below write brackets only
/// where precedence needs them, and leave out operations that can change nothing.
struct Term {
    /// The formula language's precedence, from loosest to tightest.
    enum Level { Choice, Or, And, Not, Comparison, Shift, Sum, Product, Sign, Power, Atom };

    QString text = "0";
    Level level = Atom;
    /// The value lies from `low` to `high`. These come from interval arithmetic, and may be loose.
    double low = 0;
    double high = 0;
    bool whole = true;
    bool drawn = false;  ///< It holds a draw, so writing it twice would draw twice.
    bool smooth = false; ///< It is a continuous random value: no single value has a chance above 0.
    QString unit = {};   ///< `ms`, if it is exactly `1ms`.

    /// The plain-number parameters that act as amounts of time in it, each with how much the term
    /// grows when the parameter grows by 1. One that is raised to a power or converted by a factor
    /// such as 1000 is left out.
    QMap<QString, double> amounts = {};

    [[nodiscard]] bool isConstant() const { return low == high; }
    [[nodiscard]] bool is(double value) const { return low == value && high == value; }
    [[nodiscard]] bool isLiteral() const { return level == Atom && text[0].isDigit(); }
};

using Terms = std::vector<Term>;

[[nodiscard]] Term number(double value);

/// A duration as the formula language spells it, such as `1ms`.
[[nodiscard]] Term duration(const QString& text, double seconds);

/// A name whose value is that of `meaning`.
[[nodiscard]] Term named(const QString& name, Term meaning);

[[nodiscard]] Term prefix(const QString& symbol, const Term& operand);
[[nodiscard]] Term infix(const QString& symbol, const Term& a, const Term& b);
[[nodiscard]] Term choice(const Term& test, const Term& yes, const Term& no);
/// A check such as `int32` is left out where its argument is known to pass.
[[nodiscard]] Term call(const QString& function, const Terms& arguments);
/// `[items][index]`. Past the end the last item repeats.
[[nodiscard]] Term lookup(const Terms& items, const Term& index);
/// Like `lookup`, but the schedule ends where `index` is past the end.
[[nodiscard]] Term strictLookup(const Terms& items, const Term& index);

} // namespace retryscope::code
