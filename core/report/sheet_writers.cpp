#include "sheet_writers.h"

#include "core/base/workers.h"
#include "core/text/plain_text.h"

#include <QTextStream>

#include <algorithm>
#include <numeric>
#include <span>

namespace retryscope {
namespace {

using Column = Sheet::Column;

constexpr int gap = 2;

/// Fewer rows than this are not worth another thread.
constexpr int rowsInBlock = 256;

/// Writes what `append` adds for each row. Blocks of rows are made on all cores, a few at a time.
void writeRows(QTextStream& out, int rows, const std::function<void(QString&, int row)>& append)
{
    constexpr int mostBlocks = 16;
    for (int first = 0; first < rows; first += mostBlocks * rowsInBlock) {
        const int blocks = std::min(mostBlocks, (rows - first + rowsInBlock - 1) / rowsInBlock);
        std::vector<QString> texts(blocks);
        forEachOnCores(blocks, blocks, [&](qsizetype block) {
            QString text;
            const int start = first + static_cast<int>(block) * rowsInBlock;
            for (int row = start; row < std::min(rows, start + rowsInBlock); ++row)
                append(text, row);
            texts[block] = std::move(text);
        });
        for (const QString& text : texts)
            out << text;
    }
}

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
    QList<int> widths(sheet.columns.size());
    const std::span all(widths.data(), widths.size());
    forEachOnCores(widths.size(), sheet.rows / rowsInBlock, [&](qsizetype i) {
        const Column& column = sheet.columns[i];
        int width = terminalWidth(printable(column.title));
        for (int row = 0; row < sheet.rows; ++row)
            width = std::max(width, terminalWidth(printable(cellText(column.cell(row)))));
        all[i] = width;
    });
    for (const Group& group : groupsOf(sheet))
        widths[group.first] +=
            std::max(0, terminalWidth(group.heading) - groupWidth(group, widths));
    return widths;
}

void endLine(QString& text)
{
    while (text.endsWith(u' '))
        text.chop(1);
    text += u'\n';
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
    endLine(line);
    if (!line.trimmed().isEmpty())
        out << line;
}

void appendSeparated(QString& text, const Sheet& sheet, QChar separator, const auto& cellOf)
{
    for (const Column& column : sheet.columns) {
        if (&column != sheet.columns.constData())
            text += separator;
        const SheetCell cell = cellOf(column);
        const auto* words = std::get_if<QString>(&cell);
        text += words ? spreadsheetText(*words, separator) : cellText(cell);
    }
    text += u'\n';
}

void writeSeparated(QTextStream& out, const Sheet& sheet, QChar separator, const auto& cellOf)
{
    QString line;
    appendSeparated(line, sheet, separator, cellOf);
    out << line;
}

void writeSeparatedRows(QTextStream& out, const Sheet& sheet, QChar separator)
{
    writeRows(out, sheet.rows, [&](QString& text, int row) {
        appendSeparated(text, sheet, separator, [row](const Column& c) { return c.cell(row); });
    });
}

} // namespace

void writeAligned(QTextStream& out, const Sheet& sheet)
{
    const QList<int> widths = columnWidths(sheet);
    const auto appendLine = [&](QString& lines, const auto& textOf) {
        for (int i = 0; i < widths.size(); ++i) {
            const QString text = printable(textOf(sheet.columns[i]));
            const int room = widths[i] - terminalWidth(text);
            const int before = sheet.columns[i].isProse ? 0 : room;
            lines.resize(lines.size() + before, u' ');
            lines += text;
            lines.resize(lines.size() + room - before + gap, u' ');
        }
        endLine(lines);
    };
    writeGroupHeadings(out, sheet, widths);
    QString titles;
    appendLine(titles, [](const Column& column) { return column.title; });
    out << titles;
    writeRows(out, sheet.rows, [&](QString& lines, int row) {
        appendLine(lines, [row](const Column& column) { return cellText(column.cell(row)); });
    });
}

void writeMarkdown(QTextStream& out, const Sheet& sheet)
{
    const auto appendLine = [&](QString& lines, const auto& textOf) {
        for (const Column& column : sheet.columns)
            lines.append(u"| ").append(markdownText(textOf(column))).append(u' ');
        lines.append(u"|\n");
    };
    QString heading;
    appendLine(heading, [](const Column& column) { return column.fullTitle(); });
    appendLine(heading, [](const Column& column) { return column.isProse ? ":---" : "---:"; });
    out << heading;
    writeRows(out, sheet.rows, [&](QString& lines, int row) {
        appendLine(lines, [row](const Column& column) { return cellText(column.cell(row)); });
    });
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
