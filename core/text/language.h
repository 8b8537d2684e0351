#pragma once

#include <QJsonValue>
#include <QString>

namespace retryscope {

/// Makes `Tr::tr` and Qt's own dialogs speak `code` from now on: `en`, `ja`, or empty for the
/// system's language. Any other gives English. The default QLocale follows. Needs a
/// QCoreApplication.
void installLanguage(const QString& code = {});

/// Text from a data file, in the current language: either the same for all, or an object by
/// language code that falls back on `en`.
[[nodiscard]] QString localized(const QJsonValue& text);

} // namespace retryscope
