#pragma once

#include <QtGlobal>

#include <boost/random/normal_distribution.hpp>

#include <array>
#include <random>

namespace retryscope::fleet {

/// The random numbers of one run. The standard fixes the engine's output but not that of its
/// distributions, so none of those is used.
class Random {
public:
    Random(quint64 seed, int clients, int run) : m_engine(mix(seed, clients, run)) {}

    /// From 0 up to, but not including, 1.
    double draw() { return static_cast<double>(m_engine() >> 11) * 0x1p-53; }

    double normal() { return boost::random::normal_distribution<double>()(m_engine); }

private:
    // Filling the engine's whole state from the sequence would take longer than a small run does.
    static quint64 mix(quint64 seed, int clients, int run)
    {
        std::seed_seq sequence{seed, seed >> 32, quint64(clients), quint64(run)};
        std::array<quint32, 2> words{};
        sequence.generate(words.begin(), words.end());
        return quint64{words[0]} << 32 | words[1];
    }

    std::mt19937_64 m_engine;
};

} // namespace retryscope::fleet
