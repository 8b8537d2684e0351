#pragma once

#include <QString>

/// What a name suggests, where the code itself does not tell. Each takes any naming style.
namespace retryscope {

/// `this.maxDelayMs` as `max delay ms`.
[[nodiscard]] QString wordsOf(const QString& name);

/// `attempt`, `retryCount`, `i`; but not `maxAttempts`. Higher is likelier, and 0 is not at all.
[[nodiscard]] int likenessToCounter(const QString& name);

/// 0 for `retryCount`, and 1 for `attemptNumber`.
[[nodiscard]] int usualFirstValue(const QString& counter);

/// `baseDelay`, `MAX_BACKOFF`, `cap`.
[[nodiscard]] bool soundsLikeTime(const QString& name);

/// `multiplier`, `jitterFactor`.
[[nodiscard]] bool soundsLikeFactor(const QString& name);

/// A number of attempts, made or allowed: `retries`, `max_attempts`, `retryLimit`.
[[nodiscard]] bool soundsLikeCount(const QString& name);

/// What bounds or shapes the retries: `maxDelay`, `timeout`, `multiplier`, or a count.
[[nodiscard]] bool soundsLikeSetting(const QString& name);

/// The wait itself: `RETRY_DELAY`, `sleepMs`, `d`; but not `maxDelay`.
[[nodiscard]] bool soundsLikeDelay(const QString& name);

/// `jitter`, `jitterMs`; but not `withJitter`.
[[nodiscard]] bool soundsLikeJitter(const QString& name);

/// `ms` for `maxMs`, `s` for `delay_seconds`; otherwise empty.
[[nodiscard]] QString unitInName(const QString& name);

} // namespace retryscope
