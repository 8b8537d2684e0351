#include "link.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "core/import/import.h"
#include "core/policy/names.h"
#include "core/policy/policy_fields.h"
#include "core/presets/equivalent.h"
#include "core/presets/settings.h"
#include "core/text/format.h"

namespace retryscope {

Result<Site> LinkReader::read(const Source& source)
{
    auto& sites = m_files[source.path];
    if (!sites) {
        const Result<QString> text = readTextFile(source.path);
        sites = std::make_shared<const Result<QList<Site>>>(
            text ? findSites(*text, source.path, {}, m_trees.get()) : text.error());
    }
    const QString path = shortPath(source.path);
    if (!*sites)
        return Error{
            Tr::tr("Its source, %1, cannot be read. %2").arg(path, sites->error().message)};
    for (const Site& site : **sites) {
        if (site.source.place != source.place)
            continue;
        if (site.policy)
            return site;
        return Error{Tr::tr("Its source, %1, cannot be read. %2")
                         .arg(placeText(site.source), describeUnread(site))};
    }
    return Error{Tr::tr("%1 no longer has a retry policy at “%2”.").arg(path, source.place)};
}

Result<Policy> withAssumptions(Policy fresh, const Policy& saved)
{
    for (Parameter parameter : QList(fresh.parameters)) {
        const Parameter* given = saved.parameter(parameter.name);
        if (!parameter.isMissing() || !given || given->isMissing() || given->kind != parameter.kind)
            continue;
        // Only a value that the user gave for this same placeholder carries over. One that was read
        // from the old file does not.
        if (given->placeholder !=
            (parameter.placeholder.isEmpty() ? parameter.name : parameter.placeholder))
            continue;
        parameter.value = given->value;
        parameter.items = given->items;
        const Result<Policy> filled = setParameter(fresh, parameter);
        if (!filled)
            return filled;
        fresh = *filled;
    }
    if (const QStringList missing = missingValues(fresh); !missing.isEmpty())
        return Error{describeUnread({*fresh.source, fresh, {}, missing})};
    Policy assumed = fresh;
    assumed.name = saved.name;
    assumed.success = saved.success;
    if (fresh.attemptTime == 0)
        assumed.attemptTime = saved.attemptTime;
    return withFollowers(fresh, assumed);
}

QString describeChanges(const Policy& inFile, const Policy& tuned, const QList<int>& lines)
{
    QStringList changes;
    const auto change = [](const QString& name, const QString& was, const QString& is) -> QString {
        return name + u' ' + was + " → " + is;
    };
    const auto note = [&](const QString& name, const QString& was, const QString& is) {
        changes << change(name, was, is);
    };
    const bool isRewritten = inFile.formula != tuned.formula || inFile.counters != tuned.counters;
    const bool waitsAlike = isRewritten && hasSameDelays(tuned, inFile) &&
                            compile(tuned)->draws == compile(inFile)->draws;
    if (isRewritten && !waitsAlike)
        note(Tr::tr("formula"), inFile.formula.simplified(), tuned.formula.simplified());
    const QSet<QString> used = usedNames(tuned);
    for (const Parameter& parameter : waitsAlike ? QList<Parameter>() : tuned.parameters) {
        const Parameter* read = inFile.parameter(parameter.name);
        if ((used.contains(parameter.name) || isLibraryParameter(tuned, parameter.name)) &&
            (!read || read->value != parameter.value || read->items != parameter.items))
            note(parameter.sourceName(), read ? valueText(*read) : Tr::tr("none"),
                 valueText(parameter));
    }
    for (const Field<Policy>& field : policyFields()) {
        if (field.get(inFile) == field.get(tuned))
            continue;
        note(Tr::tr(field.label), field.text(field.get(inFile)), field.text(field.get(tuned)));
        // Code counts one way or the other.
        if (field.key == QLatin1String("retries") && inFile.retries && tuned.retries)
            changes.last() += " (" +
                              change(Tr::tr("attempts"), formatCount(*inFile.retries + 1),
                                     formatCount(*tuned.retries + 1)) +
                              u')';
    }
    if (changes.isEmpty())
        return {};
    QStringList numbers;
    for (const int line : lines)
        numbers << QString::number(line);
    const QString advice =
        Tr::tr("To match this policy, change its source: %1.").arg(changes.join("; "));
    return numbers.size() < 2 ? advice : Tr::tr("%1 See lines %2.").arg(advice, numbers.join(", "));
}

QList<Policy> relinked(QList<Policy> policies)
{
    LinkReader reader;
    for (Policy& policy : policies) {
        if (!isLinked(policy))
            continue;
        const Result<Site> fresh = reader.read(*policy.source);
        if (const Result<Policy> whole =
                fresh ? withAssumptions(*fresh->policy, policy) : fresh.error())
            policy = *whole;
        else
            policy.remarks = {{sourceLost, whole.error().message}};
    }
    return policies;
}

} // namespace retryscope
