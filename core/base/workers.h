#pragma once

#include <QThreadPool>
#include <QtGlobal>

#include <functional>

namespace retryscope {

/// The threads for all of our own background work. They are not Qt's global pool, because QPainter
/// and QImage wait for that pool on the GUI thread: a long job there would freeze the window.
[[nodiscard]] QThreadPool* workers();

/// Runs `work` on the calling thread and on the workers, `most` threads in all, and waits for them.
/// It is told whether it is on the calling thread, which may itself be a worker.
void onAllCores(const std::function<void(bool isCaller)>& work, qint64 most);

/// Calls `work` with each number below `count`, on up to `most` threads, and waits for them.
void forEachOnCores(qsizetype count, qint64 most, const std::function<void(qsizetype)>& work);

} // namespace retryscope
