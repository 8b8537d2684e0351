#pragma once

#include "core/base/result.h"

#include <vector>

namespace retryscope {

/// One node of a parsed formula.
struct Node {
    enum class Kind {
        Number,   ///< `value`, in seconds if it had a unit
        Name,     ///< `text`
        Call,     ///< the function `text` of `children`
        Operator, ///< `text` is its symbol. `?` has three children; `-`, `+` and `!` may have one.
        Comparison, ///< a chain such as `a < b <= c`; `text` holds its symbols, a space apart
        List,       ///< `children`
        Index,      ///< the list and the index
        Binding,    ///< `text` names the one child
    };

    Kind kind = Kind::Number;
    TextRange range = {};
    QString text = {};
    double value = 0;
    std::vector<Node> children = {};
};

/// A formula: any bindings, then the expression that gives the delay.
struct Formula {
    QString text; ///< What the nodes' ranges lie in, with full-width characters made plain.
    std::vector<Node> bindings;
    Node result;
};

/// Fails with the range of the first thing that is not the formula language.
Result<Formula> parseFormula(const QString& text);

} // namespace retryscope
