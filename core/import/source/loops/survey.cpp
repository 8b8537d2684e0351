#include "survey.h"

#include "core/import/source/loops/handlers.h"
#include "core/text/name_words.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <ranges>

namespace retryscope::loops {

const Tree& calleeOf(const Tree& use)
{
    return use.kind == Kind::Call ? use.children[0] : use;
}

QString ownerOf(const Tree& use)
{
    return code::pathOf(calleeOf(use)).section(u'.', 0, -2);
}

std::span<const Tree> argumentsOf(const Tree& use)
{
    return use.kind == Kind::Call ? std::span(use.children).subspan(1) : std::span<const Tree>();
}

bool isLoop(const Tree& node)
{
    static const QStringList iterators{"times",           "upto",       "downto", "each",
                                       "each_with_index", "with_index", "step",   "reduce_while",
                                       "find_value",      "any?",       "find",   "forEach",
                                       "each_with_object"};
    if (node.kind == Kind::Call)
        return node.children.back().kind == Kind::Function &&
               iterators.contains(node.children[0].text);
    return node.kind == Kind::Loop || node.kind == Kind::DoLoop || node.kind == Kind::ForEach;
}

CodeSurvey::CodeSurvey(const SourceFile& file)
    : m_file(file), m_budget(500'000 + 20 * std::ssize(file.nodes()))
{
}

QString CodeSurvey::calledName(const Tree& callee) const
{
    const QString imported = callee.kind == Kind::Name ? m_file.importedPath(callee) : QString();
    // A default export keeps the name that it is given.
    return imported.contains(u'.') && !imported.section(u'.', -1).contains(u'/') &&
                   imported.section(u'.', -1) != u"js"
               ? imported.section(u'.', -1)
               : callee.text;
}

bool CodeSurvey::isSleep(const Tree& call) const
{
    if (call.kind != Kind::Call)
        return false;
    const Tree& callee = call.children[0];
    const QString name = calledName(callee);
    const QString owner =
        callee.kind == Kind::Member ? code::pathOf(callee.children[0]) : QString();
    if (owner == u"Sleep" && name == u"for")
        return true;
    if (name == u"timer")
        return call.isAwaited && call.children.size() == 2;
    if (sounds(Word::Sleep, name) || sounds(Word::Backoff, name))
        return call.text != u"new";
    // A socket's `setTimeout(time, listener)` limits its silence.
    if (name == u"setTimeout" && !owner.isEmpty() && call.children.size() == 3 &&
        call.children[2].kind == Kind::Function)
        return false;
    if (sounds(Word::Timer, name))
        return name == u"schedule"
                   ? call.children.size() == 4
                   : call.children.size() > 1 &&
                         (owner.isEmpty() || call.children.size() > 2 || owner.contains("imers"));
    if (m_file.language().id == u"go" &&
        (name == u"After" || name == u"NewTimer" || name == u"Tick"))
        return owner == u"time" || owner.endsWith("lock") || owner.endsWith("clk");
    if (owner == u"Atomics")
        return name == u"wait" && call.children.size() == 5;
    // In `Task.Delay(…).Wait(token)`, the inner call is the sleep.
    if (!sounds(Word::Wait, name) || (callee.kind == Kind::Member && isSleep(callee.children[0])))
        return false;
    if (sounds(Word::Retry, owner))
        return true;
    const bool isJavaScript = m_file.language().isJavaScript;
    // A rate limiter's `Wait(ctx)` is given no time.
    if (call.children.size() == 1 ||
        (call.children.size() == 2 && call.children[1].text == u"ctx") ||
        (name.startsWith("timeout", Qt::CaseInsensitive) &&
         (!isJavaScript || callee.kind == Kind::Member || call.children.size() > 2)))
        return false;
    // `process.wait(5)` is an operation, but `stopEvent.wait(5)` is a sleep that can be cut short.
    if (!owner.isEmpty() && !isJavaScript && name.startsWith("wait", Qt::CaseInsensitive))
        return m_file.isSelf(callee.children[0]) || sounds(Word::Signal, owner) ||
               owner.endsWith("WaitHandle");
    return name != u"wait_for" && std::ranges::none_of(argumentsOf(call), [](const Tree& each) {
               return each.kind == Kind::Function || each.kind == Kind::Text;
           });
}

bool isCounted(const Tree& loop)
{
    const auto isOneAssign = [](const Tree& part) {
        return part.children.size() == 1 && part.children[0].kind == Kind::Assign;
    };
    if (loop.kind != Kind::Loop || !isOneAssign(loop.children[0]) || !isOneAssign(loop.children[2]))
        return false;
    const QString& counter = loop.children[0].children[0].children[0].text;
    const auto applies = [&](const Tree& tree, const char* symbol) {
        return tree.kind == Kind::Infix && tree.text == symbol && tree.children[0].text == counter;
    };
    return applies(loop.children[1], "<") && applies(loop.children[2].children[0].children[1], "+");
}

bool isSuppressing(const Tree& block)
{
    return block.kind == Kind::Block && block.children.size() > 1 &&
           block.children[0].kind == Kind::Call &&
           block.children[0].children[0].text == u"suppress";
}

bool isGenerator(const SourceFile& file, const Tree& function)
{
    return std::ranges::any_of(code::nodesOf(function), [&](const Tree* node) {
        return node->kind == Kind::Prefix && node->text == u"yield" &&
               file.enclosing(*node, Kind::Function) == &function;
    });
}

bool isStaticLocal(const SourceFile& file, const Tree& node)
{
    return node.kind == Kind::Assign && node.text == u"let" && file.language().id == u"php" &&
           file.enclosing(node, Kind::Function);
}

bool isUsed(const SourceFile& file, const Tree& node)
{
    const Tree& parent = *file.parentOf(node);
    return parent.kind != Kind::Block ||
           (&node == &parent.children.back() &&
            (file.language().optionalBrackets || file.language().id == u"rust"));
}

SourceFile::Nodes clausesOf(const SourceFile& file, const Tree& function)
{
    constexpr int mostClauses = 64;
    SourceFile::Nodes clauses;
    for (const Tree* each : file.definitionsNamed(function.text) | std::views::take(mostClauses)) {
        if (file.language().id == u"elixir" && each->kind == Kind::Function &&
            file.parentOf(*each) == file.parentOf(function) &&
            each->children[0].children.size() == function.children[0].children.size())
            clauses.push_back(each);
    }
    return clauses.empty() ? SourceFile::Nodes{&function} : clauses;
}

const Tree* timeLimitOf(const SourceFile& file, const Tree& call)
{
    const auto limits = [&](const Tree& node) {
        return node.kind == Kind::Call && &node != &call &&
               limitsTime(code::pathOf(node.children[0]));
    };
    const QString context = call.children.size() > 1 ? call.children[1].text : QString();
    for (const Tree* inner = &call; const Tree* outer = file.parentOf(*inner); inner = outer) {
        if (outer->kind == Kind::Function && !outer->isBlock)
            break;
        if (limits(*outer))
            return outer;
        if (outer->kind != Kind::Block)
            continue;
        if (file.language().id == u"python" && limits(outer->children[0]) &&
            inner != outer->children.data())
            return outer->children.data();
        constexpr int nearby = 50;
        for (const Tree& earlier : std::span(outer->children.data(), inner) | std::views::reverse |
                                       std::views::take(nearby)) {
            if (file.language().id == u"go" && earlier.kind == Kind::Assign &&
                earlier.children[0].kind == Kind::List && !earlier.children[0].children.empty() &&
                earlier.children[0].children[0].text == context && limits(earlier.children[1]))
                return &earlier.children[1];
        }
    }
    return nullptr;
}

bool isTick(const SourceFile& file, const Tree& wait)
{
    static const QRegularExpression ticker(R"(\b(NewTicker|Tick|tick|WaitForNextTickAsync)\()");
    if (calleeOf(wait).text == u"setInterval")
        return true;
    const Tree* source = wait.kind == Kind::ForEach ? &wait.children[1] : &wait;
    while (source->kind == Kind::Prefix || (source->kind == Kind::Member && source->text == u"C"))
        source = source->children.data();
    return file.textOf(file.resolved(*source)).contains(ticker) ||
           source->text.contains("tick", Qt::CaseInsensitive);
}

bool aborts(const Tree& callback)
{
    return std::ranges::any_of(code::nodesOf(callback), [](const Tree* each) {
        return each->kind == Kind::Throw ||
               (each->text == u"new" && calleeOf(*each).text.endsWith("Error")) ||
               ((each->kind == Kind::Name || each->kind == Kind::Member) &&
                sounds(Word::Abort, each->text));
    });
}

bool races(const Tree& tree)
{
    return std::ranges::any_of(code::nodesOf(tree), [](const Tree* each) {
        return each->kind == Kind::Member && (each->text == u"race" || each->text == u"WhenAny");
    });
}

bool runsRetryHelper(CodeSurvey& survey, const Tree& call)
{
    const auto decorates = [](const Tree& decorator) {
        const QString& name = calleeOf(decorator).text;
        return sounds(Word::Retry, name) || name == u"Retryable" || name == u"on_exception";
    };
    const auto retries = [&](const Tree* helper) {
        const CodeSurvey::CodeTraits traits = survey.traitsOf(*helper);
        return !contains(*helper, call) &&
               ((traits.waits && traits.loops && sounds(Word::Retry, helper->text)) ||
                std::ranges::any_of(helper->children[2].children, decorates));
    };
    return call.kind == Kind::Call && std::ranges::any_of(survey.targetsOf(call), retries);
}

bool endsProgram(const Tree& call)
{
    static const QRegularExpression names(
        R"(^((process|sys|os|System|Environment|Process|Kernel|Deno|std\.process)\.)?)"
        R"((_?[eE]xit!?|die|halt)$|^abort$|(^|\.)fatal_?[eE]rror$|^(k|g|s)?log(ger|rus)?\.(Fatal|Exit|Panic)(f|ln)?$)");
    return call.kind == Kind::Call && code::pathOf(call.children[0]).contains(names);
}

bool CodeSurvey::isQuiet(const Tree& call) const
{
    const Tree* callee = &calleeOf(call);
    // With nothing to log, `client.info()` is a request.
    const bool asksForInfo = (callee->text == u"info" ||
                              (callee->text == u"inspect" && m_file.language().id == u"python")) &&
                             argumentsOf(call).empty();
    if ((sounds(Word::Quiet, callee->text) && !asksForInfo) || callee->text.endsWith("Error") ||
        callee->text.endsWith("Exception"))
        return !callee->text.startsWith("login", Qt::CaseInsensitive) && callee->text != u"resolve";
    while (callee->kind == Kind::Member || callee->kind == Kind::Call) {
        callee = &callee->children[0];
        if (sounds(Word::Logger, callee->text))
            return true;
    }
    return false;
}

QString CodeSurvey::identityOf(const Tree& call) const
{
    // The calls of a chain begin alike, so the end counts too.
    constexpr int enough = 120;
    const int head = std::min(call.range.length, enough);
    const int tail = std::min(call.range.length - head, enough);
    const QString text = (m_file.textOf({.range = {call.range.start, head}}) +
                          m_file.textOf({.range = {call.range.end() - tail, tail}}))
                             .simplified()
                             .remove(u' ');
    return text.startsWith("await") ? text.sliced(5) : text;
}

SourceFile::Nodes CodeSurvey::targetsOf(const Tree& use)
{
    if (const auto known = m_targets.constFind(&use); known != m_targets.cend())
        return *known;
    const Tree& callee = calleeOf(use);
    SourceFile::Nodes found;
    if (callee.kind == Kind::Function)
        found = {&callee};
    else if (callee.text.isEmpty() || callee.text == u"call" ||
             !m_file.definitionsNamed(bareName(callee.text)).empty() || m_file.isLinked(callee))
        found = m_file.functionsCalled(callee);
    // The type of `backoff` in `backoff.next()` is seldom in sight, but its name tells enough.
    if (found.empty() && callee.kind == Kind::Member &&
        (sounds(Word::Retry, callee.children[0].text) || sounds(Word::Delay, callee.text))) {
        const SourceFile::Nodes& named = m_file.definitionsNamed(callee.text);
        if (named.size() == 1 && named[0]->kind == Kind::Function && !contains(*named[0], use) &&
            m_file.isBeside(*named[0], use) && m_file.placeOf(*named[0]).contains(u'#') &&
            m_file.importedPath(callee) == code::pathOf(callee) &&
            (sounds(Word::Retry, callee.children[0].text) || !sounds(Word::Sleep, callee.text)))
            found = named;
    }
    // Rust builds one of several definitions, and the other languages without overloads keep the
    // last.
    const code::Language& language = m_file.language();
    if (found.size() > 1 && language.id == u"rust")
        found.clear();
    else if (found.size() > 1 && (language.id == u"python" || language.isJavaScript))
        found = {found.back()};
    const auto fits = [&](const Tree* each) {
        return takesArguments(*each, use, m_file.language());
    };
    // An Elixir head gives defaults to all the clauses after it.
    if (!found.empty() && fits(found[0]) && found[0]->children[1].children.empty()) {
        const std::size_t count = found[0]->children[0].children.size();
        std::erase_if(found,
                      [&](const Tree* each) { return each->children[0].children.size() != count; });
    } else if (use.kind == Kind::Call) {
        std::erase_if(found, std::not_fn(fits));
    }
    return m_targets[&use] = found;
}

CodeSurvey::CodeTraits CodeSurvey::traitsOf(const Tree& node)
{
    if (node.children.empty() && node.kind != Kind::Name && node.kind != Kind::Retry &&
        node.kind != Kind::Continue && node.kind != Kind::Break)
        return {};
    if (const auto known = m_traits.constFind(&node); known != m_traits.cend())
        return *known;
    if (m_depth > code::deepestTree + 100)
        return {.operates = true};
    m_traits[&node] = {}; // Cached first, so that a recursive function ends the search.
    ++m_depth;
    CodeTraits traits{.waits = isSleep(node),
                      .loops = isLoop(node) || node.kind == Kind::Retry,
                      .jumps = node.kind == Kind::Return || node.kind == Kind::Break ||
                               node.kind == Kind::Continue || node.kind == Kind::Retry ||
                               endsProgram(node) ||
                               (node.kind == Kind::Prefix && node.text == u"?"),
                      .throws = node.kind == Kind::Throw,
                      .assigns = node.kind == Kind::Assign};
    const auto include = [&traits](const CodeTraits& part) {
        traits.waits |= part.waits;
        traits.throws |= part.throws;
        traits.steps |= part.steps;
        traits.operates |= part.operates;
    };
    for (const Tree& child : node.children) {
        const CodeTraits part = traitsOf(child);
        include(part);
        traits.loops |= part.loops;
        traits.mayRetry |= part.mayRetry;
        traits.jumps |= part.jumps;
        traits.assigns |= part.assigns;
    }
    traits.mayRetry |= (isLoop(node) && (traits.waits || traits.jumps)) || node.kind == Kind::Retry;
    if (node.kind == Kind::Function && traits.waits)
        traits.loops = traits.mayRetry;
    // The thread is assumed never to be interrupted, so this handler never throws.
    if (node.kind == Kind::Catch && node.children[0].children.size() == 1 &&
        node.children[0].children[0].text == u"InterruptedException")
        traits.throws = false;
    if (node.kind == Kind::Assign && node.text != u"let" &&
        node.children[1].kind != Kind::Function) {
        const QString path = code::pathOf(node.children[0]);
        traits.steps |= (sounds(Word::Retry, path) || sounds(Word::Delay, path) ||
                         sounds(Word::Failure, path)) &&
                        code::pathsIn(node.children[1]).contains(path);
    }
    const bool isBare = m_file.language().optionalBrackets &&
                        (node.kind == Kind::Name || node.kind == Kind::Member) &&
                        &calleeOf(*m_file.parentOf(node)) != &node;
    if (node.kind == Kind::Call || isBare) {
        const SourceFile::Nodes targets = targetsOf(node);
        for (const Tree* target : targets) {
            CodeTraits part = traitsOf(*target);
            part.waits &= !part.loops;
            part.steps &= !part.loops;
            part.throws |= std::ranges::any_of(target->children[1].children, endsProgram);
            include(part);
        }
        const Tree& callee = calleeOf(node);
        const code::Language& language = m_file.language();
        traits.operates |=
            !isBare && targets.empty() && !traits.waits && !isQuiet(node) &&
            (!sounds(Word::Setting, callee.text) || node.children.back().kind != Kind::Number) &&
            !code::typeNamed(language, callee.text) &&
            !clockTicks(code::pathOf(callee), language) &&
            code::functionsNamed(language, code::pathOf(callee)).empty() &&
            code::functionsNamed(language, u'.' + callee.text).empty() &&
            !callee.text.contains("rand", Qt::CaseInsensitive) && callee.text != u"current";
    }
    --m_depth;
    return m_traits[&node] = traits;
}

const SourceFile::Nodes& CodeSurvey::functionsUsedIn(const Tree& code)
{
    const auto [entry, isNew] = m_used.try_emplace(&code);
    if (!isNew)
        return entry->second;
    QSet<const Tree*> found;
    for (const Tree* node : code::nodesOf(code)) {
        if (!spend())
            break;
        if (const Tree* clause = recipientOf(m_file, *node))
            found << clause;
        if (node->kind != Kind::Name && node->kind != Kind::Member)
            continue;
        const Tree* parent = m_file.parentOf(*node);
        for (const Tree* target : targetsOf(&calleeOf(*parent) == node ? *parent : *node))
            found << target;
    }
    // In the order of the text, so that what is found does not depend on where memory lies.
    entry->second.assign(found.begin(), found.end());
    std::ranges::sort(entry->second, {}, [](const Tree* each) { return each->range.start; });
    return entry->second;
}

bool CodeSurvey::reaches(const Tree& code, const Tree& function, int longestCycle)
{
    SourceFile::Nodes front{&code};
    QSet<const Tree*> seen;
    for (int step = 0; step < longestCycle; ++step) {
        SourceFile::Nodes next;
        for (const Tree* each : front) {
            for (const Tree* used : functionsUsedIn(*each)) {
                if (used == &function)
                    return true;
                if (spend() && !seen.contains(used))
                    next.push_back(*seen.insert(used));
            }
        }
        front = std::move(next);
    }
    return false;
}

} // namespace retryscope::loops
