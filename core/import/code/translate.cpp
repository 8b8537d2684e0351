#include "translate.h"

#include "core/base/tr.h"
#include "core/formula/syntax.h"
#include "core/formula/tokens.h"
#include "core/import/code/conversions.h"
#include "core/import/code/guess.h"
#include "core/import/code/hints.h"
#include "core/import/code/interpreter.h"
#include "core/text/name_words.h"
#include "core/text/parse.h"

#include <algorithm>

namespace retryscope {
namespace {

using namespace code;

/// The delay that `program` gives, as a time if its type or its names say that it is one.
Value delayOf(Draft& draft, const Tree& program, bool hasUnit)
{
    const Value delay = settled(draft, Interpreter(draft).delay(program));
    const bool isNamedAsTime = !hasUnit && draft.language().delaysAreDurations &&
                               std::ranges::any_of(delay.timeIf, soundsLikeTime);
    return delay.type == Type::Duration || isNamedAsTime ? asTime(draft, delay) : delay;
}

Result<Policy> finish(const Draft& draft, const Value& delay, const PastedCode& code)
{
    if (draft.error())
        return *draft.error();
    if (delay.type == Type::Bool)
        return Error{Tr::tr("This code gives true or false, not a delay.")};
    if (delay.mayBeBool)
        return Error{
            Tr::tr("This code can give true or false in place of a delay. If that ends the "
                   "retries, paste only the delay and set the number of retries.")};
    if (!delay.isTime && code.unit.isEmpty())
        return Error{Tr::tr("This code gives a bare number. Say whether its unit is s or ms.")};

    const bool inMilliseconds = !delay.isTime && code.unit == "ms";
    Term term = draft.unbound(delay.term);
    if (inMilliseconds)
        term = infix("*", delay.isWaited ? call("timer", {term}) : term, duration("1ms", 1e-3));
    Policy policy = draft.policy(term, delay.isTime);
    if (policy.formula.size() > limits::formulaLength)
        return formulaTooLong();
    if (const Result<Formula> formula = parseFormula(policy.formula); !formula)
        return Error{formula.error().message};
    policy.name = Tr::tr("%1 code").arg(draft.language().name);
    policy.code = code;
    if (delay.isTime)
        policy.code->unit.clear();
    return policy;
}

/// `min(30,000, x)` is valid in most languages, but nobody means it.
Status checkNumbersWhole(const Tree& program, const QString& text)
{
    static const QStringList anyNumberOfArguments{"min", "max", "array", "of", "aslist"};
    for (const Tree* tree : nodesOf(program)) {
        if (tree->kind != Kind::Call && tree->kind != Kind::List)
            continue;
        const auto items = std::span(tree->children).subspan(tree->kind == Kind::Call ? 1 : 0);
        QList<int> commas;
        for (std::size_t i = 1; i < items.size(); ++i) {
            const qsizetype comma = text.indexOf(u',', items[i - 1].range.end());
            if (comma >= 0 && comma < items[i].range.start)
                commas << static_cast<int>(comma);
        }
        const bool isOpen = tree->kind == Kind::List ||
                            anyNumberOfArguments.contains(tree->children[0].text.toLower());
        RETURN_IF_ERROR(
            checkCommas(text, commas, isOpen ? CommaDoubt::Thousands : CommaDoubt::Zeros));
    }
    return done;
}

Result<Policy> translateAs(const Language& language, const CodeRequest& request)
{
    Result<Tree> program = parseCode(request.text, language);
    RETURN_IF_ERROR(program);
    RETURN_IF_ERROR(checkNumbersWhole(*program, narrowed(request.text)));
    const bool hadHint = dropHints(*program);
    const bool hasUnit = !request.unit.isEmpty();
    const PastedCode code{request.text, language.id,
                          hasUnit || !request.guess ? request.unit : guessUnit(*program, language)};
    const QMap<QString, int> counters = request.guess && request.counters.isEmpty()
                                            ? guessCounter(*program, language)
                                            : request.counters;

    // Finding that one name is a duration can show that others are, so this runs until none is new.
    constexpr int mostRounds = 8;
    QSet<QString> durations;
    for (int round = 0; round < mostRounds; ++round) {
        Draft draft(language, counters, durations);
        const Value delay = delayOf(draft, *program, hasUnit);
        if (draft.durations() == durations) {
            Result<Policy> policy = finish(draft, delay, code);
            if (policy && hadHint)
                policy->remarks << hintRemark(0);
            return policy;
        }
        durations = draft.durations();
    }
    return Error{Tr::tr("It is not clear which names in this code are durations.")};
}

/// The first language that can read the code; otherwise the likeliest one's reason.
Result<Policy> translateAsAny(const CodeRequest& request)
{
    std::optional<Error> first;
    for (const Language* language : likelyLanguages(request.text)) {
        Result<Policy> policy = translateAs(*language, request);
        if (policy)
            return policy;
        first = first.value_or(policy.error());
    }
    return *first;
}

} // namespace

Result<Policy> translateCode(const CodeRequest& request)
{
    if (request.text.size() > limits::formulaLength)
        return Error{Tr::tr("The code is longer than the limit of 8,192 characters.")};
    if (request.text.trimmed().isEmpty())
        return Error{Tr::tr("There is no code. Paste the expression that gives the delay.")};
    if (!request.unit.isEmpty() && request.unit != "s" && request.unit != "ms")
        return Error{Tr::tr("“%1” is not a unit for code. Write s or ms.").arg(request.unit)};
    if (request.language.isEmpty() && request.guess)
        return translateAsAny(request);

    QStringList ids;
    for (const Language& language : languages()) {
        if (language.id.compare(request.language, Qt::CaseInsensitive) == 0)
            return translateAs(language, request);
        ids << language.id;
    }
    return Error{request.language.isEmpty()
                     ? Tr::tr("Say which language the code is in: %1.").arg(ids.join(", "))
                     : Tr::tr("“%1” is not a language that can be read. Choose from %2.")
                           .arg(request.language, ids.join(", "))};
}

QList<std::pair<QString, QString>> codeLanguages()
{
    QList<std::pair<QString, QString>> all;
    for (const Language& language : languages())
        all.emplace_back(language.id, language.name);
    return all;
}

} // namespace retryscope
