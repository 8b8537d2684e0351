#include "manual.h"

#include "app/topics.h"
#include "core/text/plain_text.h"

#include <QCoreApplication>
#include <QTextBoundaryFinder>

#include <algorithm>

namespace retryscope::cli {
namespace {

constexpr int lineWidth = 80;
constexpr int widestTerm = 24;

/// `text` in the pieces between which a line may break, also in Japanese, but not inside an option.
QStringList piecesOf(const QString& text)
{
    QStringList pieces;
    QTextBoundaryFinder finder(QTextBoundaryFinder::Line, text);
    for (qsizetype start = 0; finder.toNextBoundary() > 0;) {
        const qsizetype end = finder.position();
        if (end < text.size() && text[end - 1] == u'-')
            continue;
        pieces << text.mid(start, end - start);
        start = end;
    }
    return pieces;
}

/// `pieces` after `line`, going on in further lines that are indented.
QString wrapped(QString line, const QStringList& pieces, int indent)
{
    QString lines;
    for (const QString& piece : pieces) {
        if (terminalWidth(line + piece.trimmed()) > lineWidth && terminalWidth(line) > indent)
            lines += std::exchange(line, QString(indent, u' ')) + u'\n';
        line += piece;
    }
    return QString(lines + line + u'\n').replace(" \n", "\n");
}

QString itemsText(const QList<Topic::Item>& items)
{
    qsizetype column = 8;
    for (const Topic::Item& item : items)
        column = std::max(column, item.term.size() > widestTerm ? 0 : item.term.size() + 4);
    QString text;
    for (const Topic::Item& item : items) {
        QString start = "  " + item.term;
        if (item.term.size() > widestTerm)
            text += std::exchange(start, {}) + u'\n';
        text +=
            wrapped(start.leftJustified(column), piecesOf(item.meaning), static_cast<int>(column));
    }
    return text;
}

QString topicText(const Topic& topic)
{
    QStringList blocks(4);
    for (QStringList pieces : topic.usages) {
        for (QString& piece : pieces)
            piece += u' ';
        blocks[0] += wrapped("  ", pieces, 6);
    }
    if (!topic.text.isEmpty())
        blocks[1] = wrapped("  ", piecesOf(topic.text), 2);
    blocks[2] = itemsText(topic.items);
    for (const UsageExample& example : topic.examples)
        blocks[3] += "  " + example.purpose + "\n    " + example.arguments + u'\n';
    blocks.removeAll(QString());
    return topic.heading + u'\n' + blocks.join(u'\n');
}

QString helpText(const QList<Topic>& topics)
{
    QStringList texts;
    for (const Topic& topic : topics)
        texts << topicText(topic);
    return texts.join(u'\n');
}

/// One line of roff that prints `text` as it is, so that it can be copied into a shell.
QString roff(QString text)
{
    text.replace(u'\\', "\\e").replace(u'-', "\\-").replace(u'\'', "\\(aq");
    return "\\&" + text.replace(u'“', "\\(lq").replace(u'”', "\\(rq") + u'\n';
}

QString topicRoff(const Topic& topic, const QString& macro)
{
    QString page = macro + u' ' + roff(topic.heading);
    for (const QStringList& pieces : topic.usages)
        page += ".B " + roff(pieces.first()) + roff(pieces.mid(1).join(u' ')) + ".br\n";
    if (!topic.text.isEmpty())
        page += (topic.usages.isEmpty() ? "" : ".PP\n") + roff(topic.text);
    for (const Topic::Item& item : topic.items)
        page += ".TP\n.B " + roff(item.term) + roff(item.meaning);
    for (const UsageExample& example : topic.examples)
        page += ".PP\n" + roff(example.purpose) + ".RS 4\n" + roff(example.arguments) + ".RE\n";
    return page;
}

QString sectionRoff(Topic topic)
{
    topic.heading = topic.heading.toUpper();
    return topicRoff(topic, ".SH");
}

} // namespace

QString overallHelp()
{
    return "retryscope: " + tagline() + "\n\n" +
           helpText(QList{usageTopic(), commandListTopic()} + policyTopics() +
                    QList{generalTopic(), examplesTopic()});
}

QString commandHelp(const Command& command)
{
    QList<Topic> topics{commandTopic(command)};
    if (command.policies != Command::Policies::None)
        topics << policyTopics();
    return helpText(topics << generalTopic());
}

QString manPage()
{
    QString page = QString(".TH RETRYSCOPE 1 \"\" \"retryscope %1\"\n.ad l\n.nh\n")
                       .arg(QCoreApplication::applicationVersion());
    page += ".SH NAME\nretryscope \\- " + tagline() + u'\n';
    Topic synopsis = usageTopic();
    synopsis.heading = "Synopsis";
    page += sectionRoff(synopsis);
    for (const Topic& topic : policyTopics())
        page += sectionRoff(topic);
    page += sectionRoff({.heading = commandListTopic().heading});
    for (const Command& command : commands())
        page += topicRoff(commandTopic(command), ".SS");
    return page + sectionRoff(generalTopic());
}

} // namespace retryscope::cli
