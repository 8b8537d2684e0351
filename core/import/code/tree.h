#pragma once

#include "core/base/result.h"
#include "core/import/code/language.h"

#include <array>
#include <string_view>

namespace retryscope::code {

/// One node of parsed code, the same for every language.
///
/// Children are numbered from 0 below. A numbered child is always there: one that the code leaves
/// out is Empty, or a Block or List without children where that is its kind.
///
/// These leave no node: comments, brackets, modifiers, `export`, type arguments, interfaces' method
/// signatures, `&x`, `*x`, `x!`, `async {}` and `unsafe {}`, and casts to types that are not in
/// `Language::types`. `x |> f(y)` is `f(x, y)`. `unless` and `until` negate their test. Python's
/// `with`, C#'s `using` and `lock` and their like are a Block of the heading and then the body.
///
/// A *pattern* is written as the value that it matches: a Name binds (`_` too), and List, Object,
/// Call (`Err(e)`), Spread and literals take apart. Assign in a pattern gives a default, Prefix `^`
/// compares with a variable, Infix `|` is either and Infix `=` is both.
struct Tree {
    enum class Kind {
        Number, ///< `value`, of `type`
        Text,   ///< A string, symbol or atom: `text`, unquoted. With interpolation it is Unknown.
        /// `text` as written: `x`, `$x`, `@x`, `self`, `this`, `$this`, `true`, `False`. In Ruby it
        /// may be a call without arguments, as a Member may.
        Name,
        Member, ///< `text` of the one child, after `.`, `::`, `->`, `?.` or PHP's `\`
        /// The first child, called with the others. `text` is `new` for `new T(…)`, whose C#
        /// initialisers follow as Keywords, and whose T is a Name without text if it is left out.
        /// Ruby's `yield` calls the Name `yield`, and a Rust macro calls `name!`. A Ruby block or
        /// an Elixir `do` block is the last argument: a Function that `isBlock`.
        Call,
        /// The argument, option or field called `text`, and its one child. Ruby's and Elixir's
        /// trailing `a: 1, b: 2` are Keywords of the Call itself.
        Keyword,
        Index, ///< the list and the index
        List, ///< The children: an array, tuple or set, whose items are of `type` if that is given.
        /// The operator `text` before the one child: `-`, `+`, `!`, `~`, `<-` (a receive), `?`
        /// (Rust's, after it), `defer`, `go`, `yield` (a generator's), `typeof`, `range` and
        /// others.
        Prefix,
        /// The operator `text` between two children, in its usual spelling (`&&`, `||`, `==`, `!=`,
        /// and `Language::synonyms`). Ranges are operators, with Empty for an open end. `<-` sends.
        /// `matches` tests a value (0) against a type or pattern (1): `instanceof`, C#'s `is`,
        /// `if let`, and each `<-` of Elixir's `with`, which is an If. Python's `is` is `==`.
        Infix,
        Cast,  ///< the one child, converted to `type`
        Typed, ///< the one child, which is declared to be of `type`; only from parseCode()
        If,    ///< The test and two branches: Blocks, or values for `?:`. An `else if` is a Block.
        /// Statements. In Ruby, Elixir and Rust the last is its value. From parseCode(), `text`
        /// names the function that they are, if any.
        Block,
        /// The target or pattern (0) takes the value (1), as `type` and `typeName` if declared.
        /// `a, b = f()` has a List as its target, and `a, b = 1, c` one on each side. Python's and
        /// Ruby's `a, b = 1, 2` is two of them. `x *= 2` is `x = x * 2` and `x++` is `x = x + 1`,
        /// also inside an expression, where it gives the new value. `text` is `post` if it gives
        /// the old one, `let` if it declares (`let`, `const`, `:=`, `int x =`, a field), and
        /// otherwise empty. A field with annotations has them as a List in one more child.
        Assign,
        Declare, ///< The Name (0) is of `type` and `typeName`, with no value. Annotations as above.
        Return,  ///< The one child: Empty for none, a List for several.

        // The kinds below come from parseFile().

        Empty, ///< A part that is left out.
        Null,  ///< `nil`, `null`, `None` or `undefined`: `text`
        /// A hash, map, dictionary, object, keyword list or struct, of `typeName` if it has one.
        /// Its children are Keywords and Spreads; a computed key is Infix `=>`, `{a}` is `{a: a}`,
        /// and a method is a Keyword that holds a Function. Go's `T{1, 2}` has plain values.
        Object,
        Spread, ///< `...x`, `*x`, `**x`, `..x`, Ruby's `&x` (`text` is `&`): the one child
        /// A function, method, constructor, lambda or block called `text`, if anything, that gives
        /// `type` and `typeName`. 0: a List of Parameters, with Python's and Rust's `self`. 1: the
        /// body, a Block; `x => y` is `x => { return y }`. 2: a List of decorators, annotations or
        /// attributes, each a Name, Member or Call. 3: Go's receiver, a Parameter. 4: the guard.
        /// Each clause of an Elixir `def` is a Function, and `fn` with several holds a Switch.
        /// Ruby's `def self.x` is called `x`.
        Function,
        /// Called `text`, of `type` and `typeName`. 0: its default. 1: its pattern, if it is more
        /// than a name (`text` is then empty), or a Spread if it takes the remaining arguments.
        Parameter,
        /// A class, module, struct, interface, enum, trait or `impl` called `text`. 0: a List of
        /// bases. 1: a Block of members, in which fields are Assign or Declare. 2: decorators.
        Class,
        /// Of the module `text`, with dots for `::` and `\`. Each child is a Keyword: the local
        /// name, and as Text what it stands for in the module, which is empty for the module itself
        /// (and JavaScript's default export). The local name `*` brings in everything.
        ///   import a.b as c       `a.b`, c: ""         from a import b as c    `a`, c: "b"
        ///   import a.b.C; (Java)  `a.b`, C: "C"        use a::b::C; (also PHP) `a.b`, C: "C"
        ///   import "x/y/v4" (Go)  `x/y/v4`, y: ""      using A.B;              `A.B`, *: ""
        ///   const {a} = require("m")  `m`, a: "a"      require "m" (Ruby)      `m`
        ///   alias A.B (Elixir)    `A`, B: "B"          import A (Elixir)       `A`, *: ""
        /// Elixir's `use` and Ruby's `include` stay Calls. One statement may give a Block of these.
        Import,
        /// `while`, `until`, `for (;;)` or `loop`, labelled `text`. 0: a Block run first. 1: the
        /// test, Empty for ever. 2: a Block run after each turn. 3: the body. 4: Python's `else`.
        /// Ruby's `loop do` is one; `3.times do` is a Call.
        Loop,
        DoLoop, ///< Like Loop, but the first turn is not tested.
        /// Labelled `text`. 0: the pattern. 1: the collection. 2: the body. 3: Python's `else`.
        /// Where it goes over keys (Go's `range`, `for…in` in JavaScript, `$k => $v`), the pattern
        /// is a List of key and value, `_` if left out, and the collection is in a Prefix `range`.
        ForEach,
        Break,    ///< To the label or by PHP's count `text`, if any. 0: its value.
        Continue, ///< Likewise; also Ruby's `next`.
        /// 0: the body. 1: a List of Catches. 2: the `else` Block. 3: the `finally` Block. A Ruby
        /// or Elixir body with `rescue` is a Block that holds one of these.
        Try,
        Catch, ///< Into the variable `text`. 0: a List of types, none for all. 1: filter. 2: body.
        Retry, ///< Ruby's: runs the body of the Try again.
        Throw, ///< The one child, Empty to throw again. Also `raise`, `panic` and `panic!`.
        /// 0: the subject; then Cases, of which only the first that fits runs. `text` is
        ///   switch  values are compared (with an Empty subject, tested), and Break leaves it
        ///   case    likewise, but Break belongs to the loop around: Ruby, `cond`, PHP's `match`
        ///   match   patterns are matched, and Break belongs to the loop around
        ///   select  Go's, where Break leaves it, `select!` and `receive`. There is no subject, and
        ///           a Case has what it waits for, perhaps in an Assign; `after` is a Keyword.
        Switch,
        /// 0: a List of alternatives, none for the default, which is last. 1: the guard. 2: the
        /// body, without its closing `break`. One that runs on ends in an Unknown `fallthrough`.
        Case,
        /// Anything else, with what could be converted inside it. `text` is the grammar's name for
        /// it, `ERROR` for a syntax error, or `depth` where the code is nested too deeply.
        Unknown,
    };

    Kind kind = Kind::Block;
    TextRange range = {}; ///< In the text that was given.
    QString text = {};
    std::vector<Tree> children = {};
    std::optional<Type> type = {};
    double value = 0;
    QString typeName = {};  ///< A path with dots, without pointers or type arguments.
    bool isAwaited = false; ///< `await` stands before it, or `.await` after.
    bool isBlock = false; ///< Of a Function: Return leaves the function around it, Break the call.
};

using Kind = Tree::Kind;

/// In the order of Kind.
inline constexpr auto kindNames = std::to_array<std::string_view>(
    {"Number", "Text",  "Name",   "Member",  "Call",   "Keyword",  "Index",     "List",
     "Prefix", "Infix", "Cast",   "Typed",   "If",     "Block",    "Assign",    "Declare",
     "Return", "Empty", "Null",   "Object",  "Spread", "Function", "Parameter", "Class",
     "Import", "Loop",  "DoLoop", "ForEach", "Break",  "Continue", "Try",       "Catch",
     "Retry",  "Throw", "Switch", "Case",    "Unknown"});
static_assert(kindNames.size() == static_cast<std::size_t>(Kind::Unknown) + 1);

/// No tree from parseFile() is deeper than this, so that its readers may recurse.
constexpr int deepestTree = 400;

/// The statements of a whole file, or of a part cut from one, as a Block. Syntax errors become
/// Unknown nodes. Fails only past 16 MiB or if parsing takes too long. Any thread may call it.
Result<Tree> parseFile(const QString& text, const Language& language);

/// Whether parseFile() finds no syntax error in `text`.
[[nodiscard]] bool parsesCleanly(const QString& text, const Language& language);

/// The statements of a pasted delay, as a block of the kinds up to Return. A function or lambda is
/// parsed as its body. Fails on a syntax error or a loop.
Result<Tree> parseCode(const QString& text, const Language& language);

/// `a.b.c` for a chain of names, of string keys and of calls without arguments; otherwise empty.
[[nodiscard]] QString pathOf(const Tree& tree);

/// Whether `inner` lies in the text of `outer`.
[[nodiscard]] bool contains(const Tree& outer, const Tree& inner);

/// Whether `node` compares by `<`, `<=`, `>` or `>=`.
[[nodiscard]] bool isOrdering(const Tree& node);

/// `tree` and all below it, in the order of the text.
[[nodiscard]] std::vector<const Tree*> nodesOf(const Tree& tree);

/// Every path in `tree`, in the order of the text: `a.b` and then `a`.
[[nodiscard]] QStringList pathsIn(const Tree& tree);

/// The refusal of code that carries its delay from one retry to the next.
[[nodiscard]] Error loopError(TextRange range);

} // namespace retryscope::code
