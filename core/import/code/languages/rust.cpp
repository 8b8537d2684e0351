#include "tables.h"

namespace retryscope::code {
namespace {

using enum Yield;

constexpr const char* ranges = "gen_range random_range fastrand.u32 fastrand.u64 fastrand.usize";

constexpr Function rustFunctions[] = {
    {"random.f64 random.f32 gen.f64 r#gen.f64 gen.f32 fastrand.f64 fastrand.f32", "", Real,
     "rand()"},
    {"random.u64 gen.u64 next_u64", "", Bits, "rand(2**64)"},
    {"random.u32 gen.u32 next_u32", "", Bits, "rand(2**32)"},
    {"random.u16 gen.u16", "", Whole, "rand(65536)"},
    {"random.u8 gen.u8", "", Whole, "rand(256)"},
    {ranges, "c", Same, "randint(a, b)"},
    {ranges, "o", Same, drawBelow},
    {ranges, "r", Same, "uniform(a, b)"},
    {"gen_range", "ii", Same, drawBelow},
    {"gen_range", "xx", Same, "uniform(a, b)"},
    {"UniformFloat.sample_single", "nn_", Real, "uniform(a, b)"},
    {"gen_bool random_bool", "n", Bool, "rand() < a"},

    {"min .min", "xx", Same, "min(a, b)"},
    {"max .max", "xx", Same, "max(a, b)"},
    {".clamp", "xxx", Same, "clamp(a, b, c)"},
    {".abs", "s", Same, "abs(a)"},
    {".pow .wrapping_pow", "vn", Operator, "**"},
    {".mul .wrapping_mul", "vv", Operator, "*"},
    {".add .wrapping_add", "vv", Operator, "+"},
    {".shl .wrapping_shl", "vn", Operator, "<<"},
    {".saturating_div", "vv", Operator, "/"},
    {".saturating_pow", "vn", Saturating, "**"},
    {".saturating_mul", "vv", Saturating, "*"},
    {".saturating_add", "vv", Saturating, "+"},
    {".saturating_sub", "vv", Saturating, "-"},
    {".checked_pow", "vn", Checked, "**"},
    {".checked_mul", "vv", Checked, "*"},
    {".checked_add", "vv", Checked, "+"},
    {".checked_sub", "vv", Checked, "-"},
    {".checked_shl", "vn", CheckedShift},
    {".unwrap_or", "vv", OrElse},
    {".unwrap .into .try_into .copied .cloned .clone .await .from", "v", Unchanged},
    {".expect", "v_", Unchanged},
    {".div_ceil", "xx", Same, "ceil(a / b)"},
    {".powi .powf", "ns", Real, "a**b"},
    {".mul_add", "nnn", Real, "a * b + c"},
    {".floor", "n", Real, "floor(a)"},
    {".ceil", "n", Real, "ceil(a)"},
    {".trunc", "n", Real, "trunc(a)"},
    {".round", "n", Real, "round(a)"},
    {".exp", "n", Real, "exp(a)"},
    {".exp2", "n", Real, "2**a"},
    {".sqrt", "n", Real, "sqrt(a)"},
    {".cbrt", "n", Real, "a**(1 / 3)"},
    {".ln", "n", Real, "log(a)"},
    {".ln_1p", "n", Real, "log(1 + a)"},
    {".log", "nn", Real, "log(a) / log(b)"},
    {".log2", "n", Real, "log2(a)"},
    {".ilog2", "n", UInt32, "floor(log2(a))"},
    {".log10", "n", Real, commonLog},
    {".tanh", "n", Real, "tanh(a)"},
    {"consts.E", nullptr, Real, eulersNumber},
    {"consts.PI", nullptr, Real, pi},
    {"i32.MAX", nullptr, Whole, "2147483647"},
    {"u32.MAX", nullptr, UInt32, "4294967295"},
    {"i64.MAX", nullptr, Int64, largestInt64},
    {"u64.MAX", nullptr, UInt64, "2**64 - 2048"},

    {".len", "l", Whole, "count"},
    {".get", "ln", Item},
    {".last", "l", Same, "[all][count - 1]"},

    {"Duration.ZERO", nullptr, Time, "0"},
    {"Duration.MAX", nullptr, Time, "2**64"},
    {"from_nanos", "n", Time, "a * 1ns"},
    {"from_micros", "n", Time, "a * 1us"},
    {"from_millis Duration.milliseconds", "n", Time, "a * 1ms"},
    {"from_secs Duration.seconds", "n", Time, "a * 1s"},
    {"from_secs_f64 from_secs_f32", "n", Time, "fits(a * 1s, 2**64)"},
    {"from_mins Duration.minutes", "n", Time, "a * 1min"},
    {"from_hours Duration.hours", "n", Time, "a * 1h"},
    {"Duration.new", "nn", Time, "known(b == 0) ? a * 1s : a + b * 1ns"},
    {".mul_f64 .mul_f32", "dn", Time, "fits(a * b, 2**64)"},
    {".div_f64 .div_f32", "dn", Time, "a / b"},
    {".as_nanos", "d", Whole, wholeNanoseconds},
    {".as_micros", "d", Whole, wholeMicroseconds},
    {".as_millis", "d", Whole, wholeMilliseconds},
    {".as_secs", "d", UInt64, wholeSeconds},
    {".as_secs_f64 .as_secs_f32", "d", Real},
    {"sleep delay_for", "d", Time},
    {"Some Ok", "v", Unchanged},
};

} // namespace

Language rust()
{
    return {
        .id = "rust",
        .name = "Rust",
        .fileSuffixes = {"rs"},
        .usualUnit = "ms",
        .clues =
            QRegularExpression(R"(::[a-z<]|Duration::|[uif](32|64)\b|\bas \w|\blet mut\b|)"
                               R"((?<!Math|math|Integer)\.(pow[if]?|saturating_\w+|gen_range)\()"),
        .synonyms = {{"..", "..."}, {"..=", ".."}},
        .types = {{"i32", Type::Int32},
                  {"u32", Type::UInt32},
                  {"i64", Type::Int64},
                  {"u64", Type::UInt64},
                  {"usize", Type::UInt64},
                  {"u128", Type::Integer},
                  {"f32", Type::Real},
                  {"f64", Type::Real},
                  {"Duration", Type::Duration}},
        .integer = Type::Untyped,
        .unknown = Type::Untyped,
        .untyped = Type::UInt64,
        .durationFactor = Type::UInt32,
        .division = {{"/", "div"}, {"%", "rem"}},
        .castsSaturate = true,
        .delaysAreDurations = true,
        .durationsAreUnsigned = true,
        .functions = rustFunctions,
    };
}

} // namespace retryscope::code
