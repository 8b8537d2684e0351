#include "reading.h"

#include "core/import/syntax/lowering.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope::syntax {
namespace {

/// One way to read a text: by a grammar, between two pieces of code that complete it.
struct Wrapping {
    const char* languages;
    Grammar grammar;
    const char* before = "";
    const char* after = "\n";
    /// A regular expression that the text must match. If it has a group, `before` is inserted
    /// there.
    const char* sign = nullptr;
    bool suitsFiles = false; ///< Otherwise it is tried only for short texts.
};

constexpr const char* startsWithKey =
    R"(\A(?:\s|(?://|#).*)*+["']?[\w-]++["']?\s*(?::(?![:=])|=>))";
constexpr const char* hasMarkup = "</[A-Za-z>]|/>";
constexpr const char* scripts = "javascript typescript";

/// In the order in which they are tried.
constexpr Wrapping settings[] = {
    {"ruby", Grammar::Ruby, "", "\n", nullptr, true},
    {"ruby", Grammar::Ruby, "f(", "\n)", startsWithKey},
    {"ruby", Grammar::Ruby, "f ", "\n", R"(\A\s*(?:do\b|\{))"},
    {"python", Grammar::Python, "f(", "\n)", R"(\A\s*\w+\s*=.*,\s*(?:#.*)?(?:\n|\z))"},
    {"python", Grammar::Python, "", "\n", nullptr, true},
    {"python", Grammar::Python, "f = {", "\n}", startsWithKey},
    {scripts, Grammar::TypeScript, "f = {", "\n}", startsWithKey},
    {"javascript", Grammar::JavaScript, "", "\n", nullptr, true},
    {"typescript", Grammar::Tsx, "", "\n", hasMarkup, true},
    {"typescript", Grammar::TypeScript, "", "\n", nullptr, true},
    // Flow's types are much like TypeScript's.
    {"javascript", Grammar::Tsx, "", "\n", nullptr, true},
    {scripts, Grammar::TypeScript, "class C {", "\n}"},
    {scripts, Grammar::TypeScript, "f = {", "\n}"},
    {"go", Grammar::Go, "f = T{", "}\n", startsWithKey},
    {"go", Grammar::Go, "", "\n", nullptr, true},
    {"go", Grammar::Go, "f = ", "\n"},
    {"java", Grammar::Java, "", "\n;", nullptr, true},
    {"java", Grammar::Java, "class C {", "\n;}"},
    // A bare expression is no statement in C#, or else `a * b` is one that declares a pointer.
    {"csharp", Grammar::CSharp, "f = ", "\n;", R"(\A[^;]*+;?\s*\z)"},
    {"csharp", Grammar::CSharp, " return ", "\n;", R"([;}]()\s*+(?!//)[^;{}\s][^;{}]*+\z)"},
    {"csharp", Grammar::CSharp, "", "\n", nullptr, true},
    {"csharp", Grammar::CSharp, "void F() {", "\n;}"},
    {"csharp", Grammar::CSharp, "class C {", "\n}"},
    {"csharp", Grammar::CSharp, "class C {", "\n;}"},
    {"csharp", Grammar::CSharp, "f = new T {", "\n};"},
    {"php", Grammar::Php, "", "\n;", R"(<\?(?i:php|=|\s))", true},
    {"php", Grammar::Php, "<?php ", "\n;", nullptr, true},
    {"php", Grammar::Php, "<?php class C {", "\n}"},
    {"php", Grammar::Php, "<?php class C {", "\n;}"},
    {"php", Grammar::Php, "<?php $f = [", "\n];"},
    {"elixir", Grammar::Elixir, "", "\n", nullptr, true},
    {"elixir", Grammar::Elixir, "[", "\n]", startsWithKey},
    {"rust", Grammar::Rust, "", "\n", nullptr, true},
    {"rust", Grammar::Rust, "fn f() {", "\n}"},
    {"rust", Grammar::Rust, "fn f() {", "\n;}"},
    {"rust", Grammar::Rust, "fn f() { T {", "\n} }", startsWithKey},
};

/// A text as one setting reads it.
struct Parse {
    Grammar grammar;
    QString completed;
    TextRange inserted;
    SyntaxTree parsed;
    TextRange firstError = {};

    /// The place in the text of a place in `completed`.
    [[nodiscard]] TextRange original(TextRange range, int size) const
    {
        const auto place = [&](int at) {
            return std::clamp(at <= inserted.start ? at
                                                   : std::max(inserted.start, at - inserted.length),
                              0, size);
        };
        return {place(range.start), place(range.end()) - place(range.start)};
    }
};

/// Where the setting's `before` goes in `text`, or -1 if it does not suit it.
int insertionPoint(const Wrapping& setting, const QString& text)
{
    static const std::vector<QRegularExpression> signs = [] {
        std::vector<QRegularExpression> all;
        all.reserve(std::size(settings));
        for (const Wrapping& each : settings)
            all.emplace_back(each.sign);
        return all;
    }();
    constexpr qsizetype longestPart = 16'384;
    if (!setting.suitsFiles && text.size() > longestPart)
        return -1;
    if (!setting.sign)
        return 0;
    const QRegularExpressionMatch match = signs[&setting - std::begin(settings)].match(text);
    return match.hasMatch() ? std::max(0, static_cast<int>(match.capturedStart(1))) : -1;
}

Result<Parse> bestAttempt(const QString& text, const code::Language& language)
{
    const std::string id = language.id.toStdString();
    const auto size = static_cast<int>(text.size());
    std::optional<Parse> best;
    for (const Wrapping& setting : settings) {
        const bool isOurs =
            setting.languages == id || (setting.languages == scripts && id.ends_with("script"));
        const int at = isOurs ? insertionPoint(setting, text) : -1;
        if (at < 0)
            continue;
        const QString before = setting.before;
        const QString completed = text.first(at) + before + text.sliced(at) + setting.after;
        Result<SyntaxTree> parsed = SyntaxTree::parse(completed, setting.grammar);
        RETURN_IF_ERROR(parsed);
        Parse attempt{
            setting.grammar, completed, {at, static_cast<int>(before.size())}, std::move(*parsed)};
        const TextRange error = attempt.parsed.firstError();
        if (!error.isValid())
            return attempt;
        attempt.firstError = attempt.original(error, size);
        if (!best || attempt.firstError.start > best->firstError.start)
            best = std::move(attempt);
    }
    return std::move(best).value();
}

/// Moves to `block` the outermost nodes that start in `part`.
void addNodesIn(Tree& tree, TextRange part, Tree& block)
{
    if (tree.range.start < part.start || tree.kind == Kind::Block) {
        for (Tree& child : tree.children)
            addNodesIn(child, part, block);
    } else if (tree.range.start < part.end() && tree.kind != Kind::Empty) {
        block.children.push_back(std::move(tree));
    }
}

} // namespace

Result<Parsed> parseAnyPart(const QString& text, const code::Language& language, int deepest)
{
    const Result<Parse> attempt = bestAttempt(text, language);
    RETURN_IF_ERROR(attempt);
    const auto size = static_cast<int>(text.size());
    Tree tree = convert(attempt->parsed, attempt->grammar, {attempt->completed, language});
    cutToDepth(tree, deepest);
    if (attempt->inserted.start == 0 && attempt->inserted.length > 0) {
        Tree block{Kind::Block, {attempt->inserted.length, size}};
        addNodesIn(tree, block.range, block);
        tree = std::move(block);
    }
    forEachNode(tree, [&](Tree& node) { node.range = attempt->original(node.range, size); });
    return Parsed{std::move(tree), attempt->firstError};
}

} // namespace retryscope::syntax

namespace retryscope::code {

Result<Tree> parseFile(const QString& text, const Language& language)
{
    Result<syntax::Parsed> parsed = syntax::parseAnyPart(text, language, deepestTree);
    RETURN_IF_ERROR(parsed);
    return std::move(parsed->tree);
}

bool parsesCleanly(const QString& text, const Language& language)
{
    const Result<syntax::Parse> attempt = syntax::bestAttempt(text, language);
    return attempt && !attempt->firstError.isValid();
}

} // namespace retryscope::code
