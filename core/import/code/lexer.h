#pragma once

#include "core/base/result.h"
#include "core/import/code/language.h"

namespace retryscope::code {

struct Token {
    enum class Kind { Number, Name, Text, Symbol, Invalid, End };

    Kind kind = Kind::End;
    TextRange range;
    QString text;
    double value = 0;          ///< Of a number.
    Type type = Type::Integer; ///< Of a number.
    bool startsLine = false;
    int indent = 0; ///< Of the line that it is on.
};

struct Source {
    /// The text, with typeset characters made plain and comments blanked. Ranges hold in both.
    QString text;
    std::vector<Token> tokens; ///< The last is End.
};

[[nodiscard]] Source tokenize(const QString& text, const Language& language);

} // namespace retryscope::code
