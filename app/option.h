#pragma once

#include "core/base/result.h"
#include "core/import/code/translate.h"
#include "core/workspace/storage.h"

#include <QList>

#include <functional>

/// The one definition of the options. Parsing, `--help` and the man page all read it.
namespace retryscope::cli {

struct Request;

/// How the text of a policy is to be read.
struct Hints {
    CodeRequest code;
    QString only; ///< The name of the one policy to keep.
};

struct Option {
    /// Starts a policy, or several.
    using Source = Result<OpenedFile> (*)(const QString& value, const Hints& hints);
    /// Says how the text of a policy is to be read.
    using Hint = std::function<Status(Hints&, const QString& value)>;
    /// Changes a policy.
    using Change = std::function<Status(Policy&, const QString& value)>;
    /// Belongs to the command.
    using Setting = std::function<Status(Request&, const QString& value)>;

    QString name;
    QString value; ///< What its value is called in the help; empty if it takes none.
    QString help;
    /// Empty for options such as `--help`, which are handled before any command runs.
    std::variant<std::monostate, Source, Hint, Change, Setting> action = {};
    QString letter = {};

    template <typename Action>
    [[nodiscard]] bool is() const
    {
        return std::holds_alternative<Action>(action);
    }
    [[nodiscard]] bool concernsPolicy() const { return is<Source>() || is<Hint>() || is<Change>(); }
    /// `-o FILE`, `--difference`
    [[nodiscard]] QString usage() const;
};

/// An option as it stands on the command line.
struct GivenOption {
    Option option;
    QString value;

    /// Runs the option's action on `target`. An error is led by the option's name.
    template <typename Target>
    Status applyTo(Target& target) const
    {
        const Status status =
            std::get<std::function<Status(Target&, const QString&)>>(option.action)(target, value);
        return status ? status : status.error().in("--" + option.name);
    }
};

// With their help in the current language.
[[nodiscard]] QList<Option> policyOptions();
/// In the order in which they take effect, whatever order they are given in.
[[nodiscard]] QList<Option> commandOptions();
[[nodiscard]] QList<Option> generalOptions();
[[nodiscard]] QList<Option> allOptions();

} // namespace retryscope::cli
