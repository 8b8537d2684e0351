#pragma once

#include "core/import/code/tree.h"
#include "core/policy/policy.h"

#include <memory>
#include <span>

namespace retryscope {

/// What an expression gives, as far as its file tells.
struct Constant {
    enum class Kind {
        Number,   ///< `value`, a plain number in the code's own unit
        Duration, ///< `value`, in seconds
        Boolean,  ///< `value` is 0 or 1.
        Text,     ///< A string, symbol or atom: `text`
        Null,
        List,    ///< `items`
        Missing, ///< It needs the names in `missing`, whose values are not in the file.
        Other,   ///< An object, a function, a random draw or something not understood: `text` may
                 ///< say why.
    };

    Kind kind = Kind::Other;
    double value = 0;
    QString text = {};
    std::vector<Constant> items = {};
    QStringList missing = {};
    QList<int> lines = {}; ///< Of the definitions that were followed.
    /// `assumed`, where it is the default of something that can be set outside the file.
    QList<Remark> remarks = {};
};

/// What a library hands to a callback that computes the delay.
struct Callback {
    /// Each counter's first value, by the parameter's position from 0, or by its position and a
    /// member's path: `0`, `1.attempt_number`. Other parameters stand for the failure.
    QMap<QString, int> counters;
    double unit = 1;    ///< The seconds that one of a plain number counts.
    bool stops = false; ///< Whether a result that is no number ends the retries.
};

/// A name that an import brings in.
struct ImportedName {
    QString module;
    QString local;  ///< Empty if only the module is loaded, and `*` for all that it holds.
    QString member; ///< What `local` stands for in the module; empty for the module itself.
    int line = 0;
};

/// A parsed file, and what its names mean. Copies are cheap and share the tree, whose nodes keep
/// their addresses. Every Tree given to it must be one of its own. Any thread may use it.
class SourceFile {
public:
    using Tree = code::Tree;
    using Nodes = std::vector<const Tree*>;

    /// Fails where code::parseFile() does.
    static Result<SourceFile> parse(const QString& text, const code::Language& language);

    /// A use of a name, and its definition in another file.
    using Link = std::pair<const Tree*, const Tree*>;
    /// The first of `files`, with the others' text and nodes after its own. Each keeps its own
    /// scope, and sees of the others only what `links`, which are among their nodes, lead to.
    [[nodiscard]] static SourceFile join(const std::vector<SourceFile>& files,
                                         const QList<Link>& links);
    /// A view in which the functions that `call` reaches have only the callers on that path.
    [[nodiscard]] SourceFile enteredBy(const Tree& call) const;

    [[nodiscard]] const QString& text() const;
    [[nodiscard]] const code::Language& language() const;
    [[nodiscard]] const Tree& root() const;
    /// Every node, in the order of the text.
    [[nodiscard]] const Nodes& nodes() const;
    /// The nodes in which sites are looked for: the first file's, or those that enteredBy()
    /// reached.
    [[nodiscard]] std::span<const Tree* const> searched() const;
    /// Whether the two are from the same one of the files that were joined.
    [[nodiscard]] bool isBeside(const Tree& node, const Tree& other) const;
    /// Whether `use` is defined in another of the joined files.
    [[nodiscard]] bool isLinked(const Tree& use) const;
    /// The first file's imports, or after enteredBy() those of the file that was called into.
    [[nodiscard]] const QList<ImportedName>& imports() const;

    [[nodiscard]] QString textOf(const Tree& node) const;
    /// Counted from 1.
    [[nodiscard]] int lineOf(const Tree& node) const;
    /// Null for the root.
    [[nodiscard]] const Tree* parentOf(const Tree& node) const;
    /// The nearest node of that kind above `node`, or null.
    [[nodiscard]] const Tree* enclosing(const Tree& node, code::Kind kind) const;
    /// A function's own name, or that of the variable, field or key that holds it.
    [[nodiscard]] QString nameOf(const Tree& function) const;
    /// `Client#resilient`, `Client`, `main`; empty at the top of the file.
    [[nodiscard]] QString placeOf(const Tree& node) const;
    /// The place and lines of `node`, without a path.
    [[nodiscard]] Source sourceOf(const Tree& node) const;

    /// The path of a name or member with its first part replaced by what was imported under it:
    /// `tenacity.retry` for `tn.retry`. Any other path is as code::pathOf() gives it.
    [[nodiscard]] QString importedPath(const Tree& use) const;
    /// Whether `owner` is `self`, `this`, Go's receiver or their like.
    [[nodiscard]] bool isSelf(const Tree& owner) const;
    /// Whether a scope around the Name `name` has something so called, with a known value or not.
    [[nodiscard]] bool isDeclared(const Tree& name) const;
    /// What gives the name, field or member `use` its value: the expression assigned to it, a
    /// caller's argument, a default, a Function or a Class. Null if the file does not tell, or if
    /// its callers differ. It is one step: the result may be a name again.
    [[nodiscard]] const Tree* definitionOf(const Tree& use) const;
    /// `expression`, with definitionOf() followed as far as it goes.
    [[nodiscard]] const Tree& resolved(const Tree& expression) const;
    /// The functions of this file that `callee` names: several for overloads and clauses.
    [[nodiscard]] Nodes functionsCalled(const Tree& callee) const;
    /// The calls of `function` in this file, from outside it. A constructor's are `new T(…)` and
    /// its like. A call without brackets is a Name or Member.
    [[nodiscard]] Nodes callersOf(const Tree& function) const;
    /// The argument that `call` gives to the Parameter `parameter`, or null.
    [[nodiscard]] const Tree* argumentFor(const Tree& parameter, const Tree& call) const;
    /// The Assign, Declare, Parameter, Keyword, Function and Class nodes that give a value to
    /// something called `name`, without `$`, `@` or an owner, in the order of the text.
    [[nodiscard]] const Nodes& definitionsNamed(const QString& name) const;

    /// The value of `expression` where it stands, through constants, fields and helpers.
    [[nodiscard]] Constant constantOf(const Tree& expression) const;
    /// The formula and parameters of the delay that `function` returns. It is a Function, or an
    /// expression that names one. A value from outside the file is a parameter without a value.
    /// A branch on the failure takes the path where it holds no hint, and leaves a remark.
    /// Its `retries` are those that a callback which `stops` allows.
    [[nodiscard]] Result<Policy> delayOf(const Tree& function, const Callback& callback) const;

private:
    struct Index;
    struct Entry;
    explicit SourceFile(std::shared_ptr<const Index> index) : m_index(std::move(index)) {}

    std::shared_ptr<const Index> m_index;
    std::shared_ptr<const Entry> m_entry;
};

} // namespace retryscope
