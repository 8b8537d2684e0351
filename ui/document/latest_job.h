#pragma once

#include "core/base/workers.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>
#include <stop_token>

namespace retryscope {

/// Runs work off the GUI thread, one job at a time. A newer job replaces the one that is waiting.
/// Work must hold its inputs by value, because it can outlive whoever asked for it.
template <typename T>
class LatestJob {
public:
    using Work = std::function<T(const std::stop_token&)>;

    /// `deliver` gets each result on the GUI thread, unless its job was stopped.
    explicit LatestJob(std::function<void(const T&)> deliver)
    {
        QObject::connect(&m_watcher, &QFutureWatcherBase::finished, &m_watcher,
                         [this, deliver = std::move(deliver)] {
                             const bool wanted = !m_stop.stop_requested();
                             const std::shared_ptr<const T> result = m_watcher.result();
                             m_running = false;
                             startWaiting();
                             if (wanted)
                                 deliver(*result);
                         });
    }
    ~LatestJob() { m_stop.request_stop(); }
    Q_DISABLE_COPY_MOVE(LatestJob)

    /// Lets the running job finish first, so that the picture keeps moving during a drag.
    void queue(Work work)
    {
        m_waiting = std::move(work);
        if (!m_running)
            startWaiting();
    }

    /// Stops the running job, whose result is no longer worth waiting for.
    void restart(Work work)
    {
        cancel();
        queue(std::move(work));
    }

    void cancel()
    {
        m_waiting = nullptr;
        m_stop.request_stop();
    }

    [[nodiscard]] bool isBusy() const { return m_running; }

private:
    void startWaiting()
    {
        if (!m_waiting)
            return;
        m_running = true;
        m_stop = {};
        m_watcher.setFuture(QtConcurrent::run(
            workers(), [work = std::exchange(m_waiting, nullptr), stop = m_stop.get_token()] {
                return std::make_shared<const T>(work(stop));
            }));
    }

    QFutureWatcher<std::shared_ptr<const T>> m_watcher;
    std::stop_source m_stop;
    Work m_waiting;
    bool m_running = false;
};

} // namespace retryscope
