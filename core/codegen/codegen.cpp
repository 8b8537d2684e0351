#include "codegen.h"

#include "core/base/tr.h"
#include "core/codegen/printer.h"
#include "core/formula/steady_run.h"
#include "core/policy/timing.h"
#include "core/presets/settings.h"
#include "core/text/format.h"

#include <QRegularExpression>

namespace retryscope {
namespace codegen {
namespace {

struct Rehearsal {
    Precautions precautions;
    double longestDelay = 0;
    int delays = 0; ///< The most that a run computed.
};

/// Checks the printer: prints the formula back into the formula language with `precautions`, and
/// runs that beside the original. Fails if a delay differs or overflows.
Result<Rehearsal> rehearse(const Policy& policy, const Formula& formula, const Program& original,
                           Precautions precautions)
{
    DelayPrinter printer(policy, formula, formulaDialect(), precautions);
    const Result<QStringList> statements = printer.statements();
    RETURN_IF_ERROR(statements);
    const Result<Program> printed =
        compile((printer.declarations() + *statements).join("") + "delay", {});
    if (!printed)
        return Error{Tr::tr("The formula is too long to write as code.")};

    constexpr double lifetime = 1e9; // 31 years, which no process outlives.
    const Timing timing(policy);
    const int count = timing.retries.value_or(limits::retries) + int{timing.waitsAfterLast};
    Rehearsal rehearsal{precautions};
    for (const double draw : steadyDraws) {
        SteadyRun expected(original, draw);
        SteadyRun actual(*printed, draw);
        double elapsed = 0;
        for (int n = 1; n <= count && elapsed <= std::min(lifetime, timing.deadline); ++n) {
            const double delay = expected.nextDelay();
            if (!(delay >= 0))
                return Error{Tr::tr("The formula gives no delay at retry %1.").arg(n)};
            if (!(std::abs(actual.nextDelay() - delay) <= 1e-9 * (1 + delay)) ||
                actual.overflowed())
                return Error{
                    Tr::tr("Code would overflow, or round differently, at retry %1.").arg(n)};
            elapsed += delay;
            const bool isBounded = timing.cuts || (timing.looksAhead && !timing.waitsAfterLast);
            rehearsal.longestDelay = std::max(rehearsal.longestDelay,
                                              isBounded ? std::min(delay, timing.deadline) : delay);
            rehearsal.delays = std::max(rehearsal.delays, n);
        }
        if (original.draws == 0)
            break;
    }
    return rehearsal;
}

/// The rehearsal with the fewest precautions that still gives the policy's delays.
Result<Rehearsal> bestRehearsal(const Policy& policy, const Formula& formula,
                                const Program& original)
{
    // With more delays than this, powers are always bounded: one could overflow for a draw or at a
    // retry that the rehearsal did not try.
    constexpr int fewDelays = 100;
    Result<Rehearsal> rehearsal = Error{};
    for (const bool mindsSigns : {false, true}) {
        rehearsal = rehearse(policy, formula, original, {false, mindsSigns});
        if (!rehearsal || rehearsal->delays > fewDelays)
            rehearsal = rehearse(policy, formula, original, {true, mindsSigns});
        if (rehearsal)
            break;
    }
    return rehearsal;
}

Status checkExpressible(const Policy& policy, const Dialect& dialect)
{
    QStringList parts;
    if (policy.budget != BudgetKind::None)
        parts << Tr::tr("a retry budget");
    if (policy.breakerWindow > 0)
        parts << Tr::tr("a circuit breaker");
    if (policy.obeysRetryAfter)
        parts << Tr::tr("obeying Retry-After");
    if (policy.timeout && !dialect.has("limited"))
        parts << Tr::tr("a timeout");
    if (Timing(policy).cuts && !dialect.has("limited"))
        parts << Tr::tr("a deadline that cuts an attempt short");
    if (parts.isEmpty())
        return done;
    return Error{Tr::tr("A plain %1 file cannot express this: %2. Turn that off to get the rest.")
                     .arg(dialect.name, parts.join(", "))};
}

/// What the slots of a dialect's file are filled with.
using Slots = QHash<QString, QStringList>;

/// The loop, which follows `Timing::afterFailure`.
Result<Slots> loopSlots(const Policy& policy, const Dialect& dialect, DelayPrinter& printer,
                        double longestDelay)
{
    const Timing timing(policy);
    const QString limit = timing.retries ? printer.constant("limit", *timing.retries) : QString();
    const Result<QStringList> computation = printer.statements();
    RETURN_IF_ERROR(computation);

    const QString delay = dialect.say("name", {"delay"});
    const QString now = dialect.say("now");
    const QString zero = printer.literal(0);
    QStringList setup;
    QStringList state{QString()};
    QString deadline;
    if (std::isfinite(timing.deadline)) {
        deadline = printer.constant("deadline_seconds", timing.deadline);
        if (dialect.has("start")) {
            setup << dialect.say("start");
        } else {
            state << dialect.say("name", {"deadline"});
            setup << dialect.say("let", {state.last(), now + " + " + deadline});
            deadline = state.last();
        }
    }

    constexpr double longDelay = 3600;
    const QString sleep =
        longestDelay > longDelay && dialect.has("longSleep") ? "longSleep" : "sleep";
    QStringList steps;
    const auto giveUp = [&](bool applies, const QString& test, const QString& wait = {}) {
        const QString first = wait.isEmpty() ? QString() : dialect.say(sleep, {wait}) + u'\n';
        if (applies)
            steps << dialect.say("if", {test, first + dialect.say("fail")});
    };
    const bool waits = timing.waitsAfterLast;
    const QString isLast = dialect.say("name", {"n"}) + " > " + limit;
    // A deadline is tested against the wait that is really made, where the sleep rounds it.
    const bool rounds = sleep == u"sleep" && dialect.has("asSlept");
    const QString due = now + " + " + (rounds ? dialect.say("asSlept", {delay}) : delay);
    const QString left = deadline + " - " + now;
    giveUp(timing.retries && !waits, isLast);
    giveUp(timing.looksBack && !waits, now + " >= " + deadline);
    steps << *computation;
    giveUp(timing.looksAhead && !waits, due + " > " + deadline);
    giveUp(timing.cuts, due + " >= " + deadline, dialect.say("max", {zero, left}));
    giveUp(timing.looksBack && waits, now + " >= " + deadline, delay);
    steps << dialect.say(sleep, {delay});
    giveUp(timing.retries && waits, isLast);
    giveUp(timing.looksAhead && waits, now + " > " + deadline);
    for (const auto& [variable, source] : printer.carried()) {
        state << variable;
        setup << dialect.say("var", {variable, zero});
        steps << dialect.say("set", {variable, source});
    }

    QString allowed = policy.timeout ? printer.constant("timeout_seconds", *policy.timeout) : "";
    if (timing.cuts) {
        // A limit of zero means none in Ruby, and one below it is an error elsewhere.
        const QString rest = dialect.say("max", {printer.literal(0.001), left});
        allowed = policy.timeout ? dialect.say("min", {allowed, rest}) : rest;
    }
    return Slots{{"constants", printer.declarations()},
                 {"setup", setup},
                 {"state", {state.join(", ")}},
                 {"caught", {timing.retries || !deadline.isEmpty() ? "error" : "_"}},
                 {"attempt", {dialect.say(allowed.isEmpty() ? "attempt" : "limited", {allowed})}},
                 {"steps", steps}};
}

/// Fills each slot once, so that nothing which was put in is read as a slot.
QString filled(const QString& file, const Slots& contents)
{
    static const QRegularExpression slot(R"(^([ \t]*)@([a-z]+)\n|@([a-z]+))",
                                         QRegularExpression::MultilineOption);
    QString text;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : slot.globalMatch(file)) {
        const QString name = match.captured(match.lastCapturedIndex());
        if (!contents.contains(name))
            continue;
        text += file.mid(end, match.capturedStart() - end);
        end = match.capturedEnd();
        const QString content = contents[name].join(u'\n');
        if (match.lastCapturedIndex() == 3 || content.isEmpty()) {
            text += content;
            continue;
        }
        for (const QString& line : content.split(u'\n'))
            text += (line.isEmpty() ? line : match.captured(1) + line) + u'\n';
    }
    return text + file.mid(end);
}

QStringList neededExtras(const QList<Dialect::Extra>& extras, const QString& body)
{
    QStringList texts;
    for (const Dialect::Extra& extra : extras) {
        if (body.contains(extra.sign))
            texts << extra.text;
    }
    return texts;
}

/// Keeps only what is harmless in a comment: Java reads `\u` there, PHP `?>` and Python `coding:`.
QString titleOf(const Policy& policy)
{
    static const QRegularExpression unsafe(R"([^\p{L}\p{N}.,_()+-]+)");
    const QString name = QString(policy.name).replace(unsafe, " ").simplified();
    return name.isEmpty() ? "Retry policy" : "Retry policy (" + name + ")";
}

} // namespace
} // namespace codegen

QList<std::pair<QString, QString>> outputLanguages()
{
    QList<std::pair<QString, QString>> all;
    for (const codegen::Dialect& dialect : codegen::dialects())
        all.emplace_back(dialect.id, dialect.name);
    return all;
}

Result<QString> plainCode(const Policy& policy, const QString& language)
{
    using namespace codegen;
    const auto dialect = std::ranges::find(dialects(), language, &Dialect::id);
    if (dialect == dialects().end())
        return Error{Tr::tr("%1 cannot be written as code.").arg(language)};
    RETURN_IF_ERROR(checkSupported(policy));
    const Result<Program> program = compile(policy);
    RETURN_IF_ERROR(program);
    RETURN_IF_ERROR(checkExpressible(policy, *dialect));

    const Formula formula = *parseFormula(policy.formula);
    const Result<Rehearsal> rehearsal = bestRehearsal(policy, formula, *program);
    RETURN_IF_ERROR(rehearsal);
    const Timing timing(policy);
    const double longestLimit = policy.timeout.value_or(timing.cuts ? timing.deadline : 0);
    if (const double longest = std::max(rehearsal->longestDelay, longestLimit);
        longest > dialect->longestSleep)
        return Error{Tr::tr("A timer in %1 cannot wait %2. Keep delays and limits below %3.")
                         .arg(dialect->name, formatDuration(longest),
                              formatDuration(dialect->longestSleep))};

    DelayPrinter printer(policy, formula, *dialect, rehearsal->precautions);
    Result<Slots> contents = loopSlots(policy, *dialect, printer, rehearsal->longestDelay);
    RETURN_IF_ERROR(contents);
    const QString body = filled(dialect->file, *contents);
    contents->insert({{"imports", neededExtras(dialect->imports, body)},
                      {"helpers", neededExtras(dialect->helpers, body)},
                      {"title", {titleOf(policy)}}});
    return filled(dialect->file, *contents);
}

} // namespace retryscope
