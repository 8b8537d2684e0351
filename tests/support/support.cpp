#include "support.h"

#include <QFile>
#include <QJsonDocument>

namespace retryscope::test {

QString describeMiss(const char* what, double actual, double expected, double tolerance)
{
    return QString::asprintf("%s is %.15g, not %.15g within %g", what, actual, expected, tolerance);
}

QString sourcePath(const QString& name)
{
    return SOURCE_DIR "/" + name;
}

QString dataPath(const QString& name)
{
    return sourcePath("tests/data/" + name);
}

QByteArray readAll(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("cannot read %s", qPrintable(path));
    return file.readAll();
}

void writeAll(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("cannot write %s", qPrintable(path));
}

QJsonObject readJson(const QString& path)
{
    return QJsonDocument::fromJson(readAll(path)).object();
}

QList<QHash<QString, QString>> readTable(const QString& path, QChar separator)
{
    QStringList lines =
        QString::fromUtf8(readAll(path)).remove(u'\r').split(u'\n', Qt::SkipEmptyParts);
    const QStringList names = lines.takeFirst().split(separator);
    QList<QHash<QString, QString>> rows;
    for (const QString& line : lines) {
        const QStringList cells = line.split(separator);
        auto& row = rows.emplace_back();
        for (qsizetype i = 0; i < names.size(); ++i)
            row[names[i]] = cells.value(i);
    }
    return rows;
}

Policy policyOf(const QString& formula, std::optional<int> retries)
{
    return {.name = "Test", .formula = formula, .retries = retries};
}

} // namespace retryscope::test
