#include "attempt_timeout.h"

#include "core/base/tr.h"
#include "core/import/source/positional_timeout.h"
#include "core/text/name_words.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <ranges>

namespace retryscope {
namespace {

using namespace loops;

bool namesTimeout(const QString& name)
{
    static const QRegularExpression other(
        R"(^(is|has|clear|get|no|handle|raise)\b|\bon timeout|\b(error|exception|handler|id|count|message)$)");
    return name.contains("timeout", Qt::CaseInsensitive) && !wordsOf(name).contains(other);
}

/// Whether `name` bounds a call, as `read_timeout` does and `idle_timeout` does not.
bool isPlainTimeout(const QString& name)
{
    static const QRegularExpression plain(
        R"(^((request|read|recv|receive|response|socket|so|total|http|connect|connection|dial|)"
        R"(default|open|call|client|(fetch |request |get |post )?with|set|wait) )*(set)?timeout)"
        R"(( (ms|millis|milliseconds|seconds|secs?|s|global))?$)");
    return wordsOf(name).contains(plain);
}

/// Whether `name` bounds only the making of a connection.
bool onlyBoundsConnecting(const QString& name)
{
    static const QRegularExpression connecting(R"(\b(connect|open|dial)\b)");
    return wordsOf(name).contains(connecting);
}

bool soundsLikeClient(const QString& name)
{
    static const QRegularExpression client(R"(\b(client|session|conn|connection|http|dialer)$)");
    return wordsOf(name).contains(client);
}

/// The name under which `node` sets a timeout, or hands one to a call; otherwise empty.
QString nameOfTimeout(const Tree& node)
{
    if (node.kind == Kind::Assign && node.children[0].kind == Kind::Index &&
        namesTimeout(node.children[0].children[1].text) &&
        node.children[0].children[1].kind == Kind::Text)
        return node.children[0].children[1].text;
    if (node.kind == Kind::Call && node.children.size() == 3 &&
        node.children[0].text == u"setdefault" && namesTimeout(node.children[1].text))
        return node.children[1].text;
    if (node.kind == Kind::Call &&
        (node.children[0].text == u"SetReadDeadline" || node.children[0].text == u"SetDeadline"))
        return "timeout";
    // `SOCKET_TIMEOUT.set(properties, 30)`
    if (node.kind == Kind::Call && node.children[0].text == u"set" &&
        node.children[0].kind == Kind::Member && namesTimeout(node.children[0].children[0].text))
        return node.children[0].children[0].text;
    const bool isSet = node.kind == Kind::Assign && node.children[0].kind == Kind::Member;
    const QString name = isSet || (node.kind == Kind::Call && node.children.size() > 1)
                             ? node.children[0].text
                         : node.kind == Kind::Keyword ? node.text
                                                      : QString();
    return namesTimeout(name) ? name : QString();
}

/// Whether the keyword `node` says how long a lock or a cache's entry lasts.
bool isExpiry(const SourceFile& file, const Tree& node)
{
    static const QRegularExpression keeper(R"((^|\.)(lock|Lock|cache\.\w+)$)");
    return node.kind == Kind::Keyword && node.text == u"timeout" &&
           code::pathOf(calleeOf(*file.parentOf(node))).contains(keeper);
}

/// Whether the keyword `node` is sent to the server, among a request's data.
bool isSent(const SourceFile& file, const Tree& node)
{
    static const QStringList holders{"params", "json", "data", "body", "query"};
    const Tree* holder = node.kind == Kind::Keyword ? file.parentOf(*file.parentOf(node)) : nullptr;
    return holder && holder->kind == Kind::Keyword && holders.contains(holder->text);
}

/// Whether `node` is `setTimeout(() => controller.abort(), time)`.
bool isAbortTimer(const SourceFile& file, const Tree& node)
{
    return node.kind == Kind::Call && node.children.size() == 3 &&
           node.children[0].text == u"setTimeout" && node.children[1].kind == Kind::Function &&
           aborts(node.children[1]) && !file.textOf(node).contains("resolve");
}

/// Whether `node` is a `time.After` that a Go `select` races against a result.
bool isRaceTimer(const SourceFile& file, const Tree& node)
{
    const Tree* choice = node.kind == Kind::Call && code::pathOf(node.children[0]) == u"time.After"
                             ? file.enclosing(node, Kind::Switch)
                             : nullptr;
    return choice && choice->text == u"select" &&
           std::ranges::any_of(std::span(choice->children).subspan(1), [](const Tree& option) {
               const std::vector<Tree>& heads = option.children[0].children;
               return !heads.empty() && heads[0].kind == Kind::Assign;
           });
}

/// The unit in which the language usually gives a bare timeout. Empty if it has none, or if
/// `amount` is implausible in that unit.
QString likelyUnit(double amount, const code::Language& language)
{
    constexpr double manySeconds = 1000;
    constexpr double fewMilliseconds = 100;
    if (amount == 0 ||
        (language.id == u"python" || language.id == u"ruby" || language.id == u"php"))
        return amount < manySeconds ? "s" : "";
    return language.id != u"go" && language.id != u"rust" && amount > fewMilliseconds ? "ms" : "";
}

/// Collects the timeouts that are set in a call, in the file's functions that it runs, and on the
/// clients, options and replies that it uses.
class TimeoutSearch {
public:
    /// A wide search also follows what may only prepare the attempt, or be a part of it.
    TimeoutSearch(CodeSurvey& survey, const Tree& site, bool isWide)
        : m_survey(survey), m_file(survey.file()), m_site(site), m_isWide(isWide)
    {
    }

    [[nodiscard]] const SourceFile::Nodes& found() const { return m_found; }
    /// Whether only some callers hand over an attempt that has a timeout.
    [[nodiscard]] bool callersDiffer() const { return m_callersDiffer; }

    /// If the keyword `mention` hands on a parameter of a helper, what the attempt's one call of
    /// that helper leaves it at; otherwise null.
    [[nodiscard]] const Tree* givenFor(const Tree& mention) const
    {
        const Tree* helper = m_file.enclosing(mention, Kind::Function);
        const SourceFile::Nodes calls = m_entries.value(helper);
        if (mention.kind != Kind::Keyword || mention.children[0].kind != Kind::Name ||
            calls.size() != 1)
            return nullptr;
        const std::vector<Tree>& parameters = helper->children[0].children;
        const auto parameter = std::ranges::find(parameters, mention.children[0].text, &Tree::text);
        const auto spreads = [](const Tree& each) { return each.kind == Kind::Spread; };
        if (parameter == parameters.end() || std::ranges::any_of(argumentsOf(*calls[0]), spreads) ||
            std::ranges::any_of(code::nodesOf(*helper), [&](const Tree* node) {
                return node->kind == Kind::Assign && node->children[0].text == parameter->text;
            }))
            return nullptr;
        const Tree* given = m_file.argumentFor(*parameter, *calls[0]);
        return given ? given : parameter->children.data();
    }

    void look(const Tree& tree, int depth = 0)
    {
        const int deepest = m_isWide ? 7 : 5;
        if (depth > deepest || m_seen.contains(&tree) || !m_survey.spend())
            return;
        // A callback that is only handed on runs some other time.
        if (!m_isWide && tree.kind == Kind::Keyword && tree.text.endsWith("_callback"))
            return;
        m_seen << &tree;
        if (setsTimeout(tree)) {
            m_found.push_back(&tree);
            // This timeout bounds all the work inside it, so that work is not searched. A chain
            // may have set another before it.
            const Tree& callee = calleeOf(tree);
            if (callee.kind == Kind::Member && callee.children[0].kind == Kind::Call &&
                !limitsTime(code::pathOf(callee)) &&
                (onlyBoundsConnecting(callee.text) ||
                 m_file.textOf(callee).contains("callTimeout(")))
                look(callee.children[0], depth);
            return;
        }
        // What a helper that retries is given bounds only one of its own attempts.
        if (!m_isWide && runsRetryHelper(m_survey, tree))
            return;
        // What a call is given replaces whatever its function or its client would use.
        const auto arguments = argumentsOf(tree);
        // Beside HTTPoison's `recv_timeout`, `timeout` is only for connecting.
        for (const QStringView key : {QStringView(u"recv_timeout"), QStringView(u"timeout")}) {
            const auto given = std::ranges::find_if(arguments, [&](const Tree& each) {
                return each.kind == Kind::Keyword && each.text == key && setsTimeout(each);
            });
            if (given != arguments.end())
                return look(*given, depth);
        }
        if (tree.kind == Kind::Call && tree.children[0].text == u"curl_exec")
            lookAtCurlOptions(tree);
        if (tree.kind == Kind::Name || tree.kind == Kind::Member)
            follow(tree, depth);
        // Of options that are read for one field, the others play no part.
        if (isFieldRead(tree))
            return;
        const std::size_t known = m_found.size();
        for (const Tree& child : tree.children)
            look(child, depth);
        // A function of the file that is handed a timeout, or is named for one, uses it somehow.
        const auto handed = std::ranges::find_if(arguments, [](const Tree& each) {
            return (each.kind == Kind::Name || each.kind == Kind::Member) &&
                   namesTimeout(each.text);
        });
        const bool wraps =
            arguments.size() > 1 && wordsOf(tree.children[0].text) == u"with timeout";
        if ((handed != arguments.end() || wraps) && m_found.size() == known &&
            !m_survey.targetsOf(tree).empty() && !m_survey.isSleep(tree) && !m_survey.isQuiet(tree))
            m_found.push_back(handed != arguments.end() ? &*handed : tree.children.data());
    }

private:
    [[nodiscard]] bool setsTimeout(const Tree& node) const
    {
        if (isAbortTimer(m_file, node) || (!isLoop(m_site) && isRaceTimer(m_file, node)))
            return true;
        if (node.kind == Kind::Call &&
            (m_survey.isSleep(node) || !m_survey.targetsOf(node).empty()))
            return false;
        if ((node.kind == Kind::Call && limitsTime(code::pathOf(node.children[0]))) ||
            positionalTimeoutOf(m_file, node))
            return true;
        const Tree* user = m_file.parentOf(node);
        if ((node.kind == Kind::Name || node.kind == Kind::Member) && user->kind == Kind::Call &&
            &node != &user->children[0])
            return namesTimeout(node.text) && !m_survey.isQuiet(*user) &&
                   !m_survey.isSleep(*user) && user->children[0].text != u"clearTimeout" &&
                   m_survey.targetsOf(*user).empty();
        // Node's agents only tell of an idle socket.
        if (nameOfTimeout(node).isEmpty() || isExpiry(m_file, node) ||
            (isSent(m_file, node) && !m_isWide) ||
            (user->kind == Kind::Object && calleeOf(*m_file.parentOf(*user)).text == u"Agent"))
            return false;
        const Tree& value = node.children.back();
        return value.kind != Kind::Null && value.text != u"infinity" &&
               (value.kind != Kind::Function || node.kind == Kind::Call) &&
               (node.kind != Kind::Assign || !m_survey.isSleep(node.children[1]));
    }

    [[nodiscard]] bool isFieldRead(const Tree& node) const
    {
        const Tree& user = *m_file.parentOf(node);
        return node.kind == Kind::Member && !m_file.language().optionalBrackets &&
               user.kind != Kind::Member && &calleeOf(user) != &node &&
               node.children[0].kind != Kind::Call;
    }

    [[nodiscard]] bool makesClient(const Tree& value) const
    {
        static const QRegularExpression maker(
            R"(^[A-Z]|^new|^create|^connect$|[cC]lient|[sS]ession|^build)");
        // A chain that sets a timeout on its way, as `HTTP.timeout(5).follow` does.
        for (const Tree* link = &value;
             link->kind == Kind::Call && link->children[0].kind == Kind::Member;
             link = link->children[0].children.data()) {
            if (link != &value && link->children[0].text == u"timeout" &&
                m_file.language().id == u"ruby")
                return true;
        }
        // `client or Client()`, and Rust's `build()?`
        if (value.text == u"||" || value.text == u"??" ||
            (value.kind == Kind::Prefix && value.text == u"?"))
            return !value.children.empty() && makesClient(value.children.back());
        return value.kind == Kind::Call && value.children[0].text.contains(maker) &&
               !limitsTime(code::pathOf(value.children[0])) &&
               (m_file.language().id != u"go" || value.children[0].text.startsWith("New"));
    }

    void follow(const Tree& name, int depth)
    {
        const Tree* user = m_file.parentOf(name);
        for (const Tree* function : m_survey.targetsOf(&calleeOf(*user) == &name ? *user : name)) {
            m_entries[function].push_back(user);
            if (!contains(*function, m_site) &&
                (m_isWide || !m_survey.traitsOf(*function).mayRetry))
                look(function->children[1], depth + 1);
        }
        const Tree* value = m_file.definitionOf(name);
        if (!value || m_isWide)
            lookAtArguments(name, depth);
        // A field that starts as nothing gets its client later.
        const bool isField = name.kind == Kind::Member ? m_file.isSelf(name.children[0])
                                                       : name.text.startsWith(u'@');
        if (((!value || value->kind == Kind::Null) && isField) ||
            (!value && m_isWide && soundsLikeClient(name.text))) {
            for (const Tree* each : m_file.definitionsNamed(name.text) | std::views::take(8)) {
                const Tree* type = m_file.enclosing(*each, Kind::Class);
                if (value && type && !contains(*type, name))
                    continue;
                if (each->kind == Kind::Assign && makesClient(each->children[1]))
                    look(each->children[1], depth + 1);
                else if (each->kind == Kind::Keyword && m_isWide)
                    look(each->children[0], depth + 1);
            }
        }
        for (const Tree* each :
             m_file.definitionsNamed(bareName(name.text)) | std::views::take(8)) {
            if ((isField || omitsSelf(m_file.language())) && each->kind == Kind::Assign &&
                each->text != u"let" && code::pathOf(each->children[0]) == code::pathOf(name) &&
                m_file.enclosing(*each, Kind::Class) == m_file.enclosing(name, Kind::Class))
                lookAtSetUp(name, *each);
        }
        // HTTParty and its like are set up by statements of a class.
        const bool isOwnClass = isField && name.text == u"class";
        if (const Tree* type = isOwnClass ? m_file.enclosing(name, Kind::Class) : value;
            type && type->kind == Kind::Class && (isOwnClass || !contains(*type, m_site))) {
            for (const Tree& member : type->children[1].children) {
                if (member.kind == Kind::Call)
                    look(member, depth + 1);
            }
        }
        if (!value || value->kind == Kind::Function || value->kind == Kind::Class)
            return lookAtSetUp(name, name);
        const bool isMade = value->kind == Kind::Object || value->kind == Kind::List ||
                            value->kind == Kind::Name || makesClient(*value);
        if (isMade || contains(m_site, *value) ||
            (m_isWide && value->kind == Kind::Call && !m_survey.targetsOf(*value).empty()))
            look(*value, depth + 1);
        lookAtSetUp(name, name);
    }

    /// What each caller gives for `name`, if that is a parameter that the attempt calls, or calls a
    /// method of.
    void lookAtArguments(const Tree& name, int depth)
    {
        const Tree* function = m_file.enclosing(m_site, Kind::Function);
        const Tree& user = *m_file.parentOf(name);
        if (!function || name.kind != Kind::Name ||
            (&calleeOf(user) != &name && user.kind != Kind::Member))
            return;
        const std::vector<Tree>& parameters = function->children[0].children;
        const auto parameter = std::ranges::find(parameters, name.text, &Tree::text);
        if (parameter == parameters.end() && name.text != u"yield")
            return;
        QHash<const Tree*, bool> hasTimeout;
        for (const Tree* call : m_file.callersOf(*function)) {
            const Tree* block = !call->children.empty() && call->children.back().isBlock
                                    ? &call->children.back()
                                    : nullptr;
            const Tree* given =
                name.text == u"yield" ? block : m_file.argumentFor(*parameter, *call);
            if (!given)
                continue;
            const std::size_t known = m_found.size();
            look(*given, depth + 1);
            hasTimeout[&m_file.resolved(*given)] |= m_found.size() > known;
        }
        m_callersDiffer |=
            hasTimeout.values().contains(true) && hasTimeout.values().contains(false);
    }

    void lookAtCurlOptions(const Tree& request)
    {
        const Tree* function = m_file.enclosing(request, Kind::Function);
        for (const Tree* node : code::nodesOf(function ? *function : m_file.root())) {
            if (m_survey.spend() && node->range.end() <= request.range.start &&
                positionalTimeoutOf(m_file, *node))
                look(*node);
        }
    }

    /// `options.timeout = 5` and `socket.settimeout(5)` in the function around `place`: before it
    /// if that is the use of `name`, and after it if that sets a field.
    void lookAtSetUp(const Tree& name, const Tree& place)
    {
        const Tree* function = m_file.enclosing(place, Kind::Function);
        if (!function || m_file.isSelf(name))
            return;
        if (!m_setUps.contains(function)) {
            SourceFile::Nodes nodes = code::nodesOf(*function);
            m_survey.spend(std::ssize(nodes) / 8);
            std::erase_if(nodes, [](const Tree* each) {
                return each->kind == Kind::Keyword || nameOfTimeout(*each).isEmpty() ||
                       each->children[0].kind != Kind::Member;
            });
            m_setUps[function] = nodes;
        }
        for (const Tree* each : m_setUps.value(function)) {
            if ((each->range.end() <= place.range.start) == (&place == &name) &&
                !m_file.definitionsNamed(bareName(name.text)).empty() &&
                code::pathOf(each->children[0].children[0]) == code::pathOf(name))
                look(*each);
        }
    }

    CodeSurvey& m_survey;
    const SourceFile& m_file;
    const Tree& m_site;
    bool m_isWide;
    bool m_callersDiffer = false;
    SourceFile::Nodes m_found;
    QSet<const Tree*> m_seen;
    QHash<const Tree*, SourceFile::Nodes> m_setUps;
    QHash<const Tree*, SourceFile::Nodes> m_entries; ///< The calls that led into each function.
};

/// The whole chain of methods that `call` is a link of.
const Tree& chainAround(const SourceFile& file, const Tree& call)
{
    const Tree* member = call.kind == Kind::Call ? file.parentOf(call) : nullptr;
    const Tree* next = member && member->kind == Kind::Member ? file.parentOf(*member) : nullptr;
    return next && &calleeOf(*next) == member ? chainAround(file, *next) : call;
}

/// Whether `value`, or what one of its names stands for, depends on the time.
bool readsClock(const SourceFile& file, const Tree& value, int depth = 2)
{
    return value.kind != Kind::Function &&
           std::ranges::any_of(code::nodesOf(value), [&](const Tree* node) {
               const Tree* definition = depth > 0 ? file.definitionOf(*node) : nullptr;
               const bool isRead = node->kind == Kind::Call ||
                                   (node->kind == Kind::Member && node->text != u"time");
               return (isRead && clockTicks(code::pathOf(calleeOf(*node)), file.language())) ||
                      (definition && readsClock(file, *definition, depth - 1));
           });
}

/// Whether the keyword `mention` goes to a method that is also told to retry, so that it bounds
/// only a part of that call.
bool isBesideRetries(const SourceFile& file, const Tree& mention)
{
    static const QRegularExpression retries("^(max_?)?retr(y|ies)$",
                                            QRegularExpression::CaseInsensitiveOption);
    const Tree& call = *file.parentOf(mention);
    return mention.kind == Kind::Keyword && call.kind == Kind::Call &&
           call.children[0].kind == Kind::Member &&
           std::ranges::any_of(argumentsOf(call), [](const Tree& each) {
               return each.kind == Kind::Keyword && each.text.contains(retries) &&
                      each.children[0].value > 0;
           });
}

/// The timeout that `mention` sets, in seconds, if the file tells its length and its unit.
/// `given` stands for its value, if it is not null.
std::optional<Constant> lengthIn(const SourceFile& file, const Tree& mention,
                                 const Tree* given = nullptr)
{
    // A poll that finds nothing in its time has not failed.
    static const QRegularExpression polls("^(get_message|poll|b[lr]pop|select)$");
    if (mention.kind == Kind::Keyword && calleeOf(*file.parentOf(mention)).text.contains(polls))
        return {};
    if (isBesideRetries(file, mention))
        return {};
    const std::optional<PositionalTimeout> positional = positionalTimeoutOf(file, mention);
    if (positional)
        given = positional->value;
    const QString name = positional ? positional->name : nameOfTimeout(mention);
    std::span<const Tree> values = given                        ? std::span(given, 1)
                                   : mention.kind == Kind::Call ? argumentsOf(mention)
                                   : mention.kind == Kind::Assign
                                       ? std::span(mention.children).subspan(1, 1)
                                       : std::span(mention.children);
    if (!isPlainTimeout(name) && !isRaceTimer(file, mention) &&
        (mention.kind != Kind::Call || !limitsTime(code::pathOf(mention.children[0]))))
        return {};
    // `timeout=ClientTimeout(total=5)`
    if (values.size() == 1 && file.resolved(values[0]).kind == Kind::Call &&
        !nameOfTimeout(file.resolved(values[0])).isEmpty())
        values = argumentsOf(file.resolved(values[0]));
    if (const auto read = std::ranges::find_if(
            values,
            [](const Tree& each) { return each.kind == Kind::Keyword && each.text == u"read"; });
        read != values.end())
        values = std::span(&*read, 1);
    // Python's `timeout=(connect, read)`
    if (values.size() == 1 && file.resolved(values[0]).kind == Kind::List &&
        file.resolved(values[0]).children.size() == 2 && file.language().id == u"python")
        values = std::span(file.resolved(values[0]).children).subspan(1);
    std::vector<std::pair<const Tree*, Constant>> numbers;
    for (const Tree& each : values) {
        if (readsClock(file, each))
            return {};
        const Constant value =
            each.kind == Kind::Function
                ? Constant()
                : file.constantOf(each.kind == Kind::Keyword ? each.children[0] : each);
        if (value.kind == Constant::Kind::Number || value.kind == Constant::Kind::Duration)
            numbers.emplace_back(&each, value);
    }
    const auto isTime = [&](std::size_t at) {
        return numbers[at].second.kind == Constant::Kind::Duration;
    };
    const bool hasUnit = numbers.size() == 2 && isTime(1) && !isTime(0);
    if ((numbers.size() != 1 && !hasUnit) || file.textOf(*numbers[0].first).contains("Unit."))
        return {};
    Constant length = numbers[0].second;
    if (hasUnit || isTime(0)) {
        length.value *= hasUnit ? numbers[1].second.value : 1;
        return length;
    }
    QString unit = unitInName(name);
    if (unit.isEmpty())
        unit = unitInName(code::pathOf(numbers[0].first->kind == Kind::Keyword
                                           ? numbers[0].first->children[0]
                                           : *numbers[0].first));

    if (unit.isEmpty())
        unit = isAbortTimer(file, mention) ? "ms" : likelyUnit(length.value, file.language());
    length.value *= unit == u"ms" ? 1e-3 : 1;
    return unit.isEmpty() ? std::nullopt : std::optional(length);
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
