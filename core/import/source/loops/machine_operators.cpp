#include "core/base/tr.h"
#include "core/import/code/conversions.h"
#include "core/import/code/hints.h"
#include "core/import/code/interpreter.h"
#include "core/import/code/operators.h"
#include "core/import/source/loops/algebra.h"
#include "core/import/source/loops/machine.h"
#include "core/text/name_words.h"

#include <algorithm>
#include <ranges>

namespace retryscope::loops {
namespace {

using Is = Symbol::Is;

bool isComparison(const QString& symbol)
{
    static const QStringList all{"<", "<=", ">", ">=", "==", "!="};
    return all.contains(symbol);
}

QString mirrored(QString symbol)
{
    if (symbol[0] == u'<' || symbol[0] == u'>')
        symbol[0] = symbol[0] == u'<' ? u'>' : u'<';
    return symbol;
}

/// What a value called `name` says about the attempt: first if it is present or true, and second if
/// it is not.
std::pair<Sense, Sense> sensesOf(const QString& name, bool isPart)
{
    // A list of errors has one for success, such as `ERR_SUCCESS`.
    if (sounds(Word::Failure, name) && !name.endsWith("_SUCCESS") && !name.endsWith("_OK"))
        return {Sense::Failure,
                isPart && wordsOf(name).contains(u' ') ? Sense::Nothing : Sense::Success};
    if (code::isHintName(name))
        return {};
    if (sounds(Word::Transient, name))
        return {Sense::Failure, Sense::Nothing};
    if (sounds(Word::Success, name))
        return {Sense::Success, Sense::Failure};
    if (sounds(Word::Ready, name) || (!isPart && !sounds(Word::Paging, name)))
        return {Sense::Success, Sense::NotYet};
    return {};
}

/// The same for an HTTP status or an exit code that is equal to `code`, or at least it.
std::pair<Sense, Sense> sensesOfCode(bool isEquality, double code)
{
    if (!isEquality)
        return code >= 299 && code <= 500 ? std::pair(Sense::Failure, Sense::Success)
                                          : std::pair<Sense, Sense>();
    if (code == 0 || code == 200 || code == 201 || code == 204)
        return {Sense::Success, Sense::Failure};
    return {code >= 400 || code < 0 ? Sense::Failure : Sense::Nothing, Sense::Nothing};
}

/// Whether `either` is Ruby's `x ||= 0` for a local that has no value before it.
bool startsLocal(const SourceFile& file, const Tree& either)
{
    const Tree& name = either.children[0];
    const Tree& user = *file.parentOf(either);
    const Tree* function = file.enclosing(either, Kind::Function);
    const auto isEarlier = [&](const Tree* each) {
        return each->range.start < user.range.start && each->kind != Kind::Keyword &&
               file.enclosing(*each, Kind::Function) == function;
    };
    return file.language().id == u"ruby" && name.kind == Kind::Name && name.text[0].isLower() &&
           user.kind == Kind::Assign && user.children[0].text == name.text && function &&
           !function->isBlock &&
           std::ranges::none_of(file.definitionsNamed(name.text) | std::views::take(64), isEarlier);
}

} // namespace

std::optional<Value> Machine::numberOf(const Symbol& symbol)
{
    if (const std::optional<double> ratio =
            symbol.is == Is::Outside ? unitRatioInName(symbol.text) : std::nullopt)
        return Value{code::number(*ratio), m_language.integer};
    if (symbol.is == Is::Outside)
        return m_draft.input(symbol.text, symbol.declared);
    if (symbol.is == Is::Number)
        return symbol.value;
    bool isNumber = false;
    const double written = symbol.is == Is::Text ? symbol.text.toDouble(&isNumber) : 0;
    if (isNumber && std::isfinite(written))
        return Value{code::number(written),
                     written == std::floor(written) ? m_language.integer : code::Type::Real};
    if (symbol.is != Is::List || symbol.taken)
        return {};
    Value list{.shape = Value::Shape::List};
    for (const Symbol& item : symbol.items) {
        const std::optional<Value> value = item.is == Is::List ? std::nullopt : numberOf(item);
        if (!value)
            return {};
        list.items.push_back(*value);
    }
    return list;
}

Symbol Machine::checked(const Value& value)
{
    if (const std::optional<Error> error = m_draft.takeError())
        return Symbol::unknown(error->message);
    return value.term.text.size() > limits::formulaLength
               ? Symbol::unknown(code::formulaTooLong().message)
               : Symbol::of(value);
}

Symbol Machine::now(double ticks)
{
    constexpr double longestRun = 1e9;
    const auto reading = [](const QString& name) {
        return Term{name, Term::Atom, -longestRun, longestRun, false};
    };
    Term seconds = m_isBefore ? code::number(0) : reading(clockName);
    if (m_hasSlept && !m_isBefore)
        seconds = code::infix("+", seconds, reading(sleptName));
    if (ticks == 0)
        return Symbol::of({seconds,
                           m_language.ticksPerSecond == 1 ? code::Type::Real : code::Type::Duration,
                           true});
    return Symbol::of({code::infix("*", seconds, code::number(ticks)),
                       m_language.id == u"java" ? code::Type::Int64 : code::Type::Real});
}

bool Machine::askAbout(const Symbol& subject, OpenQuestion question)
{
    question.key = subject.text + u' ' + question.key;
    question.subject = subject.origin;
    question.isPaging |= sounds(Word::Paging, subject.name);
    if (subject.is != Is::Outcome || !subject.counter.isEmpty() ||
        question.about == OpenQuestion::About::Limit) {
        const bool isSetting = (subject.is == Is::Outside || subject.isInert) &&
                               question.about != OpenQuestion::About::Limit;
        question = {question.key,
                    isSetting ? OpenQuestion::About::Setting : OpenQuestion::About::Limit};
        question.subject = subject.is == Is::Outside   ? subject.text
                           : subject.counter.isEmpty() ? subject.name
                                                       : subject.counter;
    }
    return ask(question);
}

bool Machine::isTrue(const Symbol& value)
{
    switch (value.is) {
    case Is::Null:
        return false;
    case Is::Text:
        return !value.text.isEmpty() || m_language.zeroIsTrue;
    case Is::List:
        return (m_language.id != u"python" && m_language.id != u"php") ||
               isTrue(compare(">", lengthOf(value), Symbol::of({})));
    case Is::Number:
        if (value.isTruth())
            return holds(value.value.term);
        return !isNull(value) && (m_language.zeroIsTrue || !value.isScalar() ||
                                  holds(code::infix("!=", value.value.term, code::number(0))));
    case Is::Outside:
        if (sounds(Word::Stopped, value.text) || sounds(Word::Running, value.text))
            return !sounds(Word::Stopped, value.text);
        if (m_watchesState && !m_isBefore) {
            if (std::ranges::count(m_path.events, value.text, &TurnEvent::key) == 0)
                m_path.events.push_back(
                    {TurnEvent::Is::Attempt, value.text, code::number(0), m_cycle.node});
            return isTrue({Is::Outcome, {}, value.text, "ready", value.text});
        }
        [[fallthrough]];
    case Is::Unknown:
    case Is::Outcome: {
        if (value.isFailure)
            return true;
        const auto [yes, no] = sensesOf(value.name, value.isPart);
        return askAbout(
            value,
            {.ifYes = yes, .ifNo = no, .rarity = value.isPart && yes != Sense::Success ? 1 : 0});
    }
    default:
        return true;
    }
}

bool Machine::isNull(const Symbol& value)
{
    if (value.is == Is::Number)
        return value.value.presentIf && !holds(*value.value.presentIf);
    if (value.is == Is::Outcome || value.is == Is::Outside || value.is == Is::Unknown)
        return !isTrue(value);
    return value.is == Is::Null;
}

Symbol Machine::prefixed(const Tree& tree)
{
    if (tree.text == u"defer" || tree.text == u"go") {
        const bool recurs = tree.text == u"go" && m_cycle.is == Cycle::Is::Recursion &&
                            m_survey.reaches(tree, *m_cycle.node);
        if (tree.text == u"defer" && !m_calls.empty() && m_survey.traitsOf(tree).assigns &&
            !m_survey.traitsOf(tree).operates && !m_isBefore &&
            std::ranges::any_of(code::nodesOf(tree), [](const Tree* node) {
                return node->kind == Kind::Infix && (node->text == u"*" || node->text == u"+");
            }))
            refuse(Tr::tr("The code in line %1 is not understood.").arg(m_file.lineOf(tree)));
        return recurs ? evaluate(tree.children[0]) : Symbol();
    }
    const bool dropsFraction =
        tree.text == u"~" && tree.children[0].kind == Kind::Prefix && tree.children[0].text == u"~";
    Symbol operand = evaluate(dropsFraction ? tree.children[0].children[0] : tree.children[0]);
    if (dropsFraction)
        return operate("|", operand, Symbol::of({}));
    if (tree.text == u"!")
        return Symbol::truth(!isTrue(operand));
    if (tree.text == u"<-" && operand.is == Is::Timer)
        sleep(operand.items.empty() ? Symbol::of(operand.value) : operand.items[0], tree);
    if (tree.text == u"yield" && m_jump == Jump::None && !m_isBefore && m_calls.empty() &&
        !m_survey.traitsOf(tree).waits && operand.is != Is::Outcome)
        m_path.movesOn = true;
    if (tree.text == u"?" && operand.is == Is::Outcome && !m_isBefore &&
        matchVariant("Err", nullptr, operand)) {
        m_jump = Jump::Return;
        m_jumpNode = &tree;
        m_carried = operand;
    }
    if (tree.text == u"?" && operand.is == Is::Unknown && !operand.isInert && !m_isBefore &&
        namesRetries(tree))
        refuse(Tr::tr("It is not clear what ends the retries."));
    if (tree.text == u"typeof")
        return partOf(operand.is == Is::Outside || operand.is == Is::Outcome ? operand
                                                                             : Symbol::unknown({}),
                      "type");
    const bool isArithmetic = tree.text == u"-" || tree.text == u"+" || tree.text == u"~";
    const std::optional<Value> number = isArithmetic ? numberOf(operand) : std::nullopt;
    return number ? checked(code::applyPrefix(m_draft, tree.text, *number)) : operand;
}

Symbol Machine::logical(const Tree& tree)
{
    // `parseInt(setting) || 5` is 5 unless the setting is there.
    static const QStringList parsers{"parseInt", "parseFloat", "Number"};
    const Tree& first = tree.children[0];
    const bool isParsed = tree.text != u"&&" && first.kind == Kind::Call &&
                          first.children.size() > 1 && parsers.contains(first.children[0].text) &&
                          !code::pathOf(first.children[1]).isEmpty() &&
                          evaluate(first.children[1]).is == Is::Outside;
    const Symbol left = evaluate(isParsed ? first.children[1] : first);
    const Tree& other = tree.children[1];
    if (tree.text == u"&&")
        return isTrue(left)                              ? evaluate(other)
               : left.isTruth() || left.is != Is::Number ? Symbol::truth(false)
                                                         : left;
    const CodeSurvey::CodeTraits traits = m_survey.traitsOf(other);
    const bool isPlain =
        !traits.waits && !traits.jumps && !traits.throws && !traits.assigns && !traits.operates;
    if (isPlain && (left.is == Is::Outside || (left.isScalar() && left.value.index))) {
        const Symbol right = evaluate(other);
        if (left.is == Is::Number && right.isScalar() && !right.isTruth())
            return checked(code::applyInfix(m_draft, tree.text == u"?:" ? "||" : tree.text,
                                            left.value, right.value));
        const bool isDefault = (right.isScalar() && !right.isTruth()) || right.is == Is::List ||
                               right.is == Is::Text || (tree.text == u"??" && right.isTruth());
        if (isDefault)
            return startsLocal(m_file, tree) ? right : assumed(left, right, tree);
        if (right.is == Is::Object && left.is == Is::Outside)
            return left;
        return isTrue(left) ? left : right;
    }
    if (tree.text == u"??" ? isNull(left) : !isTrue(left))
        return evaluate(other);
    return left.isTruth() ? Symbol::truth(true) : left;
}

bool Machine::isOfPattern(const Symbol& value, const Tree& pattern)
{
    // C#'s grammar takes all of `null && more` for the pattern in `x is null && more`.
    const bool isNegated =
        pattern.kind == Kind::Prefix && (pattern.text == u"!" || pattern.text == u"not");
    const Tree& inner = isNegated ? pattern.children[0] : pattern;
    std::vector<const Tree*> rest;
    const Tree* own = &inner;
    for (; own->kind == Kind::Infix && (own->text == u"&&" || own->text == u"||") &&
           m_language.id == u"csharp";
         own = &own->children[0])
        rest.push_back(own);
    // `x is TimeSpan wait` also gives `x` a name.
    const Tree& type = own->kind == Kind::Infix && own->text == u"=" ? own->children[0] : *own;
    const bool isType = (type.kind == Kind::Name || type.kind == Kind::Member) &&
                        m_language.id != u"rust" && m_language.id != u"elixir";
    bool fits =
        isNegated !=
        (value.is != Is::Null && isType
             ? askAbout(value,
                        {.key = type.text, .ifYes = sensesOf(type.text, true).first, .rarity = 1})
             : !isType && match(*own, value, true));
    if (isType && &type != own)
        store(own->children[1], value, true);
    for (; !rest.empty(); rest.pop_back()) {
        if (fits == (rest.back()->text == u"&&"))
            fits = isTrue(evaluate(rest.back()->children[1]));
    }
    return fits;
}

Symbol Machine::infixed(const Tree& tree)
{
    const QString& symbol = tree.text;
    if (symbol == u"&&" || symbol == u"||" || symbol == u"??" || symbol == u"?:")
        return logical(tree);
    Symbol a = evaluate(tree.children[0]);
    // What Go compares with nil without keeping it is an error.
    if (m_language.id == u"go" && tree.children[0].kind == Kind::Call &&
        tree.children[1].kind == Kind::Null)
        a.name = "error";
    if (symbol == u"matches")
        return Symbol::truth(isOfPattern(a, tree.children[1]));
    const Symbol b = evaluate(tree.children[1]);
    if (symbol == u"<<" && a.is == Is::List)
        store(tree.children[0],
              Symbol::unknown(Tr::tr("It changes a list as it goes, which is not understood.")),
              false);
    if (symbol == u"in" || symbol == u"not in") {
        const auto isIt = [&](const Symbol& item) { return isTrue(compare("==", a, item)); };
        const Symbol& subject = b.is == Is::Outcome || a.is == Is::Text ? b : a;
        const bool isBad =
            subject.isFailure || (a.is == Is::Text && sounds(Word::Failure, a.text)) ||
            (sounds(Word::Status, a.name) && (b.items.empty() ? sounds(Word::Transient, b.text)
                                                              : b.items[0].value.term.low >= 400));
        const bool isIn = a.isScalar() && b.is == Is::List
                              ? std::ranges::any_of(b.items, isIt)
                              : askAbout(subject, {.key = "in " + a.signature() + b.signature(),
                                                   .ifYes = isBad ? Sense::Failure : Sense::Nothing,
                                                   .rarity = 1});
        return Symbol::truth(isIn == (symbol == u"in"));
    }
    if (!isComparison(symbol))
        return operate(symbol, a, b);
    // `while done < total` goes on for as long as there is work, which a failure does not use up.
    if (symbol.startsWith(u'<') && m_cycle.node && m_cycle.node->kind == Kind::Loop &&
        &tree == &m_cycle.node->children[1] && a.isScalar() && !b.isScalar() &&
        !sounds(Word::Count, tree.children[0].text) &&
        sounds(Word::Paging, calleeOf(tree.children[1]).text) &&
        !sounds(Word::Delays, b.text.section(u'.', -2, -2)) &&
        !keyOf(tree.children[0], false).isEmpty()) {
        m_path.progress = keyOf(tree.children[0], false);
        return Symbol::truth(true);
    }
    for (const bool isLeft : {true, false}) {
        const QString name = code::pathOf(tree.children[isLeft ? 0 : 1]);
        const Symbol& other = isLeft ? b : a;
        if (a.isScalar() && b.isScalar() && !a.varies() && !b.varies() &&
            other.value.term.low > 1 && likenessToCounter(name) == 2)
            m_path.stuckCounter = name;
        // `i < items.length` counts pieces of work.
        m_path.movesOn |= other.is == Is::Outside && (isLeft ? a : b).varies() &&
                          sounds(Word::Paging, other.text) &&
                          !sounds(Word::Delays, other.text.section(u'.', -2, -2));
    }
    if (a.varies() || b.varies())
        m_path.comparisons.push_back(&tree);
    return compare(symbol, a, b);
}

/// Python's `500 <= status < 600`.
Symbol Machine::chained(const Tree& tree)
{
    Symbol left = evaluate(tree.children[0]);
    for (const Tree& operand : std::span(tree.children).subspan(1)) {
        const int from = (&operand - 1)->range.end();
        const QString symbol =
            m_file.text().mid(from, operand.range.start - from).remove(u'(').remove(u')').trimmed();
        if (!isComparison(symbol))
            return Symbol::unknown(Tr::tr("“%1” is not understood.").arg(symbol));
        const Symbol right = evaluate(operand);
        if (left.varies() || right.varies())
            m_path.comparisons.push_back(&tree);
        if (!isTrue(compare(symbol, left, right)))
            return Symbol::truth(false);
        left = right;
    }
    return Symbol::truth(true);
}

Symbol Machine::operate(const QString& symbol, const Symbol& a, const Symbol& b)
{
    static const QStringList known{"+",  "-",   "*", "/", "//", "%",  "**", "<<",
                                   ">>", ">>>", "&", "|", "^",  "..", "..."};
    for (const Symbol* side : {&a, &b}) {
        if (side->is == Is::Unknown &&
            (!side->isInert || (a.is != Is::Outcome && b.is != Is::Outcome)))
            return *side;
    }
    if (a.is == Is::Outcome || b.is == Is::Outcome) {
        Symbol result = (a.is == Is::Outcome ? a : b);
        result.text += symbol + (a.is == Is::Outcome ? b : a).signature().left(40);
        return result;
    }
    if (a.is == Is::List && b.is == Is::List && symbol.startsWith(u'+') &&
        a.items.size() + b.items.size() < 1000) {
        Symbol both = a;
        both.items.insert(both.items.end(), b.items.begin(), b.items.end());
        both.keys += b.keys;
        return both;
    }
    const std::optional<Value> left = numberOf(a);
    const std::optional<Value> right = numberOf(b);
    if (!left || !right || !known.contains(symbol))
        return Symbol::unknown(Tr::tr("“%1” is not understood.").arg(symbol));
    Value result = code::applyInfix(m_draft, symbol, *left, *right);
    result.term = tidied(result.term);
    Symbol value = checked(result);
    value.isInert = value.is == Is::Unknown && !a.varies() && !b.varies();
    return value;
}

bool Machine::compareOutcome(const QString& symbol, const Symbol& outcome, const Symbol& other)
{
    // Each comparison is asked in one form: equal, at least, or more.
    const bool isEquality = symbol == u"==" || symbol == u"!=";
    const bool isNegated = symbol == u"!=" || symbol.startsWith(u'<');
    const QString form = isEquality ? "==" : symbol == u"<" || symbol == u">=" ? ">=" : ">";
    OpenQuestion question{.key = form + other.signature(), .rarity = isEquality ? 2 : 1};
    const QString otherName = other.isScalar()          ? other.value.term.text
                              : other.is == Is::Outcome ? other.name
                                                        : other.text;
    const bool isStatus = sounds(Word::Status, outcome.name);
    if (outcome.isInert && other.varies())
        question.about = OpenQuestion::About::Limit;
    if (outcome.is == Is::Outcome && !isEquality && !isStatus && !code::isHintName(outcome.text) &&
        ((other.isScalar() && readsClock(other.value.term)) || sounds(Word::Limit, outcome.name) ||
         sounds(Word::Limit, otherName) || (other.varies() && !outcome.isPart)))
        question.about = OpenQuestion::About::Limit;
    if (other.isScalar() && isStatus)
        std::tie(question.ifYes, question.ifNo) = sensesOfCode(isEquality, other.value.term.low);
    else if (isEquality && (outcome.isFailure || sounds(Word::Failure, outcome.name)))
        question.ifYes = Sense::Failure;
    else if (isEquality && other.is == Is::Text && other.text.isEmpty() && !outcome.isPart)
        std::tie(question.ifYes, question.ifNo) = std::pair(Sense::NotYet, Sense::Success);
    else if (form == u">" && other.isScalar() && other.value.term.is(0) &&
             sounds(Word::Ready, outcome.name))
        std::tie(question.ifYes, question.ifNo) = std::pair(Sense::Success, Sense::NotYet);
    else if (isEquality && !other.isScalar())
        std::tie(question.ifYes, question.ifNo) = sensesOf(otherName, true);
    if (question.ifYes == Sense::Failure && isEquality)
        question.ifNo = Sense::Nothing;
    if (question.ifYes == Sense::Success)
        question.rarity = 0;
    question.isPaging = sounds(Word::Paging, otherName);
    return askAbout(outcome, question) != isNegated;
}

Symbol Machine::compare(const QString& symbol, const Symbol& a, const Symbol& b)
{
    if (m_watchesState && a.is == Is::Outside && b.isScalar() && !b.varies() &&
        !soundsLikeCount(a.text) && likenessToCounter(a.text) == 0)
        return Symbol::truth(isTrue(a) == (symbol == u"!=" || symbol.startsWith(u'>')));
    const bool isEquality = symbol == u"==" || symbol == u"!=";
    const auto equal = [&](bool isEqual) { return Symbol::truth(isEqual == (symbol == u"==")); };
    if (isEquality && (a.is == Is::Null || b.is == Is::Null))
        return equal(isNull(a.is == Is::Null ? b : a));
    if (isEquality && a.isTruth() != b.isTruth())
        return equal(isTrue(a) == isTrue(b));
    for (const Is opaque :
         {a.isInert || b.isInert ? Is::Outcome : Is::Unknown, Is::Outcome, Is::Unknown}) {
        if (a.is == opaque || b.is == opaque)
            return Symbol::truth(a.is == opaque ? compareOutcome(symbol, a, b)
                                                : compareOutcome(mirrored(symbol), b, a));
    }
    if (isEquality && a.is == Is::Outside && b.is == Is::Text &&
        b.text.compare("running", Qt::CaseInsensitive) == 0)
        return equal(true);
    if (isEquality && (a.is == Is::Outside || b.is == Is::Outside) && !a.varies() && !b.varies())
        return Symbol::truth(
            compareOutcome(symbol, a.is == Is::Outside ? a : b, a.is == Is::Outside ? b : a));
    if (isEquality && (!a.isScalar() || !b.isScalar()) && a.is != Is::Outside &&
        b.is != Is::Outside)
        return equal(a.signature() == b.signature());
    if (a.is == Is::Null || b.is == Is::Null)
        return Symbol::truth(false);
    const std::optional<Value> left = numberOf(a);
    const std::optional<Value> right = numberOf(b);
    if (!left || !right)
        return Symbol::unknown(Tr::tr("“%1” is not understood.").arg(symbol));
    Symbol result = checked(code::applyInfix(m_draft, symbol, *left, *right));
    // The bounds of a missing value are only assumed, so they must not decide a comparison.
    if (result.isScalar() && (a.is == Is::Outside || b.is == Is::Outside)) {
        result.value.term.low = 0;
        result.value.term.high = 1;
    }
    return result;
}

} // namespace retryscope::loops
