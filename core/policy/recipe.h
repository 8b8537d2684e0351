#pragma once

#include "core/policy/policy.h"

/// The choices that write a formula for people who would rather not. Nothing is stored but the
/// formula: the choices are read back from it.
namespace retryscope {

enum class Growth { Exponential, Polynomial, Linear, Constant, Fibonacci, List, Custom };

enum class Jitter {
    None,
    Full,          ///< From 0 to the delay.
    Equal,         ///< From half the delay to all of it.
    Share,         ///< The delay, plus or minus a share of it.
    Added,         ///< The delay plus up to a fixed time.
    AddedPerRetry, ///< The same, with that time multiplied by the retry number.
    Decorrelated,  ///< From the delay to three times the previous one.
    Custom,
};

enum class JitterPlace { BeforeCap, AfterCap };

struct Recipe {
    Growth growth = Growth::Custom;
    Jitter jitter = Jitter::Custom;
    /// Nothing unless there are both a cap and a jitter that can change places.
    std::optional<JitterPlace> place = {};
    /// Whether the formula has draws that a choice of jitter would keep, and add to.
    bool hasOwnDraws = false;

    bool operator==(const Recipe&) const = default;
};

/// Custom for each part of the formula that no choice would write.
[[nodiscard]] Recipe recipeOf(const Policy& policy);

/// Replaces the growth, keeping the jitter and the cap. Parameters that it no longer uses go, and
/// one whose meaning changes is reset. `growth` is not Custom.
[[nodiscard]] Policy withGrowth(const Policy& policy, Growth growth);

/// Replaces a known jitter, and wraps whatever else the formula holds. `jitter` is not Custom.
/// This and the two below fail if the formula does not parse.
Result<Policy> withJitter(const Policy& policy, Jitter jitter);

Result<Policy> withJitterPlace(const Policy& policy, JitterPlace place);

/// Whether the name `cap` is free for `withCap`.
[[nodiscard]] bool canAddCap(const Policy& policy);

/// Adds the parameter `cap`, which no delay will then pass.
Result<Policy> withCap(const Policy& policy, double cap);

} // namespace retryscope
