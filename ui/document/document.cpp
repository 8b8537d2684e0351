#include "document.h"

#include "core/base/tr.h"
#include "core/chain/chain.h"
#include "ui/document/tracker.h"

#include <QUndoStack>

#include <algorithm>

namespace retryscope {

using namespace std::chrono_literals;

/// The one undo command. Workspaces share whatever an edit left alone, so two copies are cheap.
class Document::Edit : public QUndoCommand {
public:
    struct State {
        Workspace workspace;
        int currentId;
    };

    Edit(Document& document, const QString& label, State after, Gesture gesture)
        : QUndoCommand(label), m_document(document),
          m_before{document.workspace(), document.currentId()}, m_after(std::move(after)),
          m_gesture(gesture)
    {
    }

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }
    [[nodiscard]] int id() const override { return m_gesture == 0 ? -1 : m_gesture; }

    bool mergeWith(const QUndoCommand* later) override
    {
        m_after = static_cast<const Edit*>(later)->m_after;
        setObsolete(withViewOf(m_after.workspace, m_before.workspace) == m_before.workspace);
        return true;
    }

private:
    void restore(const State& state)
    {
        m_document.apply(withViewOf(state.workspace, m_document.workspace()), state.currentId);
    }

    Document& m_document;
    State m_before;
    State m_after;
    Gesture m_gesture;
};

Document::Gesture Document::newGesture()
{
    static Gesture last = 0;
    return ++last;
}

Document::Document(Workspace workspace, QObject* parent)
    : QObject(parent), m_undoStack(new QUndoStack(this))
{
    m_announcement.setSingleShot(true);
    m_announcement.callOnTimeout(this, &Document::outcomesChanged);
    reset(std::move(workspace));
}

Document::~Document() = default;

void Document::reset(Workspace workspace)
{
    m_undoStack->clear();
    m_trackers.clear();
    m_opening.reset();
    m_workspace = std::move(workspace);
    m_current = m_workspace.entries.isEmpty() ? -1 : 0;
    track();
    m_announcement.start(0);
    selectRetry(0);
    showRun({});
    emit replaced();
    emit workspaceChanged();
    emit currentChanged();
}

const Workspace& Document::workspace() const
{
    return m_workspace;
}

QUndoStack* Document::undoStack() const
{
    return m_undoStack;
}

bool Document::isModified() const
{
    return !m_undoStack->isClean();
}

void Document::edit(const QString& label, const Workspace& next, Gesture gesture)
{
    push(label, next, currentId(), gesture);
}

void Document::editPolicy(const QString& label, const Policy& next, Gesture gesture)
{
    if (m_current < 0)
        return;
    Workspace workspace = m_workspace;
    workspace.entries[m_current].policy = next;
    edit(label, workspace, gesture);
}

Status Document::addPolicies(const QList<Policy>& policies)
{
    const Result<Workspace> next = withPolicies(m_workspace, policies);
    RETURN_IF_ERROR(next);
    push(policies.size() == 1 ? Tr::tr("Add policy") : Tr::tr("Add policies"), *next,
         m_workspace.nextId, 0);
    return done;
}

Status Document::bringPolicies(const QList<Policy>& policies)
{
    Workspace kept = m_workspace;
    const bool isOpening = policiesOf(kept) == QList{m_opening.value_or(Policy{})};
    const QList<Goal> goals = isOpening ? kept.entries.takeFirst().goals : QList<Goal>();
    // Every policy in sight is a layer of the chain.
    const bool isChain = areNested(policies);
    for (Entry& entry : kept.entries)
        entry.visible &= !isChain;
    Result<Workspace> next = withPolicies(kept, policies);
    RETURN_IF_ERROR(next);
    if (isOpening) {
        for (Entry& entry : next->entries)
            entry.goals = goals;
        // The opening policy is now replaced, even if the user chose the very same preset.
        m_opening.reset();
    }
    push(policies.size() == 1 ? Tr::tr("Add policy") : Tr::tr("Add policies"), *next,
         m_workspace.nextId, 0);
    if (isChain) {
        Workspace shown = m_workspace;
        shown.chart.view = "chain";
        edit({}, shown);
    }
    return done;
}

void Document::markSaved()
{
    m_opening.reset();
    m_undoStack->setClean();
}

void Document::markOpening()
{
    m_opening = m_workspace.entries.first().policy;
}

void Document::push(const QString& label, const Workspace& next, int nextCurrent, Gesture gesture)
{
    if (const Workspace viewed = withViewOf(m_workspace, next); viewed != m_workspace)
        apply(viewed, currentId());
    if (withViewOf(next, m_workspace) != m_workspace)
        m_undoStack->push(new Edit(*this, label, {next, nextCurrent}, gesture));
}

void Document::apply(Workspace next, int nextCurrent)
{
    const auto selection = [this] { return std::pair(m_current, currentId()); };
    const auto listing = [this] {
        QList<std::tuple<int, bool, QString>> rows;
        for (const Entry& entry : std::as_const(m_workspace.entries))
            rows.emplace_back(entry.id, entry.visible, entry.policy.name);
        return rows;
    };
    const auto oldSelection = selection();
    const auto oldListing = listing();

    m_workspace = std::move(next);
    const int found = indexOfId(m_workspace.entries, nextCurrent);
    const auto last = static_cast<int>(m_workspace.entries.size()) - 1;
    m_current = found >= 0 ? found : std::min(std::max(m_current, 0), last);
    track();
    if (listing() != oldListing)
        m_announcement.start(0);
    emit workspaceChanged();
    if (selection() != oldSelection)
        emit currentChanged();
}

void Document::track()
{
    const QList<Entry>& entries = m_workspace.entries;
    std::erase_if(m_trackers, [&](const auto& t) { return indexOfId(entries, t.first) < 0; });
    for (const Entry& entry : entries) {
        std::unique_ptr<Tracker>& tracker = m_trackers[entry.id];
        if (!tracker)
            tracker = std::make_unique<Tracker>([this, id = entry.id] { announceOutcome(id); });
        tracker->follow(entry.policy, m_workspace.unlimitedRows);
    }
}

void Document::announceOutcome(int id)
{
    // Waiting a moment for the others turns a burst of results into one repaint.
    const bool moreToCome = std::ranges::any_of(
        m_trackers, [&](const auto& t) { return t.first != id && t.second->isBusy(); });
    if (!moreToCome)
        m_announcement.start(0);
    else if (!m_announcement.isActive())
        m_announcement.start(50ms);
}

int Document::current() const
{
    return m_current;
}

int Document::currentId() const
{
    return m_current < 0 ? -1 : m_workspace.entries[m_current].id;
}

void Document::setCurrent(int index)
{
    if (index == m_current || index < 0 || index >= m_workspace.entries.size())
        return;
    m_current = index;
    emit currentChanged();
}

const Policy* Document::currentPolicy() const
{
    return m_current < 0 ? nullptr : &m_workspace.entries[m_current].policy;
}

const Document::Outcome& Document::outcome(int index) const
{
    return m_trackers.at(m_workspace.entries[index].id)->outcome();
}

QList<Scheduled> Document::visible() const
{
    QList<Scheduled> shown;
    for (const Entry& entry : m_workspace.entries) {
        const Outcome& known = m_trackers.at(entry.id)->outcome();
        if (!entry.visible || !known.schedule)
            continue;
        shown << Scheduled{entry, known.schedule};
        shown.last().entry.policy = known.policy;
        shown.last().entry.policy.name = entry.policy.name;
    }
    return shown;
}

bool Document::isComputing() const
{
    return m_announcement.isActive() ||
           std::ranges::any_of(m_trackers, [](const auto& t) { return t.second->isBusy(); });
}

std::optional<Error> Document::firstError() const
{
    for (const Entry& entry : m_workspace.entries) {
        if (const std::optional<Error>& error = m_trackers.at(entry.id)->outcome().error;
            error && entry.visible)
            return error->in(entry.policy.name);
    }
    return {};
}

void Document::whenCurrent(QObject* owner, const std::function<void()>& use)
{
    if (!isComputing())
        return use();
    // Queued, so that every view has followed the outcomes first.
    connect(
        this, &Document::outcomesChanged, owner, [this, owner, use] { whenCurrent(owner, use); },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
}

void Document::recompute()
{
    for (const auto& [id, tracker] : m_trackers)
        tracker->recompute();
}

int Document::selectedRetry() const
{
    return m_selectedRetry;
}

void Document::selectRetry(int retry)
{
    if (std::exchange(m_selectedRetry, retry) != retry)
        emit selectedRetryChanged();
}

const std::optional<Run>& Document::sampleRun() const
{
    return m_sampleRun;
}

void Document::showRun(std::optional<Run> run)
{
    if (!run && !m_sampleRun)
        return;
    m_sampleRun = std::move(run);
    emit sampleRunChanged();
}

} // namespace retryscope
