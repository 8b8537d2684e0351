#pragma once

#include <QWidget>

namespace retryscope {

class Document;

/// The chart of a document, under its view tabs and the controls of its scenario.
class ChartPane : public QWidget {
public:
    explicit ChartPane(Document& document, QWidget* parent = nullptr);

    /// The views, the scales and zooming, with separators between them.
    [[nodiscard]] QList<QAction*> viewActions() const;
    /// Exporting to a file, and copying to the clipboard.
    [[nodiscard]] QList<QAction*> exportActions() const;
};

} // namespace retryscope
