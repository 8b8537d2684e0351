#include "vocabulary.h"

#include "core/text/name_words.h"

#include <algorithm>

namespace retryscope::loops {
namespace {

const char* patternOf(Word word)
{
    switch (word) {
    case Word::Sleep:
        return R"(^(?!get |set |is |should |calc|compute|next |with |max |min )(\w+ )*(u|m|nano)?sleep)"
               R"((?! (time|duration|interval|until)$)\b|^park nanos$)";
    case Word::Wait:
        return R"(^(async |do |safe |p )?(delay|wait|pause|snooze|nap|timeout|wait one))"
               R"(( (async|for|ms|millis|seconds|secs|for timeout|with \w+|or \w+|ctx|context))?$)";
    case Word::Backoff:
        return R"(^(do |apply |exponential |wait |wait for |wait with )?(backoff|back off)( async| wait)?$|)"
               R"(^(wait|delay|pause) (before|for|until|between|to) (next|retr|attempt|reconn))";
    case Word::Timer:
        return "^(set timeout|after func|send after|call later|schedule|post delayed)$";
    case Word::Delay:
        return R"(\b(delay|backoff|back off|jitter(ed)?|interval|wait|sleep|pause|duration|timeout|)"
               R"(deadline|elapsed|remaining|now|cooldown|rand(om)?|millis|ms|seconds|next|)"
               R"(milliseconds|secs|retry time)\b)";
    case Word::Delays:
        return R"(\b(delays|backoffs?|intervals|waits|sleeps|pauses|schedule|timeouts|durations|)"
               R"(retries|attempts|tries)\b)";
    case Word::Quiet:
        return R"(^(log\w*|trace|debug|info|warn|warning|error|exception|[efs]?print(f|ln)?|puts|echo|)"
               R"((debug|info|warn|warning|error|trace)[fw]|write line|format|str|repr|string|)"
               R"(to string|to s|inspect|len|isinstance|nameof|print stack trace|interrupt|clear timeout|)"
               R"(cancel|dispose|unref|resolve|reject|emit|notify)$|^log |^on retry)";
    case Word::Logger:
        return R"(\b(log|logger|logging|logrus|slog|klog|glog|zap|console|fmt|tracing|metrics?|)"
               R"(stats|statsd|span|stderr|stdout|errors)$)";
    case Word::Stopped:
        return R"(\b(cancell?ed|cancellation requested|aborted|interrupted|closed|closing|stopped|)"
               R"(stopping|stop|stop requested|shutdown|shutting down|disposed?|destroyed|)"
               R"(terminated|terminating|killed|quit|exiting|should exit|is set|unmounted)$)";
    case Word::Running:
        return R"(^(is |keep |should )?(running|run|going|active|mounted|started|reconnect)$)";
    case Word::Signal:
        return R"(\b(ctx|context|signal|token|ct|cts|stop\w*|shutdown|cancel\w*|quit|done|exit|)"
               R"(clos\w+|event|evt|abort\w*|interrupt\w*|terminat\w+)\b)";
    case Word::Failure:
        return R"(\b(err|errs|errno|error|errors|exc|exception|fail|failed|failure)\d?\b|^(e|ex)$|)"
               R"(^\w+err$)";
    case Word::Transient:
        return R"(\b(retry|retr[iy]able|transient|temporary|recoverable|busy|locked|throttled|)"
               R"(unavailable|timeout|timed out|conflict|too many requests|rate limit(ed)?)\b)";
    case Word::Success:
        return R"(\b(ok|success|successful|succeeded)\b)";
    case Word::Ready:
        return R"(\b(ready|connected|healthy|done|acquired|complete|completed|finished|available|)"
               R"(reachable|exists?|found|up|some|present|valid|sent|delivered)\b)";
    case Word::Paging:
        return R"(\b(more|next|cursor|pages?|empty|length|len|size|eof|truncated|continuation|)"
               R"(marker|items|rows|records|batch|messages|results|entries|tokens)\b)";
    case Word::Position:
        return R"(\b(page|offset|cursor|batch|chunk|skip|pos|position|port)\b)";
    case Word::Status:
        return R"(\b(status|code|rc|returncode|retcode|ret|exitcode)\b)";
    case Word::Judge:
        return R"(\b(should|can|may|allow|allows|is|has|must|will|try|check) (\w+ )?(retry|retries|again|)"
               R"(continue|attempts?|time)\b|\b(exceed\w*|expired?|exhausted|give up|bail|ongoing|)"
               R"(timed ?out|reached|deadline|remaining|next back ?off|last attempt)\b|^(next|retry|continue)$)";
    case Word::Limit:
        return R"(\b(attempts?|retry|retries|tries|limit|max|deadline|timeout|elapsed|budget|)"
               R"(until|now|expiry|cutoff|)"
               R"(increment|decrement)\b)";
    case Word::Retry:
        return R"(\b(attempts?|retry|retries|retrying|retried|try|tries|(re)?trycount|reconnect\w*|backoff)\b)";
    case Word::Count:
        return R"(\b(attempts?|retry|retries|tries|try(?= ?count)))"
               R"(( ?(count|counter|times|left|remaining|limit|num|number|max))?$)";
    case Word::Contend:
        return R"(\b(try|f?lockf?|acquire|connect|connection|ping|reachable|dial|open|bind|send|healthy)\b)";
    case Word::Lasting:
        return R"(\b((re)?connect|subscribe|listen|stream|serve|consume|tunnel)\b)";
    case Word::Limiter:
        return R"(^(throttle|pace|(apply |enforce |respect )?rate limit)\b)";
    case Word::Lost:
        return R"(^(on ?)?(close|closed|error|fail|failure|disconnect|disconnected|end|exit|)"
               R"(timeout|catch|connect error)$)";
    case Word::Abort:
        return R"(^(abort|reject|rej|cancel|destroy|kill|terminate)$)";
    case Word::Setting:
        return R"(^(getenv|env|fetch|get|pop|getattr|get (env|int|integer|long|double|property|)"
               R"(value|duration|or default|or else|value or default)|or else|unwrap or|)"
               R"(compile env|config)$)";
    case Word::Change:
        return "^(push|append|add|shift|unshift|pop|popleft|remove|poll|dequeue|insert|clear)$";
    }
    return "";
}

} // namespace

QString bareName(const QString& path)
{
    qsizetype start = path.lastIndexOf(u'.') + 1;
    while (start < path.size() && (path[start] == u'$' || path[start] == u'@'))
        ++start;
    return path.sliced(start);
}

bool catchesType(const Tree& handler, const QString& thrown)
{
    static const QStringList all{"Exception", "StandardError", "Throwable", "BaseException"};
    static const QStringList unchecked{"IllegalStateException", "IllegalArgumentException",
                                       "UncheckedIOException"};
    const std::vector<Tree>& types = handler.children[0].children;
    return types.empty() || std::ranges::any_of(types, [&](const Tree& type) {
               return type.text == thrown ||
                      (type.text == u"RuntimeException" && unchecked.contains(thrown)) ||
                      all.contains(type.text);
           });
}

bool isRequest(const Tree& node)
{
    static const QStringList names{"get", "post", "put", "patch", "delete", "head", "request"};
    return node.kind == Kind::Call && names.contains(node.children[0].text);
}

bool isSelfName(const QString& name)
{
    static const QStringList names{"self", "this", "$this", "cls", "Self", "static", "__MODULE__"};
    return names.contains(name);
}

bool needsNoDeclaring(const code::Language& language)
{
    return language.optionalBrackets || language.id == u"python" || language.id == u"php";
}

bool omitsSelf(const code::Language& language)
{
    return language.id == u"java" || language.id == u"csharp";
}

bool takesArguments(const Tree& function, const Tree& call, const code::Language& language)
{
    if (!omitsSelf(language) && language.id != u"elixir")
        return true;
    const std::vector<Tree>& parameters = function.children[0].children;
    const auto isKeyword = [](const Tree& each) { return each.kind == Kind::Keyword; };
    qsizetype given = call.kind == Kind::Call ? std::ssize(call.children) - 1 : 0;
    // Elixir's trailing keywords are one list.
    if (!omitsSelf(language) && std::ranges::any_of(call.children, isKeyword))
        given -= std::ranges::count_if(call.children, isKeyword) - 1;
    qsizetype needed = 0;
    for (const Tree& parameter : parameters) {
        if (parameter.children[1].kind == Kind::Spread)
            return given >= needed;
        needed += parameter.children[0].kind == Kind::Empty ? 1 : 0;
    }
    return given >= needed && given <= std::ssize(parameters);
}

bool sounds(Word word, const QString& name)
{
    constexpr int kinds = static_cast<int>(Word::Change) + 1;
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> all;
        all.reserve(kinds);
        for (int each = 0; each < kinds; ++each)
            all.emplace_back(patternOf(static_cast<Word>(each)));
        return all;
    }();
    // The same few names are asked about on every path through a loop.
    constexpr int mostRemembered = 20'000;
    thread_local QHash<std::pair<int, QString>, bool> answers;
    const std::pair question(static_cast<int>(word), name);
    if (const auto known = answers.constFind(question); known != answers.cend())
        return *known;
    if (answers.size() > mostRemembered)
        answers.clear();
    constexpr int longestName = 100;
    return answers[question] = wordsOf(name.right(longestName)).contains(patterns[question.first]);
}

const Tree* injectedSetting(const Tree& annotation)
{
    const bool isValue = annotation.kind == Kind::Call && annotation.children.size() == 2 &&
                         annotation.children[0].kind == Kind::Name &&
                         annotation.children[0].text == u"Value";
    if (!isValue)
        return nullptr;
    const Tree& argument = annotation.children[1];
    return argument.kind == Kind::Keyword ? argument.children.data() : &argument;
}

bool namesRetries(const Tree& tree)
{
    return std::ranges::any_of(code::nodesOf(tree), [](const Tree* each) {
        return (each->kind == Kind::Name || each->kind == Kind::Member ||
                each->kind == Kind::Parameter) &&
               sounds(Word::Count, each->text);
    });
}

bool limitsTime(const QString& path)
{
    static const QRegularExpression names(
        R"((^|\.)(WithTimeout(Cause)?|WithDeadline|AbortSignal\.timeout|wait_for|asyncio\.timeout|)"
        R"(async_timeout\.timeout|fail_after|move_on_after|Timeout\.timeout|time\.timeout|^timeout|)"
        R"(CancelAfter|CancellationTokenSource|WaitAsync|orTimeout|Task\.(yield|await)|recv_timeout)$)");
    return path.contains(names);
}

QString variableName(const Tree& use)
{
    return bareName(use.kind == Tree::Kind::Index ? use.children[1].text : use.text);
}

bool mergesEntries(const QString& path)
{
    return path == u"Object.assign" || path.endsWith(".update") || path.endsWith(".merge!");
}

std::optional<double> unitRatioInName(const QString& path)
{
    static const QHash<QString, double> milliseconds{
        {"MS", 1},        {"MILLIS", 1},   {"MILLISECONDS", 1}, {"SECOND", 1e3},
        {"SECONDS", 1e3}, {"MINUTE", 6e4}, {"MINUTES", 6e4},    {"HOUR", 3.6e6}};
    const QStringList units = path.section(u'.', -1).split("_PER_");
    if (units.size() != 2 || !milliseconds.contains(units[0]) ||
        milliseconds.value(units[1]) <= milliseconds[units[0]])
        return {};
    return milliseconds[units[1]] / milliseconds[units[0]];
}

QString messageTag(const Tree& message)
{
    const Tree& first =
        message.kind == Kind::List && !message.children.empty() ? message.children[0] : message;
    return first.kind == Kind::Text ? first.text : QString();
}

bool isErlangs(const Tree& send)
{
    const Tree& callee = send.children[0];
    return callee.text == u"send_after" && !callee.children.empty() &&
           (callee.children[0].text.endsWith("erlang") ||
            callee.children[0].text.endsWith("timer"));
}

const Tree& messageOf(const Tree& send)
{
    return isErlangs(send) ? send.children.back() : send.children[2];
}

bool speaksOfRetrying(const QString& text)
{
    static const QRegularExpression again(R"(retry|(try|check)\w* again|re-?check|reconnect)",
                                          QRegularExpression::CaseInsensitiveOption);
    return text.contains(again);
}

std::optional<double> clockTicks(const QString& path, const code::Language& language)
{
    static const QRegularExpression clock(
        R"((?:^|\.)(?:(Date\.now|performance\.now|currentTimeMillis|TickCount(?:64)?|)"
        R"(elapsedRealtime|time\.milliseconds|uptimeMillis|[cC]lock\.millis)|(nanoTime|(?:time|monotonic|perf_counter)_ns|hrtime(?:\.bigint)?)|)"
        R"((time\.time|loop\.time|get_(?:event|running)_loop\.time|monotonic|perf_counter|)"
        R"(process\.uptime|microtime|clock_gettime|default_timer|^time)|((?:utc|Utc)?[nN]ow|Time\.current|utc_now|)"
        R"(Stopwatch\.(?:StartNew|createStarted)))$)");
    const QRegularExpressionMatch match = clock.match(path);
    if (!match.hasMatch() || (path == u"now" && language.id != u"php"))
        return {};
    constexpr double ticks[] = {1e3, 1e9, 1, 0};
    return ticks[match.lastCapturedIndex() - 1];
}

} // namespace retryscope::loops
