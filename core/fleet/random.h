#pragma once

#include "core/base/random.h"

#include <boost/random/exponential_distribution.hpp>

#include <array>
#include <random>

namespace retryscope::fleet {

/// The random numbers of one run of a simulation.
class Random : public RandomSource {
public:
    /// Each `stream` of a seed and a run is independent of the others.
    Random(quint64 seed, int stream, int run) : RandomSource(mix(seed, stream, run)) {}

    /// With a mean of 1.
    double exponential()
    {
        if (m_left == 0)
            refill();
        return m_exponentials[--m_left];
    }

private:
    // Many draws in one tight loop cost far less than each on its own.
    Q_NEVER_INLINE void refill()
    {
        for (double& value : m_exponentials)
            value = drawFrom(boost::random::exponential_distribution<double>());
        m_left = m_exponentials.size();
    }

    // Filling the engine's whole state from the sequence would take longer than a small run does.
    static quint64 mix(quint64 seed, int stream, int run)
    {
        std::seed_seq sequence{seed, seed >> 32, quint64(stream), quint64(run)};
        std::array<quint32, 2> words{};
        sequence.generate(words.begin(), words.end());
        return quint64{words[0]} << 32 | words[1];
    }

    std::array<double, 128> m_exponentials{};
    std::size_t m_left = 0;
};

} // namespace retryscope::fleet
