#include "workspace_json.h"

#include "core/base/json.h"
#include "core/base/tr.h"
#include "core/policy/policy_json.h"
#include "core/text/language.h"

#include <QTimeZone>

#include <limits>

namespace retryscope {
namespace {

constexpr int currentVersion = 2;
constexpr int largestId = 1'000'000'000;

QStringList scaleNames()
{
    return {"auto", "linear", "log"};
}

QStringList durationNames()
{
    return {"human", "fixed", "seconds"};
}

QJsonObject toJson(const TableOptions& table)
{
    QJsonObject json{{"columns", QJsonArray::fromStringList(table.columns)},
                     {"difference", table.difference},
                     {"durations", durationNames().at(static_cast<int>(table.durations))}};
    if (table.firstFailure.isValid()) {
        json["first_failure"] = table.firstFailure.toUTC().toString(Qt::ISODateWithMs);
        json["time_zone"] = QString::fromUtf8(table.firstFailure.timeZone().id());
    }
    return json;
}

QDateTime readFirstFailure(JsonFields& fields)
{
    const QString text = fields.text("first_failure");
    if (text.isEmpty())
        return {};
    QDateTime time = QDateTime::fromString(text, Qt::ISODateWithMs);
    const QTimeZone zone(fields.text("time_zone", "UTC").toUtf8());
    if (!time.isValid())
        fields.fail("first_failure", Tr::tr("It must be a time like 2025-03-09T06:30:00Z."));
    if (!zone.isValid())
        fields.fail("time_zone", Tr::tr("It must be a time zone like Asia/Tokyo."));
    if (time.timeSpec() == Qt::LocalTime)
        time.setTimeZone(zone);
    return time.toTimeZone(zone);
}

void read(JsonFields& fields, ChartOptions& chart)
{
    chart.view = fields.text("view", chart.view);
    chart.scale = static_cast<Scale>(fields.choice("scale", scaleNames()));
    if (fields.has("spread"))
        chart.spread = fields.flag("spread");
    chart.title = fields.text("title");
}

void read(JsonFields& fields, TableOptions& table)
{
    if (fields.has("columns"))
        table.columns.clear();
    for (const auto& column : fields.array("columns")) {
        if (!column.isString())
            fields.fail("columns", Tr::tr("It must be a list of names."));
        table.columns << column.toString();
    }
    table.columns.removeDuplicates();
    table.difference = fields.flag("difference");
    table.durations = static_cast<DurationStyle>(fields.choice("durations", durationNames()));
    table.firstFailure = readFirstFailure(fields);
}

Result<Entry> readEntry(const QJsonValue& json)
{
    if (!json.isObject())
        return Error{Tr::tr("It must be an object.")};
    const Result<Policy> policy = policyFromJson(json.toObject());
    RETURN_IF_ERROR(policy);
    JsonFields fields(json.toObject());
    Entry entry{*policy, fields.flag("visible", true),
                fields.whole("style", 0, limits::policies - 1).value_or(0),
                fields.whole("id", 1, largestId).value_or(0)};
    fields.sections("goals", [&](JsonFields& goal) { entry.goals << readGoal(goal); });
    return fields.status() ? Result(entry) : fields.status().error();
}

Result<QList<Entry>> readEntries(const QJsonArray& policies)
{
    RETURN_IF_ERROR(checkPolicyCount(policies.size()));
    QList<Entry> entries;
    for (const auto& item : policies) {
        const QString place = Tr::tr("Policy %1").arg(entries.size() + 1);
        Result<Entry> entry = readEntry(item);
        if (!entry)
            return entry.error().in(place);
        // A policy written or copied by hand may have no name or style of its own.
        if (entry->policy.name.isEmpty())
            entry->policy.name = place;
        if (indexOfStyle(entries, entry->style) >= 0)
            entry->style = freeStyle(entries);
        entries << *entry;
    }
    return entries;
}

/// Version 1 has no ids, and an entry that was written or copied by hand may have none of its own.
void giveIds(Workspace& workspace)
{
    QList<Entry>& entries = workspace.entries;
    for (const Entry& entry : std::as_const(entries))
        workspace.nextId = std::max(workspace.nextId, entry.id + 1);
    for (int i = 0; i < entries.size(); ++i) {
        if (entries[i].id == 0 || indexOfId(entries, entries[i].id) < i)
            entries[i].id = workspace.nextId++;
    }
}

Status checkFormat(JsonFields& fields)
{
    if (fields.text("format") != "retryscope")
        return Error{Tr::tr("This is not a workspace: it lacks \"format\": \"retryscope\".")};
    const std::optional<int> version = fields.whole("version", 1, std::numeric_limits<int>::max());
    if (version > currentVersion)
        return Error{Tr::tr("This workspace is of version %1, from a newer retryscope. This one "
                            "reads up to version %2.")
                         .arg(*version)
                         .arg(currentVersion)};
    for (const char* key : {"version", "policies"}) {
        if (!fields.has(key))
            fields.fail(key, Tr::tr("It is missing."));
    }
    return fields.status();
}

} // namespace

QJsonObject toJson(const Workspace& workspace)
{
    QJsonArray policies;
    for (const Entry& entry : workspace.entries) {
        QJsonObject json = toJson(entry.policy);
        json["visible"] = entry.visible;
        json["style"] = entry.style;
        if (entry.id > 0)
            json["id"] = entry.id;
        QJsonArray goals;
        for (const Goal& goal : entry.goals)
            goals << toJson(goal);
        if (!goals.isEmpty())
            json["goals"] = goals;
        policies << json;
    }
    QJsonObject scenario;
    writeFields(scenario, scenarioFields(), workspace.scenario);
    QJsonObject chart{{"view", workspace.chart.view},
                      {"scale", scaleNames().at(static_cast<int>(workspace.chart.scale))}};
    if (workspace.chart.spread)
        chart["spread"] = *workspace.chart.spread;
    if (!workspace.chart.title.isEmpty())
        chart["title"] = workspace.chart.title;
    return {{"format", "retryscope"},
            {"note", workspace.note.isEmpty() ? QJsonValue() : workspace.note},
            {"version", currentVersion},
            {"policies", policies},
            {"unlimited_rows", workspace.unlimitedRows},
            {"chart", chart},
            {"table", toJson(workspace.table)},
            {"scenario", scenario},
            {"next_id", workspace.nextId}};
}

Result<Workspace> workspaceFromJson(const QJsonObject& json)
{
    JsonFields fields(json);
    RETURN_IF_ERROR(checkFormat(fields));
    const Result<QList<Entry>> entries = readEntries(fields.array("policies"));
    RETURN_IF_ERROR(entries);
    Workspace workspace{*entries,
                        fields.whole("unlimited_rows", 1, limits::retries).value_or(defaultRows)};
    workspace.nextId = fields.whole("next_id", 1, largestId + 1).value_or(1);
    giveIds(workspace);
    workspace.note = localized(fields.value("note"));
    fields.section("chart", [&](JsonFields& chart) { read(chart, workspace.chart); });
    fields.section("table", [&](JsonFields& table) { read(table, workspace.table); });
    fields.section("scenario", [&](JsonFields& scenario) {
        readFields(scenario, scenarioFields(), workspace.scenario);
    });
    return fields.status() ? Result(workspace) : fields.status().error();
}

} // namespace retryscope
