#pragma once

#include "core/base/random.h"

#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <array>
#include <random>

namespace retryscope::fleet {

/// The random numbers of one run of a simulation.
class Random : public RandomSource {
public:
    /// Each `stream` of a seed and a run is independent of the others.
    Random(quint64 seed, int stream, int run) : RandomSource(mix(seed, stream, run)) {}

    double normal() { return next(m_normals); }
    /// With a mean of 1.
    double exponential() { return next(m_exponentials); }

private:
    /// Many draws in one tight loop cost far less than each on its own.
    template <typename Law>
    struct Batch {
        std::array<double, 128> values{};
        std::size_t left = 0;
    };

    template <typename Law>
    double next(Batch<Law>& batch)
    {
        if (batch.left == 0)
            refill(batch);
        return batch.values[--batch.left];
    }

    template <typename Law>
    Q_NEVER_INLINE void refill(Batch<Law>& batch)
    {
        for (double& value : batch.values)
            value = drawFrom(Law());
        batch.left = batch.values.size();
    }

    // Filling the engine's whole state from the sequence would take longer than a small run does.
    static quint64 mix(quint64 seed, int stream, int run)
    {
        std::seed_seq sequence{seed, seed >> 32, quint64(stream), quint64(run)};
        std::array<quint32, 2> words{};
        sequence.generate(words.begin(), words.end());
        return quint64{words[0]} << 32 | words[1];
    }

    Batch<boost::random::normal_distribution<double>> m_normals;
    Batch<boost::random::exponential_distribution<double>> m_exponentials;
};

} // namespace retryscope::fleet
