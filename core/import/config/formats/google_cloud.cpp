#include "core/base/tr.h"
#include "formats.h"

// Cloud Tasks, Cloud Scheduler and Pub/Sub, as Terraform declares them or their APIs print them.
namespace retryscope::config {
namespace {

/// The place of the resource at `trail`, with the settings of its block `key`.
Place googlePlace(const Trail& trail, const QString& preset, const QString& key,
                  const QStringList& but = {})
{
    const MapEntry& block = trail.node().entry(key);
    Place place = Place::at(*block.node ? block : trail.steps.back(), preset, trail.resourceName());
    place.requireBlock(block);
    place.takeAll(*block.node, but);
    place.findMisspelt(trail.node(), {key});
    return place;
}

/// The APIs cannot tell a count of 0 from none, and Terraform does not send it.
void takeUnlessZero(Place& place, const Setting& setting, int standard)
{
    if (setting.number() == 0)
        place.noEffect(
            setting, Tr::tr("A 0 counts as not set, so the default of %1 applies.").arg(standard));
    else
        place.take(setting);
}

Place tasksPlace(const Trail& trail)
{
    const Value& retry = trail.node()[u"retry_config"];
    Place place =
        googlePlace(trail, "cloud-tasks", "retry_config", {"max_attempts", "max_doublings"});
    for (const char* key : {"min_backoff", "max_backoff", "max_retry_duration"})
        place.requireSeconds(place.read(retry, key));
    place.requireWhole(place.read(retry, "max_attempts"), -1);
    place.requireWhole(place.read(retry, "max_doublings"), 0);
    takeUnlessZero(place, place.read(retry, "max_attempts"), 100);
    takeUnlessZero(place, place.read(retry, "max_doublings"), 16);
    for (const char* key : {"max_dispatches_per_second", "max_concurrent_dispatches"})
        place.take(place.read(trail.node()[u"rate_limits"], key));
    return place;
}

Place schedulerPlace(const Trail& trail)
{
    const Value& job = trail.node();
    const Value& retry = job[u"retry_config"];
    Place place = googlePlace(trail, "cloud-scheduler", "retry_config", {"max_doublings"});
    for (const char* key : {"min_backoff_duration", "max_backoff_duration", "max_retry_duration"})
        place.requireSeconds(place.read(retry, key));
    const Setting count = place.read(retry, "retry_count");
    const Setting duration = place.read(retry, "max_retry_duration");
    place.requireWithin(count, 0, 5);
    place.requireWhole(place.read(retry, "max_doublings"), 0);
    takeUnlessZero(place, place.read(retry, "max_doublings"), 5);
    if (!count)
        place.assume("retry_count", "0");
    if ((!count || count.number() == 0) && (!duration || duration.number() == 0))
        place.neverRetries(count.line, Tr::tr("With no retry_count and no max_retry_duration, a "
                                              "failed job waits for its next scheduled run."));

    const Setting deadline = place.read(job, "attempt_deadline");
    if (job[u"pubsub_target"]) {
        place.fields["timeout"] = "none";
        if (deadline)
            place.noEffect(deadline, Tr::tr("A Pub/Sub target has no deadline."));
    } else if (deadline && deadline.number() != 0) {
        place.requireSecondsWithin(deadline, 15, job[u"http_target"] ? 1'800 : 86'415);
        place.take(deadline);
    } else if (job[u"app_engine_http_target"]) {
        place.assume("attempt_deadline", "600s");
        place.assumed(
            place.line,
            Tr::tr(
                "The service is taken to scale automatically, which gives an attempt 10 minutes."));
    }
    return place;
}

Place subscriptionPlace(const Trail& trail)
{
    const Value& subscription = trail.node();
    const Value& retry = subscription[u"retry_policy"];
    const MapEntry& deadLetters = subscription.entry(u"dead_letter_policy");
    Place place = googlePlace(trail, "pubsub", "retry_policy");
    const Setting least = place.read(retry, "minimum_backoff");
    const Setting most = place.read(retry, "maximum_backoff");
    place.requireSecondsWithin(least, 0, 600);
    place.requireSecondsWithin(most, 0, 600);
    if (!retry)
        place.assume("minimum_backoff", "0s");
    else if ((least ? least.number() : 10) != (most ? most.number() : 600))
        place.assumed(place.line,
                      Tr::tr("Google does not publish how fast the delay grows from "
                             "minimum_backoff to maximum_backoff. It is taken to double."));

    place.requireBlock(deadLetters);
    place.takeAll(*deadLetters.node, {"max_delivery_attempts"});
    const Setting attempts = place.read(*deadLetters.node, "max_delivery_attempts");
    if (*deadLetters.node && !(*deadLetters.node)[u"dead_letter_topic"] &&
        !trail.resourceType().isEmpty()) {
        place.noEffect(attempts, Tr::tr("It needs %1, which is not set.").arg("dead_letter_topic"));
    } else if (*deadLetters.node) {
        place.assume("max_delivery_attempts", "5");
        takeUnlessZero(place, attempts, 5);
        if (attempts.number() != 0)
            place.requireWithin(attempts, 5, 100);
    }
    const Setting ack = place.read(subscription, "ack_deadline_seconds");
    const Setting retention = place.read(subscription, "message_retention_duration");
    place.requireWithin(ack, 0, 600);
    place.requireSecondsWithin(retention, 600, 2'678'400);
    takeUnlessZero(place, ack, 10);
    place.take(retention);
    place.take(place.read(subscription, "push_config"));
    return place;
}

} // namespace

void findGoogleCloud(const Tree& tree, QList<Place>& places)
{
    search(tree, {u"resource", u"retry_config", u"dead_letter_policy"}, places,
           [&](const Trail& trail) {
               const Value& node = trail.node();
               const QString type = trail.resourceType();
               const Value& retry = node[u"retry_config"];
               // Without a resource around it, a block has only its keys to go by.
               const bool isFragment = trail.isAtDocument();
               if (type == u"google_cloud_scheduler_job" ||
                   (isFragment &&
                    (retry.hasAny({u"min_backoff_duration", u"max_backoff_duration"}) ||
                     (retry[u"retry_count"] &&
                      retry.hasOnly({u"retry_count", u"max_doublings", u"max_retry_duration"})))))
                   places << schedulerPlace(trail);
               else if (type == u"google_cloud_tasks_queue" ||
                        (isFragment && retry.hasAny({u"min_backoff", u"max_doublings"}) &&
                         retry.hasOnly({u"max_attempts", u"min_backoff", u"max_backoff",
                                        u"max_doublings", u"max_retry_duration"})))
                   places << tasksPlace(trail);
               else if (type == u"google_pubsub_subscription"
                            ? node.hasAny({u"retry_policy", u"dead_letter_policy"})
                            : isFragment && (node[u"retry_policy"].hasAny(
                                                 {u"minimum_backoff", u"maximum_backoff"}) ||
                                             node[u"dead_letter_policy"][u"max_delivery_attempts"]))
                   places << subscriptionPlace(trail);
           });
}

} // namespace retryscope::config
