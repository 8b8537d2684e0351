#include "project_trees.h"

#include "core/import/file_walk.h"
#include "core/import/source/read_source.h"

#include <QDir>

#include <algorithm>

namespace retryscope {
namespace {

/// Empty if `folder` is in no project.
QString rootAbove(QDir folder)
{
    static const QStringList manifests{
        "package.json", "pyproject.toml", "setup.py",      "go.mod",  "Cargo.toml",
        "pom.xml",      "build.gradle",   "composer.json", "Gemfile", "mix.exs"};
    QString nearest;
    for (; folder != QDir::home() && !folder.isRoot();) {
        if (folder.exists(".git"))
            return folder.path();
        if (nearest.isEmpty() && std::ranges::any_of(manifests, [&](const QString& name) {
                return folder.exists(name);
            }))
            nearest = folder.path();
        if (!folder.cdUp())
            break;
    }
    return nearest;
}

} // namespace

QString ProjectTrees::moduleOf(const QString& path)
{
    static const QStringList standIns{"index", "__init__", "mod", "lib"};
    const code::Language* language = languageOfFile(path);
    QStringList parts =
        (language ? path.section(u'.', 0, -2) : path).split(u'/', Qt::SkipEmptyParts);
    if (language && (language->id == u"go" || standIns.contains(parts.value(parts.size() - 1))))
        parts.removeLast();
    if (language && language->id == u"rust")
        parts.removeAll("src");
    return u'/' + parts.join(u'/').remove(u'_').remove(u'-').toLower();
}

QStringList ProjectTrees::find(const QString& path, const QString& module)
{
    const std::scoped_lock lock(m_mutex);
    const QString folder = QFileInfo(path).path();
    if (!m_roots.contains(folder))
        m_roots[folder] = rootAbove(folder);
    const QString root = m_roots[folder];
    if (!root.isEmpty() && !m_files.contains(root)) {
        QMultiHash<QString, QString>& files = m_files[root];
        const Result<WalkedFiles> walked = walkFiles({root}, false, {});
        for (const WalkedFile& file : walked ? walked->files : QList<WalkedFile>()) {
            if (languageOfFile(file.path))
                files.insert(moduleOf(file.path).section(u'/', -1), file.path);
        }
    }
    QStringList found = m_files.value(root).values(module.section(u'/', -1));
    found.removeIf([&](const QString& each) { return !moduleOf(each).endsWith(module); });
    found.sort();
    return found;
}

} // namespace retryscope
