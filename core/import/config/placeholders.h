#pragma once

#include <QString>

#include <functional>
#include <optional>

/// What templates and frameworks write where a value comes from elsewhere: `${DELAY}`,
/// `{{ .Values.delay }}`, `%env(int:DELAY)%`, `@delay@`.
namespace retryscope::config {

/// `text` with the punctuation in its placeholders hidden, so that YAML reads each as a plain word.
[[nodiscard]] QString maskPlaceholders(QString text);
/// What `letter`, which must be below U+00A0, is hidden as.
[[nodiscard]] QChar masked(QChar letter);
[[nodiscard]] QString unmaskPlaceholders(QString text);

/// What the file itself says that a name stands for. An empty function knows no names.
using Definitions = std::function<std::optional<QString>(const QString& name)>;

/// `value` with each `${NAME}`, `${NAME:fallback}` and `%NAME%` replaced by its definition, or else
/// by its fallback. Those with neither, or defined in a circle, stay.
[[nodiscard]] QString resolved(const QString& value, const Definitions& definitions);

/// The name in the first placeholder of `value`; empty if it has none.
[[nodiscard]] QString placeholderName(const QString& value);

} // namespace retryscope::config
