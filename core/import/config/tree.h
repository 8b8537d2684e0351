#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QStringList>

#include <deque>
#include <functional>
#include <vector>

namespace retryscope::config {

struct Value;

/// A Bloom filter over keys, with one bit for each. It lets a search skip most of a large file.
using KeyBits = quint32;
inline constexpr KeyBits anyKey = ~KeyBits{0};

/// The bit of `key`, which depends on its first six letters as `sameKey` sees them. 0 for no key.
[[nodiscard]] KeyBits keyBit(QStringView key);

struct MapEntry {
    QString key; ///< Empty in a list.
    const Value* node = nullptr;
    int line = 0;          ///< Of the key, which can stand above its value.
    KeyBits keys = anyKey; ///< Its key and all those below it.
};

/// A value in a config file. A YAML alias makes one node the child of several.
struct Value {
    enum class Kind {
        Null,
        Scalar,
        List,
        Map,
        Documents, ///< Those of one YAML, JSON or properties file.
        UnitFiles, ///< systemd's, each under its path, if known, and each a map of sections.
    };

    Kind kind = Kind::Null;
    int line = 0;
    QString text = {};
    std::vector<MapEntry> entries = {};
    /// Where each key of a large map is. `entry` builds it, so a map is complete before it is read.
    mutable QHash<QString, std::size_t> index = {};

    explicit operator bool() const { return kind != Kind::Null; }
    /// The last value under `key`, compared by `sameKey`, or a null node.
    const Value& operator[](QStringView key) const;
    /// The entry that holds that value, or one with a null node.
    [[nodiscard]] const MapEntry& entry(QStringView key) const;
    [[nodiscard]] bool hasAny(std::initializer_list<QStringView> keys) const;
    /// Whether it is a map with no key but `keys`.
    [[nodiscard]] bool hasOnly(std::initializer_list<QStringView> keys) const;
    /// The first document, if this is a string that holds a config; otherwise itself.
    [[nodiscard]] const Value& content() const;
    /// The texts of a list's items, or the parts of a scalar between its commas.
    [[nodiscard]] QStringList words() const;
    /// The last line on which it has a value.
    [[nodiscard]] int lastLine() const;
};

/// Why something in a file cannot be used.
struct Fault {
    int line = 0;
    QString reason;
};

/// A whole file.
struct Tree {
    std::deque<Value> nodes; ///< The last is the root.
    QList<Fault> unread;     ///< The faults of strings that hold a broken config.

    Value& keep(Value node) { return nodes.emplace_back(std::move(node)); }
};

/// Whether keys differ only as `maxAttempts`, `max_attempts` and `MAX-ATTEMPTS` do.
[[nodiscard]] bool sameKey(QStringView a, QStringView b);

/// The way from the root down to one node.
struct Trail {
    std::vector<MapEntry> steps;

    /// The node `up` levels above the last; a null node above the root.
    [[nodiscard]] const Value& node(std::size_t up = 0) const;
    /// The key under which that node stands.
    [[nodiscard]] QString key(std::size_t up = 0) const;
    /// Whether the last node is a whole document, as a pasted fragment is.
    [[nodiscard]] bool isAtDocument() const { return node(1).kind == Value::Kind::Documents; }
    /// The API group of the Kubernetes resource that the last node is in, within its own file.
    /// `terraform` in any other block of Terraform, and empty in neither.
    [[nodiscard]] QString apiVersion() const;
    /// The type of the Terraform resource that is `up` levels above the last node, if it is one.
    [[nodiscard]] QString resourceType(std::size_t up = 0) const;
    /// The name of the Kubernetes, CloudFormation or Terraform resource around the last node.
    [[nodiscard]] QString resourceName() const;
    /// The line on which that node's key stands.
    [[nodiscard]] int line(std::size_t up = 0) const;
};

/// Calls `visitor` in the order of the file, until it returns false. It is shown at least every
/// document, every node that has one of `keys` or stands under one, and the items of a list under
/// one; but no node without entries, and nothing in a schema, which only describes keys.
void visit(const Tree& tree, std::initializer_list<QStringView> keys,
           const std::function<bool(const Trail&)>& visitor);

} // namespace retryscope::config
