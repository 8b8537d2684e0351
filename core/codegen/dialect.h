#pragma once

#include "core/base/limits.h"

#include <QHash>
#include <QStringList>

namespace retryscope::codegen {

/// How one language writes a retry loop. All its numbers are reals, and its times are seconds.
struct Dialect {
    enum class Case { Snake, Upper, Camel, Pascal };

    /// An import or a helper, which is added only if the generated code contains `sign`.
    struct Extra {
        QString sign;
        QString text;
    };

    QString id;
    QString name;
    Case constants = Case::Upper;
    Case locals = Case::Camel;
    bool needsPoint = false; ///< Whether `2` has to be written `2.0`.
    /// The longest time that one call of its sleep function accepts.
    double longestSleep = infinity;
    /// The whole file. A line that is only a slot, such as `@steps`, is indented as that slot is.
    QString file = {};
    /// Patterns by name, with `%1` and so on for their parts. `#1` is a part that needs brackets
    /// unless it is a single term. A language that lacks one cannot do that thing.
    QHash<QString, QString> phrases = {};
    QList<Extra> imports = {};
    QList<Extra> helpers = {};

    [[nodiscard]] bool has(const QString& phrase) const { return !phrases[phrase].isEmpty(); }
    [[nodiscard]] QString say(const QString& phrase, const QStringList& parts = {}) const;
};

[[nodiscard]] const QList<Dialect>& dialects();

/// The formula language itself, in which what was printed can be run and checked.
[[nodiscard]] const Dialect& formulaDialect();

} // namespace retryscope::codegen
