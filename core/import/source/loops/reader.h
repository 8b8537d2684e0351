#pragma once

#include "core/import/site.h"
#include "core/import/source/loops/machine.h"

namespace retryscope::loops {

/// The sites that `cycle` is when `caller`, which may be null, leads to it: none if it retries
/// nothing, and several if its failures have policies of their own.
[[nodiscard]] QList<Site> readCycle(CodeSurvey& survey, const Cycle& cycle, const Tree* caller);

/// Adds the lines and remarks of the constants that `formula` reads.
void addProvenance(const Machine& machine, const QString& formula, QList<int>& lines,
                   QList<Remark>& remarks);

[[nodiscard]] QString defaultIsUsed(const QString& name);
/// Whether `remark` has that message.
[[nodiscard]] bool isAboutDefault(const Remark& remark);

/// What `read` gives once it has found all the outside names that must be durations.
template <typename Read>
auto withDraft(const code::Language& language, const Read& read)
{
    constexpr int mostRounds = 4;
    QSet<QString> durations;
    for (int round = 1;; ++round) {
        code::Draft draft(language, {}, durations);
        auto result = read(draft);
        if (draft.durations() == durations || round == mostRounds)
            return result;
        durations = draft.durations();
    }
}

/// The delays of the first `count` retries with every draw at its middle, until they add up to
/// `until`. There are none if the policy needs values.
[[nodiscard]] std::vector<double> middleDelays(const Policy& policy, int count, double until);

} // namespace retryscope::loops
