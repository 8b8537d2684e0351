#include "atoms.h"

#include "core/base/ties.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace retryscope {
namespace {

void append(Atoms& atoms, Atom next)
{
    if (!atoms.empty() && next.value <= tieAbove(atoms.back().value))
        atoms.back().mass += next.mass;
    else
        atoms.push_back(next);
}

Atoms merged(const Atoms& atoms, const Atoms& others, double shift)
{
    Atoms both;
    both.reserve(atoms.size() + others.size());
    auto next = atoms.begin();
    for (const Atom& other : others) {
        for (; next != atoms.end() && next->value <= other.value + shift; ++next)
            append(both, *next);
        append(both, {other.value + shift, other.mass});
    }
    for (; next != atoms.end(); ++next)
        append(both, *next);
    return both;
}

} // namespace

void sortAtoms(Atoms& atoms)
{
    std::ranges::sort(atoms, {}, &Atom::value);
    atoms = merged(atoms, {}, 0);
}

std::optional<Atoms> sums(const Atoms& atoms, const Piece& piece, std::size_t most)
{
    if (!atoms.empty() && piece.count > static_cast<double>(most))
        return {};
    // Doubling the number of values covered takes log(count) merges, where one by one takes count.
    const auto count = static_cast<std::uint64_t>(piece.count);
    Atoms result = atoms;
    double covered = 1;
    for (std::uint64_t bit = std::bit_floor(count) / 2; bit > 0; bit /= 2) {
        result = merged(result, result, covered * piece.spacing());
        covered *= 2;
        if (count & bit)
            result = merged(result, atoms, covered++ * piece.spacing());
        if (result.size() > most)
            return {};
    }
    for (Atom& atom : result)
        atom = {atom.value + piece.low, atom.mass * piece.mass / piece.count};
    return result;
}

} // namespace retryscope
