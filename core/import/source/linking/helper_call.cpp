#include "helper_call.h"

#include "core/import/source/attempt_timeout.h"
#include "core/import/source/calls/callbacks.h"
#include "core/import/source/linking/exports.h"
#include "core/import/source/loops/reader.h"
#include "core/import/source/swallowed_failures.h"

#include <algorithm>

namespace retryscope::linking {
namespace {

using code::Kind;
using code::Tree;

/// The function that `call` decorates, or null.
const Tree* decoratedBy(const SourceFile& file, const Tree& call)
{
    const Tree* function = file.enclosing(call, Kind::Function);
    return function && file.parentOf(call) == &function->children[2] ? function : nullptr;
}

/// Whether a decorator of the helper's own may shift the arguments of `call`.
bool mayBeShifted(const SourceFile& file, const Tree& call)
{
    const auto isWrapped = [](const Tree* helper) {
        return std::ranges::any_of(helper->children[2].children, [](const Tree& decorator) {
            return !loops::calleeOf(decorator).text.endsWith("method");
        });
    };
    const auto isByPosition = [](const Tree& argument) { return argument.kind != Kind::Keyword; };
    return file.language().id == u"python" &&
           std::ranges::any_of(file.functionsCalled(loops::calleeOf(call)), isWrapped) &&
           std::ranges::any_of(loops::argumentsOf(call), isByPosition);
}

/// Whether `call` gives a Go helper options that are functions, as in `Do(work, Attempts(8))`.
bool givesOptionFunctions(const SourceFile& file, const Tree& call)
{
    return file.language().id == u"go" &&
           std::ranges::any_of(
               file.functionsCalled(loops::calleeOf(call)), [&](const Tree* helper) {
                   const std::vector<Tree>& parameters = helper->children[0].children;
                   return !parameters.empty() &&
                          parameters.back().children[1].kind == Kind::Spread &&
                          loops::argumentsOf(call).size() >= parameters.size() &&
                          parameters.back().text.contains("opt", Qt::CaseInsensitive);
               });
}

/// Whether `argument` brings something that bears on the retries and is not followed: a
/// spread, options that were changed after they were made, or a hook that sleeps.
bool hidesSettings(const SourceFile& file, const Tree& argument)
{
    if (argument.kind == Kind::Spread)
        return argument.text != u"&";
    const Tree& value = file.resolved(argument);
    if (argument.kind == Kind::Name && value.kind == Kind::Object) {
        const Tree* function = file.enclosing(value, Kind::Function);
        if (isChangedInPlace(function ? *function : file.root(), argument.text))
            return true;
    }
    if (value.kind == Kind::Object)
        return std::ranges::any_of(value.children, [&](const Tree& entry) {
            return entry.kind == Kind::Keyword && hidesSettings(file, entry);
        });
    return argument.kind == Kind::Keyword && argument.text.startsWith("on", Qt::CaseInsensitive) &&
           calls::alwaysSleeps(file, file.resolved(argument.children[0]));
}

/// Whether the failures of a decorated `function` come after its call has returned, where the
/// decorator that `file` was entered by does not wait for them.
bool failsLater(const SourceFile& file, const Tree& function)
{
    const auto isYield = [](const Tree* node) {
        return node->kind == Kind::Prefix && node->text == u"yield";
    };
    return (file.textOf(function).contains("async def " + function.text + u'(') &&
            std::ranges::none_of(file.searched(), &Tree::isAwaited)) ||
           (loops::isGenerator(file, function) && std::ranges::none_of(file.searched(), isYield));
}

} // namespace

std::optional<Site> readHelper(const SourceFile& file, const Tree& call, const SiteReader& read)
{
    const Tree* function = decoratedBy(file, call);
    if (mayBeShifted(file, call) || givesOptionFunctions(file, call) ||
        std::ranges::any_of(loops::argumentsOf(call),
                            [&](const Tree& each) { return hidesSettings(file, each); }))
        return {};
    const SourceFile entered = file.enteredBy(call);
    if (function && failsLater(entered, *function))
        return {};
    QList<Site> found = read(entered);
    const auto isAsFirst = [&](const Site& site) {
        return site.isRead() && site.policy->formula == found[0].policy->formula &&
               site.policy->parameters == found[0].policy->parameters &&
               site.policy->retries == found[0].policy->retries &&
               site.policy->deadline == found[0].policy->deadline &&
               site.policy->waitsAfterLast == found[0].policy->waitsAfterLast;
    };
    // A default is no answer for a call that may be giving the real value.
    if (found.isEmpty() || !std::ranges::all_of(found, isAsFirst) ||
        std::ranges::any_of(found[0].policy->remarks, loops::isAboutDefault))
        return {};
    Site& site = found[0];
    // The version of a Go library goes by the imports of the file that is read.
    if (file.language().id == u"go" && !site.policy->preset.isEmpty())
        return {};
    if (function) {
        loops::CodeSurvey survey(file);
        const Tree* body = &function->children[1];
        if (!site.policy->timeout)
            site.evidence += addAttemptTimeout(*site.policy, survey, {function, {body}, {}, body});
        if (const std::optional<Remark> remark = swallowedBy(survey, *function))
            site.policy->remarks << *remark;
    }
    return site;
}

} // namespace retryscope::linking
