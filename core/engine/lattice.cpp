#include "lattice.h"

#include "core/base/limits.h"
#include "core/base/vectorized.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace retryscope {
namespace {

/// A tail this light is folded in, which keeps a long sum to about 13 sds of points.
constexpr double tailMass = 1e-10;
/// Less than this in a cell is the rounding error of the running sums.
constexpr double noMass = 1e-14;
/// Points to spare below a grid's lowest value, and above its highest.
constexpr int spareBelow = 2;
constexpr int spareAbove = 5;

VECTORIZED void addScaled(double* __restrict out, const double* in, double factor, std::size_t size)
{
    for (std::size_t i = 0; i < size; ++i)
        out[i] += factor * in[i];
}

void addConvolution(double* out, const std::vector<double>& taps, const std::vector<double>& in)
{
    for (std::size_t i = 0; i < taps.size(); ++i) {
        if (taps[i] != 0)
            addScaled(out + i, in.data(), taps[i], in.size());
    }
}

} // namespace

/// Makes room from `low` to `high`, with a point at `start`. The count of points is even.
void Lattice::Grid::reset(double start, double low, double high, double spacing)
{
    step = spacing;
    origin = start + (std::floor((low - start) / step) - spareBelow) * step;
    const std::size_t size = static_cast<std::size_t>((high - origin) / step) + spareAbove;
    points.assign(size + size % 2, 0);
    edges.assign(points.size(), 0);
}

void Lattice::Grid::addPoint(double position, double mass)
{
    const auto index = static_cast<std::size_t>(position);
    const double t = position - static_cast<double>(index);
    const double outer = mass * t * (t - 1) / 6;
    const double inner = mass * (t + 1) * (t - 2) / 2;
    points[index - 1] -= outer * (t - 2);
    points[index] += inner * (t - 1);
    points[index + 1] -= inner * t;
    points[index + 2] += outer * (t + 1);
}

void Lattice::Grid::addEdge(double position, double density)
{
    const auto index = static_cast<std::size_t>(position);
    const double t = position - static_cast<double>(index);
    const double t2 = t * t;
    // The integrals of addPoint's weights, from the edge upwards.
    const std::array<double, 5> shares{
        -1.0 / 24 + t2 * (t2 / 4 - t + 1) / 6, 0.5 - t - t2 * (t2 / 4 - t * 2 / 3 - 0.5) / 2,
        25.0 / 24 + t2 * (t2 / 4 - t / 3 - 1) / 2, 1 - t2 * (t2 / 4 - 0.5) / 6, 1};
    double previous = 0;
    for (std::size_t k = 0; k < shares.size(); ++k) {
        edges[index - 1 + k] += density * (shares[k] - previous);
        previous = shares[k];
    }
}

void Lattice::Grid::add(const Piece& piece)
{
    const double start = (piece.low - origin) / step;
    const double width = piece.width() / step;
    if (width == 0) {
        addPoint(start, piece.mass);
    } else if (width < 2) {
        // Edges this close would cancel each other's digits. Two points have the same moments.
        for (const double side : {-std::numbers::inv_sqrt3, std::numbers::inv_sqrt3})
            addPoint(start + width * (1 + side) / 2, piece.mass / 2);
    } else {
        addEdge(start, piece.mass / width);
        addEdge(start + width, -piece.mass / width);
    }
}

double Lattice::massBelow(double x) const
{
    if (isEmpty() || x <= low())
        return 0;
    const double position = (x - low()) / m_step;
    if (position >= static_cast<double>(m_mass.size()))
        return mass();
    const auto cell = static_cast<std::size_t>(position);
    return m_below[cell] - m_mass[cell] * (static_cast<double>(cell) + 1 - position);
}

double Lattice::quantile(double mass) const
{
    const auto cell = std::partition_point(m_below.begin(), m_below.end() - 1,
                                           [mass](double below) { return below < mass; }) -
                      m_below.begin();
    const double excess = m_mass[cell] > 0 ? (m_below[cell] - mass) / m_mass[cell] : 0;
    return low() + m_step * (static_cast<double>(cell) + 1 - std::clamp(excess, 0.0, 1.0));
}

std::optional<double> Lattice::nearest(double x, int direction) const
{
    if (isEmpty() || (direction > 0 ? x > high() : x < low()))
        return {};
    const double last = static_cast<double>(m_mass.size()) - 1;
    auto cell = static_cast<std::ptrdiff_t>(std::clamp((x - low()) / m_step, 0.0, last));
    for (; cell >= 0 && cell < std::ssize(m_mass); cell += direction) {
        const double start = low() + m_step * static_cast<double>(cell);
        if (std::abs(m_mass[cell]) > noMass)
            return std::clamp(x, start, start + m_step);
    }
    return {};
}

void Lattice::slice(double from, double to, int count,
                    const std::function<void(const Piece&)>& visit) const
{
    Piece whole{std::max(from, low()), std::min(to, high())};
    if (isEmpty() || whole.width() <= 0)
        return;
    whole.mass = massBelow(whole.high) - massBelow(whole.low);
    // Halving by mass times width follows a spike closely, and spends little on a tail or a gap.
    const double coarsest = whole.mass * whole.width() / count / count;
    std::vector<Piece> waiting{whole};
    while (!waiting.empty()) {
        const Piece piece = waiting.back();
        waiting.pop_back();
        const double middle = piece.mean();
        if (piece.mass < noMass)
            continue;
        if (piece.mass * piece.width() <= coarsest || middle <= piece.low || middle >= piece.high) {
            visit(piece);
        } else {
            // The cubic weights can dip below zero beside a sharp edge.
            const double lower =
                std::clamp(massBelow(middle) - massBelow(piece.low), 0.0, piece.mass);
            waiting.push_back({piece.low, middle, lower});
            waiting.push_back({middle, piece.high, piece.mass - lower});
        }
    }
}

void Lattice::resample(double step)
{
    if (!isEmpty()) {
        m_next.reset(m_origin, low(), high(), step);
        const double half = step < m_step ? m_step / 2 : 0;
        for (std::size_t i = 0; i < m_mass.size(); ++i) {
            const double point = m_origin + m_step * static_cast<double>(i);
            m_next.add({point - half, point + half, m_mass[i]});
        }
        takeGrid();
    }
    m_step = step;
}

void Lattice::convolve(std::span<const Piece> term, std::span<const Piece> extra)
{
    double from = infinity;
    double to = -infinity;
    for (const Piece& piece : extra) {
        from = std::min(from, piece.low);
        to = std::max(to, piece.high);
    }
    const bool moves = !isEmpty() && !term.empty();
    if (moves) {
        m_kernel.reset(0, std::ranges::min(term, {}, &Piece::low).low,
                       std::ranges::max(term, {}, &Piece::high).high, m_step);
        for (const Piece& piece : term)
            m_kernel.add(piece);
        const double start = m_origin + m_kernel.origin;
        const double reach = static_cast<double>(m_mass.size() + m_kernel.points.size()) * m_step;
        m_next.reset(start, std::min(from, start), std::max(to, start + reach), m_step);
        const std::ptrdiff_t offset = std::lround((start - m_next.origin) / m_step);
        addConvolution(&m_next.points[offset], m_kernel.points, m_mass);
        addConvolution(&m_next.edges[offset], m_kernel.edges, m_mass);
    } else if (!extra.empty()) {
        m_next.reset(from, from, to, m_step);
    } else {
        m_mass.clear();
        return;
    }
    for (const Piece& piece : extra)
        m_next.add(piece);
    takeGrid();
}

/// Sums `m_next` into this lattice, and folds each far tail into the cell at its end.
void Lattice::takeGrid()
{
    m_mass.swap(m_next.points);
    m_below.swap(m_next.edges);
    double density = 0;
    double total = 0;
    double peak = 0;
    // Each running sum waits for its last addition, so it takes two cells at a time.
    for (std::size_t i = 0; i < m_mass.size(); i += 2) {
        const double lower = m_mass[i] + m_below[i] + density;
        density += m_below[i] + m_below[i + 1];
        const double upper = m_mass[i + 1] + density;
        peak = std::max(peak, std::max(lower, upper));
        m_mass[i] = lower;
        m_mass[i + 1] = upper;
        m_below[i] = total + lower;
        total += lower + upper;
        m_below[i + 1] = total;
    }
    std::ptrdiff_t first = 0;
    std::ptrdiff_t last = std::ssize(m_mass) - 1;
    while (first < last && std::abs(m_below[first]) < tailMass)
        ++first;
    while (last > first && std::abs(total - m_below[last - 1]) < tailMass)
        --last;
    m_mass[last] += total - m_below[last];
    m_below[last] = total;
    m_mass[first] = m_below[first];
    for (std::vector<double>* cells : {&m_mass, &m_below}) {
        cells->resize(last + 1);
        cells->erase(cells->begin(), cells->begin() + first);
    }
    m_step = m_next.step;
    m_origin = m_next.origin + m_step * static_cast<double>(first);
    m_peak = peak;
    if (total < 2 * tailMass)
        m_mass.clear();
}

void Lattice::cutAbove(double x)
{
    if (isEmpty() || x >= high())
        return;
    const auto size = static_cast<std::size_t>(std::max(0.0, std::ceil((x - low()) / m_step)));
    m_mass.resize(std::min(size, m_mass.size()));
    m_below.resize(m_mass.size());
}

} // namespace retryscope
