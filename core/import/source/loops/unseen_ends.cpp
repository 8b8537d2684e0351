#include "unseen_ends.h"

#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope::loops {
namespace {

/// Whether a test in `loop` calls a function that sets a field which it also tests, as one that
/// says yes only once does.
bool asksLatch(CodeSurvey& survey, const Tree& loop)
{
    const SourceFile& file = survey.file();
    const auto latches = [&](const Tree* function) {
        QSet<QString> tested;
        return survey.spend(function->range.length / 16) &&
               std::ranges::any_of(code::nodesOf(*function), [&](const Tree* node) {
                   if (node->kind == Kind::If && survey.traitsOf(node->children[1]).jumps) {
                       for (const QString& path : code::pathsIn(node->children[0]))
                           tested << path;
                   }
                   const Tree* target =
                       node->kind == Kind::Assign ? node->children.data() : nullptr;
                   return target && tested.contains(code::pathOf(*target)) &&
                          (target->text.startsWith(u'@') ||
                           (target->kind == Kind::Member && file.isSelf(target->children[0])));
               });
    };
    return std::ranges::any_of(code::nodesOf(loop), [&](const Tree* node) {
        const Tree* test = node->kind == Kind::If && file.enclosing(*node, Kind::Catch)
                               ? node->children.data()
                               : nullptr;
        return test && std::ranges::any_of(code::nodesOf(*test), [&](const Tree* part) {
                   return (part->kind == Kind::Call || part->kind == Kind::Name) &&
                          std::ranges::any_of(survey.targetsOf(*part), latches);
               });
    });
}

/// Whether the branch that handles a failure in `loop` leaves it after a test of the time passed.
bool givesUpByClock(CodeSurvey& survey, const Tree& loop)
{
    const auto isSince = [](const Tree* node) {
        return node->kind == Kind::Call && code::pathOf(node->children[0]) == u"time.Since";
    };
    return std::ranges::any_of(code::nodesOf(loop), [&](const Tree* node) {
        if (node->kind != Kind::If || !isOrdering(node->children[0]) ||
            node->children[1].children.empty() ||
            node->children[1].children.back().kind != Kind::Return)
            return false;
        const Tree* outer = survey.file().enclosing(*node, Kind::If);
        return outer && contains(loop, *outer) &&
               std::ranges::any_of(code::nodesOf(node->children[0]), isSince) &&
               std::ranges::any_of(code::pathsIn(outer->children[0]),
                                   [](const QString& path) { return sounds(Word::Failure, path); });
    });
}

/// Whether `loop` fails once the time since some moment is too long.
bool givesUpByAge(const SourceFile& file, const Tree& loop)
{
    static const QRegularExpression fails(R"(\b(error|fail|abort|fatal)\b)");
    return std::ranges::any_of(code::nodesOf(loop), [&](const Tree* node) {
        if (node->kind != Kind::If || !isOrdering(node->children[0]) ||
            node->children[1].children.empty())
            return false;
        const Tree& age = node->children[0].children[0];
        if (age.kind != Kind::Infix || age.text != u"-")
            return false;
        const QString now = code::pathOf(calleeOf(file.resolved(age.children[0])));
        const Tree& last = node->children[1].children.back();
        return (now == u"Time.new" || clockTicks(now, file.language())) &&
               (last.kind == Kind::Throw ||
                (last.kind == Kind::Call && last.children[0].kind == Kind::Name &&
                 wordsOf(last.children[0].text).contains(fails)));
    });
}

/// Whether `loop` runs in a goroutine and listens to a channel, while the code that started it
/// waits for a timer and may then stop it.
bool isWatched(const SourceFile& file, const Tree& loop)
{
    const Tree* routine = file.enclosing(loop, Kind::Function);
    const Tree* starter = routine ? file.enclosing(*routine, Kind::Function) : nullptr;
    const auto listens = [](const Tree* node) {
        return node->kind == Kind::Prefix && node->text == u"<-" &&
               node->children[0].kind == Kind::Name;
    };
    return starter && std::ranges::any_of(code::nodesOf(loop), listens) &&
           std::ranges::any_of(code::nodesOf(*starter), [&](const Tree* node) {
               return node->kind == Kind::Call && node->range.start >= routine->range.end() &&
                      code::pathOf(node->children[0]) == u"time.After";
           });
}

/// Whether `loop` tests its count in a callback, or to tell the result to a call. Either may give
/// up.
bool handsOnLimit(const SourceFile& file, const Tree& loop)
{
    return std::ranges::any_of(code::nodesOf(loop), [&](const Tree* node) {
        if (!isOrdering(*node) || !namesRetries(*node))
            return false;
        if (loop.kind != Kind::Function &&
            file.enclosing(*node, Kind::Function) != file.enclosing(loop, Kind::Function) &&
            !file.enclosing(*node, Kind::Function)->isBlock)
            return true;
        while (node->kind == Kind::Infix || node->kind == Kind::Keyword)
            node = file.parentOf(*node);
        return node->kind == Kind::Call;
    });
}

/// Whether a test of the count in `failure` leads to a call that sounds as if it ends the run.
bool stopsPastLimit(const SourceFile& file, const Failure& failure)
{
    const auto stops = [](const Tree& statement) {
        static const QRegularExpression names(
            R"(\b(fatal|exit|abort|die|stop|quit|shutdown|terminate|give up|kill|cancel|dispose|)"
            R"(interrupt|(re)?throw|propagate)\b)");
        return statement.kind == Kind::Call && wordsOf(statement.children[0].text).contains(names);
    };
    return std::ranges::any_of(failure.world->paths, [&](const Path& path) {
        return std::ranges::any_of(path.comparisons, [&](const Tree* test) {
            const Tree& branch = *file.parentOf(*test);
            return branch.kind == Kind::If &&
                   std::ranges::any_of(branch.children[1].children, stops);
        });
    });
}

/// Whether `loop` keeps a list of its failures, and a test of that list can end it.
bool endsByRecord(CodeSurvey& survey, const Tree& loop)
{
    QSet<QString> records;
    return std::ranges::any_of(code::nodesOf(loop), [&](const Tree* node) {
        if (node->kind == Kind::Call && sounds(Word::Change, node->children[0].text))
            records << ownerOf(*node);
        else if (node->kind == Kind::Assign && node->children[1].text == u"+" &&
                 node->children[1].kind == Kind::Infix &&
                 node->children[1].children[1].kind == Kind::List)
            records << code::pathOf(node->children[0]);
        return node->kind == Kind::If && survey.traitsOf(node->children[1]).throws &&
               std::ranges::any_of(code::pathsIn(node->children[0]), [&](const QString& path) {
                   return records.contains(path) && likenessToCounter(path) > 0;
               });
    });
}

/// Whether the cycle asks a function of the file that tests a count of attempts, and that test was
/// never run.
bool asksUnseenLimit(CodeSurvey& survey, const Tree& cycle, const Failure& failure)
{
    const SourceFile& file = survey.file();
    const auto isUnseen = [&](const Tree* node) {
        const Tree* branch = file.enclosing(*node, Kind::If);
        const auto decides = [&] {
            return file.enclosing(*node, Kind::Return) ||
                   (branch && contains(branch->children[0], *node) &&
                    survey.traitsOf(branch->children[1]).throws);
        };
        return node->kind == Kind::Infix && (isOrdering(*node) || node->text == u"==") &&
               namesRetries(*node) && decides() &&
               std::ranges::none_of(failure.world->paths, [&](const Path& path) {
                   return std::ranges::find(path.comparisons, node) != path.comparisons.end();
               });
    };
    return survey.spend(cycle.range.length / 16) &&
           std::ranges::any_of(code::nodesOf(cycle), [&](const Tree* call) {
               return call->kind == Kind::Call &&
                      (sounds(Word::Judge, call->children[0].text) || namesRetries(*call)) &&
                      std::ranges::any_of(survey.targetsOf(*call), [&](const Tree* judge) {
                          return judge != &cycle && !survey.traitsOf(*judge).loops &&
                                 std::ranges::any_of(code::nodesOf(*judge), isUnseen);
                      });
           });
}

/// Whether the test of `loop` calls an object that other code has made, and that may count or wait.
bool asksMadeObject(const SourceFile& file, const Tree& loop)
{
    const Tree* test = loop.kind == Kind::Loop ? &loop.children[1] : nullptr;
    return test && test->kind == Kind::Call && test->children[0].kind == Kind::Name &&
           file.resolved(test->children[0]).kind == Kind::Call;
}

/// Whether `function` compares a counter and passes on spread arguments, which may carry it.
bool mayHideCounter(const Tree& function)
{
    const std::vector<const Tree*> nodes = code::nodesOf(function);
    const bool countsDown =
        std::ranges::any_of(nodes, [](const Tree* node) { return node->text == u"-"; });
    return std::ranges::find(nodes, Kind::Spread, &Tree::kind) != nodes.end() &&
           std::ranges::any_of(nodes, [&](const Tree* node) {
               return isOrdering(*node) &&
                      likenessToCounter(code::pathOf(node->children[0])) == 2 &&
                      (node->text != u">" || node->children[1].kind != Kind::Number ||
                       node->children[1].value > 0 || countsDown);
           });
}

/// Whether `cycle` tests a count that it also steps, though that test was never seen to vary.
bool losesCounter(const Tree& cycle, const Failure& failure)
{
    const std::vector<const Tree*> nodes = code::nodesOf(cycle);
    QSet<QString> stepped;
    for (const Tree* node : nodes) {
        if (node->kind == Kind::Infix && node->text == u"-" && node->children[1].value == 1 &&
            sounds(Word::Count, node->children[0].text))
            stepped << code::pathOf(node->children[0]);
    }
    return std::ranges::any_of(nodes, [&](const Tree* node) {
        return isOrdering(*node) && stepped.contains(code::pathOf(node->children[0])) &&
               std::ranges::none_of(failure.world->paths, [&](const Path& path) {
                   return std::ranges::count(path.comparisons, node) > 0;
               });
    });
}

/// Whether a timer beside `loop` sets a flag of its test, or cancels or clears something.
bool isStoppedByTimer(CodeSurvey& survey, const Tree& loop)
{
    static const QStringList stoppers{"cancel", "clearInterval", "clearTimeout"};
    const SourceFile& file = survey.file();
    const Tree* block = file.enclosing(loop, Kind::Block);
    const QStringList tested =
        loop.kind == Kind::Loop ? code::pathsIn(loop.children[1]) : QStringList();
    const auto stops = [&](const Tree* node) {
        return stoppers.contains(node->text) ||
               (node->kind == Kind::Assign && tested.contains(code::pathOf(node->children[0])));
    };
    return block && survey.spend(std::ssize(block->children)) &&
           std::ranges::any_of(block->children, [&](const Tree& statement) {
               const Tree& timer =
                   statement.kind == Kind::Assign ? statement.children[1] : statement;
               return timer.kind == Kind::Call && sounds(Word::Timer, timer.children[0].text) &&
                      !contains(timer, loop) && std::ranges::any_of(code::nodesOf(timer), stops);
           });
}

/// Whether `loop` compares what an atomic or a map's counter gives with a number.
bool testsCell(const Tree& loop)
{
    static const QRegularExpression counts(
        R"((^|\.)(Add(Int\d+|Uint\d+)?|fetch_(add|sub)|merge|(In|De)crement|incr)$)");
    return std::ranges::any_of(code::nodesOf(loop), [](const Tree* node) {
        if (!isOrdering(*node) || node->children[0].kind != Kind::Call)
            return false;
        const Tree& callee = node->children[0].children[0];
        return callee.text.contains(counts) ||
               (callee.kind == Kind::Member && callee.children[0].text.endsWith("counters"));
    });
}

} // namespace

bool mayEndUnseen(CodeSurvey& survey, const Cycle& cycle, const Failure& failure)
{
    const SourceFile& file = survey.file();
    const Tree& loop = *cycle.node;
    return handsOnLimit(file, loop) || asksLatch(survey, loop) || endsByRecord(survey, loop) ||
           stopsPastLimit(file, failure) || asksUnseenLimit(survey, loop, failure) ||
           asksMadeObject(file, loop) || givesUpByClock(survey, loop) || givesUpByAge(file, loop) ||
           isWatched(file, loop) || isStoppedByTimer(survey, loop) || testsCell(loop) ||
           (cycle.is == Cycle::Is::Recursion &&
            (mayHideCounter(loop) || losesCounter(loop, failure)));
}

} // namespace retryscope::loops
