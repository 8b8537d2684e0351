#include "topics.h"

#include "app/option.h"
#include "core/base/tr.h"

#include <algorithm>

namespace retryscope::cli {
namespace {

Topic::Item itemOf(const Option& option)
{
    Option spelledOut = option;
    spelledOut.letter.clear();
    const QString letter = option.letter.isEmpty() ? QString() : u'-' + option.letter + ", ";
    return {letter + spelledOut.usage(), option.help};
}

QList<Option> optionsNamed(const QStringList& names)
{
    const QList<Option> all = commandOptions();
    QList<Option> options;
    for (const QString& name : names)
        options << *std::ranges::find(all, name, &Option::name);
    return options;
}

/// The command with all that it cannot do without.
QStringList shortUsage(const Command& command)
{
    QStringList pieces{"retryscope " + command.name};
    if (command.policies != Command::Policies::None)
        pieces << (command.policies == Command::Policies::One ? "POLICY" : "POLICY...");
    if (command.takesPaths)
        pieces << "PATH...";
    for (const Option& option : optionsNamed(command.required))
        pieces << option.usage();
    QStringList choices;
    for (const Option& option : optionsNamed(command.oneOf))
        choices << option.usage();
    if (!choices.isEmpty())
        pieces << u'(' + choices.join(" | ") + u')';
    return pieces;
}

QList<UsageExample> examplesOf(const Command& command)
{
    QList<UsageExample> examples = command.examples;
    for (UsageExample& example : examples)
        example.arguments.prepend("retryscope " + command.name + u' ');
    return examples;
}

} // namespace

QString tagline()
{
    return Tr::tr("shows what a retry policy really does");
}

Topic commandTopic(const Command& command)
{
    Topic topic{.heading = command.name,
                .usages = {shortUsage(command)},
                .text = command.summary,
                .examples = examplesOf(command)};
    for (const Option& option : optionsNamed(command.optional))
        topic.usages.first() << u'[' + option.usage() + u']';
    for (const Option& option : optionsNamed(command.options()))
        topic.items << itemOf(option);
    return topic;
}

Topic usageTopic()
{
    Topic topic{.heading = Tr::tr("Usage"),
                .usages = {{"retryscope", "[FILE]"}},
                .text = Tr::tr("Without a command it opens the window, on a workspace, a file or a "
                               "folder if one is given. Nothing else needs a display.")};
    for (const Command& command : commands())
        topic.usages << shortUsage(command);
    return topic;
}

Topic commandListTopic()
{
    Topic topic{.heading = Tr::tr("Commands"),
                .text = Tr::tr("“retryscope COMMAND --help” lists a command's options.")};
    for (const Command& command : commands())
        topic.items << Topic::Item{command.name, command.summary};
    return topic;
}

QList<Topic> policyTopics()
{
    Topic sources{.heading = Tr::tr("Policies"),
                  .text = Tr::tr("A POLICY starts with one of these options.")};
    Topic changes{.heading = Tr::tr("Changing a policy"),
                  .text = Tr::tr("After a policy these options change that one; before any policy "
                                 "they change all. A duration D reads 250ms, 1.5s or 2h30m, and a "
                                 "bare number is in seconds.")};
    for (const Option& option : policyOptions())
        (option.is<Option::Source>() ? sources : changes).items << itemOf(option);
    return {sources, changes};
}

Topic generalTopic()
{
    Topic topic{.heading = Tr::tr("Every command"),
                .text = Tr::tr("Results go to standard output, warnings and errors to standard "
                               "error. The exit status is 0 on success, 2 for bad usage or input, "
                               "3 for a failed check, and 1 for any other failure.")};
    for (const Option& option : generalOptions())
        topic.items << itemOf(option);
    return topic;
}

Topic examplesTopic()
{
    Topic topic{.heading = Tr::tr("Examples")};
    for (const Command& command : commands()) {
        if (command.policies != Command::Policies::None || command.takesPaths)
            topic.examples << examplesOf(command).first();
    }
    return topic;
}

} // namespace retryscope::cli
