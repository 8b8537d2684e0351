#include "core/base/tr.h"
#include "core/import/config/formats/proxies.h"
#include "formats.h"

namespace retryscope::config {
namespace {

constexpr double contourTimeout = 15;

QString contourDuration()
{
    return QString(goDurationPattern) + "|infinity|infinite";
}

/// What a route of an HTTPProxy, or the annotations of an Ingress, say.
struct ContourSettings {
    Setting count;
    Setting retryOn;
    Setting perTry;
    Setting response;
};

/// Takes the settings, and gives the deadline in seconds, or 0 for none.
double takeContour(Place& place, const Value& retry, const ContourSettings& given)
{
    double deadline = contourTimeout;
    if (given.response.text.startsWith(u"infinit")) {
        place.take({"response", "infinity", given.response.line});
        deadline = 0;
    } else if (given.response.number() == 0) {
        place.noEffect(given.response,
                       Tr::tr("The default of 15 s applies; infinity turns it off."));
    } else if (given.response) {
        place.take(given.response.as("response"));
        deadline = given.response.number();
    }
    if (given.count.number() == -1)
        place.neverRetries(given.count.line,
                           Tr::tr("“%1” turns retries off.").arg(given.count.quoted()));
    else if (given.count.number() <= 0)
        place.noEffect(given.count, Tr::tr("The default of 1 applies; -1 turns retries off."));
    else
        place.take(given.count.as("count"));
    const bool hasPerTry = !given.perTry.text.startsWith(u"infinit");
    takeTries(place, retry, given.retryOn, hasPerTry ? given.perTry.as("perTryTimeout") : Setting{},
              deadline);
    return deadline;
}

Place proxyRoutePlace(const Trail& trail)
{
    const Value& retry = trail.node();
    const Value& route = trail.node(1);
    const Value& timeouts = route[u"timeoutPolicy"];
    QStringList name{trail.node(4)[u"metadata"][u"name"].text};
    for (const MapEntry& condition : route[u"conditions"].entries)
        name << (*condition.node)[u"prefix"].text << (*condition.node)[u"exact"].text;
    Place place = Place::at(trail.steps.back(), "contour", name.join(u' '));
    place.takeAll(retry, {"count", "perTryTimeout"});
    place.takeAll(timeouts, {"response", "idle"});
    place.findMisspelt(route, {"timeoutPolicy"});

    ContourSettings given{place.read(retry, "count"), place.read(retry, "retryOn"),
                          place.read(retry, "perTryTimeout"), place.read(timeouts, "response")};
    const Setting idle = place.read(timeouts, "idle");
    place.requireWhole(given.count, -1);
    for (const Setting& duration : {given.perTry, given.response, idle}) {
        if (duration.breaks(contourDuration()))
            place.reject(duration, Tr::tr("A duration needs a unit, as in 500ms or 1m30s."));
    }
    const QStringList conditions = retry[u"retryOn"].words();
    for (const QString& word : conditions)
        place.requireOneOf({"retryOn", word, given.retryOn.line}, retryConditions());
    given.retryOn.text = conditions.isEmpty() ? "5xx" : conditions.join(u',');
    const double deadline = takeContour(place, retry, given);
    takeIfSooner(place, idle, idle.text.startsWith(u"infinit") ? 0 : idle.number(), deadline);
    return place;
}

Place ingressPlace(const Trail& trail)
{
    Place place = Place::at(trail.steps.back(), "contour", trail.node(1)[u"name"].text);
    const auto annotation = [&](const char* key) {
        return place.read(trail.node(), "projectcontour.io/" + QString(key));
    };
    ContourSettings given{annotation("num-retries"), annotation("retry-on"),
                          annotation("per-try-timeout"), annotation("response-timeout")};
    if (!given.response)
        given.response = annotation("request-timeout");
    const auto dropIfBroken = [&](Setting& setting, const QString& pattern) {
        if (setting.breaks(pattern)) {
            place.noEffect(setting, Tr::tr("The value cannot be read, so the default applies."));
            setting.text.clear();
        }
    };
    dropIfBroken(given.count, R"(-?\d+)");
    dropIfBroken(given.perTry, contourDuration());
    dropIfBroken(given.response, contourDuration());
    takeContour(place, trail.node(), given);
    return place;
}

} // namespace

void findContour(const Tree& tree, QList<Place>& places)
{
    search(tree, {u"retryPolicy", u"annotations"}, places, [&](const Trail& trail) {
        if (proxyOf(trail) == Proxy::Contour)
            places << proxyRoutePlace(trail);
        else if (trail.key() == u"annotations" &&
                 trail.node().hasAny(
                     {u"projectcontour.io/retry-on", u"projectcontour.io/num-retries"}))
            places << ingressPlace(trail);
    });
}

} // namespace retryscope::config
