#pragma once

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/result.h"

#include <QJsonObject>
#include <QList>
#include <QStringList>

#include <algorithm>
#include <cmath>
#include <optional>
#include <type_traits>
#include <variant>

/// A setting described once, as a row of a table. Files, options, the window's controls and cache
/// keys are all made from such tables.
namespace retryscope {

/// A list of counts, or else a number: seconds, the index of a choice, 1 or 0 for a switch.
/// Infinity stands for no value.
using FieldValue = std::variant<double, QList<int>>;

/// What a field is called and what it can hold. Text for people is untranslated, for `Tr::tr`.
struct FieldSpec {
    enum class Kind { Duration, Whole, Number, Share, Switch, Choice, Counts };

    struct Choice {
        const char* word; ///< In files and options.
        const char* label;
        const char* help = nullptr;
    };

    const char* key = nullptr;    ///< In JSON.
    const char* option = nullptr; ///< On the command line.
    const char* label = nullptr;
    const char* help = nullptr;
    Kind kind = Kind::Duration;
    double least = 0;
    double most = limits::seconds;
    const char* none = nullptr; ///< The word for no value; null where there must be one.
    double low = 0;             ///< A slider's range.
    double high = 0;
    QList<Choice> choices = {};

    /// The value that `text` spells, as people type it.
    Result<FieldValue> parse(const QString& text) const;
    /// The value as `parse` reads it back, in the current language.
    [[nodiscard]] QString text(const FieldValue& value) const;
    /// What `parse` takes, for the help: `D|none`.
    [[nodiscard]] QString syntax() const;
    Status check(const FieldValue& value) const;
    Result<FieldValue> fromJson(const QJsonValue& json) const;
    /// "No value" is written as null only if the default, `usual`, is no value too, because null
    /// reads back as the default.
    [[nodiscard]] QJsonValue toJson(const FieldValue& value, const FieldValue& usual) const;
};

/// One member of an `Owner`, whose default is that of `Owner{}`.
template <typename Owner>
struct Field : FieldSpec {
    FieldValue (*get)(const Owner&) = nullptr;
    void (*set)(Owner&, const FieldValue&) = nullptr;

    /// For any kind but Counts.
    [[nodiscard]] double number(const Owner& owner) const { return std::get<double>(get(owner)); }
    [[nodiscard]] bool isDefault(const Owner& owner) const { return get(owner) == get(Owner{}); }
    [[nodiscard]] QJsonValue json(const Owner& owner) const
    {
        return toJson(get(owner), get(Owner{}));
    }

    /// Leaves `owner` as it was if `typed` is refused.
    Status read(Owner& owner, const QString& typed) const
    {
        const Result<FieldValue> value = parse(typed);
        RETURN_IF_ERROR(value);
        set(owner, *value);
        return done;
    }
};

namespace field_members {

template <typename T>
FieldValue valueOf(const T& member)
{
    if constexpr (std::is_same_v<T, QList<int>>)
        return member;
    else if constexpr (requires { member.has_value(); })
        return member ? static_cast<double>(*member) : infinity;
    else if constexpr (std::is_enum_v<T>)
        return static_cast<double>(static_cast<int>(member));
    else
        return static_cast<double>(member);
}

template <typename T>
void assign(T& member, const FieldValue& value)
{
    if constexpr (std::is_same_v<T, QList<int>>) {
        member = std::get<T>(value);
    } else if constexpr (requires { member.has_value(); }) {
        member.reset();
        if (std::isfinite(std::get<double>(value)))
            assign(member.emplace(), value);
    } else if constexpr (std::is_enum_v<T>) {
        member = static_cast<T>(static_cast<int>(std::get<double>(value)));
    } else {
        member = static_cast<T>(std::get<double>(value));
    }
}

} // namespace field_members

/// The field that is the member at the end of `path`, as in `&Policy::deadline`.
template <typename Owner, auto... path>
[[nodiscard]] Field<Owner> makeField(const FieldSpec& spec)
{
    return {spec, [](const Owner& owner) { return field_members::valueOf((owner.*....*path)); },
            [](Owner& owner, const FieldValue& value) {
                field_members::assign((owner.*....*path), value);
            }};
}

/// Null if no field has `key`.
template <typename Owner>
[[nodiscard]] const Field<Owner>* findField(const QList<Field<Owner>>& fields, const QString& key)
{
    const auto found = std::ranges::find_if(
        fields, [&](const FieldSpec& field) { return key == QLatin1String(field.key); });
    return found == fields.end() ? nullptr : &*found;
}

template <typename Owner>
void writeFields(QJsonObject& json, const QList<Field<Owner>>& fields, const Owner& owner)
{
    for (const Field<Owner>& field : fields)
        json[QLatin1String(field.key)] = field.json(owner);
}

/// A field that is missing or null stays as it is. A wrong one is recorded in `json`.
template <typename Owner>
void readFields(JsonFields& json, const QList<Field<Owner>>& fields, Owner& owner)
{
    for (const Field<Owner>& field : fields) {
        if (!json.has(field.key))
            continue;
        if (const Result<FieldValue> value = field.fromJson(json.value(field.key)))
            field.set(owner, *value);
        else
            json.fail(field.key, value.error().message);
    }
}

/// Fails, naming the field, at the first whose value is out of range.
template <typename Owner>
Status checkFields(const QList<Field<Owner>>& fields, const Owner& owner)
{
    for (const Field<Owner>& field : fields) {
        if (const Status status = field.check(field.get(owner)); !status)
            return status.error().in(field.key);
    }
    return done;
}

} // namespace retryscope
