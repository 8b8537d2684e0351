#pragma once

#include "core/plot/plot.h"
#include "core/workspace/workspace.h"

namespace retryscope {

/// `plot` with axes that hold all of its traces and end on round values, so that they stand still
/// through most of a drag. A log x axis keeps the range that its view gave it. `Scale::Auto` picks
/// a log scale for each panel in which a linear one would flatten a curve.
[[nodiscard]] Plot fitted(Plot plot, Scale scale);

/// The part of a fitted plot within `x`, each panel filled by what is left in it.
[[nodiscard]] Plot zoomed(Plot plot, Range x);

} // namespace retryscope
