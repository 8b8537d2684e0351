#include "import.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "core/import/code/guess.h"
#include "core/import/code/tree.h"
#include "core/import/config/config.h"
#include "core/import/pinned_release.h"
#include "core/import/source/read_source.h"
#include "core/policy/names.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>

namespace retryscope {
namespace {

/// Pasted code is in the likeliest language that parses it and finds something in it.
Result<QList<Site>> sitesInAnyLanguage(const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    const std::vector<const code::Language*> languages = code::likelyLanguages(text);
    QList<Site> named;
    for (const code::Language* language : languages) {
        if (!mayHoldSourceSite(bytes, *language) || !code::parsesCleanly(text, *language))
            continue;
        Result<QList<Site>> sites = findSourceSites(text, *language);
        if (sites && !std::ranges::all_of(*sites, &Site::isOnlyNamed))
            return sites;
        if (sites && named.isEmpty())
            named = *sites;
    }
    return named.isEmpty() ? findSourceSites(text, *languages.front()) : named;
}

Result<QList<Site>> sitesIn(const QString& text, const QString& fileName, const QString& languageId,
                            ProjectFiles& project)
{
    for (const code::Language& language : code::languages()) {
        if (language.id == languageId)
            return findSourceSites(text, language, &project);
    }
    if (const code::Language* language = languageOfFile(fileName))
        return findSourceSites(text, *language, &project);
    if (isConfigName(fileName))
        return findConfigSites(text, fileName);
    if (!looksLikeConfig(text))
        return sitesInAnyLanguage(text);
    // An object of options in code looks much like a config.
    Result<QList<Site>> configs = findConfigSites(text, fileName);
    if (configs && !configs->isEmpty())
        return configs;
    Result<QList<Site>> calls = sitesInAnyLanguage(text);
    return calls && !calls->isEmpty() ? calls : configs;
}

/// A place is found again by its name, so a second site in one function is numbered.
void nameApart(QList<Site>& sites)
{
    QHash<QString, int> seen;
    for (Site& site : sites) {
        if (const int count = ++seen[site.source.place]; count > 1 && !site.source.place.isEmpty())
            site.source.place += QString(" (%1)").arg(count);
    }
}

} // namespace

bool isImportable(const QString& fileName)
{
    return languageOfFile(fileName) || isConfigName(fileName);
}

bool mayHoldSite(QByteArrayView bytes, const QString& fileName)
{
    const code::Language* language = languageOfFile(fileName);
    return language ? mayHoldSourceSite(bytes, *language) : mayHoldConfig(bytes);
}

Result<QList<Site>> findSites(const QString& text, const QString& path, const QString& language,
                              ProjectTrees* trees)
{
    if (text.size() > limits::fileSize)
        return Error{Tr::tr("The text is larger than the limit of 16 MiB.")};
    if (text.contains(QChar::Null))
        return Error{Tr::tr("It is a binary file, not text.")};
    const QString fileName = QFileInfo(path).fileName();
    // Old Mac files end lines with a lone CR, and code copied from the web has no-break spaces.
    static const QRegularExpression loneReturn("\r(?!\n)");
    QString plain = text;
    if (plain.contains(u'\r'))
        plain.replace(loneReturn, "\n");
    ProjectTrees own;
    ProjectFiles project(path, trees ? trees : &own);
    Result<QList<Site>> sites =
        sitesIn(plain.replace(QChar::Nbsp, u' '), fileName, language, project);
    if (!sites)
        return sites;
    usePinnedReleases(*sites, plain, project);
    for (Site& site : *sites) {
        site.source.path = path;
        if (site.source.place.isEmpty())
            site.source.place = fileName;
    }
    nameApart(*sites);
    for (Site& site : *sites) {
        if (site.outer)
            site.source.within = sites->at(*site.outer).source.place;
        if (!site.policy)
            continue;
        if (!site.source.place.isEmpty())
            site.policy->name = site.source.place;
        site.policy->source = site.source;
        if (site.missing.isEmpty())
            site.missing = missingValues(*site.policy);
    }
    return sites;
}

Error nothingFound()
{
    return {Tr::tr("There is no retry policy here: no retry loop, no call of a known library, and "
                   "no config in a known format.")};
}

QString placeText(const Source& source)
{
    const QString path = shortPath(source.path);
    return source.line > 0 ? path + u':' + QString::number(source.line) : path;
}

QString describeUnread(const Site& site)
{
    QString reason = site.reason;
    if (reason.isEmpty())
        reason = Tr::tr("It needs values from outside the file: %1.").arg(site.missing.join(", "));
    else if (std::ranges::none_of(site.missing,
                                  [&](const QString& name) { return reason.contains(name); }) &&
             !site.missing.isEmpty())
        reason += u' ' + Tr::tr("It needs: %1.").arg(site.missing.join(", "));
    if (!site.policy && !site.nearestPreset.isEmpty())
        reason += u' ' + Tr::tr("The nearest preset is “%1”.").arg(site.nearestPreset);
    return reason;
}

} // namespace retryscope
