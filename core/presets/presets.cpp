#include "presets.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/tr.h"
#include "core/policy/policy_json.h"
#include "core/presets/preset_json.h"
#include "core/text/parse.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include <algorithm>

namespace retryscope {
namespace {

constexpr int ownVersion = 2;

/// A folder with one file for each preset, named after its id.
struct Shelf {
    QString folder;
    Result<Preset> (*fromJson)(const QString& id, QJsonObject json);

    [[nodiscard]] QString path(const QString& id) const { return folder + u'/' + id + ".json"; }

    [[nodiscard]] bool holds(const QString& id) const
    {
        return !id.contains(u'/') && !id.contains(u'\\') && QFile::exists(path(id));
    }

    [[nodiscard]] QStringList ids() const
    {
        QStringList all;
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files))
            all << file.completeBaseName();
        return all;
    }

    Result<Preset> read(const QString& id) const
    {
        const Result<QString> text = readTextFile(path(id));
        RETURN_IF_ERROR(text);
        const Result<QJsonDocument> json = parseJson(*text);
        const Result<Preset> preset = json ? fromJson(id, json->object()) : json.error();
        return preset ? preset : preset.error().in(path(id));
    }

    [[nodiscard]] QList<Preset> readAll() const
    {
        QList<Preset> presets;
        for (const QString& id : ids()) {
            if (const Result<Preset> preset = read(id))
                presets << *preset;
        }
        std::ranges::sort(presets, {}, [](const Preset& preset) {
            return std::pair(preset.ecosystem, preset.policy.name.toCaseFolded());
        });
        return presets;
    }
};

Result<Preset> ownFromJson(const QString& id, QJsonObject json)
{
    if (json.take("version").toInt() > ownVersion)
        return Error{Tr::tr("It was saved by a newer version of retryscope.")};
    const Result<Policy> policy = policyFromJson(json);
    RETURN_IF_ERROR(policy);
    return Preset{.id = id, .policy = *policy, .ecosystem = Tr::tr("My presets"), .isOwn = true};
}

Shelf builtInShelf()
{
    return {":/presets", presetFromJson};
}

Shelf ownShelf()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/presets",
            ownFromJson};
}

/// The id of the user's preset called `name`, or else one that is free.
QString ownId(const QString& name)
{
    const QList<Preset> saved = userPresets();
    const auto same = std::ranges::find(saved, name, [](const Preset& p) { return p.policy.name; });
    if (same != saved.end())
        return same->id;

    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    const QString stem =
        ("my " + name.left(40).toLower()).split(gaps, Qt::SkipEmptyParts).join(u'-');
    QString id = stem;
    for (int copy = 2; ownShelf().holds(id); ++copy)
        id = stem + u'-' + QString::number(copy);
    return id;
}

} // namespace

QList<Preset> builtInPresets()
{
    return builtInShelf().readAll();
}

QMap<QString, QJsonObject> builtInPresetData()
{
    const Shelf shelf = builtInShelf();
    QMap<QString, QJsonObject> data;
    for (const QString& id : shelf.ids()) {
        if (QFile file(shelf.path(id)); file.open(QIODevice::ReadOnly))
            data[id] = QJsonDocument::fromJson(file.readAll()).object();
    }
    return data;
}

std::optional<Preset> builtInPreset(const QString& id)
{
    if (!builtInShelf().holds(id))
        return {};
    const Result<Preset> preset = builtInShelf().read(id);
    return preset ? std::optional(*preset) : std::nullopt;
}

Result<Preset> findPreset(const QString& id)
{
    const QString wanted = id.trimmed().toLower();
    if (builtInShelf().holds(wanted))
        return builtInShelf().read(wanted);
    if (ownShelf().holds(wanted))
        return ownShelf().read(wanted);

    const QStringList ids = builtInShelf().ids() + ownShelf().ids();
    QString near = nearestName(wanted, ids);
    if (near.isEmpty() && !wanted.isEmpty())
        near = ids.filter(wanted).value(0);
    const QString message =
        near.isEmpty() ? Tr::tr("There is no preset “%1”.").arg(id)
                       : Tr::tr("There is no preset “%1”. Did you mean “%2”?").arg(id, near);
    return Error{.message = message, .suggestion = near};
}

QList<Preset> userPresets()
{
    return ownShelf().readAll();
}

Result<Preset> saveUserPreset(const Policy& policy)
{
    RETURN_IF_ERROR(validate(policy));
    const Shelf shelf = ownShelf();
    const QString id = ownId(policy.name);
    QJsonObject json = toJson(policy);
    json.remove("source"); // A copy made from a preset is not the policy in that file.
    json["version"] = ownVersion;
    QDir().mkpath(shelf.folder); // If this fails, so does the write, which says why.
    RETURN_IF_ERROR(writeFile(shelf.path(id), QJsonDocument(json).toJson()));
    return shelf.read(id);
}

Status removeUserPreset(const QString& id)
{
    if (!ownShelf().holds(id))
        return Error{Tr::tr("“%1” is not one of your own presets.").arg(id)};
    QFile file(ownShelf().path(id));
    if (file.remove())
        return done;
    return Error{.message =
                     Tr::tr("Cannot remove %1: %2.").arg(file.fileName(), file.errorString()),
                 .kind = Error::Kind::System};
}

} // namespace retryscope
