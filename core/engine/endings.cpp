#include "endings.h"

#include "core/base/ties.h"
#include "core/engine/run_search.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

/// When the run with these delays gives up.
double endOfRun(const Timing& timing, const std::function<double()>& nextDelay)
{
    Sum clock;
    for (int made = 0;; ++made) {
        clock.add(timing.attempt);
        double delay = 0;
        const Verdict verdict =
            timing.afterFailure(made, clock.value(), [&] { return delay = nextDelay(); });
        clock.add(verdict.wait);
        if (std::isnan(delay) || verdict.kind != Verdict::Kind::Retry)
            return std::isnan(delay) ? undefined : clock.value();
    }
}

class EndingsWalk {
public:
    EndingsWalk(const Engine& engine, const std::function<void(const Piece&)>& visit)
        : m_engine(engine), m_timing(engine.timing()), m_visit(visit), m_late(m_timing.late()),
          m_walk(engine.walk({Detail::Level::Chances, m_late}))
    {
    }

    Result<Endings> walk()
    {
        const auto each = [this] {
            m_timing.looksBack ? followLookingBack() : follow();
            return true;
        };
        Result<Arrival> arrival =
            walkTo(m_engine, *m_walk, m_late, each, {.throughLastWait = true});
        if (arrival && *arrival == Arrival::Passed && m_hasMarked && !m_walk->cut())
            arrival = finishLastWait();
        RETURN_IF_ERROR(arrival);
        if (*arrival == Arrival::OutOfRetries) {
            m_walk->piecesBelow(m_late, [this](const Piece& start) {
                m_timing.waitsAfterLast ? endAfterWait(start) : endAfterAttempt(start);
            });
        }
        if (m_engine.samples())
            visitSearchedExtremes();
        return Endings{*arrival, std::move(m_inTime),
                       *arrival == Arrival::CutShort ? m_walk->cut() : std::nullopt,
                       m_walk->paths()};
    }

private:
    [[nodiscard]] bool isAtRetry() const
    {
        return m_walk->retry() <= m_timing.mostRetries().value_or(limits::retries);
    }

    void follow()
    {
        if (isAtRetry())
            m_inTime.push_back(m_walk->chanceBelow(m_late));
        m_walk->crossings(m_late, [this](const Piece& before, const Piece& after) {
            if (m_timing.waitsAfterLast || !m_timing.looksAhead)
                endAfterWait(after);
            else
                endLookingAhead(before, after);
        });
    }

    void endLookingAhead(const Piece& before, const Piece& after)
    {
        // A lattice can blur the last start past the deadline.
        const double latest = m_timing.deadline - m_timing.attempt;
        Piece last{std::min(before.low, latest), std::min(before.high, latest), after.mass,
                   before.count};
        if (m_timing.cuts && after.count > 0) {
            // A retry that is due exactly at the deadline is waited for, and then cut.
            const double past = tieAbove(m_timing.deadline) - m_timing.attempt;
            if (const std::optional<Piece> tie = after.within(-infinity, past)) {
                end(Piece::at(m_timing.deadline, tie->mass));
                last.mass -= tie->mass;
            }
            if (after.high < past)
                return;
        }
        endAfterAttempt(last);
    }

    /// The runs that cross at this retry still make it, and it is their last.
    void followLookingBack()
    {
        if (std::exchange(m_hasMarked, false))
            endMarked();
        if (isAtRetry())
            m_inTime.push_back(std::exchange(m_goingOn, m_walk->chanceBelow(m_late)));
        if (isAtRetry() && m_timing.waitsAfterLast) {
            m_walk->mark(m_late);
            m_hasMarked = true;
            return;
        }
        m_walk->crossings(m_late, [this](const Piece&, const Piece& after) {
            isAtRetry() ? endAfterAttempt(after) : endAfterWait(after);
        });
    }

    Result<Arrival> finishLastWait()
    {
        const Result<Step> step = m_walk->advance();
        if (!isMade(step))
            return step ? Result(Arrival::CutShort) : step.error();
        endMarked();
        return Arrival::Passed;
    }

    void endMarked()
    {
        m_walk->marked([this](const Piece& next) { endAfterWait(next); });
    }

    void visitSearchedExtremes()
    {
        const auto measure = [this](const auto& nextDelay) {
            return endOfRun(m_timing, nextDelay);
        };
        if (const auto found = searchRuns(m_engine.program(), m_walk->retry() + 1, measure)) {
            m_visit(Piece::at(found->first, 0));
            m_visit(Piece::at(found->second, 0));
        }
    }

    /// These two take the cumulative time of a retry: one that is made, and one that is not.
    void endAfterAttempt(const Piece& start) { end(start.shifted(2 * m_timing.attempt)); }
    void endAfterWait(const Piece& start) { end(start.shifted(m_timing.attempt)); }

    void end(const Piece& time)
    {
        const double cutAt = m_timing.cuts ? tieBelow(m_timing.deadline) : infinity;
        if (time.high < cutAt)
            return m_visit(time);
        const std::optional<Piece> whole = time.within(-infinity, cutAt - tieSlack(cutAt));
        if (whole)
            m_visit(*whole);
        m_visit(Piece::at(m_timing.deadline, time.mass - (whole ? whole->mass : 0)));
    }

    const Engine& m_engine;
    const Timing& m_timing;
    const std::function<void(const Piece&)>& m_visit;
    double m_late;
    std::unique_ptr<Walk> m_walk;
    std::vector<double> m_inTime;
    double m_goingOn = 1; ///< The chance that the next retry is made, when looking back.
    bool m_hasMarked = false;
};

} // namespace

Result<Endings> visitEndings(const Engine& engine, const std::function<void(const Piece&)>& visit)
{
    const Timing& timing = engine.timing();
    if (timing.mostRetries() == 0 && !timing.waitsAfterLast) {
        visit(
            Piece::at(timing.cuts ? std::min(timing.attempt, timing.deadline) : timing.attempt, 1));
        return Endings{};
    }
    return EndingsWalk(engine, visit).walk();
}

} // namespace retryscope
