#include "place.h"

#include "core/base/tr.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "core/text/format.h"
#include "core/text/parse.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace retryscope::config {
namespace {

constexpr int mostRemarks = 30;
constexpr int longestQuote = 100;

/// A node as the text of a setting; empty if it is null.
QString settingText(const Value& value)
{
    if (value.kind == Value::Kind::Null || value.kind == Value::Kind::Scalar)
        return value.text.trimmed();
    // Protocol Buffers spell out wrapped numbers and durations, and CloudFormation its references.
    if (const Value& wrapped = value[u"value"])
        return settingText(wrapped);
    if (const Value& reference = value[u"Ref"])
        return "${" + reference.text + u'}';
    if (value.entries.size() == 1 && value.entries.front().key.startsWith(u"Fn::"))
        return "${value}";
    if (!value.hasAny({u"seconds", u"nanos"}))
        return value.kind == Value::Kind::List ? "[…]" : "{…}";
    const QString seconds = value[u"seconds"] ? value[u"seconds"].text : "0";
    const Value& nanos = value[u"nanos"];
    return seconds + (nanos ? u'.' + nanos.text.rightJustified(9, u'0') : QString()) + u's';
}

/// A duration as the formats write it, in the form that `parseDuration` reads.
Result<QString> plainDuration(const QString& text, const LibraryOption& option)
{
    static const QRegularExpression iso(R"((?i)^P(?=[\dT])(\d+D)?T?([\d.HMS]*)$)");
    const Result<double> bare = parseNumber(text);
    if (!bare || *bare == 0)
        return QString(text).replace(iso, "\\1\\2");
    if (option.unit.isEmpty())
        return Error{Tr::tr("“%1” needs a unit, as in %1s.").arg(text)}.in(option.name);
    return text + option.unit;
}

Result<Policy> withSetting(Policy policy, const LibraryOption& option, const Setting& setting)
{
    const std::optional<Parameter> target = targetOf(policy, option);
    if (Parameter* parameter = policy.parameter(option.parameter))
        parameter->option = option.name; // Of the library's names for it, the file's.
    if (target && !setting.isKnown())
        return leaveOpen(policy, option, placeholderName(setting.text));
    const bool isDuration = target && target->kind == Parameter::Kind::Duration;
    const Result<QString> plain = isDuration ? plainDuration(setting.text, option) : setting.text;
    Result<Policy> next = plain ? applySetting(policy, option.name, *plain) : plain.error();
    if (!next)
        return next;
    for (Remark& remark : next->remarks)
        remark.line = remark.line == 0 ? setting.line : remark.line;
    return next;
}

void checkKeys(Place& place, const Preset& preset)
{
    QStringList names = preset.harmless;
    for (const LibraryOption& option : preset.options)
        names << option.name;
    for (const Setting& setting : std::as_const(place.settings)) {
        const auto name = std::ranges::find_if(
            names, [&](const QString& known) { return sameKey(known, setting.key); });
        if (name == names.end())
            place.unknown(setting, names);
        else if (place.hasExactKeys && *name != setting.key)
            place.reject(setting, Tr::tr("The key is spelt %1.").arg(*name));
    }
}

} // namespace

bool Setting::isKnown() const
{
    return !text.isEmpty() && placeholderName(text).isEmpty();
}

bool Setting::breaks(const QString& pattern) const
{
    return isKnown() &&
           !text.contains(QRegularExpression(QRegularExpression::anchoredPattern(pattern)));
}

double Setting::number() const
{
    const Result<double> bare = parseNumber(text);
    const Result<double> value = bare ? bare : parseDuration(text);
    return value ? *value : undefined;
}

QString Setting::quoted() const
{
    return (text.isEmpty() ? key : key + ": " + text).left(longestQuote);
}

Place Place::at(const MapEntry& entry, const QString& preset, const QString& name)
{
    return {.name = name,
            .preset = preset,
            .line = entry.line,
            .endLine = std::max(entry.line, entry.node->lastLine()),
            .block = entry.node};
}

Setting Place::read(const MapEntry& entry) const
{
    return {entry.key, resolved(settingText(*entry.node), definitions),
            entry.line == 0 ? line : entry.line};
}

Setting Place::read(const Value& map, const QString& key) const
{
    return read(map.entry(key)).as(key);
}

void Place::take(const Setting& setting)
{
    if (setting)
        settings << setting;
}

void Place::takeAll(const Value& map, const QStringList& but)
{
    for (const MapEntry& entry : map.entries) {
        if (std::ranges::none_of(but, [&](const QString& key) { return sameKey(key, entry.key); }))
            take(read(entry));
    }
}

bool Place::leavesGuardOpen(const Setting& setting)
{
    if (!setting || setting.isKnown())
        return false;
    notModelled(
        setting.line,
        Tr::tr("The value of “%1” is not in this file, so the budget or breaker is left out.")
            .arg(setting.key));
    return true;
}

void Place::remark(const QString& code, int where, const QString& message)
{
    const Remark added{code, message, where};
    if (remarks.contains(added))
        return;
    if (remarks.size() < mostRemarks || code == u"never-retries")
        remarks << added;
    else if (remarks.size() == mostRemarks)
        remarks << Remark{"not-modelled", Tr::tr("Further warnings are not shown."), where};
}

void Place::noEffect(const Setting& setting, const QString& why)
{
    remark("no-effect", setting.line, Tr::tr("“%1” has no effect. %2").arg(setting.quoted(), why));
}

void Place::unknown(const Setting& setting, const QStringList& names)
{
    if (remarks.size() > mostRemarks)
        return;
    const QString key = setting.key.left(longestQuote);
    const QString near = nearestName(key, names);
    notModelled(
        setting.line,
        near.isEmpty() || near == key
            ? Tr::tr("“%1” is not a known setting here, and is left out.").arg(key)
            : Tr::tr("“%1” is not a known setting here, and is left out. Did you mean “%2”?")
                  .arg(key, near));
}

void Place::findMisspelt(const Value& map, const QStringList& names)
{
    // A larger map holds no settings, and searching it for each of its blocks would take too long.
    if (constexpr std::size_t mostKeys = 100; map.entries.size() > mostKeys)
        return;
    for (const MapEntry& entry : map.entries) {
        const QString near = nearestName(entry.key, names);
        if (!near.isEmpty() && !sameKey(near, entry.key))
            unknown(read(entry), names);
    }
}

void Place::leaveOut(int where, const QString& why)
{
    problem = Fault{where, why};
}

void Place::requireBlock(const MapEntry& entry)
{
    const Value& given = entry.node->content();
    if (given && (given.kind != Value::Kind::Map || given.hasAny({u"Ref", u"Fn::If", u"Fn::Sub"})))
        leaveOut(entry.line, Tr::tr("“%1” is not written out in this file.").arg(entry.key));
}

void Place::reject(const Setting& setting, const QString& rule)
{
    if (rejection)
        return;
    const QString system = builtInPreset(preset).value().library;
    const QString message =
        setting ? Tr::tr("%1 rejects “%2”. %3") : Tr::tr("%1 rejects a policy without “%2”. %3");
    rejection = Fault{setting.line, message.arg(system, setting.quoted(), rule).trimmed()};
}

void Place::requireWhole(const Setting& setting, int least)
{
    if (setting.breaks(R"([-+]?\d[\d_]*(\.0+)?)") || setting.number() < least)
        reject(setting, Tr::tr("It must be a whole number of at least %1.").arg(least));
}

void Place::requireSeconds(const Setting& setting)
{
    if (!setting.breaks(R"((\d+\.?\d{0,9}|\.\d{1,9})s)"))
        return;
    const double meant = setting.number();
    reject(setting, Tr::tr("A duration must be in seconds and end in s, as in %1s.")
                        .arg(formatNumber(meant >= 0 ? meant : 0.5)));
}

void Place::requireWithin(const Setting& setting, int least, int most)
{
    requireWhole(setting, least);
    if (setting.number() > most)
        reject(setting, Tr::tr("It must be from %1 to %2.").arg(least).arg(most));
}

void Place::requireSecondsWithin(const Setting& setting, int least, int most)
{
    requireSeconds(setting);
    if (setting.number() < least || setting.number() > most)
        reject(setting, Tr::tr("It must be from %1 to %2.")
                            .arg(QString("%1s").arg(least), QString("%1s").arg(most)));
}

void Place::requirePositive(const Setting& setting)
{
    if (setting.number() <= 0)
        reject(setting, Tr::tr("It must be above 0."));
}

void Place::requireOneOf(const Setting& setting, const QStringList& words)
{
    if (setting.isKnown() && !words.contains(setting.text))
        reject(setting, Tr::tr("It must be one of: %1.").arg(words.join(", ")));
}

bool Place::saysTheSameAs(const Place& other) const
{
    const auto said = [](const Setting& setting) { return std::tie(setting.key, setting.text); };
    return std::ranges::equal(settings, other.settings, {}, said, said) &&
           std::ranges::equal(remarks, other.remarks, {}, &Remark::message, &Remark::message) &&
           problem.has_value() == other.problem.has_value() &&
           rejection.has_value() == other.rejection.has_value();
}

Site siteAt(Place place)
{
    const auto unread = [&](const Fault& fault, bool isRejected) {
        return Site{.source = {{}, place.name, fault.line, std::max(fault.line, place.endLine)},
                    .reason = fault.reason,
                    .nearestPreset = isRejected ? QString() : place.preset,
                    .evidence = {fault.line},
                    .isRejected = isRejected};
    };
    if (place.problem && !place.rejection)
        return unread(*place.problem, false);
    const Preset preset = builtInPreset(place.preset).value();
    checkKeys(place, preset);
    if (place.rejection)
        return unread(*place.rejection, true);

    const bool neverRetries = std::ranges::count(place.remarks, "never-retries", &Remark::code) > 0;
    std::set<int> evidence{place.line};
    Result<Policy> policy = preset.policy;
    for (const LibraryOption& option : preset.options) {
        const auto setting =
            std::find_if(place.settings.crbegin(), place.settings.crend(),
                         [&](const Setting& given) { return sameKey(given.key, option.name); });
        // Where it never retries, filling in a placeholder must not start the retries again.
        if (setting == place.settings.crend() || (!setting->isKnown() && neverRetries))
            continue;
        // A preset can list a key in two spellings, of which the file's applies.
        if (setting->key != option.name && !optionNamed(preset, setting->key).name.isEmpty())
            continue;
        policy = withSetting(*policy, option, *setting);
        if (!policy)
            return unread({setting->line, policy.error().message}, true);
        evidence.insert(setting->line);
    }
    if (neverRetries)
        place.fields.insert({{"retries", "0"}, {"waits_after_last", "no"}});
    for (const auto& [key, text] : place.fields.asKeyValueRange())
        policy = policy ? setField(*policy, key, text) : policy;
    if (const Status status = policy ? checkSupported(*policy) : policy.error();
        !status && status.error().kind != Error::Kind::NoValue)
        return unread({place.line, status.error().message}, true);

    if (!place.name.isEmpty())
        policy->name = place.name;
    policy->source = Source{{}, policy->name, place.line, std::max(place.line, place.endLine)};
    policy->remarks << place.remarks;
    std::ranges::stable_sort(policy->remarks, {}, &Remark::line);
    for (const Remark& remark : std::as_const(place.remarks))
        evidence.insert(remark.line);
    return {.source = *policy->source,
            .policy = *policy,
            .evidence = {evidence.begin(), evidence.end()}};
}

} // namespace retryscope::config
