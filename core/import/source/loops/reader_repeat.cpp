#include "core/base/tr.h"
#include "core/import/source/attempt_timeout.h"
#include "core/import/source/loops/cycle_reader.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope::loops {
namespace {

/// The question on `path` that shows a call to have failed. Of a call that is made again after a
/// sleep, a plain “no” will do, or any question if the code there speaks of retrying.
const OpenQuestion* failedOn(const SourceFile& file, const Path& path)
{
    auto failed = std::ranges::find(path.questions, Sense::Failure, &OpenQuestion::sense);
    if (failed != path.questions.end())
        return &*failed;
    const auto sleep = std::ranges::find(path.events, TurnEvent::Is::Sleep, &TurnEvent::is);
    const Tree* branch =
        sleep == path.events.end() ? nullptr : file.enclosing(*sleep->node, Kind::If);
    if (!branch)
        return nullptr;
    const bool isSaid = speaksOfRetrying(file.textOf(*branch));
    failed = std::ranges::find_if(path.questions, [&](const OpenQuestion& question) {
        const auto first = std::ranges::find(path.events, question.subject, &TurnEvent::key);
        return question.about == OpenQuestion::About::Outcome && first < sleep &&
               (isSaid || question.sense() == Sense::NotYet) &&
               !question.key.startsWith("throws ") &&
               std::ranges::find(sleep, path.events.end(), question.subject, &TurnEvent::key) !=
                   path.events.end();
    });
    return failed == path.questions.end() ? nullptr : &*failed;
}

/// Whether `sleep` stands in a helper that does other work than `operation` on `path`, and so
/// belongs to that work.
bool endsOtherWork(const SourceFile& file, const Path& path, const Tree& sleep, const Tree& block,
                   const QString& operation)
{
    const Tree* helper = file.enclosing(sleep, Kind::Function);
    const auto isInside = [&](const TurnEvent& event) {
        return event.is == TurnEvent::Is::Attempt && contains(*helper, *event.node);
    };
    const auto isOwn = [&](const TurnEvent& event) {
        return isInside(event) && event.key == operation;
    };
    return helper && !contains(block, sleep) && std::ranges::any_of(path.events, isInside) &&
           std::ranges::none_of(path.events, isOwn);
}

/// Whether `sleep` stands in a function that is named for other work, and not after a failure.
bool pacesWork(CodeSurvey& survey, const Tree& sleep)
{
    const SourceFile& file = survey.file();
    const Tree& helper = *file.enclosing(sleep, Kind::Function);
    const QString name = file.nameOf(helper);
    const Tree* branch = file.enclosing(sleep, Kind::If);
    const Tree* handler = file.enclosing(sleep, Kind::Catch);
    const auto namesFailure = [](const QString& path) { return sounds(Word::Failure, path); };
    const bool isOnFailure =
        (handler && contains(helper, *handler)) ||
        (branch && contains(helper, *branch) &&
         (std::ranges::any_of(code::pathsIn(branch->children[0]), namesFailure) ||
          speaksOfRetrying(file.textOf(*branch))));
    return !isOnFailure && survey.traitsOf(helper).operates && !sounds(Word::Delay, name) &&
           !sounds(Word::Retry, name);
}

/// Whether `block` neither reads the result of `call` nor catches its failure. What follows such a
/// call is no retry of it.
bool isUnwatched(const SourceFile& file, const Tree& block, const Tree& call)
{
    if (!contains(block, call) || isUsed(file, call))
        return false;
    for (const Tree* guard = file.enclosing(call, Kind::Try); guard && contains(block, *guard);
         guard = file.enclosing(*guard, Kind::Try)) {
        if (contains(guard->children[0], call))
            return false;
    }
    const Tree* around = &call;
    while (around != &block && around && !isSuppressing(*around))
        around = file.parentOf(*around);
    return around == &block || !around;
}

} // namespace

/// The same call, written again after each sleep.
std::optional<Site> CycleReader::readRepeat()
{
    Paths paths;
    for (const World& world :
         m_machine.exploreAll(m_before.variables, [this] { m_machine.turn(m_cycle); }))
        paths.insert(paths.end(), world.paths.begin(), world.paths.end());
    code::Terms best;
    const Path* chosen = nullptr;
    bool canSkip = false;
    bool differs = false;
    bool hasHastyOther = false;
    for (const Path& path : paths) {
        const OpenQuestion* failed = failedOn(m_file, path);
        canSkip |= !waitsOf(path, {}).before && !failed;
        if (!failed)
            continue;
        code::Terms delays;
        std::optional<Term> slept;
        bool hasPrepared = false;
        bool isFallback = false;
        for (const TurnEvent& event : path.events) {
            isFallback |= event.is == TurnEvent::Is::Sleep &&
                          endsOtherWork(m_file, path, *event.node, *m_cycle.node, failed->subject);
            if (event.is == TurnEvent::Is::Sleep && slept)
                slept = slept->text == u"0" ? event.term : code::infix("+", *slept, event.term);
            if (event.is != TurnEvent::Is::Attempt)
                continue;
            // Other work on both sides of the sleep makes it a fallback, and not a retry.
            if (event.key != failed->subject) {
                isFallback |= hasPrepared && slept && !slept->is(0);
                hasPrepared |= !slept && m_file.enclosing(*event.node, Kind::Try);
                continue;
            }
            if (slept && !isFallback)
                delays.push_back(*slept);
            if (isUnwatched(m_file, *m_cycle.node, *event.node))
                break;
            slept = Term();
        }
        const auto isWait = [](const Term& each) { return !each.is(0); };
        if (std::ranges::any_of(delays, isWait) &&
            (delays.size() > best.size() || (chosen->isHinted && !path.isHinted))) {
            best = delays;
            chosen = &path;
            differs = false;
        }
        // One handler may wait before the call is made again, and another not.
        const bool isHasty = !delays.empty() && std::ranges::none_of(delays, isWait) &&
                             failed->key.startsWith("throws ");
        hasHastyOther |= isHasty;
        differs |= !path.isHinted && delays.size() == best.size() && !isHasty &&
                   !std::ranges::equal(delays, best, {}, &Term::text, &Term::text);
    }
    if (!chosen || !canSkip || failedOn(m_file, *chosen)->subject.contains(".as_"))
        return {};
    for (const TurnEvent& event : chosen->events) {
        if (event.is != TurnEvent::Is::Sleep)
            continue;
        // A helper that calls itself again is a site of its own, however often it is used.
        const Tree* helper = m_file.enclosing(*event.node, Kind::Function);
        if (helper && !contains(*m_cycle.node, *event.node) &&
            m_survey.reaches(*helper, *clausesOf(m_file, *helper)[0]))
            return {};
        if (helper && !contains(*m_cycle.node, *event.node) && pacesWork(m_survey, *event.node))
            return {};
        m_evidence << m_file.lineOf(*event.node);
    }
    if (chosen->isHinted)
        return siteOf(
            Error{Tr::tr("It waits as long as the failure says, and has no delay of its own.")});
    if (differs)
        return siteOf(Error{Tr::tr("It retries differently for different failures.")});
    if (!chosen->problem.isEmpty())
        return siteOf(lacking(chosen->problem, chosen->missing));
    Policy policy =
        m_draft.policy(best.size() == 1 ? best[0] : code::lookup(best, retryNumber(-1, 1)), true);
    policy.retries = static_cast<int>(best.size());
    if (hasHastyOther)
        m_remarks << hastyOther(m_file.lineOf(*m_cycle.node));
    const auto attempt =
        std::ranges::find(chosen->events, failedOn(m_file, *chosen)->subject, &TurnEvent::key);
    if (attempt != chosen->events.end())
        m_evidence +=
            addAttemptTimeout(policy, m_survey, {attempt->node, {attempt->node}, {}, m_cycle.node});
    return siteOf(policy);
}

/// A branch whose shape shows one more attempt, so that only its wait is to be found.
std::optional<Site> CycleReader::readSecondTry()
{
    std::optional<Term> wait;
    for (const World& world :
         m_machine.exploreAll(m_before.variables, [this] { m_machine.turn(m_cycle); })) {
        for (const Path& path : world.paths) {
            const std::optional<Term> slept = waitsOf(path, {}).before;
            if (!slept || path.isHinted)
                continue;
            if (!path.problem.isEmpty())
                return siteOf(lacking(path.problem, path.missing));
            if (wait && wait->text != slept->text)
                return siteOf(Error{Tr::tr("It retries differently for different failures.")});
            wait = slept;
            m_evidence << m_file.lineOf(
                *std::ranges::find(path.events, TurnEvent::Is::Sleep, &TurnEvent::is)->node);
        }
    }
    if (!wait)
        return {};
    Policy policy = m_draft.policy(*wait, true);
    policy.retries = 1;
    m_evidence +=
        addAttemptTimeout(policy, m_survey, {.site = m_cycle.node, .around = m_cycle.node});
    return siteOf(policy);
}

} // namespace retryscope::loops
