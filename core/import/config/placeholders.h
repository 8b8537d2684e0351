#pragma once

#include <QString>

/// What templates and frameworks write where a value comes from elsewhere: `${DELAY}`,
/// `{{ .Values.delay }}`, `%env(int:DELAY)%`, `@delay@`.
namespace retryscope::config {

/// `text` with the punctuation in its placeholders hidden, so that YAML reads each as a plain word.
[[nodiscard]] QString maskPlaceholders(QString text);
[[nodiscard]] QString unmaskPlaceholders(QString text);

/// `value` with each `${NAME:fallback}` replaced by the fallback that the file itself gives.
[[nodiscard]] QString withFallbacks(QString value);

/// The name in the first placeholder of `value`; empty if it has none.
[[nodiscard]] QString placeholderName(const QString& value);

} // namespace retryscope::config
