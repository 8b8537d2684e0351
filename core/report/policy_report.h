#pragma once

#include "core/report/report.h"
#include "core/workspace/workspace.h"

/// What the reports about several policies have in common.
namespace retryscope {

/// What was found about one policy.
struct PolicyAnswer {
    Scheduled policy;
    QStringList lines = {};
    Sheet reading = {};
    Sheet records = {};
    /// Writes the fields of the policy's object, but for its name and warnings.
    std::function<void(JsonWriter&)> json = {};
};

/// A section for each policy, records led by its name, and JSON under `policies`.
[[nodiscard]] Report policyReport(const QList<PolicyAnswer>& answers);

/// `Scenario: Outage 10 s; Clients 50`, for the fields called `keys`.
[[nodiscard]] QString describeScenario(const Scenario& scenario, const QStringList& keys);

/// `report` with those fields in its JSON, and if `inText` above its text too.
[[nodiscard]] Report withScenario(Report report, const Scenario& scenario, const QStringList& keys,
                                  bool inText);

void writeWarnings(JsonWriter& json, const QList<Warning>& warnings);

/// `warning` at its own line of `source`, if it has one.
[[nodiscard]] Finding findingOf(const Warning& warning, Source source);

void writeSource(JsonWriter& json, const Source& source);

/// Of a mean over `samples` runs; 0 where nothing was sampled.
[[nodiscard]] double standardError(double sd, double samples);

/// The figures of `stats` as a group of constant columns, empty where there are none.
[[nodiscard]] QList<Sheet::Column> statsColumns(const QString& group,
                                                const std::optional<Stats>& stats, double samples);

/// For where no button can offer the fix.
[[nodiscard]] QString messageWithFix(const Warning& warning);

} // namespace retryscope
