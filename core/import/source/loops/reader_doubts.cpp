#include "core/base/tr.h"
#include "core/import/source/loops/cycle_reader.h"
#include "core/import/source/loops/unseen_ends.h"
#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope::loops {
namespace {

/// Where no sleep is seen, the callee of a call that may hold one; otherwise null.
const Tree* hiddenWait(CodeSurvey& survey, const Failure& failure)
{
    const SourceFile& file = survey.file();
    const auto waits = [&](const Tree* function) { return survey.traitsOf(*function).waits; };
    const auto isDelay = [](const Tree& each) {
        return each.kind == Kind::Name && sounds(Word::Delay, each.text);
    };
    const auto round = std::ranges::find_if(failure.world->paths, goesRound);
    for (const TurnEvent& event : round->events) {
        if (!failure.sleeps.isEmpty() || event.is != TurnEvent::Is::Attempt ||
            event.key == failure.operation)
            continue;
        const Tree& callee = calleeOf(*event.node);
        const bool isStatement = file.parentOf(*event.node)->kind == Kind::Block;
        const bool takesNumber = event.node->isAwaited && event.node->children.size() == 2 &&
                                 event.node->children[1].kind == Kind::Number;
        if (sounds(Word::Delay, callee.text) || takesNumber ||
            (event.node->kind == Kind::Call &&
             std::ranges::any_of(survey.targetsOf(*event.node), waits)) ||
            sounds(Word::Retry, code::pathOf(callee)) ||
            (isStatement && (event.term.is(1) || std::ranges::any_of(callee.children, isDelay) ||
                             std::ranges::any_of(argumentsOf(*event.node), isDelay))))
            return &callee;
    }
    return nullptr;
}

/// In a loop that is not seen to sleep, the callee of a call that is named for waiting, and is not
/// simply the attempt; otherwise null.
const Tree* namedWait(CodeSurvey& survey, const Tree& loop, const Failure& failure)
{
    static const QRegularExpression waiting(R"(\b(wait|pause|park|sleep|backoff|throttle)\b)");
    if (!failure.sleeps.isEmpty())
        return nullptr;
    for (const Tree* node : code::nodesOf(loop)) {
        if (node->kind != Kind::Call || survey.isSleep(*node) || survey.isQuiet(*node) ||
            !wordsOf(node->children[0].text).contains(waiting))
            continue;
        const auto arguments = argumentsOf(*node);
        if (!failure.operation.contains(survey.identityOf(*node)) ||
            std::ranges::find(arguments, Kind::Call, &Tree::kind) != arguments.end())
            return node->children.data();
    }
    return nullptr;
}

/// The callee of a call such as `withTimeout` that is handed all of `loop`; or null.
const Tree* timedBy(const SourceFile& file, const Tree& loop)
{
    static const QRegularExpression helper(R"((^p|\bwith) (timeout|deadline)$)");
    for (const Tree* node = file.parentOf(loop);
         node && (node->kind != Kind::Function || node->text.isEmpty());
         node = file.parentOf(*node)) {
        if (node->kind == Kind::Call && wordsOf(node->children[0].text).contains(helper))
            return node->children.data();
        if (node->kind != Kind::Assign || node->children[0].kind != Kind::Name)
            continue;
        // A future that is given a name first.
        for (const Tree* use : code::nodesOf(*file.parentOf(*node))) {
            if (use->kind == Kind::Call && limitsTime(code::pathOf(use->children[0])) &&
                std::ranges::find(argumentsOf(*use), node->children[0].text, &Tree::text) !=
                    argumentsOf(*use).end())
                return use->children.data();
        }
    }
    return nullptr;
}

/// Whether the object that `call` is made on is given other work before `loop`, which then awaits
/// the effect of that work.
bool worksBetween(const SourceFile& file, const Tree& call, const Tree& loop)
{
    const QString owner = ownerOf(call);
    return !owner.isEmpty() && !isSelfName(owner) &&
           std::ranges::any_of(file.parentOf(loop)->children, [&](const Tree& statement) {
               return statement.kind == Kind::Call && statement.range.start >= call.range.end() &&
                      statement.range.end() <= loop.range.start && ownerOf(statement) == owner &&
                      statement.children[0].text != call.children[0].text;
           });
}

/// Whether `loop` hands a count to a call that throws unless a test holds.
bool assertsCount(const Tree& loop)
{
    static const QRegularExpression asserts(R"(^(assert\w*!?|ensure!|check(State|Argument))$)");
    return std::ranges::any_of(code::nodesOf(loop), [](const Tree* node) {
        return node->kind == Kind::Call && node->children.size() > 1 &&
               node->children[0].text.contains(asserts) && namesRetries(node->children[1]);
    });
}

bool overlapsTicker(const SourceFile& file, const Path& path)
{
    const auto ticks = [&](const TurnEvent& event) {
        return event.is == TurnEvent::Is::Sleep && isTick(file, *event.node);
    };
    return std::ranges::count(path.events, TurnEvent::Is::Sleep, &TurnEvent::is) > 1 &&
           std::ranges::any_of(path.events, ticks);
}

/// Whether `call` is awaited after the failing one in a turn that goes round.
bool isAwaitedLater(const Failure& failure, const TurnEvent& call)
{
    const auto round = std::ranges::find_if(failure.world->paths, goesRound);
    const auto failing = std::ranges::find(round->events, failure.operation, &TurnEvent::key);
    return call.is == TurnEvent::Is::Attempt && call.node->isAwaited &&
           std::ranges::find(failing, round->events.end(), call.key, &TurnEvent::key) !=
               round->events.end();
}

/// Whether the last turn makes only another call, which then may be the real attempt.
bool endsOnOtherCall(const Failure& failure)
{
    const auto isLater = [&](const TurnEvent& event) { return isAwaitedLater(failure, event); };
    return std::ranges::any_of(failure.world->paths, [&](const Path& path) {
        const auto isOwn = [&](const OpenQuestion& question) {
            return question.about == OpenQuestion::About::Outcome &&
                   question.sense() != Sense::Success &&
                   std::ranges::find(path.events, question.subject, &TurnEvent::key) !=
                       path.events.end();
        };
        return !goesRound(path) && waitsOf(path, failure.operation).attempts == 0 &&
               (std::ranges::any_of(path.questions, isOwn) ||
                std::ranges::any_of(path.events, isLater));
    });
}

/// Whether the turn tests what a later call gives, whose function compares a count with a limit.
bool asksAnotherToCount(CodeSurvey& survey, const Failure& failure)
{
    const Path& path = failure.attemptPath();
    const auto counts = [](const Tree* function) {
        return std::ranges::any_of(code::nodesOf(*function), [](const Tree* node) {
            return code::isOrdering(*node) && namesRetries(*node);
        });
    };
    const auto failing = std::ranges::find(path.events, failure.operation, &TurnEvent::key);
    return std::any_of(failing, path.events.end(), [&](const TurnEvent& event) {
        return event.is == TurnEvent::Is::Attempt && event.key != failure.operation &&
               std::ranges::any_of(path.questions,
                                   [&](const OpenQuestion& each) {
                                       return each.subject == event.key &&
                                              !each.key.startsWith("throws ");
                                   }) &&
               std::ranges::any_of(survey.targetsOf(*event.node), counts);
    });
}

/// Whether a recursion waits, and then calls another function that leads back to it from a handler
/// or as its only caller. The run may begin with that function, which makes one attempt more.
bool mayBeginElsewhere(const SourceFile& file, const Cycle& cycle, const Failure& failure,
                       bool isLimited)
{
    const auto isOnlyCalledAfter = [&](const Tree& attempt) {
        const Tree* function = file.enclosing(attempt, Kind::Function);
        const SourceFile::Nodes callers = file.callersOf(*cycle.node);
        return callers.size() == 1 ||
               (function && !callers.empty() && std::ranges::all_of(callers, [&](const Tree* call) {
                    return contains(*function, *call);
                }));
    };
    return cycle.is == Cycle::Is::Recursion &&
           std::ranges::any_of(failure.world->paths, [&](const Path& path) {
               const auto attempt =
                   std::ranges::find(path.events, failure.operation, &TurnEvent::key);
               return attempt != path.events.end() && waitsOf(path, failure.operation).before &&
                      !contains(*cycle.node, *attempt->node) &&
                      (file.enclosing(*attempt->node, Kind::Try) ||
                       (isLimited && isOnlyCalledAfter(*attempt->node)));
           });
}

/// Whether `statement` fills a variable, and the next one is `if (variable) return`.
bool returnsIfItGives(const SourceFile& file, const Tree& statement)
{
    const std::vector<Tree>& siblings = file.parentOf(statement)->children;
    if (statement.kind != Kind::Assign || &statement == &siblings.back())
        return false;
    const Tree& next = *std::next(&statement);
    return next.kind == Kind::If && next.children[0].kind == Kind::Name &&
           next.children[0].text == statement.children[0].text &&
           !next.children[1].children.empty() &&
           next.children[1].children.back().kind == Kind::Return;
}

} // namespace

Status CycleReader::checkUnderstood(const World& world)
{
    for (const Path& path : world.paths) {
        if (!path.problem.isEmpty())
            return lacking(path.problem, path.missing);
    }
    for (const OpenQuestion& question : world.questions()) {
        if (question.about == OpenQuestion::About::Limit)
            return lacking(Tr::tr("It is not clear what ends the retries."), {question.subject});
    }
    if (m_machine.isOverwhelmed())
        return Error{Tr::tr("It has too many branches to follow.")};
    return done;
}

Status CycleReader::checkTurn(const Failure& failure)
{
    for (const Path& path : failure.world->paths) {
        if (path.isHinted)
            return Error{
                Tr::tr("It waits as long as the failure says, and has no delay of its own.")};
        if (waitsOf(path, failure.operation).attempts > 1)
            return Error{Tr::tr("It makes the same call more than once in a turn.")};
        // What such a turn sleeps belongs neither before an attempt nor after one.
        if (const Waits waits = waitsOf(path, failure.operation);
            goesRound(path) && waits.attempts == 0 && waits.before)
            return unclearFailure();
        if (overlapsTicker(m_file, path))
            return Error{Tr::tr("Its waits depend on each other in a way that is not understood.")};
    }
    return done;
}

/// Where the delays come from a library's object, fails unless each failure takes one and then
/// sleeps it. Notes whether the loop ends at once when they run out.
Status CycleReader::checkTakes(const Failure& failure)
{
    const auto isTake = [](const TurnEvent& event) { return event.is == TurnEvent::Is::Take; };
    for (const Path& path : failure.world->paths) {
        const auto take = std::ranges::find_if(path.events, isTake);
        if (take == path.events.end() || !goesRound(path))
            continue;
        const QString method = code::pathOf(calleeOf(*take->node));
        const auto touches = [&](const TurnEvent& event) {
            return event.is == TurnEvent::Is::Attempt && event.key.startsWith(take->key + u'.');
        };
        if (std::ranges::count_if(path.events, isTake) > 1 ||
            std::ranges::any_of(path.events, touches) || waitsOf(path, failure.operation).before)
            return lacking(
                Tr::tr("Its delay comes from “%1”, which is not understood.").arg(method),
                {method});
        Answers answers = failure.world->answers;
        answers[method] = true;
        const World spent = m_machine.explore(answers, m_start, [this] { runUnknownTurn(); });
        m_half = {{}, method};
        m_half->stopsWithDelays = std::ranges::all_of(spent.paths, [&](const Path& each) {
            const Waits waits = waitsOf(each, failure.operation);
            return !goesRound(each) && waits.attempts == 1 && !waits.after;
        });
    }
    return done;
}

/// The call just before a `while` loop that fills the same variables as `attempt`, by the same
/// function with other arguments, for the first test. Null if there is none.
const Tree* CycleReader::primer(const Tree& attempt) const
{
    const Tree& loop = *m_cycle.node;
    const Tree& user = *m_file.parentOf(attempt);
    if (loop.kind != Kind::Loop || user.kind != Kind::Assign || !contains(loop, attempt))
        return nullptr;
    const Tree& target = user.children[0];
    const Tree& first =
        target.kind == Kind::List && !target.children.empty() ? target.children[0] : target;
    const Tree* function = m_file.enclosing(loop, Kind::Function);
    if (!function || !code::pathsIn(loop.children[1]).contains(code::pathOf(first)) ||
        !m_survey.spend(function->range.length / 16))
        return nullptr;
    const Tree* last = nullptr;
    for (const Tree* node : code::nodesOf(*function)) {
        if (node->kind == Kind::Assign && node->range.end() <= loop.range.start &&
            m_file.textOf(node->children[0]) == m_file.textOf(target))
            last = node;
    }
    const Tree* call =
        last && contains(*m_file.parentOf(*last), loop) ? &last->children[1] : nullptr;
    return call && call->kind == Kind::Call &&
                   m_file.textOf(call->children[0]) == m_file.textOf(calleeOf(attempt))
               ? call
               : nullptr;
}

/// Whether a call beside the loop differs from its attempt only in the arguments, and stands where
/// a first or a last attempt would.
bool CycleReader::hasVariantOutside(const Failure& failure)
{
    const Tree& loop = *m_cycle.node;
    const Tree* block = m_file.parentOf(loop);
    const Tree* attempt = nullptr;
    bool waitsFirst = false;
    for (const Path& path : failure.world->paths) {
        const auto event = std::ranges::find(path.events, failure.operation, &TurnEvent::key);
        if (event == path.events.end())
            continue;
        attempt = event->node;
        waitsFirst |= waitsOf(path, failure.operation).before.has_value();
    }
    if (!attempt || !block || !isLoop(loop) || code::pathOf(calleeOf(*attempt)).isEmpty())
        return false;
    if (m_file.parentOf(*block) && m_file.parentOf(*block)->kind == Kind::If)
        block = m_file.parentOf(*m_file.parentOf(*block));
    const auto textOf = [this](const Tree& tree) { return m_file.textOf(tree); };
    const auto subjectOf = [this](const Tree& call) {
        return call.children.size() > 1 ? m_file.textOf(call.children[1]) : QString();
    };
    if (const Tree* function = m_file.enclosing(loop, Kind::Function); function && m_firstWait > 0)
        block = function;
    return std::ranges::any_of(code::nodesOf(*block), [&](const Tree* call) {
        if (!m_survey.spend() || call->kind != Kind::Call || contains(loop, *call) ||
            m_file.enclosing(*call, Kind::Function) != m_file.enclosing(loop, Kind::Function))
            return false;
        // The last attempt may be made through another wrapper, such as one that throws.
        if (code::pathOf(call->children[0]) != code::pathOf(calleeOf(*attempt)))
            return call->range.start > loop.range.start && call->children.size() > 2 &&
                   call->children[1].kind == Kind::Text && !m_survey.isQuiet(*call) &&
                   std::ranges::equal(argumentsOf(*call), argumentsOf(*attempt), {}, textOf,
                                      textOf);
        // The same call further up may be the first attempt of a loop that waits first.
        if (m_survey.identityOf(*call) == failure.operation)
            return call->range.start < loop.range.start && m_firstWait > 0;
        const Tree& user = *m_file.parentOf(*call);
        if (call->range.start > loop.range.start)
            return user.kind == Kind::Return && subjectOf(*call) == subjectOf(*attempt);
        const bool isTested =
            user.kind == Kind::Assign && loop.kind == Kind::Loop &&
            code::pathsIn(loop.children[1]).contains(code::pathOf(user.children[0]));
        if (!waitsFirst && returnsIfItGives(m_file, user) && namesRetries(loop.children[1]))
            return true;
        // Where the attempt itself stands before the loop, another call of its name is other work.
        if (waitsFirst &&
            (call == primer(*attempt) || waitsOf(m_before, failure.operation).attempts > 0 ||
             worksBetween(m_file, *call, loop)))
            return false;
        return isTested || (waitsFirst &&
                            (user.kind != Kind::Block || subjectOf(*call) == subjectOf(*attempt)));
    });
}

/// Fails where the code holds something that bears on the retries and is not in `policy`.
Status CycleReader::checkWhole(const Policy& policy, const Failure& failure, bool seesSleep)
{
    const Tree& loop = *m_cycle.node;
    if (!seesSleep && m_survey.traitsOf(loop).waits)
        return Error{Tr::tr("It holds a sleep that could not be followed.")};
    if (endsOnOtherCall(failure))
        return unclearFailure();
    if (!policy.retries && asksAnotherToCount(m_survey, failure))
        return Error{Tr::tr("It is not clear what ends the retries.")};
    if (!followsFailure(failure) &&
        mayBeginElsewhere(m_file, m_cycle, failure, policy.retries.has_value()))
        return Error{Tr::tr("What happens before its first turn is not understood.")};
    if (hasVariantOutside(failure))
        return Error{Tr::tr("The same call is made beside the loop with other arguments, and may "
                            "be an attempt too.")};
    if (const Tree* helper = policy.deadline ? nullptr : timedBy(m_file, loop))
        return lacking(Tr::tr("Its deadline depends on a value that is not in this file."),
                       {code::pathOf(*helper)});
    // A timer's callback may count after it has made the next call.
    const auto counts = [this](const Tree* sleep) {
        return m_survey.traitsOf(*sleep).steps && namesRetries(*sleep);
    };
    if (!policy.retries && m_carried.empty() && std::ranges::any_of(failure.sleeps, counts))
        return Error{Tr::tr("It is not clear what ends the retries.")};
    const Tree* hidden = hiddenWait(m_survey, failure);
    if (const Tree* callee = hidden ? hidden : namedWait(m_survey, loop, failure))
        return lacking(Tr::tr("It is not clear how long “%1” waits.").arg(callee->text),
                       {code::pathOf(*callee)});
    if (!policy.retries && !policy.deadline &&
        ((!policy.timeout && races(loop)) || mayEndUnseen(m_survey, m_cycle, failure)))
        return Error{Tr::tr("It is not clear what ends the retries.")};
    if (assertsCount(loop) || (policy.deadline && loop.kind == Kind::Loop &&
                               loop.children[1].text == u"||" && namesRetries(loop.children[1])))
        return Error{Tr::tr("It is not clear what ends the retries.")};
    // A handler that waits and then gives up looks like one that goes on, but for what it returns.
    const auto endsAsFirst = [&](const Path& path) {
        return path.result.signature() == failure.world->paths[0].result.signature();
    };
    if (m_cycle.is == Cycle::Is::Handler && !policy.retries &&
        (!m_cycle.leadsBack || !std::ranges::all_of(failure.world->paths, endsAsFirst)))
        return Error{Tr::tr("It is not clear what ends the retries.")};
    return done;
}

} // namespace retryscope::loops
