#include "shapes.h"

#include "core/presets/presets.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <mutex>

namespace retryscope::calls {
namespace {

/// A list of strings, or one.
QStringList stringsOf(const QJsonValue& json)
{
    return json.isString() ? QStringList{json.toString()} : json.toVariant().toStringList();
}

QMap<QString, QString> settingsOf(const QJsonValue& json)
{
    QMap<QString, QString> settings;
    const QJsonObject object = json.toObject();
    for (const QString& key : object.keys())
        settings[key] = object[key].toString();
    return settings;
}

Start startFrom(const QString& text)
{
    Start start{.path = text.section(u' ', 0, 0), .name = {}, .argument = text.section(u' ', 1)};
    QString& path = start.path;
    start.form = path.startsWith(u'.')   ? Form::Method
                 : path.startsWith(u'{') ? Form::Object
                 : path.startsWith(u'[') ? Form::Tuple
                 : path.endsWith(u':')   ? Form::Key
                 : path.endsWith(u'=')   ? Form::Member
                                         : Form::Call;
    static const QRegularExpression marks(R"(^[.{[]|[]}:=]$)");
    path.remove(marks);
    start.name = path.section(u'.', -1);
    return start;
}

Usage usageFrom(const QJsonValue& json)
{
    const QJsonValue roles = json.isObject() ? json["args"] : json;
    Usage usage{.preset = json["preset"].toString(),
                .sets = settingsOf(json["set"]),
                .unit = json["unit"].toString(),
                .items = json["items"].toString(),
                .limits = json["limits"].toString(),
                .unless = stringsOf(json["unless"]),
                .peers = stringsOf(json["peers"]),
                .rank = json["rank"].toInt(),
                .ends = json["ends"].toBool(),
                .steps = json["steps"].toBool(),
                .takesUnits = json["takes_units"].toBool(),
                .isFree = json["free"].toBool(),
                .joins = json["joins"].toBool(),
                .adds = json["adds"].toBool()};
    if (role::isWhole(roles.toString()))
        usage.whole = roles.toString();
    else
        usage.roles = stringsOf(roles);
    usage.repeats = usage.roles.endsWith("...");
    usage.roles.removeAll("...");
    if (const QJsonValue delay = json["delay"]; delay.isObject()) {
        usage.delay = {delay["counter"].toString(), delay["first"].toInt(1),
                       delay["unit"].toString(),    delay["formula"].toString(),
                       delay["position"].toInt(),   delay["inline"].toBool(),
                       delay["stops"].toBool()};
        if (usage.roles.isEmpty())
            usage.roles << role::ownDelay.toString();
    }
    return usage;
}

CallShape shapeFrom(const QString& id, const QJsonValue& json,
                    const QMap<QString, QJsonObject>& data)
{
    CallShape shape{.preset = json["preset"].toString(id),
                    .library = data[id]["library"].toString(),
                    .package = json["package"].toString(),
                    .imports = stringsOf(json["imports"]),
                    .starts = {},
                    .exported = json["exported"].toString(),
                    .clues = stringsOf(json["clues"]),
                    .needs = stringsOf(json["needs"]),
                    .around = stringsOf(json["around"]),
                    .fields = stringsOf(json["fields"]),
                    .overriders = stringsOf(json["overriders"]),
                    .verbs = stringsOf(json["verbs"]),
                    .work = json["work"].toString(),
                    .mark = json["mark"].toString(),
                    .counter = json["counter"]["name"].toString(),
                    .firstCount = json["counter"]["first"].toInt(),
                    .requeues = stringsOf(json["requeues"]),
                    .beside = stringsOf(json["beside"]),
                    .inherited = json["inherits"]["from"].toString(),
                    .heirless = stringsOf(json["inherits"]["unless"]),
                    .warnsOfOrphans = json["inherits"]["warns"].toBool(),
                    .shadows = stringsOf(json["shadows"]),
                    .hosts = stringsOf(json["host"]["calls"]),
                    .hostLimit = json["host"]["limit"].toString(),
                    .hostSeconds = json["host"]["seconds"].toDouble(),
                    .defaults = settingsOf(json["defaults"]),
                    .names = {},
                    .overloaded = {},
                    .options = {},
                    .harmless = {},
                    .assumption = json["assumes"],
                    .isOpen = json["open"].toBool()};
    for (const QString& start : stringsOf(json["starts"]))
        shape.starts << startFrom(start);
    for (const QJsonValue setting : json["project"].toArray())
        shape.projectSettings << ProjectSetting{
            setting["sets"].toString(), setting["file"].toString(), setting["pattern"].toString(),
            setting["if_true"].toBool()};
    QSet<QString> presets{id, shape.preset};
    const QJsonObject names = json["names"].toObject();
    for (const QString& key : names.keys()) {
        const Usage usage = usageFrom(names[key]);
        presets << usage.preset;
        for (const QString& name : key.split(u' ')) {
            shape.names[name] = usage;
            if (name.contains(u':'))
                shape.overloaded << name.section(u':', 0, 0);
        }
    }
    for (const QString& preset : std::as_const(presets)) {
        const QJsonObject fields = data[preset];
        for (const auto& option : fields["options"].toArray())
            shape.options << option.toObject().value("name").toString();
        for (const QString& name : stringsOf(fields["harmless"]))
            shape.harmless << name;
    }
    return shape;
}

/// `names`, and those under which code can give them by position.
QStringList spellingsOf(QStringList names, const CallShape& shape)
{
    for (qsizetype i = 0; i < names.size(); ++i) {
        for (const auto& [key, usage] : shape.names.asKeyValueRange()) {
            const QString name = key.section(u':', 0, 0).section(u'.', -1);
            if (usage.roles.contains(names[i]) && !names.contains(name))
                names << name;
        }
    }
    return names;
}

/// The words that the shapes of one language look for, so that one pass over a file finds them all.
class Vocabulary {
public:
    void add(const CallShape& shape)
    {
        QStringList starts;
        for (const Start& start : shape.starts)
            starts << start.path + u' ' + start.argument;
        QStringList clues = shape.imports + spellingsOf(shape.clues, shape);
        if (!shape.work.isEmpty())
            clues << shape.work;
        Demand demand{phrases(starts), phrases(clues), phrases(spellingsOf(shape.needs, shape)),
                      phrases(shape.around)};
        // An import may rename a start or its qualifier, and a default export has any name.
        for (const QString& import : shape.imports) {
            for (const Start& start : shape.starts)
                demand[0] << phrase(import + u' ' + start.name + u' ' + start.argument);
            if (!shape.exported.isEmpty())
                demand[0] << phrase(import);
        }
        m_demands << demand;
    }

    [[nodiscard]] bool isMetBy(QByteArrayView text) const
    {
        const std::vector<bool> found = wordsIn(text);
        const auto isThere = [&](const Phrase& words) {
            return std::ranges::all_of(words, [&](std::size_t word) { return found[word]; });
        };
        return std::ranges::any_of(m_demands, [&](const Demand& demand) {
            return std::ranges::all_of(demand, [&](const QList<Phrase>& choices) {
                return choices.isEmpty() || std::ranges::any_of(choices, isThere);
            });
        });
    }

private:
    using Phrase = std::vector<std::size_t>; ///< Words, by index, that a file must all contain.
    /// Met if the file has a phrase from each list that is not empty.
    using Demand = std::array<QList<Phrase>, 4>;
    static constexpr std::size_t slotCount = 1 << 16;

    /// A constant-time hash of a word's length and three of its letters. It rules out nearly all of
    /// a file's words without a full look-up.
    static std::size_t slotOf(const char* word, std::size_t size)
    {
        const auto at = [&](std::size_t i) { return std::size_t{static_cast<uchar>(word[i])}; };
        return (((at(0) * 31 + at(size / 2)) * 31 + at(size - 1)) * 31 + size) % slotCount;
    }

    Phrase phrase(const QString& text)
    {
        static const QRegularExpression gaps(R"(\W+)");
        Phrase words;
        for (const QString& part : text.split(gaps, Qt::SkipEmptyParts)) {
            const QByteArray word = part.toUtf8();
            if (!m_words.contains(word))
                m_words.insert(word, static_cast<std::size_t>(m_words.size()));
            m_slots.set(slotOf(word.data(), static_cast<std::size_t>(word.size())));
            words.push_back(m_words.value(word));
        }
        return words;
    }

    QList<Phrase> phrases(const QStringList& texts)
    {
        QList<Phrase> all;
        for (const QString& text : texts)
            all << phrase(text);
        return all;
    }

    [[nodiscard]] std::vector<bool> wordsIn(QByteArrayView text) const
    {
        static constexpr auto inWord = [] {
            std::array<bool, 256> table{};
            for (const char c : std::string_view("_0123456789abcdefghijklmnopqrstuvwxyz"
                                                 "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
                table[static_cast<uchar>(c)] = true;
            return table;
        }();
        std::vector<bool> found(static_cast<std::size_t>(m_words.size()));
        const char* const end = text.data() + text.size();
        for (const char* at = text.data(); at != end;) {
            const char* const word = at;
            while (at != end && inWord[static_cast<uchar>(*at)])
                ++at;
            if (at == word) {
                ++at;
            } else if (m_slots[slotOf(word, static_cast<std::size_t>(at - word))]) {
                const auto known = m_words.constFind(QByteArray::fromRawData(word, at - word));
                if (known != m_words.cend())
                    found[*known] = true;
            }
        }
        return found;
    }

    QHash<QByteArray, std::size_t> m_words;
    std::bitset<slotCount> m_slots;
    QList<Demand> m_demands;
};

struct Catalogue {
    std::vector<CallShape> shapes;
    Vocabulary vocabulary;
};

Catalogue readCatalogue(const QString& language)
{
    static const QMap<QString, QJsonObject> data = builtInPresetData();
    Catalogue catalogue;
    for (const auto& [id, fields] : data.asKeyValueRange()) {
        for (const QJsonValue json : fields["calls"].toArray()) {
            if (json["language"].toString() == language)
                catalogue.vocabulary.add(catalogue.shapes.emplace_back(shapeFrom(id, json, data)));
        }
    }
    return catalogue;
}

/// Each is read when first needed, since most projects have few languages.
const Catalogue& catalogueOf(const code::Language& language)
{
    static std::mutex mutex;
    static std::map<QString, Catalogue> catalogues;
    // TypeScript calls JavaScript's libraries.
    const QString id = language.isJavaScript ? "javascript" : language.id;
    const std::scoped_lock lock(mutex);
    const auto known = catalogues.find(id);
    return (known != catalogues.end() ? known : catalogues.emplace(id, readCatalogue(id)).first)
        ->second;
}

} // namespace

const std::vector<CallShape>& shapesFor(const code::Language& language)
{
    return catalogueOf(language).shapes;
}

bool hasWordsOfShape(QByteArrayView text, const code::Language& language)
{
    return catalogueOf(language).vocabulary.isMetBy(text);
}

} // namespace retryscope::calls
