#include "arithmetic.h"

#include "core/base/tr.h"
#include "core/import/code/conversions.h"
#include "core/text/name_words.h"

#include <algorithm>

namespace retryscope::code {
namespace {

Value sum(Draft& draft, const QString& symbol, const Value& a, const Value& b)
{
    Values sides{convertedFor(draft, a, b), convertedFor(draft, b, a)};
    Value result = unify(draft, sides);
    result.term = infix(symbol, sides[0].term, sides[1].term);
    result.mayOverflow = true;
    // `rng.gen_range(0..200) - 100` centres a draw, so its type must have a sign.
    if (result.type == Type::Untyped && a.term.drawn && result.term.low < 0)
        result.type = Type::Int64;
    if (a.term.isConstant() || b.term.isConstant())
        result.timeIf.clear(); // `1 + jitter` is a factor.
    return result;
}

/// Gives `a` and `b` one type, without making both times, as a product or quotient needs.
Value mixed(Draft& draft, Value& a, Value& b)
{
    const Language& language = draft.language();
    Value result{.type = std::max({a.type, b.type, language.integer}),
                 .isTime = a.isTime || b.isTime,
                 .realIf = eitherHolds(a.realIf, b.realIf)};
    a = convertedFor(draft, a, b);
    b = convertedFor(draft, b, a);
    for (Value* side : {&a, &b}) {
        if (result.isTime && language.ticksPerSecond == 0 && side->type == Type::Untyped)
            side->type = language.durationFactor;
        *side = widened(draft, *side, result.type);
        result.assumedWhole += side->assumedWhole;
    }
    result.assumedWhole.removeDuplicates();
    return result;
}

/// How likely it is that `factor`, and not the other one, is the duration in a product.
int likenessToTime(const Value& factor)
{
    if (factor.timeIf.isEmpty())
        return 0;
    if (std::ranges::any_of(factor.timeIf, soundsLikeTime))
        return 4;
    // In `time.Duration(count) * poll`, the count is converted because the other is a duration.
    if (factor.type == Type::Duration)
        return 1;
    const auto isPlain = [](const QString& name) {
        return soundsLikeFactor(name) || likenessToCounter(name) == 2;
    };
    return std::ranges::all_of(factor.timeIf, isPlain) ? 2 : 3;
}

Value product(Draft& draft, Value a, Value b)
{
    const bool isRight = likenessToTime(b) > likenessToTime(a);
    if (a.isTime && b.isTime)
        b = asNumber(draft, b);
    Value result = mixed(draft, a, b);
    result.term = infix("*", a.term, b.term);
    result.mayOverflow = true;
    // In `time.Duration(seconds * 1e9)`, the factor makes the duration.
    const auto converts = [](const Value& x) { return x.term.isConstant() && x.term.low >= 1000; };
    if (!result.isTime && !converts(a) && !converts(b))
        result.timeIf = isRight ? b.timeIf : a.timeIf;
    return result;
}

/// `symbol` is `/`, `//`, `%`, `div` or `rem`.
Term divided(Draft& draft, const QString& symbol, const Term& a, const Term& b)
{
    const bool isPositive = a.low >= 0 && b.low >= 0;
    if (symbol == "div")
        return isPositive ? infix("//", a, b) : call("trunc", {infix("/", a, b)});
    if (symbol == "rem")
        return isPositive ? infix("%", a, b) : draft.expand("a - b * trunc(a / b)", {a, b});
    return infix(symbol, a, b);
}

/// What the language's `/` or `%` means between these operands.
QString divisionRule(Draft& draft, const QString& symbol, Value& a, Value& b)
{
    const Language& language = draft.language();
    const QString rule = language.division.value(symbol, symbol);
    if (rule == "wholeRem") {
        a = asBits(draft, a);
        b = asBits(draft, b);
        return "rem";
    }
    // Go reads the 2.0 of `attempt / 2.0` as an integer.
    if (language.realLiteralsAreUntyped && b.term.isLiteral() && b.term.whole && a.isInteger() &&
        a.term.whole && !a.term.isConstant())
        b.type = Type::Untyped;
    const bool isReal = std::max(a.type, b.type) == Type::Real || isFineTime(language, a);
    return symbol == "/" && isReal ? symbol : rule;
}

Value quotient(Draft& draft, const QString& symbol, Value a, Value b)
{
    if (b.isTime && !a.isTime && !a.timeIf.isEmpty())
        a = asTime(draft, a);
    const bool isRemainder = symbol == "%" || symbol == "rem";
    if (isRemainder && a.isRawBits && b.term.low >= 0) {
        b = settled(draft, b);
        b.term = draft.expand(b.isTime ? "uniform(0, a)" : "rand(a)", {b.term});
        return b;
    }
    const bool isRatio = a.isTime && b.isTime && !isRemainder;
    const bool hasTicks = draft.language().ticksPerSecond > 0;
    if (isRemainder && a.isTime) {
        b = asTime(draft, b);
    } else if (b.isTime && (!isRatio || (hasTicks && a.isInteger() && b.isInteger()))) {
        a = asNumber(draft, a);
        b = asNumber(draft, b);
    }
    const QString rule = divisionRule(draft, symbol, a, b);
    Value result = mixed(draft, a, b);
    const Terms sides{settled(draft, a).term, settled(draft, b).term};
    result.term = symbol == "/" && rule == "//" && result.realIf
                      ? draft.expand("c ? a / b : a // b", {sides[0], sides[1], *result.realIf})
                      : divided(draft, rule, sides[0], sides[1]);
    if (rule == "/" && draft.language().realsOverflow && std::max(a.type, b.type) < Type::Real)
        result.term = call("float64", {result.term});
    if (rule == "/" && a.isRawBits && b.term.isConstant() &&
        std::abs(a.term.high / b.term.low - 1) < 1e-9)
        result.term = call("rand", {});
    if (symbol == "/" && rule != "/")
        draft.requireWhole(result);
    result.isTime = a.isTime && !isRatio;
    if ((rule == "/" && !result.isTime) || (isRatio && !hasTicks))
        result.type = Type::Real;
    result.timeIf = a.timeIf;
    return result;
}

Value power(Draft& draft, const Value& a, const Value& b)
{
    const Value base = asNumber(draft, a);
    const Value exponent = asNumber(draft, b);
    const Value raised{.term = infix("**", base.term, exponent.term),
                       .mayOverflow = true,
                       .assumedWhole = base.assumedWhole,
                       .realIf = eitherHolds(base.realIf, exponent.realIf)};
    const bool isReal = exponent.type == Type::Real;
    Value result = convertedFor(draft, raised, isReal ? exponent : base);
    result.type = isReal ? Type::Real : base.type;
    return result;
}

Value shift(Draft& draft, const QString& symbol, Value a, const Value& b)
{
    a = asBits(draft, a);
    const Term count = asNumber(draft, asBits(draft, b)).term;
    Value result{
        .type = a.type, .isTime = a.isTime, .mayOverflow = symbol == "<<", .timeIf = a.timeIf};
    if (symbol == "<<") {
        result.term = infix("<<", a.term, count);
    } else {
        const char* halved = count.is(0) ? "a" : a.isTime ? "a / 2**b" : "a // 2**b";
        result.term = draft.expand(halved, {settled(draft, a).term, count});
    }
    return result;
}

Value bitwise(Draft& draft, const QString& symbol, const Value& a, const Value& b)
{
    Values sides{asNumber(draft, asBits(draft, a)), asNumber(draft, asBits(draft, b))};
    Value result = unify(draft, sides);
    const Term& right = sides[1].term;
    const double bits = std::log2(right.low + 1);
    if (symbol == "^")
        result.term = call("xor", termsOf(sides));
    else if (symbol == "|" && right.is(0))
        result.term = sides[0].term;
    else if (symbol == "&" && right.isConstant() && bits == std::floor(bits))
        result.term = infix("%", sides[0].term, number(right.low + 1));
    else
        return draft.fail(Tr::tr("A formula has nothing like this use of “%1”.").arg(symbol));
    return result;
}

} // namespace

Value asBits(Draft& draft, const Value& value)
{
    const Language& language = draft.language();
    if (language.bitwise)
        return value.type == language.bitwise ? value : cast(draft, value, *language.bitwise);
    if (value.type == Type::Real && !(language.realLiteralsAreUntyped && value.term.isLiteral()))
        return draft.fail(Tr::tr("In %1, this operator works on bits, and takes only integers. "
                                 "“^” is not a power there.")
                              .arg(language.name));
    draft.requireWhole(value);
    return widened(draft, value, value.type == Type::Real ? Type::Untyped : value.type);
}

Value arithmetic(Draft& draft, const QString& symbol, const Value& a, const Value& b)
{
    if (symbol == "+" || symbol == "-")
        return sum(draft, symbol, a, b);
    if (symbol == "*")
        return product(draft, a, b);
    if (symbol == "**")
        return power(draft, a, b);
    if (symbol == "<<" || symbol == ">>" || symbol == ">>>")
        return shift(draft, symbol, a, b);
    if (symbol == "^" || symbol == "|" || symbol == "&")
        return bitwise(draft, symbol, a, b);
    return quotient(draft, symbol, a, b);
}

} // namespace retryscope::code
