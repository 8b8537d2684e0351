#pragma once

class QWidget;

namespace retryscope {

/// Opens a page on the formula language beside `window`, or raises the one that is open.
void showFormulaHelp(QWidget* window);

void showAbout(QWidget* window);

} // namespace retryscope
