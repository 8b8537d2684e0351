#include "simplify_tree.h"

#include "core/import/source/loops/survey.h"
#include "core/import/source/loops/vocabulary.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

using code::Kind;
using code::Tree;

/// A syntax error can stand where a Catch, a Case or a Parameter should. Readers rely on those, so
/// the statement around it becomes the error, and a parameter becomes one without a name.
void widenErrors(Tree& tree)
{
    for (Tree& child : tree.children)
        widenErrors(child);
    const auto areAll = [](std::span<const Tree> parts, Kind kind) {
        return std::ranges::all_of(parts, [kind](const Tree& part) { return part.kind == kind; });
    };
    if ((tree.kind == Kind::Try && !areAll(tree.children[1].children, Kind::Catch)) ||
        (tree.kind == Kind::Switch && !areAll(std::span(tree.children).subspan(1), Kind::Case))) {
        tree.kind = Kind::Unknown;
        tree.text = "ERROR";
    } else if (tree.kind == Kind::Function) {
        for (Tree& parameter : tree.children[0].children) {
            if (parameter.kind != Kind::Parameter)
                parameter = {Kind::Parameter, parameter.range, {}, {{Kind::Empty}, {Kind::Empty}}};
        }
    }
}

/// Adds the `goto`s under `tree` to `found`. False if a loop put around `tree` would change where
/// some other jump leads.
bool findGotos(Tree& tree, bool isInSwitch, std::vector<Tree*>& found)
{
    if (tree.kind == Kind::Unknown && tree.text == u"goto_statement")
        found.push_back(&tree);
    if (tree.kind == Kind::Continue || (tree.kind == Kind::Break && !isInSwitch))
        return false;
    if (tree.kind == Kind::Function || loops::isLoop(tree))
        return true;
    return std::ranges::all_of(tree.children, [&](Tree& child) {
        return findGotos(child, isInSwitch || tree.kind == Kind::Switch, found);
    });
}

/// Makes a loop of the statements from a label to the last `goto` that leads back to it.
void loopGotos(Tree& tree, const QString& text)
{
    for (Tree& child : tree.children)
        loopGotos(child, text);
    if (tree.kind != Kind::Block)
        return;
    // A declaration's range leaves out its type.
    static const QRegularExpression labelled(R"((\w+):\s*[\w<>?. ]*$)");
    static const QRegularExpression leading(R"(^(\w+):(?!=))");
    constexpr int reach = 80;
    constexpr std::ptrdiff_t longest = 100;
    for (auto first = tree.children.begin(); first != tree.children.end(); ++first) {
        const int start = std::max(0, first->range.start);
        QString label = leading.match(text.mid(start, reach)).captured(1);
        if (label.isEmpty())
            label = labelled.match(text.mid(std::max(0, start - reach), std::min(start, reach)))
                        .captured(1);
        if (label.isEmpty() || first->text == label)
            continue;
        std::vector<Tree*> back;
        auto end = first;
        for (auto each = first; each != tree.children.end() && each - first < longest; ++each) {
            std::vector<Tree*> found;
            if (!findGotos(*each, false, found))
                break;
            for (Tree* jump : found) {
                if (text.mid(jump->range.start, jump->range.length).simplified().remove(u';') ==
                    "goto " + label) {
                    back.push_back(jump);
                    end = each + 1;
                }
            }
        }
        if (back.empty())
            continue;
        for (Tree* jump : back)
            *jump = {Kind::Continue, jump->range, {}, {{Kind::Empty, jump->range}}};
        const TextRange range = first->range.through((end - 1)->range);
        const Tree nothing{Kind::Block, range};
        Tree body{
            Kind::Block, range, {}, {std::make_move_iterator(first), std::make_move_iterator(end)}};
        body.children.push_back({Kind::Break, {range.end(), 0}, {}, {{Kind::Empty, range}}});
        *first = {Kind::Loop, range, label, {nothing, {Kind::Empty, range}, nothing, {}, nothing}};
        first->children[3] = std::move(body);
        // At most one loop is made in each block, which keeps the tree shallow.
        tree.children.erase(first + 1, end);
        return;
    }
}

/// Makes a call of Elixir's `{:noreply, state, {:continue, x}}`, which runs `handle_continue(x,
/// state)` next. One that goes on to another named step is left.
void callContinues(Tree& tree, const Tree* clause)
{
    for (Tree& child : tree.children)
        callContinues(child, tree.kind == Kind::Function && !tree.text.isEmpty() ? &tree : clause);
    if (tree.kind != Kind::List || tree.children.size() != 3 || !clause ||
        loops::messageTag(tree.children[2]) != u"continue" || tree.children[2].children.size() != 2)
        return;
    const Tree& step = tree.children[2].children[1];
    const std::vector<Tree>& parameters = clause->children[0].children;
    if (clause->text == u"handle_continue" && parameters.size() == 2 &&
        loops::messageTag(step) != loops::messageTag(parameters[0].children[1]))
        return;
    tree = Tree{Kind::Call,
                tree.range,
                {},
                {{Kind::Name, tree.children[0].range, "handle_continue"}, step, tree.children[1]}};
}

/// Makes `x = flag.Int("x", 3, "usage")` of Go's `flags.IntVar(&x, "x", 3, "usage")`, of its like
/// for other numbers, and of pflag's `IntVarP`, which takes a short name too.
void assignFlags(Tree& tree)
{
    for (Tree& child : tree.children)
        assignFlags(child);
    static const QRegularExpression binder(R"(^(U?[Ii]nt(32|64)?|Float64|Duration)VarP?$)");
    const std::vector<Tree>& parts = tree.children;
    if (tree.kind != Kind::Call || parts.size() < 5 || !parts[0].text.contains(binder))
        return;
    const QString type = parts[0].text.section("Var", 0, 0).remove("32").replace("Uint64", "Uint");
    const Tree reader{Kind::Member, parts[2].range, type, {{Kind::Name, parts[2].range, "flag"}}};
    const Tree read{Kind::Call,
                    parts[2].range.through(parts.back().range),
                    {},
                    {reader, parts[2], parts[parts.size() - 2], parts.back()}};
    tree = Tree{Kind::Assign, tree.range, {}, {parts[1], read}};
}

/// Makes the Go timer `name` a variable that holds its length: `name.Reset(d)` assigns to it, and
/// `name.C` is `time.After(name)`.
void unwrapTimer(Tree& tree, const QString& name)
{
    const auto stops = [&](const Tree& code) {
        return code::pathsIn(code).contains(name + ".Stop");
    };
    if ((tree.kind == Kind::If && stops(tree.children[0])) ||
        (tree.kind == Kind::Call && code::pathOf(tree.children[0]) == name + ".Stop")) {
        tree = Tree{Kind::Empty, tree.range};
    } else if (tree.kind == Kind::Member && code::pathOf(tree) == name + ".C") {
        const Tree after{Kind::Member, tree.range, "After", {{Kind::Name, tree.range, "time"}}};
        tree = Tree{Kind::Call, tree.range, {}, {after, tree.children[0]}};
    } else if (tree.kind == Kind::Call && tree.children.size() == 2 &&
               code::pathOf(tree.children[0]) == name + ".Reset") {
        tree = Tree{Kind::Assign, tree.range, {}, {tree.children[0].children[0], tree.children[1]}};
    } else {
        for (Tree& child : tree.children)
            unwrapTimer(child, name);
    }
}

/// Unwraps each `time.NewTimer` that a loop after it sets again.
void unwrapResetTimers(Tree& tree)
{
    for (Tree& child : tree.children)
        unwrapResetTimers(child);
    if (tree.kind != Kind::Block)
        return;
    constexpr std::ptrdiff_t nearby = 16;
    for (auto made = tree.children.begin(); made != tree.children.end(); ++made) {
        if (made->kind != Kind::Assign || made->children[0].kind != Kind::Name ||
            made->children[1].children.size() != 2 ||
            code::pathOf(made->children[1].children[0]) != u"time.NewTimer")
            continue;
        const QString name = made->children[0].text;
        const auto resets = [&](const Tree& each) {
            return loops::isLoop(each) && code::pathsIn(each).contains(name + ".Reset");
        };
        const std::span following(made + 1, std::min(nearby, tree.children.end() - made - 1));
        if (std::ranges::none_of(following, resets))
            continue;
        made->children[1] = Tree(made->children[1].children[1]);
        for (Tree& statement : following)
            unwrapTimer(statement, name);
    }
}

/// Makes assignments of C#'s `Interlocked.Increment(ref x)` and `Exchange(ref x, 0)`, and of the
/// `Start()` or `Restart()` of one of `stopwatches`, which it gathers as it goes.
void assignEffects(Tree& tree, QSet<QString>& stopwatches)
{
    for (Tree& child : tree.children)
        assignEffects(child, stopwatches);
    if (tree.kind == Kind::Assign && loops::calleeOf(tree.children[1]).text == u"Stopwatch")
        stopwatches << tree.children[0].text;
    if (tree.kind != Kind::Call || tree.children[0].kind != Kind::Member)
        return;
    const std::vector<Tree>& parts = tree.children;
    const QString path = code::pathOf(parts[0]);
    const Tree& owner = parts[0].children[0];
    if (path == u"Interlocked.Increment" && parts.size() == 2) {
        const Tree one{.kind = Kind::Number, .range = {tree.range.end(), 0}, .value = 1};
        tree = Tree{Kind::Assign,
                    tree.range,
                    {},
                    {parts[1], {Kind::Infix, tree.range, "+", {parts[1], one}}}};
    } else if (path == u"Interlocked.Exchange" && parts.size() == 3) {
        tree = Tree{Kind::Assign, tree.range, "post", {parts[1], parts[2]}};
    } else if ((parts[0].text == u"Start" || parts[0].text == u"Restart") && parts.size() == 1 &&
               stopwatches.contains(owner.text)) {
        const Tree start{
            Kind::Member, tree.range, "StartNew", {{Kind::Name, owner.range, "Stopwatch"}}};
        tree = Tree{Kind::Assign, tree.range, {}, {owner, {Kind::Call, tree.range, {}, {start}}}};
    }
}

} // namespace

void simplifyTree(Tree& root, const QString& text, const code::Language& language)
{
    widenErrors(root);
    if (text.contains("goto "))
        loopGotos(root, text);
    if (language.id == u"elixir")
        callContinues(root, nullptr);
    if (language.id == u"go")
        assignFlags(root);
    if (language.id == u"go" && text.contains(".Reset("))
        unwrapResetTimers(root);
    if (QSet<QString> stopwatches; language.id == u"csharp")
        assignEffects(root, stopwatches);
}

} // namespace retryscope
