#include "packed.h"

#include <QSet>

#include <algorithm>

namespace retryscope::config {
namespace {

constexpr QStringView mergeKey = u"<<";

} // namespace

using PackedId = PackedValues::Id;

PackedId PackedValues::add(Form form, Value::Kind kind, int line, quint32 data)
{
    const auto id = static_cast<Id>(m_records.size());
    const auto place = form == Form::Text ? static_cast<quint32>(m_text.size()) : id + 1;
    m_records.push_back({static_cast<quint32>(line) & 0x7FF'FFFFU, static_cast<quint32>(kind) & 7U,
                         static_cast<quint32>(form) & 3U, place, data});
    return id;
}

PackedId PackedValues::addNull(int line)
{
    return add(Form::Text, Value::Kind::Null, line, 0);
}

PackedId PackedValues::addScalar(QStringView text, int line)
{
    const Id id = add(Form::Text, Value::Kind::Scalar, line, static_cast<quint32>(text.size()));
    m_text += text;
    return id;
}

PackedId PackedValues::addAlias(Id target)
{
    return add(Form::Alias, Value::Kind::Null, 0, targetOf(target));
}

PackedId PackedValues::addInner(const Value& root)
{
    m_inner.push_back(&root);
    return add(Form::Inner, root.kind, root.line, static_cast<quint32>(m_inner.size() - 1));
}

PackedId PackedValues::open(Value::Kind kind, int line)
{
    return add(Form::Parent, kind, line, 0);
}

void PackedValues::close(Id id)
{
    const auto end = static_cast<Id>(m_records.size());
    const bool keyed = isKeyed(id);
    KeyBits keys = 0;
    for (Id child = id + 1; child < end; child = after(child)) {
        if (keyed)
            keys |= keyBit(textOf(std::exchange(child, after(child))));
        keys |= keysBelow(child);
    }
    m_records[id].place = end;
    m_records[id].data = keys;
}

void PackedValues::replace(Id id, const Value& root)
{
    // The children stay, since they may have anchors.
    Record inner = m_records[addInner(root)];
    m_records.pop_back();
    inner.place = m_records[id].place;
    m_records[id] = inner;
}

PackedId PackedValues::after(Id id) const
{
    const Record& record = m_records[id];
    return record.is(Form::Text) ? id + 1 : record.place;
}

PackedId PackedValues::targetOf(Id id) const
{
    const Record& record = m_records[id];
    return record.is(Form::Alias) ? record.data : id;
}

QStringView PackedValues::textOf(Id id) const
{
    const Record& record = m_records[targetOf(id)];
    return record.is(Form::Text) ? QStringView(m_text).sliced(record.place, record.data)
                                 : QStringView();
}

KeyBits PackedValues::keysBelow(Id id) const
{
    const Record& record = m_records[targetOf(id)];
    return record.is(Form::Text) ? 0 : record.is(Form::Inner) ? anyKey : record.data;
}

bool PackedValues::hasChildren(Id id) const
{
    id = targetOf(id);
    return m_records[id].is(Form::Inner) || after(id) > id + 1;
}

bool PackedValues::isKeyed(Id parent) const
{
    const Record& record = m_records[parent];
    return record.is(Value::Kind::Map) || record.is(Value::Kind::UnitFiles);
}

int PackedValues::lastLine(Id id) const
{
    id = targetOf(id);
    const Record& record = m_records[id];
    if (record.is(Form::Inner))
        return m_inner[record.data]->lastLine();
    int last = record.is(Value::Kind::Scalar) ? static_cast<int>(record.line) : 0;
    const bool keyed = isKeyed(id);
    for (Id child = id + 1; child < after(id); child = after(child)) {
        if (!keyed || textOf(child) != mergeKey)
            last = std::max(last, static_cast<int>(m_records[targetOf(child)].line));
        child = keyed ? after(child) : child;
        last = std::max(last, lastLine(child));
    }
    return last;
}

const Value& PackedValues::value(Id id)
{
    id = targetOf(id);
    const Record& record = m_records[id];
    if (record.is(Form::Inner))
        return *m_inner[record.data];
    const auto [found, isNew] = m_values.try_emplace(id);
    if (isNew) {
        found->second = {static_cast<Value::Kind>(record.kind), static_cast<int>(record.line),
                         textOf(id).toString(), hasChildren(id) ? Entries(*this, id) : Entries()};
    }
    return found->second;
}

const std::vector<PackedValues::Child>& PackedValues::childrenOf(Id parent)
{
    if (const auto known = m_children.find(parent); known != m_children.end())
        return known->second;
    const bool keyed = isKeyed(parent);
    const bool areDocuments = m_records[parent].is(Value::Kind::Documents);
    const Id end = after(parent);
    std::vector<Child> children;
    children.reserve(end - parent < 64 ? 0 : (end - parent) / (keyed ? 2 : 1));
    std::vector<Id> sources;
    for (Id next = parent + 1; next < end;) {
        const Id first = next;
        const Id child = keyed ? after(first) : first;
        next = after(child);
        const QStringView key = keyed ? textOf(first) : QStringView();
        const KeyBits keys = hasChildren(child) ? keyBit(key) | keysBelow(child) : 0;
        if (m_isYaml && key == mergeKey)
            sources.push_back(targetOf(child));
        else
            children.push_back({first, areDocuments && (keys & ~shortKey) != 0 ? anyKey : keys});
    }
    if (!sources.empty())
        merge(children, sources);
    if (constexpr std::size_t largeMap = 1'000; m_isYaml && keyed && children.size() > largeMap)
        dropRepeats(children);
    return m_children[parent] = std::move(children);
}

/// The map's own keys win, and then those of the earlier sources.
void PackedValues::merge(std::vector<Child>& children, const std::vector<Id>& sources)
{
    QSet<QStringView> keys;
    for (const Child& child : children)
        keys << textOf(child.id);
    const auto take = [&](Id map) {
        if (!m_records[map].is(Value::Kind::Map))
            return;
        for (const Child& child : childrenOf(map)) {
            if (!keys.contains(textOf(child.id)))
                children.push_back(child);
            keys << textOf(child.id);
        }
    };
    for (const Id source : sources) {
        if (!m_records[source].is(Value::Kind::List)) {
            take(source);
            continue;
        }
        for (Id item = source + 1; item < after(source); item = after(item))
            take(targetOf(item));
    }
}

/// Keeps only the last block under each key, which is the one that counts. A finder can search the
/// map around a block, and must not do so for each of a million repeats.
void PackedValues::dropRepeats(std::vector<Child>& children) const
{
    QHash<QStringView, Id> last;
    for (const Child& child : children) {
        if (hasChildren(after(child.id)))
            last[textOf(child.id)] = child.id;
    }
    std::erase_if(children, [&](const Child& child) {
        return hasChildren(after(child.id)) && last.value(textOf(child.id)) != child.id;
    });
}

const MapEntry& PackedValues::entryOf(Id parent, Child child)
{
    // Only a child that is merged from earlier in the text has several parents. The keys of the
    // others stay small and in order, which the cache likes.
    const auto [found, isNew] =
        m_entries.try_emplace(child.id > parent ? child.id : quint64{parent} << 32 | child.id);
    if (isNew) {
        const bool keyed = isKeyed(parent);
        found->second = {keyed ? textOf(child.id).toString() : QString(),
                         &value(keyed ? after(child.id) : child.id),
                         static_cast<int>(m_records[targetOf(child.id)].line)};
    }
    return found->second;
}

std::size_t Entries::size() const
{
    return m_packed ? m_packed->childrenOf(m_id).size() : m_own.size();
}

const MapEntry& Entries::operator[](std::size_t index) const
{
    return m_packed ? m_packed->entryOf(m_id, m_packed->childrenOf(m_id)[index]) : m_own[index];
}

QStringView Entries::keyAt(std::size_t index) const
{
    if (!m_packed)
        return m_own[index].key;
    return m_packed->isKeyed(m_id) ? m_packed->textOf(m_packed->childrenOf(m_id)[index].id)
                                   : QStringView();
}

Entries::Selection Entries::withKey(const std::function<bool(QStringView)>& isWanted) const
{
    Selection found;
    for (std::size_t i = 0, count = size(); i < count; ++i) {
        if (isWanted(keyAt(i)))
            found.emplace_back((*this)[i]);
    }
    return found;
}

bool Entries::allHolding(KeyBits keys, const std::function<bool(const MapEntry&)>& goesOn) const
{
    if (!m_packed)
        return std::ranges::all_of(m_own, [&](const MapEntry& entry) {
            return entry.node->entries.empty() || goesOn(entry);
        });
    return std::ranges::all_of(m_packed->childrenOf(m_id), [&](const PackedValues::Child& child) {
        return (child.keys & keys) == 0 || goesOn(m_packed->entryOf(m_id, child));
    });
}

int Entries::lastLine() const
{
    int last = m_packed ? m_packed->lastLine(m_id) : 0;
    for (const MapEntry& entry : m_own)
        last = std::max({last, entry.line, entry.node->lastLine()});
    return last;
}

} // namespace retryscope::config
