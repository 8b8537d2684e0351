#pragma once

#include "core/base/result.h"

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

/// Full-width and typeset characters as their ASCII twins, one for one so that ranges hold.
[[nodiscard]] QString narrowed(QString text);

/// Whether a formula can use `text` as a name.
[[nodiscard]] bool isName(const QString& text);

} // namespace retryscope
