#pragma once

#include "core/base/ties.h"
#include "core/engine/delay_analyzer.h"
#include "core/engine/walk.h"

namespace retryscope {

/// The walk for independent delays: min, avg, max and variance add, and distributions are added
/// by lattice convolution.
class ConvolvedWalk : public Walk {
public:
    ConvolvedWalk(const Program& program, double attemptTime, const Detail& detail,
                  std::stop_token stop);

    [[nodiscard]] int paths() const override { return 0; }
    [[nodiscard]] Percentiles percentiles() const override;
    void crossings(double time, const Crossing& visit) const override;
    void mark(double time) override;
    void marked(const std::function<void(const Piece&)>& visit) const override;
    void piecesBelow(double time, const std::function<void(const Piece&)>& visit) const override;
    void addTo(Bins& bins, double end) const override;

private:
    /// A cumulative time: `min` plus a draw from `above`.
    struct Total {
        double min = 0;
        double max = 0;
        Distribution above;
        Support support; ///< Of `above`.

        /// Visits what lies from `from` to just below `to`, cutting the lattice into `slices`.
        void visit(double from, double to, int slices,
                   const std::function<void(const Piece&)>& each) const;
        [[nodiscard]] double massFrom(double from, double to) const;
        /// As `Support::nearest`.
        [[nodiscard]] std::optional<double> nearest(double time, int direction, double slack) const;
    };

    Result<Step> step(Stats& delay, Stats& cumulative) override;
    [[nodiscard]] double massBelow(double time) const override;
    [[nodiscard]] std::pair<bool, bool> openEnds() const override;
    [[nodiscard]] Resolution resolution(double sd) const;
    [[nodiscard]] const std::vector<Summand>& termsToAdd();
    [[nodiscard]] const std::vector<Piece>& stepPieces() const;
    void visitExtremes(double time, double below, const Crossing& visit) const;

    Detail m_detail;
    DelayAnalyzer m_analyzer;
    Sum m_min;
    Sum m_mean;
    Sum m_max;
    double m_variance = 0;
    Total m_before;
    Total m_now;
    Support m_termSupport; ///< Of the delay, before its scale.
    Support m_delaySupport;
    std::vector<Summand> m_coarseTerms;
    double m_grain = 0; ///< What `m_coarseTerms` were coarsened to; 0 if there are none.
    std::vector<Piece> m_marked;
    /// From the start of the retry before to the start of this one. Made when first needed.
    mutable std::vector<Piece> m_stepPieces;
};

} // namespace retryscope
