#include "core/base/tr.h"
#include "core/import/code/conversions.h"
#include "core/import/source/loops/cycle_reader.h"
#include "core/import/source/loops/reader.h"

#include <algorithm>

namespace retryscope::loops {

namespace {

/// What `key` holds in `start`. `read` is what the code gets from it, which may be its default.
Symbol startOf(const Variables& start, const QString& key, const Symbol& read)
{
    const Symbol value = start.value(key, read);
    return value.is == Symbol::Is::Outside && read.isScalar() ? read : value;
}

} // namespace

Path CycleReader::opening(const Answers& answers)
{
    const World world =
        m_machine.explore(answers, m_before.variables, [this] { m_machine.open(m_cycle); });
    if (const auto enters = std::ranges::find_if(world.paths, goesRound);
        enters != world.paths.end())
        return *enters;
    // In `while isEmpty(found)`, the first test is about the initial value of `found` and not about
    // a failure, so other answers are tried to get into the loop.
    const std::vector<Tree>& parts = m_cycle.node->children;
    const auto isUnset = [this](const Tree* each) {
        const Tree* value = each->kind == Kind::Name ? m_file.definitionOf(*each) : nullptr;
        return value && (value->kind == Kind::Null ||
                         (value->kind == Kind::List && value->children.empty()));
    };
    if (m_cycle.node->kind != Kind::Loop)
        return world.paths[0];
    // So it is in `while tries < 5 and pending`, where the caller gave the work.
    const auto isAboutWork = [](const OpenQuestion& question) {
        return question.about == OpenQuestion::About::Setting &&
               !sounds(Word::Failure, question.subject) &&
               !sounds(Word::Transient, question.subject) && !question.subject.contains(u'(');
    };
    const std::vector<OpenQuestion> asked = world.questions();
    const bool hasWork = parts[1].text == u"&&" && namesRetries(parts[1]) && asked.size() == 1 &&
                         isAboutWork(asked[0]);
    if (!hasWork && std::ranges::none_of(code::nodesOf(parts[1]), isUnset))
        return world.paths[0];
    for (const World& other :
         m_machine.exploreAll(m_before.variables, [this] { m_machine.open(m_cycle); })) {
        if (const auto enters = std::ranges::find_if(other.paths, goesRound);
            enters != other.paths.end())
            return *enters;
    }
    return world.paths[0];
}

void CycleReader::runUnknownTurn()
{
    for (const Carried& each : m_carried) {
        const bool isNumber = each.later.isScalar() &&
                              (each.first.isScalar() || each.first.is == Symbol::Is::Outside);
        const bool isFirst =
            !isNumber && each.first.is != Symbol::Is::Outcome &&
            each.first.is != Symbol::Is::Outside &&
            m_machine.holds(code::infix("==", retryNumber(0, anyTurn), code::number(1)));
        // An argument that a reply replaces, as a redirect does, still says what to ask for.
        const bool isAddress = m_cycle.is == Cycle::Is::Recursion &&
                               each.first.is == Symbol::Is::Outside && each.later.isPart &&
                               !isError(each.later);
        m_machine.set(each.key, isFirst || isAddress ? each.first : each.later);
    }
    m_machine.turn(m_cycle);
}

/// Whether `path` shows something new about what the turns pass on.
bool CycleReader::noteCarried(const Path& path)
{
    bool isNew = false;
    QStringList keys = path.inputs.keys();
    keys.sort();
    for (const QString& key : keys) {
        const Symbol input = path.inputs[key];
        const Symbol next = path.variables.value(key, input);
        auto known = std::ranges::find(m_carried, key, &Carried::key);
        if (known == m_carried.end() && next.signature() == input.signature())
            continue;
        if (known == m_carried.end()) {
            known = m_carried.insert(known, {key, startOf(m_start, key, input), next});
            known->later.value.term.text.clear();
            isNew = true;
        }
        if (!next.isScalar())
            continue;
        Value& later = known->later.value;
        const bool isUnknown = known->later.isScalar() && !later.term.text.isEmpty();
        if (isUnknown && (next.value.term.whole || !later.term.whole) &&
            next.value.type <= later.type && next.value.isTime <= later.isTime)
            continue;
        const Value first = known->first.isScalar() ? known->first.value : next.value;
        constexpr double wide = 1e15;
        const Term unknown{QString("__v%1_").arg(known - m_carried.begin()), Term::Atom,
                           next.isTruth() ? 0 : -wide, next.isTruth() ? 1 : wide,
                           first.term.whole && next.value.term.whole &&
                               (!isUnknown || later.term.whole)};
        const bool isStatic = m_draft.language().integer != code::Type::Integer &&
                              first.type != code::Type::Untyped && known->first.isScalar();
        const Symbol widened =
            Symbol::of({unknown, isStatic ? first.type : std::max(first.type, next.value.type),
                        first.isTime || next.value.isTime});
        isNew |=
            !isUnknown || widened.value.type != later.type || unknown.whole != later.term.whole;
        known->later = widened;
        // A reading of the clock that ends one turn is the time at which the next begins, and that
        // of the first failure stays as it is.
        const bool isStart = path.timesAttempt && known->first.is == Symbol::Is::Null;
        if ((readsClock(next.value.term) || isStart) && !next.value.term.text.contains("__v")) {
            known->later = next;
            known->later.value.term.text.replace(sleptName, "0");
        }
    }
    return isNew;
}

/// Iterates to a fixed point: runs a turn until no more variables are seen to change. Gives the
/// worlds of a turn in which those variables are unknowns.
std::vector<World> CycleReader::discover()
{
    constexpr int mostRounds = 6;
    std::vector<World> worlds;
    bool isNew = true;
    for (int round = 0; isNew && round < mostRounds && !m_machine.isOverwhelmed(); ++round) {
        worlds = m_machine.exploreAll(m_start, [this] { runUnknownTurn(); });
        isNew = false;
        for (const World& world : worlds) {
            for (const Path& path : world.paths)
                isNew |= (goesRound(path) || round == 0) && noteCarried(path);
        }
    }
    return worlds;
}

std::vector<Carried> CycleReader::formsIn(const World& world, const Variables& start)
{
    using enum Carried::Form;
    std::vector<Carried> forms = m_carried;
    for (Carried& each : forms) {
        each.first = startOf(start, each.key, each.first);
        std::optional<Symbol> other;
        const std::optional<Term> next = merged(world.paths, [&](const Path& path) {
            const Symbol value = path.variables.value(each.key);
            if (goesRound(path) && !value.isScalar() &&
                (!other || value.signature() != each.first.signature()))
                other = value;
            return goesRound(path) && value.isScalar() ? std::optional(value.value.term)
                                                       : std::nullopt;
        });
        if (!next || (other && other->is == Symbol::Is::Unknown) ||
            readsClock(each.later.value.term)) {
            each.form = Settles;
            each.later = other.value_or(each.later);
            if (each.later.is == Symbol::Is::Object || each.later.is == Symbol::Is::List)
                each.later = each.later.signature() == each.first.signature()
                                 ? each.later
                                 : Symbol::unknown(Tr::tr(
                                       "It changes a list as it goes, which is not understood."));
            continue;
        }
        if (next->text == each.later.value.term.text)
            continue;
        const std::optional<Progression> progression =
            progressionOf(m_draft, *next, each.later.value.term.text);
        const bool countsUp = progression && progression->step && progression->step->is(1);
        // A field or a declared global that only counts starts at zero.
        const SourceFile::Nodes& named = m_file.definitionsNamed(bareName(each.key));
        const bool isZeroed =
            each.key.startsWith(u'.') ||
            (each.key.startsWith(u':') && !named.empty() && named[0]->kind == Kind::Declare);
        if (each.first.is == Symbol::Is::Outside && isZeroed && countsUp &&
            m_draft.language().integer != code::Type::Integer)
            each.first = Symbol::of({code::number(0), each.later.value.type});
        if (const std::optional<Value> value = each.first.is == Symbol::Is::Outside
                                                   ? m_machine.numberOf(each.first)
                                                   : std::nullopt)
            each.first = Symbol::of(*value);
        if (each.first.isScalar() && each.later.value.isTime && !each.first.value.isTime)
            each.first.value = code::asTime(m_draft, each.first.value);
        Term& first = each.first.value.term;
        // A counter's start, such as 0 or 1, is written as a literal: it is not a parameter to
        // tune.
        if (first.isConstant() && progression && progression->step && !each.later.value.isTime &&
            progression->step->isLiteral() && std::abs(first.low) <= 1) {
            addProvenance(m_machine, first.text, m_evidence, m_remarks);
            first = code::number(first.low);
        }
        each.form = next->isConstant() ? Settles
                    : progression && each.first.isScalar() && closedForm(*progression, first, first)
                        ? Closed
                        : Recurrence;
        each.progression = progression.value_or(Progression());
        Term& later = each.later.value.term;
        if (each.form == Recurrence) {
            later.low =
                m_draft.unbound(*next).text.contains(u'-') ? -infinity : std::min(0.0, first.low);
            later.high = next->high < 1e12 ? std::max(first.high, next->high) : infinity;
        } else if (each.form == Settles) {
            later = *next;
        }
    }
    m_draft.takeError();
    return forms;
}

/// Turn `n + shift`, for n from 1 to `last`.
World CycleReader::runTurns(const Failure& failure, int shift, double last)
{
    using enum Carried::Form;
    const Answers& answers = failure.world->answers;
    const Term isFirst = code::infix("==", retryNumber(0, last), code::number(1 - shift));
    const Term isFirstRetry = code::infix("==", retryNumber(0, last), code::number(1));
    const World second =
        shift > 0 ? m_machine.explore(answers, m_start, [this] { m_machine.turn(m_cycle); })
                  : World();
    Variables start = m_start;
    for (const Carried& each : m_forms) {
        Symbol value = each.form == Unchanged ? each.first : each.later;
        if (each.form == Closed) {
            value.value.term =
                *closedForm(each.progression, each.first.value.term, retryNumber(shift - 1, last));
            value.value.mayOverflow = each.progression.ratio && !each.progression.cap;
        } else if (each.form == Recurrence) {
            value.value.term = m_draft.bind(bareName(each.key), each.later.value.term);
        }
        start[each.key] = value;
    }
    const World world = m_machine.explore(answers, start, [&] {
        for (const Carried& each : m_forms) {
            const bool differs =
                each.form == Settles
                    ? each.first.is != Symbol::Is::Outcome && !readsClock(each.later.value.term)
                    : each.form == Recurrence && !each.first.isScalar();
            if (differs && m_machine.holds(isFirst))
                m_machine.set(each.key, each.first);
        }
        m_machine.turn(m_cycle);
    });
    for (const Carried& each : m_forms) {
        if (each.form != Recurrence)
            continue;
        const auto after = [&](const World& turn, const Term& otherwise) {
            return merged(turn.paths,
                          [&](const Path& path) {
                              const Symbol value = path.variables.value(each.key, each.first);
                              return goesRound(path) && value.isScalar()
                                         ? std::optional(value.value.term)
                                         : std::nullopt;
                          })
                .value_or(otherwise);
        };
        const Term first = after(second, each.first.value.term);
        Term next = after(world, first);
        if (m_draft.unbound(next).text == next.text)
            next = m_draft.bind("next", next);
        m_draft.rebind(start[each.key].value.term,
                       code::choice(isFirstRetry, first, {"prev(" + next.text + u')'}));
    }
    return world;
}

} // namespace retryscope::loops
