#include "formats.h"

namespace retryscope::config {

QList<Place> findStepFunctions(const Trail& trail)
{
    const Value& retrier = trail.node();
    if (!retrier[u"ErrorEquals"] || retrier[u"Next"]) // One with a next state is a catcher.
        return {};
    QStringList errors;
    for (const Entry& error : retrier[u"ErrorEquals"].entries)
        errors << error.node->text;
    const bool hasSiblings = trail.node(1).entries.size() > 1;
    Place place{qualified(trail.key(2), hasSiblings ? errors.join(", ") : QString()),
                "step-functions", retrier.line};
    place.takeAll(retrier);

    // The timeout of a state bounds one attempt. That of the whole machine bounds them all.
    for (std::size_t up = 2; up < trail.steps.size(); ++up) {
        if (sameKey(trail.key(up), u"States"))
            place.take("TimeoutSeconds", trail.node(up + 1)[u"TimeoutSeconds"]);
    }
    return {place};
}

} // namespace retryscope::config
