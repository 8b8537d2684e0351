#include "core/base/tr.h"
#include "core/import/code/conversions.h"
#include "core/import/code/operators.h"
#include "core/import/source/loops/algebra.h"
#include "core/import/source/loops/machine.h"
#include "core/text/name_words.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <ranges>

namespace retryscope::loops {
namespace {

constexpr int deepestRun = 120;

bool isCancellation(const Tree& handler)
{
    static const QRegularExpression names("Interrupt|Cancel|SystemExit|Abort|SignalException");
    const std::vector<Tree>& types = handler.children[0].children;
    // .NET's HttpClient reports a timeout as a cancelled task.
    return !types.empty() && std::ranges::all_of(types, [](const Tree& type) {
        return type.text.contains(names) && type.text != u"TaskCanceledException";
    });
}

/// Whether `condition` holds only in a test or a debug build.
bool asksIfTesting(const SourceFile& file, const Tree& condition)
{
    static const QRegularExpression testing(
        R"(^(cfg!\((test|debug_assertions)\)|Rails\.env\.test\?|Mix\.env\(\) == :test|)"
        R"(process\.env\.NODE_ENV ===? .test.)$)");
    return condition.range.length < 40 && file.textOf(condition).contains(testing);
}

/// Whether `branch` is Python's `assert` of something other than a count or the time.
bool isSanityCheck(const SourceFile& file, const Tree& branch)
{
    static const QRegularExpression clock(R"(\b(time|monotonic|now)\(\))");
    return file.text().mid(branch.range.start, 6) == u"assert" && !namesRetries(branch) &&
           !file.textOf(branch).contains(clock);
}

/// Whether `branch` only logs now and then, and notes when it did.
bool onlyPacesLog(CodeSurvey& survey, const Tree& branch)
{
    static const QRegularExpression note(R"(\b(last|next) (\w+ )?(log|warn|report|print))");
    const auto notes = [](const Tree& each) {
        return each.kind == Kind::Assign && wordsOf(each.children[0].text).contains(note);
    };
    const std::vector<Tree>& body = branch.children[1].children;
    return branch.children[2].children.empty() && std::ranges::any_of(body, notes) &&
           std::ranges::all_of(body, [&](const Tree& each) {
               return notes(each) || (each.kind == Kind::Call && survey.isQuiet(each));
           });
}

/// The `delay` of `if (delay > 0) sleep(delay)`, where the test changes nothing; or null.
const Tree* sleptIfPositive(CodeSurvey& survey, const Tree& branch)
{
    const Tree& test = branch.children[0];
    const Tree& body = branch.children[1];
    const bool fits = test.kind == Kind::Infix && test.text == u">" &&
                      test.children[0].kind == Kind::Name &&
                      test.children[1].kind == Kind::Number && test.children[1].value == 0 &&
                      body.children.size() == 1 && body.children[0].kind == Kind::Call &&
                      branch.children[2].children.empty() && survey.traitsOf(body).waits &&
                      code::pathsIn(body).contains(test.children[0].text);
    return fits ? test.children.data() : nullptr;
}

bool onlyAssigns(const Tree& branch)
{
    return branch.kind != Kind::Block || std::ranges::all_of(branch.children, [](const Tree& each) {
               return each.kind == Kind::Assign;
           });
}

/// Whether `test` itself does the work, as in `if let Err(error) = listen().await`.
bool awaitsWork(CodeSurvey& survey, const Tree& test)
{
    return std::ranges::any_of(code::nodesOf(test), [&](const Tree* node) {
        return node->isAwaited && survey.traitsOf(*node).operates;
    });
}

} // namespace

Symbol Machine::evaluate(const Tree& tree)
{
    if (m_jump != Jump::None)
        return {};
    if (++m_steps > mostSteps || !m_survey.spend()) {
        m_isOverwhelmed = true;
        m_jump = Jump::Halt;
        return {};
    }
    if (m_depth > deepestRun) {
        const QString problem = Tr::tr("The code is nested too deeply.");
        refuse(problem);
        return Symbol::unknown(problem);
    }
    const QScopedValueRollback deeper(m_depth, m_depth + 1);
    return evaluateKind(tree);
}

Symbol Machine::evaluateKind(const Tree& tree)
{
    switch (tree.kind) {
    case Kind::Number:
        return Symbol::of({code::number(tree.value), tree.type.value_or(m_language.integer)});
    case Kind::Text:
        return {Symbol::Is::Text, {}, tree.text};
    case Kind::Name:
        return orDefault(tree, reference(tree));
    case Kind::Member:
    case Kind::Index:
        return orDefault(tree, member(tree));
    case Kind::Call:
        return isLoop(tree) && tree.children[0].text != u"find" ? skipLoop(tree) : call(tree);
    case Kind::Keyword:
    case Kind::Spread:
        return evaluate(tree.children[0]);
    case Kind::List:
    case Kind::Object:
        return collection(tree);
    case Kind::Prefix:
        return prefixed(tree);
    case Kind::Infix:
        return infixed(tree);
    case Kind::Cast: {
        const Symbol value = evaluate(tree.children[0]);
        const std::optional<Value> number = numberOf(value);
        return number && tree.type ? checked(code::cast(m_draft, *number, *tree.type)) : value;
    }
    case Kind::If:
        return branch(tree);
    case Kind::Block: {
        const Symbol value = block(tree);
        // In Rust, `?` and `return` leave only the `async` block that they stand in.
        if (!tree.isAwaited || m_jump != Jump::Return)
            return value;
        m_jump = Jump::None;
        return m_carried;
    }
    case Kind::Assign:
    case Kind::Declare:
        return assign(tree);
    case Kind::Function:
        return {.is = Symbol::Is::Function, .node = &tree};
    case Kind::Loop:
    case Kind::DoLoop:
    case Kind::ForEach:
        return skipLoop(tree);
    case Kind::Return:
        return jump(Jump::Return, tree);
    case Kind::Break:
        return jump(Jump::Break, tree);
    case Kind::Continue:
        return jump(Jump::Continue, tree);
    case Kind::Retry:
        return jump(Jump::Again, tree);
    case Kind::Throw:
        return jump(Jump::Throw, tree);
    case Kind::Try:
        return attempt(tree);
    case Kind::Switch:
        return tree.text == u"select" ? select(tree) : choose(tree);
    case Kind::Unknown: {
        if (tree.text == u"comparison_chain")
            return chained(tree);
        const CodeSurvey::CodeTraits traits = m_survey.traitsOf(tree);
        const QString problem =
            Tr::tr("The code in line %1 is not understood.").arg(m_file.lineOf(tree));
        static const QStringList grave{"ERROR", "depth", "fallthrough", "goto_statement", "redo"};
        if (!m_isBefore && (traits.waits || traits.jumps || grave.contains(tree.text)))
            refuse(problem);
        for (const Tree& child : tree.children) {
            if (traits.assigns || traits.waits)
                evaluate(child);
        }
        return {.is = Symbol::Is::Unknown,
                .text = problem,
                .isInert = !traits.assigns && !namesRetries(tree)};
    }
    default:
        return {};
    }
}

Symbol Machine::jump(Jump kind, const Tree& tree)
{
    Symbol value;
    if (kind == Jump::Throw) {
        // What is thrown is no operation. Its name tells which handler takes it.
        const Tree* thrown = tree.children.empty() ? &tree : &tree.children[0];
        while (thrown->kind == Kind::List && !thrown->children.empty())
            thrown = &thrown->children[0];
        const Tree& callee = calleeOf(*thrown);
        value = Symbol::unknown(callee.text == u"new" && !callee.children.empty()
                                    ? callee.children[0].text
                                    : callee.text);
    } else if (!tree.children.empty()) {
        value = evaluate(tree.children[0]);
    }
    if (m_jump == Jump::None) {
        m_jump = kind;
        m_jumpNode = &tree;
        m_carried = value;
    }
    return {};
}

Symbol Machine::block(const Tree& tree)
{
    // A block that is a statement is mostly several declarations, or a heading and its body.
    const Tree* parent = m_file.parentOf(tree);
    const bool isScope = !parent || parent->kind != Kind::Block || !onlyAssigns(tree);
    if (isScope)
        m_shadowed.emplace_back();
    const bool suppresses = m_language.id == u"python" && isSuppressing(tree);
    const QScopedValueRollback guarded(m_tries, m_tries + (suppresses ? 1 : 0));
    Symbol value;
    for (const Tree& statement : tree.children | std::views::drop(suppresses ? 1 : 0)) {
        if (m_jump != Jump::None)
            break;
        value = evaluate(statement);
        if (m_jump == Jump::Again && m_cycle.is == Cycle::Is::Recursion)
            stepAfterCall(std::span(&statement + 1, tree.children.data() + tree.children.size()));
    }
    if (suppresses && m_jump == Jump::Throw)
        m_jump = Jump::None;
    if (isScope) {
        m_path.variables.insert(m_shadowed.back());
        m_shadowed.pop_back();
    }
    return value;
}

/// Whether the If `branch` only prepares the attempt or tidies up after it.
bool Machine::isMinor(const Tree& branch)
{
    const CodeSurvey::CodeTraits all = m_survey.traitsOf(branch);
    if (m_isBefore || all.waits || all.jumps || all.throws || all.steps ||
        m_file.parentOf(branch)->kind != Kind::Block)
        return false;
    const bool hasElse = !branch.children[2].children.empty();
    const bool hasTried = std::ranges::find(m_path.events, TurnEvent::Is::Attempt,
                                            &TurnEvent::is) != m_path.events.end();
    const bool isLast = &branch == &m_file.parentOf(branch)->children.back();
    if ((all.operates && !hasElse && !hasTried && isLast) ||
        (isLast && (m_language.optionalBrackets || m_language.id == u"rust")) ||
        m_cycle.is == Cycle::Is::Interval)
        return false;
    const SourceFile::Nodes inside = code::nodesOf(branch);
    m_survey.spend(std::ssize(inside) / 4);
    return std::ranges::none_of(inside, [this](const Tree* node) {
        if (node->kind != Kind::Assign || node->text == u"let")
            return false;
        const QString name = code::pathOf(node->children[0]);
        const Tree& value = node->children[1];
        return name.isEmpty() || value.kind == Kind::Number || value.kind == Kind::Name ||
               value.kind == Kind::Null ||
               m_path.variables.value(keyOf(node->children[0], true)).is == Symbol::Is::Number ||
               std::ranges::any_of(std::array{Word::Delay, Word::Limit, Word::Transient,
                                              Word::Success, Word::Ready, Word::Failure,
                                              Word::Position},
                                   [&](Word word) { return sounds(word, name); });
    });
}

/// Whether the If `branch` only replaces a constant by a setting from outside, where that is set.
/// The constant is then noted as its default.
bool Machine::keepsDefault(const Tree& branch)
{
    const Tree& test = branch.children[0];
    const std::vector<Tree>& body = branch.children[1].children;
    if ((test.text != u">" && test.text != u"!=") || test.kind != Kind::Infix ||
        test.children[1].kind != Kind::Number || test.children[1].value != 0 ||
        !branch.children[2].children.empty() || body.size() != 1 || body[0].kind != Kind::Assign ||
        test.children[0].kind != Kind::Member ||
        code::pathOf(body[0].children[1]) != code::pathOf(test.children[0]))
        return false;
    const Symbol setting = evaluate(test.children[0]);
    const Symbol fallback = evaluate(body[0].children[0]);
    if (setting.is != Symbol::Is::Outside || !fallback.isScalar() || fallback.varies())
        return false;
    store(body[0].children[0], assumed(setting, fallback, branch), false);
    return true;
}

Symbol Machine::branch(const Tree& tree)
{
    if (asksIfTesting(m_file, tree.children[0]))
        return evaluate(tree.children[2]);
    if (isSanityCheck(m_file, tree) || onlyPacesLog(m_survey, tree))
        return {};
    const CodeSurvey::CodeTraits all = m_survey.traitsOf(tree);
    const CodeSurvey::CodeTraits yes = m_survey.traitsOf(tree.children[1]);
    const CodeSurvey::CodeTraits no = m_survey.traitsOf(tree.children[2]);
    const bool recurs = m_cycle.is == Cycle::Is::Recursion && m_survey.reaches(tree, *m_cycle.node);
    const bool acts = recurs || yes.waits || no.waits || yes.jumps || no.jumps || yes.throws ||
                      no.throws || yes.operates || no.operates;
    const bool givesValue = isUsed(m_file, tree);
    if (!acts && !givesValue && !all.assigns && !all.steps && !all.waits &&
        (m_isBefore || !awaitsWork(m_survey, tree.children[0])))
        return {};

    if (!m_isBefore && keepsDefault(tree))
        return {};
    if (const Tree* name = m_isBefore ? nullptr : sleptIfPositive(m_survey, tree)) {
        if (const Symbol delay = evaluate(*name); delay.varies() && delay.value.term.low >= 0)
            return evaluate(tree.children[1]);
    }

    const bool hadGuessed = std::exchange(m_hasGuessed, false);
    const bool wasMinor = std::exchange(m_isMinor, m_isMinor || (!recurs && isMinor(tree)));
    const Symbol test = evaluate(tree.children[0]);
    const bool isSkipped = std::exchange(m_isMinor, wasMinor);
    if (!m_isBefore && !acts && test.isTruth() && test.varies() && !test.value.term.drawn &&
        onlyAssigns(tree.children[1]) && onlyAssigns(tree.children[2])) {
        const Variables before = m_path.variables;
        const Symbol joined = joinBranches(tree, test.value.term);
        if (joined.is != Symbol::Is::Unknown)
            return joined;
        m_path.variables = before;
    }
    m_isMinor = isSkipped;
    const bool isYes = isTrue(test);
    m_isMinor = wasMinor;
    if (std::exchange(m_hasGuessed, hadGuessed))
        return joinBranches(tree, {});
    return evaluate(tree.children[isYes ? 1 : 2]);
}

/// Runs both branches, and leaves each variable as the choice between them by `test`. Unknown if
/// that cannot be written. Without a test, as before the loop, a constant stands for a default.
Symbol Machine::joinBranches(const Tree& tree, const std::optional<Term>& test)
{
    const QScopedValueRollback inBranch(m_branches, m_branches + 1);
    const Variables before = m_path.variables;
    const Symbol yes = evaluate(tree.children[1]);
    const bool yesLeaves = std::exchange(m_jump, Jump::None) != Jump::None;
    const Variables ifYes = std::exchange(m_path.variables, before);
    const Symbol no = evaluate(tree.children[2]);
    const bool noLeaves = std::exchange(m_jump, Jump::None) != Jump::None;
    if (yesLeaves || noLeaves) {
        if (noLeaves)
            m_path.variables = ifYes;
        m_hasGuessed |= !m_calls.empty();
        return noLeaves ? yes : no;
    }

    const auto join = [&](const QString& name, const Symbol& a, const Symbol& b) {
        if (a.signature() == b.signature())
            return a;
        if (!test) {
            // Before the loop, a number varies only if it needs a value from outside.
            const auto isOpen = [](const Symbol& each) {
                return each.is == Symbol::Is::Outside || (each.varies() && !each.value.term.drawn);
            };
            const Symbol& fixed = isOpen(a) ? b : a;
            if (isOpen(a) != isOpen(b) && fixed.is == Symbol::Is::Object)
                return assumedDefault(name, fixed, tree);
            const Symbol& open = isOpen(a) ? a : b;
            const bool isDefault =
                isOpen(a) != isOpen(b) && fixed.isScalar() && !std::isinf(fixed.value.term.low);
            const bool isClamp =
                tree.children[0].text.startsWith(u'>') && &fixed == &a && !a.value.term.is(0);
            const QString setting = name.isEmpty() ? m_file.textOf(tree.children[0]) : name;
            return isDefault && !isClamp
                       ? assumed(open.isScalar() ? Symbol::outside(setting) : open, fixed, tree)
                   : name.isEmpty() ? Symbol::unknown({})
                                    : Symbol::outside(name);
        }
        if (!a.isScalar() || !b.isScalar())
            return Symbol::unknown({});
        Value value = code::applyChoice(m_draft, {*test, code::Type::Bool}, a.value, b.value);
        const Term simple = either(*test, a.value.term, b.value.term);
        if (simple.level == Term::Atom && a.value.isTime == b.value.isTime)
            value.term = simple;
        if (simple.text.startsWith("min(") &&
            readsClock(a.value.term) != readsClock(b.value.term)) {
            m_path.clip = (readsClock(a.value.term) ? a : b).value.term;
            return readsClock(a.value.term) ? b : a;
        }
        return readsClock(*test) ? Symbol::unknown({}) : checked(value);
    };
    Variables all = m_path.variables;
    all.insert(ifYes);
    m_survey.spend(all.size() / 8);
    for (auto each = all.cbegin(); each != all.cend(); ++each) {
        const QString& key = each.key();
        const auto side = [&](const Variables& variables) {
            return variables.value(key, m_path.inputs.value(key, *each));
        };
        const bool isOneSided =
            ifYes.contains(key) != m_path.variables.contains(key) && !m_path.inputs.contains(key);
        const Symbol value = join(bareName(key), side(ifYes), side(m_path.variables));
        if (test && (isOneSided || (value.is == Symbol::Is::Unknown && each->is != value.is)))
            return Symbol::unknown({});
        m_path.variables[key] = value;
    }
    return tree.children[1].kind == Kind::Block && m_file.parentOf(tree)->kind == Kind::Block &&
                   yes.is != no.is
               ? Symbol()
               : join({}, yes, no);
}

const Tree* Machine::handlerOf(const Tree& tree)
{
    std::vector<const Tree*> handlers;
    for (const Tree& handler : tree.children[1].children) {
        const bool isKnown = m_carried.is == Symbol::Is::Unknown && !m_carried.text.isEmpty() &&
                             m_carried.text[0].isUpper();
        if (isKnown ? catchesType(handler, m_carried.text) : !isCancellation(handler))
            handlers.push_back(&handler);
    }
    const bool isThrownHere = m_carried.is != Symbol::Is::Outcome;
    Symbol failure = isThrownHere ? Symbol{.is = Symbol::Is::Outcome, .text = "thrown"} : m_carried;
    failure.isFailure = true;
    for (const Tree* handler : handlers) {
        m_jump = Jump::None;
        const bool isTaken = isThrownHere || handler == handlers.back() ||
                             ask({.key = QString("catch %1").arg(handler->range.start),
                                  .subject = failure.origin,
                                  .rarity = 1});
        if (isTaken && !handler->text.isEmpty())
            store(*handler, failure, true);
        if (isTaken &&
            (handler->children[1].kind == Kind::Empty || isTrue(evaluate(handler->children[1]))))
            return handler;
    }
    m_jump = Jump::Throw;
    return nullptr;
}

Symbol Machine::attempt(const Tree& tree)
{
    const bool catches = !std::ranges::all_of(tree.children[1].children, isCancellation);
    Symbol value;
    {
        const QScopedValueRollback guarded(m_tries, m_tries + (catches ? 1 : 0));
        value = evaluate(tree.children[0]);
    }
    if (m_jump == Jump::Throw) {
        if (const Tree* handler = handlerOf(tree))
            value = evaluate(handler->children[2]);
        // A `retry` of its own makes this an operation that ends by itself.
        if (m_jump == Jump::Again && m_cycle.node != &tree && m_jumpNode &&
            m_jumpNode->kind == Kind::Retry)
            m_jump = Jump::Throw;
    } else if (!tree.children[2].children.empty()) {
        value = evaluate(tree.children[2]);
    }
    if (m_jump == Jump::Halt || tree.children[3].children.empty() ||
        (m_jump == Jump::Again && m_cycle.node == &tree))
        return value;
    const auto saved = std::tuple(std::exchange(m_jump, Jump::None), m_jumpNode, m_carried);
    evaluate(tree.children[3]);
    if (m_jump == Jump::None)
        std::tie(m_jump, m_jumpNode, m_carried) = saved;
    return value;
}

Symbol Machine::choose(const Tree& tree)
{
    if (m_isBefore && m_calls.empty() && m_file.parentOf(tree)->kind == Kind::Block)
        return skipLoop(tree);
    const bool hasSubject = tree.children[0].kind != Kind::Empty;
    const bool isMatch = tree.text == u"match";
    const Symbol subject = evaluate(tree.children[0]);
    for (const Tree& option : std::span(tree.children).subspan(1)) {
        const std::vector<Tree>& alternatives = option.children[0].children;
        const auto fits = [&](const Tree& each) {
            return isMatch ? match(each, subject, true)
                           : isTrue(hasSubject ? compare("==", subject, evaluate(each))
                                               : evaluate(each));
        };
        const bool isFit = alternatives.empty() || std::ranges::any_of(alternatives, fits);
        if (!isFit ||
            (option.children[1].kind != Kind::Empty && !isTrue(evaluate(option.children[1]))))
            continue;
        const Symbol value = evaluate(option.children[2]);
        if (m_jump == Jump::Break && tree.text == u"switch" && m_jumpNode->text.isEmpty())
            m_jump = Jump::None;
        return value;
    }
    // Where no pattern fits, the answers contradict each other, or the program crashes.
    if (isMatch && m_jump == Jump::None && m_language.id != u"python") {
        m_jump = Jump::Throw;
        m_carried = Symbol::unknown("MatchError");
    }
    return {};
}

/// Runs `loop` as one sleep, if it only sleeps a number of equal slices so that it can be stopped.
bool Machine::sleepsInSlices(const Tree& loop)
{
    const bool isEach = loop.kind == Kind::ForEach && loop.children[1].kind == Kind::Call;
    if ((!isEach && !isCounted(loop)) || !m_survey.traitsOf(loop).waits)
        return false;
    const std::vector<Tree>& body = loop.children[isEach ? 2 : 3].children;
    const QString& counter = isEach ? loop.children[0].text : loop.children[1].children[0].text;
    const auto onlyStops = [this](const Tree& statement) {
        if (statement.kind == Kind::Call)
            return sounds(Word::Stopped, statement.children[0].text);
        return statement.kind == Kind::If && statement.children[2].children.empty() &&
               (m_survey.traitsOf(statement).jumps || m_survey.traitsOf(statement).throws) &&
               !m_survey.traitsOf(statement).waits &&
               std::ranges::any_of(code::pathsIn(statement.children[0]), [](const QString& path) {
                   return sounds(Word::Stopped, path) || sounds(Word::Running, bareName(path)) ||
                          sounds(Word::Signal, path);
               });
    };
    const auto slice = std::ranges::find_if_not(body, onlyStops);
    if (slice == body.end() || !m_survey.isSleep(*slice) ||
        !std::all_of(slice + 1, body.end(), onlyStops) || code::pathsIn(*slice).contains(counter))
        return false;
    const std::optional<Sequence> slices =
        isEach ? countingSequence(loop.children[1])
               : span(evaluate(loop.children[0].children[0].children[1]),
                      evaluate(loop.children[1].children[1]),
                      evaluate(loop.children[2].children[0].children[1].children[1]), false);
    if (!slices || !slices->count || !slices->count->isScalar())
        return false;
    const Term& exact = slices->count->value.term;
    const Term count = slices->step.value.term.is(1) ? exact : code::call("ceil", {exact});
    const std::size_t known = m_path.events.size();
    evaluate(*slice);
    if (m_path.events.size() > known && m_path.events.back().is == TurnEvent::Is::Sleep)
        m_path.events.back().term = code::infix(
            "*", count.isConstant() ? code::number(count.low) : count, m_path.events.back().term);
    return true;
}

/// An inner loop is one operation, after which what it assigns is unknown.
Symbol Machine::skipLoop(const Tree& tree)
{
    if (!m_isBefore && sleepsInSlices(tree))
        return {};
    const SourceFile::Nodes inside = code::nodesOf(tree);
    m_survey.spend(std::ssize(inside));
    const QString problem =
        Tr::tr("It depends on the inner loop in line %1.").arg(m_file.lineOf(tree));
    // A loop that only searches what an operation gave tells how that operation went.
    const bool searches =
        !m_isBefore && tree.kind == Kind::ForEach && !m_survey.traitsOf(tree).operates;
    const Symbol searched = searches ? evaluate(tree.children[1]) : Symbol();
    const QString origin =
        searched.is == Symbol::Is::Outcome ? searched.origin : m_survey.identityOf(tree);
    bool leaves = false;
    for (const Tree* node : inside) {
        leaves |= node->kind == Kind::Return;
        if (node->kind != Kind::Assign || node->text == u"let")
            continue;
        const QString key = keyOf(node->children[0], true);
        const Symbol old = m_path.variables.value(key);
        if (m_isBefore)
            set(key, Symbol::outside(bareName(key)));
        else if (old.isTruth() || old.is != Symbol::Is::Number)
            set(key, {Symbol::Is::Outcome, {}, key, bareName(key), origin});
        // An inner loop that does work may reset a count when it makes progress. A failing attempt
        // makes none, so such a reset is ignored. Any other change makes the number unknown.
        else if (code::pathsIn(node->children[1]).contains(code::pathOf(node->children[0])) ||
                 !m_survey.traitsOf(tree).operates)
            set(key, Symbol::unknown(problem));
    }
    const bool isSearch = searched.is == Symbol::Is::Outcome;
    // A loop that only sleeps is a wait of unknown length.
    if (!m_isBefore && m_survey.traitsOf(tree).waits && !m_survey.traitsOf(tree).operates)
        sleep(Symbol::unknown(problem), tree);
    if (m_isBefore || (!isSearch && !m_survey.traitsOf(tree).operates))
        return Symbol::unknown(problem);
    const Symbol result = isSearch ? searched : operation({tree, "loop", {}});
    if (leaves && m_jump == Jump::None && isTrue(result.part(isSearch ? "found" : "finishes")))
        m_jump = Jump::Return;
    m_jumpNode = m_jump == Jump::Return ? &tree : m_jumpNode;
    return result;
}

/// `Ok(x)`, `{:error, e}`, `None`.
bool Machine::matchVariant(const QString& variant, const Tree* inner, const Symbol& value)
{
    const QString word = variant.toLower();
    const bool isGood = word == u"ok" || word == u"some";
    const bool isResult = word == u"ok" || word == u"err" || word == u"error";
    bool fits = false;
    if (value.is != Symbol::Is::Outcome && value.is != Symbol::Is::Outside &&
        value.is != Symbol::Is::Unknown)
        fits = isResult ? isGood : isNull(value) != isGood;
    else if (isResult && value.isFailure)
        fits = !isGood;
    else if (isResult)
        fits = askAbout(value, {"fails", {}, Sense::Failure, Sense::Success}) != isGood;
    else if (word == u"some" || word == u"none")
        fits = isNull(value) != isGood;
    else
        fits = isTrue(compare("==", value, {Symbol::Is::Text, {}, variant}));
    Symbol content =
        value.is == Symbol::Is::Outcome ? value.part(isGood ? "value" : "reason") : value;
    content.isFailure = isResult && !isGood;
    content.isPart = !isGood;
    return fits && (!inner || match(*inner, content, true));
}

bool Machine::matchItems(const Tree& pattern, const Symbol& value, bool isTest)
{
    const std::vector<Tree>& parts = pattern.children;
    // Ruby's `(a, b) = 1, 2`
    if (m_language.id == u"ruby" && parts.size() == 1 && parts[0].kind == Kind::List)
        return matchItems(parts[0], value, isTest);
    const bool isList = value.is == Symbol::Is::List;
    if (!isList && isTest && !parts.empty() && parts[0].kind == Kind::Text)
        return matchVariant(parts[0].text, parts.size() > 1 ? &parts[1] : nullptr, value);
    const bool hasRest =
        !parts.empty() && (parts.back().kind == Kind::Spread ||
                           (parts.back().kind == Kind::Infix && parts.back().text == u"|"));
    if (hasRest && isList) {
        // `[first, ...rest]`, or Elixir's `[first | rest]`
        const bool isSpread = parts.back().kind == Kind::Spread;
        if (parts.size() != (isSpread ? 2 : 1)) {
            refuse(Tr::tr("It changes a list as it goes, which is not understood."));
            return false;
        }
        if (isTest && !isTrue(compare(">", lengthOf(value), Symbol::of({}))))
            return false;
        Symbol rest = value;
        rest.taken =
            operate("+", Symbol::of(value.taken.value_or(Value{})), Symbol::of({code::number(1)}))
                .value;
        return match(isSpread ? parts[0] : parts[0].children[0], itemOf(value, Symbol::of({})),
                     isTest) &&
               match(parts.back().children.back(), rest, isTest);
    }
    if (isTest && isList &&
        !isTrue(compare("==", lengthOf(value),
                        Symbol::of({code::number(static_cast<double>(parts.size()))}))))
        return false;
    // Rust's `()` is the one value of its type.
    if (isTest && parts.empty() && !isList)
        return m_language.id == u"rust" || isTrue(partOf(value, "empty"));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Symbol item = isList && i < value.items.size() ? value.items[i] : Symbol();
        if (!isList) {
            // Go's last result tells whether the call failed, as a lone one would.
            const bool isWhole = m_language.id == u"go" && i + 1 == parts.size();
            item = isWhole ? value : partOf(value, QString::number(i));
            // `_, ok := err.(Fatal)` asks for one kind of error.
            if (isWhole && isError(value) &&
                m_file.parentOf(pattern)->children.back().kind == Kind::Name)
                item = value.part("kind of error");
        }
        // As after `ctx, cancel := …`, the variable's name is all that is known of it.
        if (m_isBefore && item.is == Symbol::Is::Outside && parts[i].kind == Kind::Name)
            item.text = parts[i].text;
        if (!match(parts[i], item, isTest))
            return false;
    }
    return true;
}

/// Binds the names in `pattern`. Unless `isTest`, it is known to fit.
bool Machine::match(const Tree& pattern, const Symbol& value, bool isTest)
{
    const std::vector<Tree>& parts = pattern.children;
    switch (pattern.kind) {
    case Kind::Name:
        if (isTest && (pattern.text == u"true" || pattern.text == u"false"))
            return isTrue(value) == (pattern.text == u"true");
        if (isTest && pattern.text == u"None")
            return matchVariant(pattern.text, nullptr, value);
        if (isTest && !pattern.text.isEmpty() &&
            (pattern.text[0].isUpper() || pattern.text[0] == u'@'))
            return isTrue(compare("==", value, evaluate(pattern)));
        store(pattern, value,
              m_file.enclosing(pattern, Kind::Assign) == nullptr ||
                  m_file.enclosing(pattern, Kind::Assign)->text == u"let" || isTest);
        return true;
    case Kind::Member:
    case Kind::Index:
        if (isTest)
            return isTrue(compare("==", value, evaluate(pattern)));
        store(pattern, value, false);
        return true;
    case Kind::List:
        return matchItems(pattern, value, isTest);
    case Kind::Object:
        // Elixir's `%Record{}` tells a result from `nil`.
        if (isTest && parts.empty() && value.is == Symbol::Is::Outcome)
            return !isNull(value);
        return std::ranges::all_of(parts, [&](const Tree& part) {
            return part.kind != Kind::Keyword ||
                   match(part.children[0], partOf(value, part.text), isTest);
        });
    case Kind::Assign: {
        const bool isUnset = value.is == Symbol::Is::Null || value.is == Symbol::Is::Outside;
        store(parts[0], isUnset ? assumed(value, evaluate(parts[1]), pattern) : value, true);
        return true;
    }
    case Kind::Call:
        return matchVariant(parts[0].text, parts.size() > 1 ? &parts[1] : nullptr, value);
    case Kind::Text:
        if (value.is == Symbol::Is::Outcome)
            return matchVariant(pattern.text, nullptr, value);
        [[fallthrough]];
    case Kind::Number:
    case Kind::Null:
    case Kind::Prefix:
        return isTrue(compare("==", value, evaluate(pattern.text == u"^" ? parts[0] : pattern)));
    case Kind::Infix:
        if (pattern.text == u"|")
            return match(parts[0], value, isTest) || match(parts[1], value, isTest);
        if (pattern.text == u"=")
            return match(parts[0], value, isTest) && match(parts[1], value, isTest);
        if (pattern.text.startsWith("..") && value.isScalar())
            return (parts[0].kind == Kind::Empty ||
                    isTrue(compare(">=", value, evaluate(parts[0])))) &&
                   (parts[1].kind == Kind::Empty ||
                    isTrue(compare(pattern.text == u".." ? "<=" : "<", value, evaluate(parts[1]))));
        [[fallthrough]];
    case Kind::Unknown:
        return !isTest || askAbout(value, {.key = m_survey.identityOf(pattern), .rarity = 1});
    default:
        return true;
    }
}

} // namespace retryscope::loops
