#include "zoom.h"

#include "core/plot/fit.h"

namespace retryscope {
namespace {

/// As a share of the whole axis. One retry always stays in sight.
double narrowest(const Axis& x)
{
    return std::min(x.quantity == Quantity::Whole ? 1.2 / x.range.length() : 1e-7, 1.0);
}

} // namespace

void Zoom::setPlot(Plot plot)
{
    const bool keepsStretch = m_stretch && plot.title == m_whole.title &&
                              m_stretch->low < plot.x.range.high &&
                              m_stretch->high > plot.x.range.low;
    m_whole = std::move(plot);
    if (keepsStretch)
        show(*m_stretch);
    else
        reset();
}

void Zoom::show(Range x)
{
    const Ruler ruler(m_whole.x);
    showShares(ruler.place(x.low), ruler.place(x.high) - ruler.place(x.low));
}

void Zoom::magnify(double factor, double centre)
{
    const Range now = shares();
    const double pivot = Ruler(m_whole.x).place(centre);
    const double length = std::max(now.length() / factor, narrowest(m_whole.x));
    showShares(pivot - (pivot - now.low) * length / now.length(), length);
}

void Zoom::pan(double share)
{
    const Range now = shares();
    showShares(now.low + share * now.length(), now.length());
}

void Zoom::reset()
{
    m_stretch.reset();
    m_shown = m_whole;
}

void Zoom::showShares(double low, double length)
{
    length = std::max(length, narrowest(m_whole.x));
    if (length > 0.999) {
        reset();
        return;
    }
    low = std::clamp(low, 0.0, 1 - length);
    const Ruler ruler(m_whole.x);
    m_stretch = {ruler.value(low), ruler.value(low + length)};
    m_shown = zoomed(m_whole, *m_stretch);
}

Range Zoom::shares() const
{
    const Ruler ruler(m_whole.x);
    return {ruler.place(m_shown.x.range.low), ruler.place(m_shown.x.range.high)};
}

} // namespace retryscope
