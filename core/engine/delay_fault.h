#pragma once

#include "core/formula/program.h"

/// The errors that a formula's value can cause, each naming its retry.
namespace retryscope {

/// `culprit` comes from `Evaluator::culprit`.
[[nodiscard]] Error undefinedDelay(const Instruction& culprit, int retry);

[[nodiscard]] Error negativeDelay(int retry, double value);

} // namespace retryscope
