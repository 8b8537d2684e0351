#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/import/code/conversions.h"
#include "core/import/code/operators.h"
#include "core/import/config/placeholders.h"
#include "core/import/source/loops/algebra.h"
#include "core/import/source/loops/machine.h"
#include "core/import/source/loops/reader.h"
#include "core/import/source/loops/settings.h"
#include "core/text/name_words.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <ranges>

namespace retryscope::loops {
namespace {

constexpr std::size_t longestCollection = 500;

bool declaresGlobals(const Tree& function)
{
    const std::vector<Tree>& statements = function.children[1].children;
    return std::ranges::any_of(statements | std::views::take(8), [](const Tree& each) {
        return each.kind == Kind::Unknown && each.text.startsWith("global");
    });
}

std::size_t sizeOf(const Symbol& symbol)
{
    std::size_t size = 1;
    for (const Symbol& item : symbol.items)
        size += sizeOf(item);
    return size;
}

Symbol notUnderstood(const SourceFile& file, const Tree& code)
{
    return Symbol::unknown(Tr::tr("The code in line %1 is not understood.").arg(file.lineOf(code)));
}

/// Whether `value` is given to a field in a branch or a `try`, and so records what has happened.
bool isSetInPassing(const SourceFile& file, const Tree& value)
{
    const Tree& holder = *file.parentOf(value);
    return holder.kind == Kind::Assign && holder.children[0].kind == Kind::Member &&
           file.enclosing(holder, Kind::Function) &&
           (file.enclosing(holder, Kind::If) || file.enclosing(holder, Kind::Try));
}

bool isTelling(const QString& name)
{
    return sounds(Word::Failure, name) || sounds(Word::Success, name) ||
           sounds(Word::Ready, name) || sounds(Word::Transient, name) ||
           sounds(Word::Status, name) || sounds(Word::Paging, name);
}

} // namespace

/// A local is known by its function, a field by a leading dot, and a global by a colon.
QString Machine::keyOf(const Tree& target, bool writes, bool declares) const
{
    if (target.kind == Kind::Member || target.kind == Kind::Index) {
        const Tree& owner = target.children[0];
        if (target.kind == Kind::Index && target.children[1].kind != Kind::Text)
            return {};
        const QString name = variableName(target);
        if (m_file.isSelf(owner))
            return u'.' + name;
        const QString key = keyOf(owner, false);
        return key.isEmpty() ? key : key + u'.' + name;
    }
    if (target.kind != Kind::Name && target.kind != Kind::Parameter && target.kind != Kind::Catch)
        return {};
    const QString name = bareName(target.text);
    if (target.text.startsWith(u'@'))
        return u'.' + name;
    const auto local = [&](const Tree* function) {
        return QString::number(function->range.start) + u'.' + name;
    };
    const Tree* const innermost = m_file.enclosing(target, Kind::Function);
    for (const Tree* each = innermost; each; each = m_file.enclosing(*each, Kind::Function)) {
        if (declares || m_path.variables.contains(local(each)))
            return local(each);
    }
    const QString outer = (omitsSelf(m_language) || (m_language.id == u"ruby" && innermost &&
                                                     !innermost->isBlock && !writes)
                               ? "."
                               : ":.") +
                          name;
    const bool isLocal = writes && innermost && needsNoDeclaring(m_language) &&
                         !declaresGlobals(*innermost) &&
                         !(innermost->isBlock && m_path.variables.contains(outer));
    return isLocal ? local(innermost) : outer;
}

/// Notes that the path reads `value` from the variable `key`.
Symbol Machine::remember(const QString& key, const Symbol& value)
{
    if (!key.isEmpty() && !m_written.contains(key) && !m_path.inputs.contains(key))
        m_path.inputs[key] = value;
    return value;
}

Symbol Machine::lookUp(const Tree& expression)
{
    if (const auto known = m_definitions.constFind(&expression); known != m_definitions.cend())
        return *known;
    // Cached first, so that a circular definition ends as not understood.
    m_definitions[&expression] = notUnderstood(m_file, expression);

    const QScopedValueRollback before(m_isBefore, true);
    const QScopedValueRollback sure(m_hasGuessed, false);
    const QScopedValueRollback path(m_path, Path());
    const QScopedValueRollback shadowed(m_shadowed, {});
    const QScopedValueRollback written(m_written, {});
    const QScopedValueRollback jumping(m_jump, Jump::None);
    const Symbol value = evaluate(expression);
    return m_hasGuessed || m_jump != Jump::None ? m_definitions[&expression]
                                                : m_definitions[&expression] = value;
}

/// What `use` means, given the `definition` that the file has for it.
Symbol Machine::defined(const Tree& use, const Tree& definition)
{
    const QString path = code::pathOf(use);
    if (definition.kind == Kind::Class)
        return Symbol::outside(path);
    if (definition.kind == Kind::Function) {
        const Tree& parent = *m_file.parentOf(use);
        // Ruby needs no brackets, and a property is a function that is read.
        const bool isRead =
            !definition.text.isEmpty() && definition.children[0].children.size() <= 1 &&
            std::ranges::any_of(definition.children[2].children,
                                [](const Tree& each) { return each.text.endsWith("property"); });
        const bool isCalled =
            (isRead || (m_language.optionalBrackets && !definition.text.isEmpty())) &&
            &calleeOf(parent) != &use;
        // A property that is more than a formula still makes no attempt.
        if (isRead && isCalled && m_survey.traitsOf(definition).operates)
            return Symbol::outside(path);
        return isCalled ? call(use) : Symbol{.is = Symbol::Is::Function, .node = &definition};
    }
    if (const Tree* setting = m_language.id == u"java" ? injectedSetting(definition) : nullptr) {
        const std::optional<Value> fallback =
            numberOf({Symbol::Is::Text, {}, config::resolved(setting->text, {})});
        const Tree& holder = *m_file.parentOf(definition);
        const Tree& field = holder.kind == Kind::Parameter ? holder : *m_file.parentOf(holder);
        if (!fallback || field.type == code::Type::Duration)
            return converted(Symbol::outside(path), field);
        return assumed(Symbol::outside(path), converted(Symbol::of(*fallback), field), definition);
    }
    Symbol value = lookUp(definition);
    const Tree& holder = *m_file.parentOf(definition);
    const bool isFlag =
        (value.isTruth() && (sounds(Word::Stopped, path) || sounds(Word::Running, path) ||
                             isSetInPassing(m_file, definition))) ||
        (value.is == Symbol::Is::Text && use.kind == Kind::Member &&
         (use.text.endsWith("status", Qt::CaseInsensitive) ||
          use.text.endsWith("state", Qt::CaseInsensitive)));
    // Other code sets a field that starts as nothing, and may replace any other first value.
    const bool isSetElsewhere =
        holder.kind == Kind::Assign &&
        (value.is == Symbol::Is::Null ||
         (value.isScalar() && !value.isTruth() && isReplacedLater(m_survey, use, definition)));
    if (value.is == Symbol::Is::Unknown || value.is == Symbol::Is::Outcome || isFlag ||
        isSetElsewhere ||
        (value.is == Symbol::Is::Outside && code::pathOf(definition) != value.text))
        value = Symbol::outside(path);
    const QScopedValueRollback before(m_isBefore, true);
    if (holder.kind == Kind::Parameter && !value.isTruth() &&
        m_file.callersOf(*m_file.enclosing(holder, Kind::Function)).empty())
        return assumedDefault(bareName(holder.text), converted(value, holder), holder);
    const bool isDeclared = holder.kind == Kind::Assign || holder.kind == Kind::Parameter;
    return kept(path, isDeclared ? converted(value, holder) : value, definition);
}

Symbol Machine::reference(const Tree& tree)
{
    const QString key = keyOf(tree, false);
    if (const auto known = m_path.variables.constFind(key); known != m_path.variables.cend())
        return takenFrom(key, remember(key, *known));
    if (tree.text.compare("true", Qt::CaseInsensitive) == 0 ||
        tree.text.compare("false", Qt::CaseInsensitive) == 0)
        return Symbol::truth(tree.text.size() == 4);
    if (tree.text == u"None")
        return {};
    if (const Tree* definition = m_file.definitionOf(tree)) {
        const Symbol value = defined(tree, *definition);
        return definition->kind == Kind::Function ? value : remember(key, value);
    }
    if (const std::optional<Symbol> constant =
            applyRows(code::taking(code::functionsNamed(m_language, tree.text), {}), {}))
        return *constant;
    const bool isCall = m_language.id == u"ruby" && !tree.text.isEmpty() &&
                        tree.text[0].isLower() && !isSelfName(tree.text) &&
                        m_file.parentOf(tree)->kind != Kind::Member;
    if (isCall &&
        std::ranges::none_of(m_file.definitionsNamed(tree.text) | std::views::take(64),
                             [](const Tree* each) { return each->kind == Kind::Parameter; }))
        return call(tree);
    return remember(key, Symbol::outside(tree.text));
}

Symbol Machine::member(const Tree& tree)
{
    const QString key = keyOf(tree, false);
    if (const auto known = m_path.variables.constFind(key); known != m_path.variables.cend())
        return remember(key, *known);
    const Tree& owner = tree.children[0];
    // C#'s grammar ends the type in `e is Sockets.Error` at the dot.
    const Tree* start = &owner;
    while (start->kind == Kind::Member)
        start = &start->children[0];
    if (start->kind == Kind::Infix && start->text == u"matches")
        return evaluate(*start);
    if (tree.kind == Kind::Index && tree.children[1].kind != Kind::Text) {
        const Symbol list = evaluate(owner);
        const Symbol index = evaluate(tree.children[1]);
        // C#'s `^1` is the last.
        const bool isFromEnd =
            tree.children[1].kind == Kind::Prefix && tree.children[1].text == u"^";
        return itemOf(list, isFromEnd && list.is == Symbol::Is::List
                                ? operate("-", lengthOf(list), index)
                                : index);
    }
    const QString path = code::pathOf(tree);
    const QString name = tree.kind == Kind::Index ? tree.children[1].text : tree.text;
    if (const std::optional<Symbol> constant =
            applyRows(code::taking(code::functionsNamed(m_language, path), {}), {});
        constant && !m_file.definitionOf(tree))
        return *constant;
    if (m_language.id == u"csharp" && clockTicks(path, m_language))
        return now(*clockTicks(path, m_language));

    const bool isBareCall = m_language.id == u"ruby" && tree.kind == Kind::Member &&
                            !name.isEmpty() && !name[0].isUpper();
    const Tree* definition = m_file.definitionOf(tree);
    if (isBareCall && !definition)
        return call(tree);
    const Symbol whole = m_file.isSelf(owner) ? Symbol::outside(owner.text) : evaluate(owner);
    // What the top of the file assigns to an entry replaces the entry of the literal.
    const bool isReplaced = definition && m_file.parentOf(*definition)->kind == Kind::Assign &&
                            !m_file.enclosing(*definition, Kind::Function) &&
                            code::pathOf(m_file.parentOf(*definition)->children[0]) == path;
    const bool isState = m_cycle.is == Cycle::Is::Message && whole.text == u"state";
    if (definition && !isState && (whole.is != Symbol::Is::Object || isReplaced) &&
        (whole.is != Symbol::Is::Outcome || definition->kind == Kind::Function)) {
        const Symbol value = defined(tree, *definition);
        return definition->kind == Kind::Function ? value : remember(key, value);
    }
    if (whole.is == Symbol::Is::Number || whole.is == Symbol::Is::List ||
        whole.is == Symbol::Is::Deadline || whole.is == Symbol::Is::Timer) {
        const Call read{tree, name, path, whole};
        if (const std::optional<Symbol> value = readClock(read))
            return *value;
        if (const std::optional<Symbol> value = compute(read))
            return *value;
    }
    const Symbol value = partOf(whole, name);
    const QScopedValueRollback before(m_isBefore, m_isBefore || !value.varies());
    return remember(key, whole.is == Symbol::Is::Object ? kept(name, value, tree) : value);
}

/// `value`, which `use` holds. If that is from outside, and the file gives `use` one positive
/// constant beside other values from outside, that constant is its default.
Symbol Machine::orDefault(const Tree& use, const Symbol& value)
{
    constexpr std::size_t longestChain = 4;
    if (value.is != Symbol::Is::Outside || m_defaulted.size() > longestChain)
        return value;
    const std::pair key(&use, !m_defaulted.empty());
    if (!m_given.contains(key))
        m_given[key] = valuesGivenTo(m_survey, use, key.second);
    const SourceFile::Nodes given = m_given[key];
    m_defaulted.push_back(&use);
    std::optional<Symbol> fallback;
    const Tree* where = nullptr;
    bool differs = false;
    for (const Tree* each : given) {
        Symbol found = m_cycle.node && isLoop(*m_cycle.node) && contains(*m_cycle.node, *each)
                           ? Symbol()
                           : lookUp(*each);
        if (found.is == Symbol::Is::Text && numberOf(found))
            found = Symbol::of(*numberOf(found));
        // A rival that is worked out from a count is no setting.
        differs |= found.varies() && (found.value.term.drawn || namesRetries(*each)) &&
                   each->kind == Kind::Infix && !soundsLikeCount(value.text);
        if (!found.isScalar() || found.isTruth() || found.varies() || found.value.term.low <= 0 ||
            std::isinf(found.value.term.low))
            continue;
        differs |= fallback && fallback->value.term.low != found.value.term.low;
        fallback = found;
        where = each;
    }
    m_defaulted.pop_back();
    if (!fallback || differs)
        return value;
    if (value.declared && !m_language.typesAreHints)
        fallback = checked(code::declared(m_draft, fallback->value, *value.declared));
    const Symbol setting = assumed(Symbol::outside(code::pathOf(use)), *fallback, *where);
    if (const auto input = m_path.inputs.find(keyOf(use, false));
        input != m_path.inputs.end() && input->is == Symbol::Is::Outside)
        *input = setting;
    return setting;
}

Symbol Machine::partOf(const Symbol& owner, const QString& name)
{
    if (m_cycle.is == Cycle::Is::Message && owner.text == u"state" && !owner.keys.contains(name))
        return stateField(name);
    switch (owner.is) {
    case Symbol::Is::Object:
        if (const qsizetype at = owner.keys.lastIndexOf(name); at >= 0)
            return owner.items[at];
        if (!owner.text.isEmpty())
            return Symbol::outside(owner.text + u'.' + name);
        if (m_language.id != u"go")
            return {};
        // A field that a literal leaves out is zero only if nothing fills it in afterwards.
        if (owner.keys.isEmpty() ||
            std::ranges::any_of(
                m_file.definitionsNamed(name) | std::views::take(64), [](const Tree* each) {
                    return each->kind == Kind::Assign && each->children[0].kind == Kind::Member;
                }))
            return Symbol::outside(name);
        return Symbol::of({code::number(0), m_language.integer});
    case Symbol::Is::Outside: {
        const Symbol unset = Symbol::outside(owner.text + u'.' + name);
        const Tree* fallback = defaultOfSetting(m_survey, owner.text, name);
        const Symbol value = fallback ? lookUp(*fallback) : unset;
        return value.isScalar() && !value.isTruth() && !value.varies()
                   ? assumed(unset, value, *fallback)
                   : unset;
    }
    case Symbol::Is::Outcome:
        return owner.keys.contains(name) ? owner.items[owner.keys.indexOf(name)] : owner.part(name);
    case Symbol::Is::Null:
    case Symbol::Is::Unknown:
        return owner;
    default:
        return {.is = Symbol::Is::Unknown,
                .text = Tr::tr("“%1” is not understood.").arg(name),
                .isInert = owner.is != Symbol::Is::Number};
    }
}

/// `list`, the value of the variable `key`, without the items that have been taken from its front.
Symbol Machine::takenFrom(const QString& key, Symbol list)
{
    const QString count = key + "#taken";
    if (list.is == Symbol::Is::List && m_path.variables.contains(count)) {
        const Symbol taken = remember(count, m_path.variables[count]);
        list.taken = taken.value.term.text == u"0" ? std::nullopt : std::optional(taken.value);
    }
    return list;
}

Symbol Machine::lengthOf(const Symbol& list)
{
    const Symbol all =
        Symbol::of({code::number(static_cast<double>(list.items.size())), m_language.integer});
    return list.taken ? operate("-", all, Symbol::of(*list.taken)) : all;
}

/// What is asked of a list that is used up from its front, or changed in another way.
std::optional<Symbol> Machine::useUp(const Call& call)
{
    static const QStringList lengths{"length", "size", "count", "len", "Count", "Length"};
    const bool isMethod = call.receiver && call.receiver->is == Symbol::Is::List;
    if (!isMethod && (call.arguments.size() != 1 || call.arguments[0].is != Symbol::Is::List))
        return {};
    const Symbol& list = isMethod ? *call.receiver : call.arguments[0];
    if (lengths.contains(call.name))
        return lengthOf(list);
    if (call.name.contains("empty", Qt::CaseInsensitive))
        return compare("<=", lengthOf(list), Symbol::of({}));
    const bool isPython = m_language.id == u"python" && !isMethod;
    if (isPython && call.name == u"iter")
        return list;
    const bool steps = call.name == u"next" && (m_language.id == u"rust" || isPython);
    const bool takesFirst =
        steps || call.name.endsWith("shift") != (call.name == u"unshift") ||
        call.name == u"popleft" ||
        (call.name == u"pop" && call.arguments.size() == 1 && call.arguments[0].value.term.is(0));
    if (!takesFirst && (!isMethod || !sounds(Word::Change, call.name)))
        return {};
    const Tree& holder = isMethod ? calleeOf(call.tree).children[0] : call.tree.children[1];
    const QString key = keyOf(holder, false);
    if (!takesFirst || holder.kind != Kind::Name || !m_path.variables.contains(key)) {
        const Symbol changed =
            Symbol::unknown(Tr::tr("It changes a list as it goes, which is not understood."));
        store(holder, changed, false);
        return changed;
    }
    if (steps && !isTrue(compare(">", lengthOf(list), Symbol::of({})))) {
        if (isPython) {
            m_jump = Jump::Throw;
            m_carried = Symbol::unknown("StopIteration");
        }
        return Symbol();
    }
    const Symbol taken = remember(key + "#taken", Symbol::of(list.taken.value_or(Value{})));
    set(key + "#taken", operate("+", taken, Symbol::of({code::number(1)})));
    return itemOf(list, Symbol::of({}));
}

/// Whether the loop is limited by its attempts, so that taking another item only fails over.
bool Machine::failsOver() const
{
    return m_cycle.node && m_cycle.node->kind == Kind::Loop &&
           namesRetries(m_cycle.node->children[1]);
}

Symbol Machine::itemOf(const Symbol& list, const Symbol& index)
{
    if (list.taken) {
        Symbol whole = list;
        whole.taken.reset();
        const Symbol taken = Symbol::of(*list.taken);
        return itemOf(
            whole, index.isScalar() && index.value.term.is(0) ? taken : operate("+", taken, index));
    }
    if (list.is == Symbol::Is::Outside && index.varies()) {
        const bool isDelays = sounds(Word::Delays, list.text) || soundsLikeDelay(list.text);
        m_path.movesOn |= !isDelays && !failsOver();
        return {.is = Symbol::Is::Unknown,
                .text = Tr::tr("The items of “%1” are not in this file.").arg(list.text),
                .name = list.text};
    }
    if (list.is == Symbol::Is::Object && !list.keys.isEmpty() && index.is == Symbol::Is::Outside)
        return Symbol::outside("item");
    if (list.is != Symbol::Is::List || !index.isScalar())
        return list.is == Symbol::Is::List
                   ? index
                   : partOf(list, index.isScalar() ? index.value.term.text : index.text);
    const Term& position = index.value.term;
    if (position.low >= static_cast<double>(list.items.size()) && list.items.empty())
        return {};
    if (position.isConstant() && position.low >= 0 &&
        position.low < static_cast<double>(list.items.size()))
        return list.items[static_cast<std::size_t>(position.low)];
    Value numbers{.shape = Value::Shape::List};
    const auto sample = std::ranges::find_if(list.items, &Symbol::isScalar);
    if (sample == list.items.end()) {
        m_path.movesOn |= index.varies() && !index.value.term.drawn && !failsOver();
        return Symbol::outside("item");
    }
    for (const Symbol& item : list.items) {
        // A list of delays may end in a mark for “give up”.
        const Term at = code::number(static_cast<double>(numbers.items.size()));
        if (!item.isScalar() && holds(code::infix("==", position, at)))
            return item;
        numbers.items.push_back(item.isScalar() ? item.value : sample->value);
    }
    return checked(code::applyIndex(m_draft, numbers, index.value));
}

Symbol Machine::collection(const Tree& tree)
{
    const Symbol tooLong = notUnderstood(m_file, tree);
    if (tree.children.size() > longestCollection)
        return tooLong;
    // Elixir's `%{state | tries: 1}`
    if (tree.kind == Kind::Object && tree.children.size() == 1 &&
        tree.children[0].kind == Kind::Infix && tree.children[0].text == u"|") {
        Symbol old = evaluate(tree.children[0].children[0]);
        const Tree& given = tree.children[0].children[1];
        Symbol changes = evaluate(given);
        if (given.kind == Kind::Keyword)
            changes = {.is = Symbol::Is::Object, .items = {changes}, .keys = {given.text}};
        if ((old.is != Symbol::Is::Object && old.is != Symbol::Is::Outside) ||
            changes.is != Symbol::Is::Object)
            return tooLong;
        old.is = Symbol::Is::Object;
        old.keys += changes.keys;
        old.items.insert(old.items.end(), changes.items.begin(), changes.items.end());
        return sizeOf(old) > 2 * longestCollection ? tooLong : old;
    }
    const auto isKeyword = [](const Tree& each) { return each.kind == Kind::Keyword; };
    const bool isObject =
        tree.kind == Kind::Object || std::ranges::any_of(tree.children, isKeyword);
    Symbol all{.is = isObject ? Symbol::Is::Object : Symbol::Is::List, .name = tree.typeName};
    for (const Tree& child : tree.children) {
        Symbol item = evaluate(child);
        if (child.kind != Kind::Spread) {
            if (item.isScalar() && tree.type)
                item = checked(code::cast(m_draft, item.value, *tree.type));
            all.items.push_back(item);
            all.keys << (isKeyword(child) ? child.text : QString());
        } else if (item.is == all.is) {
            all.items.insert(all.items.end(), item.items.begin(), item.items.end());
            all.keys += item.keys;
            all.text += item.text;
        } else if (!isObject) {
            return tooLong;
        } else if (item.is != Symbol::Is::Null) {
            all.text = code::pathOf(child.children[0]);
            for (qsizetype i = 0; i < all.keys.size(); ++i)
                all.items[i] =
                    assumed(Symbol::outside(all.text + u'.' + all.keys[i]), all.items[i], child);
        }
    }
    return sizeOf(all) > 2 * longestCollection ? tooLong : all;
}

Symbol Machine::converted(Symbol value, const Tree& declaration)
{
    if (!declaration.type || m_language.typesAreHints)
        return value;
    if (value.is == Symbol::Is::Outside)
        value.declared = declaration.type;
    if (!value.isScalar() || value.isTruth() || readsClock(value.value.term))
        return value;
    return checked(code::declared(m_draft, value.value, *declaration.type));
}

Symbol Machine::assign(const Tree& tree)
{
    const Tree& target = tree.children[0];
    if (tree.kind == Kind::Declare) {
        const bool isTruth = tree.typeName.startsWith("bool");
        const bool isTime = tree.type == code::Type::Duration;
        store(target,
              isTruth     ? Symbol::truth(false)
              : tree.type ? Symbol::of({code::number(0), *tree.type, isTime})
                          : Symbol(),
              true);
        return {};
    }
    if (!m_isBefore && isStaticLocal(m_file, tree) &&
        m_path.variables.contains(keyOf(target, true)))
        return {};
    const Symbol old = tree.text == u"post" ? evaluate(target) : Symbol();
    const bool hadGuessed = std::exchange(m_hasGuessed, false);
    Symbol value = evaluate(tree.children[1]);
    const bool isGuess = std::exchange(m_hasGuessed, hadGuessed);
    if (m_jump != Jump::None)
        return {};
    const QString path = code::pathOf(target);
    if (m_isBefore && !path.isEmpty() && m_calls.empty() &&
        (isGuess || value.is == Symbol::Is::Unknown ||
         (value.is == Symbol::Is::Outside && code::pathOf(tree.children[1]) != value.text)))
        value = Symbol::outside(path);
    else
        m_hasGuessed |= isGuess;

    if (path.isEmpty() && target.kind != Kind::Index) {
        match(target, value, false);
        return value;
    }
    // `socket.onclose = …` runs when the attempt to connect fails.
    if (value.is == Symbol::Is::Function && !m_isBefore && m_cycle.is == Cycle::Is::Recursion &&
        target.kind == Kind::Member &&
        (value.node == m_cycle.node || m_survey.reaches(*value.node, *m_cycle.node))) {
        Call listen{tree,
                    "on",
                    {},
                    evaluate(target.children[0]),
                    {{Symbol::Is::Text, {}, target.text}, value}};
        return callback(listen).value_or(Symbol());
    }
    value = converted(value, tree);
    // The variable's old value: below, a number stays a number, and a static type is kept.
    const Symbol current = m_path.variables.value(keyOf(target, true));
    // `if (!firstFailure) firstFailure = now()` is the start of the run, if attempts take no time.
    static const QRegularExpression start(R"(\b(first|start\w*|since|began)\b)");
    if (!m_isBefore && tree.text != u"let" && current.is == Symbol::Is::Null &&
        m_path.variables.contains(keyOf(target, true)) && value.isScalar() &&
        readsClock(value.value.term) && !m_hasSlept && wordsOf(bareName(path)).contains(start)) {
        value.value.term.text.replace(clockName, "0");
        m_path.timesAttempt = true;
    }
    // A number that takes a value from outside stays a number, which then needs that value.
    if (!m_isBefore && tree.text != u"let" && current.isScalar() && !current.isTruth() &&
        value.is == Symbol::Is::Outside)
        value = Symbol::of(*numberOf(value));
    if (tree.text != u"let" && omitsSelf(m_language) && current.isScalar() && value.isScalar() &&
        !value.isTruth() && !value.value.isTime && current.value.type != value.value.type &&
        !readsClock(value.value.term))
        value = checked(code::cast(m_draft, value.value, current.value.type));
    if (tree.text != u"let" && value.isScalar() && !value.varies() && m_branches == 0)
        m_path.resets << keyOf(target, true);
    store(target, value, tree.text == u"let");
    return tree.text == u"post" ? old : m_path.variables.value(keyOf(target, true), value);
}

void Machine::store(const Tree& target, Symbol value, bool declares)
{
    const QString key = keyOf(target, true, declares);
    if (key.isEmpty()) {
        if (target.kind == Kind::Index &&
            m_path.variables.value(keyOf(target.children[0], false)).is == Symbol::Is::List)
            store(target.children[0],
                  Symbol::unknown(Tr::tr("It changes a list as it goes, which is not understood.")),
                  false);
        return;
    }
    const QString name = bareName(key);
    // A flag such as `isReconnecting` keeps two retries from overlapping. It is taken to be false
    // again by the time the next one is due.
    static const QRegularExpression guard(R"(^(is )?((re)?connecting|retrying)$)");
    if (value.isTruth() &&
        (m_cycle.is == Cycle::Is::Recursion || m_cycle.is == Cycle::Is::Handler) &&
        wordsOf(name).contains(guard))
        value = Symbol::truth(false);
    // Outside Go, an `e` that is assigned is seldom an error.
    const bool isLetter = name == u"e" && target.kind == Kind::Name && m_language.id != u"go";
    if (value.is == Symbol::Is::Outcome && !isLetter &&
        (sounds(Word::Failure, name) || !isTelling(value.name)) &&
        (isTelling(name) || sounds(Word::Limit, name)))
        value.name = name;
    // Beside an error of its own, Go's `ok` says only whether something has happened yet.
    if (value.is == Symbol::Is::Outcome && m_language.id == u"go" && name == u"ok" &&
        m_file.parentOf(target)->kind == Kind::List &&
        m_file.parentOf(target)->children.back().text == u"err")
        value.name = "ready";
    // In Elixir every assignment binds anew, until the end of its block.
    const bool endsWithBlock =
        m_language.id == u"elixir" || (declares && !needsNoDeclaring(m_language));
    if (endsWithBlock && !m_shadowed.empty() && m_path.variables.contains(key) &&
        !m_shadowed.back().contains(key) && target.kind == Kind::Name)
        m_shadowed.back()[key] = m_path.variables[key];
    m_path.variables[key] = kept(name, value, target);
    if (m_branches == 0)
        m_written << key;
}

Term Machine::bound(const QString& name, const Term& term)
{
    // Two draws with the same text get separate bindings, but the nth such draw has the same
    // binding on every path.
    QString key = name + u'=' + term.text;
    if (term.drawn)
        key += QString::number(m_draws[key]++);
    if (!m_bindings.contains(key))
        m_bindings[key] = m_draft.bind(name, term);
    return code::named(m_bindings[key].text, term);
}

void Machine::forgetBindings()
{
    m_bindings.clear();
    m_draft.keepBindings(m_lastingBindings);
}

/// `value` as a variable called `name` holds it: a constant becomes a parameter, and a draw is
/// made.
Symbol Machine::kept(const QString& name, Symbol value, const Tree& where)
{
    constexpr int worthNaming = 24;
    if (!value.isScalar() || value.isTruth())
        return value;
    const bool isGuarded = value.value.overflowIsNothing;
    if (!isGuarded)
        value.value = code::settled(m_draft, value.value);
    value.value.isRawBits = false;
    const Term term = value.value.term;
    if (m_isBefore && term.isConstant() && !term.drawn && std::isfinite(term.low)) {
        Provenance from{{m_file.lineOf(where)}, {}};
        for (const Token& token : tokenize(term.text)) {
            from.lines += m_provenance.value(token.text).lines;
            from.remarks += m_provenance.value(token.text).remarks;
        }
        std::ranges::sort(from.lines);
        from.lines.erase(std::unique(from.lines.begin(), from.lines.end()), from.lines.end());
        from.remarks = from.remarks.mid(0, 4);
        if (!m_draft.isParameter(term))
            value.value = m_draft.constant(bareName(name), value.value);
        m_provenance[value.value.term.text] = from;
    } else if (m_isBefore && term.drawn) {
        // What is drawn before the loop is drawn once for the whole run.
        value.value.term = m_draft.bind(name, term);
        m_draft.rebind(value.value.term, code::choice({"n == 1", Term::Comparison}, term,
                                                      {"prev(" + value.value.term.text + u')'}));
        m_lastingBindings = m_draft.bindingCount();
    } else if (term.drawn || (m_namesTerms && !m_isBefore && term.text.size() > worthNaming &&
                              !readsClock(term) && !term.isConstant())) {
        value.value.term = bound(name, term);
    }
    return value;
}

/// `fallback`, which the code uses unless `unset` is given somewhere else.
Symbol Machine::assumed(const Symbol& unset, Symbol fallback, const Tree& where)
{
    if (unset.is != Symbol::Is::Outside || !fallback.isScalar() || fallback.isTruth() ||
        !fallback.value.term.isConstant())
        return fallback;
    const QScopedValueRollback before(m_isBefore, true);
    fallback = kept(unset.text, fallback, where);
    m_provenance[fallback.value.term.text].remarks = {
        {"assumed", defaultIsUsed(unset.text), m_file.lineOf(where)}};
    return fallback;
}

/// The default of a parameter, which callers in other files may replace. A counter's start is no
/// setting.
Symbol Machine::assumedDefault(const QString& name, Symbol value, const Tree& parameter)
{
    for (qsizetype i = 0; value.is == Symbol::Is::Object && i < value.keys.size(); ++i)
        value.items[i] = assumedDefault(value.keys[i], value.items[i], parameter);
    const bool isSetting = value.isScalar() && (value.value.term.low > 1 || soundsLikeTime(name));
    return isSetting ? assumed(Symbol::outside(name), value, parameter) : value;
}

} // namespace retryscope::loops
