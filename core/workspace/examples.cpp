#include "examples.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/text/language.h"

#include <QDir>

namespace retryscope {

QList<Example> examples()
{
    QList<Example> found;
    for (const QFileInfo& file : QDir(":/examples").entryInfoList({"*.retryscope"})) {
        const QJsonDocument json = *parseJson(*readTextFile(file.filePath()));
        found << Example{localized(json["title"]), file.filePath()};
    }
    return found;
}

} // namespace retryscope
