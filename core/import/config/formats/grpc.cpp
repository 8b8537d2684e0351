#include "core/base/tr.h"
#include "formats.h"

namespace retryscope::config {
namespace {

QString methodsOf(const Value& names)
{
    if (names.entries.empty())
        return {};
    const Value& first = *names.entries.front().node;
    QString name = first[u"service"].text;
    if (name.isEmpty())
        name = Tr::tr("All methods");
    else if (!first[u"method"].text.isEmpty())
        name += u'/' + first[u"method"].text;
    const std::size_t others = names.entries.size() - 1;
    return others == 0 ? name : Tr::tr("%1 and %2 more").arg(name, QString::number(others));
}

} // namespace

QList<Place> findGrpc(const Trail& trail)
{
    const Value& retry = trail.node();
    if (!retry.hasAny({u"retryableStatusCodes", u"initialBackoff"}) ||
        (!sameKey(trail.key(), u"retryPolicy") && !trail.isAtDocument()))
        return {};
    const Value& method = trail.node(1);
    Place place{methodsOf(method[u"name"]), "grpc-retry", retry.line};
    // gRPC has no defaults for these, so one that is left out is asked for.
    for (const char* required :
         {"maxAttempts", "initialBackoff", "maxBackoff", "backoffMultiplier"})
        place.assume(required, {});
    place.takeAll(retry);
    place.take("timeout", method[u"timeout"]);
    return {place};
}

} // namespace retryscope::config
