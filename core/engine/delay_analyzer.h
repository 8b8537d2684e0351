#pragma once

#include "core/engine/delay_fault.h"
#include "core/engine/patch.h"
#include "core/engine/support.h"

namespace retryscope {

/// Works out each retry's delay in turn, for a program whose delays are independent.
///
/// It cuts the space of the draws into cells. Cuts at caps, tests and stairs leave most formulas
/// linear in each cell, and so exact. Other cells are halved until they are too small to matter.
class DelayAnalyzer {
public:
    /// `program` must outlive the analyzer.
    explicit DelayAnalyzer(const Program& program);

    /// Fails with `NeedsSampling` where a curve has more than two draws, or too many jumps.
    Result<Step> next();
    [[nodiscard]] const Delay& delay() const { return m_delay; }
    /// The values that `delay` can take, measured from its min.
    [[nodiscard]] Support support() const;
    /// Whether `delay` is just as it was at the retry before.
    [[nodiscard]] bool repeats() const { return m_repeats; }

private:
    /// How much work one delay deserves.
    struct Resolution {
        double enumerable;
        std::size_t patches;
        double slack;
    };

    Result<Step> analyze();
    Result<Step> cover(const Cell& cell);
    Result<Step> divide(std::size_t index, Split split);
    Result<Step> refine();
    Result<Step> findExtreme(double sign, double& extreme);
    [[nodiscard]] double roughness(const Patch& patch, double sd) const;
    void sumMoments();

    Evaluator m_evaluator;
    Encloser m_encloser;
    Cell m_whole;
    Resolution m_effort{};
    std::vector<Patch> m_patches;
    Delay m_delay;
    bool m_repeats = false;
};

} // namespace retryscope
