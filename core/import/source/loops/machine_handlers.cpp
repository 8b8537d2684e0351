#include "core/base/tr.h"
#include "core/import/source/loops/handlers.h"
#include "core/import/source/loops/machine.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <ranges>

namespace retryscope::loops {
namespace {

/// For a timer that counts only once the next call has failed and set the next timer.
QString laggingCount()
{
    return Tr::tr("Its waits depend on each other in a way that is not understood.");
}

} // namespace

/// One turn of a failure handler. The attempt is not in the code, so one is made up. If it fails
/// `function` is called, and if that waits another attempt follows.
void Machine::runHandler(const Tree& function)
{
    const QString attempt = "attempt";
    m_path.events.push_back({TurnEvent::Is::Attempt, attempt, code::number(0), &function});
    if (!ask({"throws " + attempt, {}, Sense::Failure, Sense::Success, attempt}))
        return;
    Symbols arguments;
    for (const Tree& parameter : function.children[0].children) {
        const Symbol error{.is = Symbol::Is::Outcome,
                           .text = attempt,
                           .name = "error",
                           .origin = attempt,
                           .isFailure = true};
        arguments.push_back(
            sounds(Word::Failure, parameter.text)
                ? error
                : m_path.variables.value(keyOf(parameter, false), Symbol::outside(parameter.text)));
    }
    m_path.result = invoke({&function}, arguments);
    if (m_jump == Jump::Throw)
        m_path.result = m_carried;
    m_isAgain = m_hasSlept && m_jump != Jump::Halt;
    m_jump = Jump::None;
    // A timer's callback may be what counts.
    for (const Later& later : std::exchange(m_later, {})) {
        bool hasAwaited = false;
        for (const Tree& statement : later.function.node->children[1].children) {
            if (statement.kind == Kind::Assign && m_survey.traitsOf(statement).steps) {
                if (hasAwaited)
                    refuse(laggingCount());
                evaluate(statement);
            }
            hasAwaited |= statement.isAwaited;
        }
    }
}

/// Runs the counting in `rest`, the statements after a recursion's next call, if that call's
/// failure comes only after them.
void Machine::stepAfterCall(std::span<const Tree> rest)
{
    const auto steps = [this](const Tree& each) {
        const QString target = each.kind == Kind::Assign ? code::pathOf(each.children[0]) : "";
        return m_survey.traitsOf(each).steps ||
               (each.text != u"let" &&
                (sounds(Word::Retry, target) || sounds(Word::Delay, target)));
    };
    if (std::ranges::none_of(rest, steps))
        return;
    const auto defers = [this](const Tree* node) {
        return node->isAwaited || (node->kind == Kind::Function &&
                                   !sounds(Word::Timer, calleeOf(*m_file.parentOf(*node)).text));
    };
    const Tree& before = *(rest.data() - 1);
    if (!m_language.isJavaScript || std::ranges::any_of(code::nodesOf(before), &Tree::isAwaited) ||
        std::ranges::none_of(code::nodesOf(m_cycle.node->children[1]), defers)) {
        if (!m_later.empty())
            refuse(laggingCount());
        return;
    }
    const QScopedValueRollback going(m_jump, Jump::None);
    const QScopedValueRollback call(m_jumpNode);
    for (const Tree& statement : rest) {
        if (m_jump == Jump::None && (statement.kind == Kind::Assign || steps(statement)))
            evaluate(statement);
    }
}

/// The process gets the message of `clause`. Each field of its state is a variable of its own.
void Machine::runMessage(const Tree& clause)
{
    const Tree& pattern = clause.children[0].children[0].children[1];
    Symbol message{Symbol::Is::Text, {}, messageTag(pattern)};
    if (pattern.kind == Kind::List) {
        message = {.is = Symbol::Is::List, .items = {message}};
        for (const Tree& item : std::span(pattern.children).subspan(1))
            message.items.push_back(Symbol::outside(m_file.textOf(item)));
    }
    const Symbol reply =
        invoke(clausesFor(m_file, messageTag(pattern)), {message, Symbol::outside("state")});
    m_isAgain = m_hasSlept && m_jump == Jump::None;
    if (!m_isAgain)
        return;
    if (reply.items.size() != 2 || reply.items[0].text != u"noreply" ||
        (m_path.readsState && reply.items[1].is == Symbol::Is::Outcome) ||
        (reply.items[1].text != u"state" && m_path.readsState))
        return refuse(unfollowedMessage().message);
    const Symbol& state = reply.items[1];
    for (qsizetype i = 0; i < state.keys.size(); ++i) {
        if (state.items[i].isScalar() && !state.items[i].isTruth() && !state.items[i].varies())
            m_path.resets << u'.' + state.keys[i];
        set(u'.' + state.keys[i], state.items[i]);
    }
}

/// A field of an Elixir process's state starts as the one number that the file gives it.
Symbol Machine::stateField(const QString& name)
{
    m_path.readsState = true;
    const QString key = u'.' + name;
    if (m_path.variables.contains(key))
        return remember(key, m_path.variables[key]);
    constexpr int mostNamesakes = 64;
    std::optional<Symbol> first;
    bool differs = false;
    for (const Tree* each : m_file.definitionsNamed(name) | std::views::take(mostNamesakes)) {
        const Tree* function = m_file.enclosing(*each, Kind::Function);
        if (each->kind != Kind::Keyword || (function && function->text != u"init"))
            continue;
        const Symbol value = lookUp(each->children[0]);
        differs |= first && first->signature() != value.signature();
        first = value;
    }
    return remember(key, first && !differs && first->isScalar() && !first->isTruth()
                             ? *first
                             : Symbol::outside("state." + name));
}

/// The value of an Elixir module's attribute, such as `@retries`.
Symbol Machine::attribute(const Tree& use)
{
    const QString& name = use.text;
    for (const Tree* each : m_file.definitionsNamed(bareName(name))) {
        if (m_survey.spend() && each->kind == Kind::Assign && each->children[0].text == name &&
            m_file.isBeside(*each, use))
            return lookUp(each->children[1]);
    }
    return Symbol::outside(name);
}

/// A timer of a handler, or a message that a process sends itself: the wait for the next attempt.
void Machine::schedule(const Call& call, const Symbol& duration)
{
    if (m_cycle.is == Cycle::Is::Message) {
        const Tree& pattern = m_cycle.node->children[0].children[0].children[1];
        const Tree& sent = messageOf(call.tree);
        if (messageTag(sent) != messageTag(pattern))
            return;
        if (m_survey.identityOf(sent) != m_survey.identityOf(pattern))
            refuse(unfollowedMessage().message);
    } else if (call.arguments[0].is == Symbol::Is::Function &&
               call.arguments[0].node->text.isEmpty()) {
        m_later.push_back({{}, call.arguments[0], {}, &call.tree});
    }
    if (m_hasSlept)
        refuse(Tr::tr("It waits for two timers at once."));
    sleep(duration, call.tree);
}

} // namespace retryscope::loops
