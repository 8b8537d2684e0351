#pragma once

#include "core/base/limits.h"
#include "core/engine/atoms.h"
#include "core/engine/lattice.h"

namespace retryscope {

/// One of the independent random parts that add up to a delay. Its values start at 0.
struct Summand {
    std::vector<Piece> pieces;
    double peakDensity = 0; ///< Of the pieces that have a width.
};

/// How closely a distribution is followed.
struct Resolution {
    std::size_t atoms = 256; ///< Past this many, the light ones move to the lattice.
    double cellMass = 0.012; ///< The most in one cell of the lattice, if the bounds below allow.
    double leastStep = 0;
    double largestStep = infinity;
    double ceiling = infinity; ///< Only what lies below it will be asked about.
};

/// The distribution of a sum of independent terms, by convolution: exact for point masses, and on a
/// lattice for all the rest.
class Distribution {
public:
    /// Adds `scale` times a draw from `term`.
    void add(const Summand& term, double scale, const Resolution& resolution);

    [[nodiscard]] double massBelow(double x) const;
    [[nodiscard]] double quantile(double level) const;
    [[nodiscard]] std::span<const Atom> atoms(double from, double to) const;
    [[nodiscard]] const Lattice& lattice() const { return m_lattice; }
    [[nodiscard]] std::vector<Piece> pieces() const;

    /// The nearest value to `x` that can occur, looking up (+1) or down (-1). A far tail that was
    /// trimmed is taken to have no gaps.
    [[nodiscard]] std::optional<double> nearest(double x, int direction) const;

private:
    [[nodiscard]] double low() const;
    [[nodiscard]] double high() const;
    void addToAtoms(const Resolution& resolution, double limit);
    void spill(const Piece& piece, double limit);
    void addToLattice(double peakDensity, const Resolution& resolution);
    [[nodiscard]] double stepFor(double peakDensity, const Resolution& resolution) const;

    Atoms m_atoms{{0, 1}};
    std::vector<double> m_below{0, 1}; ///< The mass before each atom, and then of them all.
    Lattice m_lattice;
    std::vector<Piece> m_term;    ///< The part of the term in hand that stays under the ceiling.
    std::vector<Piece> m_spilled; ///< What was atoms, on its way to the lattice.
};

} // namespace retryscope
