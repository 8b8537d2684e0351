#pragma once

#include <QWidget>

namespace retryscope {

class Document;

/// The visible policies' schedules side by side, with the controls that shape the table.
class TablePane : public QWidget {
public:
    explicit TablePane(Document& document, QWidget* parent = nullptr);

    /// Columns, durations, the difference from the first policy, and clock times.
    [[nodiscard]] QList<QAction*> viewActions() const;
    /// CSV and Markdown. Each asks for a file.
    [[nodiscard]] QList<QAction*> exportActions() const;
    /// Copies the selected cells, or all if none are. Its shortcut works while the table has focus.
    [[nodiscard]] QAction* copyAction() const;
};

} // namespace retryscope
