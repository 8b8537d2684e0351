#pragma once

#include <QtGlobal>

#include <limits>

namespace retryscope {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// Past one of these, input is refused at once with a message that names the limit.
namespace limits {
inline constexpr int retries = 100'000;
inline constexpr int breakerWindow = 100'000;
inline constexpr double tokens = 1e9;
inline constexpr int policies = 64;
inline constexpr int layers = 8;
inline constexpr int chainAttempts = 4'000'000; ///< Of one request, over all layers.
inline constexpr int clients = 1'000'000;
inline constexpr int fleets = 1'000; ///< Client counts in one simulation.
inline constexpr int runs = 100'000;
inline constexpr int workers = 100'000;
inline constexpr int waitingCalls = 10'000'000; ///< In a server's queue.
inline constexpr double stormSeconds = 1e6;
inline constexpr int formulaLength = 8'192;
inline constexpr int formulaDepth = 100;
inline constexpr qint64 fileSize = qint64{16} << 20;
inline constexpr int documents = 100'000;      ///< In one YAML file.
inline constexpr int settingLines = 1'000'000; ///< In one unit or properties file.
inline constexpr int imageSide = 16'384;
inline constexpr double seconds = 1e15;
} // namespace limits

} // namespace retryscope
