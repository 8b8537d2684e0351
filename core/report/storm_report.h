#pragma once

#include "core/fleet/storm.h"
#include "core/report/policy_report.h"

namespace retryscope {

[[nodiscard]] Storm stormOf(const QList<Scheduled>& layers, const Scenario& scenario,
                            bool seeksTipping);

/// `Gateway → Service`
[[nodiscard]] QString stormName(const Storm& storm);

/// Whether no layer ever abandons an attempt, so that a slow reply hurts nobody.
[[nodiscard]] bool waitsForEver(const Storm& storm);

/// What a reader of the result must know about the policies and the scenario.
[[nodiscard]] QList<Warning> stormWarnings(const Storm& storm);

/// Why the server stays down, and what to try. Nothing if most runs recover.
[[nodiscard]] std::optional<Warning> stormDiagnosis(const Storm& storm, const StormResult& result);

/// `after 13 s`, `not within this run`, with its interval if `inFull`.
[[nodiscard]] QString recoveryText(const StormResult& result, bool inFull);

/// An ellipsis where it was not asked for.
[[nodiscard]] QString tippingText(const StormResult& result);

/// One row about `storm`, which was made of `layers`. It has the warnings of them all.
[[nodiscard]] PolicyAnswer stormAnswer(const QList<Scheduled>& layers, const Storm& storm,
                                       const StormResult& result);

/// As `policyReport`, but with one table for reading.
[[nodiscard]] Report stormReport(const QList<PolicyAnswer>& answers);

} // namespace retryscope
