#pragma once

#include "core/import/config/place.h"

/// Each format's finder is shown every list and map of a file, and gives the places that the last
/// node of the trail holds. It knows only the format's structure: option names, units and defaults
/// are in the preset.
namespace retryscope::config {

[[nodiscard]] QList<Place> findEnvoy(const Trail& trail);
[[nodiscard]] QList<Place> findGrpc(const Trail& trail);
[[nodiscard]] QList<Place> findResilience4j(const Trail& trail);
[[nodiscard]] QList<Place> findStepFunctions(const Trail& trail);
[[nodiscard]] QList<Place> findSymfony(const Trail& trail);
[[nodiscard]] QList<Place> findSystemd(const Trail& trail);

inline constexpr auto finders = {findEnvoy,         findGrpc,    findResilience4j,
                                 findStepFunctions, findSymfony, findSystemd};

/// `name (detail)`, or whichever of the two is not empty.
[[nodiscard]] inline QString qualified(const QString& name, const QString& detail)
{
    return name.isEmpty() || detail.isEmpty() ? name + detail : name + " (" + detail + u')';
}

} // namespace retryscope::config
