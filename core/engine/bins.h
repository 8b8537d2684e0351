#pragma once

#include "core/engine/piece.h"

#include <QtGlobal>

#include <array>
#include <functional>
#include <unordered_map>
#include <vector>

namespace retryscope {

/// A sparse, multi-resolution histogram of time. There can be any number of bins: memory and time
/// follow the detail of what is added, which is kept in cells of 1, 2, 4 … bins, as coarse as it
/// allows.
class Bins {
public:
    /// Bins from `first` up to but not including `end`, which each hold `chance`.
    struct Stretch {
        qint64 first = 0;
        qint64 end = 0;
        double chance = 0;
    };

    /// What lies outside goes into the nearest bin.
    Bins(double start, double width, qint64 count) : m_start(start), m_width(width), m_count(count)
    {
    }

    [[nodiscard]] double start() const { return m_start; }
    [[nodiscard]] double width() const { return m_width; }

    void add(const Piece& piece);
    /// Adds a distribution from `low` to `high` whose density hardly changes within `detail`.
    void addSmooth(double low, double high, double detail,
                   const std::function<double(double)>& massBelow);

    /// All that hold any probability, in order.
    [[nodiscard]] std::vector<Stretch> stretches() const;
    /// Every bin's probability.
    [[nodiscard]] std::vector<double> chances() const;

private:
    static constexpr int pageCells = 8;
    using Page = std::array<double, pageCells>;

    [[nodiscard]] qint64 binOf(double time) const;
    /// The chance in each of the 2**`level` bins of a cell.
    [[nodiscard]] double& cell(int level, qint64 index);

    double m_start;
    double m_width;
    qint64 m_count;
    std::vector<std::unordered_map<qint64, Page>> m_levels;
};

} // namespace retryscope
