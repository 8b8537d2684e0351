#pragma once

#include "app/commands.h"

/// The help and the man page, both made from the definitions of the commands and options.
namespace retryscope::cli {

[[nodiscard]] QString overallHelp();
[[nodiscard]] QString commandHelp(const Command& command);
[[nodiscard]] QString manPage();

} // namespace retryscope::cli
