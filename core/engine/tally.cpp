#include "tally.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

constexpr std::size_t mostPieces = 32'768;
constexpr int condensedPieces = 4'096;

} // namespace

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
    m_pieces.push_back(piece);
    if (m_pieces.size() == mostPieces)
        condense();
}

void Tally::condense()
{
    std::vector<double> levels(condensedPieces);
    for (int i = 0; i < condensedPieces; ++i)
        levels[i] = (i + 0.5) / condensedPieces;
    const std::vector<double> values = quantiles(m_pieces, levels);
    m_pieces.clear();
    for (const double value : values)
        m_pieces.push_back(Piece::at(value, m_mass / condensedPieces));
}

std::optional<Stats> Tally::stats() const
{
    if (m_min > m_max)
        return {};
    // What is possible but too rare to weigh has only its extremes to go by.
    if (m_pieces.empty())
        return Stats{m_min, m_min, m_max, 0, m_min, m_min, m_min, m_min};
    Stats stats{m_min, std::clamp(m_mean, m_min, m_max), m_max,
                std::sqrt(std::max(0.0, m_squares / m_mass))};
    const std::vector<double> values = quantiles(m_pieces, percentileLevels);
    stats.setPercentiles({values[0], values[1], values[2], values[3]});
    return stats;
}

} // namespace retryscope
