#include "chart_exporter.h"

#include "core/base/tr.h"
#include "ui/chart/chart_canvas.h"
#include "ui/chart/export_dialog.h"
#include "ui/chart/plot_feed.h"
#include "ui/controls/prompts.h"
#include "ui/document/background.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

namespace retryscope {

ChartExporter::ChartExporter(ChartCanvas& canvas, PlotFeed& feed)
    : QObject(&canvas), m_canvas(canvas), m_feed(feed)
{
}

void ChartExporter::ask()
{
    auto* dialog = new ExportDialog(m_canvas.plot(), m_options, &m_canvas);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::finished, this, [this, dialog](int choice) {
        if (choice == QDialog::Rejected)
            return;
        m_options = dialog->options();
        if (choice == ExportDialog::Copy)
            copy();
        else
            askForFile();
    });
    dialog->open();
}

void ChartExporter::copy()
{
    m_feed.whenSettled([this] {
        if (const Result<QImage> image = chartImage(m_canvas.plot(), m_options))
            QGuiApplication::clipboard()->setImage(*image);
        else
            showError(&m_canvas, image.error().message);
    });
}

void ChartExporter::askForFile()
{
    const QString png = Tr::tr("PNG image (*.png)");
    const QString svg = Tr::tr("SVG drawing (*.svg)");
    auto* dialog = new QFileDialog(&m_canvas, Tr::tr("Export Chart"), m_path);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters({png, svg});
    const auto suffixFor = [dialog, svg](const QString& filter) {
        dialog->setDefaultSuffix(filter == svg ? "svg" : "png");
    };
    dialog->selectNameFilter(m_path.endsWith(".svg", Qt::CaseInsensitive) ? svg : png);
    suffixFor(dialog->selectedNameFilter());
    connect(dialog, &QFileDialog::filterSelected, dialog, suffixFor);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        m_path = path;
        m_feed.whenSettled([this, path] { save(path); });
    });
    dialog->open();
}

void ChartExporter::save(const QString& path)
{
    const auto write = prepareExport(m_canvas.plot(), path, m_options);
    if (!write) {
        showError(&m_canvas, write.error().message);
        return;
    }
    inBackground(this, *write, [this](const Status& status) {
        if (!status)
            showError(&m_canvas, status.error().message);
    });
}

} // namespace retryscope
