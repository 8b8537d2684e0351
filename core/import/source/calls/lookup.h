#pragma once

#include "core/import/source/source_file.h"

#include <QHash>
#include <QSet>

#include <span>

/// What the readers of library calls ask of a file, beyond what SourceFile answers.
namespace retryscope::calls {

using code::Tree;
using Nodes = SourceFile::Nodes;

/// Longer functions and calls, in characters, are not looked into.
inline constexpr int longestHelper = 20'000;

/// A variable's path, the same with or without `this` or `self`.
[[nodiscard]] QString variablePath(const Tree& node);

/// Where each variable and field of a file is given a value, or has a member used.
class Uses {
public:
    explicit Uses(const SourceFile& file);

    /// Those of the variable `path` that start within `range`, in the order of the text.
    [[nodiscard]] std::span<const Tree* const> of(const QString& path, TextRange range) const;
    /// Whether a variable called `path` is anywhere an argument, or the value of another.
    [[nodiscard]] bool isPassed(const QString& path) const { return m_passed.contains(path); }

private:
    QSet<QString> m_passed;
    QHash<QString, Nodes> m_uses;
};

/// Whether the imported `path` is `module` or something in it.
[[nodiscard]] bool isUnder(const QString& path, const QString& module);

/// The last part of the name that `node` calls, sets or defines, as its library spells it.
[[nodiscard]] QString nameIn(const SourceFile& file, const Tree& node);

/// What `value` stands for, with Ruby's `proc { … }` taken for its block.
[[nodiscard]] const Tree& valueOf(const SourceFile& file, const Tree& value);

/// What `function` gives, or null unless it has just one way to end.
[[nodiscard]] const Tree* resultOf(const SourceFile& file, const Tree& function);

/// Like SourceFile::constantOf(), with C#'s `new List<T> {…}`, strings joined by `+`, and the scope
/// of a decorator.
[[nodiscard]] Constant constantOf(const SourceFile& file, const Tree& value);

/// The seconds in a unit such as Java's `TimeUnit.MINUTES`, or 0 if `value` is not one.
[[nodiscard]] double unitOf(const SourceFile& file, const Tree& value);

/// The text of `node` on one line, cut short if it is long.
[[nodiscard]] QString quoted(const SourceFile& file, const Tree& node);

} // namespace retryscope::calls
