#include "core/base/tr.h"
#include "core/import/config/formats/proxies.h"
#include "core/text/format.h"
#include "formats.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace retryscope::config {
namespace {

constexpr double routeTimeout = 15;
const Value nothing;

/// What the clusters of a file say about retries, by their names.
struct Clusters {
    QHash<QString, const MapEntry*> policies;
    QHash<QString, const Value*> breakers;
};

bool isClusterPolicy(const Trail& trail)
{
    return trail.key(1).endsWith(u".HttpProtocolOptions") ||
           trail.node(1)[u"@type"].text.endsWith(u".HttpProtocolOptions");
}

Clusters clustersOf(const Tree& tree)
{
    Clusters clusters;
    visit(tree, {u"retry_policy", u"circuit_breakers"}, [&](const Trail& trail) {
        if (sameKey(trail.key(), u"retry_policy") && isClusterPolicy(trail))
            clusters.policies[trail.node(3)[u"name"].text] = &trail.node(1).entry(u"retry_policy");
        else if (sameKey(trail.key(), u"circuit_breakers"))
            clusters.breakers[trail.node(1)[u"name"].text] = &trail.node();
        return true;
    });
    return clusters;
}

void takeBackOff(Place& place, const Value& retry)
{
    const Value& backOff = retry[u"retry_back_off"];
    place.takeAll(backOff);
    if (const Setting base = place.read(backOff, "base_interval"); backOff && !base) {
        place.reject({base.key, {}, retry.entry(u"retry_back_off").line},
                     Tr::tr("A retry_back_off needs it."));
    }
    for (const char* key : {"base_interval", "max_interval"}) {
        const Setting interval = place.read(backOff, key);
        place.requireSeconds(interval);
        place.requirePositive(interval);
        // The margin keeps 0.029 s, which is just under 29 ms as a double, from being cut.
        constexpr double margin = 1e-7;
        const double millis = std::max(1.0, std::floor(interval.number() * 1000 + margin));
        if (std::abs(millis - interval.number() * 1000) > margin) {
            place.noEffect(interval, Tr::tr("Envoy counts whole milliseconds, so %1 ms applies.")
                                         .arg(formatNumber(millis)));
            place.take({key, formatNumber(millis) + "ms", interval.line});
        }
    }
}

void takeResetHeaders(Place& place, const Value& retry)
{
    const Setting block = place.read(retry, "rate_limited_retry_back_off");
    if (!block)
        return;
    const Setting longest = place.read(retry[block.key], "max_interval");
    place.requireSeconds(longest);
    place.requirePositive(longest);
    place.take({block.key, "true", block.line});
    place.take(longest.as(block.key + ".max_interval"));
}

/// What every kind of Envoy's retry policies has.
Place envoyPolicy(const MapEntry& entry, const QString& name)
{
    const Value& retry = *entry.node;
    Place place = Place::at(entry, "envoy", name);
    const QStringList elsewhere{"base_interval", "max_interval", "timeout"};
    place.takeAll(retry,
                  elsewhere + QStringList{"retry_back_off", "per_try_timeout",
                                          "per_try_idle_timeout", "rate_limited_retry_back_off"});
    for (const QString& key : elsewhere) {
        if (const Setting misplaced = place.read(retry, key))
            place.unknown(misplaced, {});
    }
    place.requireWhole(place.read(retry, "num_retries"), 0);
    takeBackOff(place, retry);
    takeResetHeaders(place, retry);
    return place;
}

/// A policy of a route, a virtual host or a cluster, as it works for the route's `action`.
Place routedPolicy(const MapEntry& entry, const QString& name, const Value& action)
{
    const Value& retry = *entry.node;
    Place place = envoyPolicy(entry, name);
    const Setting timeout = place.read(action, "timeout");
    const Setting whole = place.read(retry, "per_try_timeout");
    const Setting idle = place.read(retry, "per_try_idle_timeout");
    for (const Setting& duration : {timeout, whole, idle})
        place.requireSeconds(duration);
    place.take(timeout);
    place.findMisspelt(action, {"timeout", "retry_policy"});
    const double deadline = timeout ? timeout.number() : routeTimeout;

    Setting retryOn = place.read(retry, "retry_on");
    if (retry[u"retry_on"].kind == Value::Kind::List)
        place.reject(retryOn, Tr::tr("It must be one string, such as 5xx,reset."));
    if (!retryOn && entry.key.isEmpty()) {
        place.assumed(place.line, Tr::tr("The fragment has no retry_on, without which Envoy does "
                                         "not retry. It is taken to be set elsewhere."));
        retryOn.text = "5xx";
    }
    // A try that gets no answer is idle throughout.
    const bool idlesOutFirst =
        idle.number() > 0 && (!whole || whole.number() == 0 || idle.number() < whole.number());
    takeTries(place, retry, retryOn, idlesOutFirst ? idle : whole, deadline);

    const Setting streamIdle = place.read(action, "idle_timeout");
    takeIfSooner(place, streamIdle, streamIdle.number(), deadline);
    for (const char* key : {"max_stream_duration", "max_grpc_timeout", "hedge_policy"})
        place.take(place.read(action, key));
    return place;
}

/// Envoy's own calls, such as fetching keys, have other defaults and no route.
Place ownCallPolicy(const Trail& trail)
{
    const Value& retry = trail.node();
    const Value& owner = trail.node(1);
    Place place = envoyPolicy(trail.steps.back(), trail.key(1));
    const bool isStream = sameKey(trail.key(1), u"envoy_grpc");
    if (!retry[u"retry_back_off"]) {
        place.assume("base_interval", isStream ? "0.5s" : "1s");
        place.assume("max_interval", isStream ? "30s" : "10s");
    }
    place.assume("timeout", "0s");
    const Setting timeout = place.read(owner[u"http_uri"] ? owner[u"http_uri"] : owner, "timeout");
    place.requireSeconds(timeout);
    // Remote data is fetched anew for each try. The other calls are one request that is retried.
    place.take(owner[u"sha256"] ? timeout.as("per_try_timeout") : timeout);
    for (const char* key : {"per_try_timeout", "per_try_idle_timeout"}) {
        if (const Setting misplaced = place.read(retry, key))
            place.unknown(misplaced, {});
    }
    if (isStream) {
        place.fields["retries"] = "unlimited";
        if (const Setting count = place.read(retry, "num_retries"))
            place.noEffect(count, Tr::tr("A stream to a management server is retried for ever."));
    }
    return place;
}

void takeBreakers(Place& place, const Value& breakers)
{
    for (const MapEntry& threshold : breakers[u"thresholds"].entries) {
        const Value& limits = *threshold.node;
        const Setting most = place.read(limits, "max_retries");
        const Setting limit = limits[u"retry_budget"] ? place.read(limits, "retry_budget") : most;
        if (!limit || limits[u"priority"].text == u"HIGH")
            continue;
        if (limit.number() == 0)
            place.neverRetries(limit.line, Tr::tr("“%1” turns retries off.").arg(limit.quoted()));
        else
            place.notModelled(limit.line,
                              Tr::tr("The cluster's %1 limits how many requests retry at "
                                     "once, which is not modelled.")
                                  .arg(limit.key));
    }
}

QString routeName(const Value& route)
{
    const Value& match = route[u"match"];
    for (const Value* name :
         {&route[u"name"], &match[u"prefix"], &match[u"path"], &match[u"path_separated_prefix"],
          &match[u"safe_regex"][u"regex"], &route[u"route"][u"cluster"]}) {
        if (!name->text.isEmpty())
            return name->text;
    }
    return {};
}

QStringList clusterNames(const Value& action)
{
    QStringList names;
    for (const MapEntry& cluster : action[u"weighted_clusters"][u"clusters"].entries)
        names << (*cluster.node)[u"name"].text;
    return names.isEmpty() ? QStringList{action[u"cluster"].text} : names;
}

/// Gives each route the policy that serves it: its cluster's, its own or its virtual host's.
class Routes {
public:
    Routes(const Clusters& clusters, QList<Place>& places) : m_clusters(clusters), m_places(places)
    {
    }

    void addHost(const Value& host)
    {
        const Host shared{host[u"name"].text, &host.entry(u"retry_policy"),
                          &host.entry(u"hedge_policy")};
        const qsizetype first = m_places.size();
        m_seen.clear();
        host[u"routes"].entries.allHolding(keyBit(u"route"), [&](const MapEntry& route) {
            addRoute(*route.node, shared);
            return !isFull(m_places);
        });
        const auto isShared = [&](const Place& place) { return place.line == shared.policy->line; };
        const auto added = std::ranges::subrange(m_places.begin() + first, m_places.end());
        if (std::ranges::count_if(added, isShared) == 1 && *shared.policy->node)
            std::ranges::find_if(added, isShared)->name = shared.name;
    }

    void addRoute(const Value& route)
    {
        addRoute(route, {{}, &nothing.entry({}), &nothing.entry({})});
    }

    /// Whether the policy serves a route, or is replaced for one.
    [[nodiscard]] bool hasRead(const Value& policy) const { return m_read.contains(&policy); }

private:
    struct Host {
        QString name;
        const MapEntry* policy;
        const MapEntry* hedging;
    };

    void addRoute(const Value& route, const Host& host)
    {
        const Value& action = route[u"route"];
        const MapEntry& own = action.entry(u"retry_policy");
        const MapEntry* routes = *own.node ? &own : host.policy;
        if (action.kind != Value::Kind::Map || (*own.node)[u"retryConditions"])
            return;
        for (const QString& cluster : clusterNames(action)) {
            const MapEntry* policy = m_clusters.policies.value(cluster, routes);
            const Value* breakers = m_clusters.breakers.value(cluster, &nothing);
            if (!*policy->node || isFull(m_places))
                continue;
            m_read << policy->node << routes->node;
            // Routes that share a policy and its limits are shown once.
            const std::tuple sameness(*own.node ? &own : policy, policy,
                                      Place{}.read(action, "timeout").text);
            if (const auto seen = m_seen.find(sameness); seen != m_seen.end()) {
                if (m_limited.insert({seen->second, breakers}).second)
                    takeBreakers(m_places[seen->second], *breakers);
                continue;
            }
            m_seen[sameness] = m_places.size();
            Place place = routedPolicy(*policy, host.name + u' ' + routeName(route), action);
            if (!action[u"hedge_policy"])
                place.take(place.read(*host.hedging));
            if (policy != routes && *routes->node)
                place.noEffect(place.read(*routes),
                               Tr::tr("The policy of the cluster %1 replaces it.").arg(cluster));
            takeBreakers(place, *breakers);
            m_places << place;
        }
    }

    const Clusters& m_clusters;
    QList<Place>& m_places;
    QSet<const Value*> m_read;
    std::map<std::tuple<const MapEntry*, const MapEntry*, QString>, qsizetype> m_seen;
    std::set<std::pair<qsizetype, const Value*>> m_limited;
};

/// A policy that serves no route of the file.
Place unroutedPolicy(const Trail& trail, Proxy proxy)
{
    const MapEntry& entry = trail.steps.back();
    const Value& owner = trail.node(1);
    if (proxy == Proxy::Other) {
        Place place = Place::at(entry, "envoy", {});
        place.leaveOut(place.line,
                       Tr::tr("This looks like Envoy's retry policy, but is another system's."));
        return place;
    }
    if (owner[u"match"] && owner[u"route"]) {
        Place place = Place::at(entry, "envoy", {});
        place.reject(place.read(entry), Tr::tr("It belongs within route, not beside it."));
        return place;
    }
    if (isClusterPolicy(trail)) {
        Place place = routedPolicy(entry, trail.node(3)[u"name"].text, nothing);
        place.assumed(place.line,
                      Tr::tr("No route here leads to this cluster, so a route's default "
                             "timeout of 15 s is assumed."));
        return place;
    }
    if (owner.hasAny({u"routes", u"domains"}))
        return routedPolicy(entry, owner[u"name"].text, nothing);
    const bool isOwnCall = owner.hasAny({u"http_uri", u"cluster_name", u"envoy_grpc"}) ||
                           std::ranges::any_of(trail.steps, [](const MapEntry& step) {
                               return bool((*step.node)[u"@type"]);
                           });
    return isOwnCall ? ownCallPolicy(trail) : routedPolicy(entry, trail.key(1), owner);
}

} // namespace

void findEnvoy(const Tree& tree, QList<Place>& places)
{
    const Clusters clusters = clustersOf(tree);
    Routes routes(clusters, places);
    search(tree, {u"routes", u"route"}, places, [&](const Trail& trail) {
        if (trail.key() == u"routes")
            routes.addHost(trail.node(1));
        else if (trail.key() == u"route" && trail.key(2) != u"routes")
            routes.addRoute(trail.node(1));
    });
    search(tree, {u"retry_policy"}, places, [&](const Trail& trail) {
        const Proxy proxy = proxyOf(trail);
        if ((proxy == Proxy::Envoy || proxy == Proxy::Other) && !routes.hasRead(trail.node()))
            places << unroutedPolicy(trail, proxy);
    });
}

} // namespace retryscope::config
