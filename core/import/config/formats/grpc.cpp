#include "core/base/tr.h"
#include "formats.h"

#include <QSet>

#include <algorithm>

// The rules are those of gRFC A6, which every gRPC library follows.
namespace retryscope::config {
namespace {

QString methodPath(const Value& name)
{
    const QString& method = name[u"method"].text;
    return name[u"service"].text + (method.isEmpty() ? QString() : u'/' + method);
}

QString methodsOf(const Value& names)
{
    if (names.entries.empty())
        return {};
    QString name = methodPath(*names.entries.front().node);
    // A place is found again by its name, in whichever language, so this is not translated.
    if (name.isEmpty())
        name = "All methods";
    const std::size_t others = names.entries.size() - 1;
    return others == 0 ? name : QString("%1 and %2 more").arg(name, QString::number(others));
}

void checkStatusCodes(Place& place, const Value& retry)
{
    static const QStringList names =
        QString("OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS "
                "PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE "
                "UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED")
            .split(u' ');
    const Setting list = place.read(retry, "retryableStatusCodes");
    const Value& codes = retry[list.key];
    if (codes.entries.empty() && (list.isKnown() || !list))
        place.reject(list, Tr::tr("It must list at least one status code."));
    for (const MapEntry& item : codes.entries) {
        const Setting code = place.read(item).as(list.key);
        const bool isNumber = code.number() >= 0 && code.number() < static_cast<int>(names.size());
        if (code.isKnown() && !isNumber && !names.contains(code.text.toUpper()))
            return place.reject(code, Tr::tr("That is not one of gRPC's status codes."));
    }
}

Place grpcPolicy(const MapEntry& entry, const Value& method)
{
    const Value& retry = *entry.node;
    Place place = Place::at(entry, "grpc-retry", methodsOf(method[u"name"]));
    place.takeAll(retry);
    // grpc-go ignores the case of a key, but no library reads the snake case of Protocol Buffers.
    for (const QString& key : QStringList{"maxAttempts", "initialBackoff", "maxBackoff",
                                          "backoffMultiplier", "retryableStatusCodes"}) {
        if (const MapEntry& given = retry.entry(key); *given.node && given.key.size() != key.size())
            place.reject(place.read(given), Tr::tr("The key is spelt %1.").arg(key));
    }
    place.requireWhole(place.read(retry, "maxAttempts"), 2);
    for (const char* key : {"initialBackoff", "maxBackoff"})
        place.requireSeconds(place.read(retry, key));
    for (const char* key : {"maxAttempts", "initialBackoff", "maxBackoff", "backoffMultiplier"}) {
        const Setting setting = place.read(retry, key);
        if (!setting)
            place.reject(setting, Tr::tr("It has no default."));
        place.requirePositive(setting);
    }
    checkStatusCodes(place, retry);
    place.requireSeconds(place.read(method, "timeout"));
    if (const Setting hedging = place.read(method, "hedgingPolicy"))
        place.reject(hedging, Tr::tr("A method cannot have both that and a retryPolicy."));
    return place;
}

/// The place of one item of `methodConfig`, if it has or seems meant to have a retry policy.
std::optional<Place> methodPlace(const Value& method)
{
    if (!method[u"retryPolicy"]) {
        const auto other = std::ranges::find_if(method.entries, [](const MapEntry& entry) {
            return bool((*entry.node)[u"maxAttempts"]);
        });
        if (other == method.entries.end())
            return {};
        Place place = Place::at(*other, "grpc-retry", methodsOf(method[u"name"]));
        place.leaveOut(other->line,
                       Tr::tr("“%1” is not a retryPolicy, and is not modelled.").arg(other->key));
        return place;
    }
    Place place = grpcPolicy(method.entry(u"retryPolicy"), method);
    if (method[u"name"].entries.empty())
        place.neverRetries(method.line, Tr::tr("The policy applies to no method, because its name "
                                               "list is missing or empty. [{}] stands for all."));
    for (const MapEntry& entry : method.entries) {
        const QStringList ofTheMethod{"name",
                                      "retryPolicy",
                                      "timeout",
                                      "waitForReady",
                                      "maxRequestMessageBytes",
                                      "maxResponseMessageBytes"};
        if (std::ranges::none_of(ofTheMethod,
                                 [&](const QString& key) { return sameKey(key, entry.key); }))
            place.unknown(place.read(entry), ofTheMethod);
    }
    place.take(place.read(method, "timeout"));
    place.take(place.read(method, "waitForReady"));
    return place;
}

/// What the whole service config means for a policy in it.
void takeServiceConfig(Place& place, const Value& config)
{
    QSet<QString> paths;
    for (const MapEntry& method : config[u"methodConfig"].entries) {
        for (const MapEntry& name : (*method.node)[u"name"].entries) {
            const QString path = methodPath(*name.node);
            const Setting setting{"name", path.isEmpty() ? "{}" : path, name.line};
            if (path.startsWith(u'/') && (*name.node)[u"service"].text.isEmpty())
                place.reject(setting, Tr::tr("A method needs its service."));
            if (paths.contains(path))
                place.reject(setting, Tr::tr("A name can be listed only once."));
            paths << path;
        }
    }
    if (const Value& throttling = config[u"retryThrottling"]) {
        const Setting tokens = place.read(throttling, "maxTokens");
        const Setting ratio = place.read(throttling, "tokenRatio");
        if (!tokens || tokens.number() <= 0 || tokens.number() > 1000)
            place.reject(tokens, Tr::tr("It must be above 0 and at most 1000."));
        if (!ratio || ratio.number() <= 0)
            place.reject(ratio, Tr::tr("It must be above 0."));
    }
}

void takeThrottling(Place& place, const Value& config)
{
    const Value& throttling = config[u"retryThrottling"];
    const Setting tokens = place.read(throttling, "maxTokens");
    const Setting ratio = place.read(throttling, "tokenRatio");
    if (!tokens || !ratio)
        return place.take(place.read(config, "retryThrottling"));
    if (place.leavesGuardOpen(tokens) || place.leavesGuardOpen(ratio))
        return;
    place.take(tokens.as("retryThrottling.maxTokens"));
    place.take(ratio.as("retryThrottling.tokenRatio"));
}

void addServiceConfig(const Trail& trail, QList<Place>& places)
{
    const qsizetype first = places.size();
    for (const MapEntry& method : trail.node().entries) {
        if (std::optional<Place> place =
                isFull(places) ? std::nullopt : methodPlace(*method.node)) {
            takeThrottling(*place, trail.node(1));
            places << *place;
        }
    }
    // One rejection is enough to refuse the file.
    if (places.size() > first)
        takeServiceConfig(places[first], trail.node(1));
}

} // namespace

void findGrpc(const Tree& tree, QList<Place>& places)
{
    search(tree, {u"methodConfig", u"retryPolicy"}, places, [&](const Trail& trail) {
        if (sameKey(trail.key(), u"methodConfig") && trail.node().kind == Value::Kind::List)
            return addServiceConfig(trail, places);
        const bool isFragment = trail.isAtDocument() || (sameKey(trail.key(), u"retryPolicy") &&
                                                         !sameKey(trail.key(2), u"methodConfig"));
        const Value& retry = trail.node();
        // Other programs have one of these keys, among keys of their own.
        const bool hasGrpcKeys = (retry[u"initialBackoff"] && retry[u"retryableStatusCodes"]) ||
                                 (retry.hasAny({u"retryableStatusCodes", u"initialBackoff"}) &&
                                  retry.hasOnly({u"maxAttempts", u"initialBackoff", u"maxBackoff",
                                                 u"backoffMultiplier", u"retryableStatusCodes"}));
        if (!isFragment || !hasGrpcKeys || !trail.apiVersion().isEmpty())
            return;
        places << grpcPolicy(trail.steps.back(), trail.node(1));
        for (const char* key : {"timeout", "waitForReady"})
            places.last().take(places.last().read(trail.node(1), key));
        takeThrottling(places.last(), trail.node(1));
    });
}

} // namespace retryscope::config
