#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <optional>

namespace retryscope::cli {

struct Option;
struct Request;

struct UsageExample {
    QString purpose;
    QString arguments; ///< What follows the command's name.
};

/// A command, with the options that it takes by name. Any other option is refused.
struct Command {
    enum class Policies { None, One, Several };

    QString name;
    QString summary;
    Status (*run)(const Request&) = nullptr;
    Policies policies = Policies::Several;
    QStringList required = {};
    QStringList oneOf = {}; ///< Exactly one of these is needed.
    QStringList optional = {};
    bool draws = false;
    bool takesPaths = false;
    bool writesSarif = false;
    /// In place of `run`, for a command that passes or fails. It sees linked policies as their
    /// files have them now.
    Result<bool> (*test)(const Request&) = nullptr;

    QList<UsageExample> examples = {};

    [[nodiscard]] QStringList options() const { return required + oneOf + optional; }
    [[nodiscard]] bool takes(const Option& option) const;
};

/// With their texts in the current language.
[[nodiscard]] QList<Command> commands();

[[nodiscard]] std::optional<Command> findCommand(const QString& name);

} // namespace retryscope::cli
