#pragma once

#include "core/import/config/placeholders.h"
#include "core/import/config/tree.h"
#include "core/import/site.h"

namespace retryscope::config {

/// A key of a file with its value. It is false if the file gives none.
struct Setting {
    QString key;
    QString text;
    int line = 0;

    explicit operator bool() const { return !text.isEmpty(); }
    /// Whether there is a value that is no placeholder.
    [[nodiscard]] bool isKnown() const;
    /// Whether the value is known, and `pattern` does not match the whole of it.
    [[nodiscard]] bool breaks(const QString& pattern) const;
    /// The value as a number, or as a duration in seconds. Undefined if it is neither.
    [[nodiscard]] double number() const;
    /// The same value under one of a preset's names.
    [[nodiscard]] Setting as(const QString& option) const { return {option, text, line}; }
    [[nodiscard]] QString quoted() const;

    bool operator==(const Setting&) const = default;
};

/// Where a file sets a retry policy, and what it says there.
struct Place {
    QString name;
    QString preset; ///< It gives the defaults, and says what each key means.
    int line = 0;
    int endLine = 0;
    Definitions definitions = {}; ///< Used only while the finder runs.
    bool hasExactKeys = false;    ///< Whether the system rejects `maxAttempts` for `MaxAttempts`.
    const Value* block = nullptr;
    /// The `block` of the place each of whose attempts runs this one whole, if there is one.
    const Value* outer = nullptr;

    QList<Setting> settings = {};       ///< Of two with the same key, the later wins.
    QMap<QString, QString> fields = {}; ///< Policy fields that no one key sets: `attempt_time`.
    QList<Remark> remarks = {};
    std::optional<Fault> problem = {};   ///< Why the policy cannot be known from the file.
    std::optional<Fault> rejection = {}; ///< Why the system would not load the file.

    /// The place of the block that `entry` holds.
    [[nodiscard]] static Place at(const MapEntry& entry, const QString& preset,
                                  const QString& name);

    [[nodiscard]] Setting read(const MapEntry& entry) const;
    [[nodiscard]] Setting read(const Value& map, const QString& key) const;

    /// Adds `setting` if it has a value. A key that the preset does not know gets a warning.
    void take(const Setting& setting);
    void takeAll(const Value& map, const QStringList& but = {});
    /// Whether `setting`, of a budget or breaker, is a placeholder. That gets a warning and the
    /// guard is left out, since the schedule can be shown without it.
    bool leavesGuardOpen(const Setting& setting);
    void assume(const QString& key, const QString& text) { take({key, text, line}); }

    void notModelled(int where, const QString& message) { remark("not-modelled", where, message); }
    void assumed(int where, const QString& message) { remark("assumed", where, message); }
    /// The system ignores or lowers `setting`. `why` says what applies instead.
    void noEffect(const Setting& setting, const QString& why);
    /// `setting` is none of `names`, of which one may be suggested.
    void unknown(const Setting& setting, const QStringList& names);
    /// Names the keys of `map`, which is around the block, that are nearly one of `names`.
    void findMisspelt(const Value& map, const QStringList& names);
    void neverRetries(int where, const QString& why) { remark("never-retries", where, why); }
    void leaveOut(int where, const QString& why);

    /// Leaves the policy out if `entry`, which should hold a block, is computed or set elsewhere.
    void requireBlock(const MapEntry& entry);

    /// The system does not load a file with `setting`, or without it if it has no value. Of several
    /// rejections the first is kept.
    void reject(const Setting& setting, const QString& rule);
    /// Rejects a known value that is not a whole number of at least `least`.
    void requireWhole(const Setting& setting, int least);
    /// Rejects a known value that is not a duration as Protocol Buffers write it in JSON.
    void requireSeconds(const Setting& setting);
    /// Rejects a known value that is not a whole number from `least` to `most`.
    void requireWithin(const Setting& setting, int least, int most);
    /// Rejects a known value that is not a duration from `least` to `most` seconds.
    void requireSecondsWithin(const Setting& setting, int least, int most);
    void requirePositive(const Setting& setting);
    void requireOneOf(const Setting& setting, const QStringList& words);

    /// Whether both give the same policy, wherever their values are written.
    [[nodiscard]] bool saysTheSameAs(const Place& other) const;

private:
    void remark(const QString& code, int where, const QString& message);
};

/// The place's preset with its settings applied, or why there is no such policy.
[[nodiscard]] Site siteAt(Place place);

} // namespace retryscope::config
