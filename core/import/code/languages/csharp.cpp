#include "tables.h"

namespace retryscope::code {
namespace {

using enum Yield;

/// From .NET 6 on it takes up to 2**32 - 2 ms, and throws beyond.
constexpr const char* longestTaskDelay = "fits(a, 4294967.295)";

constexpr Function csharpFunctions[] = {
    {"NextDouble NextSingle", "", Real, "rand()"},
    {"Next", "", Bits, "rand(2147483647)"},
    // An empty range gives its start.
    {"Next", "n", Whole, "a < 1 ? 0 : rand(a)"},
    {"Next", "nn", Whole, "known(a == 0) ? (b < 1 ? 0 : rand(b)) : a == b ? a : randint(a, b - 1)"},
    {"NextInt64", "n", Int64, "a < 1 ? 0 : rand(a)"},
    {"NextInt64", "nn", Int64, "a == b ? a : randint(a, b - 1)"},
    {"GetInt32", "n", Whole, "rand(a)"},
    {"GetInt32", "nn", Whole, drawBelow},

    {"Min", "xx", Same, "min(a, b)"},
    {"Max", "xx", Same, "max(a, b)"},
    {"Clamp", "xxx", Same, "clamp(a, b, c)"},
    {"Abs", "x", Same, "abs(a)"},
    {"Pow", "nn", Real, "a**b"},
    {"ScaleB", "nn", Real, "a * 2**b"},
    {"Floor", "n", Real, "floor(a)"},
    {"Ceiling", "n", Real, "ceil(a)"},
    {"Truncate", "n", Real, "trunc(a)"},
    {"Round", "n", Real, roundHalfEven},
    {"Round", "ni", Real, roundToDigitsHalfEven},
    {"Round", "nn", Real, "b ? round(a) : floor(a + 0.5) - (a % 2 == 0.5)"},
    {"MidpointRounding.AwayFromZero", nullptr, Real, "1"},
    {"MidpointRounding.ToEven", nullptr, Real, "0"},
    {"ToInt32", "n", Whole,
     "int32(smooth(a) || whole(a) ? round(a) : floor(a + 0.5) - (a % 2 == 0.5))"},
    {"ToInt64", "n", Int64,
     "int64(smooth(a) || whole(a) ? round(a) : floor(a + 0.5) - (a % 2 == 0.5))"},
    {"ToDouble", "n", Real},
    {"checked unchecked FromResult ValueTask", "v", Unchanged},
    {"Exp", "n", Real, "exp(a)"},
    {"Sqrt", "n", Real, "sqrt(a)"},
    {"Cbrt", "n", Real, "a**(1 / 3)"},
    {"Math.Log", "n", Real, "log(a)"},
    {"Math.Log", "nn", Real, "log(a) / log(b)"},
    {"Log2", "n", Real, "log2(a)"},
    {"Log10", "n", Real, commonLog},
    {"Tanh", "n", Real, "tanh(a)"},
    {"Math.E", nullptr, Real, eulersNumber},
    {"Math.PI", nullptr, Real, pi},
    {"int.MaxValue Int32.MaxValue", nullptr, Whole, "2147483647"},
    {"long.MaxValue Int64.MaxValue", nullptr, Int64, largestInt64},

    {".Length .Count", "l", Whole, "count"},
    {".Min", "l", Same, "min(all)"},
    {".Max", "l", Same, "max(all)"},
    {".Last", "l", Same, "[all][count - 1]"},

    {"TimeSpan.Zero", nullptr, Time, "0"},
    {"FromTicks TimeSpan", "n", Time, "a / 1e7"},
    {"FromMicroseconds", "n", Time, "a * 1us"},
    {"FromMilliseconds", "n", Time, "a * 1ms"},
    {"FromSeconds", "n", Time, "a * 1s"},
    {"FromMinutes", "n", Time, "a * 1min"},
    {"FromHours", "n", Time, "a * 1h"},
    {"FromDays", "n", Time, "a * 1d"},
    {"TimeSpan", "nnn", Time, "a * 1h + b * 1min + c * 1s"},
    {"TimeSpan", "nnnn", Time, "a * 1d + b * 1h + c * 1min + d * 1s"},
    {"TimeSpan", "nnnnn", Time, "a * 1d + b * 1h + c * 1min + d * 1s + e * 1ms"},
    {".Add", "dd", Time, "a + b"},
    {".Subtract", "dd", Time, "a - b"},
    {".Multiply", "dn", Time, "a * b"},
    {".Divide", "dn", Time, "a / b"},
    {".Ticks", "d", Int64, "round(a * 1e7)"},
    {".TotalMilliseconds", "d", Real, "round(a * 1e7) / 10000"},
    {".TotalSeconds", "d", Real},
    {".TotalMinutes", "d", Real, "a / 60"},
    {"TimeSpan.TicksPerMillisecond", nullptr, Int64, "10000"},
    {"TimeSpan.TicksPerSecond", nullptr, Int64, "1e7"},
    {"Thread.Sleep", "t", Same, "fits(a, 2147483.648)"},
    {"Task.Delay", "t", Same, longestTaskDelay},
    {"Task.Delay", "t_", Same, longestTaskDelay},
    {"Task.Delay Thread.Sleep", "n", Time, "a * 1ms"},
    {"Task.Delay", "n_", Time, "a * 1ms"},
    {".ConfigureAwait", "v_", Unchanged},
    {".Wait .Value", "v", Unchanged},
};

} // namespace

Language csharp()
{
    return {
        .id = "csharp",
        .name = "C#",
        .fileSuffixes = {"cs"},
        .usualUnit = "ms",
        .clues = QRegularExpression(R"(Math\.[A-Z][a-z]|TimeSpan|\.Next|\.Total[A-Z]|Task\.Delay|)"
                                    R"(Thread\.Sleep|Random\.Shared|\((long|int|double)\))"),
        .types = {{"int", Type::Int32},
                  {"Int32", Type::Int32},
                  {"uint", Type::UInt32},
                  {"long", Type::Int64},
                  {"Int64", Type::Int64},
                  {"ulong", Type::UInt64},
                  {"float", Type::Real},
                  {"double", Type::Real},
                  {"decimal", Type::Real},
                  {"TimeSpan", Type::Duration}},
        .suffixes = {{"l", Type::Int64},
                     {"u", Type::UInt32},
                     {"ul", Type::UInt64},
                     {"f", Type::Real},
                     {"d", Type::Real},
                     {"m", Type::Real}},
        .integer = Type::Int32,
        .unknown = Type::Int64,
        .division = {{"/", "div"}, {"%", "rem"}},
        .longestDuration = 922'337'203'685,
        .functions = csharpFunctions,
    };
}

} // namespace retryscope::code
