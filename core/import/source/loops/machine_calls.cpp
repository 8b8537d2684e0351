#include "core/base/tr.h"
#include "core/import/code/conversions.h"
#include "core/import/code/operators.h"
#include "core/import/source/loops/algebra.h"
#include "core/import/source/loops/machine.h"
#include "core/import/source/loops/settings.h"
#include "core/text/name_words.h"
#include "core/text/parse.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace retryscope::loops {
namespace {

constexpr std::size_t deepestCall = 8;
/// Only this many calls of a `try` block are explored as the one that throws.
constexpr std::ptrdiff_t mostThrowers = 6;

bool isOutcome(const Symbol& symbol)
{
    return symbol.is == Symbol::Is::Outcome;
}

bool isError(const Symbol& symbol)
{
    return isOutcome(symbol) && (symbol.isFailure || sounds(Word::Failure, symbol.name));
}

/// Whether a call without arguments only reads a setting, as `getMaxRetries()` does.
bool readsSetting(const QString& name)
{
    static const QRegularExpression changing(
        R"(\b(next|calc\w*|compute|jitter|increment|decrement|and)\b)");
    return (soundsLikeTime(name) || soundsLikeSetting(name) || !unitInName(name).isEmpty()) &&
           wordsOf(name) != u"attempt" && !wordsOf(name).contains(changing) &&
           !sounds(Word::Status, name) && !sounds(Word::Backoff, name) &&
           !sounds(Word::Judge, name);
}

bool isLight(const SourceFile& file, const Tree& call, const Symbol& receiver)
{

    const Tree& user = *file.parentOf(call);
    return !call.isAwaited && (user.kind == Kind::Index ||
                               (isOutcome(receiver) && calleeOf(call).text.startsWith("get") &&
                                (call.children.size() == 2 || calleeOf(call).text.size() > 3)));
}

bool makesError(const QString& name, const QString& path)
{
    static const QRegularExpression names(R"(Err|Exception|^error|^reject$|^Wrap)");
    return name.contains(names) || path.startsWith("errors.");
}

/// Whether Go's `call` gives an error of its own beside a value.
bool givesError(const SourceFile& file, const Tree& call)
{
    const Tree& user = *file.parentOf(call);
    return file.language().id == u"go" && user.kind == Kind::Assign &&
           user.children[0].kind == Kind::List && !user.children[0].children.empty() &&
           user.children[0].children.back().text == u"err";
}

bool makesText(const QString& name)
{
    static const QStringList names{"Sprintf", "Sprint", "sprintf", "format",   "Format",
                                   "str",     "string", "String",  "toString", "ToString"};
    return names.contains(name);
}

/// Whether a method without arguments gives its receiver again, or the same text tidied.
bool keepsValue(const QString& name)
{
    static const QRegularExpression names(
        "^((to )?(lower|upper)( case| invariant)?|downcase|upcase|trim|strip|clone)$");
    return wordsOf(name).contains(names);
}

/// Whether `function` blocks by reading the clock, and scales no time.
bool spins(const Tree& function)
{
    const std::vector<const Tree*> nodes = code::nodesOf(function);
    const auto holds = [&](const QStringList& texts) {
        return std::ranges::any_of(nodes,
                                   [&](const Tree* each) { return texts.contains(each->text); });
    };
    return holds({"now"}) && !holds({"*", "/", "min", "max", "random"});
}

/// Whether a call is one such as `toInteger(env.TRIES, 5)`. The second argument of the standard
/// parsers is a radix.
bool parsesWithDefault(const QString& name, const Symbols& arguments)
{
    static const QRegularExpression parser(R"(^(parse|to) (integer|number|positive \w+)$)");
    return arguments.size() == 2 && arguments[1].isScalar() && !arguments[1].isTruth() &&
           arguments[0].is == Symbol::Is::Outside && arguments[0].text.contains("env.") &&
           wordsOf(name).contains(parser);
}

} // namespace

void Machine::gather(Call& call)
{
    for (const Tree& argument : argumentsOf(call.tree)) {
        const Symbol value = evaluate(argument);
        // `uniform(*jitter)`
        if (argument.kind == Kind::Spread && call.tree.children.size() == 2 &&
            value.is == Symbol::Is::List && !value.items.empty() && !value.taken) {
            call.arguments = value.items;
            call.keywords.resize(std::ssize(value.items));
            return;
        }
        call.arguments.push_back(value);
        call.keywords << (argument.kind == Kind::Keyword ? argument.text : QString());
        if (m_language.id != u"go" || argument.range.start <= 0 ||
            !QStringView(m_file.text()).sliced(argument.range.start - 1).left(2).contains(u'&'))
            continue;
        // `flag.IntVar(&tries, …)` and `errors.As(err, &kind)` set what they are pointed to.
        if (m_isBefore && call.arguments.back().isScalar())
            store(argument, Symbol::outside(code::pathOf(argument)), false);
        else if (call.name == u"As" && isOutcome(call.arguments[0]))
            store(argument, call.arguments[0].part(argument.text), false);
    }
}

Symbol Machine::call(const Tree& tree)
{
    const Tree& callee = calleeOf(tree);
    Call call{tree, m_survey.calledName(callee), code::pathOf(callee)};
    SourceFile::Nodes targets = m_survey.targetsOf(tree);
    const Tree& holder =
        callee.kind == Kind::Member && (callee.text == u"call" || callee.text.isEmpty())
            ? callee.children[0]
            : callee;
    if (const auto held = m_path.variables.constFind(keyOf(holder, false));
        held != m_path.variables.cend() && tree.kind == Kind::Call) {
        if (held->is == Symbol::Is::Function)
            targets = {held->node};
        else if (!m_language.optionalBrackets && !omitsSelf(m_language) && m_language.id != u"php")
            targets.clear();
    }
    if (targets.empty() && endsProgram(tree)) {
        m_jump = Jump::Halt;
        return {};
    }
    if (call.name == u"clearInterval")
        m_isCleared = true;
    const CodeSurvey::CodeTraits traits = m_survey.traitsOf(tree);
    const bool recurs =
        m_cycle.is == Cycle::Is::Recursion && !m_isBefore && m_survey.reaches(tree, *m_cycle.node);
    const bool isStatement = m_file.parentOf(tree)->kind == Kind::Block;
    if (isStatement && m_survey.isQuiet(tree) &&
        std::ranges::none_of(tree.children, &Tree::isAwaited) && !recurs && !traits.waits &&
        !traits.assigns && !traits.steps && (targets.empty() || !traits.throws) &&
        code::functionsNamed(m_language, call.path).empty())
        return {};

    // `Math` in `Math.min` is no value, and `ThreadLocalRandom.current()` is no operation.
    const bool isLibrary =
        !code::taking(code::functionsNamed(m_language, call.path), argumentsOf(tree).size())
             .empty() &&
        code::functionsNamed(m_language, u'.' + call.name).empty();
    if (callee.kind == Kind::Member && !isLibrary && !m_file.isSelf(callee.children[0]))
        call.receiver = evaluate(callee.children[0]);
    else if (callee.kind == Kind::Call)
        evaluate(callee);
    gather(call);
    if (m_jump != Jump::None)
        return {};

    if (!targets.empty()) {
        if (const std::optional<Symbol> value = follow(targets, call))
            return *value;
        if (m_survey.isSleep(tree)) {
            // A sleep that spins or calls the system tells its unit by its parameter.
            const std::vector<Tree>& parameters = targets[0]->children[0].children;
            const QString unit =
                parameters.size() == 1 && sounds(Word::Sleep, call.name) && spins(*targets[0])
                    ? unitInName(parameters[0].text)
                    : QString();
            if (!unit.isEmpty() && !m_isBefore) {
                call.name = "sleep_" + unit;
                sleep(durationIn(call), tree);
                return {};
            }
            refuse(Tr::tr("It is not clear how long “%1” waits.").arg(call.name));
        }
        const std::optional<Symbol> called =
            m_cycle.is == Cycle::Is::Recursion ? callback(call) : std::nullopt;
        return called ? *called : operation(call);
    }
    for (const auto step : {&Machine::readClock, &Machine::limitTime, &Machine::startTimer,
                            &Machine::wait, &Machine::callback, &Machine::compute}) {
        if (const std::optional<Symbol> value = (this->*step)(call))
            return *value;
    }
    return operation(call);
}

/// Whether `function` takes part in the policy. Any other is the operation, which is taken to fail
/// whatever the file says that it does.
bool Machine::isWorthFollowing(const Tree& function, const Call& call)
{
    const CodeSurvey::CodeTraits traits = m_survey.traitsOf(function);
    const bool varies = std::ranges::any_of(call.arguments, &Symbol::varies);
    if (m_cycle.is == Cycle::Is::Recursion && !m_isBefore &&
        m_survey.reaches(function, *m_cycle.node))
        return true;
    if (traits.loops)
        return false;
    if (traits.waits)
        return !m_isBefore &&
               (!traits.throws || m_survey.isSleep(call.tree) || sounds(Word::Retry, call.name) ||
                sounds(Word::Delay, call.name) || std::ranges::any_of(call.arguments, isError));
    if (sounds(Word::Judge, call.name) && !traits.steps && !sounds(Word::Delay, call.name)) {
        const QStringList read = code::pathsIn(function.children[1]);
        return varies || std::ranges::any_of(read, [](const QString& path) {
                   return likenessToCounter(path) == 2 || soundsLikeCount(path) ||
                          path.contains("eadline");
               });
    }
    const Tree& user = *m_file.parentOf(call.tree);
    const bool givesDelay =
        m_survey.isSleep(user) ||
        (user.kind == Kind::Assign && sounds(Word::Delay, code::pathOf(user.children[0]))) ||
        (!m_calls.empty() && sounds(Word::Delay, m_calls.back()->text) &&
         !m_survey.traitsOf(*m_calls.back()).throws && varies);
    if (traits.steps || givesDelay || sounds(Word::Delay, call.name))
        return true;
    return !traits.operates &&
           (!traits.throws || m_isBefore || std::ranges::any_of(call.arguments, isError)) &&
           (varies || std::ranges::none_of(call.arguments, isOutcome));
}

/// One for each parameter of `function`.
Symbols Machine::argumentsFor(const Tree& function, const Call& call)
{
    Symbols all;
    Symbol rest{.is = Symbol::Is::Object};
    for (qsizetype i = 0; i < call.keywords.size(); ++i) {
        if (!call.keywords[i].isEmpty()) {
            rest.keys << call.keywords[i];
            rest.items.push_back(call.arguments[i]);
        }
    }
    const bool spreads = std::ranges::any_of(argumentsOf(call.tree), [](const Tree& each) {
        return each.kind == Kind::Spread && each.text != u"&";
    });
    qsizetype next = 0;
    for (const Tree& parameter : function.children[0].children) {
        const qsizetype named =
            parameter.text.isEmpty() ? -1 : call.keywords.indexOf(bareName(parameter.text));
        const bool isGiven = next < call.keywords.size() && call.keywords[next].isEmpty() &&
                             !(call.arguments[next].node && call.arguments[next].node->isBlock);
        if (isSelfName(parameter.text) || (spreads && named < 0) ||
            parameter.children[1].kind == Kind::Spread)
            all.push_back(Symbol::outside(parameter.text));
        else if (named >= 0)
            all.push_back(call.arguments[named]);
        else if (isGiven && (call.arguments[next].is != Symbol::Is::Null ||
                             m_language.id != u"javascript" || !++next))
            all.push_back(call.arguments[next++]);
        else if (m_language.optionalBrackets && !rest.keys.isEmpty() &&
                 parameter.text.startsWith("opt"))
            all.push_back(rest);
        else // A decorator supplies what a call in Python leaves out.
            all.push_back(m_language.id == u"python" && parameter.children[0].kind == Kind::Empty
                              ? Symbol::outside(parameter.text)
                              : lookUp(parameter.children[0]));
    }
    return all;
}

Symbol Machine::invoke(const SourceFile::Nodes& clauses, const Symbols& arguments)
{
    if (m_calls.size() > deepestCall || std::ranges::find(m_calls, clauses[0]) != m_calls.end()) {
        const QString problem = Tr::tr("Its functions call each other too deeply.");
        refuse(problem);
        return Symbol::unknown(problem);
    }
    m_calls.push_back(clauses[0]);
    const QScopedValueRollback shadowed(m_shadowed, {});
    Symbol result;
    for (const Tree* clause : clauses) {
        const std::vector<Tree>& parameters = clause->children[0].children;
        const Tree& body = clause->children[1];
        bool fits = clauses.size() == 1 || !body.children.empty();
        for (std::size_t i = 0; i < parameters.size() && fits; ++i) {
            const Symbol value =
                i < arguments.size() ? converted(arguments[i], parameters[i]) : Symbol();
            if (m_language.id == u"elixir" && parameters[i].text.startsWith(u'@'))
                fits = isTrue(compare("==", value, attribute(parameters[i].text)));
            else if (parameters[i].text.isEmpty())
                fits = match(parameters[i].children[1], value, m_language.id == u"elixir");
            else
                store(parameters[i], value, true);
        }
        if (!fits ||
            (clause->children[4].kind != Kind::Empty && !isTrue(evaluate(clause->children[4]))))
            continue;
        const Symbol last = evaluate(body);
        const bool returns = clause->isBlock ? m_jump == Jump::Continue : m_jump == Jump::Return;
        if (returns)
            m_jump = Jump::None;
        result = returns                                                   ? m_carried
                 : m_language.optionalBrackets || m_language.id == u"rust" ? last
                                                                           : Symbol();
        result = converted(result, *clause);
        break;
    }
    m_calls.pop_back();
    return result;
}

Symbol Machine::invoke(const Symbol& function, const Symbols& arguments)
{
    if (function.is != Symbol::Is::Function)
        return {};
    if (function.node != m_cycle.node || m_cycle.is != Cycle::Is::Recursion)
        return invoke({function.node}, arguments);
    Call again{*function.node, {}, {}, {}, arguments, QStringList(std::ssize(arguments))};
    return *follow({function.node}, again);
}

/// What a function of the file gives; nothing if it is the operation.
std::optional<Symbol> Machine::follow(const SourceFile::Nodes& targets, const Call& call)
{
    const Tree& function = *targets[0];
    if (m_cycle.is == Cycle::Is::Recursion &&
        std::ranges::find(targets, m_cycle.node) != targets.end()) {
        if (m_isBefore)
            return {};
        const Symbols arguments = argumentsFor(*m_cycle.node, call);
        for (std::size_t i = 0; i < arguments.size(); ++i)
            passArgument(i, converted(arguments[i], m_cycle.node->children[0].children[i]));
        m_jump = Jump::Again;
        m_jumpNode = &call.tree;
        return Symbol();
    }
    const auto isWorth = [&](const Tree* each) { return isWorthFollowing(*each, call); };
    if (std::ranges::none_of(targets, isWorth))
        return {};
    const Variables before = m_path.variables;
    const std::size_t known = m_path.events.size();
    const Symbol result =
        invoke(m_language.id == u"elixir" ? targets : SourceFile::Nodes{&function},
               argumentsFor(function, call));
    const CodeSurvey::CodeTraits traits = m_survey.traitsOf(function);
    const Tree* last = m_path.events.size() > known ? m_path.events.back().node : nullptr;
    const bool blocks = last && code::pathOf(calleeOf(*last)) == u"Atomics.wait";
    const bool givesTask = last && code::pathOf(calleeOf(*last)).endsWith("Task.Delay") &&
                           m_file.parentOf(*last)->kind == Kind::Return;
    if (m_survey.isSleep(call.tree) && traits.waits &&
        (m_language.id == u"javascript" || givesTask) && !call.tree.isAwaited && !blocks &&
        (m_file.parentOf(call.tree)->kind == Kind::Block ||
         m_file.parentOf(call.tree)->kind == Kind::Assign) &&
        m_later.empty() && m_path.events.size() > known)
        refuse(Tr::tr("The sleep in line %1 is not awaited, so nothing waits for it.")
                   .arg(m_file.lineOf(call.tree)));
    // A function that neither waits, counts nor computes a number is taken for the operation
    // itself, such as a stub that always fails.
    const bool isStandIn =
        !m_isBefore && m_jump == Jump::None && !traits.waits && !traits.steps &&
        m_path.events.size() == known && m_later.empty() && !sounds(Word::Judge, call.name) &&
        !sounds(Word::Delay, call.name) && std::ranges::none_of(call.arguments, isOutcome) &&
        (result.isTruth() || result.is == Symbol::Is::Text || result.is == Symbol::Is::Unknown ||
         result.is == Symbol::Is::Outside || result.isFailure ||
         (result.is == Symbol::Is::Null && !traits.assigns) ||
         (result.is == Symbol::Is::List && m_language.id == u"go"));
    const bool sleepsUnseen = m_survey.isSleep(call.tree) && !traits.waits &&
                              result.is != Symbol::Is::Number &&
                              m_file.parentOf(call.tree)->kind == Kind::Block;
    if (!isStandIn && !sleepsUnseen)
        return result;
    m_path.variables = before;
    return {};
}

std::optional<Symbol> Machine::applyRows(const code::Rows& rows, Symbols arguments)
{
    if (rows.empty())
        return {};
    const std::string_view meaning = rows[0]->meaning;
    const bool isMax = meaning.starts_with("max(");
    const bool isExtreme = isMax || meaning.starts_with("min(");
    if (isExtreme && arguments.size() == 1 && arguments[0].is == Symbol::Is::List)
        arguments = Symbols(arguments[0].items);
    if (isExtreme && arguments.size() > 1) {
        // A server's hint is taken to be absent, and the time left is dealt with by the deadline.
        const auto isLeft = [this](const Symbol& each) {
            return each.isScalar() && readsClock(each.value.term) &&
                   sumOf(m_draft, each.value.term).unknowns.value(clockName) < 0;
        };
        const auto isDropped = [&](const Symbol& each) {
            return isMax ? isOutcome(each) && each.isPart : isLeft(each);
        };
        if (std::ranges::count_if(arguments, isDropped) == 1) {
            const auto dropped = std::ranges::find_if(arguments, isDropped);
            m_path.dropsHint |= isMax;
            m_path.clip = isMax ? m_path.clip : dropped->value.term;
            arguments.erase(dropped);
        }
        if (arguments.size() == 1)
            return arguments[0];
    }
    if (isExtreme && rows[0]->takes[0] == 'l')
        arguments = {{.is = Symbol::Is::List, .items = arguments}};
    if (rows[0]->yield == code::Yield::OrElse && !arguments[0].isScalar())
        return arguments[0].is == Symbol::Is::Outside || isNull(arguments[0])
                   ? assumed(arguments[0], arguments[1], m_file.root())
                   : arguments[0];
    if (rows[0]->yield == code::Yield::Unchanged && !arguments[0].isScalar())
        return arguments[0];

    code::Values values;
    for (const Symbol& argument : arguments) {
        if (!code::readsArgument(rows, values.size())) {
            values.emplace_back();
            continue;
        }
        const std::optional<Value> value = numberOf(argument);
        if (!value) {
            const auto unknown =
                std::ranges::find(argument.items, Symbol::Is::Unknown, &Symbol::is);
            const Symbol& cause = unknown != argument.items.end() ? *unknown : argument;
            const bool passesOn =
                cause.is == Symbol::Is::Unknown || (isOutcome(cause) && rows[0]->names[0] != '.');
            return passesOn ? std::optional(cause) : std::nullopt;
        }
        values.push_back(*value);
    }
    const std::optional<Value> value = code::applyFunction(m_draft, rows, values);
    return value ? std::optional(checked(*value)) : std::nullopt;
}

/// What only holds a value: Java's atomic numbers, React's `useRef`, Svelte's `$state` and Sorbet's
/// `T.let`.
std::optional<Symbol> Machine::useCell(const Call& call)
{
    const Symbols& x = call.arguments;
    if ((call.path == u"T.let" || call.path == u"T.must" || call.path == u"T.cast" ||
         call.name == u"$state") &&
        !x.empty())
        return x[0];
    if (call.name == u"useRef" && x.size() == 1 && x[0].isScalar() && !x[0].isTruth())
        return Symbol{.is = Symbol::Is::Object, .items = x, .keys = {"current"}};
    const Symbol zero = Symbol::of({code::number(0), m_language.integer});
    // A map that counts the attempts for each key. The key is the same in every turn.
    if (const Tree& callee = calleeOf(call.tree); call.receiver && !isOutcome(*call.receiver) &&
                                                  !m_isBefore && m_language.id == u"javascript" &&
                                                  sounds(Word::Count, callee.children[0].text)) {
        const QString key = keyOf(callee.children[0], false) + "[]";
        if (call.name == u"get" && x.size() == 1)
            return remember(key, m_path.variables.value(key, zero));
        if (call.name == u"set" && x.size() == 2 && x[1].isScalar()) {
            set(key, x[1]);
            return Symbol();
        }
    }
    if (m_language.id != u"java")
        return {};
    if (call.name == u"AtomicInteger" || call.name == u"AtomicLong")
        return x.empty() ? zero : x[0];
    if (!call.receiver || !call.receiver->isScalar() || call.receiver->value.isTime)
        return {};
    static const QRegularExpression steps(
        R"(^(getAnd(Increment|Decrement|Add)|(increment|decrement|add)AndGet)$)");
    const Tree& cell = calleeOf(call.tree).children[0];
    if (call.name == u"set" && x.size() == 1)
        store(cell, x[0], false);
    if (!call.name.contains(steps))
        return call.name == u"get" || call.name == u"set" ? call.receiver : std::nullopt;
    const Symbol next =
        operate(call.name.contains("ecrement") ? "-" : "+", *call.receiver,
                x.empty() ? Symbol::of({code::number(1), m_language.integer}) : x[0]);
    store(cell, next, false);
    return call.name.startsWith("get") ? *call.receiver : next;
}

/// The default, if `call` reads a setting that has one.
std::optional<Symbol> Machine::readSetting(const Call& call)
{
    const Symbols& x = call.arguments;
    const Tree* fallback = x.empty() || x.size() != argumentsOf(call.tree).size()
                               ? nullptr
                               : defaultInCall(m_file, call.tree);
    if (!fallback || (call.receiver && isOutcome(*call.receiver)))
        return {};
    const Symbol& value = x[fallback - &call.tree.children[1]];
    if (!value.isScalar() || value.isTruth() || value.varies())
        return {};
    const auto key = std::ranges::find(x, Symbol::Is::Text, &Symbol::is);
    const Tree& user = *m_file.parentOf(call.tree);
    const QString name = key != x.end() && call.keywords[key - x.begin()].isEmpty() ? key->text
                         : user.kind == Kind::Assign ? code::pathOf(user.children[0])
                                                     : m_file.textOf(*(fallback - 1));
    return assumed(Symbol::outside(name), value, call.tree);
}

/// A function from the language's table, a conversion, or the reading of a setting.
std::optional<Symbol> Machine::compute(const Call& call)
{
    using code::functionsNamed;
    using code::taking;
    if (const std::optional<Symbol> value = useUp(call))
        return value;
    if (const std::optional<Symbol> value = useCell(call))
        return value;
    const Symbols& x = call.arguments;
    if (const std::optional<Symbol> value = readSetting(call))
        return value;
    const QString path = call.path.isEmpty() || !call.path.contains(u'.') ? call.name : call.path;
    if (!x.empty() && !call.keywords[0].isEmpty()) {
        std::optional<Symbol> total;
        for (qsizetype i = 0; i < call.keywords.size(); ++i) {
            const std::optional<Symbol> part =
                applyRows(functionsNamed(m_language, path + u':' + call.keywords[i]), {x[i]});
            if (!part)
                return {};
            total = total ? operate("+", *total, *part) : *part;
        }
        return total;
    }
    const std::optional<code::Type> type = code::typeNamed(m_language, path);
    if (call.name == u"float" && x.size() == 1 && x[0].text.startsWith("inf"))
        return Symbol::of({code::number(infinity), code::Type::Real});
    if (path == u"ms" && x.size() == 1 && x[0].is == Symbol::Is::Text && !numberOf(x[0])) {
        if (const Result<double> seconds = parseDuration(x[0].text))
            return Symbol::of({code::number(*seconds * 1000), code::Type::Real});
    }
    if (const std::optional<Symbol> value =
            applyRows(taking(functionsNamed(m_language, path), x.size()), x))
        return value;
    if (call.receiver && call.receiver->is != Symbol::Is::Text) {
        const bool isStatic = call.receiver->is == Symbol::Is::Outside &&
                              code::typeNamed(m_language, call.receiver->text) && !x.empty();
        Symbols all = x;
        if (!isStatic)
            all.insert(all.begin(), *call.receiver);
        if (const std::optional<Symbol> value =
                applyRows(taking(functionsNamed(m_language, u'.' + call.name), all.size()), all))
            return value;
    }

    static const QStringList parsers{"parseInt", "parseLong",  "parseDouble", "Parse", "to_i",
                                     "to_f",     "to_integer", "Atoi",        "parse"};
    const Symbol* only = x.size() == 1                ? &x[0]
                         : x.empty() && call.receiver ? &*call.receiver
                                                      : nullptr;
    if (only && (type || (parsers.contains(call.name) && only->is != Symbol::Is::Outside))) {
        const std::optional<Value> value = numberOf(*only);
        if (value || type)
            return !value ? *only
                   : type ? checked(code::cast(m_draft, *value, *type))
                          : Symbol::of(*value);
    }
    const bool isProperty =
        (path == u"Integer.getInteger" || path == u"Long.getLong") && x.size() == 2;
    if (isProperty)
        return assumed(Symbol::outside(m_file.textOf(call.tree.children[1]).section(u'"', -2, -2)),
                       x[1], call.tree);
    if (call.receiver && call.receiver->is == Symbol::Is::Outside && x.empty() &&
        (call.name == u"is_none" || call.name == u"is_some" || call.name == u"nil?"))
        return Symbol::truth(isNull(*call.receiver) != (call.name == u"is_some"));
    if (parsesWithDefault(call.name, x))
        return assumed(x[0], x[1], call.tree);

    // `get(url, timeout=5)` is a request.
    static const QStringList defaults{"", "default", "fallback"};
    if (sounds(Word::Setting, call.name) && !x.empty() && (call.receiver || x.size() > 1) &&
        defaults.contains(call.keywords.value(std::ssize(x) - 1))) {
        const bool isKeyed = x.size() > 1 && x[x.size() - 2].is == Symbol::Is::Text;
        const QString key = isKeyed                           ? x[x.size() - 2].text
                            : x.back().is == Symbol::Is::Text ? x.back().text
                                                              : QString();
        const Symbol source = x.size() == 3 ? x[0] : call.receiver.value_or(Symbol::outside({}));
        const bool hasDefault =
            isKeyed &&
            (x.back().isScalar() || (x.back().is == Symbol::Is::Text && numberOf(x.back())));
        if (source.is == Symbol::Is::List && source.items.empty() && isKeyed)
            return x.back();
        if (source.is == Symbol::Is::Object && !key.isEmpty() &&
            (source.name.isEmpty() || source.keys.contains(key)))
            return source.keys.contains(key) || !isKeyed ? partOf(source, key) : x.back();
        m_path.dropsHint |= hasDefault && isOutcome(source);
        if (hasDefault)
            return assumed(isOutcome(source) ? Symbol() : Symbol::outside(key),
                           Symbol::of(*numberOf(x.back())), call.tree);
        // `reply.get("status")` reads a field, where `client.get("/status")` makes a request.
        static const QRegularExpression fieldName(R"(^\w+$)");
        if (isOutcome(source) && !key.isEmpty() && (source.isPart || key.contains(fieldName)))
            return source.part(key);
    }
    return {};
}

/// A promise, or a function that is handed to other code and takes part in the policy.
std::optional<Symbol> Machine::callback(const Call& call)
{
    const auto isFunction = [](const Symbol& each) { return each.is == Symbol::Is::Function; };
    if (call.name == u"Promise" && call.arguments.size() == 1 && isFunction(call.arguments[0])) {
        const Tree& executor = *call.arguments[0].node;
        const bool recurs =
            m_cycle.is == Cycle::Is::Recursion && m_survey.reaches(executor, *m_cycle.node);
        const std::vector<Tree>& settlers = executor.children[0].children;
        const auto resolves = [&](const Tree* node) {
            return node->kind == Kind::Call && m_survey.isSleep(*node) &&
                   code::pathsIn(*node).contains(settlers[0].text);
        };
        // One that can be rejected is the attempt, unless a timer of its own resolves it.
        const bool isAttempt = settlers.size() == 2 && m_survey.traitsOf(executor).operates &&
                               std::ranges::none_of(code::nodesOf(executor), resolves);
        if (!recurs && (isAttempt || !m_survey.traitsOf(executor).waits))
            return operation(call);
        const QScopedValueRollback inPromise(m_promises, m_promises + 1);
        invoke(call.arguments[0], {Symbol::outside("resolve"), Symbol::outside("reject")});
        return Symbol();
    }
    const auto function = std::ranges::find_if(call.arguments, isFunction);
    if (function == call.arguments.end() || m_isBefore)
        return {};
    const bool isChained =
        call.receiver && (call.name == u"then" || call.name == u"catch" || call.name == u"finally");
    const auto matters = [this](const Symbol& each) {
        return each.is == Symbol::Is::Function && m_cycle.is == Cycle::Is::Recursion &&
               (each.node == m_cycle.node || m_survey.reaches(*each.node, *m_cycle.node));
    };
    if (isChained && !isOutcome(*call.receiver))
        return call.name == u"catch" ? Symbol() : invoke(*function, {*call.receiver});
    if (isChained) {
        Symbol promise = *call.receiver;
        const bool fails =
            ask({"throws " + promise.origin, {}, Sense::Failure, Sense::Success, promise.origin});
        const std::size_t position = call.name == u"then" && fails ? 1 : 0;
        if (position >= call.arguments.size() ||
            (call.name == u"catch" && !fails && !promise.isFailure))
            return promise;
        promise.isFailure = fails || promise.isFailure;
        const Symbol result = invoke(call.arguments[position], {promise});
        if (m_jump == Jump::Throw && m_file.parentOf(call.tree)->kind == Kind::Member) {
            m_jump = Jump::None;
            promise.isFailure = true;
            return promise;
        }
        return call.name == u"catch" || m_file.parentOf(call.tree)->kind != Kind::Member ? result
                                                                                         : promise;
    }
    const bool isBlockOfPolicy =
        function->node->isBlock && m_survey.traitsOf(*function->node).jumps;
    if (std::ranges::none_of(call.arguments, matters) && !isBlockOfPolicy)
        return {};
    const bool isListener = call.receiver && call.arguments.size() == 1 &&
                            (call.name.startsWith("on") || call.name == u"fail") &&
                            sounds(Word::Lost, call.name);
    const bool isEvent =
        isListener ||
        (call.arguments[0].is == Symbol::Is::Text && call.arguments.size() == 2 && call.receiver &&
         (call.name.startsWith("on") || call.name.startsWith("add") || call.name == u"receive"));
    Symbol outcome = isEvent && isOutcome(*call.receiver) ? *call.receiver : operation(call);
    if (isEvent) {
        outcome.isFailure = true;
        if ((!isListener && !sounds(Word::Lost, call.arguments[0].text)) ||
            !ask({"throws " + outcome.origin, {}, Sense::Failure, Sense::Success, outcome.origin}))
            return *call.receiver;
    }
    invoke(*function, {outcome, outcome.part("1"), outcome.part("2")});
    return outcome;
}

/// What `call` gives if it only reads a flag, a setting or a value that it keeps as it is.
std::optional<Symbol> Machine::readState(const Call& call, const Symbol& receiver) const
{
    const bool isRead = call.arguments.empty() || (call.arguments.size() == 1 &&
                                                   sounds(Word::Signal, call.arguments[0].text));
    if (call.path == u"Thread.currentThread")
        return Symbol::outside(call.path);
    if (call.receiver && call.arguments.empty() && keepsValue(call.name))
        return receiver;
    if (receiver.is == Symbol::Is::Outcome || !isRead)
        return {};
    if (sounds(Word::Stopped, call.name) ||
        (sounds(Word::Signal, receiver.text) && !sounds(Word::Running, call.name) &&
         !sounds(Word::Retry, call.name) &&
         (call.name == u"Err" || call.name == u"Done" || call.name.contains("If"))))
        return Symbol();
    if (sounds(Word::Running, call.name) && receiver.text.isEmpty())
        return Symbol::truth(true);
    if (call.arguments.empty() && isUsed(m_file, call.tree) && readsSetting(call.name))
        return Symbol::outside(call.path.isEmpty() ? call.name : call.path);
    if (call.arguments.empty() && (call.name == u"get" || call.name == u"Load") &&
        (sounds(Word::Stopped, receiver.text) || sounds(Word::Running, receiver.text)))
        return receiver;
    return {};
}

/// A call of unknown code, which may be the attempt.
Symbol Machine::operation(const Call& call)
{
    const QString identity = m_survey.identityOf(call.tree);
    const QString path = call.path.isEmpty() ? call.name : call.path;
    const Symbol receiver = call.receiver.value_or(Symbol::outside({}));
    const bool givesValue = isUsed(m_file, call.tree);
    if (const std::optional<Symbol> state = readState(call, receiver))
        return *state;
    if ((receiver.is == Symbol::Is::Unknown && !receiver.isInert) ||
        receiver.is == Symbol::Is::Number)
        return receiver.is == Symbol::Is::Unknown ? receiver : partOf(receiver, call.name);
    if (m_isBefore && !m_operations.contains(identity))
        return Symbol::outside(path + "()");

    Symbols inputs = call.arguments;
    inputs.insert(inputs.begin(), receiver);
    const auto source = std::ranges::find_if(inputs, isOutcome);
    const bool varies = std::ranges::any_of(inputs, &Symbol::varies);
    // What is awaited, or called for its effect, does more than look at a result.
    const bool acts = receiver.is != Symbol::Is::Outcome && (call.tree.isAwaited || !givesValue) &&
                      !m_survey.isQuiet(call.tree);
    const bool isWork = acts && call.tree.isAwaited && givesValue && call.arguments.size() > 1 &&
                        std::ranges::none_of(inputs, &Symbol::isFailure);
    // What an attempt hands back may be given to the next.
    const bool isAgain = source != inputs.end() &&
                         (source->origin == identity ||
                          (!isOutcome(receiver) && call.arguments.size() > 1 &&
                           givesError(m_file, call.tree) && std::ranges::none_of(inputs, isError)));
    const bool examines =
        !isAgain &&
        ((!isWork && std::ranges::any_of(inputs, isError)) ||
         (source != inputs.end() && !acts &&
          (call.arguments.empty() || source->isPart || call.arguments.size() == 1) &&
          (sounds(Word::Transient, call.name) || sounds(Word::Success, call.name) ||
           sounds(Word::Failure, call.name) || sounds(Word::Status, call.name) ||
           sounds(Word::Paging, call.name) || sounds(Word::Delay, call.name) || source->isPart)));
    Symbol result{Symbol::Is::Outcome, {}, identity, call.name, identity};
    if (examines) {
        result = source->part(call.name);
        result.text += identity;
        // `is_ok` and `is_err` are one question, and a wrapped error is still an error.
        if (call.name == u"is_ok" || call.name == u"is_err")
            return Symbol::truth(matchVariant(call.name.sliced(3), nullptr, *source));
        if (m_survey.isQuiet(call.tree) || call.name == u"Err" || call.name.startsWith("Wrap"))
            result.name = "error";
    } else if (m_survey.isQuiet(call.tree) && makesText(call.name)) {
        return {.is = Symbol::Is::Unknown,
                .text = Tr::tr("“%1” is not understood.").arg(call.name),
                .isInert = true};
    } else if (m_survey.isQuiet(call.tree) && !makesError(call.name, path)) {
        if (source == inputs.end())
            return result;
        result = source->part(call.name);
        result.text += identity;
        return result;
    } else if (m_survey.isQuiet(call.tree) || call.name == u"Err") {
        result.isFailure = true;
        return result;
    }
    const bool isStateful =
        sounds(Word::Retry, receiver.text) && receiver.is == Symbol::Is::Outside;
    if ((sounds(Word::Judge, call.name) && (varies || !examines || isStateful) &&
         (call.name != u"next" || isStateful)) ||
        (sounds(Word::Delay, call.name) && varies && examines) ||
        (isStateful && (sounds(Word::Delay, call.name) || sounds(Word::Limit, call.name)))) {
        result.counter = path;
        return result;
    }
    if (examines && !call.name.contains("raise") && !call.name.contains("Ensure"))
        return result;

    if (!m_isBefore || m_branches == 0)
        m_path.events.push_back({TurnEvent::Is::Attempt, identity, code::number(varies ? 1 : 0),
                                 &call.tree, isLight(m_file, call.tree, receiver)});
    // A `timeout=` that is cut to the time left is part of the deadline. Any other is found later,
    // by addAttemptTimeout().
    if (const qsizetype at = call.keywords.indexOf("timeout");
        at >= 0 && m_language.id == u"python" && !m_isBefore && call.arguments[at].isScalar() &&
        (m_path.clip || readsClock(call.arguments[at].value.term)))
        limit(durationIn(call, at), false, call.tree);
    const auto asked = std::ranges::count_if(
        m_path.questions, [](const OpenQuestion& each) { return each.key.startsWith("throws "); });
    if (m_tries > 0 && !m_isBefore &&
        (asked < mostThrowers || m_answers->value("throws " + identity)) &&
        ask({"throws " + identity, {}, Sense::Failure, Sense::Success, identity})) {
        m_jump = Jump::Throw;
        m_carried = result;
    }
    return result;
}

} // namespace retryscope::loops
