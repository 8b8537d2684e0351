#pragma once

#include "app/commands.h"

/// The content of the manual, apart from how a terminal or a man page lays it out.
namespace retryscope::cli {

/// A heading and what stands under it, in this order. Any part may be empty.
struct Topic {
    struct Item {
        QString term;
        QString meaning;
    };

    QString heading = {};
    QList<QStringList> usages = {}; ///< Each in the pieces between which a line may break.
    QString text = {};
    QList<Item> items = {};
    QList<UsageExample> examples = {}; ///< Whole command lines.
};

[[nodiscard]] QString tagline();

/// Its usage, summary, options and examples.
[[nodiscard]] Topic commandTopic(const Command& command);
[[nodiscard]] Topic usageTopic();
[[nodiscard]] Topic commandListTopic();
/// The options that start a policy, and those that change one.
[[nodiscard]] QList<Topic> policyTopics();
[[nodiscard]] Topic generalTopic();
/// The first example of each command that reads policies.
[[nodiscard]] Topic examplesTopic();

} // namespace retryscope::cli
