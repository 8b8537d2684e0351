#pragma once

#include "core/workspace/workspace.h"

#include <QWidget>

class QActionGroup;
class QTabBar;

namespace retryscope {

class ChartCanvas;
class ChoiceBox;
class Document;
class PlotFeed;
class ScenarioBar;

/// The chart of a document, under its view tabs and the controls of its scenario.
class ChartPane : public QWidget {
    Q_OBJECT

public:
    explicit ChartPane(Document& document, QWidget* parent = nullptr);

    /// The views, the scales and zooming, with separators between them.
    [[nodiscard]] QList<QAction*> viewActions() const { return m_viewActions; }
    /// Exporting to a file, and copying to the clipboard.
    [[nodiscard]] QList<QAction*> exportActions() const { return m_exportActions; }

    /// Whether the chart shows the final plot of the document as it is now.
    [[nodiscard]] bool isSettled() const;

signals:
    void viewShown(bool isByRetry);

private:
    void addViews();
    void addScales();
    /// Each returns the one action that also has a button.
    QAction* addZooming();
    void addExports();
    void addSeparator();
    void layOut(QAction* resetZoom);
    void connectCanvas();
    void choose(const ChartOptions& options);
    void showOptions();

    Document& m_document;
    PlotFeed* m_feed;
    QTabBar* m_tabs;
    ChoiceBox* m_scales;
    ScenarioBar* m_scenario;
    ChartCanvas* m_canvas;
    QActionGroup* m_viewGroup;
    QActionGroup* m_scaleGroup;
    QList<QAction*> m_viewActions;
    QList<QAction*> m_exportActions;
    std::optional<ChartOptions> m_shown;
    int m_gesture = 0;
};

} // namespace retryscope
