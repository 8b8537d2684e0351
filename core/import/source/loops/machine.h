#pragma once

#include "core/import/code/calls.h"
#include "core/import/source/loops/path.h"
#include "core/import/source/loops/survey.h"

namespace retryscope::loops {

/// Code that may run an operation again. One pass through it is called a turn.
struct Cycle {
    enum class Is {
        Loop,      ///< `node` is a Loop or a DoLoop.
        Each,      ///< A ForEach, or a call such as `3.times`.
        Rescue,    ///< A Try that holds a `retry`.
        Recursion, ///< A Function that calls itself, at once or from a timer.
        Interval,  ///< A call of `setInterval`.
        Message,   ///< An Elixir `handle_info` clause, whose message it sends itself again later.
        Handler,   ///< A Function that is called after each failure, and counts and waits.
        Repeat,    ///< A Block in which the same call is written again after a sleep.
        SecondTry, ///< A Block that is run on a failure, and waits and makes the call once more.
    };

    Is is = Is::Loop;
    const Tree* node = nullptr;
    bool leadsBack = false; ///< Of a Handler: see FailureHandler.
};

/// A symbolic executor: it runs a file's code on formulas instead of numbers, one path at a time.
///
/// A test on numbers forks the Path, unless their bounds settle it. Any other test, such as whether
/// a call failed, is an OpenQuestion and is decided by the given Answers. All the paths under one
/// set of answers are a World.
class Machine {
public:
    using Steps = std::function<void()>;

    Machine(CodeSurvey& survey, code::Draft& draft);

    // machine.cpp

    /// Each path that `run` can take from `start` under `answers`.
    World explore(const Answers& answers, const Variables& start, const Steps& run);
    /// The same under every combination of answers. Tests of the clock always find time left, and a
    /// backoff object always has a delay left.
    std::vector<World> exploreAll(const Variables& start, const Steps& run);
    /// Whether there were too many paths or steps, so that some are missing.
    [[nodiscard]] bool isOverwhelmed() const { return m_isOverwhelmed; }

    /// What the code before `cycle` leaves behind, if `caller` led there. Its events are the calls
    /// that are certainly made.
    Path approach(const Cycle& cycle, const Tree* caller);
    /// Runs what comes before the first turn: the start and the first test.
    void open(const Cycle& cycle);
    /// Runs the body, the step and the test for the next turn.
    void turn(const Cycle& cycle);
    /// Calls `function` for the path's result.
    void evaluateCall(const Tree& function, const Symbols& arguments);

    /// Whether the cycle that was approached holds a call like `call`.
    [[nodiscard]] bool isInCycle(const Tree& call) const
    {
        return m_operations.contains(m_survey.identityOf(call));
    }

    /// The value of `expression`, going by definitions alone.
    Symbol lookUp(const Tree& expression);

    void set(const QString& key, const Symbol& value) { m_path.variables[key] = value; }
    bool holds(const Term& test);
    /// `symbol` as a number, which for a name from outside is a parameter without a value.
    std::optional<Value> numberOf(const Symbol& symbol);

    /// Whether long terms get names. Without them, equal values have equal texts.
    void nameTerms(bool names) { m_namesTerms = names; }

    /// Makes each test of a flag or a field from outside an attempt, which fails while it is unset.
    void watchState() { m_watchesState = true; }

    /// Frees the names that turns have bound.
    void forgetBindings();

    /// Where a constant came from.
    struct Provenance {
        QList<int> lines;
        QList<Remark> remarks;
    };
    [[nodiscard]] const QHash<QString, Provenance>& provenance() const { return m_provenance; }

private:
    static constexpr qint64 mostSteps = 400'000;

    enum class Jump { None, Break, Continue, Return, Throw, Again, Halt };

    struct Call {
        const Tree& tree;
        QString name;
        QString path;
        std::optional<Symbol> receiver = {};
        Symbols arguments = {};
        QStringList keywords = {}; ///< Of each argument; empty for one given by position.
    };
    struct Later {
        Term delay;
        Symbol function;
        Symbols arguments;
        const Tree* node;
    };
    /// `first`, `first + step`, … or the items of `list`; `count` of them, if they end.
    struct Sequence {
        Symbol first = Symbol::of({});
        Symbol step = Symbol::of({code::number(1)});
        std::optional<Symbol> count = {};
        std::optional<Symbol> list = {};
        std::optional<int> indexAt = {}; ///< Where the position stands, if it comes with the item.
        std::optional<Symbol> firstIndex = {};
    };

    // machine.cpp
    bool ask(OpenQuestion question);
    void refuse(const QString& problem, const QString& missing = {});
    void approachWithin(const Tree& parent, const Tree& child, const Tree* caller);
    void bindCallerArguments(const Tree& function, const Tree* caller, bool byPosition);
    void takeCallersDeadline(const Tree& call, Symbols& arguments);
    void passArgument(std::size_t position, Symbol value);
    Symbol passedArgument(std::size_t position);
    void runHead(const Cycle& cycle);
    void runBody(const Tree& body, const Tree& loop);
    void runLater();
    void startStatics(const Tree& node);
    Sequence turnsOf(const Tree& loop);
    Sequence sequenceOf(const Tree& tree);
    std::optional<Sequence> countingSequence(const Tree& call);
    Sequence span(const Symbol& first, const Symbol& end, const Symbol& step, bool isClosed);
    void runEach(const Cycle& cycle);

    // machine_statements.cpp
    Symbol evaluate(const Tree& tree);
    Symbol evaluateKind(const Tree& tree);
    Symbol block(const Tree& tree);
    Symbol branch(const Tree& tree);
    bool isMinor(const Tree& branch);
    bool keepsDefault(const Tree& branch);
    Symbol joinBranches(const Tree& tree, const std::optional<Term>& test);
    Symbol attempt(const Tree& tree);
    const Tree* handlerOf(const Tree& tree);
    Symbol choose(const Tree& tree);
    bool sleepsInSlices(const Tree& loop);
    Symbol skipLoop(const Tree& tree);
    Symbol jump(Jump kind, const Tree& tree);
    bool match(const Tree& pattern, const Symbol& value, bool isTest);
    bool matchVariant(const QString& variant, const Tree* inner, const Symbol& value);
    bool matchItems(const Tree& pattern, const Symbol& value, bool isTest);

    // machine_select.cpp
    Symbol select(const Tree& tree);
    Symbol runOption(const Tree& option);
    const Tree* replyAmong(std::span<const Tree> options);
    Symbol awaitReply(std::span<const Tree> options, const Tree& reply);
    bool takesDeadline(const Tree& option);

    // machine_names.cpp
    [[nodiscard]] QString keyOf(const Tree& target, bool writes, bool declares = false) const;
    Symbol reference(const Tree& tree);
    Symbol member(const Tree& tree);
    Symbol orDefault(const Tree& use, const Symbol& value);
    Symbol partOf(const Symbol& owner, const QString& name);
    Symbol defined(const Tree& use, const Tree& definition);
    Symbol remember(const QString& key, const Symbol& value);
    Symbol assign(const Tree& tree);
    Symbol converted(Symbol value, const Tree& declaration);
    void store(const Tree& target, Symbol value, bool declares);
    Symbol kept(const QString& name, Symbol value, const Tree& where);
    Term bound(const QString& name, const Term& term);
    Symbol assumed(const Symbol& unset, Symbol fallback, const Tree& where);
    Symbol assumedDefault(const QString& name, Symbol value, const Tree& parameter);
    Symbol collection(const Tree& tree);
    [[nodiscard]] bool failsOver() const;
    Symbol itemOf(const Symbol& list, const Symbol& index);
    Symbol takenFrom(const QString& key, Symbol list);
    Symbol lengthOf(const Symbol& list);
    std::optional<Symbol> useUp(const Call& call);

    // machine_operators.cpp
    bool isTrue(const Symbol& value);
    bool isNull(const Symbol& value);
    bool askAbout(const Symbol& subject, OpenQuestion question);
    Symbol prefixed(const Tree& tree);
    Symbol infixed(const Tree& tree);
    Symbol logical(const Tree& tree);
    Symbol chained(const Tree& tree);
    bool isOfPattern(const Symbol& value, const Tree& pattern);
    Symbol operate(const QString& symbol, const Symbol& a, const Symbol& b);
    Symbol compare(const QString& symbol, const Symbol& a, const Symbol& b);
    bool compareOutcome(const QString& symbol, const Symbol& outcome, const Symbol& other);
    Symbol checked(const Value& value);
    Symbol now(double ticks);

    // machine_calls.cpp
    Symbol call(const Tree& tree);
    void gather(Call& call);
    bool isWorthFollowing(const Tree& function, const Call& call);
    Symbols argumentsFor(const Tree& function, const Call& call);
    Symbol invoke(const SourceFile::Nodes& clauses, const Symbols& arguments);
    Symbol invoke(const Symbol& function, const Symbols& arguments);
    std::optional<Symbol> follow(const SourceFile::Nodes& targets, const Call& call);
    std::optional<Symbol> defaultOf(const Tree& function, const Call& call);
    void passBack(const Tree& function, const Call& call);
    std::optional<Symbol> callback(const Call& call);

    // machine_library.cpp
    std::optional<Symbol> useCell(const Call& call);
    std::optional<Symbol> mapList(const Call& call);
    std::optional<Symbol> takeDelay(const Call& call);
    std::optional<Symbol> readSetting(const Call& call);
    std::optional<Symbol> compute(const Call& call);
    std::optional<Symbol> readKey(const Call& call);
    std::optional<Symbol> applyRows(const code::Rows& rows, Symbols arguments);

    // machine_operation.cpp
    [[nodiscard]] std::optional<Symbol> readState(const Call& call, const Symbol& receiver) const;
    Symbol operation(const Call& call);

    // machine_time.cpp
    std::optional<Symbol> readClock(const Call& call);
    std::optional<Symbol> limitTime(const Call& call);
    std::optional<Symbol> wait(const Call& call);
    std::optional<Symbol> startTimer(const Call& call);
    void callLater(const Symbol& duration, const Symbol& function, const Symbols& arguments,
                   const Tree& timer);
    Symbol durationIn(const Call& call, std::size_t from = 0);
    Symbol fluentDuration(const Call& call);
    void sleep(const Symbol& duration, const Tree& node);
    Symbol limit(const Symbol& duration, bool isScope, const Tree& node);
    // machine_handlers.cpp
    void runHandler(const Tree& function);
    void stepAfterCall(std::span<const Tree> rest);
    void runMessage(const Tree& clause);
    void schedule(const Call& call, const Symbol& duration);
    Symbol stateField(const QString& name);
    Symbol attribute(const Tree& use);

    CodeSurvey& m_survey;
    const SourceFile& m_file;
    code::Draft& m_draft;
    const code::Language& m_language;
    Cycle m_cycle;
    bool m_isOverwhelmed = false;
    bool m_namesTerms = true;
    bool m_watchesState = false;
    QHash<const Tree*, Symbol> m_definitions;
    QHash<std::pair<const Tree*, bool>, SourceFile::Nodes> m_given; ///< From valuesGivenTo().
    QHash<QString, Provenance> m_provenance;
    QHash<QString, Term> m_bindings;
    QSet<QString> m_operations; ///< The calls inside the cycle.
    Variables m_atStart;        ///< Of a for-each loop.
    qint64 m_steps = 0;
    qsizetype m_lastingBindings = 0;

    /// Whether the code before the loop is being run. No OpenQuestion is asked there: a value that
    /// depends on one is unknown.
    bool m_isBefore = false;
    bool m_hasGuessed = false;

    // These belong to the path that is being run.
    Path m_path;
    const Answers* m_answers = nullptr;
    std::vector<bool> m_sides;
    QSet<QString> m_written;
    QHash<QString, int> m_draws;
    std::vector<Variables> m_shadowed;
    std::vector<const Tree*> m_calls;
    std::vector<Later> m_later;
    Jump m_jump = Jump::None;
    const Tree* m_jumpNode = nullptr;
    Symbol m_carried; ///< What is being returned or thrown.
    int m_depth = 0;
    int m_tries = 0;    ///< How many handlers would catch an exception.
    int m_promises = 0; ///< How many `new Promise` are being run.
    int m_branches = 0;
    SourceFile::Nodes m_defaulted; ///< The names whose defaults are being looked for.
    /// Whether the questions asked now cannot affect the policy, so that only one answer is
    /// explored.
    bool m_isMinor = false;
    bool m_hasSlept = false;
    bool m_isCleared = false;
    bool m_isAgain = false;
};

} // namespace retryscope::loops
