#include "report.h"

#include "core/report/sarif.h"
#include "core/report/sheet_writers.h"
#include "core/text/plain_text.h"

#include <QTextStream>

namespace retryscope {
namespace {

QStringList textParagraphs(const Report::Section& section)
{
    QStringList lines;
    if (!section.title.isEmpty())
        lines << printable(section.title);
    for (const QString& line : section.lines)
        lines << printable(line);
    return lines.isEmpty() ? lines : QStringList{lines.join(u'\n')};
}

QStringList markdownParagraphs(const Report::Section& section)
{
    QStringList paragraphs;
    if (!section.title.isEmpty())
        paragraphs << "### " + markdownText(section.title);
    for (const QString& line : section.lines)
        paragraphs << markdownText(line);
    return paragraphs;
}

void writeSections(QTextStream& out, const Report& report, const auto& paragraphs,
                   const auto& writeSheet)
{
    const char* blankLine = "";
    for (const Report::Section& section : report.sections) {
        for (const QString& paragraph : paragraphs(section))
            out << std::exchange(blankLine, "\n") << paragraph << '\n';
        if (section.sheet.rows > 0) {
            out << std::exchange(blankLine, "\n");
            writeSheet(out, section.sheet);
        }
    }
}

} // namespace

void writeReport(QTextStream& out, const Report& report, ReportFormat format)
{
    switch (format) {
    case ReportFormat::Text:
        return writeSections(out, report, textParagraphs, writeAligned);
    case ReportFormat::Markdown:
        return writeSections(out, report, markdownParagraphs, writeMarkdown);
    case ReportFormat::Csv:
        return writeCsv(out, report.records);
    case ReportFormat::Sarif:
        return writeSarif(out, report.findings);
    case ReportFormat::Json:
        JsonWriter json(out);
        json.object({}, [&] { report.json(json); });
        out << '\n';
    }
}

} // namespace retryscope
