#pragma once

#include "core/import/code/draft.h"

/// How values change type, by the rules of the draft's language.
namespace retryscope::code {

/// What values of `type` stay below; infinite if it has no fixed width.
[[nodiscard]] double limitOf(const Language& language, Type type);

/// The least value of `type`.
[[nodiscard]] double lowestOf(const Language& language, Type type);

/// Whether `value` counts nanoseconds or the like, so that its rounding to a whole is ignored.
[[nodiscard]] bool isFineTime(const Language& language, const Value& value);

/// `value`, which must be a single one, with its overflow check written if it can need one.
Value settled(Draft& draft, Value value);

/// `value`, clamped to the range of its type, as saturating arithmetic does.
Value saturated(Draft& draft, Value value);

/// `value` as an operand beside `other`, with a check where the language turns it into a real and
/// fails if it is too large for one.
Value convertedFor(Draft& draft, Value value, const Value& other);

/// `value` as an operand of arithmetic in `type`. A pending overflow check of the same width stays
/// pending; see Value::mayOverflow.
Value widened(Draft& draft, Value value, Type type);

/// An explicit conversion.
Value cast(Draft& draft, Value value, Type type);

/// `value` where the code declares it to be of `type`. Unlike `cast`, it truncates nothing: code
/// that needed that would not compile.
Value declared(Draft& draft, Value value, Type type);

/// `value` where the code needs a duration.
Value asTime(Draft& draft, Value value);

/// `value` where the code needs a plain number.
Value asNumber(Draft& draft, Value value);

/// Makes all of `values` times if one is, and of one type. Gives what they have in common, for
/// the caller to add a term to.
Value unify(Draft& draft, Values& values);

/// `a || b`, of those that there are.
[[nodiscard]] std::optional<Term> eitherHolds(const std::optional<Term>& a,
                                              const std::optional<Term>& b);

/// The Value::presentIf of what is computed from `operands`.
[[nodiscard]] std::optional<Term> presenceOfResult(const Language& language,
                                                   const Values& operands);

[[nodiscard]] Terms termsOf(const Values& values);

} // namespace retryscope::code
