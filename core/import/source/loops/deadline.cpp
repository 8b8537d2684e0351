#include "deadline.h"

#include "core/base/tr.h"
#include "core/import/source/loops/algebra.h"
#include "core/import/source/loops/failure.h"

#include <algorithm>

namespace retryscope::loops {
namespace {

using Events = std::span<const TurnEvent>;

bool isNear(double a, double b)
{
    return std::abs(a - b) <= 1e-9 * std::max(std::abs(a), std::abs(b));
}

bool sleepsIn(Events events)
{
    return std::ranges::find(events, TurnEvent::Is::Sleep, &TurnEvent::is) != events.end();
}

Error unclearDeadline(const code::Draft& draft, const LinearSum& sum)
{
    for (const QString& text : sum.unknowns.keys()) {
        for (const Parameter& parameter : draft.policy({text}, true).parameters) {
            if (parameter.isMissing())
                return {Tr::tr("Its deadline depends on a value that is not in this file."),
                        {},
                        Error::Kind::NoValue,
                        parameter.sourceName()};
        }
    }
    return {Tr::tr("It uses the clock in a way that is not understood.")};
}

/// Takes the coming delay out of `rest`, if the test adds it to the clock.
bool takeDelay(LinearSum& rest, const LinearSum& delay)
{
    LinearSum without = rest;
    without.add(delay, -1);
    const auto isDelay = [&](double each) { return isNear(each, delay.constant()); };
    if (!without.unknowns.isEmpty() ||
        (delay.unknowns.isEmpty() && std::ranges::none_of(rest.constants, isDelay)))
        return false;
    rest = without;
    return true;
}

/// The deadline that the clock test at `position` in `path` sets. `late` is the same turn when that
/// test finds that time is up.
Result<Deadline> readTest(const code::Draft& draft, const World& early, const Path& path,
                          std::size_t position, const Path& late, const QString& operation,
                          bool triesAfter)
{
    const TurnEvent& event = path.events[position];
    std::optional<ClockTest> test = clockTestOf(draft, event.term);
    if (!test)
        return unclearDeadline(draft, {});
    const Events events(path.events);
    const auto attempt = static_cast<std::size_t>(
        std::ranges::find(events, operation, &TurnEvent::key) - events.begin());
    const bool seesSleep = test->rest.unknowns.remove(sleptName) > 0;
    const bool sleptHere = sleepsIn(events.first(position));
    const bool followsSleep = position > attempt
                                  ? sleepsIn(events.subspan(attempt, position - attempt))
                                  : sleptHere || sleepsIn(events.subspan(attempt));
    const Events ending(std::ranges::find(late.events, event.key, &TurnEvent::key),
                        late.events.end());
    const bool triesAgain = std::ranges::find(ending, operation, &TurnEvent::key) != ending.end() ||
                            (triesAfter && late.end == Path::End::Leaves);

    Deadline deadline{.terms = event.term.text};
    bool looksAhead = followsSleep && (seesSleep || !sleptHere);
    for (const Path& each : early.paths) {
        const Waits waits = waitsOf(each, operation);
        const std::optional<Term>& coming = position > attempt ? waits.after : waits.before;
        // The sleep may round to whole milliseconds what the test takes as it is.
        constexpr double millisecond = 1.001e-3;
        if (!followsSleep && !looksAhead && goesRound(each) && coming)
            looksAhead = takeDelay(test->rest, sumOf(draft, *coming)) ||
                         takeDelay(test->rest, sumOf(draft, *coming, millisecond));
    }
    if (!test->rest.unknowns.isEmpty() || (triesAgain && !followsSleep))
        return unclearDeadline(draft, test->rest);
    deadline.seconds = -test->rest.constant();
    if (triesAgain)
        return deadline;
    const auto sleepsOut = [](const TurnEvent& each) {
        return each.is == TurnEvent::Is::Sleep && readsClock(each.term);
    };
    deadline.waitsAfterLast = followsSleep || sleepsIn(ending);
    deadline.excludesTie = looksAhead && test->isLateAtTie;
    deadline.kind = looksAhead ? DeadlineKind::LooksAhead : DeadlineKind::LooksBack;
    if (looksAhead && (std::ranges::any_of(ending, sleepsOut) || (path.clip && followsSleep) ||
                       (late.clip && sleepsIn(ending))))
        return Deadline{deadline.seconds, DeadlineKind::Cuts, false, false, false, deadline.terms};
    return deadline;
}

/// Whether some turn that goes round before the deadline (`early`) ends the loop after it (`late`).
bool endsWhenLate(const World& early, const World& late)
{
    const auto areOfOneTurn = [](const Path& a, const Path& b) {
        return std::ranges::none_of(a.tests, [&](const auto& test) {
            return std::ranges::any_of(b.tests, [&](const auto& other) {
                return test.first.text == other.first.text && test.second != other.second;
            });
        });
    };
    return std::ranges::any_of(late.paths, [&](const Path& ending) {
        return !goesRound(ending) && std::ranges::any_of(early.paths, [&](const Path& each) {
            return goesRound(each) && areOfOneTurn(each, ending);
        });
    });
}

/// One rule for several tests of the same deadline: the one that acts first.
Deadline combined(QList<Deadline> all, bool clipsAttempt)
{
    const auto isCut = [](const Deadline& each) { return each.kind == DeadlineKind::Cuts; };
    const bool cuts = std::ranges::any_of(all, isCut);
    Deadline first = std::ranges::min(all, {}, [&](const Deadline& each) {
        const bool isAhead = each.kind == DeadlineKind::LooksAhead;
        return isAhead && !each.waitsAfterLast ? 0 : isCut(each) ? 1 : isAhead ? 2 : 3;
    });
    if ((cuts || clipsAttempt) && first.kind == DeadlineKind::LooksAhead && !first.waitsAfterLast) {
        first.kind = DeadlineKind::CutsAndLooksAhead;
        first.excludesTie = false;
    }
    return first;
}

} // namespace

Waits waitsOf(const Path& path, const QString& operation)
{
    Waits waits;
    for (const TurnEvent& event : path.events) {
        waits.attempts += event.is == TurnEvent::Is::Attempt && event.key == operation ? 1 : 0;
        std::optional<Term>& sum = waits.attempts > 0 ? waits.after : waits.before;
        if (event.is == TurnEvent::Is::Sleep)
            sum = sum ? code::infix("+", *sum, event.term) : event.term;
    }
    return waits;
}

Result<std::optional<Deadline>>
deadlineOf(const code::Draft& draft, const World& early, const QString& operation, bool triesAfter,
           const Path& setUp, const std::function<World(const QString& test)>& whenLate)
{
    QList<Deadline> all;
    QSet<QString> seen;
    bool clips = false;
    std::optional<Term> cut = setUp.cut;
    for (const Path& path : early.paths) {
        if (!goesRound(path) || waitsOf(path, operation).attempts == 0)
            continue;
        cut = path.cut ? path.cut : cut;
        clips |= path.clip.has_value();

        for (std::size_t i = 0; i < path.events.size(); ++i) {
            const TurnEvent& event = path.events[i];
            if (event.is != TurnEvent::Is::ClockTest || seen.contains(event.key))
                continue;
            seen << event.key;
            World late = whenLate(event.key);
            std::erase_if(late.paths, [&](const Path& each) {
                return std::ranges::find(each.events, event.key, &TurnEvent::key) ==
                       each.events.end();
            });
            const auto stays = std::ranges::find_if(late.paths, goesRound);
            const auto text = [&](const Path& each) {
                return waitsOf(each, operation).after.value_or(Term()).text;
            };
            if (stays != late.paths.end() && text(*stays) == text(path) &&
                !endsWhenLate(early, late))
                continue;
            const Result<Deadline> deadline =
                late.paths.empty() || stays != late.paths.end()
                    ? unclearDeadline(draft, {})
                    : readTest(draft, early, path, i, late.paths[0], operation, triesAfter);
            RETURN_IF_ERROR(deadline);
            all << *deadline;
        }
    }
    if (cut) {
        const LinearSum sum = sumOf(draft, *cut);
        if (!sum.unknowns.isEmpty())
            return unclearDeadline(draft, sum);
        all << Deadline{.seconds = sum.constant(), .kind = DeadlineKind::Cuts, .terms = cut->text};
    }
    if (all.isEmpty())
        return clips ? Result<std::optional<Deadline>>(unclearDeadline(draft, {}))
                     : std::optional<Deadline>();
    if (std::ranges::any_of(all, [&](const Deadline& each) {
            return !isNear(each.seconds, all[0].seconds) || each.seconds <= 0;
        }))
        return unclearDeadline(draft, {});
    Deadline deadline = combined(all, setUp.clipsAttempt);
    deadline.shortensWait = clips && deadline.kind == DeadlineKind::LooksBack;
    return std::optional(deadline);
}

} // namespace retryscope::loops
