#pragma once

#include "core/import/code/draft.h"

namespace retryscope::code {

/// `+ - * / // % ** << >> >>> & | ^`, `div` and `rem`, by the rules of the draft's language.
Value arithmetic(Draft& draft, const QString& symbol, const Value& a, const Value& b);

/// `value` as the operand of a bit operator.
Value asBits(Draft& draft, const Value& value);

} // namespace retryscope::code
