#pragma once

#include "core/presets/presets.h"

#include <QJsonObject>

namespace retryscope {

/// A preset from its data file, whose fields docs/presets.md lists.
Result<Preset> presetFromJson(const QString& id, QJsonObject json);

} // namespace retryscope
