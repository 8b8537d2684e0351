#pragma once

#include "core/policy/recipe.h"

#include <QStringList>

/// What each choice of a recipe writes, and what else is read as that choice; see pattern.h.
namespace retryscope {

struct GrowthForm {
    Growth growth;
    QString formula;
    QStringList patterns;
    QList<Parameter> parameters;
};

struct JitterForm {
    Jitter jitter;
    QStringList patterns;                 ///< The first is the one that is written.
    std::optional<Parameter> amount = {}; ///< What `P` stands for.
};

inline constexpr const char* capPattern = "min(cap, X)";

[[nodiscard]] const QList<GrowthForm>& growthForms();
/// In the order to try them. The Custom ones are never written, but are recognised so that another
/// choice can replace them.
[[nodiscard]] const QList<JitterForm>& jitterForms();

[[nodiscard]] const JitterForm& formOf(Jitter jitter);
[[nodiscard]] const GrowthForm& formOf(Growth growth);

} // namespace retryscope
