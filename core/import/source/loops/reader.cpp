#include "reader.h"

#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/import/code/hints.h"
#include "core/import/source/loops/cycle_reader.h"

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
        const Path& path = world.paths[0];
        const bool isOfOneCall =
            std::ranges::find(path.events, path.timedCall, &TurnEvent::node) != path.events.end();
        for (std::size_t i = 0; i < path.events.size() && path.timeout; ++i) {
            const TurnEvent& event = path.events[i];
            if (event.is == TurnEvent::Is::Attempt &&
                std::ranges::find(failures, event.key, &Failure::operation) != failures.end() &&
                (contains(*path.timedCall, *event.node) || (!isOfOneCall && i >= path.timedFrom)))
                return path.timeout;
        }
    }
    return {};
}

/// Whether a handler ends in `retry` without a look at the error, or a wait for a socket.
bool retriesAlways(const Cycle& cycle)
{
    return cycle.is == Cycle::Is::Rescue &&
           std::ranges::any_of(cycle.node->children[1].children, [&](const Tree& handler) {
               const std::vector<Tree>& statements = handler.children[2].children;
               return handler.text.isEmpty() && !statements.empty() &&
                      statements.back().kind == Kind::Retry &&
                      std::ranges::none_of(code::nodesOf(*cycle.node), [](const Tree* each) {
                          return each->text == u"select" || each->text.startsWith("wait");
                      });
           });
}

/// Whether `operation` only looks at a process or at a value behind a mutex, and tries nothing.
bool onlyWatches(const QString& operation, const code::Language& language)
{
    static const QRegularExpression process(
        R"((proc|process|child|thread)\w*\.(poll|try_wait|is_?alive|is_?running)\(\)$)"
        R"(|^is_?(process|pid)_?(alive|running)\()",
        QRegularExpression::CaseInsensitiveOption);
    return operation.contains(process) || (language.id == u"rust" && operation.contains(".lock()"));
}

/// Each way to go round, once for each of its calls up to the last whose result can end the loop.
/// Empty if one of those ways does not sleep, asks no such call, or moves on to other work.
std::vector<Failure> possibleFailures(const std::vector<World>& worlds)
{
    QSet<QString> deciding;
    for (const World& world : worlds) {
        const auto isOver = [](const Path& path) {
            return !goesRound(path) && path.end != Path::End::Throws;
        };
        if (!std::ranges::all_of(world.paths, isOver))
            continue;
        for (const OpenQuestion& question : world.questions()) {
            if (question.about == OpenQuestion::About::Outcome)
                deciding << question.subject;
        }
    }
    std::vector<Failure> all;
    for (const World& world : worlds) {
        const auto round = std::ranges::find_if(world.paths, goesRound);
        if (round == world.paths.end())
            continue;
        Failure failure{&world};
        for (const TurnEvent& event : round->events) {
            if (event.is == TurnEvent::Is::Sleep)
                failure.sleeps << event.node;
        }
        const std::size_t known = all.size();
        std::size_t needed = known;
        for (const TurnEvent& event : round->events) {
            if (event.is != TurnEvent::Is::Attempt)
                continue;
            failure.operation = event.key;
            all.push_back(failure);
            needed = deciding.contains(event.key) ? all.size() : needed;
        }
        if (failure.sleeps.isEmpty() || needed == known || round->movesOn)
            return {};
        all.resize(needed);
    }
    return all;
}

bool isSamePolicy(const Policy& a, const Policy& b)
{
    return a.formula == b.formula && a.retries == b.retries && a.deadline == b.deadline;
}

} // namespace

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
    const std::vector<double> delays =
        policy ? middleDelays(*policy, 3, infinity) : std::vector<double>();
    const auto isBackoff = [](const Carried& each) {
        return sounds(Word::Delay, each.key) && each.later.isScalar() &&
               !readsClock(each.later.value.term);
    };
    const bool grows =
        policy ? delays.size() == 3 && delays[2] > delays[0]
               : failure.sense == Sense::Failure && std::ranges::any_of(m_carried, isBackoff);
    if ((policy && policy->retries == 0) || onlyWatches(failure.operation, m_draft.language()))
        return false;
    if (failure.sleeps.isEmpty() && retriesAlways(m_cycle))
        return true;
    if (failure.sleeps.isEmpty())
        return isNamed && isBounded && diagnosis.endsOnSuccess &&
               diagnosis.sense == Sense::Failure && !diagnosis.countsSuccesses &&
               (!policy || policy->retries);
    if (!diagnosis.endsOnSuccess) {
        // A loop over attempts that lacks its `break` still retries a failure.
        const bool countsAttempts = policy && m_cycle.node->kind == Kind::ForEach &&
                                    namesRetries(m_cycle.node->children[0]);
        return failure.sense == Sense::Failure &&
               (!diagnosis.countsSuccesses ||
                ((!isBounded || countsAttempts) && !diagnosis.sleepsOnSuccess) ||
                (grows && isNamed && !isBounded)) &&
               (!diagnosis.sleepsOnSuccess || grows ||
                (isBounded && !diagnosis.countsSuccesses && (!policy || policy->retries)));
    }
    if (diagnosis.sense == Sense::Failure || isNamed || grows)
        return true;
    const bool isOneCall =
        std::ranges::all_of(failure.world->paths[0].events, [&](const TurnEvent& event) {
            return event.is != TurnEvent::Is::Attempt || event.key == failure.operation;
        });
    if (isBounded)
        return diagnosis.sense == Sense::NotYet || isOneCall || failure.sense == Sense::Failure;
    // Asking for ever, at one pace, whether something has happened is polling.
    return diagnosis.sense == Sense::NotYet && isOneCall &&
           sounds(Word::Contend, failure.operation.section(u'(', 0, 0));
}

Site CycleReader::siteOf(Result<Policy> policy)
{
    Site site{m_file.sourceOf(*m_cycle.node)};
    if (policy && missingIn(*policy).isEmpty() && (!compile(*policy) || !validate(*policy)))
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
        site.missing = missingIn(*policy);
    } else {
        site.reason = policy.error().message;
        site.missing = m_missing;
        site.nearestPreset = "exponential";
    }
    m_evidence << site.source.line;
    std::ranges::sort(m_evidence);
    m_evidence.erase(std::unique(m_evidence.begin(), m_evidence.end()), m_evidence.end());
    site.evidence = m_evidence;
    return site;
}

/// The policy of a loop in which it is not clear what fails, if it is the same whatever does.
std::optional<Policy> CycleReader::agreedPolicy(const std::vector<World>& worlds)
{
    constexpr std::size_t mostCompared = 24;
    const std::vector<Failure> failures = possibleFailures(worlds);
    if (failures.empty() || failures.size() > mostCompared)
        return {};
    m_before.timeout = timeoutOf(worlds, failures);
    m_remarks.clear();
    std::optional<Policy> agreed;
    for (const Failure& failure : failures) {
        const Result<Policy> policy = solve(failure);
        if (!policy || onlyWatches(failure.operation, m_draft.language()) ||
            !checkWhole(*policy, failure, true) ||
            (agreed &&
             (!isSamePolicy(*policy, *agreed) || policy->waitsAfterLast != agreed->waitsAfterLast)))
            return {};
        agreed = *policy;
    }
    if (!agreed || agreed->retries == 0)
        return {};
    const std::vector<double> delays = middleDelays(*agreed, 3, infinity);
    const bool grows = delays.size() == 3 && delays[2] > delays[0];
    return agreed->retries || agreed->deadline || grows ? agreed : std::nullopt;
}

/// Reads or lists a loop that is not seen to retry, if it waits and its names say that it counts
/// attempts.
std::optional<Site> CycleReader::doubtful(const std::vector<World>& worlds,
                                          const Variables& counters, bool seesSleep)
{
    const Tree& loop = *m_cycle.node;
    // A flag such as `retrying` is all that limits some of Ruby's.
    const auto isFlag = [](const Tree* node) {
        return node->kind == Kind::Name && sounds(Word::Retry, node->text);
    };
    if (m_cycle.is == Cycle::Is::Rescue &&
        std::ranges::any_of(code::nodesOf(loop.children[1]), isFlag))
        return siteOf(Error{Tr::tr("It is not clear what ends the retries.")});
    const auto countsAttempts = [](const QString& key) { return sounds(Word::Count, key); };
    const bool hasHead = loop.kind == Kind::Loop || loop.kind == Kind::DoLoop;
    const bool counts = std::ranges::any_of(counters.keys(), countsAttempts) ||
                        (hasHead && !counters.isEmpty() && namesRetries(loop.children[1])) ||
                        (!hasHead && isLoop(loop) && namesRetries(loop.children[0]));
    const auto isPosition = [](const QString& key) { return sounds(Word::Position, key); };
    if (seesSleep && (counts || soundsLikeRetry()) &&
        std::ranges::none_of(counters.keys(), isPosition)) {
        if (const std::optional<Policy> policy = agreedPolicy(worlds))
            return siteOf(*policy);
    }
    if (!counts || !(seesSleep || m_survey.traitsOf(loop).waits))
        return {};
    m_missing.clear();
    return siteOf(Error{Tr::tr("It counts attempts and waits, but it is not clear what fails.")});
}

std::optional<Site> CycleReader::read(const Tree* caller)
{
    if (m_cycle.is == Cycle::Is::Message)
        return siteOf(
            Error{Tr::tr("It retries by sending itself a message, which is not followed.")});
    m_before = m_machine.approach(m_cycle, caller);
    if (m_cycle.is == Cycle::Is::Repeat)
        return readRepeat();
    m_draft.checkOverflow(false);
    m_machine.nameTerms(false);
    m_start = opening({}).variables;
    const std::vector<World> worlds = discover();
    if (m_machine.isOverwhelmed()) {
        if (!soundsLikeRetry() || !m_survey.traitsOf(*m_cycle.node).waits)
            return {};
        return siteOf(Error{Tr::tr("It has too many branches to follow.")});
    }
    // An attempt can fail before the code around it has set its timeout.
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
    const Diagnosis diagnosis = diagnose(worlds, counters);
    if (diagnosis.failures.empty())
        return doubtful(worlds, counters, seesSleep);

    m_before.timeout = timeoutOf(worlds, diagnosis.failures);

    // Failures that are equally ordinary must all be treated alike.
    const Failure& failure = diagnosis.failures[0];
    Result<Policy> policy = solve(failure);
    constexpr std::size_t mostCompared = 12;
    for (const Failure& other :
         diagnosis.failures | std::views::drop(1) | std::views::take(mostCompared)) {
        if (!policy)
            break;
        const QScopedValueRollback remarks(m_remarks);
        const QScopedValueRollback evidence(m_evidence);
        const Result<Policy> rival = solve(other);
        if (rival && isSamePolicy(*rival, *policy))
            continue;
        QStringList settings;
        for (const OpenQuestion& question : other.world->questions()) {
            if (question.about == OpenQuestion::About::Setting &&
                question.answer != failure.world->answers.value(question.key))
                settings << question.subject;
        }
        policy =
            !settings.isEmpty()
                ? lacking(Tr::tr("How it retries depends on a setting that is not in this file."),
                          settings)
            : rival ? Error{Tr::tr("It retries differently for different failures.")}
                    : rival.error();
    }
    // A limit whose default allows no retry is there to be set.
    if (policy && policy->retries == 0 &&
        std::ranges::find(m_remarks, "assumed", &Remark::code) != m_remarks.end())
        policy = Error{Tr::tr("Its limit depends on a value that is not in this file.")};
    const bool triesOnce = policy && policy->retries == 0 && !failure.sleeps.isEmpty();
    if (!isRetry(diagnosis, policy))
        return triesOnce ? std::nullopt : doubtful(worlds, counters, seesSleep);
    if (const Status status = policy ? checkWhole(*policy, failure, seesSleep) : Status(done);
        !status)
        policy = status.error();
    if (diagnosis.hasHint || std::ranges::any_of(failure.world->paths, &Path::dropsHint))
        m_remarks << code::hintRemark(m_file.lineOf(*m_cycle.node));
    if (diagnosis.otherSleep)
        m_remarks << Remark{"not-modelled",
                            Tr::tr("A particular kind of failure has a wait of its own. This is "
                                   "the wait for the others."),
                            m_file.lineOf(*diagnosis.otherSleep)};
    return siteOf(policy);
}

std::optional<Site> readCycle(CodeSurvey& survey, const Cycle& cycle, const Tree* caller)
{
    return withDraft(survey.file().language(), [&](code::Draft& draft) {
        return CycleReader(survey, draft, cycle).read(caller);
    });
}

QStringList missingIn(const Policy& policy)
{
    QStringList names;
    for (const Parameter& parameter : policy.parameters) {
        if (parameter.isMissing())
            names << (parameter.option.isEmpty() ? parameter.name : parameter.option);
    }
    return names;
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
