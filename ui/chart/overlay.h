#pragma once

#include "core/plot/readout.h"
#include "ui/chart/panel_axes.h"

/// What the window paints over a chart, and an export leaves out.
namespace retryscope {

/// An upright line through every panel at `x`, with `label` on the x axis.
void paintMarker(QPainter& painter, const QList<PanelFrame>& frames, double x, const QString& label,
                 const QPalette& palette, const ChartTheme& theme);

/// A ring on each trace, and a table beside `anchor` that stays within `room`. If there are more
/// lines than fit, it lists the traces that are nearest to `anchor`.
void paintReadout(QPainter& painter, const Readout& readout, const QList<Trace>& traces,
                  const PanelFrame& frame, QPointF anchor, const QRectF& room,
                  const ChartTheme& theme);

} // namespace retryscope
