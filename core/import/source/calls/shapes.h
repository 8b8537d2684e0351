#pragma once

#include "core/import/code/language.h"

#include <QByteArrayView>
#include <QHash>
#include <QJsonValue>
#include <QMap>
#include <QSet>
#include <QStringList>

#include <optional>
#include <vector>

/// How each library is called, from the `calls` of the presets' data. docs/library-calls.md has the
/// format.
namespace retryscope::calls {

/// The ways in which code can name something and give it values.
enum class Form {
    Call,   ///< `f(…)`, `new T(…)`, `T{…}` or a decorator
    Method, ///< `anything.f(…)`
    Key,    ///< `k: …`
    Object, ///< An object that has the key `k`
    Tuple,  ///< Elixir's `{Module, options}`
    Member, ///< A statement of a class or file: `k …`, `k = …` or `def k`
};

/// A call, key or member that marks a site, and from which reading it starts.
struct Start {
    Form form = Form::Call;
    QString path;          ///< As it is usually written: `backoff.Retry`.
    QString name;          ///< The last part of `path`.
    QString argument = {}; ///< What its first argument must be, if anything: `Oban.Worker`.
};

/// A place where the user's own code gives the delay.
struct OwnDelay {
    QString counter; ///< The field that counts retries; empty if a parameter does.
    int first = 1;   ///< Its value for the first retry.
    QString unit;    ///< Of a plain number.
    /// What the library does to the user's delay, as a formula of `own`. Empty if it uses it as it
    /// is.
    QString formula;
    int position = 0;      ///< Of the parameter that is the counter, or that holds it.
    bool isInline = false; ///< Whether it is an expression that reads the counter, and no function.
    bool stops = false;    ///< Whether the retries end once it gives no number.
};

/// What one name in a call does.
struct Usage {
    QStringList roles = {}; ///< Of its positional arguments.
    bool repeats = false;   ///< Whether the last role is that of all further arguments.
    QString whole = {};     ///< In place of `roles`: one for the name, whatever its arguments.
    QString preset = {};    ///< The one that it selects.
    QMap<QString, QString> sets = {};
    std::optional<OwnDelay> delay = {};
    QString unit = {};  ///< Of a plain number, where that is not the unit of the option.
    QString items = {}; ///< Its arguments are calls of this, whose values make one list.
    /// `retries`, `attempts` or `deadline`: the limit that its value can lower.
    QString limits = {};
    QStringList unless = {}; ///< Settings that apply in place of `limits`, if they are given.
    QStringList peers = {};  ///< If all of these limits are given, the highest applies regardless.
    int rank = 0;            ///< Of two that set one thing the higher wins, and then the later.
    bool ends = false;       ///< What is called on its result is no setting.
    bool steps =
        false; ///< It gives the next delay of what it is called on, to the user's own loop.
    bool takesUnits = false; ///< Whether an argument can be the unit of those before it.
    bool isFree = false;     ///< What it is called on holds no settings.
    bool joins = false;      ///< Its receiver and arguments are policies, from the outermost in.
    bool adds = false;       ///< Of an operator: the waits on its two sides are added.
};

/// The roles that are not the name of a setting.
namespace role {
inline constexpr QStringView harmless = u"_";
inline constexpr QStringView holder = u"*";
inline constexpr QStringView unreadable = u"?";
inline constexpr QStringView unmodelled = u"!";
inline constexpr QStringView ignored = u"~";
inline constexpr QStringView ownDelay = u"=";
inline constexpr QStringView counter = u"#";
inline constexpr QStringView predicate = u"<";
inline constexpr QStringView fragment = u"/";

/// Whether `name` is a role that does not look at the value.
[[nodiscard]] inline bool isWhole(QStringView name)
{
    return name == harmless || name == unreadable || name == unmodelled || name == ignored ||
           name == fragment;
}
} // namespace role

/// An option that one of the project's files can set for all its sites.
struct ProjectSetting {
    QString option;
    QString fileName;
    QString pattern;            ///< A regular expression, whose first group is the value.
    bool isMeantByTrue = false; ///< Whether a site that gives the option as `true` gets it too.
};

/// How one library is called.
struct CallShape {
    QString preset;  ///< Unless a name selects another.
    QString library; ///< Its name for people.
    QString package; ///< As a lock file pins it, where another library is called alike.
    QStringList imports;
    QList<Start> starts; ///< A site that is part of an earlier one is not listed again.
    QString exported;    ///< The name of the start that a module gives by default.
    QStringList clues;   ///< With no import, a site must hold one of these names.
    QStringList needs;   ///< Any site must hold one of these, if there are any.
    QStringList around;  ///< If any, the function around a site must have one of these decorators.
    QStringList fields;  ///< Options that code can assign to, wherever the object gets to.
    QStringList overriders = {}; ///< Methods with which a class sets its own delay.
    QStringList verbs = {};      ///< Of an HTTP client: the options that can make it retry a POST.
    QString work = {};           ///< The method that a job's class is run by.
    QString mark = {};           ///< What the work must wrap a failure in, to have it retried.
    QString counter = {};        ///< What a job reads its count of runs from.
    int firstCount = 0;          ///< That count in the first run.
    QStringList requeues = {};   ///< The words with which a job schedules itself again.
    QStringList beside = {};     ///< Names that bear on a site from elsewhere in its file.
    QString inherited = {};      ///< The start of a site whose settings are the others' defaults.
    QStringList heirless = {};   ///< The starts of the sites that do not take them.
    bool warnsOfOrphans = false; ///< Whether a site is warned of if its file has no such start.
    QStringList shadows = {};    ///< Later statements that take every failure first.
    QStringList hosts = {};      ///< Calls that put a policy inside a client with a time limit.
    QString hostLimit = {};      ///< That client's type and field, as in `HttpClient.Timeout`.
    double hostSeconds = 0;      ///< Its default.
    QList<ProjectSetting> projectSettings = {}; ///< The first that is found applies.
    QMap<QString, QString> defaults;
    QHash<QString, Usage> names;
    QSet<QString> overloaded; ///< The names that `names` has with a trait, as in `wait:list`.
    QSet<QString> options;    ///< Those of every preset that it can select.
    QSet<QString> harmless;   ///< Likewise.
    QJsonValue assumption;    ///< The text of a warning for every site, in each language.
    bool isOpen = false;      ///< Whether its calls are chained with others that are not about it.
};

/// Reads the presets' data when first called. Any thread may call it.
[[nodiscard]] const std::vector<CallShape>& shapesFor(const code::Language& language);

/// Whether `text` has the words that a site of some shape needs.
[[nodiscard]] bool hasWordsOfShape(QByteArrayView text, const code::Language& language);

} // namespace retryscope::calls
