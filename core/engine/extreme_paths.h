#pragma once

#include "core/engine/delay_fault.h"
#include "core/engine/stats.h"
#include "core/formula/evaluator.h"

namespace retryscope {

/// Follows the few runs that could set a min or max, which random runs never come near: a beam
/// search.
///
/// At each retry it tries extreme draws on every run that it has kept, and keeps those that are
/// outermost in their cumulative time, in what they carry to the next retry, or in a mix of the
/// two.
class ExtremePaths {
public:
    /// `program` must outlive it.
    explicit ExtremePaths(const Program& program);

    /// Sets the min and max of the next retry. `lead` comes before its delay.
    Result<Step> next(double lead, Stats& delay, Stats& cumulative);

private:
    /// The draws that give the run in `lane` its least (-1) or greatest (+1) next delay, one by
    /// one.
    [[nodiscard]] std::vector<double> search(int lane, int direction);
    std::span<const double> run(int lanes, const std::vector<std::vector<double>>& draws,
                                std::vector<std::vector<double>>& states);
    void keepOutermost();

    std::vector<std::vector<double>> m_draws; ///< Each draw's value in each lane.
    int m_choices;                            ///< The lanes that one kept run becomes.
    Evaluator m_evaluator;
    std::vector<int> m_kept{0}; ///< Lanes of the retry before.
    std::vector<double> m_totals{0};
    std::vector<std::vector<double>> m_states;
};

} // namespace retryscope
