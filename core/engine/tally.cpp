#include "tally.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace retryscope {
namespace {

constexpr std::size_t mostPieces = 32'768;
constexpr int condensedPieces = 4'096;

} // namespace

Tally Tally::ofMoments()
{
    Tally tally;
    tally.m_keepsPieces = false;
    return tally;
}

void Tally::add(const Piece& piece)
{
    m_min = std::min(m_min, piece.low);
    m_max = std::max(m_max, piece.high);
    if (piece.mass <= 0)
        return;
    const double away = piece.mean() - m_mean;
    m_mass += piece.mass;
    m_mean += away * (piece.mass / m_mass);
    m_squares += piece.mass * (piece.variance() + away * (piece.mean() - m_mean));
    if (m_keepsPieces)
        m_pieces.push_back(piece);
    if (m_pieces.size() == mostPieces)
        m_pieces = condensed(condensedPieces);
}

std::vector<Piece> Tally::condensed(int count) const
{
    if (m_min > m_max)
        return {};
    std::vector pieces{Piece::at(m_min, 0), Piece::at(m_max, 0)};
    if (m_pieces.empty())
        return pieces;
    std::vector<double> levels(count);
    for (int i = 0; i < count; ++i)
        levels[i] = (i + 0.5) / count;
    const std::vector<double> values = quantiles(m_pieces, levels);
    const double drift = std::reduce(values.begin(), values.end()) / count - m_mean;
    // Moving point masses would break their ties, for a correction that is small anyway.
    const bool hasAtoms = std::ranges::adjacent_find(values) != values.end();
    for (const double value : values)
        pieces.push_back(
            Piece::at(std::clamp(hasAtoms ? value : value - drift, m_min, m_max), m_mass / count));
    return pieces;
}

std::optional<Stats> Tally::stats() const
{
    if (m_min > m_max)
        return {};
    // What is possible but too rare to weigh has only its extremes to go by.
    if (m_mass == 0)
        return Stats{m_min, m_min, m_max, 0, m_min, m_min, m_min, m_min};
    Stats stats{m_min, std::clamp(m_mean, m_min, m_max), m_max,
                std::sqrt(std::max(0.0, m_squares / m_mass))};
    if (!m_keepsPieces)
        return stats;
    const std::vector<double> values = quantiles(m_pieces, percentileLevels);
    stats.setPercentiles({values[0], values[1], values[2], values[3]});
    return stats;
}

} // namespace retryscope
