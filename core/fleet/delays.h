#pragma once

#include "core/base/prefetch.h"
#include "core/formula/evaluator.h"

#include <vector>

namespace retryscope::fleet {

class Random;

/// A compiled formula, recast so that each lane of an Evaluator can be at a retry of its own: every
/// instruction runs in the lanes, and the retry number and the constants arrive as draws do.
struct FleetProgram {
    explicit FleetProgram(Program compiled);

    /// Its draws are the formula's own, then the retry number, then `constants`.
    Program program;
    int draws; ///< The formula's own.
    std::vector<double> constants;
};

/// The delays of every client in one run. Each client's next delay is computed ahead of need, so
/// that the evaluator gets many at a time; one that is never taken cannot fail.
class Delays {
public:
    [[nodiscard]] static qint64 bytesPerClient(const FleetProgram& formula);

    /// `formula` and `random` must outlive it.
    Delays(const FleetProgram& formula, int clients, Random& random);

    /// How many delays `client` has taken.
    [[nodiscard]] int taken(int client) const { return m_next[client].taken; }

    /// The delay before the next retry of `client`. It may be negative, infinite or undefined.
    double take(int client)
    {
        Next& next = m_next[client];
        if (next.culprit == notComputed || std::ssize(m_batch) == lanes)
            prepare(client);
        ++next.taken;
        m_culprit = std::exchange(next.culprit, notComputed);
        m_batch.push_back(client);
        return next.delay;
    }

    Q_ALWAYS_INLINE void anticipate(int client) const
    {
        prefetch(&m_next[client]);
        prefetch(m_previous.data() + client * m_states.size());
    }

    /// The instruction to blame if the delay taken last was undefined.
    [[nodiscard]] const Instruction& culprit() const { return m_formula.program.code[m_culprit]; }

private:
    static constexpr int lanes = 64;
    static constexpr int notComputed = -1;

    struct Next {
        double delay = 0;
        int taken = 0;
        int culprit = notComputed;
    };

    void prepare(int client);
    void computeBatch();

    const FleetProgram& m_formula;
    Random& m_random;
    Evaluator m_evaluator;
    std::vector<Next> m_next;
    std::vector<double> m_previous; ///< What `prev` reads, client by client.
    std::vector<int> m_batch;       ///< The clients that await their next delay.
    int m_culprit = 0;
    std::vector<std::array<double, lanes>> m_columns; ///< The program's draws, then its states.
    std::vector<const double*> m_draws;
    std::vector<double*> m_states;
};

} // namespace retryscope::fleet
