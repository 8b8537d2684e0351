#include "failure.h"

#include <algorithm>

namespace retryscope::loops {
namespace {

QSet<QString> attemptsIn(std::span<const World> worlds, bool mustGoRound = false)
{
    QSet<QString> all;
    for (const World& world : worlds) {
        for (const Path& path : world.paths) {
            for (const TurnEvent& event : path.events) {
                if (event.is == TurnEvent::Is::Attempt && (!mustGoRound || goesRound(path)))
                    all << event.key;
            }
        }
    }
    return all;
}

bool moves(const World& world, const QString& key, const Symbol& start)
{
    return std::ranges::any_of(world.paths, [&](const Path& path) {
        return goesRound(path) && path.variables.value(key, start).signature() != start.signature();
    });
}

bool testsClock(const Failure& failure)
{
    return std::ranges::any_of(failure.world->paths, [](const Path& path) {
        return std::ranges::find(path.events, TurnEvent::Is::ClockTest, &TurnEvent::is) !=
               path.events.end();
    });
}

Failure failureIn(const World& world, const Variables& carried, const QSet<QString>& attempts)
{
    Failure failure{&world};
    QSet<QString> failed;
    for (const OpenQuestion& question : world.questions()) {
        if (question.about != OpenQuestion::About::Outcome)
            continue;
        failure.rarity += question.answer ? question.rarity : 0;
        if (!attempts.contains(question.subject))
            continue;
        const Sense sense = question.sense() == Sense::Success ? Sense::Nothing : question.sense();
        if (sense > failure.sense || failure.sense == Sense::Nothing) {
            failure.sense = sense;
            failure.operation = question.subject;
        }
        if (sense != Sense::Nothing)
            failed << question.subject;
    }
    failure.rarity += static_cast<int>(failed.size());
    // A call that comes after an attempt and a sleep is more likely the work that follows a
    // success.
    const std::vector<TurnEvent>& events = failure.attemptPath().events;
    const auto tried = std::ranges::find(events, TurnEvent::Is::Attempt, &TurnEvent::is);
    const auto failing = std::ranges::find(events, failure.operation, &TurnEvent::key);
    if (failing != events.end() && tried < failing &&
        std::ranges::find(tried, failing, TurnEvent::Is::Sleep, &TurnEvent::is) != failing)
        ++failure.rarity;
    failure.rarity += failing != events.end() && failing->isLight ? 1 : 0;
    // A call that is made twice in one turn, as by a handler, is unlikely to be the attempt.
    constexpr int repeated = 5;
    failure.rarity +=
        std::ranges::count(events, failure.operation, &TurnEvent::key) > 1 ? repeated : 0;
    bool resets = true;
    for (const Path& path : world.paths) {
        for (const TurnEvent& event : path.events) {
            if (event.is == TurnEvent::Is::Sleep && goesRound(path))
                failure.sleeps << event.node;
        }
        resets &= !goesRound(path) || std::ranges::any_of(path.resets, [&](const QString& key) {
            return carried.contains(key);
        });
    }
    // Two signs that this is not the ordinary failure: it resets a counter, as happens after a
    // partial success, or it moves no counter at all.
    constexpr int afterSuccess = 100;
    failure.rarity += resets ? afterSuccess : 0;
    constexpr int uncounted = 10;
    const auto isMoved = [&](const QString& key) { return moves(world, key, carried[key]); };
    failure.rarity += std::ranges::any_of(carried.keys(), isMoved) ? 0 : uncounted;
    return failure;
}

bool hasSameSettings(const World& a, const World& b)
{
    return std::ranges::all_of(a.questions(), [&](const OpenQuestion& question) {
        return question.about == OpenQuestion::About::Outcome ||
               question.answer == b.answers.value(question.key);
    });
}

/// The counters of attempts that `failure` moves.
QSet<QString> countedBy(const Failure& failure, const Variables& carried)
{
    QSet<QString> keys;
    for (auto each = carried.begin(); each != carried.end(); ++each) {
        if (sounds(Word::Count, each.key()) && moves(*failure.world, each.key(), *each))
            keys << each.key();
    }
    return keys;
}

/// Whether `other` is about as ordinary as `best`, and has a count of attempts to itself.
bool hasOwnCount(const Failure& other, const Failure& best, const Variables& carried)
{
    return other.sense == Sense::Failure && other.rarity <= best.rarity + 1 &&
           !countedBy(best, carried).contains(countedBy(other, carried));
}

/// Whether the two are one failure, which sleeps in the same place under different settings.
bool differsBySetting(const Failure& a, const Failure& b)
{
    return a.operation == b.operation && a.sense == b.sense && !a.sleeps.isEmpty() &&
           a.sleeps == b.sleeps && !hasSameSettings(*a.world, *b.world) &&
           std::ranges::all_of(a.world->questions(), [&](const OpenQuestion& question) {
               return question.about != OpenQuestion::About::Outcome ||
                      question.answer == b.world->answers.value(question.key);
           });
}

/// The formulas of all that is slept on the way round.
QSet<QString> waitsIn(const Failure& failure)
{
    QSet<QString> all;
    for (const Path& path : failure.world->paths) {
        for (const TurnEvent& event : path.events) {
            if (event.is == TurnEvent::Is::Sleep && goesRound(path))
                all << event.term.text;
        }
    }
    return all;
}

/// Whether `other` steps a count that the delay of `best` reads, and that `best` leaves alone.
bool stepsDelayOf(const Failure& other, const Failure& best, const Variables& carried)
{
    const QString waits = QStringList(waitsIn(best).values()).join(u' ');
    return std::ranges::any_of(carried.keys(), [&](const QString& key) {
        const Symbol start = carried[key];
        return !start.value.term.text.isEmpty() && waits.contains(start.value.term.text) &&
               !moves(*best.world, key, start) &&
               std::ranges::any_of(other.world->paths, [&](const Path& path) {
                   const Symbol next = path.variables.value(key, start);
                   return goesRound(path) && next.signature() != start.signature() &&
                          next.value.term.text.contains(start.value.term.text);
               });
    });
}

bool isThrottled(const Failure& failure)
{
    static const QRegularExpression tooMany(
        R"(==\d(429|[\w.]*(TOO_MANY_REQ|TooManyReq))\w*$|too_many_requests\?|TooManyRequests.\)|\.(is_?)?[rR]ate_?[lL]imit\w*\?? $)");
    return std::ranges::any_of(failure.world->questions(), [](const OpenQuestion& question) {
        return question.answer && question.key.contains(tooMany);
    });
}

/// Whether `other` is a failure that waits and goes round, and leaves the count of `best` alone.
bool isUncounted(const Failure& other, const Failure& best, const Variables& carried)
{
    const auto isMoved = [&](const QString& key) { return moves(*other.world, key, carried[key]); };
    return other.sense == Sense::Failure && !other.sleeps.isEmpty() && !isThrottled(other) &&
           hasSameSettings(*other.world, *best.world) && !countedBy(best, carried).isEmpty() &&
           std::ranges::none_of(carried.keys(), isMoved);
}

bool isPaging(const Failure& failure, const Variables& carried)
{
    const World& world = *failure.world;
    return movesOn(world, carried) ||
           (failure.sense != Sense::Failure && countedBy(failure, carried).isEmpty() &&
            std::ranges::any_of(world.questions(), &OpenQuestion::isPaging));
}

/// A "not yet" from a call counts as a failure only if some successful turn also tests that call.
bool isBesideThePoint(const Failure& failure, const std::vector<const World*>& successes)
{
    return failure.sense == Sense::NotYet && !successes.empty() &&
           std::ranges::none_of(successes, [&](const World* success) {
               const std::vector<OpenQuestion> asked = success->questions();
               return std::ranges::find(asked, failure.operation, &OpenQuestion::subject) !=
                      asked.end();
           });
}

} // namespace

const Path& Failure::attemptPath() const
{
    const auto found = std::ranges::find_if(world->paths, [this](const Path& path) {
        return std::ranges::find(path.events, operation, &TurnEvent::key) != path.events.end();
    });
    return found == world->paths.end() ? world->paths[0] : *found;
}

const Tree* firstOf(const QSet<const Tree*>& nodes)
{
    return std::ranges::min(nodes.values(), {}, [](const Tree* each) { return each->range.start; });
}

bool goesRound(const Path& path)
{
    return path.end == Path::End::Again;
}

bool movesOn(const World& world, const Variables& carried)
{
    for (auto each = carried.begin(); each != carried.end(); ++each) {
        const bool isPosition =
            sounds(Word::Position, each.key()) ||
            std::ranges::find(world.paths, each.key(), &Path::progress) != world.paths.end();
        if (isPosition && moves(world, each.key(), *each))
            return true;
    }
    return std::ranges::any_of(world.paths, &Path::movesOn);
}

bool countsAttempt(const World& world, const Variables& carried)
{
    const QSet<QString> counted = countedBy({&world}, carried);
    return !counted.isEmpty() && std::ranges::none_of(world.paths, [&](const Path& path) {
        return std::ranges::any_of(path.resets,
                                   [&](const QString& key) { return counted.contains(key); });
    });
}

bool resetsDelay(const Failure& failure, const Variables& carried)
{
    return !failure.sleeps.isEmpty() &&
           std::ranges::any_of(failure.world->paths, [&](const Path& path) {
               return goesRound(path) && std::ranges::any_of(path.resets, [&](const QString& key) {
                          return carried.contains(key) && sounds(Word::Delay, key);
                      });
           });
}

Diagnosis diagnose(const std::vector<World>& worlds, const Variables& carried)
{
    Diagnosis diagnosis;
    std::vector<Failure> rounds;
    std::vector<const World*> successes;
    const QSet<QString> attempts = attemptsIn(worlds);
    for (const World& world : worlds) {
        // A turn can end on the outcome of the attempt before it, without one of its own.
        const bool isRound = std::ranges::any_of(world.paths, goesRound);
        const Failure failure = failureIn(
            world, carried, isRound ? attemptsIn({&world, 1}, /*mustGoRound=*/true) : attempts);
        if (failure.operation.isEmpty())
            continue;
        const auto throws = [](const Path& path) { return path.end == Path::End::Throws; };
        if (isRound)
            rounds.push_back(failure);
        else if (failure.sense == Sense::Nothing && !std::ranges::all_of(world.paths, throws))
            successes.push_back(&world);
    }
    std::erase_if(rounds, [&](const Failure& each) { return isBesideThePoint(each, successes); });
    const auto isHinted = [](const Failure& each) {
        return std::ranges::any_of(each.world->paths, &Path::isHinted);
    };
    // An outage is no HTTP 429, even where only that has a wait.
    const bool hasPlainFailure = std::ranges::any_of(rounds, [](const Failure& each) {
        return each.sense == Sense::Failure && !isThrottled(each);
    });
    const auto rank = [&](const Failure& each) {
        return std::tuple(each.sense == Sense::Nothing, hasPlainFailure && isThrottled(each),
                          each.sleeps.isEmpty(), isHinted(each), each.sense != Sense::Failure,
                          each.rarity);
    };
    if (rounds.empty())
        return {};
    const Failure best = std::ranges::min(
        rounds, {}, [&](const Failure& each) { return std::pair(rank(each), each.sleeps.size()); });
    diagnosis.sense = best.sense;
    diagnosis.needsThrottling = std::ranges::all_of(rounds, isThrottled);
    diagnosis.endsOnSuccess = std::ranges::any_of(
        successes, [&](const World* each) { return hasSameSettings(*each, *best.world); });
    bool pages = isPaging(best, carried);
    std::vector<Failure> rivals;
    for (const Failure& other : rounds) {
        const bool isQuiet = other.sense == Sense::Nothing ||
                             (other.sense == Sense::NotYet && !diagnosis.endsOnSuccess);
        diagnosis.hasHint |= isHinted(other);
        // A failure that sleeps as another does, and then some more, is the special case.
        if (rank(other) == rank(best) &&
            (other.sleeps == best.sleeps || !other.sleeps.contains(best.sleeps)))
            diagnosis.failures.push_back(other);
        else if (!isHinted(other) &&
                 (hasOwnCount(other, best, carried) || differsBySetting(other, best)))
            rivals.push_back(other);
        else if (!isQuiet && !isHinted(other) && !best.sleeps.contains(other.sleeps) &&
                 (other.sleeps.size() != best.sleeps.size() || waitsIn(other) != waitsIn(best)))
            diagnosis.otherSleep = firstOf(other.sleeps - best.sleeps);
        diagnosis.growsOtherwise |=
            !isHinted(other) && other.sleeps == best.sleeps && stepsDelayOf(other, best, carried);
        diagnosis.hasHastyOther |=
            other.sense == Sense::Failure && other.sleeps.isEmpty() && !best.sleeps.isEmpty();
        diagnosis.hasOtherDeadline |= other.sense == Sense::Failure && !isHinted(other) &&
                                      testsClock(other) && !testsClock(best);
        const bool isLimited = !std::ranges::all_of(other.world->paths, goesRound);
        if (isLimited == std::ranges::all_of(best.world->paths, goesRound) &&
            hasSameSettings(*other.world, *best.world)) {
            diagnosis.hasOtherLimit |= isLimited;
            diagnosis.hasEndlessOther |= !isLimited && !isHinted(other) &&
                                         diagnosis.endsOnSuccess && !other.sleeps.isEmpty();
        }
        diagnosis.hasEndlessOther |= isUncounted(other, best, carried) && !isHinted(other);
        if (!diagnosis.otherSleep && other.sense == Sense::Failure && !isHinted(other) &&
            rank(other) != rank(best) && other.sleeps == best.sleeps && !best.sleeps.isEmpty() &&
            hasSameSettings(*other.world, *best.world) && waitsIn(other) != waitsIn(best))
            diagnosis.otherSleep = firstOf(best.sleeps);
        if (other.sense < best.sense && other.sleeps == best.sleeps &&
            hasSameSettings(*other.world, *best.world)) {
            diagnosis.sense = std::min(diagnosis.sense, other.sense);
            pages |= !diagnosis.endsOnSuccess && isPaging(other, carried) &&
                     !resetsDelay(other, carried);
        }
        if (!isQuiet)
            continue;
        diagnosis.sleepsOnSuccess |= !other.sleeps.isEmpty();
        diagnosis.countsSuccesses |=
            !carried.isEmpty() && std::ranges::all_of(carried.keys(), [&](const QString& key) {
                const auto after = [&](const Failure& each) {
                    return std::ranges::find_if(each.world->paths, goesRound)
                        ->variables.value(key)
                        .signature();
                };
                return after(other) == after(best);
            });
    }
    diagnosis.failures.insert(diagnosis.failures.end(), rivals.begin(), rivals.end());
    return pages ? Diagnosis() : diagnosis;
}

} // namespace retryscope::loops
