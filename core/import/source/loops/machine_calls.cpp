#include "core/base/tr.h"
#include "core/import/code/hints.h"
#include "core/import/source/loops/machine.h"
#include "core/text/name_words.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace retryscope::loops {
namespace {

constexpr std::size_t deepestCall = 8;

/// The unit of the time that `function` is given, if it just lets that pass, by reading the clock
/// or in slices. Otherwise empty.
QString unitSlept(CodeSurvey& survey, const Tree& function)
{
    const std::vector<const Tree*> nodes = code::nodesOf(function);
    const auto holds = [&](const QStringList& texts) {
        return std::ranges::any_of(nodes,
                                   [&](const Tree* each) { return texts.contains(each->text); });
    };
    const CodeSurvey::CodeTraits traits = survey.traitsOf(function);
    const bool slices = traits.waits && traits.loops;
    const std::vector<Tree>& parameters = function.children[0].children;
    const auto time = std::ranges::find_if_not(parameters, isSelfName, &Tree::text);
    if (time == parameters.end() || holds({"*", "/", "random", "uniform", "rand"}) ||
        (!slices && (!holds({"now"}) || holds({"min", "max"}))))
        return {};
    return unitInName(time->text);
}

/// Whether `call` runs a `function` that another handed in as the work to do, and that only pauses.
bool isPauseAsWork(CodeSurvey& survey, const Tree& call, const Tree& function)
{
    const CodeSurvey::CodeTraits traits = survey.traitsOf(function);
    return traits.waits && !traits.operates &&
           survey.file().parentOf(function)->kind == Kind::Call && call.children.size() == 1 &&
           !sounds(Word::Delay, call.children[0].text) && !survey.isSleep(call);
}

/// Whether `function` sleeps for as long as `call` says.
bool isGivenItsWait(CodeSurvey& survey, const Tree& function, const Tree& call)
{
    return std::ranges::any_of(function.children[0].children, [&](const Tree& parameter) {
        return soundsLikeDelay(parameter.text) && survey.file().argumentFor(parameter, call) &&
               std::ranges::any_of(code::nodesOf(function), [&](const Tree* node) {
                   return survey.isSleep(*node) && code::pathsIn(*node).contains(parameter.text);
               });
    });
}

/// Whether `call` stands in a handler of `cycle`, and `function` sleeps whichever way it goes.
bool alwaysWaitsAfterFailure(CodeSurvey& survey, const Tree& function, const Tree& call,
                             const Cycle& cycle)
{
    const SourceFile& file = survey.file();
    const Tree* handler = file.enclosing(call, Kind::Catch);
    return handler && cycle.node && contains(*cycle.node, *handler) &&
           std::ranges::any_of(code::nodesOf(function), [&](const Tree* node) {
               return survey.isSleep(*node) && !file.enclosing(*node, Kind::If) &&
                      !file.enclosing(*node, Kind::Catch);
           });
}

/// Undoes what a Go method did to the fields of a receiver that it took by value.
void restoreFields(Variables& variables, const Variables& before)
{
    for (const QString& key : variables.keys()) {
        if (key.lastIndexOf(u'.') != 0)
            continue;
        if (before.contains(key))
            variables[key] = before[key];
        else
            variables.remove(key);
    }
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
        // `json.Unmarshal(text, &tries)` and `errors.As(err, &kind)` set what they are pointed to.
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
    const Tree& holder = callee.kind == Kind::Member &&
                                 (callee.text == u"call" || callee.text.isEmpty()) &&
                                 !m_file.isSelf(callee.children[0])
                             ? callee.children[0]
                             : callee;
    if (const auto held = m_path.variables.constFind(keyOf(holder, false));
        held != m_path.variables.cend() && tree.kind == Kind::Call) {
        if (held->is == Symbol::Is::Function && m_tries > 0 &&
            isPauseAsWork(m_survey, tree, *held->node))
            return operation(call);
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
        // The file's own reader of settings gives its default as it is, unless it scales it.
        const auto scales = [](const Tree* node) {
            return node->kind == Kind::Infix && (node->text == u"*" || node->text == u"/");
        };
        if (const std::optional<Symbol> setting = readSetting(call);
            setting && !m_survey.traitsOf(*targets[0]).waits &&
            std::ranges::none_of(code::nodesOf(*targets[0]), scales))
            return *setting;
        if (const std::optional<Symbol> value =
                m_isBefore ? defaultOf(*targets[0], call) : std::nullopt)
            return *value;
        if (const std::optional<Symbol> value = follow(targets, call))
            return *value;
        if (m_survey.isSleep(tree)) {
            const QString unit =
                sounds(Word::Sleep, call.name) ? unitSlept(m_survey, *targets[0]) : QString();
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
    for (const auto step :
         {&Machine::readClock, &Machine::limitTime, &Machine::startTimer, &Machine::takeDelay,
          &Machine::wait, &Machine::mapList, &Machine::callback, &Machine::compute}) {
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
    if (traits.waits && !varies && sounds(Word::Limiter, call.name) &&
        m_file.enclosing(call.tree, Kind::Catch) == nullptr &&
        std::ranges::none_of(call.arguments, isOutcome)) {
        m_path.limiter = &call.tree;
        return false;
    }
    if (traits.waits)
        return !m_isBefore &&
               (!traits.throws || m_survey.isSleep(call.tree) || sounds(Word::Retry, call.name) ||
                sounds(Word::Delay, call.name) || std::ranges::any_of(call.arguments, isError) ||
                isGivenItsWait(m_survey, function, call.tree) ||
                alwaysWaitsAfterFailure(m_survey, function, call.tree, m_cycle));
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
           (!traits.throws || m_isBefore || varies ||
            std::ranges::any_of(call.arguments, isError)) &&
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
    // What stands before a spread is given as usual, and spreading an empty object gives nothing.
    const std::span<const Tree> written = argumentsOf(call.tree);
    const auto spread = std::ranges::find_if(
        written, [](const Tree& each) { return each.kind == Kind::Spread && each.text != u"&"; });
    const qsizetype plain = spread - written.begin();
    const bool spreadsNothing =
        plain + 1 == std::ssize(written) && plain + 1 == std::ssize(call.arguments) &&
        call.arguments.back().is == Symbol::Is::Object && call.arguments.back().keys.isEmpty() &&
        call.arguments.back().text.isEmpty();
    const bool spreads = spread != written.end() && !spreadsNothing;
    qsizetype next = 0;
    for (const Tree& parameter : function.children[0].children) {
        const qsizetype named =
            parameter.text.isEmpty() ? -1 : call.keywords.indexOf(bareName(parameter.text));
        const bool isGiven = next < call.keywords.size() && (!spreadsNothing || next != plain) &&
                             call.keywords[next].isEmpty() &&
                             !(call.arguments[next].node && call.arguments[next].node->isBlock);
        if (isSelfName(parameter.text) || (spreads && named < 0 && next >= plain) ||
            parameter.children[1].kind == Kind::Spread)
            all.push_back(Symbol::outside(parameter.text));
        else if (named >= 0)
            all.push_back(call.arguments[named]);
        else if (isGiven && (call.arguments[next].is != Symbol::Is::Null ||
                             !m_language.isJavaScript || !++next))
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
                fits = isTrue(compare("==", value, attribute(parameters[i])));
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
    // A helper that calls itself and never waits is work, such as a walk over a tree.
    const bool isRunning = std::ranges::find(m_calls, &function) != m_calls.end();
    if (std::ranges::none_of(targets, isWorth) ||
        (isRunning && !m_survey.traitsOf(function).waits && !sounds(Word::Delay, call.name)))
        return {};
    const Variables before = m_path.variables;
    const std::size_t known = m_path.events.size();
    const Symbol result =
        invoke(m_language.id == u"elixir" ? targets : SourceFile::Nodes{&function},
               argumentsFor(function, call));
    passBack(function, call);
    if (function.children[3].kind == Kind::Parameter &&
        !m_file.textOf(function.children[3]).contains(u'*'))
        restoreFields(m_path.variables, before);
    const CodeSurvey::CodeTraits traits = m_survey.traitsOf(function);
    const Tree* last = m_path.events.size() > known ? m_path.events.back().node : nullptr;
    const bool blocks = last && code::pathOf(calleeOf(*last)) == u"Atomics.wait";
    const bool givesTask = last && code::pathOf(calleeOf(*last)).endsWith("Task.Delay") &&
                           m_file.parentOf(*last)->kind == Kind::Return;
    if (m_survey.isSleep(call.tree) && traits.waits && (m_language.isJavaScript || givesTask) &&
        !call.tree.isAwaited && !blocks &&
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

/// The one constant that a getter of a setting returns where the setting is not there, if its last
/// statement returns the setting.
std::optional<Symbol> Machine::defaultOf(const Tree& function, const Call& call)
{
    const std::vector<Tree>& body = function.children[1].children;
    if (body.size() < 2 || body.back().kind != Kind::Return || !call.arguments.empty() ||
        m_survey.traitsOf(function).loops ||
        !(soundsLikeSetting(call.name) || soundsLikeTime(call.name)))
        return {};
    const Tree& guard = body[body.size() - 2];
    const auto returnsIn = [](const Tree& tree) {
        return std::ranges::count(code::nodesOf(tree), Kind::Return, &Tree::kind);
    };
    if (guard.kind != Kind::If || guard.children[1].children.size() != 1 ||
        guard.children[1].children[0].kind != Kind::Return || returnsIn(function) != 2)
        return {};
    const Symbol early = lookUp(guard.children[1].children[0].children[0]);
    const Symbol late = lookUp(body.back().children[0]);
    const auto isConstant = [](const Symbol& each) {
        return each.isScalar() && !each.isTruth() && !each.varies();
    };
    if (isConstant(early) == isConstant(late))
        return {};
    return assumed(Symbol::outside(call.name), isConstant(early) ? early : late, guard);
}

/// What `function` did to a number that it was given by reference stays done.
void Machine::passBack(const Tree& function, const Call& call)
{
    static const QRegularExpression reference(R"((&(mut\s+)?|\bref\s+)$)");
    for (const Tree& parameter : function.children[0].children) {
        const Tree* given = m_file.argumentFor(parameter, call.tree);
        if (!given || given->kind != Kind::Name)
            continue;
        const QString lead = m_file
                                 .textOf({.range = {call.tree.range.start,
                                                    given->range.end() - call.tree.range.start}})
                                 .chopped(given->text.size());
        const Symbol value = m_path.variables.value(keyOf(parameter, false));
        if (value.isScalar() &&
            (lead.contains(reference) || m_file.textOf(parameter).contains("&$")))
            store(*given, value, false);
    }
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
    if (m_language.id == u"rust" && call.receiver && call.name == u"then")
        return isTrue(*call.receiver) ? invoke(*function, {}) : Symbol();
    // What the failure holds, as in `retry_after.or_else(…)`, is a hint, which is taken to be
    // absent.
    if (m_language.id == u"rust" && call.receiver && call.name.endsWith("or_else") &&
        call.receiver->isPart && code::isHintName(code::pathOf(calleeOf(call.tree).children[0]))) {
        m_path.dropsHint = true;
        return invoke(*function, {});
    }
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
        // Of the listeners that would each try again, such as those for `error` and `close`, one
        // runs.
        if (!m_later.empty() || (!isListener && !sounds(Word::Lost, call.arguments[0].text)) ||
            !ask({"throws " + outcome.origin, {}, Sense::Failure, Sense::Success, outcome.origin}))
            return *call.receiver;
    }
    // Of several callbacks, as in `App(on_open=…, on_close=…)`, one leads back.
    const auto leading = std::ranges::find_if(call.arguments, matters);
    const bool isNamed = leading != call.arguments.end() &&
                         sounds(Word::Lost, call.keywords.value(leading - call.arguments.begin()));
    if (isNamed &&
        !ask({"throws " + outcome.origin, {}, Sense::Failure, Sense::Success, outcome.origin}))
        return outcome;
    invoke(isNamed ? *leading : *function, {outcome, outcome.part("1"), outcome.part("2")});
    return outcome;
}

} // namespace retryscope::loops
