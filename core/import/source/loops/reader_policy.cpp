#include "core/base/tr.h"
#include "core/formula/evaluator.h"
#include "core/formula/steady_run.h"
#include "core/formula/tokens.h"
#include "core/import/source/attempt_timeout.h"
#include "core/import/source/loops/cycle_reader.h"
#include "core/import/source/loops/reader.h"
#include "core/policy/names.h"
#include "core/text/name_words.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace retryscope::loops {
namespace {

/// How a turn ends, as bits of a number that a formula can give.
enum TurnEnding { Stops = 1, Attempted = 2, SleptBefore = 4, SleptAfter = 8, Leaves = 16 };

/// Whether `path` ends with a call like `operation`, but for its later arguments: a last attempt
/// that has no handler to retry it.
bool endsWithVariant(const Path& path, const QString& operation)
{
    const qsizetype comma = operation.indexOf(u',');
    return comma > 0 && !goesRound(path) && !path.events.empty() &&
           path.events.back().key.startsWith(operation.first(comma + 1));
}

/// Whether an endless loop around `loop` begins it again as soon as it ends, with no other work.
bool isBegunAgain(CodeSurvey& survey, const Tree& loop)
{
    const Tree* body = survey.file().parentOf(loop);
    const Tree* outer = body ? survey.file().parentOf(*body) : nullptr;
    if (!outer || outer->kind != Kind::Loop || body != &outer->children[3] ||
        &body->children.back() != &loop)
        return false;
    const Tree& test = outer->children[1];
    return (test.kind == Kind::Empty || test.text.compare("true", Qt::CaseInsensitive) == 0) &&
           std::ranges::none_of(body->children, [&](const Tree& statement) {
               const CodeSurvey::CodeTraits traits = survey.traitsOf(statement);
               return &statement != &loop && (traits.operates || traits.jumps || traits.waits ||
                                              survey.file().textOf(statement).contains("<-"));
           });
}

/// `world`, without the paths on which a test about the work, which let the loop begin and which no
/// failure changes, goes the other way. Something else must then end the loop.
World withoutReversals(const World& world, const Path& opened)
{
    const auto isReversed = [&](const std::pair<Term, bool>& test) {
        return !sounds(Word::Limit, test.first.text) &&
               std::ranges::any_of(opened.tests, [&](const std::pair<Term, bool>& first) {
                   return first.first.text == test.first.text && first.second != test.second;
               });
    };
    World kept = world;
    std::erase_if(kept.paths,
                  [&](const Path& path) { return std::ranges::any_of(path.tests, isReversed); });
    return std::ranges::all_of(kept.paths, goesRound) ? world : kept;
}

/// `forms`, in which a sum that rounds is added up step by step: ten steps of 0.1 fall short of 1.
std::vector<Carried> summedInTurn(std::vector<Carried> forms)
{
    for (Carried& each : forms) {
        const std::optional<Term>& step = each.progression.step;
        constexpr double exactFraction = 1024;
        if (each.form == Carried::Form::Closed && each.later.value.type == code::Type::Real &&
            !each.later.value.isTime && step && step->isConstant() &&
            std::fmod(step->low * exactFraction, 1) != 0)
            each.form = Carried::Form::Recurrence;
    }
    return forms;
}

} // namespace

std::vector<double> middleDelays(const Policy& policy, int count, double until)
{
    const Result<Program> program = compile(policy);
    std::vector<double> delays;
    if (!program)
        return delays;
    SteadyRun run(*program, 0.5);
    for (double total = 0; std::ssize(delays) < count && total < until;)
        total += delays.emplace_back(run.nextDelay());
    return delays;
}

Result<RetryCount> CycleReader::count(const Failure& failure, const Path& opened, bool triedBefore,
                                      bool triesAfter)
{
    const QScopedValueRollback forms(m_forms, summedInTurn(m_forms));
    const World world = withoutReversals(runTurns(failure, 0, anyTurn), opened);
    RETURN_IF_ERROR(checkUnderstood(world));
    // A turn that waits without making the call would count as one attempt too few.
    if (std::ranges::any_of(world.paths, [&](const Path& path) {
            const Waits waits = waitsOf(path, failure.operation);
            return goesRound(path) && waits.attempts == 0 && waits.before;
        }))
        return unclearFailure();
    if (std::ranges::all_of(world.paths, goesRound))
        return RetryCount{};
    const std::optional<Term> ending = merged(world.paths, [&](const Path& path) {
        const Waits waits = waitsOf(path, failure.operation);
        const int rest =
            (waits.attempts > 0 || endsWithVariant(path, failure.operation) ? Attempted : 0) |
            (waits.before ? SleptBefore : 0) | (path.end == Path::End::Leaves ? Leaves : 0);
        return code::number(goesRound(path) ? 0 : Stops | rest | (waits.after ? SleptAfter : 0));
    });
    for (const Path& path : world.paths) {
        for (const Tree* comparison : path.comparisons)
            m_evidence << m_file.lineOf(*comparison);
    }
    const Policy test = m_draft.policy(*ending, false);
    addProvenance(m_machine, test.formula, m_evidence, m_remarks);
    if (const QStringList missing = missingValues(test); !missing.isEmpty())
        return lacking(Tr::tr("Its limit depends on a value that is not in this file."), missing);
    const Result<Program> program = compile(test);
    if (!program || program->result >= program->firstRandom)
        return Error{Tr::tr("It is not clear what ends the retries.")};

    const bool sleepsAfter = std::ranges::any_of(world.paths, [&](const Path& path) {
        return goesRound(path) && waitsOf(path, failure.operation).after;
    });
    Evaluator evaluator(*program, 1);
    for (int turn = 1; turn <= limits::retries + 2; ++turn) {
        evaluator.nextRetry();
        const double value = evaluator.fixed()[program->result];
        if (std::isnan(value))
            return Error{Tr::tr("It is not clear what ends the retries.")};
        const int bits = static_cast<int>(value);
        if (!(bits & Stops))
            continue;
        if ((bits & Leaves) && isBegunAgain(m_survey, *m_cycle.node))
            return Error{Tr::tr("It is not clear what ends the retries.")};
        // If the wait comes before each attempt, a call straight after the loop only checks the
        // final state, and is not one more attempt.
        const bool isRecheck = (bits & Attempted) && (bits & SleptBefore) && !(bits & SleptAfter);
        const bool isFollowed = triesAfter && (bits & Leaves) && !isRecheck;
        const int attempts =
            (triedBefore ? 1 : 0) + turn - 1 + (bits & Attempted ? 1 : 0) + (isFollowed ? 1 : 0);
        const bool waits = bits & Attempted ? bits & SleptAfter
                                            : (bits & SleptBefore) || (sleepsAfter && turn > 1);
        if (attempts - 1 <= limits::retries)
            return RetryCount{std::max(0, attempts - 1), waits && !isFollowed};
    }
    if (!m_survey.spend(limits::retries / 10))
        return Error{Tr::tr("It is not clear what ends the retries.")};
    return Error{Tr::tr("It retries more often than the limit of 100,000 times.")};
}

/// What is slept after attempt n, and then before attempt n + 1.
Result<Term> CycleReader::delay(const Failure& failure, const RetryCount& count, bool triedBefore)
{
    const double last = count.retries ? std::max(1, *count.retries + (count.waitsAfterLast ? 1 : 0))
                                      : limits::retries;
    const bool recurs =
        std::ranges::find(m_forms, Carried::Form::Recurrence, &Carried::form) != m_forms.end();
    // A recurrence has no known bounds, so it would always get overflow checks. They are left out
    // if it runs for only a few turns.
    constexpr int fewTurns = 20;
    m_draft.checkOverflow(!recurs || last > fewTurns);
    m_machine.nameTerms(true);
    std::optional<Term> total;
    for (const bool isAfter : {true, false}) {
        const auto part = [&](const Path& path) {
            const Waits waits = waitsOf(path, failure.operation);
            return isAfter ? waits.after : waits.before;
        };
        if (std::ranges::none_of(failure.world->paths,
                                 [&](const Path& path) { return goesRound(path) && part(path); }))
            continue;
        const int shift = (isAfter ? 0 : 1) - (triedBefore ? 1 : 0);
        World world = runTurns(failure, shift, last);
        // With one retry the counter is a constant, and a test of it may be taken for other work.
        if (isAfter && shift == 0 && count.retries == 1 &&
            std::ranges::none_of(world.paths, goesRound))
            world = runTurns(failure, shift, 2);
        std::optional<Term> term =
            merged(world.paths, [&](const Path& path) -> std::optional<Term> {
                const bool isWait =
                    goesRound(path) || (!isAfter && waitsOf(path, failure.operation).attempts > 0);
                if (isWait ||
                    (part(path) && (count.waitsAfterLast || path.end == Path::End::Leaves)))
                    return part(path).value_or(code::number(0));
                return {};
            });
        RETURN_IF_ERROR(checkUnderstood(world));
        if (!term || term->text == u"0")
            continue;
        if ((recurs && (shift < 0 || total)) || readsClock(*term))
            return Error{Tr::tr("Its waits depend on each other in a way that is not understood.")};
        m_repeatsAtOnce |= shift < 0;
        if (shift < 0)
            term = code::choice(code::infix("==", retryNumber(0, last), code::number(1)),
                                code::number(0), *term);
        total = total ? code::infix("+", *total, *term) : *term;
    }
    return total.value_or(code::number(0));
}

/// Whether the statements after the loop make the attempt once more.
Result<bool> CycleReader::triesAfter(const Failure& failure)
{
    const QString& operation = failure.operation;
    const bool waitsFirst = waitsOf(failure.attemptPath(), operation).before.has_value();
    const Tree* loop = m_cycle.node;
    while (m_file.parentOf(*loop) && m_file.parentOf(*loop)->kind == Kind::Block &&
           &m_file.parentOf(*loop)->children.back() == loop)
        loop = m_file.parentOf(*loop);
    const Tree* block = m_file.parentOf(*loop);
    if (m_cycle.is != Cycle::Is::Loop && m_cycle.is != Cycle::Is::Each)
        return false;
    constexpr std::size_t nearby = 6;
    std::vector<const Tree*> following;
    following.reserve(nearby + 1);
    // Python's `else` runs when the turns are used up.
    const std::size_t usualParts = m_cycle.node->kind == Kind::ForEach ? 3 : 4;
    if (m_cycle.node->kind != Kind::Call && m_cycle.node->children.size() > usualParts)
        following.push_back(&m_cycle.node->children[usualParts]);
    if (block && block->kind == Kind::Block) {
        for (const Tree& statement :
             std::span(loop + 1, &block->children.back() + 1) | std::views::take(nearby))
            following.push_back(&statement);
    }
    bool hasSlept = false;
    bool hasMovedOn = false;
    for (const Tree* statement : following) {
        for (const Tree* node : code::nodesOf(*statement)) {
            hasSlept |= m_survey.isSleep(*node);
            if (!m_survey.spend() || isLoop(*node) || node->kind == Kind::Function)
                return false;
            const bool isUse = node->kind == Kind::Call ||
                               (m_draft.language().optionalBrackets &&
                                (node->kind == Kind::Name || node->kind == Kind::Member));
            if (!isUse || m_survey.identityOf(*node) != operation) {
                hasMovedOn |= node->kind == Kind::Call &&
                              m_file.parentOf(*node)->kind == Kind::Block &&
                              !m_survey.isQuiet(*node) && m_survey.traitsOf(*node).operates &&
                              !m_machine.isInCycle(*node);
                continue;
            }
            // A `commit()` after other work belongs to that work.
            if (hasMovedOn && argumentsOf(*node).empty() &&
                m_file.parentOf(*node)->kind == Kind::Block)
                return false;
            // A call that only fetches the error for a message is followed by a throw in any case.
            const bool isStatement = m_file.parentOf(*node)->kind == Kind::Block;
            const auto leaves = [this](const Tree& each) { return m_survey.traitsOf(each).jumps; };
            if (m_file.parentOf(*statement) == block &&
                block->children.back().kind == Kind::Throw &&
                std::none_of(statement, &block->children.back(), leaves))
                return false;
            m_evidence << m_file.lineOf(*node);
            if (hasSlept || (isStatement && waitsFirst))
                return Error{
                    Tr::tr("Its waits depend on each other in a way that is not understood.")};
            return true;
        }
    }
    return false;
}

void CycleReader::applyDeadline(Policy& policy, const Deadline& deadline)
{
    addProvenance(m_machine, deadline.terms, m_evidence, m_remarks);
    const double seconds = deadline.seconds - m_firstWait;
    policy.deadline = seconds;
    policy.deadlineKind = deadline.kind;
    const std::vector<double> delays =
        middleDelays(policy, policy.retries.value_or(limits::retries), seconds * (1 - 1e-9));
    const double total = std::accumulate(delays.begin(), delays.end(), 0.0);
    const bool isReached = !policy.retries || total >= seconds * (1 - 1e-9);
    // `LooksAhead` allows a retry that is due exactly at the deadline. If the code does not, the
    // deadline is moved just before it.
    constexpr double hair = 1e-6;
    if (deadline.excludesTie && std::abs(total - seconds) < hair && compile(policy)->draws == 0)
        policy.deadline = seconds - hair;
    if (deadline.kind != DeadlineKind::Cuts && deadline.kind != DeadlineKind::CutsAndLooksAhead &&
        policy.retries && policy.waitsAfterLast != deadline.waitsAfterLast) {
        m_remarks << Remark{"not-modelled",
                            Tr::tr("The limit and the deadline differ in whether a wait follows "
                                   "the last attempt. The one that comes first decides."),
                            m_file.lineOf(*m_cycle.node)};
    }
    if (isReached && deadline.kind != DeadlineKind::Cuts &&
        deadline.kind != DeadlineKind::CutsAndLooksAhead)
        policy.waitsAfterLast = deadline.waitsAfterLast;
}

Term CycleReader::waitBeforeFirst(const Failure& failure)
{
    const World first =
        m_machine.explore(failure.world->answers, m_start, [this] { m_machine.turn(m_cycle); });
    return waitsOf(first.paths[0], failure.operation).before.value_or(Term());
}

/// Whether the same call before the loop is no first attempt, because its result is not tested or
/// only decides on other work, whose effect the loop awaits.
bool CycleReader::isEarlierCheck(const Failure& failure)
{
    const auto call = std::ranges::find(m_before.events, failure.operation, &TurnEvent::key);
    const Tree* block = m_file.parentOf(*m_cycle.node);
    const auto waitsFirst = [&](const Path& path) {
        return waitsOf(path, failure.operation).before.has_value();
    };
    if (call == m_before.events.end() || !block)
        return false;
    const auto isBetween = [&](const Tree& statement) {
        return statement.range.start >= call->node->range.end() &&
               statement.range.end() <= m_cycle.node->range.start;
    };
    if (std::ranges::any_of(failure.world->paths, waitsFirst))
        return std::ranges::any_of(block->children, [&](const Tree& statement) {
            return isBetween(statement) && statement.kind == Kind::Call &&
                   !m_machine.isInCycle(statement) && !m_survey.isQuiet(statement) &&
                   !ownerOf(statement).isEmpty() && !isSelfName(ownerOf(statement)) &&
                   ownerOf(statement) == ownerOf(*call->node);
        });
    // Rust builds only one of the two.
    if (m_file.textOf({.range = call->node->range.through(m_cycle.node->range)}).contains("#[cfg("))
        return true;
    // Nothing looks at how it went.
    const Tree& user = *m_file.parentOf(*call->node);
    const Tree* guard = m_file.enclosing(*call->node, Kind::Try);
    if ((!guard || contains(guard->children[0], *m_cycle.node)) &&
        m_cycle.node->kind != Kind::Loop &&
        (user.kind == Kind::Block || user.kind == Kind::Member || user.kind == Kind::Return))
        return true;
    if (m_cycle.node->kind == Kind::Loop && user.kind == Kind::Member &&
        !m_cycle.node->children[0].children.empty())
        return true;
    return std::ranges::any_of(block->children, [&](const Tree& statement) {
        return isBetween(statement) && statement.kind == Kind::If &&
               m_survey.traitsOf(statement.children[1]).operates;
    });
}

/// Whether the cycle is a function such as `scheduleRetry`, which is called once an attempt has
/// failed, and waits before it makes the next.
bool CycleReader::followsFailure(const Failure& failure) const
{
    static const QRegularExpression reaction(R"(^(schedule|queue) (.* )?retry|\breconnect)");
    return m_cycle.is == Cycle::Is::Recursion &&
           wordsOf(m_file.nameOf(*m_cycle.node)).contains(reaction) &&
           std::ranges::all_of(failure.world->paths, [&](const Path& path) {
               const Waits waits = waitsOf(path, failure.operation);
               return waits.attempts == 0 || waits.before;
           });
}

void CycleReader::applyTimeout(Policy& policy)
{
    const std::optional<Term>& timeout = m_before.timeout;
    if (timeout && timeout->isConstant() && timeout->low > 0) {
        policy.timeout = timeout->low;
        addProvenance(m_machine, timeout->text, m_evidence, m_remarks);
    } else if (timeout) {
        m_remarks << unclearTimeout(m_file.lineOf(*m_cycle.node));
    }
}

Term CycleReader::cutToTimeLeft(const Term& wait, double deadline)
{
    const Term waited = m_draft.bind("waited", {});
    const Term left = code::infix("-", code::number(deadline), {"prev(" + waited.text + u')'});
    Term cut = code::call("min", {wait, code::call("max", {code::number(0), left})});
    m_draft.rebind(waited, {"prev(" + waited.text + ") + prev"});
    cut.text.replace("prev(" + waited.text + u')', waited.text);
    m_remarks << Remark{
        "assumed", Tr::tr("The last wait is cut to the time left, as if attempts took no time."),
        m_file.lineOf(*m_cycle.node)};
    return cut;
}

Result<Policy> CycleReader::solve(const Failure& failure)
{
    const World& world = *failure.world;
    const QString& operation = failure.operation;
    const Path opened = opening(world.answers);
    for (const World& each : {World{{}, {opened}}, world}) {
        RETURN_IF_ERROR(checkUnderstood(each));
    }
    RETURN_IF_ERROR(checkTurn(failure));
    RETURN_IF_ERROR(checkTakes(failure));
    if (std::ranges::any_of(world.paths, &Path::timesAttempt))
        m_remarks << Remark{"assumed",
                            Tr::tr("It measures how long an attempt lasts. This is the policy for "
                                   "one that fails at once."),
                            m_file.lineOf(*m_cycle.node)};
    for (const Path& path : world.paths) {
        for (const TurnEvent& event : path.events) {
            if (event.is == TurnEvent::Is::Sleep ||
                (event.is == TurnEvent::Is::Attempt && event.key == operation))
                m_evidence << m_file.lineOf(*event.node);
        }
    }

    const Waits earlier = isEarlierCheck(failure) ? Waits() : waitsOf(m_before, operation);
    // A first test of how the operation went shows an attempt, however far up that is.
    const auto isPrimed = [&](const TurnEvent& event) {
        return event.key == operation && primer(*event.node);
    };
    const bool isTestedFirst =
        std::ranges::find(opened.questions, operation, &OpenQuestion::subject) !=
            opened.questions.end() ||
        std::ranges::any_of(failure.attemptPath().events, isPrimed);
    const bool triedBefore = followsFailure(failure) ||
                             earlier.attempts + waitsOf(opened, operation).attempts > 0 ||
                             (waitsOf(failure.attemptPath(), operation).before && isTestedFirst);
    const Result<bool> isFollowed = triesAfter(failure);
    RETURN_IF_ERROR(isFollowed);
    if (earlier.after || earlier.attempts + waitsOf(opened, operation).attempts > 1 ||
        !goesRound(opened))
        return Error{Tr::tr("What happens before its first turn is not understood.")};

    m_draft.checkOverflow(false);
    m_machine.nameTerms(false);
    // Without waits, the attempts that are left when their context ends all fail in that instant.
    const std::optional<Term>& handed = failure.attemptPath().handed;
    Path setUp{.cut = m_before.cut, .clipsAttempt = m_before.clipsAttempt};
    if (handed && handed->isConstant() && !setUp.cut && failure.sleeps.isEmpty())
        setUp.cut = handed;
    const Result<std::optional<Deadline>> deadline =
        deadlineOf(m_draft, world, operation, *isFollowed, setUp, [&](const QString& test) {
            Answers answers = world.answers;
            answers[test] = true;
            return m_machine.explore(answers, m_start, [this] { runUnknownTurn(); });
        });
    if (!deadline)
        return lacking(deadline.error().message, {deadline.error().suggestion});
    m_forms = formsIn(world, opened.variables);
    const QScopedValueRollback start(m_start, opened.variables);
    const Result<RetryCount> counted = count(failure, opened, triedBefore, *isFollowed);
    RETURN_IF_ERROR(counted);
    const auto stuck = std::ranges::find_if(
        world.paths, [](const Path& path) { return !path.stuckCounter.isEmpty(); });
    if (!counted->retries && stuck != world.paths.end())
        return Error{Tr::tr("It compares “%1” with a limit, but is not seen to change it.")
                         .arg(stuck->stuckCounter)};

    const Term firstWait = triedBefore ? Term() : waitBeforeFirst(failure);
    m_firstWait = firstWait.isConstant() ? firstWait.low : 0;
    if (!firstWait.is(0))
        m_remarks << Remark{
            "not-modelled",
            Tr::tr("It also waits before its first attempt. Times count from that attempt."),
            m_file.lineOf(*m_cycle.node)};

    m_machine.forgetBindings();
    Result<Term> seconds = delay(failure, *counted, triedBefore);
    RETURN_IF_ERROR(seconds);
    if (*deadline && (*deadline)->shortensWait)
        seconds = cutToTimeLeft(*seconds, (*deadline)->seconds);
    Policy policy = m_draft.policy(*seconds, true);
    // The last binding needs no name, unless the next retry reads it.
    if (!namesOf(tokenize(policy.formula)).called.contains("prev"))
        policy = m_draft.policy(m_draft.unbound(*seconds), true);
    policy.retries = counted->retries;
    policy.waitsAfterLast = counted->waitsAfterLast;
    applyTimeout(policy);
    if (*deadline)
        applyDeadline(policy, **deadline);
    else if (handed)
        m_remarks << Remark{"not-modelled",
                            Tr::tr("Its attempts share one time limit, which its waits do not "
                                   "heed. No attempt after that limit can succeed."),
                            m_file.lineOf(*m_cycle.node)};
    return policy;
}

} // namespace retryscope::loops
