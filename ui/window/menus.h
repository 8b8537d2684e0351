#pragma once

namespace retryscope {

class MainWindow;

/// Gives `window` its menu bar and tool bar.
void addMenus(MainWindow& window);

} // namespace retryscope
