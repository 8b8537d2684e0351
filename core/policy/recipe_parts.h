#pragma once

#include "core/policy/recipe.h"

#include <QSet>

namespace retryscope {

/// A formula taken apart into what a recipe knows, around the text of the rest.
struct RecipeParts {
    QString before; ///< Bindings and comments.
    QString delay;  ///< The expression inside the jitter and the cap.
    QString after;  ///< Comments.
    Growth growth = Growth::Custom;
    Jitter jitter = Jitter::None; ///< Draws that fit no pattern stay in `delay` and `before`.
    QString jitterPattern = "X";
    QString jitterAmount = {}; ///< The name of its parameter, if it has one.
    bool isCapped = false;
    JitterPlace place = JitterPlace::AfterCap;

    /// The names that the rest uses or binds.
    [[nodiscard]] QSet<QString> names() const;
    [[nodiscard]] bool hasOwnDraws() const;
    /// `stem`, numbered if it is among `names` or the counters of `policy`.
    [[nodiscard]] QString freeName(const QString& stem, const Policy& policy) const;
};

/// Fails if the formula does not parse.
Result<RecipeParts> takeApart(const Policy& policy);

[[nodiscard]] QString putTogether(const RecipeParts& parts, const Policy& policy);

} // namespace retryscope
