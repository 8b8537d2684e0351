#include "project_trees.h"

#include "core/import/code/language.h"
#include "core/import/file_walk.h"
#include "core/import/source/read_source.h"

#include <QDir>
#include <QSet>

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
    while (folder != QDir::home() && !folder.isRoot()) {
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

/// Where a module is named as a class or a crate is, `RetryUtil` can be in `retry_util.rb`.
QString spelled(const QString& path, const code::Language& language)
{
    QString module = u'/' + path.split(u'/', Qt::SkipEmptyParts).join(u'/');
    const bool isLoose =
        language.id == u"ruby" || language.id == u"elixir" || language.id == u"rust";
    return isLoose ? module.remove(u'_').remove(u'-').toLower() : module;
}

QString lastParts(const QString& module, int count)
{
    return module.sliced(1).section(u'/', -count);
}

} // namespace

QString ProjectTrees::moduleOf(const QString& file)
{
    const code::Language* const known = languageOfFile(file);
    if (!known)
        return {};
    const code::Language& language = *known;
    QStringList parts = file.section(u'.', 0, -2).split(u'/');
    const QString name = parts.last();
    const bool isRust = language.id == u"rust";
    if (language.id == u"go" || (language.isJavaScript && name == u"index") ||
        name == u"__init__" || (isRust && (name == u"mod" || name == u"lib")))
        parts.removeLast();
    if (isRust)
        parts.removeAll("src");
    return spelled(parts.join(u'/'), language);
}

QStringList ProjectTrees::find(const QString& path, const QString& written)
{
    const code::Language* language = languageOfFile(path);
    if (!language)
        return {};
    const QString module = spelled(written, *language);
    const std::scoped_lock lock(m_mutex);
    const QString folder = QFileInfo(path).path();
    if (!m_roots.contains(folder))
        m_roots[folder] = rootAbove(folder);
    const QString root = m_roots[folder];
    if (!root.isEmpty() && !m_files.contains(root)) {
        QHash<QString, QList<File>>& files = m_files[root];
        const Result<WalkedFiles> walked = walkFiles({root}, false, {});
        for (const WalkedFile& each : walked ? walked->files : QList<WalkedFile>()) {
            if (!languageOfFile(each.path))
                continue;
            const File file{each.path, moduleOf(each.path)};
            for (const QString& key : QSet{lastParts(file.module, 1), lastParts(file.module, 2)})
                files[key] << file;
        }
    }
    QStringList found;
    for (const File& file : m_files.value(root).value(lastParts(module, 2))) {
        if (file.module.endsWith(module))
            found << file.path;
    }
    found.sort();
    return found;
}

} // namespace retryscope
