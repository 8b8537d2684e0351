#include "calls.h"

#include "core/base/tr.h"
#include "core/import/source/attempt_timeout.h"
#include "core/import/source/attempt_waits.h"
#include "core/import/source/calls/callbacks.h"
#include "core/import/source/calls/gather.h"
#include "core/import/source/calls/host_limit.h"
#include "core/import/source/calls/job_control.h"
#include "core/import/source/calls/overrides.h"
#include "core/import/source/calls/project_settings.h"
#include "core/import/source/calls/shapes.h"
#include "core/import/source/calls/site_policy.h"
#include "core/import/source/swallowed_failures.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <ranges>

namespace retryscope::calls {
namespace {

using code::Kind;

bool endsIn(const QString& path, const QString& end)
{
    return path == end || path.endsWith(u'.' + end);
}

/// Whether `node` has the first argument that `start` asks for, if it asks for one.
bool hasArgumentOf(const Tree& node, const Start& start)
{
    if (start.argument.isEmpty() || node.children.size() < 2)
        return start.argument.isEmpty();
    const Tree& first = node.children[1];
    return (first.kind == Kind::Text ? first.text : code::pathOf(first)) == start.argument;
}

/// Whether `node` is a method in a builder's chain, whose functions are hooks and not the work.
bool isBuilderCall(const CallShape& shape, const Tree& node)
{
    return shape.isOpen && node.kind == Kind::Call && node.children[0].kind == Kind::Member;
}

/// The method that does the work of the job whose setting is `setting`, or null.
const Tree* workOf(const SourceFile& file, const CallShape& shape, const Tree& setting)
{
    const Tree* job = shape.work.isEmpty() ? nullptr : file.enclosing(setting, Kind::Class);
    if (!job)
        return nullptr;
    const std::vector<Tree>& members = job->children[1].children;
    const auto work = std::ranges::find_if(members, [&](const Tree& member) {
        return member.kind == Kind::Function && member.text == shape.work;
    });
    return work == members.end() ? nullptr : &*work;
}

/// A library, and one of its `CallShape::starts`, that a node may match.
struct Candidate {
    const CallShape* shape;
    const Start* start;
    bool isImported = false;
};

/// Drops each reading that another library's has taken in, as a policy does its backoff.
void dropParts(std::vector<Reading>& readings)
{
    QHash<const Tree*, const CallShape*> lastReader;
    for (const auto& [shape, said] : readings) {
        for (const Tree* part : said.parts) {
            if (said.reason.isEmpty())
                lastReader[part] = shape;
        }
    }
    std::erase_if(readings, [&](const Reading& reading) {
        return lastReader.value(reading.second.first, reading.first) != reading.first;
    });
}

class Finder {
public:
    Finder(const SourceFile& file, ProjectFiles* project)
        : m_file(file), m_project(project), m_shapes(shapesFor(file.language()))
    {
        for (const ImportedName& import : file.imports()) {
            m_locals << import.local;
            const QString path =
                import.member.isEmpty() ? import.module : import.module + u'.' + import.member;
            for (const CallShape& shape : m_shapes) {
                if (belongsTo(path, shape))
                    m_imported << &shape;
            }
        }
        for (const CallShape& shape : m_shapes) {
            for (const Start& start : shape.starts)
                m_starts[start.name] << Candidate{&shape, &start};
        }
    }

    QList<Site> sites()
    {
        // Ordered by index in `CallShape::starts`, so that a whole site is read before its parts.
        std::multimap<qsizetype, std::pair<const Tree*, QList<Candidate>>> pending;
        for (const Tree* node : m_file.searched()) {
            if (const QList<Candidate> all = candidatesAt(*node); !all.isEmpty())
                pending.insert({all[0].start - all[0].shape->starts.constData(), {node, all}});
        }
        if (pending.empty())
            return {};
        const Uses uses(m_file);
        std::vector<Reading> readings;
        for (const auto& [order, place] : pending) {
            if (std::optional<Reading> reading = read(uses, *place.first, place.second))
                readings.push_back(std::move(*reading));
        }
        dropParts(readings);
        inheritDefaults(m_file, readings);
        const QHash<QString, const Tree*> strays = strayAssignments();
        const Overrides overrides(m_file, m_read);
        loops::CodeSurvey survey(m_file);
        QList<Site> found;
        QHash<const CallShape*, Nodes> hosts;
        for (auto& [shape, said] : readings) {
            for (const QString& field : shape->fields) {
                if (const Tree* assign = strays.value(field); assign && !said.names.contains(field))
                    said.givens << Given{.name = field,
                                         .value = &assign->children[1],
                                         .line = m_file.lineOf(*assign),
                                         .isConditional = true};
            }
            const std::optional<Remark> overridden = takeOwnDelay(m_file, *shape, said);
            if (const Tree* hook = throwingHook(*shape, said); hook && said.reason.isEmpty())
                said.reason = Tr::tr("“%1” on line %2 bears on the retries, and is not understood.")
                                  .arg("throw")
                                  .arg(m_file.lineOf(*hook));
            // A decorator between them may make a coroutine of a generator.
            if (const Tree* function = directlyDecorated(said);
                function && said.reason.isEmpty() && loops::isGenerator(m_file, *function))
                said.reason = Tr::tr(
                    "It decorates a generator, whose failures come after the call has returned.");
            if (const Tree* function = decorated(said);
                function && said.reason.isEmpty() && stopsByCount(m_file, *function))
                said.reason = Tr::tr("It is not clear what ends the retries.");
            if (const Tree* later = shadowing(*shape, said); later && said.reason.isEmpty())
                said.reason = Tr::tr("It never applies, because the handler in line %1 takes every "
                                     "failure first.")
                                  .arg(m_file.lineOf(*later));
            if (const QString setting = guardingSetting(said);
                !setting.isEmpty() && said.reason.isEmpty()) {
                said.reason =
                    Tr::tr("How it retries depends on a setting that is not in this file.");
                said.missing << setting;
            }
            const std::optional<Remark> inherited =
                m_project ? takeProjectSetting(m_file, *shape, *m_project, said) : std::nullopt;
            found << siteOf(m_file, *shape, said);
            Site& site = found.last();
            if (const Tree* job = site.policy ? jobOf(*shape, said) : nullptr;
                job && survey.spend(job->range.length / 16))
                noteJobControl(site, m_file, *shape, *job);
            if (!site.policy)
                continue;
            if (!hosts.contains(shape))
                hosts[shape] = hostsIn(m_file, *shape);
            const bool isHosted = addHostLimit(site, m_file, *shape, hosts[shape], *said.first);
            const AttemptCalls attempt = attemptOf(*shape, said);
            if (!site.policy->timeout && !isHosted)
                site.evidence += addAttemptTimeout(*site.policy, survey, attempt);
            site.policy->remarks << ownWaits(survey, attempt.failing);
            for (const std::optional<Remark>& remark :
                 {overridden, inherited, overrides.remarkOn(*shape, said)}) {
                if (remark)
                    site.policy->remarks << *remark;
            }
            if (const auto remark =
                    site.policy->retries == 0 ? std::nullopt : swallowed(survey, *shape, said))
                site.policy->remarks << *remark;
            if (const Tree* call = unretriedCall(*shape, said))
                site.policy->remarks
                    << Remark{"not-modelled",
                              Tr::tr("By default, “%1” is not retried once it has been sent.")
                                  .arg(call->text),
                              m_file.lineOf(*call)};
        }
        std::ranges::stable_sort(found, {}, [](const Site& site) {
            return std::pair(site.source.line, site.source.endLine);
        });
        // One policy can be joined to the same others in several places.
        const auto repeats = std::ranges::unique(
            found, [](const Site& a, const Site& b) { return a.policy && a.policy == b.policy; });
        found.erase(repeats.begin(), repeats.end());
        return found;
    }

private:
    /// The variable `x` if a setting uses it only under `if (x > 0)` and the file sets it to 0;
    /// otherwise empty.
    [[nodiscard]] QString guardingSetting(const Gathered& said) const
    {
        for (const Given& given : said.givens) {
            const Tree* branch = given.value ? m_file.enclosing(*given.value, Kind::If) : nullptr;
            const Tree* test = branch ? branch->children.data() : nullptr;
            if (!test || test->kind != Kind::Infix || test->text != ">" ||
                !code::contains(branch->children[1], *given.value))
                continue;
            QString path = code::pathOf(test->children[0]);
            const Constant value = code::pathsIn(*given.value).contains(path)
                                       ? m_file.constantOf(test->children[0])
                                       : Constant();
            if (value.kind == Constant::Kind::Number && value.value == 0)
                return path;
        }
        return {};
    }

    /// The function that the site decorates, or null.
    [[nodiscard]] const Tree* decorated(const Gathered& said) const
    {
        const Tree* owner = said.first && isDecorator(*said.first)
                                ? m_file.parentOf(*m_file.parentOf(*said.first))
                                : nullptr;
        return owner && owner->kind == Kind::Function ? owner : nullptr;
    }

    /// The same, if no other decorator stands between them.
    [[nodiscard]] const Tree* directlyDecorated(const Gathered& said) const
    {
        const Tree* function = decorated(said);
        return function && said.first == &function->children[2].children.back() ? function
                                                                                : nullptr;
    }

    /// The task's function or the job's class, where its code can bear on the retries; or null.
    [[nodiscard]] const Tree* jobOf(const CallShape& shape, const Gathered& said) const
    {
        if (shape.counter.isEmpty() && shape.requeues.isEmpty())
            return nullptr;
        const Tree* task = shape.around.isEmpty() ? decorated(said)
                                                  : m_file.enclosing(*said.first, Kind::Function);
        return task ? task : m_file.enclosing(*said.first, Kind::Class);
    }

    /// The remark on a job or a decorated function whose failures never reach the library.
    std::optional<Remark> swallowed(loops::CodeSurvey& survey, const CallShape& shape,
                                    const Gathered& said) const
    {
        if (const Tree* work = workOf(m_file, shape, *said.first))
            return swallowedByJob(survey, *work);
        if (!shape.mark.isEmpty())
            return unmarkedIn(m_file, *said.first, shape.mark);
        // A decorator that may judge what is returned needs no exception.
        static const QRegularExpression judges(
            R"(result|predicate|\*\*|\bretry\s*=(?![\s\w.]*retry_if_exception))",
            QRegularExpression::CaseInsensitiveOption);
        const Tree* function = directlyDecorated(said);
        return function && !m_file.textOf(*said.first).contains(judges)
                   ? swallowedBy(survey, *function)
                   : std::nullopt;
    }

    /// A `post` or `patch` in the file, if the site leaves the library to retry only other verbs.
    [[nodiscard]] const Tree* unretriedCall(const CallShape& shape, const Gathered& said) const
    {
        if (shape.verbs.isEmpty() || std::ranges::any_of(shape.verbs, [&](const QString& name) {
                return said.names.contains(name);
            }))
            return nullptr;
        const auto found = std::ranges::find_if(m_file.nodes(), [this](const Tree* node) {
            static const QStringList verbs{"post", "post!", "patch", "patch!"};
            return verbs.contains(node->text) &&
                   (node->kind == Kind::Member ||
                    (node->kind == Kind::Text && m_file.parentOf(*node)->text == u"method"));
        });
        return found == m_file.nodes().end() ? nullptr : *found;
    }

    /// The later statement beside the site that takes the last of its failures from it; or null.
    [[nodiscard]] const Tree* shadowing(const CallShape& shape, const Gathered& said) const
    {
        const Tree& block = *m_file.parentOf(*said.first);
        if (block.kind != Kind::Block || shape.shadows.isEmpty())
            return nullptr;
        const auto failuresOf = [this](const Tree& call) {
            QSet<QString> failures;
            for (const Tree& argument : loops::argumentsOf(call)) {
                if (argument.kind != Kind::Keyword && argument.kind != Kind::Function)
                    failures << m_file.textOf(argument);
            }
            return failures;
        };
        QSet<QString> left = failuresOf(*said.first);
        constexpr int nearby = 64;
        for (const Tree& later :
             std::span(said.first + 1, &block.children.back() + 1) | std::views::take(nearby)) {
            if (!shape.shadows.contains(loops::calleeOf(later).text))
                continue;
            const QSet<QString> taken = failuresOf(later);
            if (left.subtract(taken).isEmpty() || taken.contains("Exception") ||
                (taken.contains("StandardError") && !left.contains("Exception")))
                return &later;
        }
        return nullptr;
    }

    /// A `throw` in a callback that a builder runs between attempts, which may end them sooner.
    [[nodiscard]] const Tree* throwingHook(const CallShape& shape, const Gathered& said) const
    {
        for (const Tree* part : said.parts) {
            if (!isBuilderCall(shape, *part) || !part->children[0].text.contains("Retry"))
                continue;
            for (const Tree& argument : loops::argumentsOf(*part)) {
                const Nodes inside = m_file.resolved(argument).kind == Kind::Function
                                         ? code::nodesOf(m_file.resolved(argument))
                                         : Nodes();
                if (const auto found = std::ranges::find(inside, Kind::Throw, &Tree::kind);
                    found != inside.end())
                    return *found;
            }
        }
        return nullptr;
    }

    /// The work that a site wraps: the function that it decorates, or one that it is handed. A
    /// job's body is left out, because the timeout of one of its calls is not the job's.
    [[nodiscard]] AttemptCalls attemptOf(const CallShape& shape, const Gathered& said) const
    {
        AttemptCalls calls{said.first};
        // The function that sets up a client is apt to use it.
        if (const Tree* setUp = m_file.enclosing(*said.first, Kind::Function);
            setUp && !shape.verbs.isEmpty()) {
            calls.around = setUp->isBlock ? m_file.parentOf(*setUp) : setUp;
            std::ranges::copy_if(
                code::nodesOf(*setUp), std::back_inserter(calls.failing), [&](const Tree* node) {
                    return node->range.start > said.first->range.start && loops::isRequest(*node);
                });
        }
        // `for attempt in Retrying(…)`
        if (const Tree& loop = *m_file.parentOf(*said.first);
            loop.kind == Kind::ForEach && said.first == &loop.children[1])
            calls = {&loop, {&loop.children[2]}, {}, &loop.children[2]};
        // Rust's `(|| …).retry(…)`
        if (const Tree* callee = calleeOf(*said.first);
            callee && callee->kind == Kind::Member &&
            m_file.resolved(callee->children[0]).kind == Kind::Function)
            calls.failing.push_back(&m_file.resolved(callee->children[0]).children[1]);
        for (const Tree* part : said.parts) {
            static const QRegularExpression taskWords("task|actor|job|AutomaticRetry");
            const Tree* decorated =
                isDecorator(*part) ? m_file.parentOf(*m_file.parentOf(*part)) : nullptr;
            if (decorated && decorated->kind == Kind::Function &&
                !m_file.textOf(*part).contains(taskWords))
                calls = {decorated, {&decorated->children[1]}, {}, &decorated->children[1]};
            for (const Tree& argument : isBuilderCall(shape, *part) ? std::span<const Tree>()
                                                                    : loops::argumentsOf(*part)) {
                if (m_file.resolved(argument).kind == Kind::Function)
                    calls.failing.push_back(&m_file.resolved(argument).children[1]);
            }
        }
        calls.claimed = m_read;
        return calls;
    }

    /// The assignments to fields and calls of setters that are part of no site, by the field's
    /// name. They may still reach a site's object by a way that is not followed.
    [[nodiscard]] QHash<QString, const Tree*> strayAssignments() const
    {
        QHash<QString, const Tree*> strays;
        for (const Tree* node : m_file.nodes()) {
            const bool sets = node->kind == Kind::Assign ||
                              (node->kind == Kind::Call && node->children.size() == 2);
            if (sets && node->children[0].kind == Kind::Member && !m_read.contains(node) &&
                !m_read.contains(node->children.data()))
                strays.insert(node->children[0].text, node);
        }
        return strays;
    }

    /// Whether the imported `path` belongs to the library of `shape`. The longest matching import
    /// wins, so that `backoff/v5` is not taken for `backoff`.
    [[nodiscard]] bool belongsTo(const QString& path, const CallShape& shape) const
    {
        const auto depthIn = [&](const CallShape& other) {
            qsizetype longest = 0;
            for (const QString& import : other.imports)
                longest = isUnder(path, import) ? std::max(longest, import.size()) : longest;
            return longest;
        };
        const qsizetype own = depthIn(shape);
        return own > 0 && std::ranges::all_of(m_shapes, [&](const CallShape& other) {
                   return depthIn(other) <= own;
               });
    }

    [[nodiscard]] bool isInLoop(const Tree& node) const
    {
        return m_file.enclosing(node, Kind::Loop) || m_file.enclosing(node, Kind::ForEach);
    }

    [[nodiscard]] bool isDecorator(const Tree& node) const
    {
        const Tree* list = m_file.parentOf(node);
        const Tree* owner = list && list->kind == Kind::List ? m_file.parentOf(*list) : nullptr;
        return owner && (owner->kind == Kind::Function || owner->kind == Kind::Class) &&
               list == &owner->children[2];
    }

    /// The name or member that `node` calls, or null.
    [[nodiscard]] const Tree* calleeOf(const Tree& node) const
    {
        const bool isWord = node.kind == Kind::Name || node.kind == Kind::Member;
        return node.kind == Kind::Call       ? node.children.data()
               : isWord && isDecorator(node) ? &node
                                             : nullptr;
    }

    /// The path that `node` calls or constructs: as written, and with its import resolved.
    [[nodiscard]] std::pair<QString, QString> pathsOf(const Tree& node) const
    {
        const Tree* callee = calleeOf(node);
        if (callee && !callee->text.isEmpty())
            return {code::pathOf(*callee), m_file.importedPath(*callee)};
        const QString type = callee ? m_file.parentOf(node)->typeName : node.typeName;
        const QString head = type.section(u'.', 0, 0);
        for (const ImportedName& import : m_file.imports()) {
            if (import.local == head && !head.isEmpty())
                return {type, import.module + (import.member.isEmpty() ? "" : '.' + import.member) +
                                  type.mid(head.size())};
        }
        return {type, type};
    }

    /// Nothing if `node` is no such call, and otherwise whether an import says so.
    [[nodiscard]] std::optional<bool> fitsCall(const Tree& node, const Candidate& candidate) const
    {
        const auto [written, whole] = pathsOf(node);
        const Start& start = *candidate.start;
        const bool isBound = m_locals.contains(written.section(u'.', 0, 0));
        if (belongsTo(whole, *candidate.shape) && (isBound || written != start.name)) {
            const bool namesType = start.path != start.name && start.path[0].isUpper();
            return !namesType || endsIn(whole, start.path) ? std::optional(true) : std::nullopt;
        }
        if (written != start.path || isBound)
            return {};
        const Tree* head = calleeOf(node);
        while (head && head->kind == Kind::Member)
            head = head->children.data();
        const auto isOwnType = [](const Tree* definition) {
            return definition->kind == Kind::Class;
        };
        if ((head && (head->text == "new" || m_file.definitionOf(*head))) ||
            std::ranges::any_of(m_file.definitionsNamed(written), isOwnType))
            return {};
        return m_imported.contains(candidate.shape);
    }

    [[nodiscard]] bool fitsMember(const Tree& node, const Start& start) const
    {
        const Tree* parent = m_file.parentOf(node);
        if (!parent || (parent->kind != Kind::Block && !isDecorator(node)))
            return false;
        const Tree* owner = m_file.parentOf(*parent);
        if (node.kind == Kind::Function)
            return start.argument.isEmpty() && start.path == start.name &&
                   (!owner || owner->kind == Kind::Class);
        if (node.kind != Kind::Call && node.kind != Kind::Assign)
            return false;
        if (!hasArgumentOf(node, start))
            return false;
        const QString path = code::pathOf(node.children[0]).remove(u'$');
        if (start.path != start.name)
            return endsIn(path, start.path);
        const bool isInClass = owner && owner->kind == Kind::Class;
        const bool isLocal =
            node.kind == Kind::Assign && !isInClass && (owner || node.text != "let");
        return path == start.name && !isLocal;
    }

    [[nodiscard]] std::optional<bool> fits(const Tree& node, const Candidate& candidate) const
    {
        const Tree* callee = calleeOf(node);
        bool isFit = false;
        switch (candidate.start->form) {
        case Form::Call:
            return callee || node.kind == Kind::Object ? fitsCall(node, candidate) : std::nullopt;
        case Form::Method:
            isFit = callee && callee->kind == Kind::Member &&
                    hasArgumentOf(node, *candidate.start) &&
                    (!candidate.shape->names.value(candidate.start->name).steps ||
                     (isInLoop(node) && node.children.size() == 1));
            break;
        case Form::Key:
            isFit = node.kind == Kind::Keyword;
            break;
        case Form::Object:
            isFit = node.kind == Kind::Keyword && m_file.parentOf(node)->kind == Kind::Object;
            break;
        case Form::Tuple:
            isFit =
                node.kind == Kind::List && code::pathOf(node.children[0]) == candidate.start->path;
            break;
        case Form::Member:
            isFit = fitsMember(node, *candidate.start);
        }
        return isFit ? std::optional(m_imported.contains(candidate.shape)) : std::nullopt;
    }

    [[nodiscard]] QList<Candidate> candidatesAt(const Tree& node) const
    {
        const Tree* callee = calleeOf(node);
        if (!callee && (node.kind == Kind::Name || node.kind == Kind::Member))
            return {};
        QList<Candidate> all;
        for (Candidate candidate : m_starts.value(nameIn(m_file, node))) {
            const std::optional<bool> isImported = fits(node, candidate);
            candidate.isImported = isImported.value_or(false);
            if (isImported && (all.isEmpty() || all.last().shape != candidate.shape))
                all << candidate;
        }
        for (const CallShape* shape : m_imported) {
            if (!callee || shape->exported.isEmpty())
                continue;
            const QString module = m_file.importedPath(*callee).remove(".default");
            const auto start = std::ranges::find(shape->starts, shape->exported, &Start::name);
            if (shape->imports.contains(module) &&
                m_locals.contains(code::pathOf(*callee).section(u'.', 0, 0)))
                return {{shape, &*start, true}};
        }
        if (std::ranges::any_of(all, &Candidate::isImported))
            all.removeIf([](const Candidate& candidate) { return !candidate.isImported; });
        return all;
    }

    std::optional<Reading> read(const Uses& uses, const Tree& mark,
                                const QList<Candidate>& candidates)
    {
        std::vector<Reading> fitting;
        for (const auto& [shape, start, isImported] : candidates) {
            const Tree& node = start->form == Form::Object ? *m_file.parentOf(mark) : mark;
            const Tree* scope = start->form == Form::Member ? m_file.parentOf(node) : nullptr;
            if (m_read.contains(&node) || m_read.contains(&mark) ||
                (scope && m_scopes.contains({scope, shape})))
                return {};
            if (scope)
                m_scopes.insert({scope, shape});
            Gathered found = gather(m_file, uses, *shape, *start, node);
            const auto holdsOne = [](const QSet<QString>& names, const QStringList& wanted) {
                return std::ranges::any_of(wanted,
                                           [&](auto& name) { return names.contains(name); });
            };
            if (found.names.contains(start->name) &&
                (shape->needs.isEmpty() || holdsOne(found.ownNames, shape->needs)) &&
                (isImported || holdsOne(found.names, shape->clues) || workOf(m_file, *shape, node)))
                fitting.emplace_back(shape, std::move(found));
        }
        const auto isStrange = [](const auto& fit) { return fit.second.hasUnknownName; };
        if (!std::ranges::all_of(fitting, isStrange))
            std::erase_if(fitting, isStrange);
        const auto isAbsent = [this](const auto& fit) {
            return !m_project || fit.first->package.isEmpty() ||
                   m_project->pinOf(fit.first->package).values.isEmpty();
        };
        if (fitting.size() > 1 && !std::ranges::all_of(fitting, isAbsent))
            std::erase_if(fitting, isAbsent);
        if (fitting.empty())
            return {};
        for (const Tree* part : fitting[0].second.parts)
            m_read << part;
        if (fitting.size() > 1) {
            fitting[0].second.reason =
                Tr::tr("This could be %1 or %2, which differ. No import tells which.")
                    .arg(fitting[0].first->library, fitting[1].first->library);
        }
        return std::move(fitting[0]);
    }

    const SourceFile& m_file;
    ProjectFiles* m_project; ///< May be null.
    const std::vector<CallShape>& m_shapes;
    QHash<QString, QList<Candidate>> m_starts;
    QSet<const CallShape*> m_imported;
    QSet<QString> m_locals;   ///< The names that imports bind.
    QSet<const Tree*> m_read; ///< The parts of the sites so far.
    QSet<std::pair<const Tree*, const CallShape*>> m_scopes;
};

} // namespace
} // namespace retryscope::calls

namespace retryscope {

QList<Site> findCalls(const SourceFile& file, ProjectFiles* project)
{
    return calls::Finder(file, project).sites();
}

bool mayHoldCall(QByteArrayView text, const code::Language& language)
{
    return calls::hasWordsOfShape(text, language);
}

} // namespace retryscope
