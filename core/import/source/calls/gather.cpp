#include "gather.h"

#include "core/base/tr.h"
#include "core/import/source/calls/callbacks.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace retryscope::calls {
namespace {

using code::Kind;

// Far above any real site, and low enough that a file of many sites still takes linear time.
constexpr int mostSteps = 2000;
constexpr int deepestSetting = 40;

Nodes childrenOf(const Tree& node, std::size_t from = 0)
{
    Nodes children;
    for (std::size_t i = from; i < node.children.size(); ++i)
        children.push_back(&node.children[i]);
    return children;
}

Nodes argumentsOf(const Tree& node)
{
    switch (node.kind) {
    case Kind::Call:
        return childrenOf(node, 1);
    case Kind::List:
    case Kind::Object:
    case Kind::Keyword:
        return childrenOf(node);
    case Kind::Assign:
        return {&node.children[1]};
    case Kind::Function:
        return {&node};
    default:
        return {};
    }
}

/// What a method is called on, or null.
const Tree* receiverOf(const Tree& node)
{
    const Tree& callee = node.kind == Kind::Call ? node.children[0] : node;
    return callee.kind == Kind::Member ? callee.children.data() : nullptr;
}

/// Whether `node` is `x = x.f(…)`, which changes a builder by way of a copy.
bool rebuilds(const Tree& node)
{
    if (node.kind != Kind::Assign || node.children[1].kind != Kind::Call)
        return false;
    const Tree* root = &node.children[1];
    while (root->kind == Kind::Call && receiverOf(*root))
        root = receiverOf(*root);
    return root->kind != Kind::Call && variablePath(*root) == variablePath(node.children[0]);
}

/// The circumstances in which a name is met.
struct GatherContext {
    QString owner = {}; ///< The name that holds it.
    QString side = {};  ///< `before` or `after` the start in a chain, or `passed` for itself.
    int rank = 0;
    int depth = 0;
    bool isConditional = false;
    bool isBorrowed = false; ///< It belongs to an object that the site is only called on.
    double unit = 0;         ///< In seconds, if a later argument names one.

    [[nodiscard]] GatherContext in(const QString& name) const
    {
        return {name, {}, rank, depth + 1, isConditional, isBorrowed};
    }
    [[nodiscard]] GatherContext outranked() const
    {
        return {{}, {}, rank - 10, depth + 1, isConditional, isBorrowed};
    }
};

/// What comes of a name that the shape does not know.
enum class IfUnknown { Skip, Warn, Fail };

class Gatherer {
public:
    Gatherer(const SourceFile& file, const Uses& uses, const CallShape& shape, const Tree& site)
        : m_file(file), m_uses(uses), m_shape(shape), m_site(site)
    {
        m_found.first = m_found.last = &site;
    }

    Gathered read(const Start& start)
    {
        m_isJoining = joins(start.name);
        if (start.form == Form::Member) {
            m_found.first = m_found.last = nullptr;
            readScope(*m_file.parentOf(m_site), {});
        } else if (start.form == Form::Object) {
            readInside(m_site, {});
            readLaterChanges(m_site, {});
            if (const Tree& user = *m_file.parentOf(m_site);
                user.text == u"|" ||
                (user.kind == Kind::Call && user.children[0].text == u"update"))
                readWhole(role::fragment.toString(), start.name, m_site, {});
        } else if (m_shape.names.value(start.name).steps) {
            m_found.isStepped = true;
            readInside(*receiverOf(m_site), {});
            readName(start.name, {}, m_site, {}, IfUnknown::Skip);
        } else if (m_shape.around.isEmpty() || readDecoratorAround()) {
            if (const Tree* receiver = receiverOf(m_site)) {
                readNeighbours(*receiver);
                readReceiver(*receiver, {.side = "before"});
            }
            readSharedOptions();
            readName(start.name, argumentsOf(m_site), m_site,
                     {.owner = "top", .side = isPassed() ? "passed" : ""}, IfUnknown::Skip);
            if (const Tree* end = readChain(m_site, {.side = "after"}, unknownInChain())) {
                readLaterChanges(*end, {});
                if (isFinishedByCaller(*end))
                    readWhole(role::fragment.toString(), start.name, *end, {});
            }
        }
        if (m_retry || !m_found.first)
            m_found.first = m_found.last = m_retry ? m_retry : &m_site;
        return std::move(m_found);
    }

private:
    [[nodiscard]] IfUnknown unknownInChain() const
    {
        return m_shape.isOpen ? IfUnknown::Skip : IfUnknown::Warn;
    }

    /// Whether the site's value goes to code that is no part of the site.
    [[nodiscard]] bool isPassed() const
    {
        const Tree& user = *m_file.parentOf(m_site);
        return user.kind == Kind::Call ||
               (user.kind == Kind::Assign && m_uses.isPassed(variablePath(user.children[0])));
    }

    /// Whether a helper returns `builder`, and one of its callers goes on to give it a setting.
    [[nodiscard]] bool isFinishedByCaller(const Tree& builder) const
    {
        const Tree* helper = m_file.enclosing(builder, Kind::Function);
        if (!helper || m_isJoining || resultOf(m_file, *helper) != &builder)
            return false;
        return std::ranges::any_of(m_file.callersOf(*helper), [&](const Tree* call) {
            const Tree& next = *m_file.parentOf(*call);
            const Usage usage = m_shape.names.value(next.text);
            return next.kind == Kind::Member && knows(next.text) && !usage.ends &&
                   usage.whole != role::harmless && !usage.joins;
        });
    }

    [[nodiscard]] bool knows(const QString& name) const
    {
        return m_shape.names.contains(name) || m_shape.options.contains(name);
    }

    /// Whether `name` has no bearing on timing, unless the user's function gives it one.
    [[nodiscard]] bool isHook(const QString& name) const
    {
        return m_shape.harmless.contains(name) &&
               (!m_shape.names.contains(name) || m_shape.names[name].whole == role::harmless);
    }

    [[nodiscard]] bool joins(const QString& name) const { return m_shape.names.value(name).joins; }

    [[nodiscard]] bool isMethodStart(const QString& name) const
    {
        return std::ranges::any_of(m_shape.starts, [&](const Start& start) {
            return start.form == Form::Method && start.name == name;
        });
    }

    /// Another site can be chained to this one, as where a pipeline retries twice.
    [[nodiscard]] bool startsAnother(const QString& name) const
    {
        return !m_isJoining && isMethodStart(name);
    }

    /// Notes which of the joined policies retries, since the site is reported there. A second one
    /// that retries is not understood.
    void meetRetry(const Tree& at, const QString& name)
    {
        if (m_retry)
            failAt(at, name);
        m_retry = &at;
    }

    void fail(const QString& reason)
    {
        if (m_found.reason.isEmpty())
            m_found.reason = reason;
    }

    void failAt(const Tree& node, const QString& name)
    {
        m_found.lines << m_file.lineOf(node);
        fail(Tr::tr("“%1” on line %2 bears on the retries, and is not understood.")
                 .arg(name, QString::number(m_file.lineOf(node))));
    }

    void failOutside(const Tree& node)
    {
        // An unknown function may change the policy that it is passed, so its arguments are marked
        // as read, and are not reported as sites of their own.
        if (node.kind == Kind::Call && node.range.length <= longestHelper) {
            for (const Tree* part : code::nodesOf(node)) {
                m_found.parts.push_back(part);
                m_found.parts.push_back(&m_file.resolved(*part));
            }
        }
        const QString path = code::pathOf(node.kind == Kind::Call ? node.children[0] : node);
        if (path.isEmpty()) {
            failAt(node, quoted(m_file, node));
            return;
        }
        m_found.missing << path;
        m_found.lines << m_file.lineOf(node);
        fail(
            Tr::tr("Settings come from “%1” on line %2, and this file does not tell what they are.")
                .arg(path, QString::number(m_file.lineOf(node))));
    }

    bool mayGoOn(const GatherContext& context)
    {
        if (++m_steps <= mostSteps && context.depth <= deepestSetting)
            return true;
        fail(Tr::tr("The settings are spread over too many places to follow."));
        return false;
    }

    void note(const QString& name, const GatherContext& context)
    {
        m_found.names << name;
        if (!context.isBorrowed)
            m_found.ownNames << name;
    }

    void give(Given given, const Tree& at, const GatherContext& context)
    {
        // A setting's value can be given by a method, or by a function without parameters.
        const Tree* function = given.value && given.effect != Given::Effect::OwnDelay
                                   ? &m_file.resolved(*given.value)
                                   : nullptr;
        if (function && function->kind == Kind::Function &&
            (function == &at || function->children[0].children.empty())) {
            if (const Tree* result = resultOf(m_file, *function))
                given.value = result;
        }
        given.line = m_file.lineOf(at);
        given.rank = context.rank;
        given.unit = context.unit;
        given.isConditional = context.isConditional;
        m_found.givens << given;
    }

    /// Widens the site to `node`.
    void span(const Tree& node)
    {
        if (!m_found.first || node.range.start < m_found.first->range.start)
            m_found.first = &node;
        if (!m_found.last || node.range.end() > m_found.last->range.end())
            m_found.last = &node;
    }

    /// The words that can follow a name in a shape to tell its overloads apart, by its first value.
    [[nodiscard]] QStringList traitsOf(const Nodes& arguments) const
    {
        const QString count = QString::number(arguments.size());
        if (arguments.empty() || arguments[0]->kind == Kind::Keyword)
            return {count};
        const Tree* definition = definitionOf(*arguments[0]);
        const Tree& value = valueOf(m_file, definition ? *definition : *arguments[0]);
        // In Ruby, naming a method calls it.
        if (value.kind == Kind::Function && !value.text.isEmpty() && &value != arguments[0] &&
            m_file.language().id == u"ruby")
            return {count};
        const QString word = value.kind == Kind::Text ? value.text : nameIn(m_file, value);
        if (value.kind == Kind::Function)
            return {passedOn(value) ? "object" : "function", count};
        if (value.kind == Kind::Object || (value.kind == Kind::Call && knows(word)))
            return {word, "object", count};
        if (value.kind == Kind::List)
            return {"list", count};
        const Constant constant = constantOf(m_file, value);
        switch (constant.kind) {
        case Constant::Kind::Null:
            return {"none", count};
        case Constant::Kind::Text:
            return {constant.text, "text", count};
        case Constant::Kind::List:
            return {"list", count};
        case Constant::Kind::Number:
            return {constant.value == 0  ? "zero"
                    : constant.value < 1 ? "fraction"
                                         : "number",
                    "number", count};
        case Constant::Kind::Duration:
            return {"number", count};
        default:
            return {word, count};
        }
    }

    /// The call to which a callback only hands its counter, if that is one of the library's own.
    [[nodiscard]] const Tree* passedOn(const Tree& function) const
    {
        const Tree* result = resultOf(m_file, function);
        const bool isCall = result && result->kind == Kind::Call && result->children.size() > 1;
        const std::vector<Tree>& parameters = function.children[0].children;
        return isCall && !parameters.empty() && result->children[1].kind == Kind::Name &&
                       result->children[1].text == parameters[0].text &&
                       m_shape.names.value(nameIn(m_file, *result)).roles.value(0) == role::counter
                   ? result
                   : nullptr;
    }

    /// The usage for `name` with one of the traits of its arguments, or null.
    [[nodiscard]] const Usage* overloadOf(const QString& name, const Nodes& arguments,
                                          const GatherContext& context) const
    {
        if (!m_shape.overloaded.contains(name))
            return nullptr;
        const QString side = !m_isJoining ? context.side : m_retry ? "after" : "before";
        for (const QString& trait : QStringList{side} + traitsOf(arguments)) {
            if (const auto found = m_shape.names.find(name + u':' + trait);
                found != m_shape.names.end())
                return &*found;
        }
        return nullptr;
    }

    [[nodiscard]] const Usage* usageOf(const QString& name, const Nodes& arguments,
                                       const GatherContext& context) const
    {
        const Usage* overload = overloadOf(name, arguments, context);
        const auto plain = m_shape.names.find(name);
        return overload ? overload : plain == m_shape.names.end() ? nullptr : &*plain;
    }

    /// Returns whether what is called on the result can still be a setting.
    bool readName(const QString& name, const Nodes& arguments, const Tree& at,
                  const GatherContext& context, IfUnknown ifUnknown)
    {
        if (!mayGoOn(context))
            return false;
        note(name, context);
        m_found.parts.push_back(&at);
        if (m_isJoining && isMethodStart(name) && !joins(name))
            meetRetry(at, name);
        const bool speaksOfRetries = name.contains("retry", Qt::CaseInsensitive);
        if (isHook(name) && std::ranges::any_of(arguments, [&](const Tree* hook) {
                const Tree& function = valueOf(m_file, *hook);
                return alwaysSleeps(m_file, function) || stopsByCount(m_file, function) ||
                       (speaksOfRetries && alwaysRefuses(function));
            }))
            failAt(at, name);
        for (const QString& key : {QString(context.owner + u'.' + name), name}) {
            if (const Usage* usage = usageOf(key, arguments, context)) {
                // The fields of a type that is named with its owner keep that owner.
                const bool isType = usage->roles.isEmpty() && usage->whole.isEmpty();
                readUsage(*usage, isType ? key : name, arguments, at, context);
                return !usage->ends;
            }
            if (m_shape.options.contains(key)) {
                const Tree* value = arguments.empty() ? nullptr : arguments[0];
                if (value && value->kind == Kind::Keyword)
                    value = value->children.data();
                give({.name = key, .value = value, .text = "true"}, at, context);
                return true;
            }
        }
        const QString ofOthers = m_shape.names.value(context.owner + ".*").whole;
        if (ifUnknown == IfUnknown::Skip || m_shape.harmless.contains(name) ||
            ofOthers == role::harmless)
            return true;
        m_found.hasUnknownName = true;
        if (ifUnknown == IfUnknown::Fail || ofOthers == role::unreadable)
            failAt(at, name);
        else
            give({.name = name, .effect = Given::Effect::Unmodelled}, at, context);
        return true;
    }

    void readUsage(const Usage& usage, const QString& name, const Nodes& arguments, const Tree& at,
                   GatherContext context)
    {
        context.rank += usage.rank;
        if (usage.steps && !m_found.isStepped)
            failAt(at, name);
        if (!usage.preset.isEmpty()) {
            if (context.isConditional)
                failAt(at, name);
            m_found.preset = usage.preset;
            m_found.lines << m_file.lineOf(at);
        }
        for (const auto& [option, text] : usage.sets.asKeyValueRange())
            give({.name = option, .text = text}, at, context);
        if (!usage.whole.isEmpty()) {
            readWhole(usage.whole, name, at, context);
            return;
        }
        if (!usage.items.isEmpty()) {
            readItems(usage, arguments, at, context);
            return;
        }
        if (!usage.limits.isEmpty() && !arguments.empty())
            give({name, Given::Effect::Limits, arguments[0], {}, 0, &usage}, at, context);
        qsizetype position = 0;
        for (auto each = arguments.begin(); each != arguments.end(); ++each) {
            const Tree* argument = *each;
            if (usage.takesUnits) {
                const auto isUnit = [&](const Tree* other) { return unitOf(m_file, *other) > 0; };
                const auto unit = std::find_if(each, arguments.end(), isUnit);
                if (unit == each)
                    continue;
                context.unit = unit == arguments.end() ? 0 : unitOf(m_file, **unit);
            }
            if (argument->kind == Kind::Keyword) {
                readName(argument->text, childrenOf(*argument), *argument, context.in(name),
                         IfUnknown::Warn);
                continue;
            }
            const bool repeats = usage.repeats && position + 1 >= usage.roles.size();
            const QString part = repeats ? usage.roles.last() : usage.roles.value(position++);
            if (argument->kind != Kind::Spread)
                readRole(part, usage, name, *argument, context);
            else if (m_file.textOf(*argument).startsWith("**") || part == role::holder)
                readInside(argument->children[0], context.in(name));
            else if (argument->text != "&" && !(repeats && part == role::harmless))
                failOutside(argument->children[0]);
        }
    }

    void readItems(const Usage& usage, const Nodes& arguments, const Tree& at,
                   const GatherContext& context)
    {
        Nodes items;
        for (const Tree* argument : arguments) {
            const Tree& item = m_file.resolved(*argument);
            if (item.kind == Kind::Call && item.children.size() == 2 &&
                nameIn(m_file, item) == usage.items)
                items.push_back(&item.children[1]);
            else
                failAt(*argument, quoted(m_file, *argument));
        }
        if (!items.empty())
            give({.name = usage.roles[0], .value = items[0], .items = items}, at, context);
    }

    /// A role that does not look at the value.
    void readWhole(const QString& part, const QString& name, const Tree& at,
                   const GatherContext& context)
    {
        if (part == role::unreadable)
            failAt(at, name);
        else if (part == role::fragment)
            fail(Tr::tr("This is only a part of a policy. The code that uses it sets the rest."));
        else if (part == role::unmodelled)
            give({.name = name, .effect = Given::Effect::Unmodelled}, at, context);
        else if (part == role::ignored)
            give({.name = name, .effect = Given::Effect::Ignored}, at, context);
    }

    /// Whether the role `part` is to be read as a key of `CallShape::names`. If it is also one of
    /// the library's options, the option wins unless that key has a `whole` role or an overload for
    /// `value`.
    [[nodiscard]] bool isFurtherName(const QString& part, const Tree& value) const
    {
        const Usage* usage = usageOf(part, {&value}, {});
        return usage && (!m_shape.options.contains(part) || !usage->whole.isEmpty() ||
                         overloadOf(part, {&value}, {}));
    }

    void readRole(const QString& part, const Usage& usage, const QString& name, const Tree& value,
                  const GatherContext& context)
    {
        if (part == role::holder) {
            readInside(value, context.in(name));
        } else if (part == role::ownDelay) {
            give({name, Given::Effect::OwnDelay, &value, {}, 0, &usage}, value, context);
        } else if (part == role::counter) {
            const Tree* callback = m_file.enclosing(value, Kind::Function);
            if (!callback || passedOn(*callback) != m_file.parentOf(value))
                failAt(value, name);
        } else if (part == role::predicate) {
            const Tree& predicate = valueOf(m_file, value);
            if (const auto retries =
                    maySleep(predicate) ? std::nullopt : retriesAllowedBy(m_file, predicate))
                give({.name = "retries",
                      .text = std::isinf(*retries) ? "unlimited" : QString::number(*retries)},
                     value, context);
            else
                failAt(value, name);
        } else if (part.isEmpty()) {
            // What is left over is most often the operation itself, or C#'s empty initialiser.
            const bool isEmpty = value.kind == Kind::List && value.children.empty();
            if (!isEmpty && m_file.resolved(value).kind != Kind::Function)
                readWhole(role::unmodelled.toString(), quoted(m_file, value), value, context);
        } else if (part == role::harmless && stopsByCount(m_file, valueOf(m_file, value))) {
            failAt(value, quoted(m_file, value));
        } else if (role::isWhole(part)) {
            readWhole(part, quoted(m_file, value), value, context);
        } else if (part != name && isFurtherName(part, value)) {
            readName(part, {&value}, value, context.in({}), IfUnknown::Fail);
        } else {
            note(part, context);
            give({.name = part, .value = &value, .usage = &usage}, value, context);
        }
    }

    /// Reads a value that holds settings.
    void readInside(const Tree& value, const GatherContext& context)
    {
        if (!mayGoOn(context))
            return;
        const GatherContext deeper = context.in(context.owner);
        switch (value.kind) {
        case Kind::Null:
        case Kind::Empty:
            return;
        case Kind::Object:
            if (const QString type = nameIn(m_file, value); m_shape.names.contains(type)) {
                readName(type, childrenOf(value), value, context, IfUnknown::Fail);
                return;
            }
            m_found.parts.push_back(&value);
            [[fallthrough]];
        case Kind::List:
        case Kind::Spread:
            for (const Tree& child : value.children)
                readInside(child, deeper);
            return;
        case Kind::Keyword:
            readName(value.text, childrenOf(value), value, context, IfUnknown::Warn);
            return;
        case Kind::Infix:
            readJoined(value, deeper);
            return;
        case Kind::Function:
            readFunction(value, deeper);
            return;
        case Kind::Class:
            readScope(value.children[1], deeper.outranked());
            return;
        case Kind::Call:
            readCall(value, deeper);
            return;
        case Kind::Name:
        case Kind::Member:
            if (value.kind == Kind::Member && value.text == "freeze")
                readInside(value.children[0], deeper);
            else if (!readVariable(value, deeper))
                readWord(value, deeper);
            return;
        default:
            failAt(value, quoted(m_file, value));
        }
    }

    /// A name that the file does not define: one of the library's, or settings from elsewhere.
    void readWord(const Tree& word, const GatherContext& context)
    {
        const QString name = nameIn(m_file, word);
        const auto usage = m_shape.names.find(name);
        const bool isOwnField = word.kind == Kind::Member && m_file.isDeclared(word.children[0]);
        if (usage != m_shape.names.end() && !isOwnField &&
            (!usage->sets.isEmpty() || !usage->preset.isEmpty()))
            readName(name, {}, word, context, IfUnknown::Fail);
        else
            failOutside(word);
    }

    void readJoined(const Tree& value, const GatherContext& context)
    {
        const Usage* usage = usageOf(value.text, {}, {});
        if (!usage) {
            failAt(value, quoted(m_file, value));
            return;
        }
        readInside(value.children[0], context);
        if (!usage->adds) {
            readInside(value.children[1], context);
            return;
        }
        Gathered whole = std::exchange(m_found, {});
        readInside(value.children[1], context);
        Gathered addend = std::exchange(m_found, std::move(whole));
        if (!addend.reason.isEmpty())
            fail(addend.reason);
        m_found.missing << addend.missing;
        m_found.addends.push_back(std::move(addend));
    }

    /// A function that sets the fields of what it is given, or else returns the settings.
    void readFunction(const Tree& function, const GatherContext& context)
    {
        const std::vector<Tree>& parameters = function.children[0].children;
        const Tree& body = function.children[1];
        if (parameters.empty() || !function.text.isEmpty() || passedOn(function)) {
            readResult(function, function, context);
            return;
        }
        const auto uses = m_uses.of(parameters[0].text, body.range);
        for (const Tree* use : uses)
            readChange(*use, body, context.in({}), IfUnknown::Warn);
        if (uses.empty() && !body.children.empty())
            failAt(function, quoted(m_file, function));
    }

    void readResult(const Tree& function, const Tree& at, const GatherContext& context)
    {
        if (const Tree* result = resultOf(m_file, function))
            readInside(*result, context);
        else
            failAt(at, quoted(m_file, at));
    }

    void readCall(const Tree& call, const GatherContext& context)
    {
        // The languages' own ways to copy or join options.
        static const QStringList joiners{"dict",   "append", "assign",
                                         "freeze", "merge",  "array_merge"};
        const QString name = nameIn(m_file, call);
        const Tree* receiver = receiverOf(call);
        const bool isUntyped = call.text == "new" && call.children[0].kind == Kind::Name &&
                               call.children[0].text.isEmpty();
        const Nodes own = m_file.functionsCalled(call.children[0]);
        if (own.size() == 1 && own[0] != m_file.enclosing(call, Kind::Function)) {
            readResult(*own[0], call, context);
        } else if (!knows(name) && (joiners.contains(name) || isUntyped)) {
            m_found.parts.push_back(&call);
            if (name == u"merge" && receiver)
                readInside(*receiver, context);
            for (const Tree* argument : argumentsOf(call))
                readInside(*argument, context);
        } else if (knows(name) || m_shape.overloaded.contains(name) ||
                   m_shape.harmless.contains(name)) {
            if (receiver && isLibrarys(*receiver))
                readName(nameIn(m_file, *receiver), {}, *receiver, context, IfUnknown::Skip);
            else if (receiver && !m_shape.names.value(name).isFree)
                readInside(*receiver, context);
            readName(name, argumentsOf(call), call, context, IfUnknown::Fail);
        } else {
            failOutside(call);
        }
    }

    /// Whether `owner` is one of the library's modules or classes, and no object with settings.
    [[nodiscard]] bool isLibrarys(const Tree& owner) const
    {
        if (owner.kind == Kind::Call || m_file.definitionOf(owner))
            return false;
        const QString path = m_file.importedPath(owner);
        const auto isModule = [&](const QString& import) { return isUnder(path, import); };
        const auto isStart = [&](const Start& start) {
            return start.path.section(u'.', 0, 0) == owner.text;
        };
        return m_shape.names.contains(owner.text) ||
               std::ranges::any_of(m_shape.imports, isModule) ||
               std::ranges::any_of(m_shape.starts, isStart);
    }

    /// Returns false if the file does not tell what the variable holds.
    bool readVariable(const Tree& use, const GatherContext& context)
    {
        const Tree* value = definitionOf(use);
        if (!value)
            return false;
        if (isConditional(*value, use) && m_file.parentOf(*value)->kind == Kind::Assign)
            failAt(*value, code::pathOf(use));
        readInside(*value, context);
        readLaterChanges(*value, context);
        return true;
    }

    /// Reads what the site is called on: a module, a class, an object or a chain of calls.
    void readReceiver(const Tree& receiver, GatherContext context)
    {
        if (!mayGoOn(context))
            return;
        const QString name = nameIn(m_file, receiver);
        const Tree* value = m_file.definitionOf(receiver);
        if (receiver.kind == Kind::Call) {
            if (const Tree* earlier = receiverOf(receiver))
                readReceiver(*earlier, context);
            if (!startsAnother(name))
                readName(name, argumentsOf(receiver), receiver, context, unknownInChain());
        } else if (!value || value->kind == Kind::Class || value->kind == Kind::Function) {
            note(name, context);
            if (m_shape.names.contains(name) && isLibrarys(receiver))
                readName(name, {}, receiver, context, IfUnknown::Skip);
        } else {
            context.isBorrowed = !m_isJoining;
            readReceiver(*value, context.outranked());
        }
    }

    /// Reads the methods that are called on the result of `call`. Returns the last, or null if it
    /// gives something that takes no settings.
    const Tree* readChain(const Tree& call, const GatherContext& context, IfUnknown ifUnknown)
    {
        for (const Tree* end = &call;;) {
            const Tree* member = m_file.parentOf(*end);
            const Tree* next =
                member && member->kind == Kind::Member ? m_file.parentOf(*member) : nullptr;
            if (!next || next->kind != Kind::Call || next->children.data() != member)
                return end;
            if (startsAnother(member->text))
                return nullptr;
            const qsizetype before = m_found.givens.size();
            const bool goesOn =
                readName(member->text, argumentsOf(*next), *member, context, ifUnknown);
            if (code::contains(*next, m_site) && m_found.givens.size() > before)
                span(*next);
            if (!goesOn)
                return nullptr;
            end = next;
        }
    }

    /// Whether `node` runs only on some of the paths that lead through `other`.
    [[nodiscard]] bool isConditional(const Tree& node, const Tree& other) const
    {
        for (const Tree* inner = &node; const Tree* outer = m_file.parentOf(*inner);
             inner = outer) {
            if (code::contains(*inner, other))
                return false;
            const bool isBranch = outer->kind == Kind::If && inner != outer->children.data();
            if (isBranch || outer->kind == Kind::Case || outer->kind == Kind::Catch)
                return true;
        }
        return false;
    }

    /// Reads what is done to the variable that takes `value`, until the site uses it.
    void readLaterChanges(const Tree& value, const GatherContext& context)
    {
        const Tree* key = m_file.parentOf(value);
        const bool isField = key && key->kind == Kind::Keyword;
        const Tree* whole = isField ? m_file.parentOf(*key) : &value;
        const Tree* assign = m_file.parentOf(*whole);
        if (!assign || assign->kind != Kind::Assign || &assign->children[1] != whole)
            return;
        const Tree* target = assign->children.data();
        if (target->kind == Kind::List && !target->children.empty())
            target = target->children.data();
        const QString path = variablePath(*target) + (isField ? u'.' + key->text : QString());
        const Tree* function = m_file.enclosing(*assign, Kind::Function);
        const Tree& scope = function ? *function : m_file.root();
        const int from = assign->range.end();
        const bool isUsedHere =
            m_site.range.start >= from && function && code::contains(scope, m_site);
        const int to = isUsedHere ? m_site.range.start : scope.range.end();
        for (const Tree* use : m_uses.of(path, {from, to - from})) {
            const Tree* user = m_file.enclosing(*use, Kind::Function);
            if (!mayGoOn(context) ||
                (use->kind == Kind::Assign && user == function && !rebuilds(*use)))
                return;
            if (use->kind == Kind::Assign || (user != function && !refersTo(*use, value)))
                continue;
            GatherContext there = context.in({});
            there.isConditional |= user != function && !user->children[0].children.empty();
            const qsizetype before = m_found.givens.size();
            readChange(*use, *assign, there, IfUnknown::Skip);
            if (code::contains(value, m_site) && user == function && m_found.givens.size() > before)
                span(*m_file.parentOf(*use));
        }
    }

    [[nodiscard]] bool refersTo(const Tree& use, const Tree& value) const
    {
        return m_file.definitionOf(use.children[0]) == &value;
    }

    /// What `a, b = …` gives to `target`: its own value, or the call that gives them all.
    [[nodiscard]] const Tree* valueInTuple(const Tree& target) const
    {
        const Tree* targets = m_file.parentOf(target);
        const Tree* assign = m_file.parentOf(*targets);
        if (assign->kind != Kind::Assign || assign->children.data() != targets)
            return nullptr;
        const Tree& values = assign->children[1];
        return values.kind == Kind::List && values.children.size() == targets->children.size()
                   ? &values.children[&target - targets->children.data()]
                   : &values;
    }

    /// Like SourceFile::definitionOf(), but it also knows the `a` of `a, b := f()`.
    [[nodiscard]] const Tree* definitionOf(const Tree& use) const
    {
        const Tree* function = m_file.enclosing(use, Kind::Function);
        const int from = function ? function->range.start : 0;
        const auto earlier = m_uses.of(use.kind == Kind::Name ? use.text : QString(),
                                       {from, use.range.start - from});
        for (const Tree* each : earlier | std::views::reverse | std::views::take(mostSteps)) {
            if (each->kind != Kind::Assign || code::contains(*each, use) ||
                !code::contains(*m_file.parentOf(*each), use))
                continue;
            if (each->children[0].kind == Kind::List)
                return valueInTuple(each->children[0].children[0]);
            break;
        }
        return m_file.definitionOf(use);
    }

    /// Reads `x.a.b = …` or `x.f(…)`, where `use` is `x.a` or `x.f`.
    void readChange(const Tree& use, const Tree& origin, GatherContext context, IfUnknown ifMethod)
    {
        if (use.kind == Kind::Assign)
            return;
        context.isConditional |= isConditional(use, origin) && isConditional(use, m_site);
        const Tree* member = &use;
        const Tree* parent = m_file.parentOf(use);
        for (; parent->kind == Kind::Member; parent = m_file.parentOf(*member)) {
            context.owner = member->text;
            member = parent;
        }
        const Tree* value = parent->kind == Kind::List ? valueInTuple(*member) : nullptr;
        if (!value && parent->children.data() != member)
            return;
        const QString name = member->kind == Kind::Index ? member->children[1].text : member->text;
        if (value || parent->kind == Kind::Assign) {
            readName(name, {value ? value : &parent->children[1]}, *parent, context,
                     IfUnknown::Warn);
        } else if (parent->kind == Kind::Call && !startsAnother(name) && changesReceiver(*parent)) {
            if (readName(name, argumentsOf(*parent), *parent, context, ifMethod))
                readChain(*parent, context, ifMethod);
        }
    }

    /// Whether `call` changes what it is called on. Where its result is kept or passed on, it more
    /// likely gives a changed copy, unless the chain ends a builder.
    [[nodiscard]] bool changesReceiver(const Tree& call) const
    {
        for (const Tree* end = &call;;) {
            const Usage* usage = usageOf(nameIn(m_file, *end), {}, {});
            if (usage && (usage->ends || usage->steps || usage->whole == role::unreadable))
                return true;
            const Tree* parent = m_file.parentOf(*end);
            if (parent->kind != Kind::Member &&
                (parent->kind != Kind::Call || parent->children.data() != end))
                return parent->kind == Kind::Block || parent->kind == Kind::Return ||
                       rebuilds(*parent);
            end = parent;
        }
    }

    /// Reads the statements before and after the site that add to the builder which it is called
    /// on.
    void readNeighbours(const Tree& receiver)
    {
        const Tree* builder = &receiver;
        while (builder->kind == Kind::Call && receiverOf(*builder))
            builder = receiverOf(*builder);
        const Tree* block = m_file.enclosing(m_site, Kind::Block);
        for (const Tree* use : m_uses.of(variablePath(*builder), block->range)) {
            const bool isBefore = use->range.start < m_site.range.start;
            const GatherContext context{.side = isBefore ? "before" : "after"};
            const Tree* call = m_file.parentOf(*use);
            if (use->kind == Kind::Member && call->kind == Kind::Call &&
                m_file.parentOf(*call) == block && !code::contains(*call, m_site) &&
                m_shape.names.contains(use->text + u':' + context.side))
                readName(use->text, argumentsOf(*call), *call, context, IfUnknown::Skip);
            else if (use->kind == Kind::Member && m_shape.names.contains(use->text + ".*"))
                readChange(*use, m_site, {}, IfUnknown::Skip);
            if (++m_steps > mostSteps / 2)
                return;
        }
    }

    /// Rails' `with_options(…) do` gives its options to each call in its block.
    void readSharedOptions()
    {
        const Tree* block = m_file.enclosing(m_site, Kind::Function);
        const Tree* call = block && block->isBlock ? m_file.parentOf(*block) : nullptr;
        if (!call || nameIn(m_file, *call) != u"with_options")
            return;
        for (const Tree* option : argumentsOf(*call)) {
            if (option != block)
                readInside(*option, GatherContext().outranked());
        }
    }

    bool readDecoratorAround()
    {
        for (const Tree* function = m_file.enclosing(m_site, Kind::Function); function;
             function = m_file.enclosing(*function, Kind::Function)) {
            for (const Tree& decorator : function->children[2].children) {
                if (const QString name = nameIn(m_file, decorator); m_shape.around.contains(name)) {
                    readName(name, argumentsOf(decorator), decorator, GatherContext().outranked(),
                             IfUnknown::Skip);
                    return true;
                }
            }
        }
        return false;
    }

    /// A class takes settings from what it extends or mixes in.
    void readBase(const Tree& base, const GatherContext& context)
    {
        static const QRegularExpression suspect("retry|retri|backoff",
                                                QRegularExpression::CaseInsensitiveOption);
        const QString name = nameIn(m_file, base);
        for (const QString& part : code::pathOf(base).split(u'.'))
            note(part, context);
        if (const Tree& own = m_file.resolved(base); own.kind == Kind::Class)
            readInside(own, context);
        else if (name.contains(suspect))
            failOutside(base);
    }

    /// Reads those statements of a class, or of another block, that the shape names.
    void readScope(const Tree& block, const GatherContext& context)
    {
        static const QStringList mixers{"include", "prepend", "extend", "use"};
        Nodes statements = childrenOf(block);
        if (const Tree* owner = m_file.parentOf(block); owner && owner->kind == Kind::Class) {
            for (const Tree& base : owner->children[0].children)
                readBase(base, context);
            statements = childrenOf(owner->children[2]);
            std::ranges::copy(childrenOf(owner->children[1]), std::back_inserter(statements));
        }
        QSet<QString> defined;
        for (const Tree* statement : statements) {
            const QString name = nameIn(m_file, *statement);
            const Nodes arguments = argumentsOf(*statement);
            if (statement->kind == Kind::Call && mixers.contains(name) && !arguments.empty())
                readBase(*arguments[0], context);
            if (statement->kind == Kind::Declare || !usageOf(name, arguments, {}))
                continue;
            // Clauses of one function are chosen between by the failure.
            if (statement->kind == Kind::Function && defined.contains(name))
                failAt(*statement, name);
            if (statement->kind == Kind::Function)
                defined << name;
            if (context.depth == 0)
                span(*statement);
            readName(name, arguments, *statement, context.in({}), IfUnknown::Skip);
        }
    }

    const SourceFile& m_file;
    const Uses& m_uses;
    const CallShape& m_shape;
    const Tree& m_site;
    Gathered m_found;
    int m_steps = 0;
    bool m_isJoining = false;      ///< The site joins several policies, from the outermost in.
    const Tree* m_retry = nullptr; ///< The one of those that retries, once it is met.
};

} // namespace

Gathered gather(const SourceFile& file, const Uses& uses, const CallShape& shape,
                const Start& start, const Tree& node)
{
    return Gatherer(file, uses, shape, node).read(start);
}

} // namespace retryscope::calls
