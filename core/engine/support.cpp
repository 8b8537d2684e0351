#include "support.h"

#include "core/base/ties.h"

#include <algorithm>

namespace retryscope {
namespace {

using Span = Support::Span;

constexpr std::size_t mostSpans = 32;

/// Widens `span` to take in `later`, which starts no earlier.
void absorb(Span& span, const Span& later)
{
    if (later.low <= tieAbove(span.low))
        span.isLowOpen &= later.isLowOpen;
    if (later.high > tieAbove(span.high))
        span.isHighOpen = later.isHighOpen;
    else if (later.high >= tieBelow(span.high))
        span.isHighOpen &= later.isHighOpen;
    span.high = std::max(span.high, later.high);
}

/// Joins the spans that are no more than `gap` apart.
std::vector<Span> bridged(const std::vector<Span>& sorted, double gap)
{
    std::vector<Span> spans{sorted.front()};
    for (const Span& span : sorted) {
        if (span.low <= tieAbove(spans.back().high) + gap)
            absorb(spans.back(), span);
        else
            spans.push_back(span);
    }
    return spans;
}

} // namespace

Support::Support(std::vector<Span> spans)
{
    std::ranges::sort(spans, {}, &Span::low);
    m_spans = bridged(spans, 0);
    if (m_spans.size() <= mostSpans)
        return;
    std::vector<double> gaps(m_spans.size() - 1);
    for (std::size_t i = 0; i < gaps.size(); ++i)
        gaps[i] = m_spans[i + 1].low - m_spans[i].high;
    std::ranges::nth_element(gaps, gaps.end() - mostSpans);
    m_spans = bridged(m_spans, *(gaps.end() - mostSpans));
}

void Support::append(std::vector<Span>& spans, const Piece& piece)
{
    if (piece.count > 1 && piece.count <= mostSpans) {
        for (int i = 0; i < piece.count; ++i)
            spans.push_back({piece.value(i).low, piece.value(i).low});
    } else {
        const bool isReal = piece.count == 0 && piece.width() > 0;
        spans.push_back({piece.low, piece.high, isReal, isReal});
    }
}

Support Support::plus(const Support& other) const
{
    std::vector<Span> sums;
    sums.reserve(m_spans.size() * other.m_spans.size());
    for (const Span& a : m_spans) {
        for (const Span& b : other.m_spans)
            sums.push_back({a.low + b.low, a.high + b.high, a.isLowOpen || b.isLowOpen,
                            a.isHighOpen || b.isHighOpen});
    }
    return Support(std::move(sums));
}

Support Support::scaled(double factor) const
{
    Support copy = *this;
    for (Span& span : copy.m_spans) {
        span.low *= factor;
        span.high *= factor;
    }
    return copy;
}

Span Support::whole() const
{
    return {m_spans.front().low, m_spans.back().high, m_spans.front().isLowOpen,
            m_spans.back().isHighOpen};
}

std::optional<double> Support::nearest(double x, int direction, double slack) const
{
    for (std::size_t i = 0; i < m_spans.size(); ++i) {
        const Span& span = m_spans[direction > 0 ? i : m_spans.size() - 1 - i];
        const double inset = std::min(slack, (span.high - span.low) / 2);
        const double low = span.low + (span.isLowOpen ? inset : 0);
        const double high = span.high - (span.isHighOpen ? inset : 0);
        // A closed end was summed in another order than `x` was, and may be a hair off.
        if (direction > 0 ? x <= high + (span.isHighOpen ? 0 : slack / 8)
                          : x >= low - (span.isLowOpen ? 0 : slack / 8))
            return direction > 0 ? std::max(x, low) : std::min(x, high);
    }
    return {};
}

Piece Support::confined(const Piece& piece, double slack, double below) const
{
    const std::optional<double> low = nearest(piece.low, +1, slack);
    const std::optional<double> high = nearest(piece.high, -1, slack);
    if (low && high && *low < *high)
        return {*low, *high, piece.mass};
    const bool goesUp =
        !high || (low && *low < below && *low - piece.mean() < piece.mean() - *high);
    return Piece::at(goesUp ? low.value_or(piece.mean()) : *high, piece.mass);
}

} // namespace retryscope
