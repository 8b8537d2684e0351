#include "timeout_search.h"

#include "core/import/source/positional_timeout.h"
#include "core/import/source/timeout_mentions.h"
#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace retryscope {

using namespace loops;

const Tree* TimeoutSearch::givenFor(const Tree& mention) const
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

void TimeoutSearch::look(const Tree& tree, int depth)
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
            (onlyBoundsConnecting(callee.text) || m_file.textOf(callee).contains("callTimeout(")))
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
        return (each.kind == Kind::Name || each.kind == Kind::Member) && namesTimeout(each.text);
    });
    const bool wraps = arguments.size() > 1 && wordsOf(tree.children[0].text) == u"with timeout";
    if ((handed != arguments.end() || wraps) && m_found.size() == known &&
        !m_survey.targetsOf(tree).empty() && !m_survey.isSleep(tree) && !m_survey.isQuiet(tree))
        m_found.push_back(handed != arguments.end() ? &*handed : tree.children.data());
}

bool TimeoutSearch::setsTimeout(const Tree& node) const
{
    if (isAbortTimer(m_file, node) || (!isLoop(m_site) && isRaceTimer(m_file, node)))
        return true;
    if (node.kind == Kind::Call && (m_survey.isSleep(node) || !m_survey.targetsOf(node).empty()))
        return false;
    if ((node.kind == Kind::Call && limitsTime(code::pathOf(node.children[0]))) ||
        positionalTimeoutOf(m_file, node))
        return true;
    const Tree* user = m_file.parentOf(node);
    if ((node.kind == Kind::Name || node.kind == Kind::Member) && user->kind == Kind::Call &&
        &node != &user->children[0])
        return namesTimeout(node.text) && !m_survey.isQuiet(*user) && !m_survey.isSleep(*user) &&
               user->children[0].text != u"clearTimeout" && m_survey.targetsOf(*user).empty();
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

bool TimeoutSearch::isFieldRead(const Tree& node) const
{
    const Tree& user = *m_file.parentOf(node);
    return node.kind == Kind::Member && !m_file.language().optionalBrackets &&
           user.kind != Kind::Member && &calleeOf(user) != &node &&
           node.children[0].kind != Kind::Call;
}

bool TimeoutSearch::makesClient(const Tree& value) const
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

void TimeoutSearch::follow(const Tree& name, int depth)
{
    const Tree* user = m_file.parentOf(name);
    for (const Tree* function : m_survey.targetsOf(&calleeOf(*user) == &name ? *user : name)) {
        m_entries[function].push_back(user);
        if (!contains(*function, m_site) && (m_isWide || !m_survey.traitsOf(*function).mayRetry))
            look(function->children[1], depth + 1);
    }
    const Tree* value = m_file.definitionOf(name);
    if (!value || m_isWide)
        lookAtArguments(name, depth);
    // A field that starts as nothing gets its client later.
    const bool isField =
        name.kind == Kind::Member ? m_file.isSelf(name.children[0]) : name.text.startsWith(u'@');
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
    for (const Tree* each : m_file.definitionsNamed(bareName(name.text)) | std::views::take(8)) {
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
void TimeoutSearch::lookAtArguments(const Tree& name, int depth)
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
        const Tree* given = name.text == u"yield" ? block : m_file.argumentFor(*parameter, *call);
        if (!given)
            continue;
        const std::size_t known = m_found.size();
        look(*given, depth + 1);
        hasTimeout[&m_file.resolved(*given)] |= m_found.size() > known;
    }
    m_callersDiffer |= hasTimeout.values().contains(true) && hasTimeout.values().contains(false);
}

void TimeoutSearch::lookAtCurlOptions(const Tree& request)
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
void TimeoutSearch::lookAtSetUp(const Tree& name, const Tree& place)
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

} // namespace retryscope
