#pragma once

#include <QStringList>

#include <deque>
#include <functional>
#include <vector>

namespace retryscope::config {

struct Value;

struct Entry {
    QString key; ///< Empty in a list.
    const Value* node = nullptr;
};

/// A value in a config file. A YAML alias makes one node the child of several.
struct Value {
    enum class Kind { Null, Scalar, List, Map };

    Kind kind = Kind::Null;
    int line = 0;
    QString text = {};
    std::vector<Entry> entries = {};

    explicit operator bool() const { return kind != Kind::Null; }
    /// The last value under `key`, compared by `sameKey`, or a null node.
    const Value& operator[](QStringView key) const;
    [[nodiscard]] bool hasAny(std::initializer_list<QStringView> keys) const;
};

/// A whole file. Its last node is the root: the list of the file's documents.
using Tree = std::deque<Value>;

/// Whether keys differ only as `maxAttempts`, `max_attempts` and `MAX-ATTEMPTS` do.
[[nodiscard]] bool sameKey(QStringView a, QStringView b);

/// The way from the root down to one node.
struct Trail {
    std::vector<Entry> steps;

    /// The node `up` levels above the last; a null node above the root.
    [[nodiscard]] const Value& node(std::size_t up = 0) const;
    /// The key under which that node stands.
    [[nodiscard]] QString key(std::size_t up = 0) const;
    /// Whether the last node is a whole document, as a pasted fragment is.
    [[nodiscard]] bool isAtDocument() const { return steps.size() == 2; }
};

/// Calls `visitor` on every list and map in the order of the file, until it returns false.
void visit(const Tree& tree, const std::function<bool(const Trail&)>& visitor);

} // namespace retryscope::config
