#include "reader.h"

#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/import/code/hints.h"
#include "core/import/source/attempt_timeout.h"
#include "core/import/source/attempt_waits.h"
#include "core/import/source/loops/cycle_reader.h"
#include "core/import/source/swallowed_failures.h"
#include "core/policy/names.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

#include <algorithm>
#include <ranges>

namespace retryscope::loops {
namespace {

/// The timeout that is set around the failing operation, or before it in its turn.
std::optional<Term> timeoutOf(const std::vector<World>& worlds,
                              const std::vector<Failure>& failures)
{
    for (const World& world : worlds) {
        const auto timed = std::ranges::find_if(
            world.paths, [](const Path& each) { return each.timeout.has_value(); });
        if (timed == world.paths.end())
            continue;
        const Path& path = *timed;
        const bool isOfOneCall =
            std::ranges::find(path.events, path.timedCall, &TurnEvent::node) != path.events.end();
        for (std::size_t i = 0; i < path.events.size(); ++i) {
            const TurnEvent& event = path.events[i];
            if (event.is == TurnEvent::Is::Attempt &&
                std::ranges::find(failures, event.key, &Failure::operation) != failures.end() &&
                (contains(*path.timedCall, *event.node) || (!isOfOneCall && i >= path.timedFrom)))
                return path.timeout;
        }
    }
    return {};
}

/// Whether a `rescue` tries its work again, and does not only wait for a socket to be ready.
bool rescuesWork(const Cycle& cycle)
{
    return cycle.is == Cycle::Is::Rescue &&
           std::ranges::none_of(code::nodesOf(*cycle.node), [](const Tree* each) {
               return each->text == u"select" || each->text.startsWith("wait") ||
                      each->text.startsWith("Wait") || each->text == u"EINTR";
           });
}

/// Whether `operation` only looks at a process, an atomic or a value behind a mutex, and tries
/// nothing.
bool onlyWatches(const QString& operation, const code::Language& language)
{
    static const QRegularExpression process(
        R"((proc|process|child|thread)\w*\.(poll|try_wait|is_?alive|is_?running)\(\)$)"
        R"(|^[\w.]*((process|pid)_?(alive|running|exists)|child_?pids)\w*\()",
        QRegularExpression::CaseInsensitiveOption);
    return operation.contains(process) || (language.id == u"go" && operation.endsWith(".Load()")) ||
           (language.id == u"rust" && operation.endsWith(".is_finished()")) ||
           (language.id == u"rust" && operation.contains(".lock()") &&
            !operation.contains(".lock().await."));
}

/// Whether `failure` is only that a stream or a channel has nothing to give yet.
bool onlyIdles(const Failure& failure)
{
    static const QRegularExpression idle(
        R"(EOF|WouldBlock|EAGAIN|try_recv|RecvError|queue\.(Empty|get(_nowait)?\()|\.ReadString\()");
    return std::ranges::any_of(failure.world->questions(), [&](const OpenQuestion& question) {
        return question.answer && question.subject == failure.operation &&
               question.key.contains(idle);
    });
}

/// Whether `loop` catches nothing and throws once a job has failed, so that it only waits for it.
bool awaitsJob(const Tree& loop)
{
    const SourceFile::Nodes nodes = code::nodesOf(loop);
    const auto throwsIfFailed = [](const Tree* node) {
        return node->kind == Kind::If && !node->children[1].children.empty() &&
               node->children[1].children.back().kind == Kind::Throw &&
               std::ranges::any_of(code::nodesOf(node->children[0]), [](const Tree* part) {
                   return part->text.endsWith("failed", Qt::CaseInsensitive);
               });
    };
    return std::ranges::find(nodes, Kind::Catch, &Tree::kind) == nodes.end() &&
           std::ranges::any_of(nodes, throwsIfFailed);
}

/// Whether the loop ends in `world` however often it has gone round, and not by throwing.
bool endsWell(const World& world)
{
    return std::ranges::all_of(world.paths, [](const Path& path) {
        return !goesRound(path) && path.end != Path::End::Throws;
    });
}

/// The operations whose results can end the loop.
QSet<QString> decidingIn(const std::vector<World>& worlds)
{
    QSet<QString> deciding;
    for (const World& world : worlds) {
        if (!endsWell(world) && !std::ranges::any_of(world.paths, [](const Path& path) {
                return !path.resets.isEmpty();
            }))
            continue;
        for (const OpenQuestion& question : world.questions()) {
            if (question.about == OpenQuestion::About::Outcome)
                deciding << question.subject;
        }
    }
    return deciding;
}

/// The candidates for the failure, where it is not clear which call fails. Each way of going round
/// gives one for each of its calls, up to the last whose result can end the loop. If some ways
/// sleep and count an attempt, the others are progress and are left out. Empty if a way does not
/// sleep, has no such call, or moves on to other work.
std::vector<Failure> possibleFailures(const std::vector<World>& worlds, const Variables& counters)
{
    const QSet<QString> deciding = decidingIn(worlds);
    const auto waitsAndCounts = [&](const World& world) {
        return countsAttempt(world, counters) &&
               std::ranges::any_of(world.paths, [](const Path& path) {
                   return goesRound(path) && waitsOf(path, {}).before;
               });
    };
    const bool counts = std::ranges::any_of(worlds, waitsAndCounts);
    std::vector<Failure> all;
    for (const World& world : worlds) {
        const auto round = std::ranges::find_if(world.paths, goesRound);
        if (round == world.paths.end() || (counts && !waitsAndCounts(world)))
            continue;
        Failure failure{&world};
        for (const Path& path : world.paths) {
            for (const TurnEvent& event : path.events) {
                if (event.is == TurnEvent::Is::Sleep && goesRound(path))
                    failure.sleeps << event.node;
            }
        }
        const std::size_t known = all.size();
        std::size_t needed = known;
        for (const TurnEvent& event : round->events) {
            if (event.is != TurnEvent::Is::Attempt || waitsOf(*round, event.key).attempts > 1)
                continue;
            failure.operation = event.key;
            all.push_back(failure);
            needed = deciding.contains(event.key) ? all.size() : needed;
        }
        // A loop may test what its calls have changed, and not what they give.
        if (needed == known)
            needed = all.size();
        if (failure.sleeps.isEmpty() || needed == known || movesOn(world, counters))
            return {};
        // Calls with no sleep or test of a limit between them give one policy.
        all.resize(needed);
        if (needed > known + 2)
            all.erase(all.begin() + static_cast<std::ptrdiff_t>(known) + 1, all.end() - 1);
    }
    return all;
}

/// Whether the branch that holds a sleep of `failure`, or a handler in `loop`, speaks of retrying.
bool isCalledRetry(const SourceFile& file, const Tree& loop, const Failure& failure)
{
    return std::ranges::any_of(code::nodesOf(loop), [&](const Tree* node) {
        const auto isInside = [&](const Tree* sleep) { return contains(*node, *sleep); };
        const bool isBranch = node->kind == Kind::Block && file.parentOf(*node)->kind == Kind::If &&
                              std::ranges::any_of(failure.sleeps, isInside);
        return (isBranch || ((node->kind == Kind::Catch || node->kind == Kind::Case) &&
                             failure.sense == Sense::Failure)) &&
               speaksOfRetrying(file.textOf(*node));
    });
}

/// Whether `loop` is written to end early: by a `break`, a `return`, or a flag in its test.
bool hasWayOut(const Tree& loop)
{
    const bool hasHead = loop.kind == Kind::Loop || loop.kind == Kind::DoLoop;
    return (hasHead && loop.children[1].text == u"&&") ||
           (isLoop(loop) && std::ranges::any_of(code::nodesOf(loop), [](const Tree* node) {
                return node->kind == Kind::Break || node->kind == Kind::Return;
            }));
}

/// Whether `loop` opens a lasting connection again whenever that ends, well or badly.
bool reconnects(const SourceFile& file, const Tree& loop, const std::vector<Failure>& failures)
{
    static const QRegularExpression says(
        R"(\b(reconnecting|will retry|(retrying|trying again|restarting) in)\b)",
        QRegularExpression::CaseInsensitiveOption);
    const auto lasts = [](const Failure& each) {
        return sounds(Word::Lasting, each.operation.section(u'(', 0, 0).section(u'.', -1));
    };
    const auto namesError = [](const Tree* node) {
        return node->kind == Kind::Catch ||
               (node->kind == Kind::Name && sounds(Word::Failure, node->text));
    };
    const auto ticks = [&](const Tree* sleep) { return isTick(file, *sleep); };
    if (!isLoop(loop) || failures.empty() || std::ranges::any_of(failures[0].sleeps, ticks))
        return false;
    return file.textOf(loop.children[1]).contains("reconnectAttempts", Qt::CaseInsensitive) ||
           (std::ranges::any_of(code::nodesOf(loop), namesError) &&
            (file.textOf(loop).contains(says) || std::ranges::any_of(failures, lasts)));
}

/// The settings that are different in the worlds of `a` and `b`.
QStringList settingsBetween(const Failure& a, const Failure& b)
{
    QStringList settings;
    for (const OpenQuestion& question : b.world->questions()) {
        if (question.about == OpenQuestion::About::Setting &&
            question.answer != a.world->answers.value(question.key))
            settings << question.subject;
    }
    return settings;
}

/// Whether the failing call is made in each turn that does the work, and not in one that only gives
/// up.
bool isSteady(const Failure& failure)
{
    return std::ranges::all_of(failure.world->paths, [&](const Path& path) {
        const bool onlyGivesUp = path.end == Path::End::Throws &&
                                 std::ranges::find(path.questions, OpenQuestion::About::Outcome,
                                                   &OpenQuestion::about) == path.questions.end();
        return path.events.empty() ||
               waitsOf(path, failure.operation).attempts == (onlyGivesUp ? 0 : 1);
    });
}

/// Whether each of two failures has sleeps of its own, and the same attempt in every turn.
bool areApart(const Failure& a, const Failure& b)
{
    return !a.sleeps.isEmpty() && !b.sleeps.isEmpty() && !a.sleeps.intersects(b.sleeps) &&
           isSteady(a) && isSteady(b);
}

Remark oneOfSeveral(const SourceFile& file, const Failure& failure)
{
    const int line = file.lineOf(*firstOf(failure.sleeps));
    return {"assumed",
            Tr::tr("It retries differently for different failures. This is the policy of those "
                   "that wait in line %1.")
                .arg(line),
            line};
}

/// Whether the first delays of `policy` grow. A first retry that follows at once does not count.
bool backsOff(const Policy& policy)
{
    const std::vector<double> delays = middleDelays(policy, 3, infinity);
    return delays.size() == 3 && delays[2] > delays[delays[0] > 0 ? 0 : 1];
}

/// Whether `failure` only waits on a Java monitor for a condition.
bool waitsOnMonitor(const Failure& failure, const code::Language& language)
{
    return language.id == u"java" && failure.sense != Sense::Failure &&
           std::ranges::any_of(failure.sleeps,
                               [](const Tree* sleep) { return calleeOf(*sleep).text == u"wait"; });
}

/// The remark on a loop that only retries the exception of a function that raises none.
std::optional<Remark> swallowed(CodeSurvey& survey, const std::vector<Failure>& failures)
{
    const Failure& failure = failures[0];
    const auto isThrown = [&](const Failure& each) {
        return each.world->answers.value("throws " + failure.operation);
    };
    const std::vector<TurnEvent>& events = failure.attemptPath().events;
    const auto attempt = std::ranges::find(events, failure.operation, &TurnEvent::key);
    return attempt != events.end() && std::ranges::all_of(failures, isThrown)
               ? swallowedInCall(survey, *attempt->node)
               : std::nullopt;
}

/// The function of the file that is the failing attempt, or null.
const Tree* helperOf(CodeSurvey& survey, const Failure& failure)
{
    const std::vector<TurnEvent>& events = failure.attemptPath().events;
    const auto attempt = std::ranges::find(events, failure.operation, &TurnEvent::key);
    const SourceFile::Nodes targets = attempt != events.end() && attempt->node->kind == Kind::Call
                                          ? survey.targetsOf(*attempt->node)
                                          : SourceFile::Nodes();
    return targets.empty() ? nullptr : targets[0];
}

bool isSamePolicy(const Policy& a, const Policy& b)
{
    return a.formula == b.formula && a.retries == b.retries && a.deadline == b.deadline;
}

} // namespace

Error unclearFailure()
{
    return {Tr::tr("It counts attempts and waits, but it is not clear what fails.")};
}

Remark hastyOther(int line)
{
    return {"not-modelled",
            Tr::tr("Only some failures wait like this. The others are retried at once."), line};
}

Error CycleReader::lacking(const QString& message, const QStringList& names)
{
    m_missing += names;
    m_missing.removeAll(QString());
    m_missing.removeDuplicates();
    return {message};
}

bool CycleReader::soundsLikeRetry() const
{
    const auto counts = [](const Carried& each) { return sounds(Word::Retry, each.key); };
    const Tree& node = *m_cycle.node;
    if (m_cycle.is == Cycle::Is::Rescue || std::ranges::any_of(m_carried, counts) ||
        (node.kind == Kind::ForEach && sounds(Word::Delays, code::pathOf(node.children[1]))) ||
        sounds(Word::Retry, m_file.placeOf(node).section(u'#', -1)))
        return true;
    const std::size_t heading =
        m_cycle.is == Cycle::Is::Recursion || node.kind == Kind::Call ? 1 : 2;
    return std::ranges::any_of(node.children | std::views::take(heading), [](const Tree& part) {
        return std::ranges::any_of(code::pathsIn(part),
                                   [](const QString& path) { return sounds(Word::Retry, path); });
    });
}

/// Tells retries from polling periods, batches and spins, whose turns look much the same.
bool CycleReader::isRetry(const Diagnosis& diagnosis, const Result<Policy>& policy) const
{
    const Failure& failure = diagnosis.failures[0];
    const bool isNamed = soundsLikeRetry();
    const bool isBounded =
        policy ? policy->retries || policy->deadline
               : std::ranges::any_of(failure.world->paths, std::not_fn(goesRound)) ||
                     !m_missing.isEmpty() || m_cycle.is == Cycle::Is::Each;

    const auto isBackoff = [](const Carried& each) {
        return sounds(Word::Delay, each.key) && each.later.isScalar() &&
               !readsClock(each.later.value.term);
    };
    const bool grows =
        policy ? backsOff(*policy)
               : failure.sense == Sense::Failure && std::ranges::any_of(m_carried, isBackoff);
    if ((policy && policy->retries == 0) || onlyWatches(failure.operation, m_draft.language()) ||
        (!isBounded && waitsOnMonitor(failure, m_draft.language())) ||
        (!isBounded && !isNamed && !grows && onlyIdles(failure) &&
         !sounds(Word::Contend, failure.operation.section(u'(', 0, 0))))
        return false;
    if (!isBounded && !isNamed && !grows && awaitsJob(*m_cycle.node))
        return false;
    if (!isBounded && !diagnosis.endsOnSuccess && !failure.sleeps.isEmpty() &&
        std::ranges::all_of(failure.sleeps,
                            [this](const Tree* sleep) { return isTick(m_file, *sleep); }))
        return false;
    if (failure.sleeps.isEmpty() && policy && rescuesWork(m_cycle))
        return true;
    if (failure.sleeps.isEmpty())
        return isNamed && isBounded && diagnosis.endsOnSuccess &&
               (diagnosis.sense == Sense::Failure ||
                (diagnosis.sense == Sense::NotYet && policy &&
                 std::ranges::any_of(
                     m_carried,
                     [](const Carried& each) { return sounds(Word::Count, each.key); }))) &&
               !diagnosis.countsSuccesses && (!policy || policy->retries);
    if (!diagnosis.endsOnSuccess && policy && !isBounded && failure.sense != Sense::Nothing &&
        (m_cycle.is != Cycle::Is::Recursion || !diagnosis.sleepsOnSuccess) &&
        isCalledRetry(m_file, *m_cycle.node, failure))
        return true;
    // A loop over attempts that lacks its `break` still retries a failure.
    if (!diagnosis.endsOnSuccess) {
        const bool countsAttempts =
            policy && m_cycle.node->kind == Kind::ForEach &&
            (namesRetries(m_cycle.node->children[0]) ||
             (m_draft.language().id == u"go" && namesRetries(m_cycle.node->children[1])));
        if (policy && policy->retries && isNamed && failure.sense == Sense::Failure &&
            m_cycle.node->kind == Kind::Loop && namesRetries(m_cycle.node->children[1]))
            return true;
        return failure.sense == Sense::Failure &&
               (!diagnosis.countsSuccesses ||
                ((!isBounded || countsAttempts) && !diagnosis.sleepsOnSuccess) ||
                (grows && isNamed && !isBounded)) &&
               (!diagnosis.sleepsOnSuccess || grows ||
                (isBounded && !diagnosis.countsSuccesses && (!policy || policy->retries)));
    }
    const auto isInRetryBranch = [this](const Tree* sleep) {
        const Tree* branch = m_file.enclosing(*sleep, Kind::Block);
        const Kind choice =
            branch && m_file.parentOf(*branch) ? m_file.parentOf(*branch)->kind : Kind::Empty;
        return (choice == Kind::If || choice == Kind::Case || choice == Kind::Catch) &&
               speaksOfRetrying(m_file.textOf(*branch));
    };
    const auto isRetryDelay = [this](const Tree* sleep) {
        return speaksOfRetrying(m_file.textOf(*sleep));
    };
    if (diagnosis.sense == Sense::Failure || isNamed || grows ||
        (failure.sense == Sense::Failure && std::ranges::any_of(failure.sleeps, isInRetryBranch)) ||
        (diagnosis.sense == Sense::NotYet &&
         (failure.sense == Sense::Failure || std::ranges::any_of(failure.sleeps, isRetryDelay))))
        return true;
    const bool isOneCall =
        std::ranges::all_of(failure.attemptPath().events, [&](const TurnEvent& event) {
            return event.is != TurnEvent::Is::Attempt || event.key == failure.operation;
        });
    if (isBounded)
        return diagnosis.sense == Sense::NotYet || isOneCall || failure.sense == Sense::Failure;
    // Asking for ever, at one pace, whether something has happened is polling.
    return diagnosis.sense == Sense::NotYet && isOneCall &&
           sounds(Word::Contend, failure.operation.section(u'(', 0, 0));
}

void CycleReader::findTimeout(Policy& policy, const std::vector<Failure>& failures)
{
    // A timeout of the time left belongs to the deadline.
    if (m_before.clipsAttempt)
        return;
    AttemptCalls calls{.site = m_cycle.node, .around = m_cycle.node};
    for (const Failure& failure : failures) {
        for (const TurnEvent& event : failure.attemptPath().events) {
            if (event.is != TurnEvent::Is::Attempt || event.node->kind == Kind::Function)
                continue;
            (event.key == failure.operation ? calls.failing : calls.earlier).push_back(event.node);
            if (event.key == failure.operation)
                break;
        }
    }
    m_evidence += addAttemptTimeout(policy, m_survey, calls);
}

/// A client's own timeout may be shorter than the one around the attempt.
void CycleReader::takeShorterTimeout(Policy& policy, const std::vector<Failure>& failures)
{
    for (const Failure& failure : failures) {
        const std::vector<TurnEvent>& events = failure.attemptPath().events;
        const auto attempt = std::ranges::find(events, failure.operation, &TurnEvent::key);
        if (attempt == events.end() || calleeOf(*attempt->node).kind != Kind::Member)
            continue;
        Policy own;
        const QList<int> lines = addAttemptTimeout(
            own, m_survey, {m_cycle.node, {calleeOf(*attempt->node).children.data()}});
        if (own.timeout.value_or(infinity) < *policy.timeout) {
            policy.timeout = own.timeout;
            m_evidence += lines;
        }
    }
}

Site CycleReader::siteOf(Result<Policy> policy)
{
    Site site{m_file.sourceOf(*m_cycle.node)};
    // An Elixir function goes on to its last clause.
    if (m_cycle.is == Cycle::Is::Recursion && m_draft.language().id == u"elixir")
        site.source.endLine = m_file.sourceOf(*clausesOf(m_file, *m_cycle.node).back()).endLine;
    if (policy && missingValues(*policy).isEmpty() && (!compile(*policy) || !validate(*policy)))
        policy = Error{Tr::tr("Its delay cannot be written as a formula.")};
    if (policy) {
        addProvenance(m_machine, policy->formula, m_evidence, m_remarks);
        policy->name = site.source.place.isEmpty() ? Tr::tr("%1 code").arg(m_draft.language().name)
                                                   : site.source.place;
        policy->source = site.source;
        for (const Remark& remark : m_remarks) {
            if (!policy->remarks.contains(remark))
                policy->remarks << remark;
        }
        site.policy = *policy;
        site.missing = missingValues(*policy);

    } else {
        site.reason = policy.error().message;
        site.missing = m_missing;
        site.nearestPreset = "exponential";
    }
    if (m_half && site.policy) {
        site.half = m_half;
        site.half->policy = *std::exchange(site.policy, {});
        site.reason =
            Tr::tr("Its delay comes from “%1”, which is not understood.").arg(m_half->call);
        site.missing = {m_half->call};
        site.nearestPreset = "exponential";
    }
    m_evidence << site.source.line;
    std::ranges::sort(m_evidence);
    m_evidence.erase(std::unique(m_evidence.begin(), m_evidence.end()), m_evidence.end());
    site.evidence = m_evidence;
    return site;
}

/// The policy of a loop in which it is not clear what fails, if it is the same whatever does.
std::optional<Policy> CycleReader::agreedPolicy(const std::vector<World>& worlds,
                                                const Variables& counters)
{
    constexpr std::size_t mostCompared = 64;
    const std::vector<Failure> failures = possibleFailures(worlds, counters);
    if (failures.empty() || failures.size() > mostCompared)
        return {};
    m_before.timeout = timeoutOf(worlds, failures);
    m_remarks.clear();
    m_repeatsAtOnce = false;
    std::optional<Policy> agreed;
    for (const Failure& failure : failures) {
        const Result<Policy> policy = solve(failure);
        if (!policy && !m_missing.isEmpty())
            m_lack = policy.error();
        if (!policy || onlyWatches(failure.operation, m_draft.language()) ||
            !checkWhole(*policy, failure, true) ||
            (agreed &&
             (!isSamePolicy(*policy, *agreed) || policy->waitsAfterLast != agreed->waitsAfterLast)))
            return {};
        agreed = *policy;
    }
    // Without knowing what fails, an earlier call cannot be told for a first attempt.
    if (!agreed || agreed->retries == 0 || m_repeatsAtOnce)
        return {};
    if (!agreed->timeout)
        findTimeout(*agreed, failures);
    const bool grows = m_half || backsOff(*agreed);
    // Without a way out, only a growing delay tells a retry from mere repetition.
    const bool canEnd = std::ranges::any_of(worlds, endsWell) || !decidingIn(worlds).isEmpty() ||
                        hasWayOut(*m_cycle.node);
    const bool isLimited = agreed->retries || agreed->deadline;
    return (isLimited && canEnd) || grows ||
                   (decidingIn(worlds).isEmpty() && reconnects(m_file, *m_cycle.node, failures))
               ? agreed
               : std::nullopt;
}

/// Reads or lists a loop that is not seen to retry, if it waits and its names say that it counts
/// attempts.
std::optional<Site> CycleReader::doubtful(const std::vector<World>& worlds,
                                          const Variables& counters, bool seesSleep)
{
    const Tree& loop = *m_cycle.node;

    const auto countsAttempts = [](const QString& key) { return sounds(Word::Count, key); };
    const bool hasHead = loop.kind == Kind::Loop || loop.kind == Kind::DoLoop;
    const bool counts = std::ranges::any_of(counters.keys(), countsAttempts) ||
                        (hasHead && !counters.isEmpty() && namesRetries(loop.children[1])) ||
                        (!hasHead && isLoop(loop) && namesRetries(loop.children[0]));
    // A loop that fetches a value until a deadline is probably polling a service. One that only
    // tests a condition may just be watching the program's own state.
    const auto fetchesInTime = [this](const World& world) {
        const std::vector<TurnEvent>& events = world.paths[0].events;
        return std::ranges::find(events, TurnEvent::Is::ClockTest, &TurnEvent::is) !=
                   events.end() &&
               std::ranges::any_of(events, [this](const TurnEvent& event) {
                   return event.is == TurnEvent::Is::Attempt &&
                          (event.node->isAwaited ||
                           m_file.parentOf(*event.node)->kind == Kind::Assign);
               });
    };
    const bool isNamed =
        counts || soundsLikeRetry() ||
        (isLoop(loop) && (speaksOfRetrying(m_file.textOf(loop)) ||
                          m_file.textOf(loop).contains("attempt", Qt::CaseInsensitive)));
    const bool isLinked =
        isLoop(loop) && reconnects(m_file, loop, possibleFailures(worlds, counters));
    m_missing.clear();
    if (seesSleep && (isNamed || isLinked || std::ranges::any_of(worlds, fetchesInTime))) {
        if (const std::optional<Policy> policy = agreedPolicy(worlds, counters);
            policy && (isNamed || isLinked || policy->deadline))
            return siteOf(*policy);
    }
    // A flag such as `retrying` is all that limits some of Ruby's.
    const auto isFlag = [](const Tree* node) {
        return node->kind == Kind::Name && sounds(Word::Retry, node->text);
    };
    if (m_cycle.is == Cycle::Is::Rescue &&
        std::ranges::any_of(code::nodesOf(loop.children[1]), isFlag))
        return siteOf(Error{Tr::tr("It is not clear what ends the retries.")});
    if (!counts || !(seesSleep || m_survey.traitsOf(loop).waits))
        return {};
    if (m_lack)
        return siteOf(*m_lack);
    return siteOf(unclearFailure());
}

Site CycleReader::finished(Result<Policy> policy, const Diagnosis& diagnosis,
                           const Failure& failure, bool seesSleep)
{
    const int line = m_file.lineOf(*m_cycle.node);
    if (const Status status = policy ? checkWhole(*policy, failure, seesSleep) : Status(done);
        !status)
        policy = status.error();
    if (policy && (diagnosis.growsOtherwise ||
                   (diagnosis.hasOtherDeadline && !policy->retries && !policy->deadline)))
        policy = Error{Tr::tr("It retries differently for different failures.")};
    if (policy && !policy->timeout && !m_before.timeout)
        findTimeout(*policy, diagnosis.failures);
    if (policy && policy->timeout && m_before.timeout)
        takeShorterTimeout(*policy, diagnosis.failures);
    if (const std::optional<Remark> remark = swallowed(m_survey, diagnosis.failures))
        m_remarks << *remark;
    if (const Tree* helper = helperOf(m_survey, failure))
        m_remarks << ownWaits(m_survey, {&helper->children[1]});
    if (diagnosis.hasHint || std::ranges::any_of(failure.world->paths, &Path::dropsHint))
        m_remarks << code::hintRemark(line);
    if (const Tree* limiter = failure.attemptPath().limiter)
        m_remarks << Remark{"not-modelled",
                            Tr::tr("This rate limiter may make a short wait longer."),
                            m_file.lineOf(*limiter)};
    if (diagnosis.otherSleep)
        m_remarks << Remark{"not-modelled",
                            Tr::tr("A particular kind of failure has a wait of its own. This is "
                                   "the wait for the others."),
                            m_file.lineOf(*diagnosis.otherSleep)};
    if (diagnosis.needsThrottling)
        m_remarks << Remark{
            throttlingOnly,
            Tr::tr("It retries only when told to slow down (HTTP 429). An outage ends it at once."),
            line};
    if (diagnosis.hasHastyOther)
        m_remarks << hastyOther(line);
    if (diagnosis.hasOtherLimit && policy && !policy->retries)
        m_remarks << Remark{
            "not-modelled",
            Tr::tr("A particular kind of failure has a limit of its own. The others have none."),
            line};
    if (diagnosis.hasEndlessOther && policy && policy->retries)
        m_remarks << Remark{"not-modelled", Tr::tr("Only some failures count towards this limit."),
                            line};
    return siteOf(policy);
}

/// A site for each way in which equally ordinary failures are retried. None if it is no retry.
QList<Site> CycleReader::readFailures(const Diagnosis& diagnosis, bool seesSleep)
{
    const Failure& failure = diagnosis.failures[0];
    Result<Policy> policy = solve(failure);
    QList<Site> rivals;
    constexpr std::size_t mostCompared = 12;
    for (const Failure& other :
         diagnosis.failures | std::views::drop(1) | std::views::take(mostCompared)) {
        if (!policy)
            break;
        const QScopedValueRollback remarks(m_remarks, {});
        const QScopedValueRollback evidence(m_evidence, {});
        const Result<Policy> rival = solve(other);
        const auto isKnown = [&](const Site& site) { return isSamePolicy(*site.policy, *rival); };
        if (rival && (isSamePolicy(*rival, *policy) || std::ranges::any_of(rivals, isKnown)))
            continue;
        const QStringList settings = settingsBetween(failure, other);
        if (rival && settings.isEmpty() && areApart(failure, other)) {
            m_remarks << oneOfSeveral(m_file, other);
            if (const Site site = finished(rival, diagnosis, other, seesSleep); site.policy) {
                rivals << site;
                continue;
            }
        }
        policy =
            !settings.isEmpty()
                ? lacking(Tr::tr("How it retries depends on a setting that is not in this file."),
                          settings)
            : rival ? Error{Tr::tr("It retries differently for different failures.")}
                    : rival.error();
    }
    // No retries under an assumed default suggests that the real limit is set somewhere else.
    if (policy && policy->retries == 0 &&
        std::ranges::find(m_remarks, "assumed", &Remark::code) != m_remarks.end())
        policy = Error{Tr::tr("Its limit depends on a value that is not in this file.")};
    m_triesOnce = policy && policy->retries == 0 && !failure.sleeps.isEmpty();
    if (!isRetry(diagnosis, policy))
        return {};
    if (!rivals.isEmpty() && policy)
        m_remarks << oneOfSeveral(m_file, failure);
    const Site site = finished(policy, diagnosis, failure, seesSleep);
    return site.policy ? QList{site} + rivals : QList{site};
}

QList<Site> CycleReader::read(const Tree* caller)
{
    const auto listOf = [](const std::optional<Site>& site) {
        return site ? QList{*site} : QList<Site>();
    };
    m_before = m_machine.approach(m_cycle, caller);
    if (m_cycle.is == Cycle::Is::Repeat || m_cycle.is == Cycle::Is::SecondTry)
        return listOf(m_cycle.is == Cycle::Is::Repeat ? readRepeat() : readSecondTry());
    m_draft.checkOverflow(false);
    m_machine.nameTerms(false);
    m_start = opening({}).variables;
    const std::vector<World> worlds = discover();
    if (m_machine.isOverwhelmed()) {
        if (!rescuesWork(m_cycle) &&
            (!soundsLikeRetry() || !m_survey.traitsOf(*m_cycle.node).waits))
            return {};
        return {siteOf(Error{Tr::tr("It has too many branches to follow.")})};
    }
    // Both are taken from every path, since a failing one can end before it reaches them.
    bool seesSleep = false;
    for (const World& world : worlds) {
        for (const Path& path : world.paths) {
            m_before.clipsAttempt |= path.clipsAttempt;
            seesSleep |= waitsOf(path, {}).before.has_value();
        }
    }
    Variables counters;
    for (const Carried& each : m_carried) {
        if (each.later.isScalar() && !each.later.isTruth() && !readsClock(each.later.value.term))
            counters[each.key] = each.later;
    }
    Diagnosis diagnosis = diagnose(worlds, counters);
    // A call that only some turns make cannot fail every time.
    const std::size_t erased =
        std::erase_if(diagnosis.failures, [all = diagnosis.failures](const Failure& each) {
            return !isSteady(each) && std::ranges::any_of(all, [&](const Failure& other) {
                return isSteady(other) && other.sleeps == each.sleeps;
            });
        });
    // But where it fails too, it does not get as far as resetting the delay.
    diagnosis.growsOtherwise |= erased > 0 && resetsDelay(diagnosis.failures[0], counters);

    m_before.timeout = timeoutOf(worlds, diagnosis.failures);
    // A later call's timeout does not stand for that of an earlier one, which may fail first.
    if (m_before.timeout && diagnosis.failures.size() > 1) {
        std::vector<Failure> untimed = diagnosis.failures;
        std::erase_if(untimed,
                      [&](const Failure& each) { return timeoutOf(worlds, {each}).has_value(); });
        const QScopedValueRollback evidence(m_evidence);
        Policy probe;
        findTimeout(probe, untimed);
        if (!untimed.empty() && probe.timeout)
            m_before.timeout.reset();
    }
    const QList<Site> sites =
        diagnosis.failures.empty() ? QList<Site>() : readFailures(diagnosis, seesSleep);
    return !sites.isEmpty() || m_triesOnce ? sites : listOf(doubtful(worlds, counters, seesSleep));
}

QList<Site> readCycle(CodeSurvey& survey, const Cycle& cycle, const Tree* caller)
{
    const auto readBy = [&](QList<Site> (CycleReader::*read)(const Tree*)) {
        return withDraft(survey.file().language(), [&](code::Draft& draft) {
            return (CycleReader(survey, draft, cycle).*read)(caller);
        });
    };
    QList<Site> sites = readBy(&CycleReader::read);
    if (cycle.is != Cycle::Is::Recursion || sites.size() != 1 ||
        sites[0].reason != unclearFailure().message)
        return sites;
    const QList<Site> watches = readBy(&CycleReader::readAsWatch);
    return watches.size() == 1 && watches[0].policy && watches[0].policy->retries ? watches : sites;
}

QString defaultIsUsed(const QString& name)
{
    return Tr::tr("“%1” can be set outside this file. Its default is used.").arg(name);
}

bool isAboutDefault(const Remark& remark)
{
    return remark.message.endsWith(defaultIsUsed("\n").section(u'\n', 1));
}

void addProvenance(const Machine& machine, const QString& formula, QList<int>& lines,
                   QList<Remark>& remarks)
{
    for (const Token& token : tokenize(formula)) {
        lines += machine.provenance().value(token.text).lines;
        remarks += machine.provenance().value(token.text).remarks;
    }
}

} // namespace retryscope::loops
