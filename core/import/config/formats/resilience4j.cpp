#include "core/base/tr.h"
#include "core/import/config/formats/spring.h"
#include "formats.h"

#include <QHash>
#include <QMap>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <limits>
#include <ranges>

namespace retryscope::config {
namespace {

/// Sets of properties by name, each a map.
using Named = QMap<QString, Value>;

struct Retries {
    Named configs;
    Named instances;
    Named breakerConfigs;
    Named breakers;
    /// Spring's order of the two aspects, of which the lower is the outer one.
    double retryOrder = std::numeric_limits<int>::max() - 5;
    double breakerOrder = std::numeric_limits<int>::max() - 4;
    QList<MapEntry> strays;        ///< Keys below `retry` that Resilience4j does not have.
    QMap<QString, int> timeLimits; ///< The line of each instance of a time limiter.
};

bool isResilience4jKey(QStringView key)
{
    return key.startsWith(u"resilience4j", Qt::CaseInsensitive);
}

/// Spring nests keys or joins them with dots, at any level: `resilience4j.retry.KIND.NAME.KEY`.
void collect(const MapEntry& entry, const QStringList& above, Retries& retries)
{
    // A list's index, or a name that has dots, is in brackets.
    static const QRegularExpression part(R"(\[[^\]]*+\]|[^.\[]++)");
    QStringList path = above;
    for (const QRegularExpressionMatch& match : part.globalMatch(entry.key))
        path << match.captured();
    const QString kind = path.value(2, "configs");
    const QString name = path.value(3).remove(u'[').remove(u']');
    const bool isRetry = sameKey(path.value(1, "retry"), u"retry");
    const bool isBreaker = !isRetry && sameKey(path[1], u"circuitbreaker");
    if (!isRetry && !isBreaker && !sameKey(path[1], u"timelimiter"))
        return;
    if (sameKey(kind, isRetry ? u"retryAspectOrder" : u"circuitBreakerAspectOrder"))
        (isRetry ? retries.retryOrder : retries.breakerOrder) = Place{}.read(entry).number();
    if (!QStringList{"configs", "instances", "backends"}.contains(kind)) {
        if (isRetry && !sameKey(kind, u"retryAspectOrder") && kind != u"metrics" && kind != u"tags")
            retries.strays << MapEntry{kind, entry.node, entry.line};
        return;
    }
    if (path.size() >= 4 && !isRetry && !isBreaker) {
        retries.timeLimits.insert(name, entry.line);
        return;
    }
    if (path.size() >= 4) {
        Named& configs = isBreaker ? retries.breakerConfigs : retries.configs;
        Named& instances = isBreaker ? retries.breakers : retries.instances;
        Value& properties = (kind == u"configs" ? configs : instances)[name];
        if (!properties)
            properties = {Value::Kind::Map, entry.line};
        if (path.size() >= 5)
            return properties.entries.add({path[4], entry.node, entry.line});
    }
    if (entry.node->kind == Value::Kind::Map) {
        for (const MapEntry& child : entry.node->entries)
            collect(child, path, retries);
    }
}

Retries retriesIn(const QList<const Value*>& documents, const QStringList& above)
{
    Retries retries;
    const auto isWanted = [&](QStringView key) {
        return !above.isEmpty() || isResilience4jKey(key);
    };
    for (const Value* document : documents) {
        for (const MapEntry& entry : document->entries.withKey(isWanted))
            collect(entry, above, retries);
    }
    return retries;
}

bool hasDelayKeys(const Value& properties)
{
    const Setting wait = Place{}.read(properties, "waitDuration");
    return (wait && !wait.breaks(R"((?i)[\dP]\S*)")) ||
           properties.hasAny({u"enableRandomizedWait", u"exponentialBackoffMultiplier"});
}

/// The keys that a fragment has lost, from `resilience4j` down. Empty if it is no such fragment.
QStringList keysAbove(const Value& document)
{
    const auto isRetry = [](const Value& properties) {
        return hasDelayKeys(properties) || Place{}.read(properties, "maxAttempts").number() > 0;
    };
    const QStringList path{"resilience4j", "retry", "instances", ""};
    if (document.kind != Value::Kind::Map)
        return {};
    if (hasDelayKeys(document))
        return path;
    const auto startsWithOneOf = [&](const QStringList& keys) {
        const auto isOne = [&](QStringView key) {
            return keys.contains(key.left(key.indexOf(u'.')));
        };
        return !document.entries.withKey(isOne).empty();
    };
    for (const qsizetype depth : {1, 2}) {
        if (!startsWithOneOf(depth == 1 ? QStringList{"retry"}
                                        : QStringList{"instances", "configs", "backends"}))
            continue;
        const Retries retries = retriesIn({&document}, path.first(depth));
        if (std::ranges::any_of(retries.instances, isRetry) ||
            std::ranges::any_of(retries.configs, hasDelayKeys))
            return path.first(depth);
    }
    const auto block = [](const MapEntry& entry) -> const Value& { return *entry.node; };
    const bool areInstances =
        std::ranges::all_of(
            document.entries, [&](const Value& one) { return isRetry(one) || one[u"baseConfig"]; },
            block) &&
        std::ranges::any_of(document.entries, hasDelayKeys, block);
    return areInstances ? path.first(3) : QStringList();
}

/// Properties, then those that they are based on, nearest first.
using Chain = QList<const Value*>;

Setting nearest(const Place& place, const Chain& chain, const QString& key)
{
    const auto found = std::ranges::find_if(
        chain, [&](const Value* properties) { return bool(place.read(*properties, key)); });
    return found == chain.end() ? Setting{key, {}, place.line} : place.read(**found, key);
}

/// Takes a feature's switch, and tells whether it is on. One that is asked for counts as on.
bool takeSwitch(Place& place, Setting setting)
{
    if (setting.breaks("(?i)true|yes|on|1|false|no|off|0"))
        place.reject(setting, Tr::tr("It must be one of: %1.").arg("true, false"));
    const bool isOn = setting && !setting.breaks("(?i)true|yes|on|1");
    if (setting.isKnown())
        setting.text = isOn ? "true" : "false";
    place.take(setting);
    return isOn;
}

const QStringList& delayKeys()
{
    static const QStringList keys{"waitDuration",         "enableExponentialBackoff",
                                  "enableRandomizedWait", "exponentialBackoffMultiplier",
                                  "randomizedWaitFactor", "exponentialMaxWaitDuration"};
    return keys;
}

void checkProperties(Place& place, const Value& properties)
{
    for (const char* key : {"waitDuration", "exponentialMaxWaitDuration"}) {
        if (const Setting duration = place.read(properties, key); duration.breaks(
                R"((?i)\+?\d[\d_]*(ns|us|ms|s|m|h|d)?|P(\d+D)?(T(\d+H)?(\d+M)?([\d.]+S)?)?)"))
            place.reject(duration,
                         Tr::tr("Spring reads a whole number with one unit, as in 1500ms, "
                                "or the form PT1.5S."));
    }
    place.requireWhole(place.read(properties, "maxAttempts"), 1);
    place.requirePositive(place.read(properties, "exponentialBackoffMultiplier"));
    if (const Setting factor = place.read(properties, "randomizedWaitFactor");
        factor.number() < 0 || factor.number() >= 1)
        place.reject(factor, Tr::tr("It must be at least 0 and below 1."));
}

/// The library builds the delays where waitDuration is set, and ignores what is set nearer.
void takeDelays(Place& place, const Chain& whole)
{
    Chain chain = whole;
    while (!chain.isEmpty() && !place.read(*chain.first(), "waitDuration") &&
           !(*chain.first())[u"intervalBiFunction"])
        chain.removeFirst();
    if (const Setting custom = nearest(place, chain.mid(0, 1), "intervalBiFunction"))
        return place.leaveOut(custom.line, Tr::tr("The delays come from the intervalBiFunction, "
                                                  "whose code is not in this file."));
    for (const QString& key : delayKeys()) {
        const Setting ignored = nearest(place, whole.mid(0, whole.size() - chain.size()), key);
        if (ignored && ignored.text != nearest(place, chain, key).text &&
            (ignored.text != u"false" || nearest(place, chain, key)))
            place.noEffect(ignored, Tr::tr("It counts only where waitDuration is set beside it, or "
                                           "in an instance based on it."));
    }
    const Setting wait = nearest(place, chain, "waitDuration");
    const Setting multiplier = nearest(place, chain, "exponentialBackoffMultiplier");
    const Setting cap = nearest(place, chain, "exponentialMaxWaitDuration");
    const Setting factor = nearest(place, chain.mid(0, 1), "randomizedWaitFactor");
    place.take(wait);
    const bool grows = takeSwitch(place, nearest(place, chain, "enableExponentialBackoff"));
    const bool varies = takeSwitch(place, nearest(place, chain, "enableRandomizedWait"));
    if (grows || varies)
        place.requirePositive(wait);

    const auto takeUnless = [&](const Setting& setting, const QString& lacking) {
        if (lacking.isEmpty())
            place.take(setting);
        else if (setting)
            place.noEffect(setting, Tr::tr("It needs %1, which is not set.").arg(lacking));
    };
    const QString noGrowth = grows ? QString() : "enableExponentialBackoff";
    const QString noMultiplier = grows && !multiplier ? multiplier.key : QString();
    const QString noFactor = varies && !factor ? factor.key : QString();
    takeUnless(multiplier, noGrowth);
    takeUnless(factor, varies ? noMultiplier : "enableRandomizedWait");
    takeUnless(cap, !grows ? noGrowth : multiplier ? noFactor : noMultiplier);
    if (const Setting inherited = nearest(place, chain, factor.key); inherited && !factor && varies)
        place.noEffect(inherited, Tr::tr("It is not inherited where waitDuration is set anew, so "
                                         "0.5 applies."));
}

/// The chain from `properties`, and the baseConfig at its end if that is not among `configs`.
std::pair<Chain, Setting> chainOf(const Place& place, const Value& properties, const Named& configs)
{
    Chain chain{&properties};
    while (chain.size() <= limits::policies) {
        const Setting named = place.read(*chain.last(), "baseConfig");
        const auto base = configs.constFind(named ? named.text : "default");
        if (base == configs.cend())
            return {chain, named};
        if (chain.contains(&*base))
            break;
        chain << &*base;
    }
    return {chain, {}};
}

/// False if the breaker is left out.
bool takeBreakerRules(Place& place, const Chain& chain)
{
    const auto read = [&](const QString& key, const QString& usual) {
        const Setting given = nearest(place, chain, key);
        return given ? given : Setting{key, usual, chain.first()->line};
    };
    const Setting type = read("slidingWindowType", "COUNT_BASED");
    const Setting size = read("slidingWindowSize", "100");
    const Setting least = read("minimumNumberOfCalls", "100");
    const Setting percent = read("failureRateThreshold", "50");
    const Setting wait = read("waitDurationInOpenState", "60s");
    for (const Setting& setting : {type, size, least, percent, wait}) {
        if (place.leavesGuardOpen(setting))
            return false;
    }
    if (type.breaks("(?i)(count|time)[-_]?based"))
        place.reject(type, Tr::tr("It must be one of: %1.").arg("COUNT_BASED, TIME_BASED"));
    place.requireWhole(size, 1);
    place.requireWhole(least, 1);
    if (const bool isShare = percent.number() > 0 && percent.number() <= 100; !isShare)
        place.reject(percent, Tr::tr("It must be from %1 to %2.").arg(1).arg(100));

    const bool isTimed = type.text.startsWith(u"time", Qt::CaseInsensitive);
    const Setting& window = isTimed ? least : size;
    if (window.number() > limits::breakerWindow) {
        place.notModelled(
            window.line,
            Tr::tr("“%1” is past the limit of 100,000 calls, so the breaker is left out.")
                .arg(window.quoted()));
        return false;
    }
    place.fields["breaker_window"] = window.text;
    place.fields["breaker_share"] = percent.text + u'%';
    if (isTimed)
        place.fields["breaker_period"] = size.text + u's';
    else if (least.number() < size.number())
        place.fields["breaker_minimum"] = least.text;
    place.take(wait.as("circuitbreaker." + wait.key));
    return true;
}

/// The circuit breaker that has the retry's name.
void takeBreaker(Place& place, const Retries& retries)
{
    const Named& named =
        retries.breakers.contains(place.name) ? retries.breakers : retries.breakerConfigs;
    const auto own = named.constFind(place.name);
    if (own == named.cend())
        return;
    if (!(retries.retryOrder < retries.breakerOrder))
        return place.notModelled(
            own->line, Tr::tr("The aspect order can put the circuitbreaker of this name around the "
                              "retry, where it judges whole runs. That is not modelled."));
    const auto [chain, missing] = chainOf(place, *own, retries.breakerConfigs);
    if (missing)
        return place.notModelled(
            missing.line, Tr::tr("The baseConfig “%1” is not in this file.").arg(missing.text));
    if (!takeBreakerRules(place, chain))
        return;
    place.assumed(own->line,
                  Tr::tr("The circuitbreaker of this name is taken to guard the same call. Here "
                         "one probe closes it and a refused attempt ends the request. Resilience4j "
                         "sends several probes, and retries a refusal unless told to ignore it."));
    for (const char* key : {"slowCallRateThreshold", "slowCallDurationThreshold",
                            "enableExponentialBackoff", "enableRandomizedWait", "initialState"}) {
        if (const Setting given = nearest(place, chain, key);
            given && given.breaks("(?i)false|closed"))
            place.notModelled(given.line,
                              Tr::tr("The breaker's “%1” is not modelled.").arg(given.key));
    }
}

Place instancePlace(const QString& name, const Value& properties, const Retries& retries,
                    const Definitions& definitions)
{
    Place place{name, "resilience4j", properties.line, properties.lastLine(), definitions};
    const auto [chain, missing] = chainOf(place, properties, retries.configs);
    if (missing)
        place.leaveOut(missing.line,
                       Tr::tr("The baseConfig “%1” is not in this file.").arg(missing.text));
    // The preset knows these from the library's builder, but Spring binds no such properties.
    const QStringList ofTheBuilder{"initialInterval", "multiplier", "randomizationFactor",
                                   "maxInterval"};
    for (const Value* link : std::views::reverse(chain)) {
        checkProperties(place, *link);
        place.takeAll(*link, delayKeys() + ofTheBuilder + QStringList{"intervalBiFunction"});
        for (const QString& key : ofTheBuilder) {
            if (const Setting stray = place.read(*link, key))
                place.unknown(stray, {});
        }
    }
    takeDelays(place, chain);
    takeBreaker(place, retries);
    if (retries.timeLimits.contains(name))
        place.notModelled(
            retries.timeLimits[name],
            Tr::tr("A timelimiter has this name too. If it guards the same call, give "
                   "its timeoutDuration as the timeout."));
    return place;
}

/// Each instance, or each shared config where there is no instance to use them.
QList<Place> placesOf(const SpringEnvironment& environment, const QStringList& above = {})
{
    const Retries retries = retriesIn(environment.documents, above);
    QList<Place> places;
    const Definitions definitions = environment.definitions();
    const Named& named = retries.instances.isEmpty() ? retries.configs : retries.instances;
    for (auto item = named.cbegin(); item != named.cend() && !isFull(places); ++item)
        places << instancePlace(item.key(), item.value(), retries, definitions);
    std::ranges::stable_sort(places, {}, &Place::line);
    if (!retries.strays.isEmpty()) {
        const MapEntry& stray = retries.strays.first();
        places << Place::at(stray, "resilience4j", {});
        places.last().leaveOut(stray.line, Tr::tr("Resilience4j does not read “%1”. Policies stand "
                                                  "under instances or configs.")
                                               .arg(stray.key));
    }
    return places;
}

void addApplication(const QList<SpringEnvironment>& environments, QList<Place>& places)
{
    QList<Place> plain = placesOf(environments.first());
    const QStringList& active = environments.first().profiles;
    QHash<QString, const Place*> plainByName;
    for (const Place& place : std::as_const(plain))
        plainByName[place.name] = &place;
    QList<Place> others;
    for (const SpringEnvironment& environment : environments.sliced(1)) {
        for (Place place : isFull(others) ? QList<Place>() : placesOf(environment)) {
            const Place* same = plainByName.value(place.name);
            if (same && same->saysTheSameAs(place))
                continue;
            place.name = qualified(place.name, environment.name);
            others << place;
        }
    }
    if (active != QStringList{"default"} && !others.isEmpty()) {
        for (Place& place : plain)
            place.assumed(place.line,
                          Tr::tr("This is under the profiles that the file activates: %1.")
                              .arg(active.join(", ")));
    }
    places << plain << others;
}

} // namespace

void findResilience4j(const Tree& tree, QList<Place>& places)
{
    QSet<const Value*> applications;
    search(tree, {u"resilience4j"}, places, [&](const Trail& trail) {
        const bool isSpring = !trail.node().entries.withKey(isResilience4jKey).empty();
        if (const QStringList above =
                !isSpring && trail.isAtDocument() ? keysAbove(trail.node()) : QStringList();
            !above.isEmpty())
            places << placesOf({{}, {}, {&trail.node()}}, above);
        if (!isSpring || applications.contains(&springApplication(trail)))
            return;
        applications << &springApplication(trail);
        addApplication(springEnvironments(trail), places);
    });
}

} // namespace retryscope::config
