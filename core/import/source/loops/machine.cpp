#include "machine.h"

#include "core/base/tr.h"
#include "core/formula/compiler.h"
#include "core/import/source/loops/algebra.h"
#include "core/text/name_words.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <ranges>

namespace retryscope::loops {
namespace {

constexpr std::size_t mostPaths = 64;
constexpr std::size_t mostWorlds = 300;
/// Of variables in all the worlds of a turn together, each of which takes about 1 kB.
constexpr qsizetype mostHeld = 50'000;
/// How many statements of a block are run before the loop. Names that are set further up are looked
/// up by their definitions.
constexpr std::ptrdiff_t longestApproach = 200;

/// The variable that counts the turns of `loop`, named for what its heading says that they are.
QString positionKeyOf(const Tree& loop)
{
    const bool namesAttempts =
        namesRetries(loop.children[0]) ||
        (loop.kind == Kind::ForEach && loop.children[1].kind != Kind::Name &&
         loop.children[1].kind != Kind::Member && namesRetries(loop.children[1]));
    return namesAttempts ? "#attempt" : "#turn";
}

QString argumentKey(const Tree& function, std::size_t position)
{
    const QString& name = function.children[0].children[position].text;
    return QString("#%1.%2").arg(position).arg(name.isEmpty() ? "options" : bareName(name));
}

/// The 0 of `tries = tries || 0` at the top of `function`, for its parameter `name`; or null.
const Tree* startInBody(const Tree& function, const QString& name)
{
    for (const Tree& statement : function.children[1].children | std::views::take(4)) {
        const Tree& value = statement.kind == Kind::Assign ? statement.children[1] : statement;
        if (value.kind == Kind::Infix && (value.text == u"||" || value.text == u"??") &&
            value.children[0].text == name && value.children[1].kind == Kind::Number &&
            value.children[1].value <= 1)
            return &value.children[1];
    }
    return nullptr;
}

/// Whether the numbers that `loop` goes through say what to work on, as ports and channels do.
bool namesWork(const Tree* loop)
{
    static const QRegularExpression work(R"(\b(channel|port|id|page|version|baud|pid|shard)$)");
    return loop && loop->kind == Kind::ForEach && wordsOf(loop->children[0].text).contains(work);
}

const Tree& collectionOf(const Tree& loop)
{
    if (loop.kind == Kind::ForEach)
        return loop.children[1];
    // Elixir's `Enum.each(list, fn)`, or Ruby's `list.each do`.
    const Tree& callee = loop.children[0];
    return code::pathOf(callee).startsWith("Enum.") ? loop.children[1] : loop;
}

} // namespace

Machine::Machine(CodeSurvey& survey, code::Draft& draft)
    : m_survey(survey), m_file(survey.file()), m_draft(draft), m_language(draft.language())
{
    m_draft.reserve(builtInNames());
}

World Machine::explore(const Answers& answers, const Variables& start, const Steps& run)
{
    World world{answers, {}};
    m_answers = &answers;
    m_sides.clear();
    do {
        m_path = {.variables = start};
        m_written.clear();
        m_draws.clear();
        m_later.clear();
        m_jump = Jump::None;
        m_hasSlept = m_isCleared = m_isAgain = false;
        run();
        world.paths.push_back(std::move(m_path));
        m_isOverwhelmed |= world.paths.size() > mostPaths;
        // Depth first: the last test that went to “yes” goes to “no” next.
        m_sides.resize(world.paths.back().tests.size());
        while (!m_sides.empty() && !m_sides.back())
            m_sides.pop_back();
        if (!m_sides.empty())
            m_sides.back() = false;
    } while (!m_sides.empty() && !m_isOverwhelmed);
    m_answers = nullptr;
    return world;
}

std::vector<World> Machine::exploreAll(const Variables& start, const Steps& run)
{
    std::vector<World> worlds;
    qsizetype held = 0;
    const qint64 lastStep = m_steps + mostSteps / 8;
    const bool isLikely =
        !m_cycle.node || m_cycle.is == Cycle::Is::Rescue ||
        (m_cycle.is != Cycle::Is::Repeat && m_survey.traitsOf(*m_cycle.node).waits);
    for (QList<Answers> pending{Answers()}; !pending.isEmpty() && !m_isOverwhelmed;) {
        Answers answers = pending.takeFirst();
        // The search is breadth first, by the number of “yes” answers, so stopping here leaves out
        // only the rarest worlds.
        if (worlds.size() > (isLikely ? mostWorlds : mostWorlds / 8) || m_steps > lastStep) {
            constexpr int ordinary = 3;
            m_isOverwhelmed |=
                !isLikely || !m_cycle.node || std::ranges::count(answers, true) <= ordinary;
            break;
        }
        worlds.push_back(explore(answers, start, run));
        for (const Path& path : worlds.back().paths)
            held += path.variables.size() + path.inputs.size();
        m_isOverwhelmed |= held > mostHeld;
        for (const OpenQuestion& question : worlds.back().questions()) {
            if (answers.contains(question.key) || question.about == OpenQuestion::About::Clock ||
                question.about == OpenQuestion::About::Spent)
                continue;
            answers[question.key] = true;
            pending << answers;
            answers[question.key] = false;
        }
    }
    return worlds;
}

bool Machine::ask(OpenQuestion question)
{
    if (m_isBefore || !m_answers) {
        m_hasGuessed = true;
        return false;
    }
    question.answer = m_answers->value(question.key);
    if (m_isMinor && question.about != OpenQuestion::About::Clock &&
        question.about != OpenQuestion::About::Spent)
        return question.answer;
    if (m_jump == Jump::None)
        m_path.questions.push_back(question);
    return question.answer;
}

bool Machine::holds(const Term& test)
{
    if (test.low > 0 || test.high < 0 || test.is(0))
        return !test.is(0);
    if (m_isBefore || m_jump != Jump::None)
        return ask({});
    if (readsClock(test)) {
        if (const std::optional<bool> side = resultIfInstant(m_draft, test)) {
            m_path.timesAttempt = true;
            return *side;
        }
        const std::optional<ClockTest> clock = clockTestOf(m_draft, test);
        if (!clock)
            refuse(Tr::tr("It uses the clock in a way that is not understood."));
        const QString key = fingerprintOf(m_draft, test);
        m_path.events.push_back({TurnEvent::Is::ClockTest, key, test});
        return ask({key, OpenQuestion::About::Clock}) == (!clock || clock->holdsWhenLate);
    }
    for (const auto& [known, side] : m_path.tests) {
        if (known.text == test.text && !test.drawn)
            return side;
    }
    if (m_sides.size() == m_path.tests.size())
        m_sides.push_back(true);
    return m_path.tests.emplace_back(test, m_sides[m_path.tests.size()]).second;
}

void Machine::refuse(const QString& problem, const QString& missing)
{
    if (m_path.problem.isEmpty())
        m_path.problem = problem;
    if (!missing.isEmpty())
        m_path.missing << missing;
}

Path Machine::approach(const Cycle& cycle, const Tree* caller)
{
    static const QRegularExpression setsTrue(R"(^(T\.let\()?true\b)");
    m_cycle = cycle;
    const QScopedValueRollback before(m_isBefore, true);
    const SourceFile::Nodes inside = code::nodesOf(*cycle.node);
    m_survey.spend(std::ssize(inside));
    for (const Tree* node : inside) {
        const bool isBare = m_language.optionalBrackets && node->kind == Kind::Member;
        if (node->kind == Kind::Call || isBare ||
            (m_language.optionalBrackets && node->kind == Kind::Name))
            m_operations << m_survey.identityOf(*node);
        // A helper that adds a timeout is followed, to the attempt inside it.
        if (node->kind == Kind::Call && sounds(Word::Delay, node->children[0].text) &&
            !m_survey.isSleep(*node)) {
            for (const Tree* helper : m_survey.targetsOf(*node)) {
                for (const Tree* inner : code::nodesOf(*helper)) {
                    if (inner->kind == Kind::Call && m_survey.spend())
                        m_operations << m_survey.identityOf(*inner);
                }
            }
        }
    }
    SourceFile::Nodes line{cycle.node};
    while (const Tree* parent = m_file.parentOf(*line.back()))
        line.push_back(parent);
    // The statements at the top of a file matter only to a loop that stands among them.
    const auto isFunction = [](const Tree* each) {
        return each->kind == Kind::Function && !each->isBlock;
    };
    while (std::ranges::any_of(line, isFunction) && !isFunction(line.back()))
        line.pop_back();

    m_path = {};
    for (std::size_t i = line.size() - 1; i > 0; --i)
        approachWithin(*line[i], *line[i - 1], caller);
    if (cycle.is == Cycle::Is::Recursion) {
        m_path.events.clear();
        bindCallerArguments(*cycle.node, caller, true);
    } else if (cycle.is == Cycle::Is::Handler) {
        m_path.events.clear();
        bindCallerArguments(*cycle.node, caller, false);
    }
    const std::vector<TurnEvent> events = m_path.events;
    // `tries ||= 0` and `tries = (tries || 0) + 1` start the count from inside the loop.
    for (const Tree* node : inside) {
        startStatics(*node);
        const Tree* value = node->kind == Kind::Assign ? &node->children[1] : nullptr;
        if (value && value->kind == Kind::Infix && value->text == u"+")
            value = value->children.data();
        if (value && value->kind == Kind::Infix && (value->text == u"||" || value->text == u"??") &&
            (m_language.zeroIsTrue || (sounds(Word::Count, node->children[0].text) &&
                                       !m_file.definitionOf(value->children[0]))) &&
            !code::pathOf(node->children[0]).isEmpty() &&
            code::pathOf(value->children[0]) == code::pathOf(node->children[0]) &&
            !m_path.variables.contains(keyOf(node->children[0], true)))
            store(node->children[0], evaluate(value->children[1]), false);
        // Ruby's `nil.to_i` is 0.
        else if (value && calleeOf(*value).text == u"to_i" &&
                 calleeOf(*value).kind == Kind::Member &&
                 ownerOf(*value) == code::pathOf(node->children[0]) &&
                 !m_file.definitionOf(calleeOf(*value).children[0]) &&
                 !m_path.variables.contains(keyOf(node->children[0], true)))
            store(node->children[0], Symbol::of({code::number(0), m_language.integer}), false);
        // A flag such as `@retried` is nil until the handler sets it.
        else if (value && cycle.is == Cycle::Is::Rescue &&
                 sounds(Word::Retry, node->children[0].text) &&
                 m_file.textOf(*value).contains(setsTrue) &&
                 !m_path.variables.contains(keyOf(node->children[0], true)))
            store(node->children[0], Symbol::truth(false), false);
    }
    // `@client ||= connect` has made no attempt yet.
    m_path.events = events;
    m_path.inputs.clear();
    return m_path;
}

/// Gives PHP's static variables their first values: that of `node`, or of a function that it calls.
void Machine::startStatics(const Tree& node)
{
    if (isStaticLocal(m_file, node))
        evaluate(node);
    if (m_language.id != u"php" || node.kind != Kind::Call)
        return;
    for (const Tree* helper : m_survey.targetsOf(node)) {
        for (const Tree& statement : helper->children[1].children) {
            if (isStaticLocal(m_file, statement))
                evaluate(statement);
        }
    }
}

/// Runs what comes before `child` in `parent`.
void Machine::approachWithin(const Tree& parent, const Tree& child, const Tree* caller)
{
    const auto run = [this](const Tree& tree) {
        evaluate(tree);
        m_jump = Jump::None;
    };
    if (parent.kind == Kind::Function) {
        // What `go func() {…}()` does follows at once on what came before it.
        if (!parent.isBlock && &calleeOf(*m_file.parentOf(parent)) != &parent)
            m_path.events.clear();
        bindCallerArguments(parent, caller, false);
    } else if (parent.kind == Kind::Block) {
        const Tree* first = &child - std::min(&child - parent.children.data(), longestApproach);
        m_shadowed.clear();
        for (const Tree& statement : std::span(first, &child)) {
            // The same call further up is other work, and not the first attempt.
            constexpr int nearby = 4;
            if (&child - &statement >= nearby)
                m_path.events.clear();
            run(statement);
        }
    } else if (parent.kind == Kind::If ||
               (parent.kind == Kind::Try && &child == &parent.children[1])) {
        run(parent.children[0]);
    } else if (parent.kind == Kind::Assign && child.kind == Kind::Function) {
        run(parent);
    } else if (isLoop(parent)) {
        if (parent.kind != Kind::Call)
            run(parent.kind == Kind::ForEach ? parent.children[1] : parent.children[0]);
        if (parent.kind == Kind::ForEach)
            match(parent.children[0], Symbol::outside(m_file.textOf(parent.children[0])), false);
        m_path.events.clear();
    } else if (parent.kind == Kind::Call &&
               (child.kind == Kind::Function || child.kind == Kind::Block)) {
        Call around{parent, m_survey.calledName(parent.children[0]),
                    code::pathOf(parent.children[0])};
        // Rust's `async` block is the work itself, and must not be run twice.
        if (child.kind == Kind::Function)
            gather(around);
        else if (&child != &parent.children[1])
            around.arguments = {evaluate(parent.children[1])};
        limitTime(around);
    }
}

void Machine::bindCallerArguments(const Tree& function, const Tree* caller, bool byPosition)
{
    const SourceFile::Nodes callers = m_file.callersOf(function);
    const bool isCalled = std::ranges::find(callers, caller) != callers.end();
    // The only caller of a recursion may be a part of its circle, unless that defines it.
    const bool isSole =
        callers.size() == 1 && (!byPosition || (m_file.enclosing(function, Kind::Function) &&
                                                m_file.enclosing(*callers[0], Kind::Function) ==
                                                    m_file.enclosing(function, Kind::Function)));
    const Tree* from = isCalled ? caller : isSole ? callers[0] : nullptr;
    Symbols arguments;
    if (from) {
        const Variables saved = std::exchange(m_path.variables, {});
        const std::vector<TurnEvent> events = m_path.events;
        Call given{*from, {}, {}};
        for (const Tree& argument : argumentsOf(*from)) {
            const bool isKeyword = argument.kind == Kind::Keyword;
            if (argument.isBlock)
                continue;
            given.arguments.push_back(lookUp(isKeyword ? argument.children[0] : argument));
            given.keywords << (isKeyword ? argument.text : QString());
        }
        takeCallersDeadline(*from, given.arguments);
        arguments = argumentsFor(function, given);
        m_path.variables = saved;
        m_path.events = events;
    }
    const std::vector<Tree>& parameters = function.children[0].children;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Tree& parameter = parameters[i];
        const QString name = parameter.text.isEmpty() ? QString("options") : parameter.text;
        const bool hasDefault =
            parameter.children[0].kind != Kind::Empty && (callers.size() <= 1 || byPosition);
        Symbol value = from         ? arguments[i]
                       : hasDefault ? evaluate(parameter.children[0])
                                    : Symbol::outside(name);
        if (value.is == Symbol::Is::Unknown || value.is == Symbol::Is::Outcome ||
            (value.is == Symbol::Is::Outside && from))
            value = Symbol::outside(name);
        if (const Tree* start = byPosition && value.is == Symbol::Is::Outside
                                    ? startInBody(function, name)
                                    : nullptr)
            value = evaluate(*start);
        if (hasDefault && callers.empty())
            value = assumedDefault(name, value, parameter);
        value = kept(name, converted(value, parameter), from ? *from : parameter);
        if (byPosition)
            passArgument(i, value);
        else if (parameter.text.isEmpty())
            match(parameter.children[1], value, false);
        else
            store(parameter, value, true);
    }
}

/// A limit on the time of `call` ends the loop that it runs. In Go that goes by the first of
/// `arguments`.
void Machine::takeCallersDeadline(const Tree& call, Symbols& arguments)
{
    const Tree* limit = timeLimitOf(m_file, call);
    if (!limit)
        return;
    Call timed{*limit, m_survey.calledName(limit->children[0]), code::pathOf(limit->children[0])};
    for (const Tree& argument : argumentsOf(*limit)) {
        if (contains(argument, call))
            continue;
        timed.arguments.push_back(lookUp(argument));
        timed.keywords << QString();
    }
    // The work comes first in Python's `wait_for`.
    if (timed.name == u"wait_for")
        timed.arguments.insert(timed.arguments.begin(), Symbol());
    const Symbol made = limitTime(timed).value_or(Symbol());
    const Symbol& deadline = made.items.empty() ? made : made.items[0];
    if (deadline.is != Symbol::Is::Deadline)
        m_path.cut = m_draft.input(timed.path, code::Type::Duration).term;
    else if (m_language.id == u"go")
        arguments[0] = deadline;
    else
        m_path.cut = deadline.value.term;
}

/// Leaves `value` to the next turn of a recursion. Each number in it gets a variable of its own, so
/// that it can be seen to change.
void Machine::passArgument(std::size_t position, Symbol value)
{
    const Tree& parameter = m_cycle.node->children[0].children[position];
    const QString key = argumentKey(*m_cycle.node, position);
    if (parameter.children[1].kind == Kind::Object && m_language.isJavaScript) {
        Symbol all{.is = Symbol::Is::Object};
        for (const Tree& part : parameter.children[1].children) {
            const Symbol given = partOf(value, part.text);
            const bool hasDefault =
                part.kind == Kind::Keyword && part.children[0].kind == Kind::Assign &&
                (given.is == Symbol::Is::Null || given.is == Symbol::Is::Outside);
            all.items.push_back(
                hasDefault ? assumed(given, lookUp(part.children[0].children[1]), part) : given);
            all.keys << part.text;
        }
        value = all;
    }
    for (qsizetype i = 0; value.is == Symbol::Is::Object && i < value.keys.size(); ++i)
        set(key + u'.' + value.keys[i],
            kept(value.keys[i], std::exchange(value.items[i], {}), parameter));
    if (value.is == Symbol::Is::List)
        set(key + "#taken", Symbol::of(std::exchange(value.taken, {}).value_or(Value{})));
    set(key, kept(bareName(key), value, parameter));
}

Symbol Machine::passedArgument(std::size_t position)
{
    const QString key = argumentKey(*m_cycle.node, position);
    Symbol value = remember(key, m_path.variables.value(key));
    for (qsizetype i = 0; value.is == Symbol::Is::Object && i < value.keys.size(); ++i) {
        const QString part = key + u'.' + value.keys[i];
        value.items[i] = remember(part, m_path.variables.value(part));
    }
    return takenFrom(key, value);
}

void Machine::open(const Cycle& cycle)
{
    m_path.end = Path::End::Again;
    if (cycle.is == Cycle::Is::Loop) {
        {
            const QScopedValueRollback before(m_isBefore, true);
            m_shadowed.clear();
            for (const Tree& statement : cycle.node->children[0].children)
                evaluate(statement);
            m_jump = Jump::None;
        }
        if (cycle.node->kind == Kind::Loop)
            runHead(cycle);
    } else if (cycle.is == Cycle::Is::Each) {
        set(positionKeyOf(*cycle.node), Symbol::of({code::number(0), m_language.integer}));
        m_atStart = m_path.variables;
        if (cycle.node->children[0].text == u"reduce_while" && cycle.node->children.size() == 4)
            set("#accumulator", evaluate(cycle.node->children[2]));
        runHead(cycle);
    }
}

void Machine::runHead(const Cycle& cycle)
{
    bool goesOn = true;
    if (cycle.is == Cycle::Is::Each) {
        const Sequence sequence = turnsOf(*cycle.node);
        goesOn =
            !sequence.count ||
            isTrue(compare("<", m_path.variables[positionKeyOf(*cycle.node)], *sequence.count));
    } else if (cycle.node->children[1].kind != Kind::Empty) {
        goesOn = isTrue(evaluate(cycle.node->children[1]));
    }
    m_path.end = m_jump == Jump::Throw  ? Path::End::Throws
                 : m_jump != Jump::None ? Path::End::Returns
                 : goesOn               ? Path::End::Again
                                        : Path::End::Leaves;
}

void Machine::runBody(const Tree& body, const Tree& loop)
{
    m_carried = evaluate(body);
    const bool isOwn =
        m_jump == Jump::Continue &&
        (m_jumpNode->text.isEmpty() || m_jumpNode->text == loop.text || m_jumpNode->text == u"1");
    if (isOwn)
        m_jump = Jump::None;
}

void Machine::turn(const Cycle& cycle)
{
    const Tree& node = *cycle.node;
    switch (cycle.is) {
    case Cycle::Is::Loop:
        runBody(node.children[3], node);
        evaluate(node.children[2]);
        break;
    case Cycle::Is::Each:
        runEach(cycle);
        break;
    case Cycle::Is::Recursion: {
        Symbols arguments;
        const std::vector<Tree>& parameters = node.children[0].children;
        arguments.reserve(parameters.size());
        for (std::size_t i = 0; i < parameters.size(); ++i)
            arguments.push_back(passedArgument(i));
        invoke(clausesOf(m_file, node), arguments);
        runLater();
        break;
    }
    case Cycle::Is::Interval: {
        Call timer{node, "setTimeout", "setTimeout"};
        gather(timer);
        sleep(durationIn(timer, 1), node);
        invoke(timer.arguments[0], {});
        m_isAgain = !m_isCleared;
        break;
    }
    case Cycle::Is::Handler:
        runHandler(node);
        break;
    case Cycle::Is::Message:
        runMessage(node);
        break;
    default:
        evaluate(node);
    }
    const bool hasHead = cycle.is == Cycle::Is::Loop || cycle.is == Cycle::Is::Each;
    if (hasHead && m_jump == Jump::None)
        runHead(cycle);
    else
        m_path.end = m_jump == Jump::Again || m_isAgain ? Path::End::Again
                     : m_jump == Jump::Throw            ? Path::End::Throws
                     : m_jump == Jump::Break            ? Path::End::Leaves
                                                        : Path::End::Returns;
}

void Machine::runLater()
{
    for (std::size_t i = 0;
         i < m_later.size() && !m_isAgain && m_jump != Jump::Again && m_jump != Jump::Halt; ++i) {
        const Later later = m_later[i];
        m_jump = Jump::None;
        m_path.events.push_back({TurnEvent::Is::Sleep, {}, later.delay, later.node});
        m_hasSlept = true;
        invoke(later.function, later.arguments);
    }
}

void Machine::evaluateCall(const Tree& function, const Symbols& arguments)
{
    m_path.result = invoke({&function}, arguments);
    m_path.end = m_jump == Jump::None ? Path::End::Returns : Path::End::Throws;
}

void Machine::runEach(const Cycle& cycle)
{
    const Tree& node = *cycle.node;
    const Sequence sequence = turnsOf(node);
    const QString positionKey = positionKeyOf(node);
    const Symbol position = remember(positionKey, m_path.variables[positionKey]);
    Symbol item;
    if (sequence.list && sequence.list->is == Symbol::Is::Timer) {
        sleep(Symbol::of(sequence.list->value), node);
    } else if (sequence.list && sequence.list->is == Symbol::Is::List) {
        item = itemOf(*sequence.list, position);
    } else if (sequence.list) {
        item = *sequence.list;
    } else {
        const bool isPlain = sequence.step.value.term.text == u"1";
        // An unsigned count must not pass below zero on its way.
        const bool countsDown = sequence.step.value.term.text == u"-1";
        item = isPlain || countsDown ? position : operate("*", position, sequence.step);
        if (countsDown)
            item = operate("-", sequence.first, item);
        else if (sequence.first.is != Symbol::Is::Number || sequence.first.value.term.text != u"0")
            item = operate("+", item, sequence.first);
    }
    Symbols given{item};
    if (sequence.indexAt)
        given.insert(given.begin() + *sequence.indexAt,
                     sequence.firstIndex ? operate("+", position, *sequence.firstIndex) : position);

    if (node.kind == Kind::ForEach) {
        const Tree& pattern = node.children[0];
        const bool isPair =
            pattern.kind == Kind::List && (sequence.indexAt || collectionOf(node).text == u"range");
        match(pattern, isPair ? Symbol{.is = Symbol::Is::List, .items = given} : item, false);
        runBody(node.children[2], node);
    } else {
        const QString name = node.children[0].text;
        if (name == u"reduce_while")
            given.push_back(remember("#accumulator", m_path.variables["#accumulator"]));
        Symbol result = invoke({&node.children.back()}, given);
        if (name == u"reduce_while" && m_jump == Jump::None) {
            if (result.items.size() != 2)
                refuse(Tr::tr("It is not clear what ends the retries."));
            else if (result.items[0].text == u"cont")
                set("#accumulator", result.items[1]);
            else
                m_jump = Jump::Break;
        } else if ((name.startsWith("find") || name == u"any?") && m_jump == Jump::None &&
                   isTrue(result)) {
            m_jump = Jump::Break;
        }
    }
    set(positionKey, operate("+", position, Symbol::of({code::number(1), m_language.integer})));
}

Machine::Sequence Machine::span(const Symbol& first, const Symbol& end, const Symbol& step,
                                bool isClosed)
{
    Sequence sequence{first, step};
    if (end.is == Symbol::Is::Null)
        return sequence;
    const std::optional<Value> from = numberOf(first);
    const std::optional<Value> to = numberOf(end);
    if (!from || !to || !step.isScalar() || !step.value.term.isConstant()) {
        sequence.count = Symbol::unknown(end.text);
        return sequence;
    }
    const Term turns = code::infix("/", code::infix("-", to->term, from->term), step.value.term);
    sequence.count = Symbol::of(
        {isClosed ? code::infix("+", code::call("floor", {turns}), code::number(1)) : turns,
         code::Type::Real});
    return sequence;
}

/// `range(1, 5)`, `3.times`, `1.upto(5)` and their like.
std::optional<Machine::Sequence> Machine::countingSequence(const Tree& call)
{
    static const QStringList names{"range", "xrange", "Range",  "rangeClosed", "count",
                                   "times", "upto",   "downto", "step"};
    const Tree& callee = calleeOf(call);
    const QString& name = callee.text;
    if (!names.contains(name))
        return {};
    const auto whole = [this](double value) {
        return Symbol::of({code::number(value), m_language.integer});
    };
    Symbols x;
    if (m_language.id == u"ruby" && callee.kind == Kind::Member)
        x.push_back(evaluate(callee.children[0]));
    for (const Tree& argument : argumentsOf(call)) {
        if (argument.kind != Kind::Function)
            x.push_back(evaluate(argument.kind == Kind::Keyword ? argument.children[0] : argument));
    }
    if (name == u"count" && m_language.id == u"python")
        return span(x.empty() ? whole(0) : x[0], {}, x.size() > 1 ? x[1] : whole(1), false);
    if (x.empty())
        return {};
    if (x.size() == 1)
        return name == u"step" ? span(x[0], {}, whole(1), true)
                               : span(whole(0), x[0], whole(1), false);
    if (name == u"Range")
        return span(x[0], operate("+", x[0], x[1]), whole(1), false);
    const bool isClosed =
        m_language.id != u"python" && (name != u"range" || m_language.id == u"php");
    return span(x[0], x[1], x.size() > 2 ? x[2] : whole(name == u"downto" ? -1 : 1), isClosed);
}

/// A range is worked out once, before the first turn, whatever the turns do to its bounds.
Machine::Sequence Machine::turnsOf(const Tree& loop)
{
    const Tree& collection = collectionOf(loop);
    Variables changed;
    for (const Tree* node : code::nodesOf(collection)) {
        const QString key = keyOf(*node, false);
        if (m_atStart.value(key).isScalar() && m_path.variables.contains(key))
            changed[key] = std::exchange(m_path.variables[key], m_atStart[key]);
    }
    const QScopedValueRollback written(m_written,
                                       m_written + QSet(changed.keyBegin(), changed.keyEnd()));
    Sequence sequence = sequenceOf(collection);
    m_path.variables.insert(changed);
    return sequence;
}

Machine::Sequence Machine::sequenceOf(const Tree& tree)
{
    static const QStringList unchanged{"each",   "iter", "into_iter", "copied",  "cloned", "to_a",
                                       "values", "find", "any?",      "forEach", "list",   "tuple"};
    static const QStringList numbered{"enumerate", "entries", "each_with_index", "with_index"};
    const Symbol one = Symbol::of({code::number(1), m_language.integer});
    const Tree& callee = calleeOf(tree);
    const bool isCall = tree.kind == Kind::Call || tree.kind == Kind::Member;
    const Tree* inner = callee.kind == Kind::Member ? &callee.children[0]
                        : argumentsOf(tree).empty() ? nullptr
                                                    : &tree.children[1];
    if (const std::optional<Sequence> counting = isCall ? countingSequence(tree) : std::nullopt)
        return *counting;
    if (isCall && inner && (unchanged.contains(callee.text) || numbered.contains(callee.text))) {
        Sequence sequence = sequenceOf(*inner);
        if (numbered.contains(callee.text)) {
            sequence.indexAt = callee.text.contains("index") ? 1 : 0;
            const Tree& last =
                tree.children[tree.children.size() - (tree.children.back().isBlock ? 2 : 1)];
            if (tree.kind == Kind::Call && &last != inner && &last != &callee)
                sequence.firstIndex =
                    evaluate(last.kind == Kind::Keyword ? last.children[0] : last);
        }
        return sequence;
    }
    if (isCall && inner && (callee.text == u"rev" || callee.text == u"reversed")) {
        Sequence sequence = sequenceOf(*inner);
        if (sequence.count && !sequence.list) {
            sequence.first =
                operate("+", sequence.first,
                        operate("*", operate("-", *sequence.count, one), sequence.step));
            sequence.step.value.term = code::prefix("-", sequence.step.value.term);
            return sequence;
        }
    }
    if (tree.kind == Kind::Infix && (tree.text == u".." || tree.text == u"..."))
        return span(evaluate(tree.children[0]), evaluate(tree.children[1]), one,
                    tree.text == u"..");

    const bool isKeyed = tree.kind == Kind::Prefix && tree.text == u"range";
    const Tree& source = isKeyed ? tree.children[0] : tree;
    const Symbol value = evaluate(source);
    const QString name = code::pathOf(source);
    if (value.is == Symbol::Is::Timer) {
        return {.list = value};
    }
    if (value.is == Symbol::Is::List && !value.taken) {
        m_path.movesOn |=
            !std::ranges::any_of(value.items, &Symbol::isScalar) || namesWork(m_cycle.node);
        return {.count = Symbol::of({code::number(static_cast<double>(value.items.size()))}),
                .list = value,
                .indexAt = isKeyed ? std::optional(0) : std::nullopt};
    }
    if (value.is == Symbol::Is::Number && !value.isScalar())
        return span(Symbol::of(value.value.items[0]), Symbol::of(value.value.items[1]), one,
                    value.value.shape == Value::Shape::ClosedRange);
    if (isKeyed && (value.isScalar() || (m_language.id == u"go" && soundsLikeCount(name))))
        return span(Symbol::of({code::number(0), m_language.integer}), value, one, false);
    const QString called = name.isEmpty() ? calleeOf(source).text : name;
    const bool givesDelays =
        m_cycle.node->kind == Kind::ForEach && soundsLikeTime(m_cycle.node->children[0].text);
    // Items that are slept are delays, whatever they are called.
    const bool isSlept =
        m_cycle.node->kind == Kind::ForEach &&
        std::ranges::any_of(code::nodesOf(m_cycle.node->children[2]), [this](const Tree* node) {
            return m_survey.isSleep(*node) && node->children.back().kind == Kind::Name &&
                   node->children.back().text == m_cycle.node->children[0].text;
        });
    m_path.movesOn |=
        !givesDelays && !isSlept && !sounds(Word::Delays, called) && !sounds(Word::Backoff, called);
    if (source.kind == Kind::Unknown)
        refuse(value.text);
    refuse(Tr::tr("It takes its turns from “%1”, which is not understood.").arg(called),
           source.kind == Kind::Unknown ? QString() : called);
    return {.list = Symbol::outside(called)};
}

} // namespace retryscope::loops
