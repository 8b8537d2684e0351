#include "policies.h"

#include "app/console.h"
#include "app/values.h"
#include "core/base/tr.h"
#include "core/check/link.h"
#include "core/import/code/translate.h"
#include "core/policy/policy_fields.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "core/workspace/storage.h"

#include <algorithm>

namespace retryscope::cli {
namespace {

/// One policy as the command line asks for it: the option that starts it, and those that change it.
struct Order {
    GivenOption source;
    QList<GivenOption> shared; ///< The options before any policy.
    QList<GivenOption> own = {};
};

bool has(const QList<GivenOption>& options, const QString& name)
{
    return std::ranges::any_of(options,
                               [&](const GivenOption& g) { return g.option.name == name; });
}

QList<Order> splitOrders(const QList<GivenOption>& options)
{
    QList<GivenOption> shared;
    QList<Order> orders;
    for (const GivenOption& given : options) {
        if (given.option.is<Option::Source>())
            orders << Order{given, shared};
        else if (given.option.concernsPolicy())
            (orders.isEmpty() ? shared : orders.last().own) << given;
    }
    return orders;
}

Status checkCodeHints(const Order& order, bool anyCode)
{
    for (const QString name : {"language", "unit"}) {
        if ((has(order.own, name) && order.source.option.name != "code") ||
            (has(order.shared, name) && !anyCode))
            return Error{Tr::tr("--%1 belongs after --code.").arg(name)};
    }
    if (has(order.shared, "only") || (has(order.own, "only") && order.source.option.name != "file"))
        return Error{Tr::tr("--only belongs after --file.")};
    return done;
}

Result<Hints> readHints(const Order& order)
{
    Hints hints;
    for (const GivenOption& given : order.shared + order.own) {
        if (!given.option.is<Option::Hint>())
            continue;
        RETURN_IF_ERROR(given.applyTo(hints));
    }
    return hints;
}

/// The name of the option that `given` amounts to: `retries` for `--attempts`, or for a `--set` of
/// the library's retry limit. Any other option gives its own name.
QString meaningOf(const GivenOption& given, const Preset& preset)
{
    const Result<Assignment> setting = parseAssignment(given.value);
    const FieldSpec* field = given.option.name == "set" && setting
                                 ? fieldOf(optionNamed(preset, setting->name))
                                 : nullptr;
    return field ? field->option : given.option.name == "attempts" ? "retries" : given.option.name;
}

/// A library's settings go first and the retry limit last, because the others can move a limit
/// that the user has not stated.
Status applyChanges(Policy& policy, QList<GivenOption> shared, const QList<GivenOption>& own)
{
    const Preset preset = originOf(policy);
    shared.removeIf([&](const GivenOption& given) {
        return given.option.name != "set" &&
               std::ranges::any_of(own, [&](const GivenOption& other) {
                   return meaningOf(other, preset) == meaningOf(given, preset);
               });
    });
    QList<GivenOption> options = shared + own;
    options.removeIf([](const GivenOption& given) { return !given.option.is<Option::Change>(); });
    std::ranges::stable_sort(options, {}, [&](const GivenOption& given) {
        // The kind of budget can move its size, which the user may state too.
        if (given.option.name == "budget")
            return -1;
        return given.option.name == "set" ? 0 : meaningOf(given, preset) == "retries" ? 2 : 1;
    });
    for (const GivenOption& given : std::as_const(options)) {
        RETURN_IF_ERROR(given.applyTo(policy));
    }
    for (const Field<Policy>& field : policyFields()) {
        const auto setsIt = [&](const GivenOption& given) {
            return meaningOf(given, preset) == field.option;
        };
        if (isGuardField(field) && !bearsOn(field, policy) && std::ranges::any_of(options, setsIt))
            complain(
                Tr::tr("warning (%1): %2")
                    .arg("no-effect",
                         Tr::tr("%1 has no effect, because what it belongs to is off or of another "
                                "kind. See --budget, --breaker-window and --obeys-retry-after.")
                             .arg(field.option)));
    }
    return done;
}

/// `options` without those that fill a placeholder which only the file's other policies have.
QList<GivenOption> meantFor(const Policy& policy, const QList<Policy>& file,
                            QList<GivenOption> options)
{
    options.removeIf([&](const GivenOption& given) {
        const Result<Assignment> setting = parseAssignment(given.value);
        const auto asksForIt = [&](const Policy& p) {
            return std::ranges::any_of(p.parameters, [&](const Parameter& open) {
                return open.isMissing() && open.placeholder == setting->name;
            });
        };
        return given.option.name == "set" && setting && !asksForIt(policy) &&
               std::ranges::any_of(file, asksForIt);
    });
    return options;
}

void declareCounters(Policy& policy, const QMap<QString, int>& counters)
{
    policy.parameters.removeIf([&](const Parameter& p) { return counters.contains(p.name); });
    policy.counters.insert(counters);
}

Result<OpenedFile> carryOut(const Order& order, bool isAlone, bool relinks)
{
    const Result<Hints> hints = readHints(order);
    RETURN_IF_ERROR(hints);
    const Option& source = order.source.option;
    Result<OpenedFile> opened = std::get<Option::Source>(source.action)(order.source.value, *hints);
    if (!opened)
        return opened;
    for (const QString& warning : std::as_const(opened->warnings))
        complain(Tr::tr("warning (%1): %2")
                     .arg("left-out", Error{warning}.in(order.source.value).message));
    const QList<Policy> all = relinks && opened->isWorkspace
                                  ? relinked(policiesOf(opened->workspace))
                                  : policiesOf(opened->workspace);
    QList<Entry>& entries = opened->workspace.entries;
    for (qsizetype i = 0; i < all.size(); ++i)
        entries[i].policy = all[i];
    for (Entry& entry : entries) {
        // Translation has already given code its counters, under their names in the formula.
        if (source.name != "code")
            declareCounters(entry.policy, hints->code.counters);
        Status status = done;
        if (source.name == "formula")
            status = store(entry.policy, withFollowers({}, entry.policy));
        if (status)
            status = applyChanges(entry.policy, meantFor(entry.policy, all, order.shared),
                                  meantFor(entry.policy, all, order.own));
        if (!status)
            return isAlone && entries.size() == 1 ? status.error()
                                                  : status.error().in(entry.policy.name);
    }
    return opened;
}

/// Appends `entry` with its visibility, its goals and, if that is free, its style. With `keepsName`
/// it keeps its name even if another entry has it.
Status append(Workspace& workspace, const Entry& entry, bool keepsName, bool keepsId)
{
    const Result<Workspace> longer = withPolicies(workspace, {entry.policy});
    RETURN_IF_ERROR(longer);
    Entry added = longer->entries.last();
    added.visible = entry.visible;
    added.goals = entry.goals;
    if (keepsId)
        added.id = entry.id;
    else
        workspace.nextId = longer->nextId;
    if (indexOfStyle(workspace.entries, entry.style) < 0)
        added.style = entry.style;
    if (keepsName)
        added.policy.name = entry.policy.name;
    workspace.entries << added;
    return done;
}

} // namespace

Result<OpenedFile> readPolicies(const QList<GivenOption>& options, bool relinks)
{
    const QList<Order> orders = splitOrders(options);
    if (orders.isEmpty())
        return Error{Tr::tr("Give a policy, with --preset, --formula, --code or --file.")};

    Workspace workspace;
    bool hasSavedOptions = false;
    QStringList leftOut;
    for (const Order& order : orders) {
        RETURN_IF_ERROR(checkCodeHints(order, has(options, "code")));
        const Result<OpenedFile> opened = carryOut(order, orders.size() == 1, relinks);
        RETURN_IF_ERROR(opened);
        leftOut << opened->warnings;
        const bool isFirstSaved = opened->isWorkspace && !std::exchange(hasSavedOptions, true);
        if (isFirstSaved) {
            workspace.entries = std::exchange(workspace, opened->workspace).entries;
            for (Entry& earlier : workspace.entries)
                earlier.id = workspace.nextId++;
        }
        const bool isNamed = has(order.shared + order.own, "name");
        for (const Entry& entry : opened->workspace.entries) {
            RETURN_IF_ERROR(append(workspace, entry, isNamed, isFirstSaved));
        }
    }
    if (workspace.entries.isEmpty())
        return Error{Tr::tr("The workspace holds no policy.")};
    return OpenedFile{workspace, hasSavedOptions, leftOut};
}

} // namespace retryscope::cli
