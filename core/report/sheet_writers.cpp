#include "sheet_writers.h"

#include "core/text/plain_text.h"

#include <QTextStream>

#include <algorithm>
#include <numeric>

namespace retryscope {
namespace {

using Column = Sheet::Column;

constexpr int gap = 2;

/// Neighbouring columns under one heading.
struct Group {
    QString heading;
    int first = 0;
    int count = 0;
};

QList<Group> groupsOf(const Sheet& sheet)
{
    QList<Group> groups;
    for (int i = 0; i < sheet.columns.size(); ++i) {
        const QString heading = printable(sheet.columns[i].group);
        if (groups.isEmpty() || groups.last().heading != heading)
            groups << Group{heading, i};
        ++groups.last().count;
    }
    return groups;
}

int groupWidth(const Group& group, const QList<int>& widths)
{
    const auto first = widths.begin() + group.first;
    return std::accumulate(first, first + group.count, gap * (group.count - 1));
}

QList<int> columnWidths(const Sheet& sheet)
{
    QList<int> widths;
    for (const Column& column : sheet.columns) {
        int width = terminalWidth(printable(column.title));
        for (int row = 0; row < sheet.rows; ++row)
            width = std::max(width, terminalWidth(printable(cellText(column.cell(row)))));
        widths << width;
    }
    for (const Group& group : groupsOf(sheet))
        widths[group.first] +=
            std::max(0, terminalWidth(group.heading) - groupWidth(group, widths));
    return widths;
}

void writeTrimmedLine(QTextStream& out, QStringView line)
{
    while (line.endsWith(u' '))
        line.chop(1);
    out << line << '\n';
}

/// `---- Delay ----`
QString ruled(const QString& heading, int width)
{
    const int room = width - terminalWidth(heading);
    if (heading.isEmpty() || room < 4)
        return QString(room, u' ') + heading;
    return QString(room / 2 - 1, u'-') + u' ' + heading + u' ' + QString((room - 1) / 2, u'-');
}

void writeGroupHeadings(QTextStream& out, const Sheet& sheet, const QList<int>& widths)
{
    QString line;
    for (const Group& group : groupsOf(sheet))
        line += ruled(group.heading, groupWidth(group, widths)) + QString(gap, u' ');
    if (!line.trimmed().isEmpty())
        writeTrimmedLine(out, line);
}

void writeSeparated(QTextStream& out, const Sheet& sheet, QChar separator, const auto& cellOf)
{
    for (const Column& column : sheet.columns) {
        if (&column != sheet.columns.constData())
            out << separator;
        const SheetCell cell = cellOf(column);
        const auto* text = std::get_if<QString>(&cell);
        out << (text ? spreadsheetText(*text, separator) : cellText(cell));
    }
    out << '\n';
}

void writeSeparatedRows(QTextStream& out, const Sheet& sheet, QChar separator)
{
    for (int row = 0; row < sheet.rows; ++row)
        writeSeparated(out, sheet, separator, [row](const Column& c) { return c.cell(row); });
}

} // namespace

void writeAligned(QTextStream& out, const Sheet& sheet)
{
    const QList<int> widths = columnWidths(sheet);
    const auto writeLine = [&](const auto& textOf) {
        QString line;
        for (int i = 0; i < widths.size(); ++i) {
            const QString text = printable(textOf(sheet.columns[i]));
            const int room = widths[i] - terminalWidth(text);
            const int before = sheet.columns[i].isProse ? 0 : room;
            line.resize(line.size() + before, u' ');
            line += text;
            line.resize(line.size() + room - before + gap, u' ');
        }
        writeTrimmedLine(out, line);
    };
    writeGroupHeadings(out, sheet, widths);
    writeLine([](const Column& column) { return column.title; });
    for (int row = 0; row < sheet.rows; ++row)
        writeLine([row](const Column& column) { return cellText(column.cell(row)); });
}

void writeMarkdown(QTextStream& out, const Sheet& sheet)
{
    const auto writeLine = [&](const auto& textOf) {
        for (const Column& column : sheet.columns)
            out << "| " << markdownText(textOf(column)) << ' ';
        out << "|\n";
    };
    writeLine([](const Column& column) { return column.fullTitle(); });
    writeLine([](const Column& column) { return column.isProse ? ":---" : "---:"; });
    for (int row = 0; row < sheet.rows; ++row)
        writeLine([row](const Column& column) { return cellText(column.cell(row)); });
}

void writeCsv(QTextStream& out, const QList<Sheet>& sheets)
{
    if (sheets.isEmpty())
        return;
    writeSeparated(out, sheets.first(), u',', [](const Column& column) {
        return column.group.isEmpty() ? column.title : column.group + u'_' + column.title;
    });
    for (const Sheet& sheet : sheets)
        writeSeparatedRows(out, sheet, u',');
}

void writeCells(QTextStream& out, const Sheet& sheet)
{
    writeSeparated(out, sheet, u'\t', [](const Column& column) { return column.group; });
    writeSeparated(out, sheet, u'\t', [](const Column& column) { return column.title; });
    writeSeparatedRows(out, sheet, u'\t');
}

} // namespace retryscope
