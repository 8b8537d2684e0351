#include "distribution.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

/// An atom or a real piece that is lighter is dropped. An atom is kept for longer, since it can be
/// the run that sets a min or max.
constexpr double noAtom = 1e-30;
constexpr double noPiece = 1e-15;
/// Masses this close are equal: the lattice's trimmed tails account for less.
constexpr double massTolerance = 1e-9;
/// The least range of a lattice, as a share of its distance from 0, so that its points differ.
constexpr double leastSpan = 1e-9;
constexpr double leastCells = 128;
/// For point masses that move to the lattice, whose density is not known.
constexpr double cellsForAtoms = 1'024;

} // namespace

double Distribution::low() const
{
    return std::min(m_atoms.empty() ? infinity : m_atoms.front().value,
                    m_lattice.isEmpty() ? infinity : m_lattice.low());
}

double Distribution::high() const
{
    return std::max(m_atoms.empty() ? -infinity : m_atoms.back().value,
                    m_lattice.isEmpty() ? -infinity : m_lattice.high());
}

void Distribution::add(const Summand& term, double scale, const Resolution& resolution)
{
    const double lowest = low();
    if (lowest >= resolution.ceiling) {
        *this = {};
        m_atoms.clear();
        m_below = {0};
        return;
    }
    // The cut blurs the cells beside it, so it is made a little above the ceiling.
    const double limit =
        resolution.ceiling + std::max((resolution.ceiling - lowest) / 16, 8 * m_lattice.step());
    m_term.clear();
    for (const Piece& piece : term.pieces) {
        const Piece scaled{scale * piece.low, scale * piece.high, piece.mass, piece.count};
        if (const std::optional<Piece> part = scaled.within(-infinity, limit - lowest))
            m_term.push_back(*part);
    }
    m_spilled.clear();
    const double termDensity = term.peakDensity / scale;
    const double spilledDensity = m_below.back() * termDensity;
    addToAtoms(resolution, limit);

    double pointShare = 0;
    for (const Piece& piece : m_term)
        pointShare += piece.count > 0 ? piece.mass / piece.count : 0;
    const double density = m_lattice.peakDensity();
    addToLattice(std::min(density, m_lattice.mass() * termDensity + density * pointShare) +
                     (m_spilled.empty() ? 0 : spilledDensity),
                 resolution);
    m_lattice.cutAbove(limit);
}

void Distribution::spill(const Piece& piece, double limit)
{
    if (const std::optional<Piece> part = piece.within(-infinity, limit);
        part && part->mass > noPiece)
        m_spilled.push_back(part->smoothed());
}

void Distribution::addToAtoms(const Resolution& resolution, double limit)
{
    if (m_atoms.empty())
        return;
    // The next term is likely to have as many pieces as this one, and each is added to every atom.
    // So the more pieces there are, the fewer atoms are kept.
    const std::size_t room = resolution.atoms / (1 + m_term.size() / 64);
    const std::size_t most = 8 * room;
    // Where the sums with one piece are too many, only those of the heavy atoms stay exact.
    const std::size_t each = most / (1 + m_term.size() / 8);
    Atoms next;
    for (const Piece& piece : m_term) {
        std::optional<Atoms> exact = piece.count > 0 ? sums(m_atoms, piece, each) : std::nullopt;
        if (!exact) {
            Atoms heavy;
            for (const Atom& atom : m_atoms) {
                if (piece.count > 0 &&
                    atom.mass * piece.mass * static_cast<double>(most) >= piece.count)
                    heavy.push_back(atom);
                else
                    spill(piece.shifted(atom.value, atom.mass), limit);
            }
            exact = piece.count > 0 ? sums(heavy, piece, most + 1) : std::nullopt;
        }
        if (exact)
            next.insert(next.end(), exact->begin(), exact->end());
    }
    if (m_term.size() > 1)
        sortAtoms(next);
    std::erase_if(next, [limit](Atom atom) { return atom.value >= limit || atom.mass < noAtom; });

    const double least = next.size() > room ? 2 / static_cast<double>(room + 2) : 0;
    m_atoms.clear();
    m_below = {0};
    for (const Atom& atom : next) {
        if (atom.mass < least) {
            spill(Piece::at(atom.value, atom.mass), limit);
        } else {
            m_atoms.push_back(atom);
            m_below.push_back(m_below.back() + atom.mass);
        }
    }
}

double Distribution::stepFor(double peakDensity, const Resolution& resolution) const
{
    double from = infinity;
    double to = -infinity;
    if (!m_lattice.isEmpty() && !m_term.empty()) {
        from = m_lattice.low();
        to = m_lattice.high() + std::ranges::max(m_term, {}, &Piece::high).high;
    }
    double cells = leastCells;
    for (const Piece& piece : m_spilled) {
        from = std::min(from, piece.low);
        to = std::max(to, piece.high);
        cells = piece.count > 0 ? cellsForAtoms : cells;
    }
    const double span = std::max({to - from, std::abs(to) * leastSpan, leastWidth});
    const double mostCells = m_term.size() > 8 ? 8'192 : 65'536;
    const double wanted = std::min({resolution.cellMass / std::max(peakDensity, leastWidth),
                                    resolution.largestStep, span / cells});
    return std::max({wanted, resolution.leastStep, span / mostCells});
}

void Distribution::addToLattice(double peakDensity, const Resolution& resolution)
{
    if (m_lattice.isEmpty() && m_spilled.empty())
        return;
    if (!m_term.empty()) {
        const double step = stepFor(peakDensity, resolution);
        if (m_lattice.isEmpty() || step >= 2 * m_lattice.step() || step <= m_lattice.step() / 4)
            m_lattice.resample(step);
    }
    // Values that lie closer than the lattice's own detail act as a real draw, which is quicker.
    const double density = m_lattice.peakDensity();
    for (std::size_t i = m_term.size(); i-- > 0;) {
        const Piece piece = m_term[i];
        if (piece.count < 2)
            continue;
        const double ripple = std::min(1.0, piece.spacing() * density) / piece.count;
        const bool smooth = ripple <= resolution.cellMass / 4;
        m_term[i] = smooth ? piece.smoothed() : piece.value(0);
        for (int k = 1; !smooth && k < piece.count; ++k)
            m_term.push_back(piece.value(k));
    }
    m_lattice.convolve(m_term, m_spilled);
}

double Distribution::massBelow(double x) const
{
    return m_below[atoms(-infinity, x).size()] + m_lattice.massBelow(x);
}

double Distribution::quantile(double level) const
{
    const double mass = level - massTolerance; // A level that an atom just meets is that atom's.
    const auto atom = std::ranges::partition_point(m_atoms, [&](const Atom& each) {
        return m_below[&each - m_atoms.data() + 1] + m_lattice.massBelow(each.value) < mass;
    });
    const double rest = mass - m_below[atom - m_atoms.begin()];
    if (atom != m_atoms.end() && m_lattice.massBelow(atom->value) < rest)
        return atom->value;
    return m_lattice.isEmpty() ? high() : m_lattice.quantile(rest);
}

std::span<const Atom> Distribution::atoms(double from, double to) const
{
    const auto first = std::ranges::lower_bound(m_atoms, from, {}, &Atom::value);
    return {first, std::ranges::lower_bound(first, m_atoms.end(), to, {}, &Atom::value)};
}

std::vector<Piece> Distribution::pieces() const
{
    std::vector<Piece> all;
    for (const Atom& atom : m_atoms)
        all.push_back(Piece::at(atom.value, atom.mass));
    m_lattice.slice(-infinity, infinity, 96, [&](const Piece& slice) { all.push_back(slice); });
    return all;
}

std::optional<double> Distribution::nearest(double x, int direction) const
{
    const bool whole = m_below.back() + m_lattice.mass() > 1 - massTolerance;
    if (direction > 0 ? x < low() : x > high() && (whole || low() == infinity))
        return x;
    const std::optional<double> smooth = m_lattice.nearest(x, direction);
    const std::span<const Atom> side = direction > 0 ? atoms(x, infinity) : atoms(-infinity, x);
    if (side.empty())
        return smooth;
    return direction > 0 ? std::min(side.front().value, smooth.value_or(infinity))
                         : std::max(side.back().value, smooth.value_or(-infinity));
}

} // namespace retryscope
