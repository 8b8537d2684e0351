#include "core/base/tr.h"
#include "core/import/code/conversions.h"
#include "core/import/code/interpreter.h"
#include "core/import/code/operators.h"
#include "core/text/name_words.h"

#include <algorithm>

namespace retryscope::code {
namespace {

/// Whether a call without arguments only reads a setting or the count, as `getBaseDelay()` does.
bool isGetter(const Tree& callee)
{
    static const QRegularExpression drawing("rand|jitter$|next|calc|compute|^(get)?time$",
                                            QRegularExpression::CaseInsensitiveOption);
    const QString& name = callee.text;
    const bool soundsStored = name.startsWith("get", Qt::CaseInsensitive) ||
                              likenessToCounter(name) == 2 || soundsLikeTime(name) ||
                              soundsLikeFactor(name) || !unitInName(name).isEmpty();
    return !pathOf(callee).isEmpty() && soundsStored && !name.contains(drawing);
}

/// Whether `path` is a module or class of the language's own, which holds no setting of the user's.
bool isLibrary(const Language& language, const QString& path)
{
    static const QStringList modules{"math", "time", "date", "rand", "random", "system", "number"};
    return modules.contains(path, Qt::CaseInsensitive) || typeNamed(language, path);
}

} // namespace

Error formulaTooLong()
{
    return {Tr::tr("The formula for this code is longer than the limit of 8,192 characters.")};
}

Value Interpreter::evaluate(const Tree& tree)
{
    if (m_draft.error())
        return {};
    m_draft.at(tree.range);
    const Value value = evaluateKind(tree);
    m_draft.at(tree.range);
    return bounded(value);
}

Value Interpreter::bounded(const Value& value)
{
    return value.term.text.size() > limits::formulaLength ? m_draft.fail(formulaTooLong()) : value;
}

Value Interpreter::evaluateKind(const Tree& tree)
{
    const auto operand = [&](const Tree& child) {
        Value value = evaluate(child);
        m_draft.at(tree.range);
        return value;
    };
    switch (tree.kind) {
    case Kind::Number:
        return {number(tree.value), *tree.type};
    case Kind::Name:
    case Kind::Member:
    case Kind::Index:
        return reference(tree);
    case Kind::Call:
        return call(tree);
    case Kind::List:
        return list(tree);
    case Kind::Prefix:
        // `~~x` is how JavaScript drops a fraction.
        if (tree.text == "~" && tree.children[0].text == "~")
            return applyInfix(m_draft, "|", operand(tree.children[0].children[0]), {});
        return applyPrefix(m_draft, tree.text, operand(tree.children[0]));
    case Kind::Infix:
        return infixChain(tree);
    case Kind::Cast:
        return cast(m_draft, operand(tree.children[0]), *tree.type);
    case Kind::Typed:
        return declared(m_draft, operand(tree.children[0]), *tree.type);
    case Kind::If:
    case Kind::Block:
        return delay(tree);
    default:
        return m_draft.fail(Tr::tr("“%1” is not a number.").arg(tree.text));
    }
}

/// A long sum is a tree as deep as it is long, so this walks its left edge in a loop.
Value Interpreter::infixChain(const Tree& top)
{
    std::vector<const Tree*> edge;
    const Tree* tree = &top;
    for (; tree->kind == Kind::Infix; tree = &tree->children.front())
        edge.push_back(tree);
    Value value = evaluate(*tree);
    for (; !edge.empty() && !m_draft.error(); edge.pop_back()) {
        const Value right = evaluate(edge.back()->children[1]);
        m_draft.at(edge.back()->range);
        value = bounded(applyInfix(m_draft, edge.back()->text, value, right));
    }
    return value;
}

Value Interpreter::list(const Tree& tree)
{
    Value result{.shape = Value::Shape::List};
    for (const Tree& child : tree.children) {
        const Value item = evaluate(child);
        result.items.push_back(tree.type ? cast(m_draft, item, *tree.type)
                                         : settled(m_draft, item));
    }
    return result;
}

/// Something written without a call's brackets: a variable, a constant, a property or an item.
Value Interpreter::reference(const Tree& tree)
{
    const Language& language = m_draft.language();
    const QString path = pathOf(tree);
    if (m_locals.contains(path) || m_draft.isCounter(path))
        return variable(path);
    if (path.compare("true", Qt::CaseInsensitive) == 0 ||
        path.compare("false", Qt::CaseInsensitive) == 0)
        return {number(path.size() == 4 ? 1 : 0), Type::Bool};
    if (tree.kind == Kind::Index && path.isEmpty()) {
        const Value items = evaluate(tree.children[0]);
        const Value index = evaluate(tree.children[1]);
        m_draft.at(tree.children[0].range);
        return applyIndex(m_draft, items, index);
    }

    const Rows rows = functionsNamed(language, path);
    std::optional<Value> value = applyFunction(m_draft, taking(rows, {}), {});
    if (!value && language.optionalBrackets)
        value = applyFunction(m_draft, taking(rows, 0), {});
    if (!value && tree.kind == Kind::Member)
        value = method(tree, {});
    if (value)
        return *value;

    static const QStringList nothing{"nil", "null", "None", "undefined", "NaN", "self", "this"};
    if (nothing.contains(path))
        return m_draft.fail(Tr::tr("“%1” is not a number.").arg(path));
    const QString owner = path.section(u'.', 0, -2);
    const bool isOfNumber =
        (m_locals.contains(owner) && m_locals[owner].shape == Value::Shape::Scalar) ||
        m_draft.isCounter(owner) || isLibrary(language, owner);
    return path.isEmpty() || isOfNumber ? unknownFunction(tree) : variable(path);
}

Value Interpreter::variable(const QString& path)
{
    if (m_locals.contains(path))
        return m_locals[path];
    return m_draft.input(path, m_declared.contains(path) ? std::optional(m_declared[path])
                                                         : std::nullopt);
}

Value Interpreter::call(const Tree& tree)
{
    const Language& language = m_draft.language();
    const Tree& callee = tree.children[0];
    const std::span<const Tree> arguments = std::span(tree.children).subspan(1);
    const QString path = pathOf(callee);
    if (!arguments.empty() && arguments[0].kind == Kind::Keyword)
        return keywordCall(tree);

    std::optional<Value> value;
    const Rows rows = taking(functionsNamed(language, path), arguments.size());
    const std::optional<Type> type = typeNamed(language, path);
    if (!rows.empty())
        value = applyRows(rows, {}, arguments, tree.range);
    else if (type && arguments.size() == 1)
        value = cast(m_draft, evaluate(arguments[0]), *type);
    else if (callee.kind == Kind::Member)
        value = method(callee, arguments);
    if (value)
        return *value;
    const bool isRead = arguments.empty() && !isLibrary(language, path.section(u'.', 0, -2)) &&
                        (m_draft.isCounter(path) || isGetter(callee));
    return isRead ? variable(path) : unknownFunction(callee);
}

/// `timedelta(minutes=1, seconds=30)` is the sum of what each keyword gives.
Value Interpreter::keywordCall(const Tree& tree)
{
    const QString path = pathOf(tree.children[0]);
    std::optional<Value> total;
    for (const Tree& argument : std::span(tree.children).subspan(1)) {
        const Rows rows = functionsNamed(m_draft.language(), path + u':' + argument.text);
        const std::optional<Value> part =
            argument.kind == Kind::Keyword ? applyRows(rows, {}, argument.children, argument.range)
                                           : std::nullopt;
        if (!part)
            return m_draft.fail(Error{Tr::tr("This argument of “%1” is not understood.").arg(path),
                                      argument.range});
        total = total ? applyInfix(m_draft, "+", *total, *part) : *part;
    }
    return *total;
}

/// `x.pow(2)`, or `u64::pow(x, 2)`. Nothing if the language has no such method.
std::optional<Value> Interpreter::method(const Tree& member, std::span<const Tree> arguments)
{
    const Tree& owner = member.children[0];
    const std::optional<Type> type =
        arguments.empty() ? std::nullopt : typeNamed(m_draft.language(), pathOf(owner));
    const Tree& receiver = type ? arguments.front() : owner;
    arguments = arguments.subspan(type ? 1 : 0);
    const Rows rows =
        taking(functionsNamed(m_draft.language(), u'.' + member.text), arguments.size() + 1);
    if (rows.empty())
        return {};
    const Value self = evaluate(receiver);
    return applyRows(rows, {type ? cast(m_draft, self, *type) : self}, arguments, member.range);
}

std::optional<Value> Interpreter::applyRows(const Rows& rows, Values values,
                                            std::span<const Tree> arguments, TextRange range)
{
    for (const Tree& argument : arguments)
        values.push_back(readsArgument(rows, values.size()) ? evaluate(argument) : Value{});
    m_draft.at(range);
    return applyFunction(m_draft, rows, values);
}

Value Interpreter::unknownFunction(const Tree& callee)
{
    const Language& language = m_draft.language();
    const QString path = pathOf(callee);
    const QString name = path.isEmpty() ? callee.text : path;
    const auto length = static_cast<int>(callee.text.size());
    const TextRange range =
        path.isEmpty() ? TextRange{callee.range.end() - length, length} : callee.range;
    const bool isKnown = !functionsNamed(language, name).empty() ||
                         !functionsNamed(language, u'.' + callee.text).empty();
    const QString message =
        isKnown ? Tr::tr("“%1” is not understood with these arguments in %2.")
                : Tr::tr("“%1” is not among the %2 functions that can be translated. Write what it "
                         "computes in its place.");
    return m_draft.fail(Error{message.arg(name, language.name), range});
}

} // namespace retryscope::code
