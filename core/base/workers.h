#pragma once

#include <QThreadPool>

namespace retryscope {

/// The threads for all of our own background work. They are not Qt's global pool, because QPainter
/// and QImage wait for that pool on the GUI thread: a long job there would freeze the window.
[[nodiscard]] QThreadPool* workers();

} // namespace retryscope
