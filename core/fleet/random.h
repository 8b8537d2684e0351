#pragma once

#include <QtGlobal>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>

#include <array>
#include <random>

namespace retryscope::fleet {

/// The random numbers of one run. They come from Boost because the standard library's
/// distributions differ from one compiler to the next, and are slower.
class Random {
public:
    Random(quint64 seed, int clients, int run) : m_engine(mix(seed, clients, run)) {}

    /// From 0 up to, but not including, 1.
    double draw() { return static_cast<double>(m_engine() >> 11) * 0x1p-53; }

    double normal()
    {
        if (m_normalsLeft == 0)
            drawNormals();
        return m_normals[--m_normalsLeft];
    }

private:
    // Many in one tight loop cost far less than each on its own.
    Q_NEVER_INLINE void drawNormals()
    {
        boost::random::normal_distribution<double> distribution;
        for (double& value : m_normals)
            value = distribution(m_engine);
        m_normalsLeft = m_normals.size();
    }

    // Filling the engine's whole state from the sequence would take longer than a small run does.
    static quint64 mix(quint64 seed, int clients, int run)
    {
        std::seed_seq sequence{seed, seed >> 32, quint64(clients), quint64(run)};
        std::array<quint32, 2> words{};
        sequence.generate(words.begin(), words.end());
        return quint64{words[0]} << 32 | words[1];
    }

    boost::random::mt19937_64 m_engine;
    std::array<double, 128> m_normals{};
    std::size_t m_normalsLeft = 0;
};

} // namespace retryscope::fleet
