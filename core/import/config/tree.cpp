#include "tree.h"

#include <algorithm>

namespace retryscope::config {
namespace {

const Value& nullValue()
{
    static const Value node;
    return node;
}

int lower(QChar letter)
{
    return letter.unicode() + (letter >= u'A' && letter <= u'Z' ? 'a' - 'A' : 0);
}

/// The same for all keys that `sameKey` takes for one.
QString foldedKey(QStringView key)
{
    QString folded;
    for (const QChar letter : key) {
        if (letter != u'_' && letter != u'-')
            folded += QChar(lower(letter));
    }
    return folded;
}

bool isSchema(const Value& node)
{
    return (node[u"type"].text == u"object" && node[u"properties"]) ||
           (node.hasAny({u"openapi", u"swagger"}) && node.hasAny({u"info", u"paths"}));
}

bool descend(Trail& trail, const MapEntry& entry, KeyBits wanted,
             const std::function<bool(const Trail&)>& visitor)
{
    if (isSchema(*entry.node))
        return true;
    trail.steps.push_back(entry);
    const bool showsAll =
        entry.node->kind == Value::Kind::List && (keyBit(entry.key) & wanted) != 0;
    const bool goOn =
        visitor(trail) && std::ranges::all_of(entry.node->entries, [&](const MapEntry& child) {
            return (!showsAll && (child.keys & wanted) == 0) || child.node->entries.empty() ||
                   descend(trail, child, wanted, visitor);
        });
    trail.steps.pop_back();
    return goOn;
}

} // namespace

const Value& Value::operator[](QStringView key) const
{
    return *entry(key).node;
}

const MapEntry& Value::entry(QStringView key) const
{
    static const MapEntry none{{}, &nullValue()};
    if (kind != Kind::Map)
        return none;
    if (constexpr std::size_t mostToSearch = 64; entries.size() > mostToSearch) {
        if (index.isEmpty()) {
            for (std::size_t i = 0; i < entries.size(); ++i)
                index[foldedKey(entries[i].key)] = i;
        }
        const auto place = index.constFind(foldedKey(key));
        return place == index.cend() ? none : entries[*place];
    }
    const auto found = std::find_if(entries.rbegin(), entries.rend(),
                                    [key](const MapEntry& item) { return sameKey(item.key, key); });
    return found == entries.rend() ? none : *found;
}

bool Value::hasAny(std::initializer_list<QStringView> keys) const
{
    return std::ranges::any_of(keys, [this](QStringView key) { return bool((*this)[key]); });
}

bool Value::hasOnly(std::initializer_list<QStringView> keys) const
{
    return kind == Kind::Map && std::ranges::all_of(entries, [&](const MapEntry& item) {
               return std::ranges::any_of(keys,
                                          [&](QStringView key) { return sameKey(key, item.key); });
           });
}

const Value& Value::content() const
{
    return kind == Kind::Documents && !entries.empty() ? *entries.front().node : *this;
}

QStringList Value::words() const
{
    QStringList all = text.split(u',');
    for (const MapEntry& item : entries)
        all << item.node->text;
    for (QString& word : all)
        word = word.trimmed();
    all.removeAll(QString());
    return all;
}

int Value::lastLine() const
{
    int last = kind == Kind::Scalar ? line : 0;
    for (const MapEntry& item : entries)
        last = std::max({last, item.line, item.node->lastLine()});
    return last;
}

KeyBits keyBit(QStringView key)
{
    quint32 hash = 0;
    for (qsizetype i = 0, letters = 0; i < key.size() && letters < 6; ++i) {
        if (key[i] == u'_' || key[i] == u'-')
            continue;
        hash = (hash + lower(key[i])) * 2'654'435'769U; // Fibonacci hashing
        ++letters;
    }
    return key.isEmpty() ? 0 : KeyBits{1} << (hash >> 27);
}

bool sameKey(QStringView a, QStringView b)
{
    const auto skipJoints = [](QStringView& key) {
        while (key.startsWith(u'_') || key.startsWith(u'-'))
            key = key.sliced(1);
    };

    for (;; a = a.sliced(1), b = b.sliced(1)) {
        skipJoints(a);
        skipJoints(b);
        if (a.isEmpty() || b.isEmpty())
            return a.isEmpty() && b.isEmpty();
        if (lower(a[0]) != lower(b[0]))
            return false;
    }
}

const Value& Trail::node(std::size_t up) const
{
    return up < steps.size() ? *steps[steps.size() - 1 - up].node : nullValue();
}

QString Trail::key(std::size_t up) const
{
    return up < steps.size() ? steps[steps.size() - 1 - up].key : QString();
}

QString Trail::apiVersion() const
{
    for (std::size_t up = 1; node(up) && node(up).kind != Value::Kind::Documents; ++up) {
        if (const QString& version = node(up)[u"apiVersion"].text; version.contains(u'/'))
            return version;
        if (!resourceType(up).isEmpty())
            return "terraform";
    }
    return {};
}

QString Trail::resourceType(std::size_t up) const
{
    const auto startsWith = [&](std::size_t top, QStringView word) {
        return key(top) == word && node(top + 2).kind == Value::Kind::Documents;
    };
    if (key(up).isEmpty())
        return {};
    if (startsWith(up + 2, u"resource"))
        return key(up + 1);
    return startsWith(up + 1, u"module") ? "module" : QString();
}

QString Trail::resourceName() const
{
    for (std::size_t up = 0; up < steps.size(); ++up) {
        if (!resourceType(up).isEmpty() || sameKey(key(up + 1), u"Resources"))
            return key(up);
        if (node(up)[u"kind"] && node(up)[u"metadata"])
            return node(up)[u"metadata"][u"name"].text;
    }
    return {};
}

int Trail::line(std::size_t up) const
{
    return up < steps.size() ? steps[steps.size() - 1 - up].line : 0;
}

void visit(const Tree& tree, std::initializer_list<QStringView> keys,
           const std::function<bool(const Trail&)>& visitor)
{
    KeyBits wanted = keys.size() == 0 ? 1 : 0; // A document has every bit.
    for (const QStringView key : keys)
        wanted |= keyBit(key);
    Trail trail;
    descend(trail, {{}, &tree.nodes.back()}, wanted, visitor);
}

} // namespace retryscope::config
