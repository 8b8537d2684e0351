#pragma once

#include <QString>

namespace retryscope {

/// Makes `Tr::tr` and Qt's own dialogs speak `code` from now on: `en`, `ja`, or empty for the
/// system's language. Any other gives English. The default QLocale follows. Needs a
/// QCoreApplication.
void installLanguage(const QString& code = {});

} // namespace retryscope
