#include "policy_report.h"

#include "core/base/files.h"
#include "core/base/tr.h"

#include <QJsonArray>

namespace retryscope {

Report policyReport(const QList<PolicyAnswer>& answers)
{
    Report report;
    for (const PolicyAnswer& answer : answers) {
        const QString& name = answer.policy.entry.policy.name;
        report.sections << Report::Section{name, answer.lines, answer.reading};
        report.records << answer.records;
        report.records.last().columns.prepend(constantColumn({}, "policy", name));
    }
    report.json = [answers](JsonWriter& json) {
        json.array("policies", [&] {
            for (const PolicyAnswer& answer : answers) {
                json.object({}, [&] {
                    json.value("name", answer.policy.entry.policy.name);
                    answer.json(json);
                    writeWarnings(json, answer.policy.schedule->warnings);
                });
            }
        });
    };
    return report;
}

QString describeScenario(const Scenario& scenario, const QStringList& keys)
{
    QStringList values;
    for (const QString& key : keys) {
        const Field<Scenario>& field = scenarioField(key);
        values << Tr::tr(field.label) + u' ' + field.text(field.get(scenario));
    }
    return Tr::tr("Scenario: %1").arg(values.join("; "));
}

Report withScenario(Report report, const Scenario& scenario, const QStringList& keys, bool inText)
{
    if (inText)
        report.sections.prepend({.lines = {describeScenario(scenario, keys)}});
    report.json = [rest = report.json, scenario, keys](JsonWriter& json) {
        json.object("scenario", [&] {
            for (const QString& key : keys) {
                const QJsonValue value = scenarioField(key).json(scenario);
                if (value.isArray())
                    json.values(key, static_cast<int>(value.toArray().size()),
                                [&](int i) { return cellOf(value[i]); });
                else
                    json.value(key, cellOf(value));
            }
        });
        rest(json);
    };
    return report;
}

void writeWarnings(JsonWriter& json, const QList<Warning>& warnings)
{
    json.array("warnings", [&] {
        for (const Warning& warning : warnings) {
            json.object({}, [&] {
                json.value("code", warning.code);
                json.value("message", warning.message);
                if (warning.retry > 0)
                    json.value("retry", static_cast<double>(warning.retry));
                if (warning.line > 0)
                    json.value("line", static_cast<double>(warning.line));
                if (warning.fixed)
                    json.value("fix", warning.fixLabel);
            });
        }
    });
}

Finding findingOf(const Warning& warning, Source source)
{
    if (warning.line > 0)
        source.line = source.endLine = warning.line;
    return {warning.code, Finding::Level::Warning, warning.message, source};
}

void writeSource(JsonWriter& json, const Source& source)
{
    json.object("source", [&] {
        json.value("path", shortPath(source.path));
        json.value("line", static_cast<double>(source.line));
        json.value("end_line", static_cast<double>(source.endLine));
    });
}

double standardError(double sd, double samples)
{
    return samples > 0 ? sd / std::sqrt(samples) : 0;
}

QList<Sheet::Column> statsColumns(const QString& group, const std::optional<Stats>& stats,
                                  double samples)
{
    const Stats s = stats.value_or(Stats{});
    const std::pair<const char*, double> figures[] = {
        {"min", s.min}, {"avg", s.avg}, {"max", s.max},
        {"sd", s.sd},   {"p05", s.p05}, {"p50", s.p50},
        {"p95", s.p95}, {"p99", s.p99}, {"standard_error", standardError(s.sd, samples)},
    };
    QList<Sheet::Column> columns;
    for (const auto& [key, value] : figures)
        columns << constantColumn(group, key, stats ? SheetCell(value) : SheetCell());
    return columns;
}

QString messageWithFix(const Warning& warning)
{
    return warning.fixed ? Tr::tr("%1 Fix: %2.").arg(warning.message, warning.fixLabel)
                         : warning.message;
}

} // namespace retryscope
