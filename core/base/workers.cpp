#include "workers.h"

#include <QCoreApplication>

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

} // namespace retryscope
