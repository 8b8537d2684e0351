#pragma once

#include "tests/support/support.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

namespace retryscope::test {

struct Finished {
    int code = -1;
    QString out;
    QString err;

    [[nodiscard]] QJsonValue json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
    [[nodiscard]] QJsonValue policy(int index = 0) const { return json()["policies"][index]; }
};

/// A shell with no display, in a folder of its own that is also its home. It finds the program that
/// was built, `configs`, `inputs` and `sources` from the test data, and the checkout's `tests` and
/// `resources`.
class Shell {
public:
    Shell()
    {
        for (const QString folder : {"configs", "reference/inputs", "reference/sources"})
            QFile::link(dataPath(folder), path(folder.section(u'/', -1)));
        for (const char* folder : {"tests", "resources"})
            QFile::link(sourcePath(folder), path(folder));
    }

    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    [[nodiscard]] Finished run(const QString& command) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "LANGUAGE",
                                 "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
            environment.remove(name);
        environment.insert("HOME", m_folder.path());
        environment.insert("LC_ALL", "C.UTF-8");
        environment.insert("PATH", QString(PROGRAM_DIR) + QDir::listSeparator() +
                                       environment.value("PATH"));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start("sh", {"-c", command});
        const bool ended = process.waitForFinished(240'000);
        return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
                QString::fromUtf8(process.readAllStandardError())};
    }

private:
    QTemporaryDir m_folder;
};

} // namespace retryscope::test
