#include "core/base/tr.h"
#include "core/import/config/formats/proxies.h"
#include "formats.h"

#include <QHash>
#include <QSet>

namespace retryscope::config {
namespace {

/// For each host, the setting of its DestinationRule that limits retries in flight.
using Budgets = QHash<QString, Setting>;

Budgets budgetsOf(const Tree& tree)
{
    Budgets budgets;
    visit(tree, {u"trafficPolicy"}, [&](const Trail& trail) {
        if (trail.key() != u"trafficPolicy")
            return true;
        const Setting budget = Place{}.read(trail.node(), "retryBudget");
        const Setting most = Place{}.read(trail.node()[u"connectionPool"][u"http"], "maxRetries");
        if (budget || most)
            budgets[trail.node(1)[u"host"].text.section(u'.', 0, 0)] = budget ? budget : most;
        return true;
    });
    return budgets;
}

void takeIstioTries(Place& place, const Value& retry, const Setting& timeout)
{
    Setting retryOn = place.read(retry, "retryOn");
    QStringList conditions = retryOn.isKnown() ? retryOn.text.split(u',') : QStringList();
    Value codes{Value::Kind::Map};
    for (QString& word : conditions) {
        if (const Setting condition{retryOn.key, word, retryOn.line};
            !condition.breaks(R"([1-5]\d\d)")) {
            word = "retriable-status-codes";
            codes.entries = {{"retriable_status_codes", &retry}};
        } else if (!retryConditions().contains(word)) {
            place.reject(retryOn,
                         Tr::tr("“%1” is no condition or status code. Part them by commas alone.")
                             .arg(word));
        }
    }
    if (!retryOn || retryOn.isKnown())
        retryOn.text = retryOn ? conditions.join(u',')
                               : "connect-failure,refused-stream,unavailable,cancelled";
    takeTries(place, codes, retryOn, place.read(retry, "perTryTimeout"),
              timeout ? timeout.number() : 0);
}

/// `entry` holds the `retries` of `route`, or nothing where the mesh's default applies.
Place istioPlace(const MapEntry& entry, const Value& route, const QString& name,
                 const Budgets& budgets)
{
    const Value& retry = *entry.node;
    Place place = retry ? Place::at(entry, "istio", name)
                        : Place::at({{}, &route, route.line}, "istio", name);
    place.requireBlock(entry);
    place.takeAll(retry, {"perTryTimeout", "timeout"});
    if (const Setting misplaced = place.read(retry, "timeout"))
        place.unknown(misplaced, {});
    place.findMisspelt(route, {"timeout", "retries"});
    const Setting timeout = place.read(route, "timeout");
    const Setting attempts = place.read(retry, "attempts");
    for (const Setting& duration :
         {timeout, place.read(retry, "perTryTimeout"), place.read(retry, "backoff")}) {
        if (duration.breaks(goDurationPattern))
            place.reject(duration, Tr::tr("A duration needs a unit, as in 500ms or 1m30s."));
        if (constexpr double shortest = 0.001; duration.number() < shortest)
            place.reject(duration, Tr::tr("It must be at least %1.").arg("1ms"));
    }
    place.requireWhole(attempts, 0);
    place.take(timeout);
    place.take(place.read(route, "fault"));
    if (!retry) {
        place.assumed(place.line,
                      Tr::tr("The route has no retries, so the mesh's default applies. It is taken "
                             "to be Istio's own: 2 retries, where no connection is made."));
    } else if (!attempts || attempts.number() == 0) {
        if (retry.hasAny({u"perTryTimeout", u"retryOn", u"retryRemoteLocalities"}))
            place.reject(attempts, Tr::tr("With no attempts, retries can have no other setting."));
        place.neverRetries(attempts.line,
                           Tr::tr("“%1” turns retries off.")
                               .arg(attempts ? attempts.quoted() : entry.key + ": {}"));
    }
    takeIstioTries(place, retry, timeout);
    for (const MapEntry& target : route[u"route"].entries) {
        if (const Setting limit =
                budgets.value((*target.node)[u"destination"][u"host"].text.section(u'.', 0, 0)))
            place.notModelled(limit.line,
                              Tr::tr("The cluster's %1 limits how many requests retry at "
                                     "once, which is not modelled.")
                                  .arg(limit.key));
    }
    return place;
}

QString istioRouteName(const Value& route)
{
    const Entries& matches = route[u"match"].entries;
    if (route[u"name"] || matches.empty())
        return route[u"name"].text;
    const Entries& uri = (*matches.front().node)[u"uri"].entries;
    return uri.empty() ? QString() : uri.front().node->text;
}

void addVirtualService(const Trail& trail, const Budgets& budgets, QList<Place>& places)
{
    const QString service = trail.resourceName();
    QSet<QString> timeouts;
    for (const MapEntry& item : trail.node().entries) {
        const Value& route = *item.node;
        const MapEntry& retries = route.entry(u"retries");
        // Routes that have only the default policy are shown once for each timeout.
        if (!*retries.node && (!route[u"route"] || timeouts.contains(route[u"timeout"].text)))
            continue;
        if (!*retries.node)
            timeouts << route[u"timeout"].text;
        if (!isFull(places))
            places << istioPlace(retries, route, service + u' ' + istioRouteName(route), budgets);
    }
}

/// Outside a VirtualService there are only the keys to go by.
bool isIstioFragment(const Trail& trail)
{
    const Value& retry = trail.node();
    const bool hasOwnKeys = retry.hasAny({u"perTryTimeout", u"retryOn"});
    if (!retry[u"attempts"] || (trail.key() != u"retries" && !(trail.isAtDocument() && hasOwnKeys)))
        return false;
    const bool isTop = trail.node(2).kind == Value::Kind::Documents &&
                       trail.node(1).hasOnly({u"retries", u"timeout"});
    return trail.apiVersion().isEmpty() &&
           (hasOwnKeys || trail.node(1)[u"route"].kind == Value::Kind::List ||
            (isTop && retry.hasOnly({u"attempts", u"backoff"})));
}

} // namespace

void findIstio(const Tree& tree, QList<Place>& places)
{
    const Budgets budgets = budgetsOf(tree);
    search(tree, {u"http", u"retries", u"defaultHttpRetryPolicy"}, places, [&](const Trail& trail) {
        if (trail.key() == u"http" && trail.node().kind == Value::Kind::List &&
            trail.apiVersion().startsWith(u"networking.istio.io/"))
            addVirtualService(trail, budgets, places);
        else if (trail.key() == u"defaultHttpRetryPolicy")
            places << istioPlace(trail.steps.back(), {}, trail.key(), budgets);
        else if (isIstioFragment(trail))
            places << istioPlace(trail.steps.back(), trail.node(1), istioRouteName(trail.node(1)),
                                 budgets);
    });
}

} // namespace retryscope::config
