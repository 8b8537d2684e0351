#include "core/base/tr.h"
#include "core/import/config/formats/proxies.h"
#include "formats.h"

#include <QSet>

namespace retryscope::config {
namespace {

constexpr double emissaryTimeout = 3;

/// A Mapping, or the Module's `config`, with the name of its resource.
struct Mapping {
    const Value* spec;
    QString name;
};

/// A resource keeps its settings under `spec`, and an annotation beside its `kind`.
Mapping mappingOf(const Value& resource)
{
    const Value& name = resource[u"metadata"] ? resource[u"metadata"][u"name"] : resource[u"name"];
    return {resource[u"spec"] ? &resource[u"spec"] : &resource, name.text};
}

Place mappingPlace(const MapEntry& entry, const Mapping& mapping, const Value& module)
{
    const Value& retry = *entry.node;
    Place place = Place::at(entry, "emissary", mapping.name);
    place.takeAll(retry, {"per_try_timeout"});
    const Setting retryOn = place.read(retry, "retry_on");
    if (!retryOn)
        place.reject(retryOn, Tr::tr("It has no default."));
    place.requireOneOf(retryOn, {"5xx", "gateway-error", "connect-failure", "retriable-4xx",
                                 "refused-stream", "retriable-status-codes"});
    place.requireWhole(place.read(retry, "num_retries"), 0);
    const Setting perTry = place.read(retry, "per_try_timeout");
    place.requireSeconds(perTry);

    Setting timeout = place.read(*mapping.spec, "timeout_ms");
    if (!timeout)
        timeout = place.read(module, "cluster_request_timeout_ms");
    place.findMisspelt(*mapping.spec, {"timeout_ms", "retry_policy"});
    place.requireWhole(timeout, 0);
    place.take(timeout);
    const double deadline = timeout ? timeout.number() / 1000 : emissaryTimeout;
    takeTries(place, retry, retryOn, perTry, deadline);
    const Setting idle = place.read(*mapping.spec, "idle_timeout_ms");
    takeIfSooner(place, idle, idle.number() / 1000, deadline);
    place.take(place.read(*mapping.spec, "circuit_breakers"));
    return place;
}

} // namespace

void findEmissary(const Tree& tree, QList<Place>& places)
{
    const Value none;
    Mapping module{&none, {}};
    QList<Mapping> mappings;
    visit(tree, {u"retry_policy", u"apiVersion"}, [&](const Trail& trail) {
        const Value& node = trail.node();
        const bool isResource = trail.isAtDocument() || trail.key(1) == u"items";
        if (isResource && node[u"apiVersion"].text.contains(u"ambassador")) {
            const Mapping found = mappingOf(node);
            if (node[u"kind"].text == u"Mapping")
                mappings << found;
            else if (node[u"kind"].text == u"Module" && found.name == u"ambassador")
                module = {&(*found.spec)[u"config"], found.name};
        } else if (proxyOf(trail) == Proxy::Emissary && &trail.node(1) != module.spec &&
                   (mappings.isEmpty() || mappings.last().spec != &trail.node(1))) {
            mappings << Mapping{&trail.node(1), {}};
        }
        return true;
    });

    // The Module's policy serves the Mappings that have none, each under its own timeout.
    const MapEntry& shared = module.spec->entry(u"retry_policy");
    QSet<QString> timeouts;
    for (const Mapping& mapping : mappings) {
        const MapEntry& own = mapping.spec->entry(u"retry_policy");
        const QString timeout = (*mapping.spec)[u"timeout_ms"].text;
        if (isFull(places))
            return;
        if (*own.node) {
            const bool isModule = (*mapping.spec)[u"cluster_request_timeout_ms"].line > 0;
            places << mappingPlace(own, mapping, isModule ? *mapping.spec : *module.spec);
        } else if (*shared.node && !timeouts.contains(timeout)) {
            timeouts << timeout;
            places << mappingPlace(shared, mapping, *module.spec);
        }
    }
    if (*shared.node && timeouts.isEmpty())
        places << mappingPlace(shared, module, *module.spec);
}

} // namespace retryscope::config
