#pragma once

#include "core/base/prefetch.h"
#include "core/formula/evaluator.h"

#include <memory>
#include <vector>

namespace retryscope::fleet {

class Random;

/// A compiled formula, recast so that each lane of an Evaluator can be at a retry of its own: every
/// instruction runs in the lanes, and the retry number and the constants arrive as draws do.
struct FleetProgram {
    static constexpr int mostStocked = 256;

    explicit FleetProgram(Program compiled);

    Program original;
    /// Its draws are the formula's own, then the retry number, then `constants`.
    Program program;
    int draws; ///< The formula's own.
    std::vector<double> constants;
    /// The registers of `original` that need no draw, for each retry that can be stocked.
    std::vector<std::vector<double>> fixed;
};

/// The delays of every client in one run. Each client's next delay is computed ahead of need, so
/// that the evaluator gets many at a time; one that is never taken cannot fail.
class Delays {
public:
    [[nodiscard]] static qint64 bytesPerClient(const FleetProgram& formula);

    /// `formula` and `random` must outlive it. Without `prev`, any client can use any draw of a
    /// retry's delay, so those of the first `stocked` retries are made in bulk and shared. The part
    /// of the formula that needs no draw is then computed once for each retry.
    Delays(const FleetProgram& formula, int clients, Random& random, int stocked);

    /// For requests that come and go, in place of clients that stay: a new one now has `number`.
    /// Numbers may be reused, and may pass the count that it was made with.
    void begin(int number)
    {
        if (!m_states.empty())
            restart(number, 0);
    }

    /// The delay before the next retry of `client`, which has taken `taken` delays. It may be
    /// negative, infinite or undefined.
    double take(int client, int taken)
    {
        if (taken >= m_stocked) [[unlikely]]
            return takeOwn(client, taken);
        Stock& stock = m_stocks[taken];
        if (stock.left == 0) [[unlikely]]
            restock(taken);
        m_culprit = stock.culprit;
        return m_stockedDelays[taken][--stock.left];
    }

    Q_ALWAYS_INLINE void anticipate(int client) const
    {
        if (m_stocked > 0)
            return;
        prefetch(&m_next[client]);
        prefetch(m_previous.data() + client * m_states.size());
    }

    /// The instruction to blame if the delay taken last was undefined.
    [[nodiscard]] const Instruction& culprit() const { return m_formula.original.code[m_culprit]; }

private:
    static constexpr int lanes = 64;
    static constexpr int notComputed = -1;
    using Lanes = std::array<double, lanes>;

    struct Next {
        double delay = 0;
        int taken = 0;
        int culprit = notComputed;
    };

    /// Draws of one retry's delay.
    struct Stock {
        int left = 0;
        int culprit = 0; ///< Of the first that will be taken and is undefined.
    };

    double takeOwn(int client, int taken)
    {
        if (taken == m_stocked && m_states.empty())
            restart(client, taken);
        Next& next = m_next[client];
        if (next.culprit == notComputed || std::ssize(m_batch) == lanes)
            prepare(client);
        ++next.taken;
        m_culprit = std::exchange(next.culprit, notComputed);
        m_batch.push_back(client);
        return next.delay;
    }

    void prepare(int client);
    void computeBatch();
    void restart(int client, int taken);
    void restock(int taken);

    const FleetProgram& m_formula;
    Random& m_random;
    Evaluator m_evaluator;
    std::vector<Next> m_next;
    std::vector<double> m_previous; ///< What `prev` reads, client by client.
    std::vector<int> m_batch;       ///< The clients that await their next delay.
    int m_culprit = 0;
    std::vector<Lanes> m_columns; ///< The program's draws, then its states.
    std::vector<const double*> m_draws;
    std::vector<double*> m_states;
    int m_stocked;
    std::vector<Stock> m_stocks;
    std::unique_ptr<Lanes[]> m_stockedDelays; // NOLINT(*-avoid-c-arrays): it is left unset.
    std::optional<Evaluator> m_stocker;
};

} // namespace retryscope::fleet
