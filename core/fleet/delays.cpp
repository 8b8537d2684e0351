#include "delays.h"

#include "core/fleet/random.h"

#include <algorithm>
#include <cmath>

namespace retryscope::fleet {

FleetProgram::FleetProgram(Program compiled)
    : original(std::move(compiled)), program(original), draws(program.draws)
{
    const int retrySlot = program.draws++;
    std::vector<int> states;
    for (Instruction& step : program.code) {
        if (step.op == Op::Retry) {
            step = {.op = Op::Draw, .slot = retrySlot};
        } else if (step.op == Op::Constant) {
            constants.push_back(step.value);
            step = {.op = Op::Draw, .slot = program.draws++};
        } else if (step.op == Op::Previous) {
            // A state costs memory for every client, so those that hold the same value are merged.
            const int source = program.states[step.slot];
            step.slot = static_cast<int>(std::ranges::find(states, source) - states.begin());
            if (step.slot == std::ssize(states))
                states.push_back(source);
        }
    }
    program.states = states;
    program.firstRandom = 0;

    Evaluator evaluator(original, 1);
    while (states.empty() && std::ssize(fixed) < mostStocked) {
        evaluator.nextRetry();
        fixed.emplace_back(evaluator.fixed().begin(), evaluator.fixed().end());
    }
}

qint64 Delays::bytesPerClient(const FleetProgram& formula)
{
    return qint64{sizeof(Next)} + qint64{sizeof(double)} * std::ssize(formula.program.states);
}

Delays::Delays(const FleetProgram& formula, int clients, Random& random, int stocked)
    : m_formula(formula), m_random(random), m_evaluator(formula.program, lanes), m_next(clients),
      m_previous(clients * formula.program.states.size()),
      m_columns(formula.program.draws + formula.program.states.size()),
      m_stocked(std::min(stocked, static_cast<int>(formula.fixed.size()))), m_stocks(m_stocked),
      m_stockedDelays(
          std::make_unique_for_overwrite<Lanes[]>(m_stocked)) // NOLINT(*-avoid-c-arrays)
{
    for (auto& column : m_columns) {
        if (std::ssize(m_draws) < formula.program.draws)
            m_draws.push_back(column.data());
        else
            m_states.push_back(column.data());
    }
    for (std::size_t c = 0; c < formula.constants.size(); ++c)
        m_columns[formula.draws + 1 + c].fill(formula.constants[c]);
}

void Delays::prepare(int client)
{
    computeBatch();
    if (m_next[client].culprit != notComputed)
        return;
    // It has no delay ahead yet, and its neighbours are likely to need theirs soon.
    const int first = client - client % lanes;
    for (int other = first; other < first + lanes && other < std::ssize(m_next); ++other)
        m_batch.push_back(other);
    computeBatch();
}

void Delays::restart(int client, int taken)
{
    const std::size_t states = m_states.size();
    if (client >= std::ssize(m_next)) {
        m_next.resize(client - client % lanes + lanes);
        m_previous.resize(m_next.size() * states);
    }
    Next& next = m_next[client];
    if (next.taken == 0 && taken == 0)
        return;
    if (std::ssize(m_batch) == lanes)
        computeBatch();
    next.taken = taken;
    std::fill_n(m_previous.data() + client * states, states, 0);
    if (std::exchange(next.culprit, notComputed) != notComputed)
        m_batch.push_back(client);
}

void Delays::restock(int taken)
{
    if (!m_stocker)
        m_stocker.emplace(m_formula.original, lanes);
    m_stocker->jumpTo(taken + 1, m_formula.fixed[taken]);
    for (int d = 0; d < m_formula.draws; ++d)
        std::ranges::generate(m_columns[d], [this] { return m_random.draw(); });
    Lanes& delays = m_stockedDelays[taken];
    std::ranges::copy(m_stocker->run(lanes, m_draws), delays.begin());
    m_stocks[taken].left = lanes;
    for (int lane = 0; lane < lanes; ++lane) {
        if (std::isnan(delays[lane]))
            m_stocks[taken].culprit =
                static_cast<int>(&m_stocker->culprit(lane) - m_formula.original.code.data());
    }
}

void Delays::computeBatch()
{
    const auto count = static_cast<int>(m_batch.size());
    const std::size_t states = m_states.size();
    for (int lane = 0; lane < count; ++lane) {
        const int client = m_batch[lane];
        for (int d = 0; d < m_formula.draws; ++d)
            m_columns[d][lane] = m_random.draw();
        m_columns[m_formula.draws][lane] = m_next[client].taken + 1;
        for (std::size_t s = 0; s < states; ++s)
            m_states[s][lane] = m_previous[client * states + s];
    }

    const std::span<const double> delays = m_evaluator.run(count, m_draws, m_states);

    for (int lane = 0; lane < count; ++lane) {
        const int client = m_batch[lane];
        Next& next = m_next[client];
        next.delay = delays[lane];
        next.culprit = 0;
        if (std::isnan(next.delay)) {
            const Instruction* const code = m_formula.program.code.data();
            next.culprit = static_cast<int>(&m_evaluator.culprit(lane) - code);
        }
        for (std::size_t s = 0; s < states; ++s)
            m_previous[client * states + s] = m_states[s][lane];
    }
    m_batch.clear();
}

} // namespace retryscope::fleet
