#pragma once

#include "core/import/code/calls.h"
#include "core/import/code/tree.h"

namespace retryscope::code {

[[nodiscard]] Error formulaTooLong();

/// Evaluates a pasted delay symbolically: each value is a formula, and both branches of an `if` are
/// run and merged into a choice.
class Interpreter {
public:
    explicit Interpreter(Draft& draft) : m_draft(draft) {}

    /// The delay that `program` gives: what it returns or waits, or else what it assigns last.
    /// A setting such as `max_attempts = 6` is no delay.
    Value delay(const Tree& program);

private:
    // interpreter_statements.cpp
    std::optional<Value> run(const Tree& statement, bool isLast);
    std::optional<Value> block(const Tree& tree, bool isLast);
    std::optional<Value> branches(const Tree& tree, bool isLast);
    std::optional<Value> named(const Tree& tree, std::optional<Value> value);
    Value refuseSetting(const Tree& setting);
    void assign(const Tree& tree);
    [[nodiscard]] bool isSetting(const QString& name, const Value& value, const Tree& source) const;
    [[nodiscard]] bool carriesOver(const QString& path, const Tree& value) const;
    [[nodiscard]] bool counts(const QString& path) const;
    [[nodiscard]] bool varies(const QStringList& paths) const;
    void store(const QString& path, Value value);

    // interpreter_expressions.cpp
    Value evaluate(const Tree& tree);
    Value bounded(const Value& value);
    Value evaluateKind(const Tree& tree);
    Value infixChain(const Tree& top);
    Value list(const Tree& tree);
    Value reference(const Tree& tree);
    Value variable(const QString& path);
    Value call(const Tree& tree);
    Value keywordCall(const Tree& tree);
    std::optional<Value> method(const Tree& member, std::span<const Tree> arguments);
    std::optional<Value> applyRows(const Rows& rows, Values values, std::span<const Tree> arguments,
                                   TextRange range);
    Value unknownFunction(const Tree& callee);

    Draft& m_draft;
    QMap<QString, Value> m_locals;
    QHash<QString, Type> m_declared;
    QSet<QString> m_varying;                ///< The locals that depend on the retry number.
    const Tree* m_lastDelay = nullptr;      ///< The last assignment that can be the delay.
    const Tree* m_lastSetting = nullptr;    ///< The last statement that gives a setting instead.
    const Tree* m_shapingSetting = nullptr; ///< The last of those that is not a count.
    int m_branchDepth = 0;
};

} // namespace retryscope::code
