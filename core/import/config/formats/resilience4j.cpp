#include "core/base/tr.h"
#include "formats.h"

#include <QMap>

#include <algorithm>

namespace retryscope::config {
namespace {

/// Sets of properties by name, each a map.
using Named = QMap<QString, Value>;

struct Retries {
    Named configs;
    Named instances;
};

/// Spring nests keys or joins them with dots, at any level: `resilience4j.retry.KIND.NAME.KEY`.
void collect(const Value& node, const QStringList& path, Retries& retries)
{
    if (!sameKey(path.value(0, "resilience4j"), u"resilience4j") ||
        !sameKey(path.value(1, "retry"), u"retry"))
        return;
    if (path.size() >= 4) {
        QString name = path[3];
        Value& properties =
            (path[2] == u"configs" ? retries.configs
                                   : retries.instances)[name.remove(u'[').remove(u']')];
        if (!properties)
            properties = {Value::Kind::Map, node.line};
        if (path.size() == 5)
            properties.entries.push_back({path[4], &node});
    }
    if (path.size() >= 5 || node.kind != Value::Kind::Map)
        return;
    for (const Entry& entry : node.entries) {
        const QStringList next = path + entry.key.split(u'.');
        if (QStringList{"configs", "instances", "backends"}.contains(next.value(2, "configs")))
            collect(*entry.node, next, retries);
    }
}

/// The text under a dotted `path`, however it is nested.
QString textAt(const Value& node, const QString& path)
{
    if (path.isEmpty())
        return node.text;
    QString text;
    for (const Entry& entry : node.entries) {
        if ((path + u'.').startsWith(entry.key + u'.'))
            text += textAt(*entry.node, path.mid(entry.key.size() + 1));
    }
    return text;
}

QString profileOf(const Value& document)
{
    return textAt(document, "spring.config.activate.on-profile") +
           textAt(document, "spring.profiles");
}

/// Properties, then those that they are based on, nearest first.
using Chain = QList<const Value*>;

const Value& nearest(const Chain& chain, QStringView key)
{
    const auto found =
        std::ranges::find_if(chain, [key](const Value* node) { return bool((*node)[key]); });
    return (**(found == chain.end() ? chain.begin() : found))[key];
}

/// Whether a feature is on. A switch that is a placeholder stands in for the feature's value, which
/// is then asked for.
bool takeFeature(Place& place, const Value& enabled, const QString& key, const QString& whenOff)
{
    const QString word = settingText(enabled).toLower();
    if (QStringList{"true", "yes", "on", "1"}.contains(word))
        return true;
    if (QStringList{"", "false", "no", "off", "0"}.contains(word))
        place.assume(key, whenOff);
    else
        place.take(key, enabled);
    return false;
}

/// The library builds the delays where waitDuration is set, and ignores what is set nearer.
void takeDelays(Place& place, Chain chain)
{
    static const Value unset;
    while (!chain.isEmpty() && !(*chain.first())[u"waitDuration"])
        chain.removeFirst();
    if (chain.isEmpty())
        chain << &unset;
    const Value& multiplier = nearest(chain, u"exponentialBackoffMultiplier");
    const Value& factor = (*chain.first())[u"randomizedWaitFactor"]; // This one is not inherited.
    place.take("waitDuration", (*chain.first())[u"waitDuration"]);
    const bool grows = takeFeature(place, nearest(chain, u"enableExponentialBackoff"),
                                   "exponentialBackoffMultiplier", "1");
    const bool varies =
        takeFeature(place, nearest(chain, u"enableRandomizedWait"), "randomizedWaitFactor", "0");

    // Each of these counts only if those before it are given.
    if (grows && !multiplier)
        return;
    if (grows)
        place.take("exponentialBackoffMultiplier", multiplier);
    if (varies)
        place.take("randomizedWaitFactor", factor);
    if (grows && (factor || !varies))
        place.take("exponentialMaxWaitDuration", nearest(chain, u"exponentialMaxWaitDuration"));
}

Place placeOf(const QString& name, const Value& properties, const Named& configs)
{
    Place place{name, "resilience4j", properties.line};
    Chain chain{&properties};
    while (chain.size() <= limits::policies) {
        const Value& named = (*chain.last())[u"baseConfig"];
        const auto base = configs.constFind(named ? named.text : "default");
        if (base == configs.cend() && named)
            place.problem = Tr::tr("The baseConfig “%1” is not in this file.").arg(named.text);
        if (base == configs.cend() || chain.contains(&*base))
            break;
        chain << &*base;
    }
    takeDelays(place, chain);
    place.take("maxAttempts", nearest(chain, u"maxAttempts"));
    return place;
}

/// Each instance, or each shared config where there is no instance to use them.
QList<Place> placesOf(const Retries& retries)
{
    QList<Place> places;
    const Named& named = retries.instances.isEmpty() ? retries.configs : retries.instances;
    for (auto item = named.cbegin(); item != named.cend() && places.size() <= limits::policies;
         ++item)
        places << placeOf(item.key(), item.value(), retries.configs);
    return places;
}

} // namespace

QList<Place> findResilience4j(const Trail& trail)
{
    // Sibling documents add up, and one with a profile changes the others.
    Retries common;
    QList<const Value*> profiles;
    for (const Entry& child : trail.node().entries) {
        const bool isSpring = std::ranges::any_of(child.node->entries, [](const Entry& entry) {
            return entry.key.startsWith(u"resilience4j", Qt::CaseInsensitive);
        });
        if (isSpring && profileOf(*child.node).isEmpty())
            collect(*child.node, {}, common);
        else if (isSpring && profiles.size() <= limits::policies)
            profiles << child.node;
    }
    const QList<Place> plain = placesOf(common);
    QList<Place> places = plain;
    for (const Value* document : profiles) {
        Retries changed = common;
        collect(*document, {}, changed);
        for (Place place : placesOf(changed)) {
            const auto same = std::ranges::find(plain, place.name, &Place::name);
            if (same != plain.end() && same->fields == place.fields)
                continue;
            place.name = qualified(place.name, profileOf(*document));
            place.line = std::max(place.line, document->line);
            places << place;
        }
    }
    return places;
}

} // namespace retryscope::config
