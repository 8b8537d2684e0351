#pragma once

#include "ui/chart/chart_export.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;

namespace retryscope {

/// Asks for an export's size and theme, with a preview.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// What `finished` reports, besides `Rejected`.
    enum Choice { Save = Accepted, Copy };

    ExportDialog(Plot plot, const ExportOptions& options, QWidget* parent = nullptr);

    [[nodiscard]] ExportOptions options() const;

private:
    void chooseSize(QSize size);
    void showPreview();

    Plot m_plot;
    QComboBox* m_sizes;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QCheckBox* m_dark;
    QLabel* m_preview;
};

} // namespace retryscope
