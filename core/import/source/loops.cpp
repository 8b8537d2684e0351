#include "loops.h"

#include "core/base/tr.h"
#include "core/import/source/loops/handlers.h"
#include "core/import/source/loops/reader.h"
#include "core/text/name_words.h"

#include <algorithm>
#include <ranges>

namespace retryscope {
namespace {

using code::Kind;
using code::Tree;
using loops::CodeSurvey;
using loops::Cycle;
using loops::Word;

constexpr std::size_t mostCallers = 8;
/// A longer loop without a sleep is unlikely to be a retry, and is not worth executing.
constexpr int longestPlainLoop = 3'000;

/// Whether running `function`, by any of its clauses, can lead to `other`.
bool leadsTo(CodeSurvey& survey, const Tree& function, const Tree& other)
{
    return std::ranges::any_of(loops::clausesOf(survey.file(), function),
                               [&](const Tree* clause) { return survey.reaches(*clause, other); });
}

/// Finds the code that may be a retry, from the sleeps and the counters outwards.
class CycleFinder {
public:
    explicit CycleFinder(CodeSurvey& survey) : m_survey(survey), m_file(survey.file()) {}

    std::vector<Cycle> find()
    {
        for (const Tree* node : m_file.searched()) {
            if (node->kind == Kind::Retry) {
                const Tree* handler = m_file.enclosing(*node, Kind::Catch);
                if (handler)
                    add({Cycle::Is::Rescue, m_file.enclosing(*handler, Kind::Try)});
            } else if (node->kind == Kind::Call && node->children[0].text == u"setInterval" &&
                       node->children.size() > 2) {
                add({Cycle::Is::Interval, node});
            } else if (node->kind == Kind::Call && node->children[0].text == u"send_after") {
                addMessage(*node);

            } else if (isWait(*node)) {
                m_waits.push_back(node);
                addAround(*node, true);
            } else if ((node->kind == Kind::Name || node->kind == Kind::Member) &&
                       isCounting(*node) && loops::sounds(Word::Count, node->text)) {
                addAround(*node, false);
            }
        }
        // Long loops come last, in case they use up the work that a large file may take.
        std::ranges::stable_partition(m_cycles, [this](const Cycle& cycle) {
            const auto sleeps = [this](const Tree* node) { return m_survey.isSleep(*node); };
            return !loops::isLoop(*cycle.node) || cycle.node->range.length < longestPlainLoop ||
                   std::ranges::any_of(code::nodesOf(*cycle.node), sleeps);
        });
        return m_cycles;
    }

    /// The sleeps and timers that find() has met.
    [[nodiscard]] const SourceFile::Nodes& waits() const { return m_waits; }
    /// The messages that sound like retries, each with the clause that takes it or null.
    [[nodiscard]] const QList<std::pair<const Tree*, const Tree*>>& messages() const
    {
        return m_messages;
    }

private:
    void addMessage(const Tree& send)
    {
        const auto followsError = [this](const Tree* node) {
            const Tree* option = m_file.enclosing(*node, Kind::Case);
            return option && m_file.textOf(option->children[0]).contains(":error");
        };
        const Tree* sender = m_file.enclosing(send, Kind::Function);
        if (!followsError(&send) &&
            (!sender || std::ranges::none_of(m_file.callersOf(*sender), followsError)) &&
            !loops::namesRetries(send) && !m_file.textOf(send).contains("retry") &&
            !loops::sounds(Word::Retry, m_file.placeOf(send).section(u'#', -1)))
            return;
        const SourceFile::Nodes clauses = loops::clausesFor(
            m_file,
            send.children.size() == 4 ? loops::messageTag(loops::messageOf(send)) : QString());
        const bool leadsBack = sender && std::ranges::any_of(clauses, [&](const Tree* clause) {
                                   return clause == sender || m_survey.reaches(*clause, *sender);
                               });
        m_messages << std::pair(&send, leadsBack ? clauses[0] : nullptr);
        if (loops::recipientOf(m_file, send))
            addAround(send, true);
        else if (leadsBack)
            add({Cycle::Is::Message, clauses[0]});
    }
    /// Whether `name` is compared, stepped or looped over, as a counter and its limit are.
    [[nodiscard]] bool isCounting(const Tree& name) const
    {
        static const QStringList operators{
            "<", "<=", ">", ">=", "==", "!=", "+", "-", "..", "...", "range", "times"};
        const Tree& parent = *m_file.parentOf(name);

        return operators.contains(loops::calleeOf(parent).text) ||
               loops::calleeOf(parent).text == u"upto" || loops::isLoop(parent) ||
               (parent.kind == Kind::List && m_file.parentOf(parent)->kind == Kind::ForEach);
    }

    bool isWait(const Tree& node)
    {
        if (node.kind == Kind::Prefix)
            return node.text == u"<-" && node.children[0].kind == Kind::Member &&
                   node.children[0].text == u"C";
        if (node.kind == Kind::Keyword)
            return node.text == u"after" && m_file.parentOf(node)->kind == Kind::List;
        const bool isBare = m_file.language().optionalBrackets && node.kind == Kind::Name;
        if (node.kind != Kind::Call && !isBare)
            return false;
        const QString& name = loops::calleeOf(node).text;
        return m_survey.isSleep(node) || name == u"tick" || name == u"WaitForNextTickAsync" ||
               std::ranges::any_of(m_survey.targetsOf(node), [this](const Tree* target) {
                   const CodeSurvey::CodeTraits traits = m_survey.traitsOf(*target);
                   return traits.waits && !traits.loops;
               });
    }

    void add(const Cycle& cycle)
    {
        if (cycle.node && !m_seen.contains(cycle.node))
            m_cycles.push_back({cycle.is, *m_seen.insert(cycle.node)});
    }

    void addAround(const Tree& inner, bool isSleep)
    {
        for (const Tree* node = m_file.parentOf(inner); node; node = m_file.parentOf(*node)) {
            if (m_seen.contains(node) && !loops::isLoop(*node))
                return;
            if (loops::isLoop(*node)) {
                if (isSleep || node->range.length < longestPlainLoop)
                    add({node->kind == Kind::Loop || node->kind == Kind::DoLoop ? Cycle::Is::Loop
                                                                                : Cycle::Is::Each,
                         node});
                if (isSleep && loops::isCounted(*node) &&
                    m_file.parentOf(inner) == &node->children[3] &&
                    node->children[3].children.size() <= 2)
                    addAround(*node, true); // It may only sleep in slices.
                // A loop over pieces of work may give each a second try.
                if (isSleep && m_file.enclosing(inner, Kind::Block) != &node->children.back())
                    addRepeat(inner, *node);
                return;
            }
            if (node->kind != Kind::Function || m_file.nameOf(*node).isEmpty() ||
                m_file.parentOf(*node)->kind == Kind::Keyword ||
                (node->text.isEmpty() && loops::sounds(Word::Lost, m_file.nameOf(*node))))
                continue;
            // A local function that calls the one around it is more likely a part of that one's
            // turn.
            if (const Tree* outer = m_file.enclosing(*node, Kind::Function);
                isSleep && outer && m_survey.reaches(*node, *outer, 1) &&
                !m_survey.reaches(*node, *node, 1))
                add({Cycle::Is::Recursion, outer});
            const Tree* first = loops::clausesOf(m_file, *node)[0];
            if ((isSleep ||
                 (node->range.length < 3'000 && loops::namesRetries(node->children[0]))) &&
                m_survey.reaches(*node, *first)) {
                add({Cycle::Is::Recursion, entranceOf(*node)});
                add({Cycle::Is::Recursion, first});
                return;
            }
            break;
        }
        if (isSleep)
            addRepeat(inner, m_file.root());
    }

    /// The function by which the circle of calls through `function` is entered, if that is another.
    const Tree* entranceOf(const Tree& function)
    {
        constexpr int longestCircle = 3;
        const Tree* each = &function;
        for (int step = 0; step < longestCircle; ++step) {
            QSet<const Tree*> owners;
            for (const Tree* call : m_file.callersOf(*each)) {
                const Tree* owner = m_file.enclosing(*call, Kind::Function);
                while (owner && m_file.nameOf(*owner).isEmpty())
                    owner = m_file.enclosing(*owner, Kind::Function);
                if (!owner || !m_survey.reaches(function, *owner))
                    return loops::clausesOf(m_file, *each)[0];
                owners << loops::clausesOf(m_file, *owner)[0];
            }
            owners.remove(loops::clausesOf(m_file, *each)[0]);
            if (owners.size() != 1)
                return nullptr;
            each = *owners.begin();
        }
        return nullptr;
    }

    /// The block within `outer` in which one call stands both before `sleep` and after it.
    void addRepeat(const Tree& sleep, const Tree& outer)
    {
        constexpr int mostLevels = 4;
        constexpr int longest = 6'000;
        const Tree* found = nullptr;
        const Tree* block = m_file.enclosing(sleep, Kind::Block);
        const Tree* function = m_file.enclosing(sleep, Kind::Function);
        for (int level = 0; level < mostLevels && block && block->range.length < longest &&
                            m_file.enclosing(*block, Kind::Function) == function &&
                            code::contains(outer, *block) &&
                            (block->range.length < outer.range.length || !loops::isLoop(outer));
             ++level) {
            QSet<QString> before;
            for (const Tree* node : code::nodesOf(*block)) {
                const bool isUse = node->kind == Kind::Call ||
                                   (m_file.language().optionalBrackets &&
                                    (node->kind == Kind::Member || node->kind == Kind::Name));
                if (!m_survey.spend() || node->kind == Kind::Retry ||
                    (loops::isLoop(*node) && m_survey.traitsOf(*node).waits))
                    return;
                if (!isUse || m_survey.isSleep(*node))
                    continue;
                if (node->range.end() <= sleep.range.start)
                    before << m_survey.identityOf(*node);
                else if (node->range.start >= sleep.range.end() &&
                         before.contains(m_survey.identityOf(*node)))
                    found = block;
            }
            block = m_file.enclosing(*block, Kind::Block);
        }
        if (found)
            add({Cycle::Is::Repeat, found});
    }

    CodeSurvey& m_survey;
    const SourceFile& m_file;
    std::vector<Cycle> m_cycles;
    QSet<const Tree*> m_seen;
    SourceFile::Nodes m_waits;
    QList<std::pair<const Tree*, const Tree*>> m_messages;
};

/// The calls that may pass `cycle` different settings: those of whichever function around it has
/// the most callers.
SourceFile::Nodes callersOf(CodeSurvey& survey, const Cycle& cycle)
{
    const SourceFile& file = survey.file();
    SourceFile::Nodes most;
    for (const Tree* each = cycle.node; each; each = file.enclosing(*each, Kind::Function)) {
        if (each->kind != Kind::Function)
            continue;
        SourceFile::Nodes callers = file.callersOf(*each);
        const auto isTimed = [&](const Tree* call) { return loops::timeLimitOf(file, *call); };
        if (each->children[0].children.empty() && std::ranges::none_of(callers, isTimed))
            continue;
        std::erase_if(callers, [&](const Tree* call) {
            const Tree* from = file.enclosing(*call, Kind::Function);
            while (from && file.nameOf(*from).isEmpty())
                from = file.enclosing(*from, Kind::Function);
            // The function that defines a local one starts it.
            const bool starts = from && from != each && code::contains(*from, *each) &&
                                !code::contains(*each, *call);
            return cycle.is == Cycle::Is::Recursion && from && !starts &&
                   (leadsTo(survey, *each, *from) ||
                    (from->text == each->text &&
                     from->children[0].children.size() == each->children[0].children.size()));
        });
        if (callers.size() > most.size())
            most = callers;
    }
    most.resize(std::clamp<std::size_t>(most.size(), 1, mostCallers));
    return most;
}

bool isSameSite(const Site& a, const Site& b)
{
    if (!a.policy || !b.policy)
        return !a.policy && !b.policy;
    const auto values = [](const Policy& policy) {
        QList<QString> all;
        for (const Parameter& parameter : policy.parameters)
            all << QString::number(parameter.value);
        return std::tuple(all, policy.retries, policy.deadline, policy.timeout, policy.formula);
    };
    return values(*a.policy) == values(*b.policy);
}

/// The sites of `cycle`, one for each way in which its callers set it up.
QList<Site> sitesOf(CodeSurvey& survey, const Cycle& cycle)
{
    const SourceFile& file = survey.file();
    QList<Site> found;
    for (const Tree* caller : callersOf(survey, cycle)) {
        const bool isFirst = found.isEmpty();
        for (Site& site : loops::readCycle(survey, cycle, caller)) {
            if (std::ranges::any_of(found,
                                    [&](const Site& each) { return isSameSite(each, site); }))
                continue;
            if (!found.isEmpty()) {
                const QString from = isFirst ? QString() : file.placeOf(*caller);
                site.source.place +=
                    from.isEmpty() ? QString(" (%1)").arg(found.size() + 1) : " < " + from;
            }
            if (site.policy && !found.isEmpty()) {
                site.policy->source = site.source;
                site.policy->name = site.source.place;
            }
            found << site;
        }
    }
    return found;
}

/// The body of `function`, if it is given to a promise's `catch`, and after `wait` makes that
/// promise's call once more.
const Tree* promiseHandler(CodeSurvey& survey, const Tree& function, const Tree& wait)
{
    const Tree& callee = loops::calleeOf(*survey.file().parentOf(function));
    const Tree& body = function.children[1];
    if (callee.kind != Kind::Member || callee.text != u"catch" ||
        callee.children[0].kind != Kind::Call || survey.traitsOf(body).loops ||
        !survey.spend(body.range.length / 16))
        return nullptr;
    const QString first = survey.identityOf(callee.children[0]);
    return std::ranges::count_if(code::nodesOf(body),
                                 [&](const Tree* node) {
                                     return node->kind == Kind::Call &&
                                            node->range.start >= wait.range.end() &&
                                            survey.identityOf(*node) == first;
                                 }) == 1
               ? &body
               : nullptr;
}

/// Whether the length of `wait` is named for retrying, or is worked out from such a name.
bool waitsRetryDelay(const SourceFile& file, const Tree& wait)
{
    static const QRegularExpression named(R"(\b(backoff|retry|retries|reconnect)\b)");
    const auto namesDelay = [](const Tree& value) {
        return std::ranges::any_of(code::pathsIn(value), [](const QString& path) {
            return wordsOf(loops::bareName(path)).contains(named);
        });
    };
    return std::ranges::any_of(loops::argumentsOf(wait), [&](const Tree& argument) {
        const Tree& value = file.resolved(argument);
        return value.kind != Kind::Function && (namesDelay(argument) || namesDelay(value));
    });
}

/// Whether `wait` stands in a short branch or just beside words that speak of retrying, or its
/// length does.
bool isSaidToRetry(const SourceFile& file, const Tree& wait)
{
    constexpr int reach = 200;
    // Libraries' options, such as `retry.Delay(…)`, only sound like waits.
    static const QRegularExpression plain(
        R"((^|\.)(u?[sS]leep|setTimeout)$|^(Task\.Delay|time\.After|delay|wait)$)");
    const Tree* block = file.enclosing(wait, Kind::Block);
    if (!code::pathOf(wait.children[0]).contains(plain) || !block || !file.parentOf(*block))
        return false;
    if (waitsRetryDelay(file, wait))
        return true;
    const Tree& holder = *file.parentOf(*block);
    const int start = std::max(holder.range.start, wait.range.start - reach);
    const int end = std::min(holder.kind == Kind::If ? block->range.end() : wait.range.end(),
                             wait.range.start + reach);
    return holder.kind != Kind::Function &&
           loops::speaksOfRetrying(file.text().mid(start, end - start));
}

/// The branch around `wait`, if it follows a failed call, and makes that call once more after it.
const Tree* secondTryAround(CodeSurvey& survey, const Tree& wait)
{
    const SourceFile& file = survey.file();
    const Tree* function = file.enclosing(wait, Kind::Function);
    if (function && loops::calleeOf(*file.parentOf(*function)).text == u"Promise")
        return secondTryAround(survey, *file.parentOf(*function));
    if (const Tree* handler = function ? promiseHandler(survey, *function, wait) : nullptr)
        return handler;
    const Tree* branch = file.enclosing(wait, Kind::Block);
    const Tree* choice = branch ? file.parentOf(*branch) : nullptr;
    // The second try may have a handler of its own.
    if (choice && choice->kind == Kind::Try && branch == choice->children.data()) {
        branch = file.parentOf(*choice);
        choice = file.parentOf(*branch);
    }
    // A handler may retry only some failures.
    if (const Tree* handler = file.enclosing(wait, Kind::Catch);
        choice && choice->kind == Kind::If && handler && function &&
        code::contains(*function, *handler) && loops::speaksOfRetrying(file.textOf(*branch)))
        choice = handler;
    constexpr int longest = 20'000;
    if (!function || function->range.length > longest || !choice ||
        (choice->kind != Kind::If && choice->kind != Kind::Catch) ||
        survey.traitsOf(*branch).loops || !survey.spend(function->range.length / 16))
        return nullptr;
    const auto goesRound = [](const Tree* node) { return node->kind == Kind::Continue; };
    if (std::ranges::any_of(code::nodesOf(*branch), goesRound))
        return nullptr;
    const bool isOnError =
        choice->kind == Kind::Catch ||
        std::ranges::any_of(code::pathsIn(choice->children[0]),
                            [](const QString& path) { return loops::sounds(Word::Failure, path); });
    if (!isOnError && !loops::speaksOfRetrying(file.textOf(*branch)))
        return nullptr;
    // A handler that says that it retries may change the arguments.
    const bool isSaid =
        choice->kind == Kind::Catch && loops::speaksOfRetrying(file.textOf(*branch));
    QHash<QString, SourceFile::Nodes> calls;
    // In broken code, a handler can stand without its `try`.
    const Tree* guard = choice->kind == Kind::Catch ? file.enclosing(*choice, Kind::Try) : nullptr;
    for (const Tree* node : code::nodesOf(guard ? *guard : *function)) {
        if (node->kind == Kind::Call && !survey.isSleep(*node) && !survey.isQuiet(*node) &&
            survey.traitsOf(*node).operates)
            calls[isSaid ? code::pathOf(node->children[0]) : survey.identityOf(*node)].push_back(
                node);
    }
    const bool isTimer =
        wait.children.size() > 2 && loops::sounds(Word::Timer, wait.children[0].text);
    const auto isAssigned = [&](const Tree* call) {
        return file.parentOf(*call)->kind == Kind::Assign;
    };
    const auto isTriedTwice = [&](const SourceFile::Nodes& same) {
        if (same.size() != 2 || same[0]->range.end() > choice->range.start ||
            !code::contains(*branch, *same[1]) || same[1]->range.start < wait.range.start ||
            (isTimer && !code::contains(wait, *same[1])))
            return false;
        if (choice->kind == Kind::Catch)
            return guard && code::contains(guard->children[0], *same[0]);
        return std::ranges::all_of(same, isAssigned) &&
               file.textOf(file.parentOf(*same[0])->children[0]) ==
                   file.textOf(file.parentOf(*same[1])->children[0]);
    };
    return std::ranges::any_of(calls, isTriedTwice) && !survey.reaches(*branch, *function)
               ? branch
               : nullptr;
}

/// Reads a file's cycles, and then the waits that none of them explains.
class SiteCollector {
public:
    explicit SiteCollector(const SourceFile& file) : m_file(file), m_survey(file) {}

    QList<Site> collect()
    {
        CycleFinder finder(m_survey);
        for (const Cycle& cycle : finder.find())
            addCycle(cycle);
        for (const Tree* wait : finder.waits())
            addLoneWait(*wait);
        for (const auto& [send, clause] : finder.messages()) {
            if (!m_explained.contains(m_file.lineOf(*send)) &&
                std::ranges::find(m_read, clause,
                                  [](const Read& each) { return each.cycle.node; }) == m_read.end())
                list({Cycle::Is::Message, send}, loops::unfollowedMessage());
        }
        for (const Tree* wait : finder.waits())
            listIfUnexplained(*wait);
        QList<Site> sites;
        for (const Read& each : m_read)
            sites += each.sites;
        std::ranges::stable_sort(sites, {}, [](const Site& site) { return site.source.line; });
        return sites;
    }

private:
    struct Read {
        Cycle cycle;
        QList<Site> sites; ///< At least one.
    };

    void list(const Cycle& cycle, const Error& reason)
    {
        const Source source = m_file.sourceOf(*cycle.node);
        m_read << Read{cycle,
                       {{.source = source,
                         .reason = reason.message,
                         .nearestPreset = "exponential",
                         .evidence = {source.line}}}};
    }

    [[nodiscard]] bool isInRetry(const Tree* node) const
    {
        while (node && !m_retrying.contains(node))
            node = m_file.parentOf(*node);
        return node != nullptr;
    }

    void addCycle(const Cycle& cycle)
    {
        if (cycle.is == Cycle::Is::Repeat && isInRetry(cycle.node))
            return;
        const QList<Site> found = sitesOf(m_survey, cycle);
        if (found.isEmpty())
            return;
        for (const Site& site : found) {
            if (site.policy || cycle.is != Cycle::Is::Recursion)
                m_explained.unite({site.evidence.begin(), site.evidence.end()});
        }
        if (cycle.is != Cycle::Is::Recursion)
            m_retrying << cycle.node;
        // Functions that call each other are one site, whichever of them is taken to begin it.
        const auto known = std::ranges::find_if(m_read, [&](const Read& other) {
            return cycle.is == Cycle::Is::Recursion && other.cycle.is == cycle.is &&
                   areCircular(*other.cycle.node, *cycle.node);
        });
        if (known == m_read.end())
            m_read << Read{cycle, found};
        else if (!known->sites[0].policy && found[0].policy)
            *known = {cycle, found};
    }

    bool areCircular(const Tree& a, const Tree& b)
    {
        return leadsTo(m_survey, a, b) && leadsTo(m_survey, b, a);
    }

    void addLoneWait(const Tree& wait)
    {
        if (!m_survey.isSleep(wait) || m_explained.contains(m_file.lineOf(wait)) ||
            isInRetry(&wait))
            return;
        if (const Tree* branch = secondTryAround(m_survey, wait))
            return addCycle({Cycle::Is::SecondTry, branch});
        const std::optional<loops::FailureHandler> handler = loops::handlerAround(m_survey, wait);
        if (!handler)
            return;
        const Tree& function =
            handler->function ? *handler->function : *m_file.enclosing(wait, Kind::Function);
        const auto other = std::ranges::find_if(m_read, [&](const Read& each) {
            return m_survey.spend() && (code::contains(*each.cycle.node, wait) ||
                                        m_survey.reaches(*each.cycle.node, function));
        });
        const bool isUnreadCircle = other != m_read.end() &&
                                    other->cycle.is == Cycle::Is::Recursion &&
                                    !other->sites[0].policy && other->sites[0].missing.isEmpty();
        if (other != m_read.end() && !isUnreadCircle)
            return;
        const Cycle cycle{Cycle::Is::Handler, &function, handler->leadsBack};
        const QList<Site> found = handler->function ? sitesOf(m_survey, cycle) : QList<Site>();
        if (isUnreadCircle && !found.isEmpty() && found[0].policy)
            *other = {cycle, found};
        else if (!isUnreadCircle && !found.isEmpty())
            m_read << Read{cycle, found};
        else if (!isUnreadCircle && !handler->function)
            list(cycle, {Tr::tr("It is not clear what ends the retries.")});
    }

    void listIfUnexplained(const Tree& wait)
    {
        const auto covers = [&](const Read& each) {
            const Tree* function = m_file.enclosing(wait, Kind::Function);
            return code::contains(*each.cycle.node, wait) ||
                   (function && m_survey.spend() && leadsTo(m_survey, *each.cycle.node, *function));
        };
        if (m_survey.isSleep(wait) && !m_explained.contains(m_file.lineOf(wait)) &&
            !isInRetry(&wait) && isSaidToRetry(m_file, wait) &&
            (!m_survey.spend() || std::ranges::none_of(m_read, covers)))
            list(
                {Cycle::Is::Repeat, &wait},
                {Tr::tr(
                    "It waits and speaks of retrying, but what it runs again is not understood.")});
    }

    const SourceFile& m_file;
    CodeSurvey m_survey;
    QList<Read> m_read;
    QSet<const Tree*> m_retrying;
    QSet<int> m_explained; ///< The lines of the waits that belong to a site.
};

} // namespace

QList<Site> findLoops(const SourceFile& file)
{
    return SiteCollector(file).collect();
}

} // namespace retryscope
