#pragma once

#include "core/base/result.h"

#include <QSet>
#include <QStringList>

#include <vector>

namespace retryscope {

struct Token {
    enum class Kind { Number, Name, Symbol, Comment, Invalid, End };

    Kind kind = Kind::End;
    TextRange range;
    QString text;
    double value = 0; ///< Of a number, in seconds if it has a unit.
};

/// Splits any text, however broken, so that the editor can colour it. The last token is End.
[[nodiscard]] std::vector<Token> tokenize(const QString& formula);

/// The names in a formula, by how its text uses them. A broken formula has them too.
struct FormulaNames {
    QStringList read;    ///< As values, in the order of the text.
    QStringList bound;   ///< Before `=`.
    QStringList called;  ///< Before `(`.
    QStringList indexed; ///< Before `[`. These are also read.
};

[[nodiscard]] FormulaNames namesOf(const std::vector<Token>& tokens);

/// Every name that `formula` reads or binds.
[[nodiscard]] QSet<QString> namesIn(const QString& formula);

/// Full-width and typeset characters as their ASCII twins, one for one so that ranges hold.
[[nodiscard]] QString narrowed(QString text);

/// Whether a formula can use `text` as a name.
[[nodiscard]] bool isName(const QString& text);

} // namespace retryscope
