#pragma once

#include "core/plot/plotter.h"
#include "ui/document/latest_job.h"

#include <QTimer>

#include <atomic>
#include <chrono>

namespace retryscope {

class Document;

/// Keeps a plot up with a document, off the GUI thread. A simulation comes first from a couple of
/// runs, and then again from more, unless it has proved quick enough to go without.
class PlotFeed : public QObject {
    Q_OBJECT

public:
    explicit PlotFeed(Document& document, QObject* parent = nullptr);

    /// Calls `use` once the newest plot is the final one, which may be at once.
    void whenSettled(std::function<void()> use);
    [[nodiscard]] bool isSettled() const;
    /// Whether the last plot is of an earlier request.
    [[nodiscard]] bool isBehind() const { return m_shownEdition != m_edition; }

signals:
    void plotted(const retryscope::Plot& plot, const retryscope::View& view);
    /// A percentage while work takes long enough to notice; -1 when it has ended.
    void progressed(int percent);

private:
    struct Answer {
        Result<Plot> plot;
        View view;
        int pass = 0;
        int edition = 0;
        std::chrono::nanoseconds took = {};
        bool isFresh = false; ///< False if it was all remembered, so that its time says nothing.
    };

    void followWorkspace();
    void request();
    [[nodiscard]] LatestJob<Answer>::Work work(int pass);
    void take(const Answer& answer);

    Document& m_document;
    std::shared_ptr<Plotter> m_plotter = std::make_shared<Plotter>(); ///< Only jobs touch it.
    std::shared_ptr<std::atomic<double>> m_progress = std::make_shared<std::atomic<double>>();
    PlotRequest m_request;
    int m_edition = 0; ///< Counts the requests.
    int m_shownEdition = 0;
    bool m_isSharpening = false; ///< Whether the job improves on a picture that is already shown.
    bool m_isQuick = false;      ///< Whether the last final pass was too quick to need a rough one.
    bool m_isSettled = false;
    std::vector<std::function<void()>> m_waiting;
    LatestJob<Answer> m_job;
    QTimer m_patience; ///< Runs while a job that may be slow holds up the newest picture.
    QTimer m_ticker;
};

} // namespace retryscope
