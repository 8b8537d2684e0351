#pragma once

#include <QString>

#include <utility>
#include <variant>

namespace retryscope {

/// A stretch of the text that was read, in UTF-16 units.
struct TextRange {
    int start = -1;
    int length = 0;

    [[nodiscard]] bool isValid() const { return start >= 0; }
    [[nodiscard]] int end() const { return start + length; }
    [[nodiscard]] TextRange through(TextRange last) const { return {start, last.end() - start}; }
    bool operator==(const TextRange&) const = default;
};

struct Error {
    enum class Kind {
        Input,         ///< The user can mend it by giving something else.
        UnknownName,   ///< `range` holds a name that the formula does not define.
        NoValue,       ///< `range` holds a parameter that has no value yet.
        System,        ///< A full disk, a read-only folder.
        Cancelled,     ///< The caller asked to stop.
        NeedsSampling, ///< The engine cannot be exact, and will try again by sampling.
    };

    QString message; ///< Whole sentences of plain text that name the cause.
    TextRange range = {};
    Kind kind = Kind::Input;
    QString suggestion = {}; ///< Text that would probably be right in place of `range`.

    [[nodiscard]] static Error cancelled() { return {.kind = Kind::Cancelled}; }

    /// The same error, led by where it happened.
    [[nodiscard]] Error in(const QString& place) const
    {
        return {place + ": " + message, range, kind, suggestion};
    }
};

/// A value, or the reason that there is none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : m_state(std::move(value)) {}
    Result(Error error) : m_state(std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T& operator*() { return std::get<0>(m_state); }
    const T& operator*() const { return std::get<0>(m_state); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    [[nodiscard]] const Error& error() const { return std::get<1>(m_state); }

private:
    std::variant<T, Error> m_state;
};

/// The outcome of work that gives no value: `return done;` or an Error.
using Status = Result<std::monostate>;
inline constexpr std::monostate done;

} // namespace retryscope

/// Passes on the error of a Result or a Status, if it holds one, by returning it.
#define RETURN_IF_ERROR(...)                                                                       \
    do {                                                                                           \
        if (const auto& checkedResult = (__VA_ARGS__); !checkedResult)                             \
            return checkedResult.error();                                                          \
    } while (false)
