#include "core/base/tr.h"
#include "core/formula/evaluator.h"
#include "core/import/code/conversions.h"
#include "core/import/code/hints.h"
#include "core/import/source/loops/algebra.h"
#include "core/import/source/loops/reader.h"
#include "core/import/source/source_file.h"
#include "core/policy/names.h"

#include <algorithm>

namespace retryscope {
namespace {

using loops::Symbol;

Constant constantFrom(const Symbol& symbol, const loops::Machine& machine, const code::Draft& draft)
{
    using enum Constant::Kind;
    Constant constant{.text = symbol.text};
    if (symbol.is == Symbol::Is::Null || symbol.is == Symbol::Is::Text) {
        constant.kind = symbol.is == Symbol::Is::Null ? Null : Text;
    } else if (symbol.is == Symbol::Is::Outside) {
        constant = {.kind = Missing, .missing = {symbol.text}};
    } else if (symbol.is == Symbol::Is::List) {
        constant.kind = List;
        for (const Symbol& each : symbol.items) {
            const Constant& item = constant.items.emplace_back(constantFrom(each, machine, draft));
            constant.missing += item.missing;
            constant.lines += item.lines;
            constant.remarks += item.remarks;
        }
        constant.kind = constant.missing.isEmpty() ? List : Missing;
    } else if (symbol.isScalar()) {
        const code::Term& term = symbol.value.term;
        constant.missing = missingValues(draft.policy(term, true));
        constant.value = term.low;
        constant.kind = !constant.missing.isEmpty()        ? Missing
                        : !term.isConstant() || term.drawn ? Other
                        : symbol.isTruth()                 ? Boolean
                        : symbol.value.isTime              ? Duration
                                                           : Number;
        loops::addProvenance(machine, term.text, constant.lines, constant.remarks);
    }
    return constant;
}

/// The counters of `callback` in their places, and the failure in any other.
loops::Symbols callbackArguments(const code::Tree& function, const Callback& callback,
                                 const code::Language& language)
{
    loops::Symbols arguments;
    const std::vector<code::Tree>& parameters = function.children[0].children;
    if (!parameters.empty() && loops::isSelfName(parameters[0].text))
        arguments.push_back(Symbol::outside(parameters[0].text));
    for (int position = 0; arguments.size() < parameters.size(); ++position) {
        const QString key = QString::number(position);
        Symbol& argument =
            arguments.emplace_back(Symbol{.is = Symbol::Is::Outcome, .text = key, .isPart = true});
        for (auto each = callback.counters.begin(); each != callback.counters.end(); ++each) {
            if (each.key().section(u'.', 0, 0) != key)
                continue;
            Symbol* place = &argument;
            for (const QString& member : each.key().split(u'.').mid(1)) {
                place->keys << member;
                place = &place->items.emplace_back(place->part(member));
            }
            *place = Symbol::of({loops::retryNumber(*each - 1, limits::retries), language.integer});
        }
    }
    return arguments;
}

/// Whether `path` returns nothing, `false` or an error.
bool givesUp(const loops::Path& path)
{
    const Symbol& result = path.result;
    return path.problem.isEmpty() && path.end == loops::Path::End::Returns &&
           (result.is == Symbol::Is::Null || result.isFailure ||
            (result.isTruth() && result.value.term.is(0)) ||
            (result.is == Symbol::Is::Outside && result.text == u"undefined"));
}

/// How many retries come before `world` first gives up. Nothing if it never does.
Result<std::optional<int>> retriesIn(const loops::World& world, const code::Draft& draft)
{
    if (std::ranges::none_of(world.paths, givesUp))
        return std::optional<int>();
    const Result<Program> program = compile(draft.policy(
        *merged(world.paths, [](const loops::Path& path) { return code::number(givesUp(path)); }),
        false));
    if (!program || program->result >= program->firstRandom)
        return Error{Tr::tr("It is not clear what ends the retries.")};
    Evaluator evaluator(*program, 1);
    for (int retries = 0; retries <= limits::retries; ++retries) {
        evaluator.nextRetry();
        if (evaluator.fixed()[program->result] != 0)
            return std::optional(retries);
    }
    return Error{Tr::tr("It retries more often than the limit of 100,000 times.")};
}

Result<Policy> callbackDelay(const SourceFile& file, code::Draft& draft, const code::Tree& function,
                             const Callback& callback)
{
    loops::CodeSurvey survey(file);
    loops::Machine machine(survey, draft);
    const loops::Symbols arguments = callbackArguments(function, callback, file.language());
    const std::vector<loops::World> worlds =
        machine.exploreAll({}, [&] { machine.evaluateCall(function, arguments); });
    Error error{Tr::tr("This code gives no delay."), function.range};
    QMultiMap<int, code::Term> delays;
    QMultiMap<int, const loops::World*> chosen;
    bool hasHint = false;
    for (const loops::World& world : worlds) {
        bool isWhole = true;
        const std::optional<code::Term> term =
            merged(world.paths, [&](const loops::Path& path) -> std::optional<code::Term> {
                if (callback.stops && givesUp(path))
                    return std::ranges::all_of(world.paths, givesUp) && world.questions().empty()
                               ? std::optional(code::number(0))
                               : std::nullopt;
                const std::optional<code::Value> value = machine.numberOf(path.result);
                hasHint |= path.dropsHint || path.result.is == Symbol::Is::Outcome;
                if (path.result.is == Symbol::Is::Unknown || !path.problem.isEmpty())
                    error.message = path.problem.isEmpty() ? path.result.text : path.problem;
                // A path without a delay ends the retries, or leaves the delay to the library.
                isWhole &= value && path.problem.isEmpty() && !path.result.isTruth() &&
                           value->shape == code::Value::Shape::Scalar;
                if (!isWhole)
                    return {};
                const code::Value delay = code::settled(draft, value->type == code::Type::Duration
                                                                   ? code::asTime(draft, *value)
                                                                   : *value);
                return delay.isTime || callback.unit == 1
                           ? delay.term
                           : code::infix("*", delay.term,
                                         callback.unit == 1e-3 ? code::duration("1ms", 1e-3)
                                                               : code::number(callback.unit));
            });
        int rarity = 0;
        for (const loops::OpenQuestion& question : world.questions())
            rarity +=
                question.answer && question.about == loops::OpenQuestion::About::Outcome ? 1 : 0;
        if (term && isWhole && !loops::readsClock(*term)) {
            delays.insert(rarity, *term);
            chosen.insert(rarity, &world);
        }
    }
    if (machine.isOverwhelmed())
        return Error{Tr::tr("It has too many branches to follow."), function.range};
    if (delays.isEmpty())
        return error;
    const auto differs = [&](const code::Term& each) { return each.text != delays.first().text; };
    if (std::ranges::any_of(delays.values(delays.firstKey()), differs))
        return Error{Tr::tr("It retries differently for different failures."), function.range};
    Policy policy = draft.policy(draft.unbound(delays.first()), true);
    if (callback.stops) {
        const QList<const loops::World*> likeliest = chosen.values(chosen.firstKey());
        const Result<std::optional<int>> retries = retriesIn(*likeliest[0], draft);
        RETURN_IF_ERROR(retries);
        const auto endsAlike = [&](const loops::World* world) {
            const Result<std::optional<int>> other = retriesIn(*world, draft);
            return other && *other == *retries;
        };
        if (!std::ranges::all_of(likeliest, endsAlike))
            return Error{Tr::tr("It retries differently for different failures."), function.range};
        policy.retries = *retries;
    }
    QList<int> lines;
    loops::addProvenance(machine, policy.formula, lines, policy.remarks);
    if (hasHint || std::ranges::any_of(delays, differs))
        policy.remarks << code::hintRemark(file.lineOf(function));
    return policy;
}

} // namespace

Constant SourceFile::constantOf(const Tree& expression) const
{
    loops::CodeSurvey survey(*this);
    code::Draft draft(language(), {}, {});
    draft.checkOverflow(false);
    loops::Machine machine(survey, draft);
    return constantFrom(machine.lookUp(expression), machine, draft);
}

Result<Policy> SourceFile::delayOf(const Tree& function, const Callback& callback) const
{
    const Nodes named = functionsCalled(function);
    if (named.empty())
        return Error{Tr::tr("“%1” is not a function of this file.").arg(textOf(function).left(60)),
                     function.range};
    return loops::withDraft(language(), [&](code::Draft& draft) {
        return callbackDelay(*this, draft, *named[0], callback);
    });
}

} // namespace retryscope
