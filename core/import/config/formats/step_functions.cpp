#include "core/base/tr.h"
#include "core/text/format.h"
#include "formats.h"

#include <QHash>
#include <QSet>
#include <queue>

#include <algorithm>
#include <map>

namespace retryscope::config {
namespace {

constexpr std::size_t mostRetriers = 100;
constexpr double expressLimit = 300;
constexpr double standardLimit = 31'536'000;

/// The branches of a Parallel state, or the one that a Map state runs for each item.
QList<const Value*> branchesOf(const Value& state)
{
    QList<const Value*> branches;
    for (const MapEntry& branch : state[u"Branches"].entries)
        branches << branch.node;
    for (const Value* branch : {&state[u"ItemProcessor"], &state[u"Iterator"]}) {
        if (*branch)
            branches << branch;
    }
    return branches;
}

/// How soon each state can start, counting only the waits that a definition spells out.
class Timetable {
public:
    /// Seconds from the start of `machine`, which may be a branch. 0 if no path leads there.
    double earliest(const Value& machine, const QString& state, const Place& place)
    {
        return machine[u"StartAt"].text == state ? 0 : startsOf(machine, place).value(state);
    }

private:
    /// Dijkstra's algorithm. The machine's end is under the empty name.
    const QHash<QString, double>& startsOf(const Value& machine, const Place& place)
    {
        const auto [known, isNew] = m_starts.try_emplace(&machine);
        QHash<QString, double>& starts = known->second;
        if (!isNew)
            return starts;
        QHash<QStringView, const Value*> states;
        for (const MapEntry& state : machine[u"States"].entries)
            states[state.key] = state.node;
        using Arrival = std::pair<double, QString>;
        std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
        for (arrivals.emplace(0, machine[u"StartAt"].text); !arrivals.empty();) {
            const auto [time, name] = arrivals.top();
            arrivals.pop();
            if (starts.contains(name))
                continue;
            starts[name] = time;
            const Value* state = states.value(name);
            if (!state)
                continue;
            const Value& next =
                (*state)[u"Type"].text == u"Choice" ? (*state)[u"Default"] : (*state)[u"Next"];
            if (next || (*state)[u"Type"].text != u"Choice")
                arrivals.emplace(time + lengthOf(*state, place), next.text);
            for (const Value* rules : {&(*state)[u"Choices"], &(*state)[u"Catch"]}) {
                for (const MapEntry& rule : rules->entries)
                    arrivals.emplace(time, (*rule.node)[u"Next"].text);
            }
        }
        return starts;
    }

    double lengthOf(const Value& state, const Place& place)
    {
        double seconds = 0;
        if (state[u"Type"].text == u"Wait")
            seconds = std::fmax(0, place.read(state, "Seconds").number());
        for (const MapEntry& branch : state[u"Branches"].entries)
            seconds = std::max(seconds, startsOf(*branch.node, place).value({}));
        return seconds;
    }

    std::map<const Value*, QHash<QString, double>> m_starts;
};

/// Whether the resource around the definition that is `up` levels above is an express workflow.
bool isExpress(const Trail& trail, std::size_t up, const Place& place)
{
    for (; up < trail.steps.size(); ++up) {
        for (const char* key : {"StateMachineType", "Type"}) {
            if (place.read(trail.node(up), key).text == u"EXPRESS")
                return true;
        }
    }
    return false;
}

/// The time that is left when the state starts: the machine's, less the waits before the state.
void takeDeadline(Place& place, const Trail& trail, Timetable& timetable)
{
    QList<std::size_t> levels; // Of the machine, and then of each branch down to the state.
    for (std::size_t up = trail.steps.size(); up > 3; --up) {
        if (trail.key(up - 1) == u"States")
            levels << up;
    }
    const std::size_t top = levels.value(0, 2);
    const Setting timeout =
        levels.isEmpty() ? Setting{} : place.read(trail.node(top), "TimeoutSeconds");
    place.findMisspelt(trail.node(top), {"TimeoutSeconds"});
    place.requireWhole(timeout, 1);
    const double most = isExpress(trail, top, place) ? expressLimit : standardLimit;
    if (timeout.number() > most)
        place.noEffect(timeout,
                       Tr::tr("This kind of workflow ends after %1 s.").arg(formatNumber(most)));

    double left = std::fmin(timeout.number(), most);
    double waited = 0;
    bool isFirst = true;
    for (const std::size_t up : levels) {
        const Value& machine = trail.node(up);
        if (machine[u"ProcessorConfig"][u"ExecutionType"].text == u"EXPRESS")
            left = std::min(left, expressLimit);
        const double start = timetable.earliest(machine, trail.key(up - 2), place);
        isFirst =
            isFirst && (!machine[u"StartAt"] || machine[u"StartAt"].text == trail.key(up - 2));
        left -= start;
        waited += start;
    }
    const int line = timeout ? timeout.line : place.line;
    if (timeout && !timeout.isKnown()) {
        place.take(timeout);
        if (!isFirst || most == expressLimit)
            place.notModelled(line, Tr::tr("For TimeoutSeconds, give the time that is left when "
                                           "this state starts."));
    } else if (left <= 0) {
        place.neverRetries(line, Tr::tr("The workflow's TimeoutSeconds or time limit is up before "
                                        "this state starts."));
    } else {
        place.take({"TimeoutSeconds", formatNumber(left), line});
        if (!isFirst && left + waited < standardLimit)
            place.assumed(line,
                          Tr::tr("The deadline is the workflow's TimeoutSeconds or time limit, "
                                 "less %1 s in Wait states. The other states that run before "
                                 "this one are taken to need no time.")
                              .arg(formatNumber(waited)));
    }
}

/// The errors that earlier retriers of the state take first.
QStringList errorsTakenBefore(const Trail& trail)
{
    QStringList taken;
    if (trail.node(1).entries.size() > mostRetriers)
        return taken; // They are documents, or the blocks of a map, and not one state's.
    for (const MapEntry& retrier : trail.node(1).entries) {
        if (retrier.node == &trail.node())
            break;
        taken << (*retrier.node)[u"ErrorEquals"].words();
    }
    return taken;
}

void takeErrors(Place& place, const Trail& trail)
{
    const Value& state = trail.node(2);
    const Setting list = place.read(trail.node(), "ErrorEquals");
    const QStringList errors = trail.node()[list.key].words();
    const QStringList taken = errorsTakenBefore(trail);
    if (errors.isEmpty())
        return place.reject(list, Tr::tr("It must list at least one error."));
    if (taken.contains("States.ALL") || (errors.contains("States.ALL") && errors.size() > 1))
        return place.reject({list.key, errors.join(", "), list.line},
                            Tr::tr("States.ALL must stand alone, in the last retrier."));
    const auto isTimeout = [](const QString& error) {
        return error == u"States.Timeout" || error == u"States.HeartbeatTimeout";
    };
    QStringList mine = errors;
    const QSet<QString> gone(taken.begin(), taken.end());
    mine.removeIf([&](const QString& error) {
        return error == u"States.Runtime" || gone.contains(error) ||
               (gone.contains("States.TaskFailed") && !error.startsWith(u"States."));
    });
    if (mine.isEmpty())
        return place.neverRetries(list.line,
                                  Tr::tr("No error reaches this retrier: an earlier one "
                                         "takes each, and States.Runtime is never retried."));

    const Setting whole = place.read(state, "TimeoutSeconds");
    const Setting heartbeat = place.read(state, "HeartbeatSeconds");
    place.requireWhole(whole, 1);
    place.requireWhole(heartbeat, 1);
    const bool beatsFirst = heartbeat && !(whole.number() <= heartbeat.number());
    const Setting timeout = beatsFirst ? heartbeat : whole.as("Task.TimeoutSeconds");
    const bool getsTimeouts = mine.contains("States.Timeout") ||
                              (beatsFirst && mine.contains("States.HeartbeatTimeout")) ||
                              (mine.contains("States.ALL") && !gone.contains("States.Timeout"));
    if (getsTimeouts)
        place.take(timeout);
    else if (timeout && std::ranges::none_of(taken, isTimeout))
        place.notModelled(timeout.line, Tr::tr("An attempt that reaches “%1” is not retried here, "
                                               "because ErrorEquals lacks States.Timeout. Only "
                                               "other failures are modelled.")
                                            .arg((beatsFirst ? heartbeat : whole).quoted()));
    if (getsTimeouts && beatsFirst)
        place.assumed(heartbeat.line, Tr::tr("An attempt is taken to send no heartbeat, so "
                                             "HeartbeatSeconds is its timeout."));
    for (const char* key : {"TimeoutSecondsPath", "HeartbeatSecondsPath"})
        place.take(place.read(state, key));
    const bool isTimedElsewhere =
        !timeout && (!branchesOf(state).isEmpty() ||
                     state.hasAny({u"TimeoutSecondsPath", u"HeartbeatSecondsPath"}));
    if (std::ranges::all_of(mine, isTimeout) && !isTimedElsewhere)
        place.fields["attempt_time"] = "hang";
}

/// The first retrier or catcher of `rules` that takes any of `errors`, or null.
const Value* firstTaking(const Value& rules, const QStringList& errors)
{
    if (rules.entries.size() > mostRetriers)
        return nullptr;
    const auto covers = [](const QStringList& wide, const QStringList& narrow) {
        return std::ranges::any_of(narrow, [&](const QString& error) {
            return wide.contains(error) || wide.contains("States.ALL") ||
                   (wide.contains("States.TaskFailed") && !error.endsWith(u"Timeout"));
        });
    };
    for (const MapEntry& rule : rules.entries) {
        const QStringList taken = (*rule.node)[u"ErrorEquals"].words();
        if (covers(taken, errors) || covers(errors, taken))
            return rule.node;
    }
    return nullptr;
}

/// Whether an error that `state` of `machine` has given up on leaves the machine, and if so under
/// which names. A catcher keeps it in, unless it leads straight to a Fail state.
std::optional<QStringList> errorsLeaving(const Value& machine, const Value& state,
                                         const QStringList& errors)
{
    const Value* catcher = firstTaking(state[u"Catch"], errors);
    if (!catcher)
        return errors;
    const QStringList caught = (*catcher)[u"ErrorEquals"].words();
    if (errors.contains("States.ALL") && !caught.contains("States.ALL"))
        return errors;
    const Value& next = machine[u"States"][(*catcher)[u"Next"].text];
    if (next[u"Type"].text != u"Fail")
        return {};
    return QStringList{next[u"Error"] ? next[u"Error"].text : "States.ALL"};
}

void takeNesting(Place& place, const Trail& trail)
{
    if (!branchesOf(trail.node(2)).isEmpty()) {
        place.fields["cancels"] = "yes";
        place.notModelled(trail.line(2),
                          Tr::tr("An attempt of %1 is a whole run of its branches. Only a chain "
                                 "counts a retrier in them, and their other states take no time.")
                              .arg(trail.key(2)));
    }
    std::optional<QStringList> errors = trail.node()[u"ErrorEquals"].words();
    for (std::size_t up = 2; up + 2 < trail.steps.size(); ++up) {
        if (trail.key(up + 1) != u"States")
            continue;
        if (const Value& retriers = trail.node(up)[u"Retry"]; up > 2 && !retriers.entries.empty()) {
            if (!place.outer && errors)
                place.outer = firstTaking(retriers, *errors);
            place.notModelled(trail.node(up).entry(u"Retry").line,
                              Tr::tr("The Retry of %1 can run this state again with all its "
                                     "retries, which only a chain of both counts.")
                                  .arg(trail.key(up)));
        }
        if (errors)
            errors = errorsLeaving(trail.node(up + 2), trail.node(up), *errors);
    }
}

Place retrierPlace(const Trail& trail, Timetable& timetable)
{
    const Value& retrier = trail.node();
    const bool hasSiblings = trail.node(1).entries.size() > 1;
    const QString errors = retrier[u"ErrorEquals"].words().join(", ");
    Place place = Place::at(trail.steps.back(), "step-functions",
                            qualified(trail.key(2), hasSiblings ? errors : QString()));
    place.definitions = templateDefinitions(trail);
    place.hasExactKeys = true;
    place.takeAll(retrier, {"TimeoutSeconds", "HeartbeatSeconds"});
    for (const char* key : {"TimeoutSeconds", "HeartbeatSeconds"}) {
        if (const Setting misplaced = place.read(retrier, key))
            place.reject(misplaced, Tr::tr("It belongs to the state, not to a retrier."));
    }
    place.requireWhole(place.read(retrier, "IntervalSeconds"), 1);
    place.requireWhole(place.read(retrier, "MaxAttempts"), 0);
    place.requireWhole(place.read(retrier, "MaxDelaySeconds"), 1);
    place.requireOneOf(place.read(retrier, "JitterStrategy"), {"FULL", "NONE"});
    if (const Setting rate = place.read(retrier, "BackoffRate"); rate.number() < 1)
        place.reject(rate, Tr::tr("It must be at least %1.").arg(1));
    if (const Setting type = place.read(trail.node(2), "Type");
        type.breaks("Task|Parallel|Map") && trail.key(1) == u"Retry")
        place.reject(type, Tr::tr("Only a Task, Parallel or Map state can have a Retry."));
    place.findMisspelt(trail.node(2), {"TimeoutSeconds", "HeartbeatSeconds"});
    takeErrors(place, trail);
    takeDeadline(place, trail, timetable);
    takeNesting(place, trail);
    return place;
}

} // namespace

Definitions templateDefinitions(const Trail& trail)
{
    const auto definition = std::ranges::find(trail.steps, "States", &MapEntry::key);
    return [steps = std::vector(trail.steps.begin(), definition)](const QString& name) {
        std::optional<QString> meaning;
        for (const MapEntry& step : steps) {
            const Value& node = *step.node;
            const bool isSub = node.kind == Value::Kind::List && node.entries.size() == 2 &&
                               node.entries.front().node->kind == Value::Kind::Documents;
            const Value& given =
                (isSub ? *node.entries.back().node : node[u"DefinitionSubstitutions"])[name];
            const QString text = given[u"Ref"] ? "${" + given[u"Ref"].text + u'}' : given.text;
            if (!text.isEmpty() && text != "${" + name + u'}')
                meaning = text;
            else if (const Value& preset = node[u"Parameters"][name][u"Default"])
                meaning = preset.text;
        }
        return meaning;
    };
}

void findStepFunctions(const Tree& tree, QList<Place>& places)
{
    Timetable timetable;
    search(tree, {u"Retry", u"ErrorEquals"}, places, [&](const Trail& trail) {
        const Value& node = trail.node();
        const bool isListed = trail.key(1) == u"Retry" && trail.key(3) == u"States" &&
                              trail.node(1).kind == Value::Kind::List;
        // One with a next state is a catcher.
        if (!isListed && (!node[u"ErrorEquals"] || node[u"ErrorEquals"].kind == Value::Kind::Map ||
                          node[u"Next"] || trail.key(1) == u"Catch"))
            return;
        // Each is checked against those before it.
        if (trail.key(1) == u"Retry" && trail.node(1).entries.size() > mostRetriers) {
            places << Place::at(trail.steps.back(), "step-functions", trail.key(2));
            return places.last().leaveOut(trail.line(),
                                          Tr::tr("The state is past the limit of 100 retriers."));
        }
        places << retrierPlace(trail, timetable);
        if (trail.key() == u"Retry")
            places.last().reject({"Retry", "{…}", trail.line()}, Tr::tr("It must be a list."));
        else if (!isListed && trail.key(3) == u"States")
            places.last().reject({trail.key(1), "[…]", trail.line(1)},
                                 Tr::tr("The key is spelt %1.").arg("Retry"));
    });
}

} // namespace retryscope::config
