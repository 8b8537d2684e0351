#include "tree.h"

#include "core/import/config/packed.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace retryscope::config {
namespace {

const Value& nullValue()
{
    static const Value node;
    return node;
}

constexpr int lower(QChar letter)
{
    return letter.unicode() + (letter >= u'A' && letter <= u'Z' ? 'a' - 'A' : 0);
}

/// The same for all keys that `sameKey` takes for one (FNV-1a).
quint32 keyHash(QStringView key)
{
    quint32 hash = 2'166'136'261U;
    for (const QChar letter : key) {
        if (letter != u'_' && letter != u'-')
            hash = (hash ^ lower(letter)) * 16'777'619U;
    }
    return hash;
}

/// The first six letters of a key, one in each byte.
constexpr quint64 keyPrefix(std::u16string_view key)
{
    quint64 prefix = 0;
    for (std::size_t i = 0; i < key.size() && prefix >> 40 == 0; ++i) {
        if (key[i] != u'_' && key[i] != u'-')
            prefix = prefix << 8 | (lower(key[i]) & 0xFF);
    }
    return prefix;
}

constexpr auto searchedKeys = [] {
    constexpr std::array keys{u"annotations",
                              u"apiVersion",
                              u"aws_sqs_queue",
                              u"backoffLimit",
                              u"circuit_breakers",
                              u"dead_letter_policy",
                              u"defaultHttpRetryPolicy",
                              u"ErrorEquals",
                              u"http",
                              u"methodConfig",
                              u"RedrivePolicy",
                              u"resilience4j",
                              u"resource",
                              u"retries",
                              u"Retry",
                              u"retry_config",
                              u"retry_policy",
                              u"retry_strategy",
                              u"route",
                              u"routes",
                              u"template",
                              u"trafficPolicy",
                              u"transports"};
    static_assert(keys.size() < 30);
    std::array<quint64, keys.size()> prefixes{};
    std::ranges::transform(keys, prefixes.begin(), keyPrefix);
    return prefixes;
}();
constexpr KeyBits longKey = shortKey >> 1;
/// No key has this bit, but a document has every bit.
constexpr KeyBits documentBit = shortKey >> 2;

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
    const bool showsAll = entry.key == u"Retry" && (keyBit(entry.key) & wanted) != 0;
    const bool goOn = visitor(trail) && entry.node->entries.allHolding(
                                            showsAll ? anyKey : wanted, [&](const MapEntry& child) {
                                                return descend(trail, child, wanted, visitor);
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
    const auto count = static_cast<quint32>(entries.size());
    if (constexpr quint32 mostToSearch = 64; count <= mostToSearch) {
        for (quint32 i = count; i-- > 0;) {
            if (sameKey(entries.keyAt(i), key))
                return entries[i];
        }
        return none;
    }
    if (index.empty()) {
        index.reserve(count);
        for (quint32 i = 0; i < count; ++i)
            index.emplace_back(keyHash(entries.keyAt(i)), i);
        std::ranges::sort(index);
    }
    const auto alike =
        std::ranges::equal_range(index, keyHash(key), {}, &std::pair<quint32, quint32>::first);
    for (auto place = alike.end(); place != alike.begin();) {
        --place;
        if (sameKey(entries.keyAt(place->second), key))
            return entries[place->second];
    }
    return none;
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
    return kind == Kind::Scalar ? line : entries.lastLine();
}

PackedValues& Tree::addPacked(bool isYaml)
{
    return *packed.emplace_back(std::make_shared<PackedValues>(isYaml));
}

KeyBits keyBit(QStringView key)
{
    if (key.isEmpty())
        return 0;
    const quint64 prefix = keyPrefix({key.utf16(), static_cast<std::size_t>(key.size())});
    for (std::size_t bit = 0; bit < searchedKeys.size(); ++bit) {
        if (searchedKeys[bit] == prefix)
            return KeyBits{1} << bit;
    }
    return prefix >> 32 == 0 ? shortKey : longKey;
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
    KeyBits wanted = documentBit;
    for (const QStringView key : keys)
        wanted |= keyBit(key);
    Trail trail;
    descend(trail, {{}, tree.root}, wanted, visitor);
}

} // namespace retryscope::config
