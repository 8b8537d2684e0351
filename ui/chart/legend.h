#pragma once

#include "core/plot/plot.h"
#include "ui/chart/chart_theme.h"

#include <QRectF>

namespace retryscope {

/// Paints each trace's swatch, name, results and settings within `room`, and returns the height
/// that it took. Settings wrap on to lines of their own. As room runs out they share a line with
/// the rest, then go, and then only the names are set in columns.
qreal paintLegend(QPainter& painter, const QList<Trace>& traces, const ChartTheme& theme,
                  const QRectF& room);

} // namespace retryscope
