#include "formats.h"

#include <algorithm>

namespace retryscope::config {
namespace {

QString routeName(const Value& host, const Value& route)
{
    const Value& match = route[u"match"];
    for (const Value* name :
         {&route[u"name"], &match[u"prefix"], &match[u"path"], &match[u"path_separated_prefix"],
          &match[u"safe_regex"][u"regex"], &route[u"route"][u"cluster"]}) {
        if (!name->text.isEmpty())
            return (host[u"name"].text + u' ' + name->text).trimmed();
    }
    return host[u"name"].text;
}

bool isWithinFilter(const Trail& trail)
{
    return trail.node(1).hasAny({u"http_uri", u"cluster_name", u"envoy_grpc"}) ||
           std::ranges::any_of(trail.steps,
                               [](const Entry& step) { return bool((*step.node)[u"@type"]); });
}

/// A virtual host's policy serves the routes that have none, each under its own timeout.
QList<Place> forEachTimeout(const Place& shared, const Value& host)
{
    QList<Place> places;
    QStringList timeouts;
    for (const Entry& route : host[u"routes"].entries) {
        const Value& action = (*route.node)[u"route"];
        const QString timeout = settingText(action[u"timeout"]);
        if (!action || action[u"retry_policy"] || timeouts.contains(timeout))
            continue;
        timeouts << timeout;
        places << shared;
        places.last().name = routeName(host, *route.node);
        places.last().take("timeout", action[u"timeout"]);
        if (places.size() > limits::policies)
            break;
    }
    if (places.isEmpty())
        places << shared;
    if (places.size() == 1)
        places.first().name = host[u"name"].text;
    return places;
}

} // namespace

QList<Place> findEnvoy(const Trail& trail)
{
    const Value& retry = trail.node();
    if ((!sameKey(trail.key(), u"retry_policy") && !trail.isAtDocument()) ||
        !retry.hasAny({u"retry_on", u"num_retries", u"retry_back_off", u"per_try_timeout"}))
        return {};
    const Value& owner = trail.node(1);
    Place place{trail.key(1), "envoy", retry.line};
    const bool isHost = owner.hasAny({u"routes", u"domains"});
    const bool isRoute = sameKey(trail.key(1), u"route");
    if (!isHost && !isRoute && isWithinFilter(trail)) {
        // Envoy's own calls, such as fetching keys, have another default and no route.
        place.assume("base_interval", "1s");
        place.assume("timeout", "0s");
    }
    place.takeAll(retry);
    place.takeAll(retry[u"retry_back_off"]);
    if (isHost)
        return forEachTimeout(place, owner);
    if (isRoute)
        place.name = routeName(trail.node(4), trail.node(2));
    place.take("timeout", owner[u"timeout"]);
    return {place};
}

} // namespace retryscope::config
