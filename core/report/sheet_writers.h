#pragma once

#include "core/report/sheet.h"

class QTextStream;

/// A sheet in each plain format. None of them holds more than a row in memory.
namespace retryscope {

/// Aligned for a terminal, with each group's heading ruled above its columns.
void writeAligned(QTextStream& out, const Sheet& sheet);

void writeMarkdown(QTextStream& out, const Sheet& sheet);

/// The rows of all `sheets`, which have the same columns, under names such as `cumulative_p95`.
void writeCsv(QTextStream& out, const QList<Sheet>& sheets);

/// Under two lines of headings and parted by tabs, as spreadsheets paste them.
void writeCells(QTextStream& out, const Sheet& sheet);

} // namespace retryscope
