#include "lowering.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope::syntax {
namespace {

// Literals

void quoted(Tree& tree, const Context& /*context*/)
{
    tree.kind = tree.children.empty() ? Kind::Text : Kind::Unknown;
    tree.text = tree.children.empty() ? unquoted(tree.text) : "string";
}

/// A Name such as `A.B` or `\A\B` as a chain of Members.
void dottedPath(Tree& tree, const Context& /*context*/)
{
    const QString whole = std::exchange(tree.text, {}).replace(u'\\', u'.');
    const int start = tree.range.start;
    for (const QStringView part : QStringView(whole).split(u'.', Qt::SkipEmptyParts)) {
        const TextRange range{start, static_cast<int>(part.end() - whole.constData())};
        const QString name = part.trimmed().toString();
        tree = tree.text.isEmpty() ? made(Kind::Name, range, name)
                                   : made(Kind::Member, range, name, std::move(tree));
    }
}

/// `key => value` is a Keyword where the key is plain. Ruby's `{a:}` is `{a: a}`.
void keyAndValue(Tree& tree, const Context& context)
{
    if (tree.kind != Kind::Infix)
        return;
    Tree& key = tree.children[0];
    Tree& value = tree.children[1];
    if (value.kind == Kind::Empty && !context.source(tree.range).endsWith(u':')) {
        become(tree, key);
    } else if (key.kind == Kind::Text) {
        if (value.kind == Kind::Empty)
            value = {Kind::Name, key.range, key.text};
        tree = made(Kind::Keyword, tree.range, key.text, std::move(value));
    }
}

void structField(Tree& tree, const Context& context)
{
    if (tree.children[0].kind == Kind::Name)
        tree.children[0].kind = Kind::Text;
    keyAndValue(tree, context);
}

/// A List of keys and values is an Object.
void record(Tree& tree, const Context& /*context*/)
{
    const auto isPair = [](const Tree& item) {
        return item.kind == Kind::Keyword || (item.kind == Kind::Infix && item.text == u"=>");
    };
    if (std::ranges::any_of(tree.children, isPair))
        tree.kind = Kind::Object;
}

/// Shorthands and methods in an Object.
void objectMembers(Tree& tree, const Context& /*context*/)
{
    for (Tree& member : tree.children) {
        const Tree& named = member.kind == Kind::Assign ? member.children[0] : member;
        if (named.kind != Kind::Name && named.kind != Kind::Function)
            continue;
        Tree keyword{Kind::Keyword, member.range, named.text};
        keyword.children.push_back(std::move(member));
        member = std::move(keyword);
    }
}

/// Go's `T{…}`. The node's text is the type as it is written.
void composite(Tree& tree, const Context& /*context*/)
{
    const bool isList = std::exchange(tree.text, {}).startsWith(u'[');
    if (tree.children.size() != 1)
        return;
    if (isList && tree.children[0].kind == Kind::List)
        tree.kind = Kind::List;
    tree.children = std::exchange(tree.children[0].children, {});
}

/// C#'s `{A = 1}`.
void initialisers(Tree& tree, const Context& context)
{
    for (Tree& item : tree.children) {
        if (item.kind == Kind::Assign && item.children[0].kind == Kind::Name)
            item =
                made(Kind::Keyword, item.range, item.children[0].text, std::move(item.children[1]));
    }
    record(tree, context);
}

/// An Object that initialises what `new` makes gives its Keywords to the Call.
void initialised(Tree& tree, const Context& /*context*/)
{
    if (tree.children.size() == 1 && tree.children[0].kind == Kind::Object)
        splice(tree, std::move(tree.children[0].children));
}

/// C#'s `new {A = 1, b}`, whose names and values come in one row.
void anonymous(Tree& tree, const Context& context)
{
    std::vector<Tree> items = std::exchange(tree.children, {});
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Tree& key = items[i];
        const bool hasValue =
            QStringView(context.text).mid(key.range.end(), 80).trimmed().startsWith(u'=');
        Tree& value = items[hasValue && i + 1 < items.size() ? ++i : i];
        Tree keyword{Kind::Keyword, key.range.through(value.range), key.text};
        keyword.children.push_back(std::move(value));
        tree.children.push_back(std::move(keyword));
    }
}

// Expressions

/// `x++` and `--x`, among the other operators that stand by one operand.
void counted(Tree& tree, const Context& context)
{
    const bool isAfter = tree.children[0].range.end() < tree.range.end() &&
                         context.source(tree.range).endsWith(tree.text);
    if (tree.text == u"++" || tree.text == u"--") {
        tree.kind = Kind::Assign;
        tree.text[1] = u'=';
        tree.children.push_back({Kind::Number, tree.range, {}, {}, context.language.integer, 1});
        normalise(tree, context);
        if (isAfter && tree.kind == Kind::Assign)
            tree.text = "post";
    } else if (isAfter) {
        become(tree, tree.children[0]);
    }
}

void dropPointer(Tree& tree, const Context& /*context*/)
{
    if (tree.text == u"&" || tree.text == u"*")
        become(tree, tree.children[0]);
}

void namedArgument(Tree& tree, const Context& context)
{
    if (!tree.text.isEmpty())
        return;
    become(tree, tree.children[0]);
    // An attribute's `Name = value`
    if (tree.kind == Kind::Assign && tree.children[0].kind == Kind::Name &&
        tree.children[1].range.start > tree.children[0].range.end() &&
        context.language.id == u"csharp")
        tree = made(Kind::Keyword, tree.range, tree.children[0].text, std::move(tree.children[1]));
}

/// C#'s grammar reads the argument `a * b` as declaring a pointer. `out int b` is just `b`.
void product(Tree& tree, const Context& /*context*/)
{
    Tree& left = tree.children[0];
    if (left.kind == Kind::Prefix)
        become(left, left.children[0]);
    else
        become(tree, tree.children[1]);
}

void ungeneric(Tree& tree, const Context& /*context*/)
{
    if (const qsizetype bracket = tree.text.indexOf(u'<'); bracket > 0)
        tree.text.truncate(bracket);
}

/// Go's `panic`, and `NewQueue[string](…)`, whose type argument looks like an index.
void goCall(Tree& tree, const Context& /*context*/)
{
    Tree& callee = tree.children[0];
    const auto namesType = [](const Tree& index) {
        static const QRegularExpression type(
            R"(^([A-Z]|(any|bool|byte|error|string|u?int\d*|float\d+)$))");
        return (index.kind == Kind::Name || index.kind == Kind::Member) &&
               index.text.contains(type);
    };
    if (callee.kind == Kind::Index &&
        (callee.children[0].text.startsWith("New") ||
         (callee.children[0].kind == Kind::Member && namesType(callee.children[1]))))
        become(callee, callee.children[0]);
    else if (isNamed(callee, "panic"))
        makeThrow(tree);
}

/// C#'s `a?.b`, which comes as an Index of `a` and a Member of nothing.
void boundMember(Tree& tree, const Context& /*context*/)
{
    const Tree& access = tree.children[1];
    if (access.kind == Kind::Member && access.children[0].kind == Kind::Null)
        tree = made(Kind::Member, tree.range, access.text, std::move(tree.children[0]));
}

void bareRaise(Tree& tree, const Context& /*context*/)
{
    if (tree.text == u"raise")
        tree = made(Kind::Throw, tree.range, {}, Tree{Kind::Empty, tree.range});
}

void rubyCall(Tree& tree, const Context& context)
{
    const Tree& callee = tree.children[0];
    const bool isKernels = callee.kind == Kind::Name ||
                           (callee.kind == Kind::Member && isNamed(callee.children[0], "Kernel"));
    Tree& last = tree.children.back();
    const Tree nothing{Kind::Block, tree.range};
    if (isKernels && (callee.text == u"raise" || callee.text == u"fail"))
        makeThrow(tree);
    else if (isKernels && callee.text == u"loop" && last.isBlock)
        tree = made(Kind::Loop, tree.range, {}, nothing, Tree{Kind::Empty, tree.range}, nothing,
                    std::move(last.children[1]), nothing);
    else if (isKernels && callee.text == u"require" && last.kind == Kind::Text)
        tree = made(Kind::Import, tree.range, last.text);
    else
        dropBareCall(tree, context);
}

// Statements

/// A Block of one statement is that statement.
void alone(Tree& tree, const Context& /*context*/)
{
    if (tree.kind == Kind::Block && tree.children.size() == 1)
        become(tree, tree.children[0]);
}

/// An If that is followed by its `elif`s and its `else`.
void foldBranches(Tree& tree, const Context& /*context*/)
{
    Tree rest{Kind::Block, tree.range};
    for (; tree.children.size() > 2; tree.children.pop_back()) {
        Tree& branch = tree.children.back();
        if (branch.kind == Kind::If) {
            branch.range.length =
                std::max(branch.range.length, tree.range.end() - branch.range.start);
            branch.children[2] = std::move(rest);
        }
        rest = asBlock(std::move(branch));
    }
    tree.children.push_back(std::move(rest));
}

void labelled(Tree& tree, const Context& /*context*/)
{
    const QString label = std::exchange(tree.text, {});
    if (tree.children.size() != 1)
        return;
    become(tree, tree.children[0]);
    if (tree.kind == Kind::Loop || tree.kind == Kind::DoLoop || tree.kind == Kind::ForEach)
        tree.text = label;
}

/// Ruby's `begin … end while c` runs once before its test.
void begun(Tree& tree, const Context& context)
{
    const Tree& body = tree.children[3];
    const QStringView source = context.source(tree.range);
    if (source.startsWith(u"begin") && source.size() > 5 && !source[5].isLetterOrNumber() &&
        source[5] != u'_' && body.kind == Kind::Block)
        tree.kind = Kind::DoLoop;
}

/// Go's `for`, whose heading was converted as a loop without a body.
void headed(Tree& tree, const Context& /*context*/)
{
    Tree& heading = tree.children[1];
    if (heading.kind != Kind::Loop && heading.kind != Kind::ForEach)
        return;
    heading.children[heading.kind == Kind::Loop ? 3 : 2] = std::move(tree.children[3]);
    heading.range = tree.range;
    become(tree, heading);
}

/// A ForEach that goes over keys: its text is `in`, or its pattern is `key => value`.
void keyed(Tree& tree, const Context& /*context*/)
{
    Tree& pattern = tree.children[0];
    const bool isPair = pattern.kind == Kind::Infix && pattern.text == u"=>";
    if (std::exchange(tree.text, {}) != u"in" && !isPair)
        return;
    const Tree unused{Kind::Name, pattern.range, "_"};
    if (pattern.kind == Kind::Empty)
        pattern = unused;
    if (isPair)
        pattern = {Kind::List, pattern.range, {}, std::move(pattern.children)};
    else if (pattern.kind != Kind::List)
        pattern = made(Kind::List, unused.range, {}, std::move(pattern), unused);
    const TextRange range = tree.children[1].range;
    tree.children[1] = made(Kind::Prefix, range, "range", std::move(tree.children[1]));
}

/// Python's `except (A, B) as e`.
void excepted(Tree& tree, const Context& /*context*/)
{
    Tree& types = tree.children[0];
    if (types.children.size() != 1)
        return;
    Tree& only = types.children[0];
    if (only.kind == Kind::Assign) {
        tree.text = only.children[0].text;
        become(only, only.children[1]);
    }
    if (only.kind == Kind::List)
        become(types, only);
}

/// Removes the `break` that ends `body`, and tells whether anything ends it.
bool closeCase(Tree& body)
{
    if (body.children.empty())
        return false;
    Tree& last = body.children.back();
    if (last.kind == Kind::Break && last.text.isEmpty()) {
        body.children.pop_back();
        return true;
    }
    if (last.kind == Kind::Block)
        return closeCase(last);
    return last.kind == Kind::Return || last.kind == Kind::Throw || last.kind == Kind::Continue ||
           last.kind == Kind::Break;
}

bool isDefaultCase(const Tree& tree)
{
    return tree.kind == Kind::Case && tree.children[0].children.empty();
}

/// Puts the default last, or drops it if it does nothing.
void otherwise(Tree& tree, const Context& /*context*/)
{
    std::stable_partition(tree.children.begin() + 1, tree.children.end(),
                          std::not_fn(isDefaultCase));
    const Tree& last = tree.children.back();
    if (tree.text != u"select" && isDefaultCase(last) && last.children[2].children.empty())
        tree.children.pop_back();
}

/// The Cases of a Switch in which each runs on into the next.
void fallingCases(Tree& tree, const Context& context)
{
    std::vector<Tree> all = std::exchange(tree.children, {});
    bool joinsNext = false;
    for (Tree& each : all) {
        const bool isCase = each.kind == Kind::Case;
        if (isCase && joinsNext) {
            std::vector<Tree>& earlier = tree.children.back().children[0].children;
            std::vector<Tree>& own = each.children[0].children;
            if (earlier.empty() || own.empty())
                earlier.clear();
            else
                std::ranges::move(own, std::back_inserter(earlier));
            own = std::move(earlier);
            tree.children.pop_back();
        }
        joinsNext =
            isCase && each.children[2].children.empty() && each.children[1].kind == Kind::Empty;
        if (isCase && !joinsNext && !closeCase(each.children[2]) && &each != &all.back())
            each.children[2].children.push_back({Kind::Unknown, each.range, "fallthrough"});
        tree.children.push_back(std::move(each));
    }
    otherwise(tree, context);
}

/// C#'s Case comes as its guard, its pattern unless it is the default, and its statements.
void switchSection(Tree& tree, const Context& context)
{
    const std::ptrdiff_t patterns = tree.text == u"case" && tree.children.size() > 1 ? 1 : 0;
    const auto first = std::make_move_iterator(tree.children.begin() + 1);
    Tree body{Kind::Block,
              tree.range,
              {},
              {first + patterns, std::make_move_iterator(tree.children.end())}};
    normalise(body, context);
    tree = made(Kind::Case, tree.range, {},
                Tree{Kind::List, tree.range, {}, {first, first + patterns}},
                std::move(tree.children[0]), std::move(body));
}

/// Python's Cases come in a Block.
void unblocked(Tree& tree, const Context& /*context*/)
{
    std::vector<Tree> cases = std::move(tree.children[1].children);
    tree.children.pop_back();
    std::ranges::move(cases, std::back_inserter(tree.children));
}

/// Python's `_` and the `-` of a number are only punctuation in a pattern.
void pythonPattern(Tree& tree, const Context& context)
{
    const TextRange range = tree.range;
    if (tree.kind == Kind::Empty)
        tree = {Kind::Name, range, "_"};
    else if (tree.kind == Kind::Number && context.text[range.start - 1] == u'-')
        tree = made(Kind::Prefix, range, "-", std::move(tree));
}

// Definitions

/// Gives the type of a declaration to each thing that it declares.
void typed(Tree& tree, const Context& /*context*/)
{
    if (!isSplice(tree))
        return;
    for (Tree& each : tree.children) {
        each.type = tree.type;
        each.typeName = tree.typeName;
        if (each.kind != Kind::Assign)
            continue;
        // C#'s `T x = new()`
        Tree& value = each.children[1];
        if (value.kind == Kind::Call && isNamed(value.children[0], ""))
            value.children[0].text = tree.typeName.section(u'.', -1);
    }
}

bool isMarked(const Tree& tree)
{
    return tree.kind == Kind::Unknown && tree.text == u"decorator";
}

/// Moves the decorators among the children into the definitions that follow them.
void decorated(Tree& tree, const Context& /*context*/)
{
    if (std::ranges::none_of(tree.children, isMarked))
        return;
    // What Rust builds only for tests would lend its numbers to the real code.
    const auto isForTests = [](const Tree& attribute) {
        return attribute.kind == Kind::Call && attribute.children.size() == 2 &&
               attribute.children[0].text == u"cfg" && attribute.children[1].text == u"test";
    };
    std::vector<Tree> pending;
    for (Tree& each : tree.children) {
        const bool isField = each.kind == Kind::Assign || each.kind == Kind::Declare;
        if (isMarked(each)) {
            pending.push_back(std::move(each.children[0]));
            continue;
        }
        if (std::ranges::any_of(pending, isForTests)) {
            each = {Kind::Empty, each.range};
            pending.clear();
            continue;
        }
        if (isField && !pending.empty())
            each.children.resize(each.kind == Kind::Assign ? 3 : 2, {Kind::List, each.range});
        if (isField || each.kind == Kind::Function || each.kind == Kind::Class) {
            Tree& list = isField ? each.children.back() : each.children[2];
            std::ranges::move(pending, std::back_inserter(list.children));
        }
        pending.clear();
    }
    std::erase_if(tree.children, isMarked);
}

/// In a Go type, a field without a name is a base. What is no field is left out.
void embedded(Tree& tree, const Context& /*context*/)
{
    std::erase_if(tree.children[1].children, [&](const Tree& field) {
        const bool isBase = field.kind == Kind::Declare && field.children[0].kind == Kind::Empty;
        if (isBase)
            tree.children[0].children.push_back(
                {Kind::Name, field.range, field.typeName.section(u'.', -1)});
        return isBase || field.kind != Kind::Declare;
    });
}

/// Drops a node that holds nothing.
void ifAny(Tree& tree, const Context& /*context*/)
{
    const bool hasBody = tree.kind == Kind::Class || tree.kind == Kind::Function;
    if ((hasBody ? tree.children[1] : tree).children.empty())
        splice(tree, {});
}

/// Ruby's `-> { … }` has a block as its body.
void arrowLambda(Tree& tree, const Context& /*context*/)
{
    Tree& body = tree.children[1];
    if (body.children.size() == 1 && body.children[0].kind == Kind::Return &&
        body.children[0].children[0].isBlock)
        become(body, body.children[0].children[0].children[1]);
}

Steps commonSteps()
{
    return {
        {"alone", alone},
        {"anonymous", anonymous},
        {"argument", namedArgument},
        {"begun", begun},
        {"bound", boundMember},
        {"branches", foldBranches},
        {"cases", fallingCases},
        {"composite", composite},
        {"counted", counted},
        {"decorated", decorated},
        {"decorator", markDecorator},
        {"embedded", embedded},
        {"excepted", excepted},
        {"field", structField},
        {"headed", headed},
        {"ifAny", ifAny},
        {"initialised", initialised},
        {"initialisers", initialisers},
        {"keyed", keyed},
        {"labelled", labelled},
        {"lambda", arrowLambda},
        {"members", objectMembers},
        {"goCall", goCall},
        {"otherwise", otherwise},
        {"pair", keyAndValue},
        {"path", dottedPath},
        {"pattern", pythonPattern},
        {"pointer", dropPointer},
        {"product", product},
        {"quoted", quoted},
        {"raise", bareRaise},
        {"record", record},
        {"rubyCall", rubyCall},
        {"section", switchSection},
        {"typed", typed},
        {"unblocked", unblocked},
        {"ungeneric", ungeneric},
        {"awaited", [](Tree& tree, const Context&) { tree.isAwaited = true; }},
        {"block", [](Tree& tree, const Context&) { tree.isBlock = true; }},
        {"caught", [](Tree& tree, const Context&) { tree.text.swap(tree.children[0].text); }},
        {"dropped", [](Tree& tree, const Context&) { splice(tree, {}); }},
        {"rescued", [](Tree& tree, const Context&) { tree.text = tree.text.mid(2).trimmed(); }},
    };
}

} // namespace

Step stepNamed(const std::string& name)
{
    static const Steps all = [] {
        Steps steps = commonSteps();
        steps.merge(elixirSteps());
        steps.merge(importSteps());
        steps.merge(rustSteps());
        return steps;
    }();
    return all.at(name);
}

void markDecorator(Tree& tree, const Context& context)
{
    if (tree.kind == Kind::Call)
        dropBareCall(tree, context);
    // A decorator inside another's arguments is only a value, so it loses its mark.
    forEachNode(tree, [](Tree& inner) {
        if (isMarked(inner))
            become(inner, inner.children[0]);
    });
    const TextRange range = tree.range;
    tree = made(Kind::Unknown, range, "decorator", std::move(tree));
}

void makeThrow(Tree& call)
{
    call.children.erase(call.children.begin());
    Tree thrown{
        call.children.empty() ? Kind::Empty : Kind::List, call.range, {}, std::move(call.children)};
    if (thrown.children.size() == 1)
        become(thrown, thrown.children[0]);
    call = made(Kind::Throw, call.range, {}, std::move(thrown));
}

void dropBareCall(Tree& call, const Context& context)
{
    if (call.children.size() == 1 && !context.source(call.range).endsWith(u')'))
        become(call, call.children[0]);
}

QString unquoted(QStringView text)
{
    const auto isQuote = [](QChar c) { return c == u'"' || c == u'\'' || c == u'`'; };
    const QChar* opening = std::ranges::find_if(text, isQuote);
    if (opening == text.end()) {
        // A symbol, an atom or a key
        text = text.trimmed().mid(text.startsWith(u':') ? 1 : 0);
        return text.chopped(text.endsWith(u':') ? 1 : 0).toString();
    }
    text = QStringView(opening, text.begin() + text.lastIndexOf(*opening) + 1);
    const qsizetype quotes = text.size() >= 6 && text[1] == *opening && text[2] == *opening ? 3 : 1;
    return text.size() < 2 * quotes ? QString() : text.sliced(quotes).chopped(quotes).toString();
}

} // namespace retryscope::syntax
