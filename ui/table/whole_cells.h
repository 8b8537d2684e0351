#pragma once

#include "core/report/sheet.h"

class QTableView;

namespace retryscope {

/// Sets up a table of figures that is selected by rows and scrolled by whole cells.
void showWholeCells(QTableView& table);

/// The width that a column needs for any of the cells in sight, or for a usual duration.
[[nodiscard]] int widestCellInSight(const QTableView& table);
/// The same for the rows in sight, from the first of `columns` to the second.
[[nodiscard]] int widestCell(const QTableView& table, std::pair<int, int> columns);

/// Gives all columns one width of at least `least`, so that the right edge never cuts one. If
/// there is room for a `group` of columns, whole groups are in sight.
void shareWidth(QTableView& table, int least, int group = 1);

/// The rows of `sheet` that are selected in `table`; all of them if none is.
[[nodiscard]] Sheet selectedRowsOf(const QTableView& table, const Sheet& sheet);

} // namespace retryscope
