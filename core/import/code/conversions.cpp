#include "conversions.h"

#include "core/base/tr.h"

#include <algorithm>

namespace retryscope::code {
namespace {

double ticksIn(const Language& language, const Value& value)
{
    return value.isTime ? std::max(1.0, language.ticksPerSecond) : 1;
}

/// The formula language checks two signed widths. Any other is scaled to one of them and back.
Term checked(const Term& term, double limit, double ticks)
{
    const bool isWide = limit > 0x1p32;
    const QString check = isWide ? "int64" : "int32";
    const double factor = ticks * (isWide ? 0x1p63 : 0x1p31) / limit;
    const Term scale = number(factor < 1 ? 1 / factor : factor);
    Term result = factor < 1 ? infix("*", scale, call(check, {infix("/", term, scale)}))
                             : infix("/", call(check, {infix("*", term, scale)}), scale);
    result.whole = term.whole;
    result.amounts = term.amounts;
    return result;
}

bool fits(const Term& term, double limit)
{
    return term.low >= -limit && term.high < limit;
}

Value truncated(Draft& draft, Value value, Type type)
{
    const Language& language = draft.language();
    if (!isFineTime(language, value))
        value.term = call("trunc", {value.term});
    value.type = type;
    value.mayOverflow = true;
    if (!language.castsSaturate)
        return value;
    value = saturated(draft, value);
    if ((type == Type::UInt32 || type == Type::UInt64) && value.term.low < 0)
        value.term = call("max", {value.term, number(0)});
    return value;
}

} // namespace

double limitOf(const Language& language, Type type)
{
    switch (type) {
    case Type::Int32:
        return 0x1p31;
    case Type::UInt32:
        return 0x1p32;
    case Type::Int64:
        return 0x1p63;
    case Type::UInt64:
        return 0x1p64;
    case Type::Untyped:
        return limitOf(language, language.untyped);
    case Type::Duration:
        return language.ticksPerSecond > 1 ? 0x1p63 : infinity;
    default:
        return infinity;
    }
}

bool isFineTime(const Language& language, const Value& value)
{
    return value.isTime && language.ticksPerSecond != 1;
}

Value settled(Draft& draft, Value value)
{
    if (value.shape != Value::Shape::Scalar)
        return draft.fail(Tr::tr("A list or a range stands here, where one number is needed."));
    const double limit = limitOf(draft.language(), value.type);
    const double ticks = ticksIn(draft.language(), value);
    if (std::exchange(value.mayOverflow, false) && std::isfinite(limit) &&
        !fits(value.term, limit / ticks))
        value.term = checked(value.term, limit, ticks);
    return value;
}

Value saturated(Draft& draft, Value value)
{
    // Saturating at 64 bits could only show in a delay that is a runaway already.
    const double limit = limitOf(draft.language(), value.type);
    if (limit <= 0x1p32 && value.term.high >= limit)
        value.term = call("min", {value.term, number(limit - 1)});
    value.mayOverflow = false;
    return value;
}

Value widened(Draft& draft, Value value, Type type)
{
    const Language& language = draft.language();
    const double limit = limitOf(language, type);
    const bool adapts = value.type == Type::Untyped && std::isfinite(limit);
    if (value.shape != Value::Shape::Scalar || (!adapts && limitOf(language, value.type) != limit))
        value = settled(draft, value);
    value.type = type;
    return value;
}

Value cast(Draft& draft, Value value, Type type)
{
    const Language& language = draft.language();
    if (type == Type::Duration && language.ticksPerSecond == 0)
        return asTime(draft, value);
    if (type == Type::Real)
        return widened(draft, value, type);
    // Nothing says that a parameter holds an integer already.
    if (value.type == Type::Real || !(value.term.whole || value.isTime))
        value = truncated(draft, settled(draft, value), type);
    else if (limitOf(language, type) < limitOf(language, value.type)) {
        value.type = type;
        value.mayOverflow = true;
    }
    value = widened(draft, value, type);
    value.assumedWhole.clear();
    return value;
}

Value declared(Draft& draft, Value value, Type type)
{
    const bool isStatic = draft.language().integer != Type::Integer;
    if (isStatic && value.isInteger() && !value.isTime && type < Type::Real) {
        draft.requireWhole(value);
        value.term.whole = true;
    }
    return cast(draft, value, type);
}

Value asTime(Draft& draft, Value value)
{
    if (value.isTime)
        return value;
    const double ticks = draft.language().ticksPerSecond;
    value = settled(draft, value);
    if (ticks != 1 && !value.timeIf.isEmpty())
        draft.wantDurations(value.timeIf);
    else if (ticks == 0)
        return draft.fail(Tr::tr("A plain number stands here, where a duration is needed."));
    value.term = value.term.isLiteral() && ticks > 0
                     ? number(value.term.low / ticks)
                     : infix("/", value.term, number(std::max(ticks, 1.0)));
    value.isTime = true;
    value.timeIf.clear();
    return value;
}

Value asNumber(Draft& draft, Value value)
{
    value = settled(draft, value);
    const double ticks = draft.language().ticksPerSecond;
    if (value.isTime && ticks == 0)
        return draft.fail(Tr::tr("A duration stands here, where a plain number is needed."));
    if (value.isTime && ticks > 1)
        value.term = draft.expand("round(a * b)", {value.term, number(ticks)});
    value.isTime = false;
    value.timeIf.clear();
    return value;
}

Value unify(Draft& draft, Values& values)
{
    Value common{.type = Type::Bool, .isTime = std::ranges::any_of(values, &Value::isTime)};
    for (const Value& value : values) {
        if (value.type != Type::Bool)
            common.type = std::max({common.type, value.type, draft.language().integer});
    }
    for (Value& value : values) {
        value = widened(draft, common.isTime ? asTime(draft, value) : value, common.type);
        common.assumedWhole += value.assumedWhole;
        common.timeIf += value.timeIf;
    }
    common.assumedWhole.removeDuplicates();
    common.timeIf.removeDuplicates();
    return common;
}

Terms termsOf(const Values& values)
{
    Terms terms;
    for (const Value& value : values)
        terms.push_back(value.term);
    return terms;
}

} // namespace retryscope::code
