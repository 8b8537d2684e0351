#pragma once

#include "core/plot/plot.h"
#include "ui/chart/panel_axes.h"

/// The words and lines that explain a panel.
namespace retryscope {

/// It says so if the scale is a log one.
[[nodiscard]] QString titleOf(const Axis& axis);

/// The y axis's title, which reads better level, and a key to the panel's line and bands.
void paintHeading(QPainter& painter, const QRectF& box, const Panel& panel, bool isSampled,
                  const ChartTheme& theme);

/// The rules that are in range, each with its label unless that would cover another.
void paintRules(QPainter& painter, const QList<Rule>& rules, const QList<PanelFrame>& frames,
                const ChartTheme& theme);

} // namespace retryscope
