#include "core/base/tr.h"
#include "formats.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace retryscope::config {
namespace {

/// Maps that Symfony merges: what every environment has, then what one of them adds.
using Layers = QList<const Value*>;

const MapEntry& topmost(const Layers& layers, QStringView key)
{
    const auto found = std::find_if(layers.rbegin(), layers.rend(),
                                    [key](const Value* layer) { return bool((*layer)[key]); });
    return (found == layers.rend() ? layers.first() : *found)->entry(key);
}

Layers below(const Layers& layers, QStringView key)
{
    Layers inner;
    for (const Value* layer : layers)
        inner << &(*layer)[key];
    return inner;
}

/// The `parameters` of a file, among which `env(NAME)` is the default of a variable.
Definitions symfonyDefinitions(const Layers& parameters)
{
    return [parameters](const QString& name) -> std::optional<QString> {
        static const QRegularExpression variable(
            R"(^env\((?:(?:int|float|string|resolve|trim):|default:([\w.-]*+):)*+(\w++)\)$)");
        const QRegularExpressionMatch match = variable.match(name);
        const QStringList names =
            match.hasMatch() ? QStringList{"env(" + match.captured(2) + u')', match.captured(1)}
                             : QStringList{name};
        for (const QString& key : names) {
            if (const Value& value = *topmost(parameters, key).node; value && !key.isEmpty())
                return value.text;
        }
        return {};
    };
}

void takeStrategy(Place& place, const Layers& strategies)
{
    place.hasExactKeys = true;
    for (const Value* strategy : strategies) {
        for (const MapEntry& entry : strategy->entries)
            place.take(place.read(entry).as(QString(entry.key).replace(u'-', u'_')));
        for (const char* key : {"max_retries", "delay", "max_delay"})
            place.requireWhole(place.read(*strategy, key), 0);
        const Setting service = place.read(*strategy, "service");
        if (service && strategy->hasAny({u"max_retries", u"delay", u"multiplier", u"max_delay"}))
            place.reject(service, Tr::tr("It cannot stand beside the strategy's other settings."));
        if (service)
            place.leaveOut(
                service.line,
                Tr::tr("The retry strategy is a service, whose code is not in this file."));
    }
}

/// The settings of Messenger in one environment.
struct Messenger {
    QString environment; ///< Empty for what all have.
    Layers settings;
    Layers parameters;
};

/// Nothing for a transport that has no strategy, and that no worker usually reads from.
std::optional<Place> transportPlace(const Messenger& messenger, const MapEntry& entry,
                                    const Layers& transport, bool holdsFailures)
{
    Place place =
        Place::at(entry, "symfony-messenger", qualified(entry.key, messenger.environment));
    place.definitions = symfonyDefinitions(messenger.parameters);
    Setting dsn;
    for (const Value* layer : transport) {
        if (layer->kind == Value::Kind::Scalar)
            dsn = place.read({"dsn", layer, layer->line});
        else if ((*layer)[u"dsn"])
            dsn = place.read(*layer, "dsn");
    }
    const Layers strategies = below(transport, u"retry_strategy");
    const bool isSync = dsn.text.startsWith(u"sync:");
    if (((holdsFailures || isSync) && !*topmost(transport, u"retry_strategy").node) ||
        (dsn.text.startsWith(u"in-memory:") && !*strategies.last()))
        return {};
    if (isSync)
        place.neverRetries(dsn.line, Tr::tr("A sync:// transport handles each message at once, and "
                                            "does not retry."));
    takeStrategy(place, strategies);
    place.take(place.read(topmost(transport, u"rate_limiter")));
    const QStringList keys{"dsn",          "options",    "retry_strategy", "failure_transport",
                           "rate_limiter", "serializer", "priority"};
    for (const Value* layer : transport) {
        for (const MapEntry& setting : layer->entries) {
            if (!keys.contains(QString(setting.key).replace(u'-', u'_')))
                place.unknown(place.read(setting), keys);
        }
        if (const Setting misplaced = place.read((*layer)[u"options"], "retry_strategy"))
            place.unknown(misplaced, {});
    }
    return place;
}

/// One place for each transport that the topmost layer names, if it differs from those in `plain`.
void addTransports(const Messenger& messenger, QHash<QString, Place>& plain, QList<Place>& places)
{
    QHash<QString, Layers> transports;
    QSet<QString> failureQueues{topmost(messenger.settings, u"failure_transport").node->text};
    QList<const MapEntry*> named;
    for (const Value* layer : below(messenger.settings, u"transports")) {
        for (const MapEntry& entry : layer->entries) {
            named << &entry;
            transports[entry.key] << entry.node;
            failureQueues << (*entry.node)[u"failure_transport"].text;
        }
    }
    for (const MapEntry* entry : named) {
        const Layers& transport = transports[entry->key];
        if (isFull(places) || entry->node != transport.last() || !*entry->node)
            continue;
        const std::optional<Place> place =
            transportPlace(messenger, *entry, transport, failureQueues.contains(entry->key));
        if (!place || (plain.contains(entry->key) && plain[entry->key].saysTheSameAs(*place)))
            continue;
        if (messenger.environment.isEmpty())
            plain[entry->key] = *place;
        places << *place;
    }
}

/// A config file of Symfony has `framework`, and `when@prod` with the same below it.
void addSymfonyFile(const Value& file, QList<Place>& places)
{
    const auto messengerOf = [](const Value& top) {
        return &(top[u"framework"] ? top[u"framework"] : top)[u"messenger"];
    };
    QHash<QString, Place> plain;
    const Messenger common{{}, {messengerOf(file)}, {&file[u"parameters"]}};
    addTransports(common, plain, places);
    int environments = 0;
    for (const MapEntry& entry :
         file.entries.withKey([](QStringView key) { return key.startsWith(u"when@"); })) {
        if (++environments <= limits::policies)
            addTransports({entry.key.section(u'@', 1),
                           common.settings + Layers{messengerOf(*entry.node)},
                           common.parameters + Layers{&(*entry.node)[u"parameters"]}},
                          plain, places);
    }
}

/// Whether a document is what stands below `messenger`.
bool isMessenger(const Value& document)
{
    return std::ranges::any_of(document[u"transports"].entries, [](const MapEntry& transport) {
        return (*transport.node)[u"dsn"] && (*transport.node)[u"retry_strategy"];
    });
}

/// Whether a document is what stands below `retry_strategy`.
bool isStrategy(const Value& document)
{
    return document.hasOnly({u"max_retries", u"delay", u"multiplier", u"max_delay", u"jitter"}) &&
           document[u"multiplier"] && document.hasAny({u"max_retries", u"delay"});
}

} // namespace

void findSymfony(const Tree& tree, QList<Place>& places)
{
    QSet<const Value*> files;
    search(tree, {u"transports", u"retry_strategy"}, places, [&](const Trail& trail) {
        if (trail.key() == u"transports" && trail.key(1) == u"messenger") {
            std::size_t up = trail.key(2) == u"framework" ? 3 : 2;
            up += trail.key(up).startsWith(u"when@") ? 1 : 0;
            if (!files.contains(&trail.node(up)))
                addSymfonyFile(trail.node(up), places);
            files << &trail.node(up);
        } else if (trail.isAtDocument() && isMessenger(trail.node())) {
            QHash<QString, Place> plain;
            addTransports({{}, {&trail.node()}, {&trail.node()[u"parameters"]}}, plain, places);
            files << &trail.node();
        } else if (trail.isAtDocument() && isStrategy(trail.node())) {
            places << Place::at(trail.steps.back(), "symfony-messenger", {});
            takeStrategy(places.last(), {&trail.node()});
        } else if (sameKey(trail.key(), u"retry_strategy") && trail.key(3) != u"messenger" &&
                   !(trail.key(2) == u"transports" && files.contains(&trail.node(3))) &&
                   trail.key(4) != u"messenger" &&
                   trail.node().hasAny({u"max_retries", u"delay", u"multiplier", u"max_delay",
                                        u"jitter", u"service"})) {
            places << Place::at(trail.steps.back(), "symfony-messenger", trail.key(1));
            takeStrategy(places.last(), {&trail.node()});
        }
    });
}

} // namespace retryscope::config
