#pragma once

#include <QList>
#include <QString>

namespace retryscope {

/// A workspace that ships with the application.
struct Example {
    QString title; ///< In the current language.
    QString path;  ///< For `openFile`.
};

/// All of resources/examples, by file name.
[[nodiscard]] QList<Example> examples();

} // namespace retryscope
