#pragma once

#include "core/policy/policy.h"

#include <QJsonObject>

/// A policy as it stands in a workspace or a preset; docs/file-formats.md lists the fields.
namespace retryscope {

[[nodiscard]] QJsonObject toJson(const Policy& policy);

/// Fails, naming the field, on a wrong type or a value out of range. Ignores fields that it does
/// not know, which belong to the file around the policy.
Result<Policy> policyFromJson(const QJsonObject& json);

} // namespace retryscope
