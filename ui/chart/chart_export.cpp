#include "chart_export.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "ui/chart/chart_renderer.h"
#include "ui/chart/trace_painter.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

#include <cmath>

namespace retryscope {
namespace {

/// Text has its natural size in a picture that lies between these. A larger picture is a sharper
/// version of the same one, and a smaller picture a miniature.
constexpr QSizeF largestLayout{960, 540};
constexpr QSizeF smallestLayout{560, 360};

bool endsIn(const QString& path, const char* suffix)
{
    return path.endsWith(QLatin1String(suffix), Qt::CaseInsensitive);
}

Status checkSize(QSize size)
{
    if (size.isEmpty() || std::max(size.width(), size.height()) > limits::imageSide) {
        return Error{Tr::tr("An image must be from 1 to %1 pixels a side, and %2×%3 is not.")
                         .arg(formatCount(limits::imageSide))
                         .arg(size.width())
                         .arg(size.height())};
    }
    return done;
}

void paintPicture(QPaintDevice& device, const Plot& plot, const ExportOptions& options)
{
    const QSizeF size = options.size;
    const auto scaleTo = [&](QSizeF layout) {
        return std::min(size.width() / layout.width(), size.height() / layout.height());
    };
    const qreal zoomOut = plot.traces.size() > crowd ? 1.6 : 1; // Room for a long legend.
    const qreal scale =
        std::max(scaleTo(largestLayout * zoomOut), std::min(scaleTo(smallestLayout), 1.0));
    const ChartTheme theme = ChartTheme::forExport(options.dark);
    QPainter painter(&device);
    painter.fillRect(QRect({}, options.size), theme.background);
    painter.scale(scale, scale);
    ChartRenderer(theme, ChartRenderer::Use::Picture).paint(painter, plot, (size / scale).toSize());
}

QByteArray svgOf(const Plot& plot, const ExportOptions& options)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96); // That of CSS, so that a browser shows it at the size asked for.
    svg.setSize(options.size);
    svg.setViewBox(QRect({}, options.size));
    svg.setTitle(plot.title);
    svg.setDescription(Tr::tr("Made with retryscope"));
    paintPicture(svg, plot, options);
    return buffer.data();
}

Status writePng(const QImage& image, const QString& path)
{
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        return Error{.message = Tr::tr("The image could not be encoded as PNG."),
                     .kind = Error::Kind::System};
    return writeFile(path, buffer.data());
}

} // namespace

Status checkExport(const QString& path, QSize size)
{
    if (!endsIn(path, ".png") && !endsIn(path, ".svg"))
        return Error{
            Tr::tr("The name of a chart's file must end in .png or .svg, and “%1” does not.")
                .arg(path)};
    return checkSize(size);
}

Status exportChart(const Plot& plot, const QString& path, const ExportOptions& options)
{
    const auto write = prepareExport(plot, path, options);
    return write ? (*write)() : write.error();
}

Result<std::function<Status()>> prepareExport(const Plot& plot, const QString& path,
                                              const ExportOptions& options)
{
    using Work = std::function<Status()>;
    RETURN_IF_ERROR(checkExport(path, options.size));
    if (endsIn(path, ".svg"))
        return Work([path, svg = svgOf(plot, options)] { return writeFile(path, svg); });
    const Result<QImage> image = chartImage(plot, options);
    RETURN_IF_ERROR(image);
    return Work([path, image = *image] { return writePng(image, path); });
}

Result<std::function<Status()>> prepareReport(Dossier dossier, const QString& path)
{
    if (!endsIn(path, ".html") && !endsIn(path, ".htm"))
        return Error{
            Tr::tr("The name of a report's file must end in .html, and “%1” does not.").arg(path)};
    for (const auto& [part, plot] : dossier.plots.asKeyValueRange()) {
        // A long legend needs a higher picture.
        const int height =
            900 + 60 * static_cast<int>(std::clamp<qsizetype>(plot.traces.size() - 3, 0, 6));
        const QString svg = QString::fromUtf8(svgOf(plot, {{1600, height}}));
        dossier.parts[part].svg = svg.sliced(svg.indexOf("<svg"));
    }
    return std::function<Status()>([path, dossier] {
        return streamFile(path,
                          [&](QTextStream& out) { writeHtml(out, dossier.title, dossier.parts); });
    });
}

Result<QImage> chartImage(const Plot& plot, const ExportOptions& options)
{
    RETURN_IF_ERROR(checkSize(options.size));
    QImage image(options.size, QImage::Format_RGB32);
    if (image.isNull()) {
        return Error{.message = Tr::tr("There is not enough memory for an image of %1×%2 pixels.")
                                    .arg(options.size.width())
                                    .arg(options.size.height()),
                     .kind = Error::Kind::System};
    }
    paintPicture(image, plot, options);
    return image;
}

} // namespace retryscope
