#include "spring.h"

#include "core/base/limits.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <memory>
#include <ranges>

namespace retryscope::config {
namespace {

/// The values of the property `path`. Keys nest or are joined with dots, and so are list items.
QStringList propertyAt(const Value& node, QStringView path)
{
    if (path.isEmpty())
        return node.kind == Value::Kind::Map ? QStringList() : node.words();
    QStringList values;
    for (std::size_t i = 0, count = node.entries.size(); i < count; ++i) {
        const QStringView written = node.entries.keyAt(i);
        const qsizetype index = written.endsWith(u']') ? written.lastIndexOf(u'[') : -1;
        const QStringView key = written.left(index);
        qsizetype end = -1;
        for (qsizetype parts = key.count(u'.') + 1; parts > 0 && end < path.size(); --parts) {
            end = path.indexOf(u'.', end + 1);
            end = end < 0 ? path.size() : end;
        }
        if (!sameKey(key, path.first(end)))
            continue;
        if (const QStringList found = propertyAt(*node.entries[i].node, path.mid(end + 1));
            !found.isEmpty())
            values = index < 0 ? found : values + found;
    }
    return values;
}

QStringList lastProperty(const QList<const Value*>& documents, const QString& path)
{
    for (const Value* document : std::views::reverse(documents)) {
        if (QStringList values = propertyAt(*document, path); !values.isEmpty())
            return values;
    }
    return {};
}

/// Evaluates an expression over profiles, such as `prod & !(eu | us)`.
bool profilesMatch(const QString& expression, const QStringList& active)
{
    static const QRegularExpression token(R"([()&|!]|[^\s()&|!]++)");
    struct Group {
        bool value = true;
        bool isOr = false;
        bool negates = false;
    };
    QList<Group> groups{{}};
    const auto add = [&](bool value) {
        Group& group = groups.last();
        value = value != std::exchange(group.negates, false);
        group.value = group.isOr ? group.value || value : group.value && value;
    };
    for (const QRegularExpressionMatch& match : token.globalMatch(expression)) {
        const QString word = match.captured();
        if (word == u"(")
            groups << Group{};
        else if (word == u")" && groups.size() > 1)
            add(groups.takeLast().value);
        else if (word == u"!")
            groups.last().negates = !groups.last().negates;
        else if (word == u"&" || word == u"|")
            groups.last().isOr = word == u"|";
        else
            add(active.contains(word));
    }
    return groups.first().value;
}

struct SpringDocument {
    const Value* node;
    QString fileProfile;    ///< The `prod` of `application-prod.yml`.
    QStringList conditions; ///< It applies if there are none, or if one of them holds.
};

QRegularExpressionMatch applicationFile(const QString& name)
{
    static const QRegularExpression pattern(R"(^application(?:-(.+))?\.(?:ya?ml|properties)$)");
    return pattern.match(name);
}

QList<SpringDocument> documentsOf(const Trail& trail)
{
    QList<SpringDocument> documents;
    const auto add = [&](const Value& node, const QString& profile) {
        QStringList conditions = propertyAt(node, u"spring.config.activate.on-profile") +
                                 propertyAt(node, u"spring.profiles");
        // A document for a cloud platform is shown as if that were a profile.
        if (conditions.isEmpty())
            conditions = propertyAt(node, u"spring.config.activate.on-cloud-platform");
        documents << SpringDocument{&node, profile, conditions};
    };
    const Value& application = springApplication(trail);
    if (&application == &trail.node()) {
        add(application, {});
        return documents;
    }
    for (const MapEntry& entry : application.entries) {
        if (application.kind == Value::Kind::Documents) {
            add(*entry.node, {});
        } else if (const QRegularExpressionMatch file = applicationFile(entry.key);
                   file.hasMatch()) {
            for (const MapEntry& document : entry.node->entries)
                add(*document.node, file.captured(1));
        }
    }
    std::ranges::stable_partition(documents, &QString::isEmpty, &SpringDocument::fileProfile);
    return documents;
}

SpringEnvironment environmentWith(const QList<SpringDocument>& documents,
                                  const QStringList& profiles)
{
    SpringEnvironment environment{{}, profiles, {}};
    for (const SpringDocument& document : documents) {
        const auto holds = [&](const QString& condition) {
            return profilesMatch(condition, profiles);
        };
        if ((document.fileProfile.isEmpty() || profiles.contains(document.fileProfile)) &&
            (document.conditions.isEmpty() || std::ranges::any_of(document.conditions, holds)))
            environment.documents << document.node;
    }
    return environment;
}

/// The sets of profiles under which some document applies.
QList<QStringList> namedProfiles(const QList<SpringDocument>& documents)
{
    static const QRegularExpression name(R"((!?)\s*+([^\s()&|!]++))");
    QList<QStringList> choices;
    const auto add = [&](const QStringList& choice) {
        if (!choice.isEmpty() && choices.size() < limits::policies && !choices.contains(choice))
            choices << choice;
    };
    for (const SpringDocument& document : documents) {
        if (!document.fileProfile.isEmpty())
            add({document.fileProfile});
        for (const QString& condition : document.conditions) {
            QStringList wanted;
            for (const QRegularExpressionMatch& match : name.globalMatch(condition)) {
                add({match.captured(2)});
                if (match.capturedLength(1) == 0)
                    wanted << match.captured(2);
            }
            if (condition.contains(u'&'))
                add(wanted);
        }
    }
    add({"default"});
    return choices;
}

} // namespace

Definitions SpringEnvironment::definitions() const
{
    const auto known = std::make_shared<QHash<QString, QString>>();
    return [known, all = documents](const QString& property) {
        if (!known->contains(property))
            known->insert(property, lastProperty(all, property).join(u','));
        const QString value = known->value(property);
        return value.isEmpty() ? std::nullopt : std::optional(value);
    };
}

const Value& springApplication(const Trail& trail)
{
    if (!trail.isAtDocument())
        return trail.node();
    // A ConfigMap holds each of an application's files under its name.
    return trail.node(applicationFile(trail.key(1)).hasMatch() ? 2 : 1);
}

QList<SpringEnvironment> springEnvironments(const Trail& trail)
{
    const QList<SpringDocument> documents = documentsOf(trail);
    const SpringEnvironment common = environmentWith(documents, {});
    const Definitions definitions = common.definitions();
    const auto listed = [&](const QString& key) {
        const QString text = resolved("${spring.profiles." + key + u'}', definitions);
        return placeholderName(text).isEmpty() ? Value{.text = text}.words() : QStringList();
    };
    const auto activate = [&](const QStringList& chosen) {
        QStringList profiles = listed("include") + chosen;
        for (qsizetype i = 0; i < profiles.size() && i < limits::policies; ++i) {
            profiles << listed("group." + profiles[i]);
            profiles.removeDuplicates();
        }
        return environmentWith(documents, profiles);
    };
    QStringList active = listed("active");
    if (active.isEmpty())
        active = listed("default");
    QList<SpringEnvironment> environments{
        activate(active.isEmpty() ? QStringList{"default"} : active)};
    for (const QStringList& chosen : namedProfiles(documents)) {
        SpringEnvironment environment = activate(chosen);
        environment.name = chosen.join(", ");
        if (std::ranges::count(environments, environment.documents,
                               &SpringEnvironment::documents) == 0)
            environments << environment;
    }
    return environments;
}

} // namespace retryscope::config
