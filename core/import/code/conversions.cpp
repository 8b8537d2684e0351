#include "conversions.h"

#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/text/name_words.h"

#include <algorithm>

namespace retryscope::code {
namespace {

double ticksIn(const Language& language, const Value& value)
{
    return value.isTime ? std::max(1.0, language.ticksPerSecond) : 1;
}

bool isUnsigned(const Language& language, Type type)
{
    const Type actual = type == Type::Untyped ? language.untyped : type;
    return actual == Type::UInt32 || actual == Type::UInt64;
}

/// `value` inside the check of its type, if it can fail that.
Term checked(const Language& language, const Value& value)
{
    const Term& term = value.term;
    if (value.type == Type::Duration && language.ticksPerSecond == 0) {
        const Term atLeastZero =
            language.durationsAreUnsigned && term.low < 0 ? call("uint64", {term}) : term;
        return std::isinf(language.longestDuration)
                   ? atLeastZero
                   : call("fits", {atLeastZero, number(language.longestDuration)});
    }
    const double limit = limitOf(language, value.type);
    const double ticks = ticksIn(language, value);
    if (std::isinf(limit) ||
        (term.low >= lowestOf(language, value.type) / ticks && term.high < limit / ticks))
        return term;
    const QString check = QString(isUnsigned(language, value.type) ? "uint%1" : "int%1")
                              .arg(limit > 0x1p32 ? 64 : 32);
    Term result = infix("/", call(check, {infix("*", term, number(ticks))}), number(ticks));
    result.whole = term.whole;
    result.amounts = term.amounts;
    return result;
}

Value truncated(Draft& draft, Value value, Type type)
{
    const Language& language = draft.language();
    if (!isFineTime(language, value))
        value.term = call("trunc", {value.term});
    value.type = type;
    value.mayOverflow = true;
    value.realIf.reset();
    return language.castsSaturate ? saturated(draft, value) : value;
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

double lowestOf(const Language& language, Type type)
{
    const bool startsAtZero =
        type == Type::Duration ? language.durationsAreUnsigned : isUnsigned(language, type);
    return startsAtZero ? 0 : -limitOf(language, type);
}

bool isFineTime(const Language& language, const Value& value)
{
    return value.isTime && language.ticksPerSecond != 1;
}

Value settled(Draft& draft, Value value)
{
    if (value.shape != Value::Shape::Scalar)
        return draft.fail(Tr::tr("A list or a range stands here, where one number is needed."));
    if (std::exchange(value.mayOverflow, false) && draft.checksOverflow())
        value.term = checked(draft.language(), value);
    return value;
}

Value saturated(Draft& draft, Value value)
{
    value.mayOverflow = false;
    if (!draft.checksOverflow())
        return value;
    // Only types of up to 32 bits are clamped: a delay that reaches 64 bits is absurdly long
    // anyway.
    const double limit = limitOf(draft.language(), value.type);
    if (limit <= 0x1p32 && value.term.high >= limit)
        value.term = call("min", {value.term, number(limit - 1)});
    const double lowest = lowestOf(draft.language(), value.type);
    if (lowest >= -0x1p31 && value.term.low < lowest)
        value.term = call("max", {value.term, number(lowest)});
    return value;
}

Value convertedFor(Draft& draft, Value value, const Value& other)
{
    if (!draft.language().realsOverflow || !draft.checksOverflow() || value.type != Type::Integer)
        return value;
    // A name of no declared type is a real if the value that it is given has a fraction.
    if (other.type == Type::Real)
        value.term = call("float64", {value.term});
    else if (!other.assumedWhole.isEmpty() && !other.term.whole && isName(other.term.text))
        value.term = call("float64", {value.term, other.term});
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
    // What is converted is a plain number if its name says so: `time.Duration(delayMs)`.
    value.timeIf.removeIf(
        [](const QString& name) { return soundsLikeFactor(name) || !unitInName(name).isEmpty(); });
    if (type == Type::Real)
        return widened(draft, convertedFor(draft, value, {.type = type}), type);
    // Nothing says that a parameter holds an integer already.
    if (value.type == Type::Real || !(value.term.whole || value.isTime))
        value = truncated(draft, settled(draft, value), type);
    else if (limitOf(language, type) < limitOf(language, value.type) ||
             (value.term.low < 0 && isUnsigned(language, type) && !value.mayOverflow)) {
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
        common.realIf = eitherHolds(common.realIf, value.realIf);
    }
    common.assumedWhole.removeDuplicates();
    common.timeIf.removeDuplicates();
    return common;
}

std::optional<Term> eitherHolds(const std::optional<Term>& a, const std::optional<Term>& b)
{
    return a && b && a->text != b->text ? infix("||", *a, *b) : a ? a : b;
}

std::optional<Term> presenceOfResult(const Language& language, const Values& operands)
{
    std::optional<Term> all;
    for (const Value& operand : operands) {
        if (language.missingIsNaN && operand.presentIf)
            all = all ? infix("&&", *all, *operand.presentIf) : operand.presentIf;
    }
    return all;
}

Terms termsOf(const Values& values)
{
    Terms terms;
    for (const Value& value : values)
        terms.push_back(value.term);
    return terms;
}

} // namespace retryscope::code
