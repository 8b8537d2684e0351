#include "timeout_mentions.h"

#include "core/import/source/loops/survey.h"
#include "core/import/source/positional_timeout.h"
#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

using namespace loops;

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

} // namespace

bool namesTimeout(const QString& name)
{
    static const QRegularExpression other(
        R"(^(is|has|clear|get|no|handle|raise)\b|\bon timeout|\b(error|exception|handler|id|count|message)$)");
    return name.contains("timeout", Qt::CaseInsensitive) && !wordsOf(name).contains(other);
}

bool isPlainTimeout(const QString& name)
{
    static const QRegularExpression plain(
        R"(^((request|read|recv|receive|response|socket|so|total|http|connect|connection|dial|)"
        R"(default|open|call|client|(fetch |request |get |post )?with|set|wait) )*(set)?timeout)"
        R"(( (ms|millis|milliseconds|seconds|secs?|s|global))?$)");
    return wordsOf(name).contains(plain);
}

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

bool isExpiry(const SourceFile& file, const Tree& node)
{
    static const QRegularExpression keeper(R"((^|\.)(lock|Lock|cache\.\w+)$)");
    return node.kind == Kind::Keyword && node.text == u"timeout" &&
           code::pathOf(calleeOf(*file.parentOf(node))).contains(keeper);
}

bool isSent(const SourceFile& file, const Tree& node)
{
    static const QStringList holders{"params", "json", "data", "body", "query"};
    const Tree* holder = node.kind == Kind::Keyword ? file.parentOf(*file.parentOf(node)) : nullptr;
    return holder && holder->kind == Kind::Keyword && holders.contains(holder->text);
}

bool isAbortTimer(const SourceFile& file, const Tree& node)
{
    return node.kind == Kind::Call && node.children.size() == 3 &&
           node.children[0].text == u"setTimeout" && node.children[1].kind == Kind::Function &&
           aborts(node.children[1]) && !file.textOf(node).contains("resolve");
}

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

std::optional<Constant> lengthIn(const SourceFile& file, const Tree& mention, const Tree* given)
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

} // namespace retryscope
