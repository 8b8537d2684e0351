#include "core/base/tr.h"
#include "core/import/source/loops/algebra.h"
#include "core/import/source/loops/machine.h"
#include "core/text/name_words.h"

#include <algorithm>

namespace retryscope::loops {
namespace {

/// Only this many calls of a `try` block are explored as the one that throws.
constexpr std::ptrdiff_t mostThrowers = 6;

/// Whether a call without arguments only reads a setting, as `getMaxRetries()` does.
bool readsSetting(const QString& name)
{
    static const QRegularExpression changing(
        R"(\b(next|calc\w*|compute|jitter|increment|decrement|and)\b)");
    return (soundsLikeTime(name) || soundsLikeSetting(name) || wordsOf(name).endsWith(" mode") ||
            !unitInName(name).isEmpty()) &&
           wordsOf(name) != u"attempt" && !wordsOf(name).contains(changing) &&
           !sounds(Word::Status, name) && !sounds(Word::Backoff, name) &&
           !sounds(Word::Judge, name);
}

/// Whether `path` only looks up a setting, which cannot fail as an attempt does.
bool readsEnvironment(const QString& path)
{
    static const QRegularExpression names(R"(^(os\.environ\.get|(\w+\.)?[gG]etenv|getattr)$)");
    return path.contains(names);
}

bool isLight(const SourceFile& file, const Tree& call, const Symbol& receiver)
{
    const Tree& user = *file.parentOf(call);
    const bool getsArgument = user.kind == Kind::Call && &calleeOf(user) != &call &&
                              call.kind == Kind::Call && call.children.size() == 1 &&
                              wordsOf(calleeOf(call).text).startsWith("get ");
    return !call.isAwaited && (user.kind == Kind::Index || getsArgument ||
                               (isOutcome(receiver) && calleeOf(call).text.startsWith("get") &&
                                (call.children.size() == 2 || calleeOf(call).text.size() > 3)));
}

bool makesError(const QString& name, const QString& path)
{
    static const QRegularExpression names(R"(Err|Exception|^error|^reject$|^Wrap)");
    return name.contains(names) || path.startsWith("errors.");
}

/// Whether Go's `call` gives an error of its own: beside a value, unless it `mayBeAlone`.
bool givesError(const SourceFile& file, const Tree& call, bool mayBeAlone)
{
    const Tree& user = *file.parentOf(call);
    if (file.language().id != u"go" || user.kind != Kind::Assign)
        return false;
    const Tree& target = user.children[0];
    return target.kind == Kind::List
               ? !target.children.empty() && target.children.back().text == u"err"
               : mayBeAlone && target.text == u"err";
}

/// Whether `value` came from a call of an earlier turn, as a connection that was made again does.
bool isLeftOver(const Path& path, const Symbol& value)
{
    return isOutcome(value) &&
           std::ranges::find(path.events, value.origin, &TurnEvent::key) == path.events.end();
}

bool throwsOnBadStatus(const QString& method)
{
    return method == u"raise_for_status" || method == u"EnsureSuccessStatusCode" ||
           method == u"throw";
}

/// Whether `path` has looked into `reply` and found a failure.
bool hasBadStatus(const Path& path, const Symbol& reply)
{
    return std::ranges::any_of(path.questions, [&](const OpenQuestion& question) {
        return question.subject == reply.origin && question.sense() == Sense::Failure &&
               !question.key.startsWith("throws ");
    });
}

/// A context or a signal that is one of `arguments` or of their options; or null.
const Symbol* deadlineAmong(const Symbols& arguments)
{
    for (const Symbol& each : arguments) {
        if (each.is == Symbol::Is::Deadline)
            return &each;
        if (const Symbol* option =
                each.is == Symbol::Is::Object ? deadlineAmong(each.items) : nullptr)
            return option;
    }
    return nullptr;
}

bool makesText(const QString& name)
{
    static const QStringList names{"Sprintf", "Sprint", "sprintf", "format",   "Format",
                                   "str",     "string", "String",  "toString", "ToString"};
    return names.contains(name);
}

bool searchesText(const QString& name)
{
    static const QRegularExpression names("^((start|end)s? ?with|includes?|contains|index of)$");
    return wordsOf(name).contains(names);
}

/// Whether a method without arguments gives its receiver again, or the same text tidied.
bool keepsValue(const QString& name)
{
    static const QRegularExpression names(
        "^((to )?(lower|upper)( case| invariant)?|downcase|upcase|trim|strip|clone|flatten|"
        "as (ref|mut|deref))$");
    return wordsOf(name).contains(names);
}

} // namespace

/// What `call` gives if it only makes options, or reads a flag, a setting or a value that it keeps
/// as it is.
std::optional<Symbol> Machine::readState(const Call& call, const Symbol& receiver) const
{
    const bool isRead = call.arguments.empty() || (call.arguments.size() == 1 &&
                                                   sounds(Word::Signal, call.arguments[0].text));
    if (call.path == u"Thread.currentThread" || receiver.text == u"Sleep.for" ||
        (call.name == u"bind" && receiver.is == Symbol::Is::Function) ||
        (call.tree.text == u"new" && call.name.endsWith("Options")))
        return Symbol::outside(call.path);
    if (readsEnvironment(call.path) && std::ranges::none_of(call.arguments, isOutcome) &&
        &calleeOf(*m_file.parentOf(call.tree)) != &call.tree)
        return Symbol::outside(m_file.textOf(call.tree));
    if (call.receiver && call.arguments.empty() && keepsValue(call.name))
        return receiver;
    if (receiver.is == Symbol::Is::Outcome || !isRead)
        return {};
    if (sounds(Word::Stopped, call.name) ||
        (sounds(Word::Signal, receiver.text) && !sounds(Word::Running, call.name) &&
         !sounds(Word::Retry, call.name) &&
         (call.name == u"Err" || call.name == u"Done" || call.name.contains("If"))))
        return Symbol();
    if (sounds(Word::Running, call.name) && receiver.text.isEmpty() &&
        receiver.is != Symbol::Is::Function)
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

    if (throwsOnBadStatus(call.name) && isOutcome(receiver) && hasBadStatus(m_path, receiver)) {
        m_jump = Jump::Throw;
        m_carried = receiver;
        return {};
    }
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
    const bool isRenewed = isLeftOver(m_path, receiver);
    const bool isAgain =
        source != inputs.end() &&
        (source->origin == identity ||
         ((isRenewed || !isOutcome(receiver)) &&
          (call.arguments.size() > 1 || call.name == u"Do") &&
          givesError(m_file, call.tree, isRenewed) && std::ranges::none_of(inputs, isError)));
    const bool examines =
        !isAgain && !runsRetryHelper(m_survey, call.tree) &&
        ((!isWork && std::ranges::any_of(inputs, isError)) ||
         (source != inputs.end() && !acts &&
          (call.arguments.empty() || source->isPart || call.arguments.size() == 1) &&
          (sounds(Word::Transient, call.name) || sounds(Word::Success, call.name) ||
           sounds(Word::Failure, call.name) || sounds(Word::Status, call.name) ||
           sounds(Word::Paging, call.name) || sounds(Word::Delay, call.name) || source->isPart ||
           (isOutcome(receiver) && searchesText(call.name)))));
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
    if (const Symbol* context = m_isBefore ? nullptr : deadlineAmong(call.arguments))
        m_path.handed = context->value.term;
    m_path.movesOn |= call.name == u"next" && sounds(Word::Position, receiver.text);
    // A `timeout=` that is cut to the time left is part of the deadline. Any other is found later,
    // by addAttemptTimeout().
    if (const qsizetype at = call.keywords.indexOf("timeout");
        at >= 0 && m_language.id == u"python" && !m_isBefore && call.arguments[at].isScalar() &&
        (m_path.clip || readsClock(call.arguments[at].value.term)))
        limit(durationIn(call, at), false, call.tree);
    const auto asked = std::ranges::count_if(
        m_path.questions, [](const OpenQuestion& each) { return each.key.startsWith("throws "); });
    if (m_tries > 0 && !m_isBefore && !path.startsWith("document.") &&
        (asked < mostThrowers || m_answers->value("throws " + identity)) &&
        ask({"throws " + identity, {}, Sense::Failure, Sense::Success, identity})) {
        m_jump = Jump::Throw;
        m_carried = result;
    }
    return result;
}

} // namespace retryscope::loops
