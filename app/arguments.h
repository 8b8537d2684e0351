#pragma once

#include "app/commands.h"
#include "app/option.h"
#include "app/request.h"

namespace retryscope::cli {

/// A command line, taken apart but not yet checked. Making one needs no application.
struct Arguments {
    /// `line` starts with the program's name.
    explicit Arguments(const QStringList& line);

    /// The last value given for an option; nothing if it is not there.
    [[nodiscard]] std::optional<QString> value(const QString& name) const;

    /// Fails on an option that does not exist, or that lacks its value.
    Status checkSyntax() const;

    QStringList words; ///< Those that belong to no option: a command or a file.
    QList<GivenOption> options;

private:
    QStringList m_unknown;
    QString m_problem;
};

/// Refuses what `command` does not take, asks for what it needs, and reads every value.
Result<Request> readRequest(const Command& command, const Arguments& arguments);

} // namespace retryscope::cli
