#pragma once

#include "ui/document/document.h"
#include "ui/document/latest_job.h"

namespace retryscope {

/// Keeps one entry's outcome up with its policy, off the GUI thread.
class Tracker {
public:
    /// `changed` is called whenever the outcome has.
    explicit Tracker(std::function<void()> changed);

    /// Computes nothing if neither has changed in a way that matters.
    void follow(const Policy& policy, int unlimitedRows);
    void recompute();

    [[nodiscard]] const Document::Outcome& outcome() const { return m_outcome; }
    [[nodiscard]] bool isBusy() const { return m_job.isBusy(); }

private:
    struct TrackerQuery {
        Policy policy;
        int unlimitedRows = 0;

        bool operator==(const TrackerQuery&) const = default;
    };
    struct TrackerReply {
        TrackerQuery question;
        Result<std::shared_ptr<const Schedule>> schedule;
    };

    [[nodiscard]] LatestJob<TrackerReply>::Work work() const;
    void take(const TrackerReply& answer);

    std::function<void()> m_changed;
    std::optional<TrackerQuery> m_question;
    Document::Outcome m_outcome;
    LatestJob<TrackerReply> m_job;
    QTimer m_patience; ///< Runs while a stale job holds up the newest one.
};

} // namespace retryscope
