#include "linker.h"

#include "core/base/files.h"
#include "core/import/source/linking/exports.h"
#include "core/import/source/linking/modules.h"
#include "core/import/source/loops/survey.h"
#include "core/import/source/read_source.h"
#include "core/text/name_words.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace retryscope::linking {
namespace {

using code::Kind;
using code::Tree;

/// For one file that is being read.
constexpr std::size_t mostParsed = 16;
constexpr qsizetype mostOpened = 200;
constexpr qsizetype longestText = 500'000;
constexpr int mostReexports = 3;

/// Whether something so called can be a part of a policy, and is not just the work.
bool mayMatter(const QString& path)
{
    static const QRegularExpression unit(R"(\b(second|minute|hour|day)s?$)");
    const QString name = loops::bareName(path);
    using enum loops::Word;
    return std::ranges::any_of(std::array{Delay, Delays, Retry, Sleep, Wait},
                               [&](loops::Word word) { return loops::sounds(word, name); }) ||
           loops::sounds(Retry, path.section(u'.', -2, -2)) || soundsLikeFactor(name) ||
           soundsLikeCount(name) || wordsOf(name).contains(unit) ||
           name.contains("timeout", Qt::CaseInsensitive);
}

/// The Name that `use` begins with, if it is all names and members; otherwise null.
const Tree* headOf(const Tree& use)
{
    const Tree* head = &use;
    while (head->kind == Kind::Member)
        head = head->children.data();
    return head->kind == Kind::Name ? head : nullptr;
}

/// Whether `use` is a whole path, whose meaning its own file does not tell.
bool isOpen(const SourceFile& file, const Tree& use)
{
    const Tree* head = headOf(use);
    if (!head || file.parentOf(use)->kind == Kind::Member ||
        file.parentOf(use)->kind == Kind::Import || file.isSelf(*head))
        return false;
    // Any Ruby file may add to a module.
    const bool isShared = file.language().id == u"ruby" && head != &use && head->text[0].isUpper();
    return !file.definitionOf(use) && (isShared || !file.isDeclared(*head));
}

/// Whether the files have a class of the same name, which is more than a namespace in both.
bool shareClass(const SourceFile& a, const SourceFile& b)
{
    const auto hasMembers = [](const Tree* node) {
        return node->kind == Kind::Class &&
               std::ranges::any_of(node->children[1].children,
                                   [](const Tree& each) { return each.kind != Kind::Class; });
    };
    return std::ranges::any_of(b.nodes(), [&](const Tree* node) {
        return hasMembers(node) &&
               std::ranges::any_of(
                   a.definitionsNamed(loops::bareName(node->text)),
                   [&](const Tree* each) { return each->text == node->text && hasMembers(each); });
    });
}

} // namespace

Linker::Linker(const SourceFile& file, ProjectFiles& project)
    : m_project(project), m_files{file}, m_paths{project.path()},
      m_budget(200'000 + 4 * std::ssize(file.nodes()))
{
}

SourceFile::Nodes Linker::usesOn(const Source& lines)
{
    const SourceFile& own = m_files[0];
    if (m_usesByLine.empty()) {
        for (const Tree* node : own.nodes()) {
            if (node->kind == Kind::Name || node->kind == Kind::Member)
                m_usesByLine.emplace(own.lineOf(*node), node);
        }
    }
    SourceFile::Nodes uses;
    for (auto use = m_usesByLine.lower_bound(lines.line);
         use != m_usesByLine.end() && use->first <= lines.endLine && --m_budget > 0; ++use)
        uses.push_back(use->second);
    return uses;
}

QStringList Linker::link(const Site& site)
{
    SourceFile::Nodes uses = usesOn(site.source);
    QSet<QString> missing;
    for (const QString& name : site.missing) {
        missing << loops::bareName(name).remove("()");
        std::ranges::copy(m_files[0].definitionsNamed(loops::bareName(name)),
                          std::back_inserter(uses));
    }
    for (const Remark& remark : site.policy ? site.policy->remarks : QList<Remark>())
        std::ranges::copy(usesOn({.line = remark.line, .endLine = remark.line}),
                          std::back_inserter(uses));
    return linkFrom(uses, missing);
}

QStringList Linker::linkSleeps(const Site& site)
{
    const loops::CodeSurvey survey(m_files[0]);
    SourceFile::Nodes sleeps = usesOn(site.source);
    std::erase_if(sleeps, [&](const Tree* use) {
        const Tree& call = *m_files[0].parentOf(*use);
        return &loops::calleeOf(call) != use || !survey.isSleep(call);
    });
    return linkFrom(sleeps, {});
}

/// Links `uses`, which are of the first file, and what they need in turn.
QStringList Linker::linkFrom(const SourceFile::Nodes& uses, const QSet<QString>& missing)
{
    std::vector<Place> pending;
    QSet<const Tree*> seen;
    const auto visit = [&](Place place) {
        if (place.node && !seen.contains(place.node))
            pending.push_back({place.file, *seen.insert(place.node)});
    };
    for (const Tree* use : uses)
        visit({0, use});

    QStringList used;
    while (!pending.empty() && --m_budget > 0) {
        const auto [index, node] = pending.back();
        pending.pop_back();
        for (const Tree& child : node->children)
            visit({index, &child});
        if (node->kind != Kind::Name && node->kind != Kind::Member)
            continue;
        const SourceFile file = m_files[index];
        const QString path = code::pathOf(*node);
        const bool matters = mayMatter(path) || missing.contains(loops::bareName(path)) ||
                             node->text == node->text.toUpper();
        const Tree* definition = file.definitionOf(*node);
        if (definition && definition->kind == Kind::Function && (matters || index > 0)) {
            for (const Tree* overload : file.functionsCalled(*node))
                visit({index, overload});
        } else if (definition && definition->kind != Kind::Function &&
                   definition->kind != Kind::Class) {
            visit({index, definition});
        } else if (const std::optional<Place> found =
                       matters && isOpen(file, *node) ? linkPath(index, *node) : std::nullopt) {
            used << nameOf(found->file);
            for (const Tree* namesake : m_files[found->file].definitionsNamed(found->node->text))
                visit({found->file, namesake->kind == Kind::Function ? namesake : nullptr});
            visit(*found);
        }
    }
    used.removeDuplicates();
    used.sort();
    return used;
}

/// Links every use of the path of `use` in the file `user`.
std::optional<Linker::Place> Linker::linkPath(std::size_t user, const Tree& use)
{
    const QString path = code::pathOf(use);
    const std::pair key(user, path);
    if (!m_found.contains(key)) {
        const SourceFile file = m_files[user];
        const std::optional<Found> found = m_found[key] =
            find(path.split(u'.'), file, m_paths[static_cast<qsizetype>(user)], 0);
        QMultiHash<QString, const Tree*>& uses = m_usesByName[user];
        if (found && uses.isEmpty()) {
            for (const Tree* node : file.nodes())
                uses.insert(node->text, node);
        }
        for (const Tree* node : found ? uses.values(use.text) : QList<const Tree*>()) {
            --m_budget;
            if (code::pathOf(*node) != path || !isOpen(file, *node))
                continue;
            for (qsizetype i = 0; i < found->namesLeft; ++i)
                node = node->children.data();
            m_links << SourceFile::Link(node, found->definition.node);
        }
    }
    return m_found[key] ? std::optional(m_found[key]->definition) : std::nullopt;
}

std::optional<Linker::Found> Linker::find(const QStringList& written, const SourceFile& user,
                                          const QString& path, int depth)
{
    for (const Lead& lead : leadsTo(written, user, path, m_project)) {
        QList<std::pair<QString, Export>> exports;
        for (const QString& each : lead.files) {
            const SourceFile* file = parsed(each, loops::bareName(lead.names[0]));
            if (!file || !file->text().contains(lead.needs))
                continue;
            const auto importsIt = [&](const ImportedName& name) {
                return name.local == lead.names[0];
            };
            constexpr qsizetype charactersForStep = 4'000;
            m_budget -= file->text().size() / charactersForStep;
            if (const Export found = exportOf(*file, lead.names); found.definition) {
                exports << std::pair(each, found);
            } else if (lead.files.size() == 1 && depth < mostReexports &&
                       std::ranges::any_of(file->imports(), importsIt)) {
                const std::optional<Found> further = find(lead.names, *file, each, depth + 1);
                return further && further->namesLeft < written.size() ? further : std::nullopt;
            }
        }
        if (exports.isEmpty())
            continue;
        const qsizetype left = lead.names.size() - exports[0].second.namesUsed;
        const std::optional<std::size_t> file =
            exports.size() == 1 && left < written.size() ? admit(exports[0].first) : std::nullopt;
        return file ? std::optional(Found{{*file, exports[0].second.definition}, left})
                    : std::nullopt;
    }
    return {};
}

/// Null unless the file at `path` holds `word`, and is within the limits.
const SourceFile* Linker::parsed(const QString& path, const QString& word)
{
    if (!m_texts.contains(path) && m_texts.size() < mostOpened) {
        const Result<QString> text =
            QFileInfo(path).size() <= longestText ? readTextFile(path) : Result(QString());
        m_texts[path] = text ? *text : QString();
    }
    const QString text = m_texts.value(path);
    if (text.isEmpty() || !text.contains(word) ||
        (!m_parsed.contains(path) && m_parsed.size() == mostParsed))
        return nullptr;
    if (!m_parsed.contains(path))
        m_parsed.emplace(path, SourceFile::parse(text, *languageOfFile(path)));
    const Result<SourceFile>& file = m_parsed.at(path);
    return file ? &*file : nullptr;
}

/// The index of the parsed file at `path` among those that are joined, unless it cannot be one.
std::optional<std::size_t> Linker::admit(const QString& path)
{
    if (m_paths.contains(path))
        return path == m_paths[0] ? std::nullopt : std::optional(m_paths.indexOf(path));
    const SourceFile& file = *m_parsed.at(path);
    if (std::ranges::any_of(m_files,
                            [&](const SourceFile& each) { return shareClass(each, file); }))
        return {};
    m_files.push_back(file);
    m_paths << path;
    return m_files.size() - 1;
}

/// The path of `file`, without the folders that it shares with the first.
QString Linker::nameOf(std::size_t file) const
{
    return QFileInfo(m_paths[0])
        .dir()
        .relativeFilePath(m_paths[static_cast<qsizetype>(file)])
        .remove("../");
}

QString Linker::placeOf(int line) const
{
    for (std::size_t i = 0; i < m_files.size(); ++i) {
        const auto lines = static_cast<int>(m_files[i].text().count(u'\n')) + 1;
        if (line <= lines)
            return i == 0 ? QString() : nameOf(i) + u':' + QString::number(line);
        line -= lines;
    }
    return {};
}

} // namespace retryscope::linking
