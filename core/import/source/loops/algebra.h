#pragma once

#include "core/import/code/draft.h"

/// Symbolic algebra on formulas: linear forms, to read a deadline from a test of the clock, and
/// closed forms of arithmetic and geometric recurrences, to write a loop's variable in terms of
/// `n`.
namespace retryscope::loops {

/// The time from the loop's start to that of the turn, in seconds.
inline constexpr QLatin1String clockName("__now");
/// What the turn has slept so far.
inline constexpr QLatin1String sleptName("__slept");

[[nodiscard]] bool readsClock(const code::Term& term);

/// A sum of multiples of unknowns, and of constants, which are kept apart so that `now + 2` can be
/// told from a deadline that is 2 s sooner.
struct LinearSum {
    QMap<QString, double> unknowns = {}; ///< By their text.
    QList<double> constants = {};

    void add(const LinearSum& other, double factor);
    [[nodiscard]] double constant() const;
};

/// `term` as a sum. Overflow checks are left out, and so is rounding of the clock, or to a multiple
/// of `grain` or less.
[[nodiscard]] LinearSum sumOf(const code::Draft& draft, const code::Term& term, double grain = 0);

/// A text that is the same each time `term` is computed, though its parts get new names each time.
[[nodiscard]] QString fingerprintOf(const code::Draft& draft, const code::Term& term);

/// A comparison with the clock, as `clock + rest > 0` or its opposite.
struct ClockTest {
    LinearSum rest;
    bool holdsWhenLate = true;
    bool isLateAtTie = true;
};

[[nodiscard]] std::optional<ClockTest> clockTestOf(const code::Draft& draft,
                                                   const code::Term& test);

/// If `test` compares a constant with the time between two readings of the clock that no sleep
/// parts, what it gives when that time is nothing.
[[nodiscard]] std::optional<bool> resultIfInstant(const code::Draft& draft, const code::Term& test);

/// How a variable changes in each turn: to `min(v * ratio + step, cap)`, with a ratio or a step.
struct Progression {
    std::optional<code::Term> ratio = {};
    std::optional<code::Term> step = {};
    std::optional<code::Term> cap = {};
};

/// Nothing if `next`, a formula of `variable` and of constants, is no such progression.
[[nodiscard]] std::optional<Progression>
progressionOf(const code::Draft& draft, const code::Term& next, const QString& variable);

/// The value after `turns` turns, from `first`. Nothing if the cap could bind from the start.
[[nodiscard]] std::optional<code::Term>
closedForm(const Progression& progression, const code::Term& first, const code::Term& turns);

/// `n + offset`, where n runs from 1 to `last`.
[[nodiscard]] code::Term retryNumber(double offset, double last);

/// `n` for `n - 1 + 1`; any term but `n` and whole numbers added up stays as it is.
[[nodiscard]] code::Term tidied(const code::Term& term);

/// `test ? yes : no`, as `min` or `max` where it is one.
[[nodiscard]] code::Term either(const code::Term& test, const code::Term& yes,
                                const code::Term& no);

} // namespace retryscope::loops
