#pragma once

#include "core/workspace/workspace.h"

#include <functional>

class QAction;
class QWidget;

namespace retryscope {

class Document;

void editTableOptions(Document& document, const std::function<void(TableOptions&)>& change);

/// A menu of columns, a menu of duration styles, and switches for the difference and for clock
/// times. They belong to `parent`, and follow the document.
[[nodiscard]] QList<QAction*> makeTableOptionActions(Document& document, QWidget* parent);

} // namespace retryscope
