#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QStringList>

#include <boost/iterator/iterator_facade.hpp>

#include <deque>
#include <functional>
#include <memory>
#include <vector>

namespace retryscope::config {

class PackedValues;
struct Value;

/// A set of keys, which lets a search skip most of a large file. Each key that a finder searches
/// for has a bit of its own, and all others share two.
using KeyBits = quint32;
inline constexpr KeyBits anyKey = ~KeyBits{0};
/// For any other key of under five letters. No format has a policy made of those alone.
inline constexpr KeyBits shortKey = KeyBits{1} << 31;

/// The bit of `key`, which depends on its first six letters as `sameKey` sees them. 0 for no key.
[[nodiscard]] KeyBits keyBit(QStringView key);

struct MapEntry {
    QString key; ///< Empty in a list.
    const Value* node = nullptr;
    int line = 0; ///< Of the key, which can stand above its value.
};

/// The children of a value. Those that are packed are unpacked one by one as they are read, and
/// then stay where they are. So in a map that could be large, look at the keys first.
class Entries {
public:
    using Selection = std::vector<std::reference_wrapper<const MapEntry>>;

    class Iterator
        : public boost::iterator_facade<Iterator, const MapEntry, std::forward_iterator_tag> {
    public:
        Iterator() = default;
        Iterator(const Entries& entries, std::size_t index) : m_entries(&entries), m_index(index) {}

    private:
        friend boost::iterator_core_access;

        [[nodiscard]] const MapEntry& dereference() const { return (*m_entries)[m_index]; }
        [[nodiscard]] bool equal(const Iterator& other) const { return m_index == other.m_index; }
        void increment() { ++m_index; }

        const Entries* m_entries = nullptr;
        std::size_t m_index = 0;
    };

    Entries() = default;
    Entries(std::initializer_list<MapEntry> entries) : m_own(entries) {}
    explicit Entries(std::vector<MapEntry> entries) : m_own(std::move(entries)) {}
    Entries(PackedValues& packed, quint32 id) : m_packed(&packed), m_id(id) {}

    /// Not for those that are packed.
    void add(MapEntry entry) { m_own.push_back(std::move(entry)); }

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool empty() const { return size() == 0; }
    const MapEntry& operator[](std::size_t index) const;
    [[nodiscard]] const MapEntry& front() const { return (*this)[0]; }
    [[nodiscard]] const MapEntry& back() const { return (*this)[size() - 1]; }
    [[nodiscard]] Iterator begin() const { return {*this, 0}; }
    [[nodiscard]] Iterator end() const { return {*this, size()}; }

    // These unpack no more than they give.

    [[nodiscard]] QStringView keyAt(std::size_t index) const;
    [[nodiscard]] Selection withKey(const std::function<bool(QStringView)>& isWanted) const;
    /// Whether `goesOn` holds for each entry that has children, and may have one of `keys` as its
    /// own or below it.
    bool allHolding(KeyBits keys, const std::function<bool(const MapEntry&)>& goesOn) const;
    [[nodiscard]] int lastLine() const;

private:
    std::vector<MapEntry> m_own;
    PackedValues* m_packed = nullptr;
    quint32 m_id = 0;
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
    Entries entries = {};
    /// The hash and position of each key of a large map, sorted. `entry` builds it, so a map must
    /// be complete before it is read.
    mutable std::vector<std::pair<quint32, quint32>> index = {};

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

/// A whole file. Reading it unpacks it, so use it on one thread at a time.
struct Tree {
    const Value* root = nullptr;
    std::deque<Value> nodes;
    std::vector<std::shared_ptr<PackedValues>> packed;
    QList<Fault> unread; ///< The faults of strings that hold a broken config.

    PackedValues& addPacked(bool isYaml);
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
/// document that could be a policy, every node that has one of `keys` or stands under one, and the
/// items of a `Retry` list; but no node without entries, and nothing in a schema, which only
/// describes keys. A key that `searchedKeys` in tree.cpp does not list makes it slow.
void visit(const Tree& tree, std::initializer_list<QStringView> keys,
           const std::function<bool(const Trail&)>& visitor);

} // namespace retryscope::config
