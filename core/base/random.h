#pragma once

#include <QtGlobal>

#include <boost/random/mersenne_twister.hpp>

namespace retryscope {

/// The one source of seeded random numbers (a 64-bit Mersenne Twister). A seed gives the same
/// numbers with every compiler, which the standard library's distributions and shuffle do not.
class RandomSource {
public:
    explicit RandomSource(quint64 seed) : m_engine(seed) {}

    quint64 bits() { return m_engine(); }
    /// From 0 up to, but not including, 1.
    double draw() { return static_cast<double>(m_engine() >> 11) * 0x1p-53; }
    /// A whole number from 0 to `count` - 1.
    int below(int count) { return static_cast<int>(draw() * count); }
    /// A value of one of Boost's distributions.
    template <typename Law>
    double drawFrom(Law law)
    {
        return law(m_engine);
    }

private:
    boost::random::mt19937_64 m_engine;
};

} // namespace retryscope
