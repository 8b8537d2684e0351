#pragma once

namespace retryscope {

enum class Theme { System, Light, Dark };

/// Sets the application's palette, which every widget and the chart follow.
void applyTheme(Theme theme);

} // namespace retryscope
