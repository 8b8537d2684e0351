#pragma once

#include "core/engine/extreme_paths.h"
#include "core/engine/sampler.h"
#include "core/engine/sorted_runs.h"
#include "core/engine/walk.h"

namespace retryscope {

/// The Monte Carlo walk, for delays that depend on earlier ones or are too tangled to work out. Its
/// draws are always the same, so curves do not shimmer in a drag.
class SampledWalk : public Walk {
public:
    SampledWalk(const Program& program, double attemptTime, const Detail& detail,
                std::stop_token stop);

    [[nodiscard]] int paths() const override { return m_sampler.paths(); }
    [[nodiscard]] Percentiles percentiles() const override;
    void crossings(double time, const Crossing& visit) const override;
    void mark(double time) override;
    void marked(const std::function<void(const Piece&)>& visit) const override;
    void piecesBelow(double time, const std::function<void(const Piece&)>& visit) const override;
    void addTo(Bins& bins, double end) const override;

private:
    /// What `ExtremePaths` found at one retry.
    struct Extremes {
        Result<Step> outcome = Step::Made;
        Stats delay = {};
        Stats total = {};
    };

    Result<Step> step(Stats& delay, Stats& cumulative) override;
    [[nodiscard]] double massBelow(double time) const override;
    /// Of this retry, from `Level::Sketch` up.
    [[nodiscard]] std::span<const double> totals() const { return m_sampler.totals(); }
    /// Of this retry, without the extreme paths.
    [[nodiscard]] const Sampler::Sampled& seen() const { return m_sampled[m_next - 1]; }
    [[nodiscard]] std::vector<int> pathsCrossing(double time) const;
    void sampleAhead();

    const Program& m_program;
    Detail m_detail;
    ExtremePaths m_extremePaths;
    Sampler m_sampler;
    /// For each of the retries that were last sampled together.
    std::vector<Sampler::Sampled> m_sampled{Sampler::Sampled{}};
    std::vector<Extremes> m_extremes;
    std::size_t m_next = 1; ///< Indexes those two.
    std::vector<double> m_before;
    SortedRuns m_sorted;
    bool m_isSorted = false;
    std::vector<int> m_marked; ///< Paths.
};

} // namespace retryscope
