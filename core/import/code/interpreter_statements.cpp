#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/import/code/conversions.h"
#include "core/import/code/interpreter.h"
#include "core/import/code/operators.h"
#include "core/text/name_words.h"

#include <algorithm>

namespace retryscope::code {

Value Interpreter::delay(const Tree& program)
{
    if (program.kind == Kind::Block && !program.children.empty()) {
        const Tree& last = program.children.back();
        const Tree& result = last.kind == Kind::Return ? last.children[0] : last;
        const bool isRead = result.kind == Kind::Name || result.kind == Kind::Member;
        if (isRead && soundsLikeCount(result.text) && !counts(pathOf(result)))
            return refuseSetting(result);
    }
    if (const std::optional<Value> value = run(program, true))
        return *value;
    const QString path = m_lastDelay ? pathOf(m_lastDelay->children[0]) : QString();
    if (m_locals.contains(path)) {
        // In a list of options such as `delay = 1, factor = 2`, the constant is only the first
        // delay. Taking it for every delay would be wrong, so it is refused.
        const auto isLocal = [this](const QString& read) { return m_locals.contains(read); };
        const bool isOption = m_shapingSetting && m_locals[path].term.isConstant() &&
                              std::ranges::none_of(pathsIn(m_lastDelay->children[1]), isLocal);
        return isOption ? refuseSetting(*m_shapingSetting) : m_locals[path];
    }
    if (m_lastSetting)
        return refuseSetting(*m_lastSetting);
    m_draft.at(program.range);
    return m_draft.fail(Tr::tr("This code gives no delay."));
}

Value Interpreter::refuseSetting(const Tree& setting)
{
    m_draft.at(setting.range);
    return m_draft.fail(
        Tr::tr("“%1” does not look like the delay. Paste the code that computes or waits the "
               "delay, or only the value if this is it.")
            .arg(setting.kind == Kind::Assign ? pathOf(setting.children[0]) : setting.text));
}

/// The statement's value, if it has one. `isLast` says that nothing runs after it.
std::optional<Value> Interpreter::run(const Tree& statement, bool isLast)
{
    switch (statement.kind) {
    case Kind::Block:
        return named(statement, block(statement, isLast));
    case Kind::Keyword:
        return named(statement, run(statement.children[0], isLast));
    case Kind::If:
        return branches(statement, isLast);
    case Kind::Declare:
    case Kind::Assign:
        assign(statement);
        return {};
    case Kind::Return:
        if (!isLast)
            m_draft.fail(
                Error{Tr::tr("Code after this “return” is not understood."), statement.range});
        return evaluate(statement.children[0]);
    default:
        return evaluate(statement);
    }
}

/// The `value` of an option or a function, unless its name makes it a setting.
std::optional<Value> Interpreter::named(const Tree& tree, std::optional<Value> value)
{
    if (tree.text.isEmpty() || !value)
        return value;
    // A function can have any name, so it is taken for a setting only if it is named like one and
    // gives a constant.
    const bool isDelay = tree.kind == Kind::Keyword
                             ? !isSetting(tree.text, *value, tree)
                             : !soundsLikeSetting(tree.text) || !value->term.isConstant();
    if (isDelay)
        return value;
    if (tree.kind == Kind::Keyword)
        return refuseSetting(tree);
    m_lastSetting = &tree;
    return {};
}

/// Whether `value`, which `source` gives and the code calls `name`, is something else than the
/// delay.
bool Interpreter::isSetting(const QString& name, const Value& value, const Tree& source) const
{
    if (value.type == Type::Bool || soundsLikeCount(name))
        return true;
    if (varies(pathsIn(source)) || value.term.drawn || value.term.smooth)
        return false;
    // A plain constant could be anything, so it is the delay only if it is named like one.
    return value.isTime || !value.term.isConstant() ? soundsLikeSetting(name)
                                                    : !soundsLikeDelay(name);
}

std::optional<Value> Interpreter::block(const Tree& tree, bool isLast)
{
    std::optional<Value> result;
    for (const Tree& statement : tree.children) {
        const std::optional<Value> value =
            run(statement, isLast && &statement == &tree.children.back());
        if (value && result)
            m_draft.fail(Error{Tr::tr("This is a second delay. Paste only one."), statement.range});
        if (value)
            result = value;
    }
    return result;
}

/// Runs both branches, and leaves each variable as the choice between what they made of it.
std::optional<Value> Interpreter::branches(const Tree& tree, bool isLast)
{
    Value test = evaluate(tree.children[0]);
    const bool mayAssign = tree.children[1].kind == Kind::Block;
    if (mayAssign && test.term.drawn)
        test.term = m_draft.bind("test", test.term);

    const QMap<QString, Value> before = m_locals;
    m_branchDepth += mayAssign ? 1 : 0;
    const std::optional<Value> yes = run(tree.children[1], isLast);
    const QMap<QString, Value> ifYes = std::exchange(m_locals, before);
    const std::optional<Value> no = run(tree.children[2], isLast);
    m_branchDepth -= mayAssign ? 1 : 0;

    m_draft.at(tree.range);
    if (yes && no)
        return applyChoice(m_draft, test, *yes, *no);
    if (yes || no)
        return m_draft.fail(Tr::tr("Only one branch of this condition gives a delay."));
    QMap<QString, Value> changed = m_locals;
    changed.insert(ifYes);
    for (const QString& path : changed.keys()) {
        const Value otherwise = variable(path);
        const Value value = ifYes.contains(path) ? ifYes[path] : m_draft.input(path);
        if (value.term.text != otherwise.term.text || value.items.size() != otherwise.items.size())
            store(path, applyChoice(m_draft, test, value, otherwise));
    }
    return {};
}

void Interpreter::assign(const Tree& tree)
{
    const QString path = pathOf(tree.children[0]);
    if (tree.type)
        m_declared[path] = *tree.type;
    if (tree.kind == Kind::Declare)
        return;
    const Tree& source = tree.children[1];
    // `attempt = 0` only starts the count.
    if (m_draft.isCounter(path) && source.kind == Kind::Number && m_branchDepth == 0)
        return;
    if (carriesOver(path, source))
        m_draft.fail(loopError(tree.range));

    Value value = evaluate(source);
    if (varies(pathsIn(source)))
        m_varying << path;
    if (m_declared.contains(path) && !m_draft.language().typesAreHints) {
        const auto convert = [&](Value& each) { each = declared(m_draft, each, m_declared[path]); };
        if (value.shape == Value::Shape::List)
            std::ranges::for_each(value.items, convert);
        else
            convert(value);
    }
    store(path, value);
    if (m_draft.isCounter(path))
        return;
    // What a branch assigns varies with its test.
    const bool isChosen = m_branchDepth > 0 && value.type != Type::Bool && !soundsLikeCount(path);
    const bool isAgain = m_lastDelay && pathOf(m_lastDelay->children[0]) == path;
    if (!isChosen && !isAgain && isSetting(path, value, source)) {
        m_lastSetting = &tree;
        m_shapingSetting = soundsLikeCount(path) ? m_shapingSetting : &tree;
    } else if (soundsLikeJitter(path) || soundsLikeFactor(path)) {
        // It is a part of the delay, and the code that puts the parts together is missing.
        m_lastSetting = &tree;
        m_lastDelay = nullptr;
    } else {
        m_lastDelay = &tree;
    }
}

/// Whether assigning `value` to `path` is a step of a loop, such as `delay = delay * 2`: the
/// variable's old value comes from outside the code, or the retry number plays no part.
bool Interpreter::carriesOver(const QString& path, const Tree& value) const
{
    const QStringList read = pathsIn(value);
    return read.contains(path) && !counts(path) && !(m_locals.contains(path) && varies(read));
}

bool Interpreter::counts(const QString& path) const
{
    return m_draft.isCounter(path) || likenessToCounter(path) > 0;
}

bool Interpreter::varies(const QStringList& paths) const
{
    return std::ranges::any_of(
        paths, [this](const QString& path) { return counts(path) || m_varying.contains(path); });
}

void Interpreter::store(const QString& path, Value value)
{
    const auto keep = [&](Value& each, bool deservesName) {
        each = settled(m_draft, each);
        each.isRawBits = false;
        if (each.term.drawn || (deservesName && !isName(each.term.text)))
            each.term = m_draft.bind(path, each.term);
    };
    if (value.shape == Value::Shape::Scalar) {
        keep(value, m_branchDepth == 0 || value.term.level != Term::Atom);
    } else {
        for (Value& item : value.items)
            keep(item, false);
    }
    m_locals[path] = value;
}

} // namespace retryscope::code
