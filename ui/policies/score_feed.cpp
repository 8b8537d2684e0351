#include "score_feed.h"

#include "ui/document/document.h"

namespace retryscope {

const Judgement* ScoreFeed::Score::firstMissed() const
{
    const auto missed = std::ranges::find_if(
        judgements, [](const Result<Judgement>& judged) { return judged && !judged->isMet; });
    return missed == judgements.end() ? nullptr : &**missed;
}

ScoreFeed::ScoreFeed(Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_job([this](const std::pair<int, Score>& scored) {
          m_scores.insert(scored.first, scored.second);
          if (!m_job.isBusy())
              startNext();
          emit changed();
      })
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(200));
    m_pause.callOnTimeout(this, [this] {
        m_job.cancel(); // Any job that is still running began before the last edit.
        startNext();
    });
    connect(&document, &Document::workspaceChanged, this, &ScoreFeed::follow);
    connect(&document, &Document::outcomesChanged, this, &ScoreFeed::follow);
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        m_scores.clear();
    });
    follow();
}

const ScoreFeed::Score* ScoreFeed::score(int id) const
{
    const auto found = m_scores.constFind(id);
    return found == m_scores.cend() ? nullptr : &*found;
}

void ScoreFeed::follow()
{
    m_pause.start();
    if (std::exchange(m_isFixing, false))
        m_job.cancel();
    startNext();
}

void ScoreFeed::startNext()
{
    const QList<Scheduled> visible = m_document.visible();
    for (const Scheduled& shown : visible) {
        const Entry& entry = shown.entry;
        if (const Score* known = score(entry.id);
            known && known->policy == entry.policy && known->goals == entry.goals)
            continue;
        return m_job.queue([entry](const std::stop_token& stop) {
            Score fresh{entry.policy, entry.goals, computeWorstCase(entry.policy, stop)};
            for (const Goal& goal : entry.goals)
                fresh.judgements << judge(entry.policy, goal, stop);
            return std::pair(entry.id, fresh);
        });
    }
    for (const Scheduled& shown : m_pause.isActive() ? QList<Scheduled>() : visible) {
        const Score& known = *score(shown.entry.id);
        if (known.fixes || !known.firstMissed())
            continue;
        m_isFixing = true;
        return m_job.queue([id = shown.entry.id, known](const std::stop_token& stop) {
            Score fixed = known;
            fixed.fixes = fixesForGoal(known.policy, known.firstMissed()->goal, known.goals, stop);
            return std::pair(id, fixed);
        });
    }
}

} // namespace retryscope
