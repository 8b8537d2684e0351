#include "core/base/tr.h"
#include "formats.h"

#include <QHash>

// A queue's redrive policy: in CloudFormation, in Terraform, or as the API's attributes.
namespace retryscope::config {
namespace {

/// The queue's attribute `name`, to which Terraform adds `_seconds` under a `stem` of its own.
Setting queueSetting(const Place& place, const Value& queue, const QString& name,
                     const QString& stem)
{
    return queue[name] ? place.read(queue, name) : place.read(queue, stem + "_seconds");
}

/// `queue` is null if its other attributes are not in the file.
Place redrivePlace(const Trail& trail, const MapEntry& entry, const Value* queue)
{
    Place place = Place::at(entry, "sqs", trail.resourceName());
    place.definitions = templateDefinitions(trail);
    place.requireBlock(entry);
    const Value& redrive = entry.node->content();
    if (place.problem)
        return place;
    place.takeAll(redrive);
    place.requireWithin(place.read(redrive, "maxReceiveCount"), 1, 1'000);
    if (!queue) {
        place.take({"VisibilityTimeout", "${VisibilityTimeout}", place.line});
        return place;
    }
    const Setting visibility =
        queueSetting(place, *queue, "VisibilityTimeout", "visibility_timeout");
    const Setting retention =
        queueSetting(place, *queue, "MessageRetentionPeriod", "message_retention");
    place.findMisspelt(*queue, {"VisibilityTimeout", "MessageRetentionPeriod",
                                "visibility_timeout_seconds", "message_retention_seconds"});
    place.requireWithin(visibility, 0, 43'200);
    place.requireWithin(retention, 60, 1'209'600);
    place.take(visibility);
    place.take(retention);
    return place;
}

} // namespace

void findSqs(const Tree& tree, QList<Place>& places)
{
    QHash<QString, const Value*> queues;
    visit(tree, {u"aws_sqs_queue"}, [&](const Trail& trail) {
        if (trail.key() == u"aws_sqs_queue") {
            for (const MapEntry& queue : trail.node().entries)
                queues[queue.key] = queue.node;
        }
        return true;
    });
    search(tree, {u"RedrivePolicy"}, places, [&](const Trail& trail) {
        const Value& owner = trail.node();
        const MapEntry& redrive = owner.entry(u"RedrivePolicy");
        const QString type = trail.resourceType();
        const bool isQueue =
            type == u"aws_sqs_queue" || trail.node(1)[u"Type"].text == u"AWS::SQS::Queue";
        if (type == u"aws_sqs_queue_redrive_policy") {
            const QString address = placeholderName(owner[u"queue_url"].text);
            places << redrivePlace(trail, redrive,
                                   address.startsWith(u"aws_sqs_queue.")
                                       ? queues.value(address.section(u'.', 1, 1))
                                       : nullptr);
        } else if (isQueue ? !redrive.node->entries.empty() || !redrive.node->text.isEmpty()
                           : bool(redrive.node->content()[u"maxReceiveCount"])) {
            const bool isWhole =
                isQueue || owner.hasAny({u"VisibilityTimeout", u"visibility_timeout_seconds",
                                         u"QueueName", u"name"});
            places << redrivePlace(trail, redrive, isWhole ? &owner : nullptr);
        } else if (trail.steps.size() == 2 && owner[u"maxReceiveCount"] &&
                   owner.hasOnly({u"maxReceiveCount", u"deadLetterTargetArn"})) {
            places << redrivePlace(trail, trail.steps.back(), nullptr);
        }
    });
}

} // namespace retryscope::config
