#pragma once

#include <vector>

namespace retryscope {

/// The values that a slider can take.
struct SliderScale {
    enum class Kind {
        Duration, ///< Logarithmic, from 0 and then `low`, on durations that people call round.
        Number,   ///< Linear, in about a hundred decimal steps.
        Whole,    ///< Every small number; then logarithmic if the range is wide.
    };

    Kind kind = Kind::Number;
    double low = 0;
    double high = 1;

    /// In rising order; never empty, and a few hundred at most.
    [[nodiscard]] std::vector<double> stops() const;
    bool operator==(const SliderScale&) const = default;
};

} // namespace retryscope
