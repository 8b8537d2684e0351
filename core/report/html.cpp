#include "html.h"

#include "core/base/tr.h"
#include "core/text/plain_text.h"

#include <QTextStream>

namespace retryscope {
namespace {

constexpr const char* pageStyle = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1c1c22; background: #fff; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.7rem; line-height: 1.2 }
h2 { font-size: 1.25rem; margin-top: 2.2rem; border-bottom: 1px solid #d8d8dc }
h3 { font-size: 1.05rem; margin-top: 1.8rem }
p { margin: .4rem 0 }
svg { display: block; width: 100%; height: auto; margin: 1rem 0 }
pre { background: #f4f4f6; padding: .6rem .8rem; white-space: pre-wrap; font-size: .87rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .8rem 0; font-size: .93rem }
th, td { padding: .15rem .7rem; text-align: right; overflow-wrap: normal }
td { white-space: nowrap }
th { color: #55555c; font-weight: 600; border-bottom: 1px solid #b8b8be; vertical-align: bottom }
.prose { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 8rem }
tbody tr:nth-child(even) { background: #f7f7f9 }
@media print { body { margin: 0; max-width: none; font-size: 10pt } svg, tr, pre { break-inside: avoid } h2, h3 { break-after: avoid } }
)";

QString htmlText(const QString& text)
{
    return printable(text).toHtmlEscaped();
}

void writeHtmlTable(QTextStream& out, const Sheet& sheet)
{
    const auto writeRow = [&](const char* tag, const auto& textOf) {
        out << "<tr>";
        for (const Sheet::Column& column : sheet.columns)
            out << '<' << tag << (column.isProse ? " class=\"prose\">" : ">")
                << htmlText(textOf(column)) << "</" << tag << '>';
        out << "</tr>\n";
    };
    out << "<table>\n<thead>";
    writeRow("th", [](const Sheet::Column& column) { return column.fullTitle(); });
    out << "</thead>\n<tbody>\n";
    for (int row = 0; row < sheet.rows; ++row)
        writeRow("td", [row](const Sheet::Column& column) { return cellText(column.cell(row)); });
    out << "</tbody>\n</table>\n";
}

} // namespace

void writeHtml(QTextStream& out, const QString& title, const QList<PagePart>& parts)
{
    out << "<!DOCTYPE html>\n<html lang=\"" << Tr::tr("en", "the code of this language") << "\">\n"
        << R"(<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
)"
        << "<title>" << htmlText(title) << "</title>\n<style>" << pageStyle
        << "</style>\n</head>\n<body>\n<h1>" << htmlText(title) << "</h1>\n";
    for (const auto& [section, level, code, svg] : parts) {
        if (!section.title.isEmpty())
            out << "<h" << level << '>' << htmlText(section.title) << "</h" << level << ">\n";
        for (const QString& line : section.lines)
            out << "<p>" << htmlText(line) << "</p>\n";
        if (!code.isEmpty())
            out << "<pre>" << code.toHtmlEscaped() << "</pre>\n";
        out << svg;
        if (section.sheet.rows > 0)
            writeHtmlTable(out, section.sheet);
    }
    out << "</body>\n</html>\n";
}

} // namespace retryscope
