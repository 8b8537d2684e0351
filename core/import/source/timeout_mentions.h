#pragma once

#include "core/import/source/source_file.h"

/// What one place in the code says about a timeout.
namespace retryscope {

[[nodiscard]] bool namesTimeout(const QString& name);

/// Whether `name` bounds a call, as `read_timeout` does and `idle_timeout` does not.
[[nodiscard]] bool isPlainTimeout(const QString& name);

/// Whether `name` bounds only the making of a connection.
[[nodiscard]] bool onlyBoundsConnecting(const QString& name);

[[nodiscard]] bool soundsLikeClient(const QString& name);

/// The name under which `node` sets a timeout, or hands one to a call; otherwise empty.
[[nodiscard]] QString nameOfTimeout(const code::Tree& node);

/// Whether the keyword `node` says how long a lock or a cache's entry lasts.
[[nodiscard]] bool isExpiry(const SourceFile& file, const code::Tree& node);

/// Whether the keyword `node` is sent to the server, among a request's data.
[[nodiscard]] bool isSent(const SourceFile& file, const code::Tree& node);

/// Whether `node` is `setTimeout(() => controller.abort(), time)`.
[[nodiscard]] bool isAbortTimer(const SourceFile& file, const code::Tree& node);

/// Whether `node` is a `time.After` that a Go `select` races against a result.
[[nodiscard]] bool isRaceTimer(const SourceFile& file, const code::Tree& node);

/// The timeout that `mention` sets, in seconds, if the file tells its length and its unit.
/// `given` stands for its value, if it is not null.
[[nodiscard]] std::optional<Constant> lengthIn(const SourceFile& file, const code::Tree& mention,
                                               const code::Tree* given = nullptr);

} // namespace retryscope
