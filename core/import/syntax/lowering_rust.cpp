#include "core/import/syntax/lowering.h"

#include <QRegularExpression>

namespace retryscope::syntax {
namespace {

/// The grammar leaves what is in a macro's or an attribute's brackets as tokens. This parses
/// `inside`, which stands for the text from `start`, as the body of a function.
std::optional<Tree> parsedBody(const QString& inside, int start, const Context& context)
{
    static const QString opening = "fn f(){";
    const QString text = opening + inside + u'}';
    // A nested macro is parsed again at each level, so a macro counts as this many levels of depth.
    constexpr int levelsPerMacro = 100;
    const Result<SyntaxTree> parsed = SyntaxTree::parse(text, Grammar::Rust);
    if (!parsed || parsed->firstError().isValid())
        return {};
    Tree file =
        convert(*parsed, Grammar::Rust, {text, context.language, context.depth + levelsPerMacro});
    cutToDepth(file, code::deepestTree);
    if (file.children.size() != 1 || file.children[0].kind != Kind::Function)
        return {};
    Tree body = std::move(file.children[0].children[1]);
    forEachNode(body,
                [&](Tree& node) { node.range.start += start - static_cast<int>(opening.size()); });
    return body;
}

/// Adds to `call` the arguments in the brackets that end its source.
void addArguments(Tree& call, const Context& context)
{
    const TextRange after = TextRange{call.children[0].range.end(), 0}.through(call.range);
    const QStringView source = context.source(after);
    const auto opening = static_cast<int>(
        std::ranges::find_if(source, [](QChar c) { return QStringView(u"([{").contains(c); }) -
        source.begin());
    if (opening + 2 > source.size())
        return;
    const QString list = u'[' + source.sliced(opening + 1).chopped(1).toString() + u']';
    std::optional<Tree> body = parsedBody(list, after.start + opening, context);
    if (!body || body->children.size() != 1 || body->children[0].kind != Kind::List) {
        call.children.push_back({Kind::Unknown, after, "token_tree"});
        return;
    }
    for (Tree& item : body->children[0].children) {
        if (item.kind == Kind::Assign && item.children[0].kind == Kind::Name)
            item =
                made(Kind::Keyword, item.range, item.children[0].text, std::move(item.children[1]));
        call.children.push_back(std::move(item));
    }
}

/// Rewrites each arm of `select!`, `x = future, if test => body,`, as two statements. The text
/// keeps its length, so that ranges still hold.
QString armsAsStatements(QString arms)
{
    static const QRegularExpression token(
        R"(//.*|"(?:\\.|[^"\\])*+"|[()[\]{}]|=>|,\s*if\b|,|\bbiased;|\b(?:else|mut)\b(?=\s*(?:=>|\w+\s*=)))");
    int depth = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(QString(arms))) {
        const QString found = match.captured();
        depth += QStringView(u"([{").contains(found[0])   ? 1
                 : QStringView(u")]}").contains(found[0]) ? -1
                                                          : 0;
        const QString instead = found == u"=>" || found == u"," ? ";"
                                : found.startsWith(u',')        ? "&&"
                                : found == u"else"              ? "_"
                                                                : " ";
        if (depth == 0 && (found[0].isLetter() || found[0] == u',' || found[0] == u'='))
            arms.replace(match.capturedStart(), found.size(), instead.leftJustified(found.size()));
    }
    return arms;
}

bool makeSelect(Tree& tree, const Context& context)
{
    const QStringView source = context.source(tree.range);
    const auto start = static_cast<int>(source.indexOf(u'{')) + 1;
    if (start == 0 || !source.endsWith(u'}'))
        return false;
    std::optional<Tree> body =
        parsedBody(armsAsStatements(source.sliced(start).chopped(1).toString()),
                   tree.range.start + start, context);
    if (!body || body->children.size() % 2 != 0)
        return false;
    const Tree none{Kind::Empty, tree.range};
    tree = made(Kind::Switch, tree.range, "select", none);
    for (std::size_t i = 0; i < body->children.size(); i += 2) {
        Tree& awaited = body->children[i];
        Tree& then = body->children[i + 1];
        const TextRange range = awaited.range.through(then.range);
        Tree heading{Kind::List, awaited.range};
        if (awaited.kind == Kind::Assign)
            awaited.children[1].isAwaited = true;
        if (!isNamed(awaited, "_"))
            heading.children.push_back(std::move(awaited));
        tree.children.push_back(
            made(Kind::Case, range, {}, std::move(heading), none, asBlock(std::move(then))));
    }
    return true;
}

void macro(Tree& tree, const Context& context)
{
    static const QStringList throwing{"panic!", "unreachable!", "todo!", "unimplemented!"};
    const QString name = tree.children[0].text += u'!';
    if (name == u"select!" && makeSelect(tree, context))
        return;
    addArguments(tree, context);
    if (name == u"vec!") {
        tree.kind = Kind::List;
        tree.children.erase(tree.children.begin());
    } else if (throwing.contains(name)) {
        makeThrow(tree);
    } else if (name == u"bail!" || name == u"ensure!") {
        // These macros of the anyhow crate return an error.
        Tree test = name == u"ensure!" && tree.children.size() > 1 ? std::move(tree.children[1])
                                                                   : Tree{Kind::Empty};
        const TextRange range = tree.range;
        tree = made(Kind::Return, range, {},
                    made(Kind::Call, range, {}, Tree{Kind::Name, range, "Err"},
                         Tree{Kind::Unknown, range, "token_tree"}));
        if (test.kind != Kind::Empty)
            tree = made(Kind::If, range, {}, std::move(test), Tree{Kind::Block, range},
                        asBlock(std::move(tree)));
    }
}

/// `random::<f64>` is the member `f64`, by which the function tables know it.
void turbofish(Tree& tree, const Context& /*context*/)
{
    if (tree.kind != Kind::Member)
        return;
    const QString& name = tree.children[0].text;
    if (tree.type && (name == u"random" || name.endsWith(u"gen")))
        tree = made(Kind::Member, tree.range, tree.typeName, std::move(tree.children[0]));
    else
        become(tree, tree.children[0]);
}

/// In `..n`, the one operand is the second.
void openRange(Tree& tree, const Context& context)
{
    if (tree.kind == Kind::Infix && context.source(tree.range).startsWith(u".."))
        std::swap(tree.children[0], tree.children[1]);
}

/// `let pattern = value else {…}`
void letElse(Tree& tree, const Context& /*context*/)
{
    if (tree.kind != Kind::Assign || tree.children.size() < 3)
        return;
    Tree test = made(Kind::Infix, tree.range, "matches", std::move(tree.children[1]),
                     std::move(tree.children[0]));
    tree = made(Kind::If, tree.range, {}, std::move(test), Tree{Kind::Block, tree.range},
                asBlock(std::move(tree.children[2])));
}

/// `_` is only punctuation to the grammar, so it is looked for in the gaps between the children.
void wildcards(Tree& tree, const Context& context)
{
    std::vector<Tree> named = std::exchange(tree.children, {});
    int at = tree.range.start;
    const auto addUpTo = [&](int end) {
        for (; at < end; ++at) {
            if (context.text[at] == u'_' && !context.text[at - 1].isLetterOrNumber())
                tree.children.push_back({Kind::Name, {at, 1}, "_"});
        }
    };
    for (Tree& child : named) {
        addUpTo(child.range.start);
        at = child.range.end();
        tree.children.push_back(std::move(child));
    }
    addUpTo(tree.range.end());
}

} // namespace

Steps rustSteps()
{
    return {{"arguments", addArguments},
            {"letElse", letElse},
            {"macro", macro},
            {"range", openRange},
            {"turbofish", turbofish},
            {"wildcards", wildcards},
            {"implemented", [](Tree& tree, const Context&) {
                 tree.text = std::exchange(tree.typeName, {});
                 tree.type.reset();
             }}};
}

} // namespace retryscope::syntax
