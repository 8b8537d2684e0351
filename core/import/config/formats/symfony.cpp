#include "core/base/tr.h"
#include "formats.h"

namespace retryscope::config {
namespace {

/// The `test` of an enclosing `when@test`.
QString environmentOf(const Trail& trail)
{
    for (const Entry& step : trail.steps) {
        if (step.key.startsWith(u"when@"))
            return step.key.section(u'@', 1);
    }
    return {};
}

Place placeOf(const Trail& trail, const QString& transport, const Value& strategy, int line)
{
    const QString environment = environmentOf(trail);
    Place place{qualified(transport, environment), "symfony-messenger", line};
    if (!environment.isEmpty()) {
        const Value& document = *trail.steps[1].node;
        place.takeAll(
            document[u"framework"][u"messenger"][u"transports"][transport][u"retry_strategy"]);
    }
    place.takeAll(strategy);
    if (strategy[u"service"])
        place.problem = Tr::tr("The retry strategy is a service, whose code is not in this file.");
    return place;
}

/// A transport with no strategy retries by the defaults, if a worker ever reads from it.
bool retriesByDefault(const Entry& transport, const Value& messenger)
{
    const Value& node = *transport.node;
    const QString dsn = node[u"dsn"] ? node[u"dsn"].text : node.text;
    const bool holdsFailures = messenger[u"failure_transport"].text == transport.key;
    return node && !holdsFailures && !dsn.startsWith(u"sync:") && !dsn.startsWith(u"in-memory:");
}

} // namespace

QList<Place> findSymfony(const Trail& trail)
{
    const Value& node = trail.node();
    if (sameKey(trail.key(), u"retry_strategy") &&
        node.hasAny({u"max_retries", u"delay", u"multiplier", u"max_delay", u"jitter", u"service"}))
        return {placeOf(trail, trail.key(1), node, node.line)};

    if (trail.key() != u"transports" || trail.key(1) != u"messenger" ||
        !environmentOf(trail).isEmpty())
        return {};
    QList<Place> places;
    for (const Entry& transport : node.entries) {
        const Value& strategy = (*transport.node)[u"retry_strategy"];
        if (strategy.entries.empty() && retriesByDefault(transport, trail.node(1)))
            places << placeOf(trail, transport.key, strategy, transport.node->line);
        if (places.size() > limits::policies)
            break;
    }
    return places;
}

} // namespace retryscope::config
