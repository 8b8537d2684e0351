#include "workers.h"

#include <QCoreApplication>
#include <QtConcurrentRun>

#include <atomic>

namespace retryscope {

QThreadPool* workers()
{
    static QThreadPool pool;
    // Jobs use the application's translations, so they must end before it does.
    [[maybe_unused]] static const bool endsInTime = [] {
        qAddPostRoutine([] { pool.waitForDone(); });
        return true;
    }();
    return &pool;
}

void onAllCores(const std::function<void(bool)>& work, qint64 most)
{
    QList<QFuture<void>> others;
    while (others.size() + 1 < std::min<qint64>(workers()->maxThreadCount(), most))
        others << QtConcurrent::run(workers(), work, false);
    work(true);
    // Waiting takes over a task that has not begun, so a full pool cannot block this.
    for (QFuture<void>& other : others)
        other.waitForFinished();
}

void forEachOnCores(qsizetype count, qint64 most, const std::function<void(qsizetype)>& work)
{
    std::atomic<qsizetype> next = 0;
    onAllCores(
        [&](bool) {
            for (qsizetype each = next++; each < count; each = next++)
                work(each);
        },
        std::min<qint64>(count, most));
}

} // namespace retryscope
