#include "swallowed_failures.h"

#include "core/base/tr.h"
#include "core/import/source/loops/vocabulary.h"
#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

using code::Kind;
using code::Tree;

/// Whether `code` hands the work back, or calls what may raise its failure again.
bool mayHandBack(const Tree& code)
{
    static const QRegularExpression again(
        R"(\b(release|retry\w*|(re)?raise|(re)?throw|handle|perform|dispatch|(re)?(en)?queue)\b)");
    return std::ranges::any_of(code::nodesOf(code), [](const Tree* node) {
        return node->kind == Kind::Retry ||
               ((node->kind == Kind::Name || node->kind == Kind::Member) &&
                wordsOf(node->text).contains(again));
    });
}

/// Whether `code`, a handler or what follows one, may have the work run again.
bool passesOn(loops::CodeSurvey& survey, const Tree& code)
{
    // Laravel's `fail` ends the job, whatever is thrown after it.
    if (code.kind == Kind::Catch &&
        std::ranges::any_of(code.children[2].children, [](const Tree& statement) {
            return code::pathOf(loops::calleeOf(statement)) == u"$this.fail";
        }))
        return false;
    return survey.traitsOf(code).throws || mayHandBack(code);
}

/// The handler of the Try `guard` that takes every failure, if none of them passes one on; or null.
const Tree* swallowerOf(loops::CodeSurvey& survey, const Tree& guard)
{
    const std::vector<Tree>& handlers = guard.children[1].children;
    const auto general = std::ranges::find_if(
        handlers, [](const Tree& each) { return loops::catchesType(each, {}); });
    const auto passes = [&](const Tree& each) { return passesOn(survey, each); };
    return general == handlers.end() || std::ranges::any_of(handlers, passes) ? nullptr : &*general;
}

/// The handler that keeps every failure of most of `work` from its caller, or null.
const Tree* swallowerIn(loops::CodeSurvey& survey, const Tree& work)
{
    const std::vector<Tree>& statements = work.children[1].children;
    const auto guard = std::ranges::find(statements, Kind::Try, &Tree::kind);
    if (guard == statements.end())
        return nullptr;
    // What stands outside the `try` can still fail, so it must be the smaller part.
    const int outside =
        statements.front().range.through(statements.back().range).length - guard->range.length;
    const auto passes = [&](const Tree& each) { return passesOn(survey, each); };
    return guard->children[0].range.length < 3 * outside ||
                   std::any_of(guard + 1, statements.end(), passes)
               ? nullptr
               : swallowerOf(survey, *guard);
}

/// The remark on Elixir's `work`, if it ends by answering `:ok` to any `{:error, _}`.
std::optional<Remark> okToErrorIn(const SourceFile& file, const Tree& work)
{
    const std::vector<Tree>& statements = work.children[1].children;
    if (statements.empty() || statements.back().kind != Kind::Switch)
        return {};
    const auto swallows = [](const Tree& option) {
        const std::vector<Tree>& patterns = option.children[0].children;
        const std::vector<Tree>& body = option.children[2].children;
        return patterns.size() == 1 && loops::messageTag(patterns[0]) == u"error" &&
               patterns[0].children.size() == 2 && patterns[0].children[1].kind == Kind::Name &&
               option.children[1].kind == Kind::Empty && !body.empty() &&
               loops::messageTag(body.back()) == u"ok";
    };
    const std::span options = std::span(statements.back().children).subspan(1);
    const auto found = std::ranges::find_if(options, swallows);
    if (found == options.end())
        return {};
    return Remark{"not-modelled",
                  Tr::tr("The job answers this error with “:ok”, so it is not retried."),
                  file.lineOf(*found)};
}

/// The remark on Elixir's `work`, if it rescues every exception and then ends the job.
std::optional<Remark> cancelledIn(const SourceFile& file, const Tree& work)
{
    const std::vector<Tree>& statements = work.children[1].children;
    if (statements.size() != 1 || statements[0].kind != Kind::Try)
        return {};
    for (const Tree& handler : statements[0].children[1].children) {
        const std::vector<Tree>& body = handler.children[2].children;
        const QString answer = body.empty() ? QString() : loops::messageTag(body.back());
        if (handler.children[0].children.empty() &&
            (answer == u"cancel" || answer == u"discard" || answer == u"ok"))
            return Remark{
                "not-modelled",
                Tr::tr("The job answers any exception with “:%1”, so that is not retried.")
                    .arg(answer),
                file.lineOf(handler)};
    }
    return {};
}

/// Whether `body` returns a promise or a task, whose failure passes the `try` around it.
bool returnsPending(const SourceFile& file, const Tree& body)
{
    return (file.language().isJavaScript || file.language().id == u"csharp") &&
           std::ranges::any_of(code::nodesOf(body), [](const Tree* node) {
               return node->kind == Kind::Return && node->children[0].kind == Kind::Call &&
                      !node->children[0].isAwaited;
           });
}

bool isAsynchronous(const Tree& call)
{
    const QString path = code::pathOf(loops::calleeOf(call));
    return path == u"fetch" || path.startsWith("axios") || path.endsWith("Async");
}

Remark swallowing(const SourceFile& file, const Tree& function, const Tree& handler)
{
    return {swallowsFailures,
            Tr::tr("“%1” catches every failure here and does not raise it again, so an outage is "
                   "not retried.")
                .arg(file.nameOf(function)),
            file.lineOf(handler)};
}

} // namespace

std::optional<Remark> swallowedByJob(loops::CodeSurvey& survey, const Tree& work)
{
    // In Elixir a failure is a value, which a handler may return.
    if (survey.file().language().id == u"elixir") {
        const std::optional<Remark> answered = okToErrorIn(survey.file(), work);
        return answered ? answered : cancelledIn(survey.file(), work);
    }
    const Tree* handler = swallowerIn(survey, work);
    return handler ? std::optional(swallowing(survey.file(), work, *handler)) : std::nullopt;
}

std::optional<Remark> swallowedBy(loops::CodeSurvey& survey, const Tree& function)
{
    const SourceFile& file = survey.file();
    const Tree* first = nullptr;
    for (const Tree& statement : function.children[1].children) {
        const Tree* handler =
            statement.kind == Kind::Try ? swallowerOf(survey, statement) : nullptr;
        if (!handler && (survey.traitsOf(statement).operates || passesOn(survey, statement)))
            return {};
        if (handler && (survey.traitsOf(*handler).operates || mayHandBack(statement.children[0]) ||
                        returnsPending(file, statement.children[0])))
            return {};
        first = first ? first : handler;
    }
    return first ? std::optional(swallowing(file, function, *first)) : std::nullopt;
}

std::optional<Remark> swallowedInCall(loops::CodeSurvey& survey, const Tree& call)
{
    const SourceFile& file = survey.file();
    const SourceFile::Nodes targets = survey.targetsOf(call);
    const Tree* guard = file.enclosing(call, Kind::Try);
    const Tree* user = file.parentOf(call);
    const Tree* statement = user->kind == Kind::Return ? user : &call;
    if (guard && user->kind == Kind::Return && guard->children[0].children.size() == 1 &&
        returnsPending(file, *user) && isAsynchronous(call))
        return Remark{swallowsFailures,
                      Tr::tr("This call is not awaited, so its failure passes the handler and an "
                             "outage is not retried."),
                      file.lineOf(call)};
    if (targets.size() != 1 || !guard || file.parentOf(*statement) != guard->children.data())
        return {};
    const auto mayFail = [&](const Tree& each) {
        const loops::CodeSurvey::CodeTraits traits = survey.traitsOf(each);
        return &each != statement && (traits.operates || traits.throws);
    };
    if (std::ranges::any_of(guard->children[0].children, mayFail) ||
        std::ranges::any_of(loops::argumentsOf(call), mayFail))
        return {};
    return swallowedBy(survey, *targets[0]);
}

std::optional<Remark> unmarkedIn(const SourceFile& file, const Tree& call, const QString& mark)
{
    const std::span<const Tree> arguments = loops::argumentsOf(call);
    const auto work = std::ranges::find(arguments, Kind::Function, &Tree::kind);
    if (work == arguments.end() || file.text().contains(mark))
        return {};
    // What it calls in another file may wrap them, so this is no certain `swallowsFailures`.
    return Remark{
        "not-modelled",
        Tr::tr("Only a failure that is wrapped in “%1” is retried, and this file wraps none.")
            .arg(mark),
        file.lineOf(*work)};
}

} // namespace retryscope
