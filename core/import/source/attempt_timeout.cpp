#include "attempt_timeout.h"

#include "core/base/tr.h"
#include "core/import/source/positional_timeout.h"
#include "core/import/source/timeout_mentions.h"
#include "core/import/source/timeout_search.h"
#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace retryscope {
namespace {

using namespace loops;

/// The whole chain of methods that `call` is a link of.
const Tree& chainAround(const SourceFile& file, const Tree& call)
{
    const Tree* member = call.kind == Kind::Call ? file.parentOf(call) : nullptr;
    const Tree* next = member && member->kind == Kind::Member ? file.parentOf(*member) : nullptr;
    return next && &calleeOf(*next) == member ? chainAround(file, *next) : call;
}

/// Whether `site` works out a variable that `mention` reads from its old value.
bool changesIn(const Tree& site, const Tree& mention)
{
    const QStringList read =
        code::pathsIn(mention.children.empty() ? mention : mention.children.back());
    return std::ranges::any_of(code::nodesOf(site), [&](const Tree* node) {
        const QString target = node->kind == Kind::Assign ? code::pathOf(node->children[0]) : "";
        return namesTimeout(target) && read.contains(target) && !contains(mention, *node) &&
               node->children[1].text != u"||" && code::pathsIn(node->children[1]).contains(target);
    });
}

/// Whether `mention` is set up around `site`, and so limits all its attempts together.
bool isDeadlineOf(const SourceFile& file, const Tree& site, const Tree& mention)
{
    return mention.kind == Kind::Call &&
           (contains(mention, site) ||
            (site.kind != Kind::Function && !contains(site, mention) &&
             limitsTime(code::pathOf(mention.children[0])) &&
             file.enclosing(mention, Kind::Function) == file.enclosing(site, Kind::Function)));
}

/// The first timeout that only a wide search from `from` finds.
const Tree* distantTimeout(CodeSurvey& survey, const Tree& site, const Tree& from)
{
    const SourceFile& file = survey.file();
    TimeoutSearch search(survey, site, true);
    search.look(from);
    const auto found = std::ranges::find_if(search.found(), [&](const Tree* mention) {
        const std::optional<Constant> length =
            isDeadlineOf(file, site, *mention) ? std::nullopt : lengthIn(file, *mention);
        return length && length->value > 0;
    });
    return found == search.found().end() ? nullptr : *found;
}

/// Whether `mention` sets up a client or its options, and so can outlive the statement that it is
/// in.
bool configures(const SourceFile& file, const Tree& mention)
{
    static const QRegularExpression maker(R"(^[A-Z]|^new|^create|^connect|[cC]lient|[sS]ession)");
    const Tree& holder = *file.parentOf(mention);
    if (mention.kind == Kind::Call)
        return !limitsTime(code::pathOf(mention.children[0]));
    const Tree* call = holder.kind == Kind::Object ? file.parentOf(holder) : &holder;
    return mention.kind == Kind::Assign || call->kind != Kind::Call ||
           call->children[0].text.contains(maker);
}

/// Whether `mention` sets a timeout from another file: for a request, or by a constant's name.
bool isSetOutside(const SourceFile& file, const Tree& mention)
{
    const Tree& value = mention.children.back();
    const bool isImported =
        !value.text.isEmpty() && value.text == value.text.toUpper() && namesTimeout(value.text);
    return (isImported || (mention.kind == Kind::Keyword && isRequest(*file.parentOf(mention)))) &&
           file.constantOf(value).kind == Constant::Kind::Missing;
}

/// The request's timeout nearest to `site`, in its class or outside any. If the attempt is in
/// plain sight, only one that sets up a client can reach it.
const Tree* nearestTimeout(CodeSurvey& survey, const AttemptCalls& calls, bool seesAttempt)
{
    const Tree& site = *calls.site;
    const SourceFile& file = survey.file();
    const Tree* type = file.enclosing(site, Kind::Class);
    // A class that is itself a client is used by others.
    if (type && soundsLikeClient(type->text) && !seesAttempt)
        type = nullptr;
    const Tree* nearest = nullptr;
    const auto distance = [&](const Tree* node) {
        return std::abs(node->range.start - site.range.start);
    };
    if (!survey.spend(std::ssize(file.nodes()) / 16))
        return nullptr;
    for (const Tree* node : file.nodes()) {
        const QString name = nameOfTimeout(*node);
        if (name.isEmpty() || !isPlainTimeout(name) || isExpiry(file, *node) ||
            survey.isSleep(*node) || calls.claimed.contains(node) ||
            calls.claimed.contains(&calleeOf(*node)) || isDeadlineOf(file, site, *node) ||
            (seesAttempt && !configures(file, *node)) ||
            (type && file.enclosing(*node, Kind::Class) && !contains(*type, *node)) ||
            (nearest && distance(node) >= distance(nearest)))
            continue;
        const std::optional<Constant> length = lengthIn(file, *node);
        if (length ? length->value > 0 : isSetOutside(file, *node))
            nearest = node;
    }
    return nearest;
}

/// Whether the attempt is whatever the function around the site is handed.
bool runsWhatIsHanded(const SourceFile& file, const AttemptCalls& calls)
{
    const Tree* function = file.enclosing(*calls.site, Kind::Function);
    const auto isHanded = [&](const Tree* call) {
        const Tree& callee = calleeOf(*call);
        return callee.kind == Kind::Name &&
               (callee.text == u"yield" ||
                std::ranges::any_of(file.definitionsNamed(callee.text) | std::views::take(64),
                                    [&](const Tree* each) {
                                        return each->kind == Kind::Parameter &&
                                               contains(*file.enclosing(*each, Kind::Function),
                                                        *call);
                                    }));
    };
    return function && std::ranges::any_of(calls.failing, isHanded);
}

/// A call in `site` that is named for a timeout and is handed work to do, or null.
const Tree* timedWrapper(const Tree& site)
{
    const SourceFile::Nodes nodes = code::nodesOf(site);
    const auto found = std::ranges::find_if(nodes, [](const Tree* node) {
        return node->kind == Kind::Call && node->children.back().kind == Kind::Function &&
               wordsOf(node->children[0].text).endsWith("with timeout");
    });
    return found == nodes.end() ? nullptr : *found;
}

/// Whether `mention` is for the later requests of a client, whose making is all of the attempt.
bool onlySetsUp(const SourceFile& file, const Tree& mention, const AttemptCalls& calls)
{
    static const QRegularExpression later(R"(^(socket|request|read) timeout\b)");
    const Tree& call = *file.parentOf(mention);
    return mention.kind == Kind::Keyword && wordsOf(mention.text).contains(later) &&
           call.kind == Kind::Call && !call.children[0].text.isEmpty() &&
           call.children[0].text[0].isUpper() &&
           std::ranges::count(calls.failing, &call) == std::ssize(calls.failing);
}

/// Whether `mention` is given to a call that a helper makes only at times, or for each of several
/// pieces of work.
bool boundsOneStep(const SourceFile& file, const Tree& site, const Tree& mention)
{
    const Tree* helper = file.enclosing(mention, Kind::Function);
    if (mention.kind != Kind::Keyword || !helper || contains(*helper, site) ||
        contains(site, *helper) || configures(file, mention))
        return false;
    for (const Tree* inner = &mention; inner != helper; inner = file.parentOf(*inner)) {
        const Tree& outer = *file.parentOf(*inner);
        if (inner->kind == Kind::Block &&
            (isLoop(outer) || (outer.kind == Kind::If && outer.children[2].children.empty())))
            return true;
    }
    return false;
}

bool sendsRequest(const Tree& call)
{
    static const QRegularExpression sends("^(fetch|urlopen|(Get|Post|Put|Send)Async)$");
    return call.kind == Kind::Call && call.children[0].text.contains(sends);
}

Remark unplaced(int line)
{
    return {"not-modelled", Tr::tr("This timeout may bound its attempts. It is not in the policy."),
            line};
}

/// A timeout that is not seen to be the attempt's, but may be.
const Tree* unplacedTimeout(CodeSurvey& survey, const AttemptCalls& calls)
{
    const Tree* type = survey.file().enclosing(*calls.site, Kind::Class);
    const bool isHanded = runsWhatIsHanded(survey.file(), calls);
    // A method that retries whatever it is handed can run any of its class.
    const Tree* reach = isHanded && type && calls.around ? type : calls.around;
    const Tree* distant = reach ? distantTimeout(survey, *calls.site, *reach) : nullptr;
    return distant ? distant : nearestTimeout(survey, calls, !calls.failing.empty() && !isHanded);
}

} // namespace

QList<int> addAttemptTimeout(Policy& policy, CodeSurvey& survey, const AttemptCalls& calls)
{
    const SourceFile& file = survey.file();
    TimeoutSearch search(survey, *calls.site, false);
    bool isFirstUntimed = false;
    for (const Tree* call : calls.failing) {
        search.look(chainAround(file, *call));
        isFirstUntimed |= call == calls.failing[0] && search.found().empty() && sendsRequest(*call);
    }
    QList<int> lines;
    QList<Remark> remarks;
    std::vector<std::optional<double>> lengths;
    // A server that hangs has mostly taken the connection, so the wait for its reply is what
    // counts.
    const auto isOfConnecting = [&](const Tree* each) {
        const std::optional<PositionalTimeout> positional = positionalTimeoutOf(file, *each);
        return onlyBoundsConnecting(positional ? positional->name : nameOfTimeout(*each));
    };
    const bool boundsReply = !std::ranges::all_of(search.found(), isOfConnecting);
    for (const Tree* mention : search.found()) {
        if (boundsReply && isOfConnecting(mention))
            continue;
        const std::optional<Constant> length =
            changesIn(*calls.site, *mention) ? std::nullopt
                                             : lengthIn(file, *mention, search.givenFor(*mention));
        if (length && length->value == 0)
            continue;
        lengths.push_back(length ? std::optional(length->value) : std::nullopt);
        lines << file.lineOf(*mention) << (length ? length->lines : QList<int>());
        remarks << (length ? length->remarks : QList<Remark>());
    }
    const auto isForPart = [&](const Tree* each) {
        return onlySetsUp(file, *each, calls) || boundsOneStep(file, *calls.site, *each);
    };
    if (!search.found().empty() &&
        (isFirstUntimed || std::ranges::all_of(search.found(), isForPart))) {
        policy.remarks << unplaced(file.lineOf(*search.found().back()));
        return {};
    }
    if (!lengths.empty() && lengths[0] > 0 && !search.callersDiffer() &&
        std::ranges::count(lengths, lengths[0]) == std::ssize(lengths)) {
        policy.timeout = lengths[0];
        for (const Remark& remark : remarks) {
            if (!policy.remarks.contains(remark))
                policy.remarks << remark;
        }
        return lines;
    }
    const std::size_t known = search.found().size();
    for (const Tree* call : calls.earlier)
        search.look(*call);
    if (!lengths.empty() || search.found().size() > known)
        policy.remarks << unclearTimeout(file.lineOf(*search.found().back()));
    else if (const Tree* wrapper = timedWrapper(*calls.site))
        policy.remarks << unclearTimeout(file.lineOf(*wrapper));
    else if (const Tree* mention = unplacedTimeout(survey, calls))
        policy.remarks << unplaced(file.lineOf(*mention));
    return {};
}

Remark unclearTimeout(int line)
{
    return {"not-modelled",
            Tr::tr("Its attempts have a timeout whose length is not clear from this file."), line};
}

} // namespace retryscope
