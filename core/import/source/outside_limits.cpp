#include "outside_limits.h"

#include "core/base/tr.h"
#include "core/import/source/loops/survey.h"
#include "core/import/source/loops/vocabulary.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

using code::Kind;
using code::Tree;

/// More than this in a file are not looked at, so that the time stays linear.
constexpr std::size_t mostLimits = 64;

/// A call that limits the time of other code.
struct TimeLimit {
    const Tree* call = nullptr;
    /// The calls that it is around or, if it makes a context or a token, that are handed that.
    SourceFile::Nodes limited = {};
    SourceFile::Nodes functions = {}; ///< Those of the file that these calls run.
    bool isHandedOn = false;
};

bool isWithin(int line, const Site& site)
{
    return line >= site.source.line && line <= site.source.endLine;
}

bool spans(const SourceFile& file, const Tree& node, const Site& site)
{
    const Source lines = file.sourceOf(node);
    return lines.line <= site.source.line && site.source.endLine <= lines.endLine;
}

/// Whether `call`, of `path`, has the process interrupted after a time. Zero cancels that.
bool setsAlarm(const QString& path, const Tree& call)
{
    return (path == u"signal.alarm" || path == u"pcntl_alarm") && call.children.size() == 2 &&
           (call.children[1].kind != Kind::Number || call.children[1].value > 0);
}

/// Whether `call` gives up on what it is called on after a time, as Reactor's `block(time)` does.
bool awaitsInTime(const Tree& call)
{
    static const QStringList names{"block",     "blockLast", "timeout",
                                   "orTimeout", "Wait",      "WaitAsync"};
    const Tree& callee = call.children[0];
    return callee.kind == Kind::Member && callee.children[0].kind == Kind::Call &&
           (names.contains(callee.text) ||
            (callee.text == u"atMost" && callee.children[0].children[0].text == u"await") ||
            (callee.text == u"get" && call.children.back().kind == Kind::Member &&
             code::pathOf(call.children.back()).startsWith("TimeUnit.")));
}

bool isTimeLimit(const Tree& node)
{
    if (node.kind != Kind::Call || node.children.size() < 2)
        return false;
    const QString path = code::pathOf(node.children[0]);
    return loops::limitsTime(path) || path.startsWith("Timeout.") || setsAlarm(path, node) ||
           path == u"Promise.race" || path == u"Task.WhenAny" || awaitsInTime(node);
}

/// The variable that holds the context, token or signal which `limit` makes; or empty.
QString holderOf(const SourceFile& file, const Tree& limit)
{
    static const QRegularExpression makes(
        R"(^(context\.With\w+|CancellationTokenSource|AbortSignal\.timeout)$)");
    const Tree& user = *file.parentOf(limit);
    if (limit.children[0].text == u"CancelAfter")
        return loops::ownerOf(limit);
    if (user.kind != Kind::Assign || !code::pathOf(limit.children[0]).contains(makes))
        return {};
    const Tree& target = user.children[0];
    return code::pathOf(target.kind == Kind::List && !target.children.empty() ? target.children[0]
                                                                              : target);
}

TimeLimit reachOf(loops::CodeSurvey& survey, const Tree& call)
{
    const SourceFile& file = survey.file();
    const QString holder = holderOf(file, call);
    const Tree* scope = holder.isEmpty() ? &call : file.enclosing(call, Kind::Block);
    TimeLimit limit{.call = &call, .isHandedOn = !holder.isEmpty()};
    const auto isHolder = [&](const Tree& argument) {
        return code::pathOf(argument).section(u'.', 0, 0) == holder;
    };
    const auto addCallsIn = [&](const Tree& code, const auto& isLimited) {
        for (const Tree* node : code::nodesOf(code)) {
            if (!survey.spend() || node->kind != Kind::Call || !isLimited(*node))
                continue;
            if (&code == scope)
                limit.limited.push_back(node);
            for (const Tree* function : survey.targetsOf(*node)) {
                if (!code::contains(*function, call) &&
                    std::ranges::count(limit.functions, function) == 0)
                    limit.functions.push_back(function);
            }
        }
    };
    addCallsIn(*scope, [&](const Tree& each) {
        return holder.isEmpty() || (each.range.start >= call.range.end() &&
                                    std::ranges::any_of(loops::argumentsOf(each), isHolder));
    });
    for (const Tree* function : SourceFile::Nodes(limit.functions))
        addCallsIn(*function, [](const Tree&) { return true; });
    return limit;
}

/// Whether the code of `site` speaks of a context, a token or a signal.
bool heedsContext(const SourceFile& file, const Tree& function, const Site& site)
{
    return std::ranges::any_of(code::nodesOf(function), [&](const Tree* node) {
        return node->kind == Kind::Name && isWithin(file.lineOf(*node), site) &&
               loops::sounds(loops::Word::Signal, node->text);
    });
}

/// Whether `limit` can end all the attempts of `site`.
bool canEnd(const SourceFile& file, const TimeLimit& limit, const Site& site)
{
    const Tree& call = *limit.call;
    const QString path = code::pathOf(call.children[0]);
    const Tree* around = file.enclosing(call, Kind::Function);
    const bool isBeside = !around || spans(file, *around, site);
    const bool isLibrary = !site.policy->preset.isEmpty();
    // Failsafe's is composed with a policy, anywhere in the file.
    if (path == u"Timeout.of" || path == u"Timeout.builder")
        return site.policy->preset == u"failsafe";
    if (setsAlarm(path, call))
        return isBeside;
    const int line = file.lineOf(call);
    const auto isOnLine = [&](const Remark& remark) { return remark.line == line; };
    if (site.evidence.contains(line) && (site.policy->timeout || site.policy->deadline))
        return false;
    if (line != site.source.line && std::ranges::any_of(site.policy->remarks, isOnLine))
        return false;
    const bool isInside = isWithin(line, site);
    const auto isSite = [&](const Tree* each) { return isWithin(file.lineOf(*each), site); };
    // A loop's reader sees the limits in its own function.
    if (isLibrary && isBeside && around && !isInside &&
        (path == u"CancellationTokenSource" || std::ranges::any_of(limit.limited, isSite) ||
         path.endsWith(".CancelAfter")))
        return true;
    if (isLibrary && spans(file, call, site))
        return !site.policy->timeout || (awaitsInTime(call) && call.children[0].text != u"timeout");
    return std::ranges::any_of(limit.functions, [&](const Tree* function) {
        return spans(file, *function, site) && !isInside &&
               (!limit.isHandedOn || heedsContext(file, *function, site));
    });
}

} // namespace

void noteOutsideLimits(const SourceFile& file, QList<Site>& sites)
{
    const auto isUncut = [](const Site& site) {
        return site.policy &&
               (!site.policy->deadline || site.policy->deadlineKind != DeadlineKind::Cuts);
    };
    if (std::ranges::none_of(sites, isUncut))
        return;
    loops::CodeSurvey survey(file);
    std::vector<TimeLimit> limits;
    for (const Tree* node : file.nodes()) {
        if (limits.size() < mostLimits && isTimeLimit(*node))
            limits.push_back(reachOf(survey, *node));
    }
    for (Site& site : sites) {
        const auto ender = std::ranges::find_if(limits, [&](const TimeLimit& limit) {
            return isUncut(site) && canEnd(file, limit, site);
        });
        if (ender != limits.end())
            site.policy->remarks << Remark{
                "not-modelled",
                Tr::tr("This time limit can end its attempts sooner. It is not in the policy."),
                file.lineOf(*ender->call)};
    }
}

} // namespace retryscope
