#include "outside_helpers.h"

#include "core/base/tr.h"
#include "core/import/source/loops/survey.h"
#include "core/text/name_words.h"

#include <QByteArrayMatcher>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <functional>
#include <ranges>

namespace retryscope {
namespace {

using code::Kind;
using code::Tree;

/// Whether a function of this name would run something again, and not judge or watch a retry.
bool namesHelper(const QString& name)
{
    static const QRegularExpression helper(
        R"(^((\w+ )*with (\w+ )?|do |run |auto |async |multi |new )?)"
        R"((retry|retries|retrier|retryer|retryable|retrying)\d*\b)"
        R"((?! (if|when|after|delay|count|condition|sleep|func|callback|button|error)$))");
    return name == u"withBackoff" || name == u"with_backoff" ||
           (name.contains("etr", Qt::CaseInsensitive) && wordsOf(name).contains(helper));
}

/// Whether `callee` is one such as `withRetry` or `retrier.Do`.
bool isHelperCallee(const Tree& callee)
{
    static const QRegularExpression runs(
        R"(^(do|run|call|execute|invoke|on error|on conflict|with (notify|context|backoff))\b)");
    static const QStringList others{"retry.Times", "retry.Timeout"};
    if (namesHelper(callee.text) || others.contains(code::pathOf(callee)))
        return true;
    return callee.kind == Kind::Member && namesHelper(loops::calleeOf(callee.children[0]).text) &&
           wordsOf(callee.text).contains(runs);
}

/// Whether `argument` is a function or a class, or options that name one as the work.
bool isWork(const SourceFile& file, const Tree& argument)
{
    static const QRegularExpression work(
        "^(task|(callable)?_?[aA]ction|operation|func|function|fn|work|callable)$");
    if (argument.kind == Kind::Keyword)
        return argument.text.contains(work) && isWork(file, argument.children[0]);
    if (argument.kind == Kind::Object)
        return std::ranges::any_of(argument.children,
                                   [&](const Tree& entry) { return isWork(file, entry); });
    return file.resolved(argument).kind == Kind::Function || argument.kind == Kind::Class;
}

/// Whether `use` decorates a function, is given one, is named for its work as `fetchWithRetry` is,
/// or makes an object that retries.
bool handsOverWork(const SourceFile& file, const Tree& use)
{
    const Tree* list = file.parentOf(use);
    const Tree* owner = list && list->kind == Kind::List ? file.parentOf(*list) : nullptr;
    if (owner && owner->kind == Kind::Function && list == &owner->children[2])
        return true;
    static const QRegularExpression rule("Backoff|Interval|Policy|Strategy|Rule|Times");
    const auto isNumber = [](const Tree& each) { return each.kind == Kind::Number; };
    static const QRegularExpression doing(
        R"(\w with (\w+ )?retr(y|ies)\d*$|^retry (a?sync|call)$)");
    const Tree& callee = loops::calleeOf(use);
    return (use.kind == Kind::Call &&
            (callee.text == u"NewRetrier" || code::pathOf(callee) == u"retry.Do" ||
             (use.children.size() > 1 && wordsOf(callee.text).contains(doing)))) ||
           (use.text == u"new" && loops::calleeOf(use).text.contains(rule) &&
            std::ranges::any_of(loops::argumentsOf(use), isNumber)) ||
           std::ranges::any_of(loops::argumentsOf(use), std::bind_front(isWork, std::cref(file)));
}

/// Whether `call` is given options with a number of retries, whatever it is called.
bool takesRetryLimit(const Tree& call)
{
    static const QRegularExpression limit("^(max_?)?(re)?tries$",
                                          QRegularExpression::CaseInsensitiveOption);
    const auto isLimit = [](const Tree& each) {
        return each.kind == Kind::Keyword && each.children[0].kind == Kind::Number &&
               each.children[0].value > 1 && each.text.contains(limit);
    };
    const auto holdsLimit = [&](const Tree& argument) {
        return isLimit(argument) ||
               (argument.kind == Kind::Object && std::ranges::any_of(argument.children, isLimit));
    };
    return std::ranges::any_of(loops::argumentsOf(call), holdsLimit) &&
           !loops::mergesEntries(code::pathOf(call.children[0]));
}

} // namespace

QList<Site> findOutsideHelpers(const SourceFile& file, const QList<Site>& known)
{
    QSet<QString> places;
    QSet<int> lines;
    QSet<int> read;
    for (const Site& site : known) {
        if (!site.source.place.isEmpty())
            places << site.source.place;
        lines << site.source.line;
        for (const int line : site.evidence)
            read << line;
    }
    QList<Site> sites;
    int coveredTo = -1;
    for (const Tree* node : file.searched()) {
        const Tree& callee = loops::calleeOf(*node);
        if ((callee.kind != Kind::Name && callee.kind != Kind::Member) ||
            node->range.start < coveredTo ||
            !(takesRetryLimit(*node) || (isHelperCallee(callee) && handsOverWork(file, *node))) ||
            !file.functionsCalled(callee).empty() || file.resolved(callee).kind == Kind::Class)
            continue;
        coveredTo = node->range.end();
        const Source source = file.sourceOf(*node);
        // A library's policy may be set up in one function and run in another.
        const bool runsKnown =
            !known.isEmpty() && !namesHelper(callee.text) && loops::ownerOf(*node) != u"Retry";
        const bool isAnother =
            takesRetryLimit(*node) && callee.text.endsWith("Retry") && !read.contains(source.line);
        if ((!isAnother && (runsKnown || places.contains(source.place))) ||
            std::ranges::any_of(std::views::iota(source.line, source.endLine + 1),
                                [&](int line) { return lines.contains(line); }))
            continue;
        const QString path = code::pathOf(callee);
        sites << Site{.source = source,
                      .reason = Tr::tr("It retries through “%1”, which is not in this file and has "
                                       "no preset.")
                                    .arg(path.isEmpty() ? callee.text : path),
                      .nearestPreset = "exponential",
                      .evidence = {source.line},
                      .helper = callee.text};
    }
    return sites;
}

bool mayHoldOutsideHelper(QByteArrayView bytes)
{
    static const QRegularExpression use(
        R"(tries(: |=)[1-9]|[@\[]\w*retr(y|ie[rs])|retr(y|ie[rs])\w*(<[^()]*>)?(\(|(\.|::)(do|run|call|exec|invoke|time|on|with)| do\b| \{ ))",
        QRegularExpression::CaseInsensitiveOption);
    static const QByteArrayMatcher stem("tr");
    static const QByteArrayMatcher backoff("ackoff(");
    if (backoff.indexIn(bytes) >= 0)
        return true;
    constexpr qsizetype reach = 48;
    for (qsizetype at = stem.indexIn(bytes); at >= 0; at = stem.indexIn(bytes, at + 1)) {
        const QByteArrayView rest = bytes.sliced(at);
        const bool followsE = at > 0 && bytes[at - 1] == 'e';
        if ((rest.startsWith("tries") ||
             (followsE && (rest.startsWith("try") || rest.startsWith("trier")))) &&
            QString::fromLatin1(bytes.first(std::min(bytes.size(), at + reach))
                                    .sliced(std::max<qsizetype>(0, at - reach)))
                .contains(use))
            return true;
    }
    return false;
}

} // namespace retryscope
