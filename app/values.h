#pragma once

#include "core/base/result.h"
#include "core/text/choices.h"

#include <QSize>
#include <QStringList>

#include <optional>

/// Reading the kinds of value that only the command line has.
namespace retryscope::cli {

/// `1600x900`
Result<QSize> parseSize(const QString& text);

/// The ids of the table's columns, from a list of ids, halves of ids (`delay`, `p95`) or `all`.
Result<QStringList> parseColumns(const QString& text);

struct Assignment {
    QString name;
    QString value;
};

/// `NAME=VALUE`
Result<Assignment> parseAssignment(const QString& text);

/// `message`, followed by the one of `names` that `typo` most likely meant, if any.
[[nodiscard]] Error suggesting(const QString& message, const QString& typo,
                               const QStringList& names);

/// Puts a value that was read into `target`, as the type of `target`.
template <typename Target, typename Value>
Status store(Target& target, const Result<Value>& value)
{
    RETURN_IF_ERROR(value);
    target = static_cast<Target>(*value);
    return done;
}

template <typename Target, typename Value>
Status store(std::optional<Target>& target, const Result<Value>& value)
{
    return store(target.emplace(), value);
}

} // namespace retryscope::cli
