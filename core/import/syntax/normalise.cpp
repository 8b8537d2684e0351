#include "core/import/syntax/lowering.h"

#include <algorithm>

namespace retryscope::syntax {
namespace {

using code::Type;

/// Fills in the value and type, unless the language has no such number.
bool readNumber(Tree& number, const code::Language& language)
{
    const QString written = std::exchange(number.text, {}).toLower().remove(u'_');
    const qsizetype radix =
        written.size() > 2 && written[0] == u'0' ? QStringView(u"xob").indexOf(written[1]) : -1;
    const QStringView rest = QStringView(written).mid(radix < 0 ? 0 : 2);
    const QStringView allowed =
        radix == 0 ? QStringView(u"0123456789abcdef") : QStringView(u"0123456789.e+-");
    const QStringView digits(
        rest.begin(), std::ranges::find_if(rest, [&](QChar c) { return !allowed.contains(c); }));
    const QString suffix = rest.mid(digits.size()).toString();
    const bool isReal = radix < 0 && (digits.contains(u'.') || digits.contains(u'e'));
    const bool isOctal = language.leadingZeroIsOctal && !isReal && digits.startsWith(u'0');
    const int base = radix >= 0 ? std::array{16, 8, 2}.at(radix) : isOctal ? 8 : 10;
    bool ok = false;
    number.value =
        base == 10 ? digits.toDouble(&ok) : static_cast<double>(digits.toULongLong(&ok, base));

    const bool needs64 = language.integer == Type::Int32 && number.value >= 0x1p31;
    number.type = isReal ? Type::Real : needs64 ? Type::Int64 : language.integer;
    if (suffix.isEmpty())
        return ok;
    const auto& suffixes = language.suffixes.isEmpty() ? language.types : language.suffixes;
    number.type = suffixes.value(suffix);
    return ok && suffixes.contains(suffix);
}

void makeUnknown(Tree& tree, const char* what)
{
    tree.kind = Kind::Unknown;
    tree.text = what;
}

void normaliseInfix(Tree& tree, const Context& context)
{
    static const QHash<QString, QString> usual{
        {"and", "&&"}, {"or", "||"}, {"===", "=="},    {"!==", "!="},
        {"<>", "!="},  {"is", "=="}, {"is not", "!="}, {"instanceof", "matches"}};
    tree.text = context.language.synonyms.value(tree.text, usual.value(tree.text, tree.text));
    if (tree.children.size() > 2 && tree.text != u"|" && tree.text != u"&&") {
        makeUnknown(tree, "comparison_chain");
        return;
    }
    if (tree.children.size() > 2) {
        std::vector<Tree> operands = std::exchange(tree.children, {});
        Tree left = std::move(operands[0]);
        for (Tree& right : std::span(operands).subspan(1)) {
            const TextRange range = left.range.through(right.range);
            left = made(Kind::Infix, range, tree.text, std::move(left), std::move(right));
        }
        tree = std::move(left);
    }
    tree.children.resize(2, {Kind::Empty, tree.range});

    // Corrects two cases where a grammar's precedence differs from its language's. An operand has
    // no brackets if it starts or ends where the whole expression does.
    Tree& left = tree.children[0];
    const Tree& right = tree.children[1];
    const bool isLeftBare = left.range.start == tree.range.start;
    if (tree.text == u"**" && isLeftBare && left.kind == Kind::Prefix && left.text == u"-" &&
        !context.language.powerGroupsLeft) {
        become(left, left.children[0]);
        const TextRange whole = std::exchange(tree.range, left.range.through(tree.range));
        tree = made(Kind::Prefix, whole, "-", std::move(tree));
    } else if (tree.text == u"&" &&
               ((isLeftBare && left.text == u"^") ||
                (right.text == u"^" && right.range.end() == tree.range.end()))) {
        makeUnknown(tree, "precedence");
    }
}

/// Whether copying `tree` is cheap. Copies of copies would otherwise grow exponentially.
bool isSmall(const Tree& tree, int depth = 0)
{
    return depth < 8 && tree.kind != Kind::Assign &&
           std::ranges::all_of(tree.children,
                               [&](const Tree& child) { return isSmall(child, depth + 1); });
}

/// Whether `assign` is one such as Python's `TRIES, DELAY = 3, 5`.
bool setsSeveralNumbers(const Tree& assign, const code::Language& language)
{
    const auto isListOf = [](const Tree& list, Kind kind) {
        return list.kind == Kind::List &&
               std::ranges::count(list.children, kind, &Tree::kind) == std::ssize(list.children);
    };
    return (language.id == u"python" || language.id == u"ruby") && assign.text.size() <= 1 &&
           isListOf(assign.children[0], Kind::Name) && isListOf(assign.children[1], Kind::Number) &&
           assign.children[0].children.size() == assign.children[1].children.size();
}

void normaliseAssign(Tree& tree, const Context& context)
{
    if (tree.children[0].kind == Kind::Empty && tree.text != u"let") {
        become(tree, tree.children[1]);
    } else if (tree.children[1].kind == Kind::Empty) {
        Tree names = std::move(tree.children[0]);
        tree.kind = Kind::Declare;
        tree.text.clear();
        tree.children.clear();
        if (names.kind != Kind::List || names.range.start != tree.range.start ||
            !tree.typeName.size()) {
            tree.children.push_back(std::move(names));
            return;
        }
        // Go's `min, max time.Duration`
        for (Tree& name : names.children) {
            Tree each = tree;
            each.children.push_back(std::move(name));
            name = std::move(each);
        }
        splice(tree, std::move(names.children));
    } else if (setsSeveralNumbers(tree, context.language)) {
        std::vector<Tree> each;
        for (std::size_t i = 0; i < tree.children[0].children.size(); ++i) {
            const Tree& name = tree.children[0].children[i];
            const Tree& value = tree.children[1].children[i];
            each.push_back(made(Kind::Assign, name.range.through(value.range), {}, name, value));
        }
        splice(tree, std::move(each));
    } else if (tree.text == u":=" || tree.text == u"=") {
        tree.text = tree.text == u"=" ? "" : "let";
    } else if (tree.text.endsWith(u'=') && !isSmall(tree.children[0])) {
        makeUnknown(tree, "assignment");
    } else if (tree.text.endsWith(u'=')) {
        const QString symbol = std::exchange(tree.text, {}).chopped(1);
        tree.children[1] =
            made(Kind::Infix, tree.range, context.language.synonyms.value(symbol, symbol),
                 tree.children[0], std::move(tree.children[1]));
    }
}

/// Parameters are converted as the names, declarations and assignments that they look like.
void makeParameter(Tree& tree)
{
    Tree parameter = made(Kind::Parameter, tree.range, {}, Tree{Kind::Empty, tree.range});
    if (tree.kind == Kind::Assign || tree.kind == Kind::Declare) {
        parameter.type = tree.type;
        parameter.typeName = tree.typeName;
        if (tree.kind == Kind::Assign)
            parameter.children[0] = std::move(tree.children[1]);
        // Spring's `@Value("${name:4}")` gives a default.
        const bool isAnnotated = tree.kind == Kind::Declare && tree.children.size() > 1;
        for (Tree& annotation :
             isAnnotated ? std::span(tree.children[1].children) : std::span<Tree>()) {
            if (annotation.kind == Kind::Call && annotation.children[0].text == u"Value")
                parameter.children[0] = std::move(annotation);
        }
        become(tree, tree.children[0]);
    }
    if (tree.kind == Kind::Spread) {
        const Tree& inner = tree.children[0];
        parameter.text = inner.kind == Kind::Declare ? inner.children[0].text : inner.text;
    } else if (tree.kind == Kind::Name) {
        parameter.text = tree.text;
        tree = {Kind::Empty, tree.range};
    }
    parameter.children.push_back(std::move(tree));
    tree = std::move(parameter);
}

void normaliseFunction(Tree& tree)
{
    if (tree.children.size() < 3)
        tree.children.push_back({Kind::List, tree.range});
    tree.children.resize(5, {Kind::Empty, tree.range});
    std::ranges::for_each(tree.children[0].children, makeParameter);
    if (tree.children[3].kind != Kind::Empty)
        makeParameter(tree.children[3]);
    Tree& body = tree.children[1];
    if (body.kind != Kind::Block && body.kind != Kind::Empty && body.kind != Kind::Throw) {
        const TextRange range = body.range;
        body = made(Kind::Return, range, {}, std::move(body));
    }
    body = asBlock(std::move(body));
}

void normaliseCast(Tree& tree)
{
    if (tree.type)
        return;
    // A cast to a class changes no value, but one to a narrow number such as `u8` can.
    if (!tree.typeName.isEmpty() && tree.typeName[0].isLower())
        makeUnknown(tree, "cast");
    else
        become(tree, tree.children[0]);
}

} // namespace

Tree asBlock(Tree tree)
{
    const TextRange range = tree.range;
    if (tree.kind == Kind::Empty)
        return {Kind::Block, range};
    if (tree.kind == Kind::Block)
        return tree;
    return made(Kind::Block, range, {}, std::move(tree));
}

void setType(Tree& tree, QStringView written, const code::Language& language)
{
    const auto isInName = [](QChar c) { return c.isLetterOrNumber() || c == u'_'; };
    const auto isInPath = [&](QChar c) { return isInName(c) || QStringView(u".:\\").contains(c); };
    // Go's arrays have their size first.
    if (written.startsWith(u'[') && !written.endsWith(u']'))
        written = written.mid(written.indexOf(u']'));
    QStringView path;
    for (const QChar* end = written.begin(); end != written.end() && path.isEmpty();) {
        const QChar* start = std::find_if(end, written.end(), isInName);
        end = std::find_if_not(start, written.end(), isInPath);
        path = QStringView(start, end);
        const bool isLifetime = start != written.begin() && start[-1] == u'\'';
        if (isLifetime || path == u"mut" || path == u"dyn" || path == u"impl" || path == u"var")
            path = {};
    }
    tree.typeName =
        path.toString().replace(u'\\', u'.').replace(QLatin1String("::"), QLatin1String("."));
    tree.type = code::typeNamed(language, tree.typeName);
}

void normalise(Tree& tree, const Context& context)
{
    std::vector<Tree>& children = tree.children;
    switch (tree.kind) {
    case Kind::Number:
        if (!readNumber(tree, context.language))
            tree = {Kind::Unknown, tree.range, "number"};
        break;
    case Kind::Member:
        if (tree.text.isEmpty())
            become(tree, children[0]);
        else if (children[0].kind == Kind::Empty)
            tree = {Kind::Name, tree.range, tree.text};
        break;
    case Kind::Prefix:
        if (tree.text == u"not")
            tree.text = "!";
        break;
    case Kind::Infix:
        normaliseInfix(tree, context);
        break;
    case Kind::Cast:
        normaliseCast(tree);
        break;
    case Kind::If:
        // PHP's `a ?: b`
        if (children[1].kind == Kind::Empty)
            tree =
                made(Kind::Infix, tree.range, "||", std::move(children[0]), std::move(children[2]));
        break;
    case Kind::Block:
        if (children.size() == 1 && children[0].kind == Kind::Block && tree.text.isEmpty())
            become(tree, children[0]);
        break;
    case Kind::List:
        std::erase_if(children, [](const Tree& child) { return child.kind == Kind::Empty; });
        break;
    case Kind::Assign:
        normaliseAssign(tree, context);
        break;
    case Kind::Function:
        normaliseFunction(tree);
        break;
    case Kind::Class:
        children.resize(3, {Kind::List, tree.range});
        break;
    case Kind::Try:
        if (std::ranges::all_of(std::span(children).subspan(1),
                                [](const Tree& part) { return part.children.empty(); }))
            become(tree, children[0]);
        break;
    default:
        break;
    }
}

} // namespace retryscope::syntax
