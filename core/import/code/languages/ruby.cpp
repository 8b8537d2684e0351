#include "tables.h"

namespace retryscope::code {
namespace {

using enum Yield;

constexpr const char* generators =
    "Random.rand Random.new.rand SecureRandom.rand rng.rand prng.rand random.rand";

constexpr Function rubyFunctions[] = {
    // Kernel.rand drops a fraction and a sign, and takes 0 to mean a real draw.
    {"rand random_number", "", Real, "rand()"},
    {"rand random_number", "c", Whole, "randint(a, b)"},
    {"rand random_number", "o", Whole, drawBelow},
    {"rand random_number", "r", Real, "uniform(a, b)"},
    {"random_number SecureRandom.rand", "i", Lenient, "a < 1 ? rand() : rand(a)"},
    {"rand", "n", Lenient,
     "known(a >= 0) ? (a < 1 ? rand() : rand(a)) : abs(a) < 1 ? rand() : rand(abs(a))"},
    {generators, "", Real, "rand()"},
    {generators, "c", Whole, "randint(a, b)"},
    {generators, "o", Whole, drawBelow},
    {generators, "r", Real, "uniform(a, b)"},
    {generators, "i", Whole, "rand(a)"},
    {generators, "n", Real, "uniform(0, a)"},
    {"random_number", "n", Real, "a > 0 ? uniform(0, a) : rand()"},
    {".sample", "l", Same, drawItem},
    {".sample", "c", Whole, "randint(a, b)"},
    {".sample", "o", Whole, drawBelow},

    {"Math.exp", "n", Real, "exp(a)"},
    {"Math.sqrt", "n", Real, "sqrt(a)"},
    {"Math.cbrt", "n", Real, "a**(1 / 3)"},
    {"Integer.sqrt", "n", Whole, "floor(sqrt(a))"},
    {"Math.log", "n", Real, "log(a)"},
    {"Math.log", "nn", Real, "log(a) / log(b)"},
    {"Math.log2", "n", Real, "log2(a)"},
    {"Math.log10", "n", Real, commonLog},
    {"Math.tanh", "n", Real, "tanh(a)"},
    {"Math.ldexp", "nn", Real, "a * 2**b"},
    {"Math.E", nullptr, Real, eulersNumber},
    {"Math.PI", nullptr, Real, pi},
    {"Float.INFINITY", nullptr, Real, "2**1024"},
    {".pow", "nn", Operator, "**"},
    {".div", "nn", Whole, "a // b"},
    {".fdiv .quo", "nn", Real, "a / b"},
    {".modulo", "nn", Operator, "%"},
    {".remainder", "nn", Operator, "rem"},
    {".to_i .to_int .truncate Integer", "n", Whole, "trunc(a)"},
    {".to_f .to_r Float", "n", Real},
    {".floor", "x", Whole, "floor(a)"},
    {".ceil", "x", Whole, "ceil(a)"},
    {".round", "x", Whole, "round(a)"},
    {".floor", "xn", Same, "floor(a * 10**b) / 10**b"},
    {".ceil", "xn", Same, "ceil(a * 10**b) / 10**b"},
    {".round", "xn", Same, roundToDigits},
    {".abs", "x", Same, "abs(a)"},
    {".succ .next", "x", Same, "a + 1"},
    {".pred", "x", Same, "a - 1"},
    {".clamp", "xxx", Same, "clamp(a, b, c)"},
    {".clamp", "xr", Same, "clamp(a, b, c)"},
    {".zero?", "n", Bool, "a == 0"},
    {".nonzero?", "n", Bool, "a != 0"},
    {".negative?", "n", Bool, "a < 0"},
    {".positive?", "n", Bool, "a > 0"},
    {".even?", "n", Bool, "a % 2 == 0"},
    {".odd?", "n", Bool, "a % 2 == 1"},

    {".min", "l", Same, "min(all)"},
    {".max", "l", Same, "max(all)"},
    {".first", "l", Same, "[all][0]"},
    {".last", "l", Same, "[all][count - 1]"},
    {".size .length .count", "l", Whole, "count"},
    {".at .fetch", "ln", Item},
    {".fetch", "lnx", Item},
    {".freeze .to_a", "v", Unchanged},

    {".second .seconds sleep", "x", Seconds, "a * 1s"},
    {".minute .minutes", "x", Seconds, "a * 1min"},
    {".hour .hours", "x", Seconds, "a * 1h"},
    {".day .days", "x", Seconds, "a * 1d"},
    {".week .weeks", "x", Seconds, "a * 1w"},
    {".from_now", "t", Same},
    {".in_seconds", "n", Whole},
    {".in_milliseconds", "n", Whole, "a * 1000"},
};

} // namespace

Language ruby()
{
    return {
        .id = "ruby",
        .name = "Ruby",
        .fileSuffixes = {"rb", "rake"},
        .usualUnit = "s",
        .clues = QRegularExpression(
            R"(\]\.(min|max|sample)\b|\.(to_[if]|seconds?|minutes?|hours?)\b(?!\()|Kernel\.|)"
            R"((?<![.:_$\w])rand\b(?![.:])|\bdo \||\{ *\||->\s*[({]|\bend\b|Random\.rand|@\w)"),
        .leadingZeroIsOctal = true,
        .optionalBrackets = true,
        .suffixes = {{"r", Type::Real}},
        .division = {{"/", "//"}, {"%", "%"}},
        .zeroIsTrue = true,
        .negativeIndexCountsBack = true,
        .ticksPerSecond = 1,
        .functions = rubyFunctions,
    };
}

} // namespace retryscope::code
