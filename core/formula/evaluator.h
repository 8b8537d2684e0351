#pragma once

#include "core/base/vectorized.h"
#include "core/formula/program.h"

#include <span>
#include <vector>

namespace retryscope {

/// Runs a program for one retry over many runs ("lanes") at once. One thread at a time may use it.
class Evaluator {
public:
    /// `program` must outlive the evaluator.
    Evaluator(const Program& program, int maxLanes);

    /// Moves to the next retry, beginning with 1, and computes all that needs no draw.
    void nextRetry();
    /// Goes to a retry that another evaluator of the program has been at, given its `fixed`.
    /// `nextRetry` must not follow.
    void jumpTo(int retry, std::span<const double> fixed);

    /// The delay of the current retry in each lane: NaN where it is undefined. `draws[d]` points to
    /// each lane's value of draw `d`. `states[s]` points to each lane's `prev` values, which start
    /// as 0 and are overwritten for the next retry; only a dependent program needs them.
    /// The result is valid until the next call.
    std::span<const double> run(int lanes, std::span<const double* const> draws,
                                std::span<double* const> states = {});

    /// The registers before `Program::firstRandom`.
    [[nodiscard]] std::span<const double> fixed() const { return m_fixed; }
    [[nodiscard]] int retry() const { return m_retry; }

    /// The instruction that made the last run's delay undefined in `lane`.
    [[nodiscard]] const Instruction& culprit(int lane) const;

private:
    /// A register that needs no draw and that the lanes read, so each lane has a copy.
    struct Broadcast {
        int index = 0;
        int filledLanes = 0;
    };

    [[nodiscard]] double valueOf(int index, int lane) const;

    const Program& m_program;
    int m_maxLanes;
    int m_retry = 0;
    std::vector<double> m_fixed;
    std::vector<double> m_carried;
    std::vector<Broadcast> m_broadcasts;
    AlignedDoubles m_storage;
    std::vector<const double*> m_registers;
};

} // namespace retryscope
