#include "modules.h"

#include "core/import/code/language.h"
#include "core/import/source/read_source.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace retryscope::linking {
namespace {

class Modules {
public:
    Modules(const SourceFile& user, const QString& path, ProjectFiles& project)
        : m_user(user), m_language(user.language()), m_path(path), m_folder(QFileInfo(path).path()),
          m_project(project)
    {
    }

    QList<Lead> leadsTo(const QStringList& written)
    {
        const QString path = written.join(u'.');
        const auto binds = [&](const ImportedName& import) {
            return (path + u'.').startsWith(import.local + u'.');
        };
        const auto named = std::ranges::find_if(m_user.imports(), binds);
        if (named != m_user.imports().end()) {
            QStringList names = written.mid(named->local.count(u'.') + 1);
            if (!named->member.isEmpty())
                names.prepend(named->member);
            addImported(named->module, names);
            // Without a member, a JavaScript import is the whole module or its default export.
            if (m_language.isJavaScript && named->member.isEmpty())
                addImported(named->module, QStringList{QString()} + names);
            return m_leads;
        }
        addUnimported(written);
        for (const ImportedName& import : m_user.imports()) {
            if (import.local == u"*" && m_language.id != u"csharp")
                addImported(import.module, written);
        }
        return m_leads;
    }

private:
    /// The files of this language whose module ends in `module`, which is written as a path.
    [[nodiscard]] QStringList filesOf(const QString& module) const
    {
        QStringList files = m_project.sourcesOf(module);
        files.removeIf([&](const QString& file) {
            const code::Language* language = languageOfFile(file);
            return file == m_path || (language != &m_language &&
                                      !(language->isJavaScript && m_language.isJavaScript));
        });
        return files;
    }

    /// Those of `files` that have the most folders in common with the user.
    [[nodiscard]] QStringList closest(QStringList files) const
    {
        const QStringList own = m_path.split(u'/');
        const auto shared = [&](const QString& file) {
            return std::ranges::mismatch(own, file.split(u'/')).in1 - own.begin();
        };
        const auto most = files.isEmpty() ? 0 : shared(std::ranges::max(files, {}, shared));
        files.removeIf([&](const QString& file) { return shared(file) < most; });
        return files;
    }

    void add(const QStringList& files, const QStringList& names, const QString& needs = {})
    {
        if (!files.isEmpty() && !names.isEmpty())
            m_leads << Lead{files, names, needs};
    }

    void addImported(const QString& module, const QStringList& names)
    {
        if (m_language.isJavaScript)
            add(scriptsOf(module), names);
        else if (m_language.id == u"go")
            add(packageOf(module), names);
        else
            addQualified(module.chopped(module.endsWith(u'.') ? 1 : 0).split(u'.') + names);
    }

    void addUnimported(const QStringList& written)
    {
        const QString& id = m_language.id;
        if (id == u"go") {
            add(filesOf(m_folder), written);
        } else if (id == u"java" || id == u"php") {
            add(filesOf(m_folder + u'/' + written[0]), written);
        } else if (id == u"rust") {
            addQualified(written);
            addQualified(QStringList{"self"} + written);
        } else if (id != u"python" && !m_language.isJavaScript) {
            addQualified(written);
        }
    }

    /// Tries each place at which `parts` can turn from a module into the names within it.
    void addQualified(const QStringList& parts)
    {
        const QString& id = m_language.id;
        for (qsizetype end = parts.size() - 1; end > 0; --end) {
            const QStringList module = parts.first(end);
            const QStringList fromClass = parts.sliced(end - 1);
            if (id == u"python")
                add(pythonModule(module), parts.sliced(end));
            else if (id == u"rust")
                add(rustModule(module), parts.sliced(end));
            else if (id == u"java")
                add(closest(filesOf(module.join(u'/'))), fromClass);
            else if (id == u"elixir")
                add(filesOf(module.last()), QStringList{module.join(u'.')} + parts.sliced(end));
            else if (id == u"php")
                add(filesOf(module.last()), fromClass,
                    "namespace " + module.first(end - 1).join(u'\\') + u';');
            else if (!module.last().isEmpty() && module.last()[0].isUpper())
                add(filesOf(module.last()), fromClass);
        }
    }

    [[nodiscard]] QStringList scriptsOf(QString module) const
    {
        static const QRegularExpression ending(R"((/index)?(\.[cm]?[jt]sx?)?$)");
        module.truncate(module.indexOf(ending));
        if (module.startsWith(u'.'))
            return filesOf(QDir::cleanPath(m_folder + u'/' + module));
        // An alias stands for a folder of the project. A package of the same name is ruled out by
        // asking for two parts in common.
        static const QRegularExpression root(R"(^([@~#]|\$lib)/)");
        if (module.contains(root))
            return closest(filesOf(module.section(u'/', 1)));
        return module.contains(u'/') ? closest(filesOf(QString(module).remove(u'@')))
                                     : QStringList();
    }

    [[nodiscard]] QStringList packageOf(const QString& import) const
    {
        const QString module =
            m_project.find({{"go.mod", R"(^module\s+(\S+))"}}).values.value(0) + u'/';
        if (!import.startsWith(module))
            return {};
        QDir root(m_folder);
        while (!root.exists("go.mod") && root.cdUp()) {
        }
        return filesOf(root.filePath(import.sliced(module.size())));
    }

    /// A relative import begins with an empty part for each dot.
    [[nodiscard]] QStringList pythonModule(const QStringList& parts) const
    {
        if (parts[0].isEmpty()) {
            const qsizetype dots =
                std::ranges::find_if_not(parts, &QString::isEmpty) - parts.begin();
            return filesOf(QDir::cleanPath(m_folder + QString("/..").repeated(dots - 1) + u'/' +
                                           parts.sliced(dots).join(u'/')));
        }
        // Python looks in the folders on its path. Those above the user are taken to be on it,
        // unless they are packages.
        for (QDir folder(m_folder); !folder.isRoot();) {
            const bool isOnPath = !folder.exists("__init__.py");
            if (const QStringList files = filesOf(folder.filePath(parts.join(u'/')));
                isOnPath && !files.isEmpty())
                return files;
            if (!folder.cdUp())
                break;
        }
        return {};
    }

    [[nodiscard]] QStringList rustModule(QStringList parts) const
    {
        QString base = ProjectTrees::moduleOf(m_path);
        if (parts[0] == u"crate" || m_path.endsWith("/main.rs"))
            base = ProjectTrees::moduleOf(m_path.section("/src/", 0, -2) + "/lib.rs");
        if (parts[0] == u"crate" || parts[0] == u"self")
            parts.removeFirst();
        else if (parts[0] != u"super") // Another crate of the workspace.
            return filesOf(parts.join(u'/'))
                .filter(QRegularExpression(
                    u'/' + QRegularExpression::escape(parts[0]).replace("_", "[-_]") + "/src/"));
        for (; parts.value(0) == u"super"; parts.removeFirst())
            base = base.section(u'/', 0, -2);
        return filesOf(base + u'/' + parts.join(u'/'));
    }

    const SourceFile& m_user;
    const code::Language& m_language;
    QString m_path;
    QString m_folder;
    ProjectFiles& m_project;
    QList<Lead> m_leads;
};

} // namespace

QList<Lead> leadsTo(const QStringList& written, const SourceFile& user, const QString& path,
                    ProjectFiles& project)
{
    return Modules(user, path, project).leadsTo(written);
}

} // namespace retryscope::linking
