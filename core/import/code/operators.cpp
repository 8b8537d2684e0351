#include "operators.h"

#include "core/base/tr.h"
#include "core/import/code/arithmetic.h"
#include "core/import/code/conversions.h"

namespace retryscope::code {
namespace {

/// The common type of `values`, each of them settled.
Value unifySettled(Draft& draft, Values& values)
{
    Value common = unify(draft, values);
    for (Value& value : values)
        value = settled(draft, value);
    return common;
}

Term truth(Draft& draft, const Value& value)
{
    // A parameter may well be a switch, for which 0 stands for false.
    const bool isNumber = value.type != Type::Bool && value.term.whole;
    return draft.language().zeroIsTrue && isNumber ? number(1) : settled(draft, value).term;
}

Value logical(Draft& draft, const QString& symbol, const Value& a, const Value& b)
{
    if (b.type == Type::Bool)
        return {infix(symbol, truth(draft, a), b.term), Type::Bool};
    if (symbol == "||" && draft.language().zeroIsTrue)
        return orElse(draft, a, b);
    if (symbol == "&&")
        return applyChoice(draft, a, b, {.type = Type::Bool});
    Values sides{a.index ? orElse(draft, a, b) : a, b};
    Value result = unifySettled(draft, sides);
    result.term = draft.expand("known(a > 0) ? a : a ? a : b", termsOf(sides));
    return result;
}

Value comparison(Draft& draft, const QString& symbol, const Value& a, const Value& b)
{
    Values sides{a, b};
    unifySettled(draft, sides);
    return {infix(symbol, sides[0].term, sides[1].term), Type::Bool};
}

Value picked(Draft& draft, Values items, const Term& index)
{
    Value result = unifySettled(draft, items);
    result.term = lookup(termsOf(items), index);
    result.items = std::move(items);
    result.index = index;
    return result;
}

} // namespace

Value applyPrefix(Draft& draft, const QString& symbol, const Value& operand)
{
    if (symbol == "!")
        return {prefix(symbol, truth(draft, operand)), Type::Bool};
    Value result = settled(draft, operand);
    if (symbol == "~")
        result = asBits(draft, result);
    if (symbol != "+")
        result.term =
            symbol == "-" ? prefix("-", result.term) : draft.expand("-a - 1", {result.term});
    result.index.reset();
    return result;
}

Value applyInfix(Draft& draft, const QString& symbol, const Value& a, const Value& b)
{
    if (symbol == "&&" || symbol == "||")
        return logical(draft, symbol, a, b);
    if (symbol == "??")
        return orElse(draft, a, b);
    if (QStringList{"<", "<=", ">", ">=", "==", "!="}.contains(symbol))
        return comparison(draft, symbol, a, b);
    if (symbol == ".." || symbol == "...")
        return {.shape = symbol == ".." ? Value::Shape::ClosedRange : Value::Shape::OpenRange,
                .items = {a, b}};
    return arithmetic(draft, symbol, a, b);
}

Value applyChoice(Draft& draft, const Value& test, const Value& yes, const Value& no)
{
    Values branches{yes, no};
    Value result = unifySettled(draft, branches);
    result.term = choice(truth(draft, test), branches[0].term, branches[1].term);
    return result;
}

Value applyIndex(Draft& draft, const Value& list, const Value& index)
{
    if (list.shape != Value::Shape::List || list.items.empty())
        return draft.fail(Tr::tr("The items of this list are not in the code. Paste them too, on a "
                                 "line before this one."));
    Term position = asNumber(draft, index).term;
    if (draft.language().negativeIndexCountsBack) {
        const Term count = number(static_cast<double>(list.items.size()));
        position = draft.expand("a < 0 ? a + b : a", {position, count});
    }
    return picked(draft, list.items, position);
}

Value orElse(Draft& draft, Value value, const Value& instead)
{
    if (value.overflowIsNothing) {
        const double limit = limitOf(draft.language(), value.type);
        value.mayOverflow = false;
        Values sides{value, instead};
        Value result = unifySettled(draft, sides);
        result.term =
            std::isinf(limit)
                ? sides[0].term
                : draft.expand("a < c ? a : b", {sides[0].term, sides[1].term, number(limit)});
        result.term.high = std::min(result.term.high, std::nextafter(limit, 0));
        return result;
    }
    if (!value.index) {
        draft.suggest(value.term, instead);
        return value;
    }
    value.items.push_back(instead);
    const Term last = number(static_cast<double>(value.items.size() - 1));
    Value result = picked(draft, value.items, draft.expand("a < 0 ? b : a", {*value.index, last}));
    result.index.reset();
    return result;
}

} // namespace retryscope::code
