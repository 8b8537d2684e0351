#pragma once

#include "core/import/source/loops/vocabulary.h"
#include "core/import/source/source_file.h"

#include <unordered_map>

namespace retryscope::loops {

/// What can be told about a file's code without running it. One thread at a time may use it.
class CodeSurvey {
public:
    /// What a piece of code holds, also in the functions of the file that it calls.
    struct CodeTraits {
        bool waits = false;    ///< It sleeps, other than in a function with a loop of its own.
        bool loops = false;    ///< For a function that sleeps, only as in `mayRetry`.
        bool mayRetry = false; ///< It has a loop that sleeps, or can end early.
        bool jumps = false;    ///< `return`, `break` and the like, not counting called functions.
        bool throws = false;
        bool assigns = false;
        bool steps = false;    ///< It computes a field or a global from its old value.
        bool operates = false; ///< It calls something that may fail.
    };

    explicit CodeSurvey(const SourceFile& file);

    [[nodiscard]] const SourceFile& file() const { return m_file; }
    CodeTraits traitsOf(const Tree& node);
    /// The functions of the file that the call or bare name `use` runs.
    SourceFile::Nodes targetsOf(const Tree& use);
    /// Whether running `code` can lead to `function`, called or handed on by name.
    bool reaches(const Tree& code, const Tree& function, int longestCycle = 4);

    /// Whether `call` sleeps, going by its name and its arguments.
    [[nodiscard]] bool isSleep(const Tree& call) const;
    /// Whether `call` only logs, formats or counts.
    [[nodiscard]] bool isQuiet(const Tree& call) const;
    /// The text by which two calls are known for the same operation.
    [[nodiscard]] QString identityOf(const Tree& call) const;
    /// The last word of what `callee` stands for, through a renaming import.
    [[nodiscard]] QString calledName(const Tree& callee) const;

    /// Uses up `steps` of the work that the file may take, which grows with its size. False once
    /// it is spent.
    bool spend(qint64 steps = 1) { return (m_budget -= steps) > 0; }

private:
    const SourceFile::Nodes& functionsUsedIn(const Tree& code);

    const SourceFile& m_file;
    QHash<const Tree*, CodeTraits> m_traits;
    QHash<const Tree*, SourceFile::Nodes> m_targets;
    std::unordered_map<const Tree*, SourceFile::Nodes> m_used;
    qint64 m_budget;
    int m_depth = 0;
};

/// What `use` calls: its first child, or itself if it has no brackets.
[[nodiscard]] const Tree& calleeOf(const Tree& use);
[[nodiscard]] std::span<const Tree> argumentsOf(const Tree& use);
/// The path of what `use` is a method or a field of: `a.b` for `a.b.c()`.
[[nodiscard]] QString ownerOf(const Tree& use);
[[nodiscard]] bool isLoop(const Tree& node);

/// Whether `loop` is `for (i = a; i < b; i += c)`.
[[nodiscard]] bool isCounted(const Tree& loop);
/// Whether `block` is Python's `with suppress(Error):`, a handler that does nothing.
[[nodiscard]] bool isSuppressing(const Tree& block);
/// Whether `function` has a `yield` of its own.
[[nodiscard]] bool isGenerator(const SourceFile& file, const Tree& function);
/// Whether `node` is PHP's `static $x = …` in a function, which runs only once.
[[nodiscard]] bool isStaticLocal(const SourceFile& file, const Tree& node);
/// Whether the value of `node` goes anywhere. In some languages a block gives its last.
[[nodiscard]] bool isUsed(const SourceFile& file, const Tree& node);

/// All the clauses of an Elixir `function`, in order. Any other function is its only clause.
[[nodiscard]] SourceFile::Nodes clausesOf(const SourceFile& file, const Tree& function);

/// Whether `call` runs a function of the file that retries: one that is named for that and
/// loops and waits, or has such a decorator.
[[nodiscard]] bool runsRetryHelper(CodeSurvey& survey, const Tree& call);

/// Whether `call` is one such as `process.exit(1)` or `log.Fatal(err)`.
[[nodiscard]] bool endsProgram(const Tree& call);

/// The call that limits the time of `call` in its function: one around it, such as `wait_for` or
/// `Timeout.timeout`, the heading of its `with`, or the maker of a Go context that it is given.
[[nodiscard]] const Tree* timeLimitOf(const SourceFile& file, const Tree& call);

/// Whether `wait` is for the next beat of a ticker, which also runs during any other wait.
[[nodiscard]] bool isTick(const SourceFile& file, const Tree& wait);

/// Whether a timer's `callback` ends an attempt that is late.
[[nodiscard]] bool aborts(const Tree& callback);
/// Whether `tree` waits for the first of several things, as `Promise.race` does.
[[nodiscard]] bool races(const Tree& tree);

} // namespace retryscope::loops
