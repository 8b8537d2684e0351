#include "core/base/tr.h"
#include "core/text/format.h"
#include "core/text/parse.h"
#include "formats.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace retryscope::config {
namespace {

/// A time span in seconds, as systemd.time(7) defines it. Its months and years are averages, and a
/// bare number counts seconds wherever it stands. Nothing if systemd cannot read it.
std::optional<double> timeSpan(const QString& text)
{
    static const QRegularExpression part(R"(\G\s*+\+?(\d++(?:\.\d++)?|\.\d++)(?!\.)\s*+(\p{L}*+))");
    static const std::pair<QRegularExpression, double> units[] = {
        {QRegularExpression("^(?:us|usec|µs|μs)$"), 1},
        {QRegularExpression("^(?:ms|msec)$"), 1e3},
        {QRegularExpression("^(?:|s|sec|seconds?)$"), 1e6},
        {QRegularExpression("^(?:m|min|minutes?)$"), 60e6},
        {QRegularExpression("^(?:h|hr|hours?)$"), 3'600e6},
        {QRegularExpression("^(?:d|days?)$"), 86'400e6},
        {QRegularExpression("^(?:w|weeks?)$"), 604'800e6},
        {QRegularExpression("^(?:M|months?)$"), 2'629'800e6},
        {QRegularExpression("^(?:y|years?)$"), 31'557'600e6},
    };
    if (text == u"infinity")
        return infinity;
    double micros = 0;
    qsizetype read = 0;
    for (const QRegularExpressionMatch& match : part.globalMatch(text)) {
        const auto* unit = std::ranges::find_if(
            units, [&](const auto& row) { return match.captured(2).contains(row.first); });
        if (unit == std::end(units))
            return {};
        micros += match.captured(1).toDouble() * unit->second;
        read = match.capturedEnd();
    }
    return read > 0 && read == text.size() ? std::optional(micros / 1e6) : std::nullopt;
}

struct UnitKey {
    QString means; ///< The key that it is a spelling of.
    QString sections;
    QString pattern = {}; ///< Of its values; empty for a time span.
};

const QHash<QString, UnitKey>& unitKeys()
{
    static const QHash<QString, UnitKey> table = [] {
        const QString count = R"(\+?\d+)";
        QHash<QString, UnitKey> keys{
            {"StartLimitInterval", {"StartLimitIntervalSec", "Unit Service"}},
            {"TimeoutSec", {"TimeoutStartSec", "Service"}},
        };
        for (const UnitKey& key : QList<UnitKey>{
                 {"Restart", "Service", "no|always|on-(success|failure|abnormal|watchdog|abort)"},
                 {"RestartSec", "Service"},
                 {"RestartSteps", "Service", count},
                 {"RestartMaxDelaySec", "Service"},
                 {"RestartForceExitStatus", "Service", ".*"},
                 {"StartLimitIntervalSec", "Unit"},
                 {"StartLimitBurst", "Unit Service", count},
                 {"TimeoutStartSec", "Service"},
                 {"RuntimeMaxSec", "Service"},
                 {"WatchdogSec", "Service"},
                 {"Type", "Service", "simple|exec|forking|oneshot|dbus|notify|notify-reload|idle"}})
            keys[key.means] = key;
        return keys;
    }();
    return table;
}

/// A service, as its unit file and its drop-ins leave it.
struct Service {
    Place place;
    QHash<QString, Setting> values = {}; ///< The last that systemd accepts. Spans are in seconds.
    QList<Setting> commands = {};
    QList<Setting> preparations = {};
    bool isService = false;
    bool isWhole = false; ///< Whether the unit file is there, and not only drop-ins.
    bool hasReset = false;

    [[nodiscard]] Setting operator[](const char* key) const { return values.value(key); }
};

/// Whether a key is one that is read, or seems to be about restarts.
bool bearsOnRestarts(QStringView key)
{
    static const QRegularExpression about(
        "(?i)^(?:Default)?(?:re(?!stri)[start]{3}|retr|start(?!up)|sta?r?t?limit|"
        "timeout(?!stop|abort|clean|idle|device|startfailure))");
    const QString name = key.toString();
    return key == u"ExecStart" || key == u"ExecStartPre" || unitKeys().contains(name) ||
           name.contains(about);
}

/// Takes a key that is not in the table.
void takeStray(Place& place, const Setting& setting)
{
    const auto known = std::find_if(unitKeys().keyBegin(), unitKeys().keyEnd(),
                                    [&](const QString& key) { return sameKey(key, setting.key); });
    if (known != unitKeys().keyEnd())
        place.noEffect(setting, Tr::tr("The key is spelt %1.").arg(*known));
    else
        place.take(setting);
}

void takeLine(Service& service, const QString& section, const MapEntry& entry)
{
    Place& place = service.place;
    const auto key = unitKeys().constFind(entry.key);
    Setting setting{entry.key, entry.node->text, entry.line};
    if (entry.key == u"ExecStart" || entry.key == u"ExecStartPre") {
        const bool isMain = entry.key == u"ExecStart";
        QList<Setting>& commands = isMain ? service.commands : service.preparations;
        // Only a drop-in has a command to clear.
        service.hasReset |= isMain && !setting;
        service.isWhole |= isMain && !service.hasReset;
        if (setting)
            commands << setting;
        else
            commands.clear();
        return;
    }
    if (key == unitKeys().cend())
        return takeStray(place, setting);
    if (!key->sections.contains(section))
        return place.noEffect(
            setting, Tr::tr("It counts only in [%1].").arg(key->sections.section(u' ', 0, 0)));
    setting = place.read(entry);
    const std::optional<double> span = key->pattern.isEmpty() ? timeSpan(setting.text) : 0;
    const bool isOpen = setting && !setting.isKnown();
    if (!isOpen && (!span || (!key->pattern.isEmpty() && setting.breaks(key->pattern)) ||
                    (!setting && key->pattern != u".*")))
        return place.noEffect(setting, Tr::tr("systemd cannot read the value, and keeps the one "
                                              "before it or the default."));
    if (!isOpen && key->pattern.isEmpty())
        setting.text = std::isinf(*span) ? "infinity" : formatNumber(*span);
    service.values[key->means] = setting.as(key->means);
    service.isService |= entry.key.startsWith(u"Restart") || entry.key.startsWith(u"StartLimit");
}

bool isTimed(const Setting& span)
{
    return span && span.text != u"infinity" && span.number() != 0;
}

/// Whether, and after which failures, the service is restarted.
void takeRestart(Service& service)
{
    Place& place = service.place;
    const Setting restart = service["Restart"];
    const Setting forced = service["RestartForceExitStatus"];
    const QString when = restart ? restart.text : service.isWhole ? "no" : "";
    const int line = restart ? restart.line : place.line;
    if (service["Type"].text == u"oneshot" && (when == u"always" || when == u"on-success"))
        place.reject(restart, Tr::tr("Type=oneshot does not allow it."));
    if (service.isWhole && service["Type"].text != u"oneshot" && service.commands.size() > 1)
        place.reject(service.commands[1],
                     Tr::tr("Only Type=oneshot can have two commands. An empty "
                            "ExecStart= clears the one before."));
    const bool staysDown =
        when == u"no" || when == u"on-success" ||
        (when == u"on-watchdog" && service.isWhole && !isTimed(service["WatchdogSec"]));
    if (service["RestartSec"].text == u"infinity") {
        place.neverRetries(service["RestartSec"].line,
                           Tr::tr("“%1” turns retries off.").arg(service["RestartSec"].quoted()));
        service.values.remove("RestartSec");
    } else if (staysDown && forced) {
        place.assumed(forced.line, Tr::tr("The service is taken to exit as “%1” says. No other "
                                          "failure restarts it.")
                                       .arg(forced.quoted()));
    } else if (staysDown) {
        place.neverRetries(
            line, restart ? Tr::tr("With Restart=%1, the service is not restarted "
                                   "after a failure.")
                                .arg(when)
                          : Tr::tr("Restart is not set, so the service is never restarted."));
    } else if (when == u"on-abnormal" || when == u"on-abort" || when == u"on-watchdog") {
        place.assumed(line, Tr::tr("Restart=%1 does not restart a service that exits with an error "
                                   "code. It is taken to fail in a way that does restart it.")
                                .arg(when));
    } else if (!restart.isKnown()) {
        place.assumed(line,
                      Tr::tr("Restart is taken to be set elsewhere, to always or on-failure."));
    }
}

void takeRestartDelays(Service& service)
{
    Place& place = service.place;
    for (const char* key : {"RestartSec", "RestartSteps", "RestartMaxDelaySec", "StartLimitBurst",
                            "StartLimitIntervalSec"})
        place.take(service[key]);
    constexpr double defaultDelay = 0.1;
    const Setting steps = service["RestartSteps"];
    const Setting cap = service["RestartMaxDelaySec"];
    const bool hasSteps = steps && steps.number() != 0;
    const bool hasCap = cap && cap.text != u"infinity";
    const Setting delay = service["RestartSec"];
    if (cap.number() < (delay ? delay.number() : defaultDelay))
        place.noEffect(
            delay ? delay : Setting{"RestartSec", {}, cap.line},
            Tr::tr("RestartMaxDelaySec is shorter, and applies from the first restart."));
    else if (hasSteps != hasCap)
        place.noEffect(hasSteps ? steps : cap, Tr::tr("The delay grows only with both RestartSteps "
                                                      "and RestartMaxDelaySec."));
    else if (hasSteps && delay.number() == 0)
        place.noEffect(steps, Tr::tr("A RestartSec of 0 does not grow."));
}

/// What bounds a start, or is known to lengthen it.
void takeStartTimes(Service& service)
{
    static const QRegularExpression sleep(R"(^[-+!]*+(?:\S*/)?sleep\s++([\d.]++[smhd]?)$)");
    Place& place = service.place;
    const QString type = service["Type"].text;
    const Setting start = service["TimeoutStartSec"];
    const Setting runtime = service["RuntimeMaxSec"];
    const Setting watchdog = service["WatchdogSec"];
    const bool waitsUntilReady =
        type == u"forking" || type == u"dbus" || type.startsWith(u"notify");
    if (service["Restart"].text == u"on-watchdog" && isTimed(watchdog)) {
        place.take(watchdog);
        place.fields["attempt_time"] = "hang";
        return;
    }
    if (isTimed(watchdog))
        place.notModelled(watchdog.line,
                          Tr::tr("WatchdogSec ends a run that stops reporting. To model "
                                 "that, give the length of such a run as the attempt time."));
    if (type == u"oneshot") {
        place.take(isTimed(start) ? start : Setting{});
        if (isTimed(runtime))
            place.noEffect(runtime, Tr::tr("TimeoutStartSec bounds a service of Type=oneshot."));
    } else if (isTimed(runtime)) {
        place.take(runtime);
    } else if (waitsUntilReady && (!start || isTimed(start))) {
        place.take(start ? start : Setting{"TimeoutStartSec", "90", service["Type"].line});
        place.assumed(place.settings.last().line,
                      Tr::tr("The service is taken to fail before it is ready, so TimeoutStartSec "
                             "bounds each attempt."));
    }
    if (type != u"oneshot" && isTimed(start) && (isTimed(runtime) || !waitsUntilReady))
        place.notModelled(start.line, Tr::tr("TimeoutStartSec bounds only the start-up of this "
                                             "service, not its run, and is not modelled."));
    double slept = 0;
    for (const Setting& command : std::as_const(service.preparations)) {
        if (const Result<double> seconds = parseDuration(sleep.match(command.text).captured(1))) {
            slept += *seconds;
            place.fields["attempt_time"] = formatNumber(slept);
            place.assumed(command.line,
                          Tr::tr("The sleep in ExecStartPre counts as attempt time."));
        }
    }
}

/// The unit that the file at `path` is, or is a drop-in of. Empty if it is for every service.
QString unitName(const QString& path)
{
    const QString name = path.endsWith(u".conf") ? path.section(u'/', -2, -2).chopped(2)
                                                 : QFileInfo(path).fileName();
    return name.contains(u'.') ? name : QString();
}

void addUnits(const Value& files, QList<Place>& places)
{
    QList<std::pair<QString, QList<const MapEntry*>>> units;
    for (const MapEntry& file : files.entries) {
        const QString name = unitName(file.key);
        // A template's instance, as in `a@1.service`, takes the template's files too.
        const auto stem = [](const QString& unit) { return unit.section(u'@', 0, 0); };
        if (units.isEmpty() || (!name.isEmpty() && !units.last().first.isEmpty() &&
                                stem(name) != stem(units.last().first)))
            units.emplace_back();
        if (!name.isEmpty())
            units.last().first = name;
        units.last().second << &file;
    }
    for (auto& [name, parts] : units) {
        parts.removeIf([](const MapEntry* file) { return file->node->entries.empty(); });
        if (parts.isEmpty() || isFull(places))
            continue;
        Service service{{name, "systemd", parts.first()->node->entries.front().line,
                         parts.last()->node->lastLine()}};
        // The unit file comes first, and then its drop-ins by name, wherever they are kept.
        std::ranges::stable_sort(parts, {}, [](const MapEntry* file) {
            return file->key.endsWith(u".conf") ? QFileInfo(file->key).fileName() : QString();
        });
        bool isOtherUnit = false;
        for (const MapEntry* file : std::as_const(parts)) {
            service.hasReset |= file->key.endsWith(u".conf");
            for (const MapEntry& section : file->node->entries) {
                isOtherUnit |=
                    QStringList{"Socket", "Timer", "Path", "Mount"}.contains(section.key);
                for (const MapEntry& line : section.node->entries.withKey(bearsOnRestarts))
                    takeLine(service, section.key, line);
            }
        }
        if (service.commands.isEmpty() && (!service.isService || isOtherUnit))
            continue;
        takeRestart(service);
        takeRestartDelays(service);
        takeStartTimes(service);
        places << service.place;
    }
}

} // namespace

void findSystemd(const Tree& tree, QList<Place>& places)
{
    search(tree, {}, places, [&](const Trail& trail) {
        if (trail.node().kind != Value::Kind::UnitFiles)
            return;
        const qsizetype first = places.size();
        addUnits(trail.node(), places);
        // A unit in a string is named by its key, or by the path or name beside it.
        if (places.size() == first + 1 && places.last().name.isEmpty()) {
            const Value& owner = trail.node(1);
            const QString path = owner[u"path"].text + owner[u"name"].text;
            places.last().name = path.isEmpty() ? trail.key() : QFileInfo(path).fileName();
        }
    });
}

} // namespace retryscope::config
