#pragma once

#include "core/base/workers.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <memory>

namespace retryscope {

/// Runs `work` off the GUI thread to its end, as writing a file must, and gives its result to
/// `deliver` unless `owner` has gone.
template <typename Work, typename Deliver>
void inBackground(QObject* owner, Work work, Deliver deliver)
{
    using Value = std::invoke_result_t<Work>;
    auto* watcher = new QFutureWatcher<std::shared_ptr<Value>>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, deliver] {
        deliver(*watcher->result());
        watcher->deleteLater();
    });
    watcher->setFuture(
        QtConcurrent::run(workers(), [work] { return std::make_shared<Value>(work()); }));
}

} // namespace retryscope
