#pragma once

#include "core/import/config/tree.h"

#include <deque>
#include <unordered_map>

namespace retryscope::config {

/// The values of one text, at 12 bytes each and in the order of the text. A `Value` takes ten times
/// that, so one is made only when a finder asks for it, which in a large file is seldom.
///
/// A reader adds each value with its children after it; those of a map are keys and values in turn.
class PackedValues {
public:
    using Id = quint32;

    /// YAML has merge keys, and only the last block under a key counts.
    explicit PackedValues(bool isYaml) : m_isYaml(isYaml) {}
    Q_DISABLE_COPY_MOVE(PackedValues)
    ~PackedValues() = default;

    Id addNull(int line);
    Id addScalar(QStringView text, int line);
    Id addAlias(Id target);
    /// Adds the root of another text, which must outlive this one.
    Id addInner(const Value& root);
    Id open(Value::Kind kind, int line);
    /// Ends the children of `id`.
    void close(Id id);
    /// Puts the root of another text in the place of the value that was closed last.
    void replace(Id id, const Value& root);

    /// The same object each time, and for each alias. `id` must be closed.
    const Value& value(Id id);

private:
    friend class Entries;

    enum class Form : quint8 { Text, Parent, Alias, Inner };

    struct Record {
        quint32 line : 27;
        quint32 kind : 3;
        quint32 form : 2;
        /// Where a `Text` starts in `m_text`. Otherwise the id that follows it and its children.
        quint32 place;
        /// A `Text`'s length, a `Parent`'s `KeyBits`, an `Alias`'s target or an `Inner`'s index.
        quint32 data;

        [[nodiscard]] bool is(Form other) const { return form == static_cast<quint32>(other); }
        [[nodiscard]] bool is(Value::Kind other) const
        {
            return kind == static_cast<quint32>(other);
        }
    };

    struct Child {
        Id id = 0;        ///< In a map, that of the key.
        KeyBits keys = 0; ///< Its key and all those below it. None unless it has children.
    };

    Id add(Form form, Value::Kind kind, int line, quint32 data);
    [[nodiscard]] Id after(Id id) const;
    [[nodiscard]] Id targetOf(Id id) const;
    [[nodiscard]] QStringView textOf(Id id) const;
    [[nodiscard]] KeyBits keysBelow(Id id) const;
    [[nodiscard]] bool hasChildren(Id id) const;
    [[nodiscard]] bool isKeyed(Id parent) const;
    [[nodiscard]] int lastLine(Id id) const;

    /// With merge keys resolved.
    const std::vector<Child>& childrenOf(Id parent);
    void merge(std::vector<Child>& children, const std::vector<Id>& sources);
    void dropRepeats(std::vector<Child>& children) const;
    const MapEntry& entryOf(Id parent, Child child);

    bool m_isYaml;
    std::deque<Record> m_records;
    QString m_text;
    std::vector<const Value*> m_inner;

    // What has been asked for.
    std::unordered_map<Id, Value> m_values;
    std::unordered_map<Id, std::vector<Child>> m_children;
    std::unordered_map<quint64, MapEntry> m_entries; ///< By child, and by parent where need be.
};

} // namespace retryscope::config
