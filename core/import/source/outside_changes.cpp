#include "outside_changes.h"

#include "core/base/tr.h"
#include "core/import/source/loops/survey.h"
#include "core/text/name_words.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <ranges>

namespace retryscope {
namespace {

using code::Kind;
using code::Tree;
using loops::variableName;
using Nodes = SourceFile::Nodes;

/// More than this of one kind in a file are not compared, so that the time stays linear.
constexpr std::size_t mostCompared = 64;

/// Whether `definition` is in a class that extends `base`.
bool overrides(const SourceFile& file, const Tree& definition, const Tree& base)
{
    const Tree* type = file.enclosing(definition, Kind::Class);
    const bool isMember = type && file.parentOf(definition) == &type->children[1];
    return isMember && std::ranges::count(type->children[0].children, base.text, &Tree::text) > 0;
}

/// Whether `assign` can give the setting `use` a value after its first, `read`.
bool replaces(const SourceFile& file, const Tree& assign, const Tree& use, const Tree& read)
{
    const Tree& target = assign.children[0];
    const Tree* function = file.enclosing(assign, Kind::Function);
    if (assign.text == u"let" || (function && function == file.enclosing(use, Kind::Function)) ||
        code::pathsIn(assign.children[1]).contains(code::pathOf(target)))
        return false;
    // A global, by a function that has no local of its name.
    if (use.kind == Kind::Name)
        return target.kind == Kind::Name && function && !file.enclosing(read, Kind::Function) &&
               !file.enclosing(read, Kind::Class) &&
               (!loops::needsNoDeclaring(file.language()) ||
                file.textOf(*function).contains("global "));
    const bool isByOwnMethod = target.kind == Kind::Member && file.isSelf(target.children[0]);
    return target.kind != Kind::Name &&
           (!isByOwnMethod ||
            (function && function != file.enclosing(read, Kind::Function) &&
             assign.children[1].kind == Kind::Name && !file.callersOf(*function).empty()));
}

/// Whether `merge`, a call that adds entries to an object, can replace the entry `use`.
bool mergesInto(const Tree& merge, const Tree& use)
{
    const Tree& callee = merge.children[0];
    const bool isStatic = code::pathOf(callee) == u"Object.assign";
    const std::span<const Tree> given = loops::argumentsOf(merge);
    if (use.kind == Kind::Name || given.empty() ||
        code::pathOf(isStatic ? given[0] : callee.children[0]) != code::pathOf(use.children[0]))
        return false;
    const auto mayName = [&](const Tree& entry) {
        return entry.kind != Kind::Keyword || entry.text == variableName(use);
    };
    return std::ranges::any_of(given.subspan(isStatic ? 1 : 0), [&](const Tree& each) {
        return each.kind == Kind::Object ? std::ranges::any_of(each.children, mayName)
                                         : mayName(each);
    });
}

/// The places that give `use`, if it is a setting, another value than the one that is read.
Nodes rivalsOf(const SourceFile& file, const Nodes& merges, const Tree& use)
{
    const bool isSetting =
        (use.kind == Kind::Name || use.kind == Kind::Member || use.kind == Kind::Index) &&
        soundsLikeSetting(variableName(use));
    const Tree* read = isSetting ? file.definitionOf(use) : nullptr;
    if (!read)
        return {};
    Nodes rivals;
    const Tree* type = file.enclosing(use, Kind::Class);
    for (const Tree* each :
         file.definitionsNamed(variableName(use)) | std::views::take(mostCompared)) {
        if ((each->kind != Kind::Assign && each->kind != Kind::Function) ||
            code::contains(*each, *read) || file.textOf(each->children[1]) == file.textOf(*read))
            continue;
        if ((each->kind == Kind::Assign && replaces(file, *each, use, *read)) ||
            (type && overrides(file, *each, *type)))
            rivals.push_back(each);
    }
    std::ranges::copy_if(merges, std::back_inserter(rivals), [&](const Tree* each) {
        return !code::contains(*each, *read) && mergesInto(*each, use);
    });
    return rivals;
}

/// A setting's name, and a place that gives it another value.
using Rival = std::pair<QString, const Tree*>;

/// The rivals of the settings that `lines` use, each once.
QList<Rival> rivalsOn(const SourceFile& file, const Nodes& merges, const Source& lines)
{
    QList<Rival> rivals;
    QSet<Rival> seen;
    const Nodes& nodes = file.nodes();
    const auto lineOf = [&](const Tree* node) { return file.lineOf(*node); };
    for (auto use = std::ranges::lower_bound(nodes, lines.line, {}, lineOf);
         use != nodes.end() && lineOf(*use) <= lines.endLine; ++use) {
        for (const Tree* place : rivalsOf(file, merges, **use)) {
            const Rival rival{variableName(**use), place};
            if (!seen.contains(rival))
                rivals << rival;
            seen << rival;
        }
    }
    return rivals;
}

void noteRivals(const SourceFile& file, const QList<Rival>& rivals, Site& site)
{
    for (const auto& [name, place] : rivals) {
        const int line = file.lineOf(*place);
        const QString quoted = name + u'”';
        const auto names = [&](const Remark& remark) { return remark.message.contains(quoted); };
        // A definition among the site's evidence has been read. A merge never is.
        if ((place->kind == Kind::Call || !site.evidence.contains(line)) &&
            std::ranges::none_of(site.policy->remarks, names))
            site.policy->remarks << Remark{
                "not-modelled",
                Tr::tr("“%1” is given another value here, which is not in the policy.").arg(name),
                line};
    }
}

} // namespace

void noteOutsideChanges(const SourceFile& file, QList<Site>& sites)
{
    const auto isLoop = [](const Site& site) {
        return site.policy && site.policy->preset.isEmpty();
    };
    if (std::ranges::none_of(sites, isLoop))
        return;
    Nodes merges;
    for (const Tree* node : file.nodes()) {
        if (node->kind == Kind::Call && merges.size() < mostCompared &&
            loops::mergesEntries(code::pathOf(node->children[0])))
            merges.push_back(node);
    }
    // Many loops can share one long line.
    QHash<std::pair<int, int>, QList<Rival>> rivals;
    for (Site& site : sites) {
        if (!isLoop(site))
            continue;
        const std::pair lines(site.source.line, site.source.endLine);
        if (!rivals.contains(lines))
            rivals[lines] = rivalsOn(file, merges, site.source);
        noteRivals(file, rivals[lines], site);
    }
}

} // namespace retryscope
