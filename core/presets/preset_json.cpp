#include "preset_json.h"

#include "core/base/json.h"
#include "core/policy/policy_json.h"
#include "core/text/language.h"

#include <QHash>

namespace retryscope {
namespace {

using Target = Option::Target;

Option optionFromJson(const QJsonObject& json)
{
    static const QHash<QString, Target> targets{{"retries", Target::Retries},
                                                {"attempts", Target::Attempts},
                                                {"deadline", Target::Deadline},

                                                {"", Target::Refused}};
    const QString sets = json["sets"].toString();
    Option option{.name = json["name"].toString(),
                  .target = targets.value(sets, Target::Parameter),
                  .parameter = sets,
                  .unit = json["unit"].toString(),
                  .off = json["off"].toString(),
                  .most = json["most"].toDouble(infinity),
                  .refusal = localized(json["refused"]),
                  .fixed = json["fixed"].toString()};
    const QJsonObject words = json["words"].toObject();
    for (const QString& word : words.keys())
        option.words[word] = words[word].toDouble();
    return option;
}

} // namespace

Result<Preset> presetFromJson(const QString& id, QJsonObject json)
{
    json["name"] = localized(json.value("name"));
    json["preset"] = id;
    const Result<Policy> policy = policyFromJson(json);
    if (!policy)
        return policy.error();

    JsonFields fields(json);
    Preset preset{.id = id,
                  .policy = *policy,
                  .library = fields.text("library"),
                  .ecosystem = localized(json.value("ecosystem")),
                  .versions = localized(json.value("versions")),
                  .source = fields.text("source"),
                  .note = localized(json.value("note")),
                  .related = fields.text("related"),
                  .retriesFromList = fields.text("retries_from_list"),
                  .retriesFollow = fields.text("retries_follow")};
    for (const auto& item : fields.array("options")) {
        const Option& option = preset.options.emplace_back(optionFromJson(item.toObject()));
        Parameter* parameter = preset.policy.parameter(option.parameter);
        if (parameter && parameter->option.isEmpty())
            parameter->option = option.name;
    }
    for (const auto& item : fields.array("refusals")) {
        const QJsonObject refusal = item.toObject();
        preset.refusals << Refusal{refusal["when"].toString(), localized(refusal["reason"])};
    }
    if (const Status status = fields.status(); !status)
        return status.error();
    return preset;
}

} // namespace retryscope
