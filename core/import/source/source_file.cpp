#include "source_file.h"

#include "core/import/source/loops/survey.h"
#include "core/import/source/loops/vocabulary.h"
#include "core/import/source/simplify_tree.h"
#include "core/import/source/source_index.h"

#include <algorithm>
#include <ranges>

namespace retryscope {

using code::Kind;
using code::pathOf;
using code::Tree;
using loops::bareName;

namespace {

/// Past this many definitions or calls of one name, a file does not tell which is meant.
constexpr std::size_t mostNamesakes = 64;
constexpr int longestChain = 16;

bool isConstructorName(const QString& name, const QString& className)
{
    static const QStringList names{"constructor", "__init__", "initialize", "__construct"};
    return names.contains(name) || (!name.isEmpty() && name == className);
}

const Tree* keywordIn(const Tree& holder, const QString& name)
{
    for (const Tree& child : std::views::reverse(holder.children)) {
        if (child.kind == Kind::Keyword && child.text == name && !child.children.empty())
            return &child.children[0];
    }
    return nullptr;
}

bool takesRest(const Tree& parameter)
{
    return parameter.children.size() > 1 && parameter.children[1].kind == Kind::Spread;
}

} // namespace

/// The class that the code around `node` belongs to. In Go that is the receiver's type.
QString SourceFile::Index::ownerType(const Tree& node) const
{
    for (const Tree* function = node.kind == Kind::Function ? &node : around[&node].function;
         function; function = around[function].function) {
        if (function->children[3].kind == Kind::Parameter)
            return function->children[3].typeName;
    }
    const Tree* type = around[&node].type;
    return type ? type->text : QString();
}

bool SourceFile::Index::isSelf(const Tree& owner) const
{
    if (owner.kind == Kind::Member && (owner.text == "class" || owner.text == "constructor"))
        return isSelf(owner.children[0]);
    if (owner.kind != Kind::Name)
        return false;
    for (const Tree* function = around[&owner].function; function;
         function = around[function].function) {
        if (function->children[3].kind == Kind::Parameter &&
            function->children[3].text == owner.text)
            return true;
    }
    return loops::isSelfName(owner.text) ||
           (language->isJavaScript && (owner.text == u"_this" || owner.text == u"that"));
}

bool SourceFile::Index::isConstructor(const Tree* function) const
{
    return function && function->kind == Kind::Function && around[function].type &&
           isConstructorName(function->text, around[function].type->text);
}

void SourceFile::Index::define(const Tree& node, const QString& path)
{
    const Surroundings place = around[&node];
    const QString name = bareName(path);
    definitions[name].push_back(&node);
    const bool isMember =
        place.type && (!place.function || around[place.function].type != place.type);
    const Tree* target = node.kind == Kind::Assign ? &node.children[0] : nullptr;
    const bool isOwn = target && (target->kind == Kind::Member ? isSelf(target->children[0])
                                                               : path.startsWith(u'@'));
    // Java and C# leave `this` out, and TypeScript and PHP make fields of parameters.
    const bool isImplied =
        isConstructor(place.function) &&
        (node.kind == Kind::Parameter ||
         (target && node.text != "let" && loops::omitsSelf(*language) && path == name));
    const bool isMethod = node.kind == Kind::Function && node.children[3].kind == Kind::Parameter;
    const bool isOnPrototype =
        target && target->kind == Kind::Member && target->children[0].text == u"prototype";
    if ((isMember && !isConstructor(&node)) || isOwn || isOnPrototype || isImplied || isMethod)
        fields[{ownerType(node), name}].push_back(&node);
    // Go's constructors set fields on a local.
    if (language->id == u"go" && target && target->kind == Kind::Member && !isOwn) {
        const Nodes owners = locals.value({place.scope(), pathOf(target->children[0])});
        if (owners.size() == 1 && owners[0]->kind == Kind::Assign &&
            owners[0]->children[1].kind == Kind::Object)
            fields[{owners[0]->children[1].typeName, name}].push_back(&node);
    }
    if (!isMember && !isMethod)
        locals[{place.scope(), path}].push_back(&node);
}

void SourceFile::Index::add(const Tree& node)
{
    const Surroundings place = around[&node];
    for (const Tree& child : node.children) {
        Surroundings& inner = around[&child];
        inner = {&node, node.kind == Kind::Function ? &node : place.function,
                 node.kind == Kind::Class ? &node : place.type,
                 place.module ? place.module : inner.module};
    }
    switch (node.kind) {
    case Kind::Assign:
    case Kind::Declare:
        if (const QString path = pathOf(node.children[0]); !path.isEmpty())
            define(node, path);
        break;
    case Kind::Function:
    case Kind::Class:
    case Kind::Parameter:
        if (!node.text.isEmpty())
            define(node, node.text);
        break;
    case Kind::Keyword: {
        definitions[bareName(node.text)].push_back(&node);
        const QString type =
            place.parent->kind == Kind::Object ? place.parent->typeName : QString();
        if (!type.isEmpty())
            fields[{type == "Self" ? ownerType(node) : type, node.text}].push_back(&node);
        break;
    }
    case Kind::Call:
        uses[node.children[0].text].push_back(&node);
        break;
    case Kind::Name:
    case Kind::Member:
        if (language->optionalBrackets &&
            (place.parent->kind != Kind::Call || &place.parent->children[0] != &node))
            uses[node.text].push_back(&node);
        break;
    default:
        break;
    }
}

/// The definition that holds at `use`. Null if none comes before it, and `use` itself if that
/// depends on a branch.
const Tree* SourceFile::Index::lastBefore(const Nodes& found, const Tree& use) const
{
    auto next = std::ranges::upper_bound(found, use.range.start, {},
                                         [](const Tree* each) { return each->range.start; });
    for (std::size_t tried = 0; next != found.begin() && tried < mostNamesakes; ++tried) {
        const Tree* last = *--next;
        // A function or a method runs only after the value that holds it has been assigned.
        const bool isInMethod = last->kind == Kind::Assign &&
                                last->children[1].kind == Kind::Object &&
                                around[&use].function != around[last].function;
        if (last->kind == Kind::Assign && last->range.end() > use.range.start &&
            last->children[1].kind != Kind::Function && !isInMethod)
            continue;
        if (last->kind != Kind::Assign && last->kind != Kind::Declare)
            return last;
        const Tree* block = around[last].parent;
        // `module.exports = Client = {…}`, and `(attempt = () => …)()`
        while (block->kind == Kind::Assign || block->kind == Kind::Call ||
               block->kind == Kind::Return)
            block = around[block].parent;
        // A loop's step is written before its body, but runs after it.
        if (const Tree* loop = around[block].parent; loop && loop->kind == Kind::Loop &&
                                                     block == &loop->children[2] &&
                                                     code::contains(*loop, use))
            continue;
        while (around[block].parent && around[block].parent->kind == Kind::Block)
            block = around[block].parent;
        if (!around[block].parent || code::contains(*block, use))
            return last;
        if (last->text != "let")
            return &use;
    }
    return nullptr;
}

const Tree* SourceFile::Index::valueOf(const SourceFile& file, const Tree& definition) const
{
    // What Spring injects replaces what the field starts as.
    if (language->id == u"java" &&
        definition.children.size() == (definition.kind == Kind::Assign ? 3 : 2) &&
        (definition.kind == Kind::Assign || definition.kind == Kind::Declare)) {
        for (const Tree& annotation : definition.children.back().children) {
            if (loops::injectedSetting(annotation))
                return &annotation;
        }
    }
    if (definition.kind == Kind::Assign)
        return &definition.children[1];
    if (definition.kind == Kind::Keyword)
        return &definition.children[0];
    if (definition.kind != Kind::Parameter)
        return definition.kind == Kind::Declare ? nullptr : &definition;

    const Tree* function = around[&definition].function;
    // Where all the callers are known, an argument that they leave out is undefined.
    const bool mayBeUnset = language->isJavaScript && file.m_entry &&
                            file.m_entry->callers.contains(function) && !takesRest(definition);
    const Tree* fallback = definition.children[0].kind == Kind::Empty && !mayBeUnset
                               ? nullptr
                               : &definition.children[0];
    const Nodes callers = function ? file.callersOf(*function) : Nodes();
    const Tree* value = fallback;
    for (const Tree* call : callers) {
        const Tree* given = file.argumentFor(definition, *call);
        given = given ? given : fallback;
        if (!given || (call != callers.front() && file.textOf(*given) != file.textOf(*value)))
            return nullptr;
        value = given;
    }
    return value;
}

/// The definition of the field `name` of `type`. A value from a constructor or a literal takes
/// precedence over the one in the declaration.
const Tree* SourceFile::Index::field(const SourceFile& file, const QString& type,
                                     const QString& name, const Tree& use) const
{
    const auto entry = fields.constFind({type, name});
    if (entry == fields.cend() || entry->size() > mostNamesakes)
        return nullptr;
    // In `this.max = options.max ?? this.max`, the old value comes from another definition.
    Nodes found = *entry;
    std::erase_if(found, [&](const Tree* each) {
        return each->kind == Kind::Assign && each->children[1].kind != Kind::Function &&
               code::contains(each->children[1], use);
    });
    const auto rank = [this](const Tree* each) {
        const Tree* function = around[each].function;
        if (each->kind == Kind::Keyword || (each->kind == Kind::Assign && isConstructor(function)))
            return 0;
        return each->kind == Kind::Declare     ? 5
               : each->kind == Kind::Function  ? 4
               : each->kind == Kind::Parameter ? 2
               : function                      ? 3
                                               : 1;
    };
    if (found.empty())
        return nullptr;
    const Tree* best = std::ranges::min(found, {}, rank);
    // What a base's constructor sets in Python replaces the attribute of the class.
    const Tree* owner = around[best].type;
    if (language->id == u"python" && rank(best) == 1 && owner) {
        for (const Tree& base : owner->children[0].children) {
            const Nodes inherited = base.text == type ? Nodes() : fields.value({base.text, name});
            if (std::ranges::any_of(inherited, [&](const Tree* each) { return rank(each) == 0; }))
                return field(file, base.text, name, use);
        }
    }
    const Tree* value = valueOf(file, *best);
    for (const Tree* other : found) {
        if (other == best || rank(other) != rank(best) || other->kind == Kind::Function)
            continue;
        const Tree* rival = valueOf(file, *other);
        if (!value || !rival || file.textOf(*rival) != file.textOf(*value))
            return nullptr;
    }
    // A data class takes its fields as keywords.
    const Nodes made = rank(best) == 1 ? uses.value(type) : Nodes();
    for (const Tree* call : made | std::views::take(mostNamesakes)) {
        if (const Tree* given = keywordIn(*call, name))
            return made.size() == 1 ? given : nullptr;
    }
    return value;
}

const Tree* SourceFile::Index::member(const SourceFile& file, const Tree& use, int depth) const
{
    const Tree& owner = use.children[0];
    const QString name = loops::variableName(use);
    if (isSelf(owner)) {
        if (const Tree* own = field(file, ownerType(use), name, use))
            return own;
        const Tree* object = file.enclosing(use, Kind::Object);
        return object ? keywordIn(*object, name) : nullptr;
    }
    const Tree* holder = &owner;
    for (; holder && depth < longestChain; ++depth) {
        if (holder->kind == Kind::Class)
            return field(file, holder->text, name, use);
        if (holder->kind == Kind::Object) {
            const Tree* value = keywordIn(*holder, name);
            const bool isMethod = !value && !holder->typeName.isEmpty();
            const Tree* method = isMethod ? field(file, holder->typeName, name, use) : nullptr;
            return method && method->kind == Kind::Function ? method : value;
        }
        if (holder->kind == Kind::Member && holder->text == "freeze") {
            holder = &holder->children[0];
        } else if (holder->kind != Kind::Call) {
            holder = definition(file, *holder, depth + 1);
        } else if (holder->children[0].text == "freeze" && holder->children.size() == 2) {
            holder = &holder->children[1];
        } else {
            const Tree& callee = holder->children[0];
            const bool isMaker = callee.kind == Kind::Member && callee.text == "new";
            const Tree* given = keywordIn(*holder, name);
            return given ? given
                         : field(file, isMaker ? callee.children[0].text : callee.text, name, use);
        }
    }
    return nullptr;
}

/// The first value of the field `use`, if `assigns` only step it or set it back to that; or null.
const Tree* SourceFile::Index::fieldOnlyReset(const SourceFile& file, const Tree& use,
                                              const Nodes& assigns, int depth) const
{
    const Tree* first =
        use.kind == Kind::Member && isSelf(use.children[0]) && assigns.size() <= mostNamesakes
            ? member(file, use, depth)
            : nullptr;
    const auto keepsStart = [&](const Tree* each) {
        return each->kind == Kind::Assign &&
               (file.textOf(each->children[1]) == file.textOf(*first) ||
                (code::contains(*each, use) &&
                 code::pathsIn(each->children[1]).contains(pathOf(use))) ||
                each->range.start > use.range.start);
    };
    return first && std::ranges::all_of(assigns, keepsStart) ? first : nullptr;
}

const Tree* SourceFile::Index::definition(const SourceFile& file, const Tree& use, int depth) const
{
    const QString path = use.kind == Kind::Call ? QString() : pathOf(use);
    if (path.isEmpty())
        return nullptr;
    if (const Tree* linked = links.value(&use))
        return valueOf(file, *linked);
    const Tree* const innermost = around[&use].function;
    for (const Tree* function = innermost;; function = around[function].function) {
        if (!function && use.kind == Kind::Name) {
            const bool seesFields = language->optionalBrackets || loops::omitsSelf(*language) ||
                                    !innermost || around[innermost].parent->kind == Kind::List;
            for (const Tree* type = around[&use].type; type; type = around[type].type) {
                // What a Rust module holds needs no owner inside it.
                if ((seesFields || type->typeName == u"mod") &&
                    fields.contains({type->text, bareName(path)}))
                    return field(file, type->text, bareName(path), use);
            }
        }
        if (const auto found = locals.constFind({function ? function : around[&use].module, path});
            found != locals.cend()) {
            // A function runs after the scope around it has been set up.
            const Tree* last =
                function == innermost || found->size() > 1 ? lastBefore(*found, use) : nullptr;
            const bool isHoisted = function != innermost || found->front()->kind != Kind::Assign;
            if (last == &use)
                return fieldOnlyReset(file, use, *found, depth);
            if (last || isHoisted)
                return valueOf(file, last ? *last : *found->front());
        }
        if (!function)
            break;
    }
    return use.kind == Kind::Name ? nullptr : member(file, use, depth);
}

void SourceFile::Index::build(const SourceFile& file, std::size_t joined)
{
    nodes = code::nodesOf(root);
    ownCount = nodes.size();
    around.reserve(std::ssize(nodes));
    for (const Tree& module : std::span(root.children).last(joined)) {
        around[&module].module = &module;
        ownCount -= code::nodesOf(module).size();
    }
    lineStarts.push_back(0);
    for (qsizetype end = text.indexOf(u'\n'); end >= 0; end = text.indexOf(u'\n', end + 1))
        lineStarts.push_back(static_cast<int>(end + 1));

    for (const Tree* node : nodes) {
        add(*node);
        if (node->kind != Kind::Import)
            continue;
        const Tree* module = around[node].module;
        if (node->children.empty())
            imports[module] << ImportedName{node->text, {}, {}, file.lineOf(*node)};
        for (const Tree& name : node->children) {
            const ImportedName import{node->text, name.text, name.children[0].text,
                                      file.lineOf(*node)};
            importByName[{module, name.text}] = import;
            imports[module] << import;
        }
    }
}

Result<SourceFile> SourceFile::parse(const QString& text, const code::Language& language)
{
    Result<Tree> root = code::parseFile(text, language);
    RETURN_IF_ERROR(root);
    const auto index = std::make_shared<Index>();
    index->text = text;
    index->language = &language;
    index->root = std::move(*root);
    simplifyTree(index->root, text, language);
    const SourceFile file(index);
    index->build(file, 0);
    return file;
}

const QString& SourceFile::text() const
{
    return m_index->text;
}

const code::Language& SourceFile::language() const
{
    return *m_index->language;
}

const Tree& SourceFile::root() const
{
    return m_index->root;
}

const SourceFile::Nodes& SourceFile::nodes() const
{
    return m_index->nodes;
}

const QList<ImportedName>& SourceFile::imports() const
{
    static const QList<ImportedName> none;
    const auto found = m_index->imports.constFind(m_entry ? m_entry->module : nullptr);
    return found == m_index->imports.cend() ? none : *found;
}

QString SourceFile::textOf(const Tree& node) const
{
    return node.range.isValid() ? text().mid(node.range.start, node.range.length) : QString();
}

int SourceFile::lineOf(const Tree& node) const
{
    const std::vector<int>& starts = m_index->lineStarts;
    return static_cast<int>(std::ranges::upper_bound(starts, std::max(0, node.range.start)) -
                            starts.begin());
}

const Tree* SourceFile::parentOf(const Tree& node) const
{
    return m_index->around[&node].parent;
}

const Tree* SourceFile::enclosing(const Tree& node, Kind kind) const
{
    if (kind == Kind::Function)
        return m_index->around[&node].function;
    const Tree* above = parentOf(node);
    while (above && above->kind != kind)
        above = parentOf(*above);
    return above;
}

QString SourceFile::nameOf(const Tree& function) const
{
    const Tree* holder = parentOf(function);
    if (!function.text.isEmpty() || !holder)
        return function.text;
    // React wraps a function without changing it.
    if (holder->kind == Kind::Call && holder->children[0].text == "useCallback")
        holder = parentOf(*holder);
    if (holder->kind == Kind::Member && holder->text == "bind" &&
        parentOf(*holder)->kind == Kind::Call)
        holder = parentOf(*parentOf(*holder));
    if (holder->kind == Kind::Keyword)
        return holder->text;
    return holder->kind == Kind::Assign ? bareName(pathOf(holder->children[0])) : QString();
}

QString SourceFile::placeOf(const Tree& node) const
{
    QStringList functions;
    for (const Tree* each = &node; each; each = enclosing(*each, Kind::Function)) {
        if (each->kind == Kind::Function && !nameOf(*each).isEmpty())
            functions.prepend(nameOf(*each));
    }
    const QString type = node.kind == Kind::Class ? node.text : m_index->ownerType(node);
    return type + (type.isEmpty() || functions.isEmpty() ? "" : "#") + functions.join(u'.');
}

Source SourceFile::sourceOf(const Tree& node) const
{
    const Tree end{.range = {std::max(node.range.start, node.range.end() - 1), 0}};
    return {.place = placeOf(node), .line = lineOf(node), .endLine = lineOf(end)};
}

QString SourceFile::importedPath(const Tree& use) const
{
    const QString path = pathOf(use);
    const QString first = path.section(u'.', 0, 0);
    const auto found = m_index->importByName.constFind({m_index->around[&use].module, first});
    if (found == m_index->importByName.cend() || path.isEmpty())
        return path;
    const ImportedName& name = *found;
    return name.module + (name.member.isEmpty() ? QString() : u'.' + name.member) +
           path.sliced(first.size());
}

bool SourceFile::isSelf(const Tree& owner) const
{
    return m_index->isSelf(owner);
}

bool SourceFile::isDeclared(const Tree& name) const
{
    const Index& index = *m_index;
    const Index::Surroundings place = index.around[&name];
    for (const Tree* each = place.function; each; each = index.around[each].function) {
        if (index.locals.contains({each, name.text}))
            return true;
    }
    const bool seesFields = language().optionalBrackets || loops::omitsSelf(language());
    for (const Tree* each = place.type; each && seesFields; each = index.around[each].type) {
        if (index.fields.contains({each->text, name.text}))
            return true;
    }
    return index.locals.contains({place.module, name.text});
}

const Tree* SourceFile::definitionOf(const Tree& use) const
{
    return m_index->definition(*this, use, 0);
}

const Tree& SourceFile::resolved(const Tree& expression) const
{
    const Tree* value = &expression;
    for (int step = 0; step < longestChain; ++step) {
        const Tree* next = definitionOf(*value);
        if (!next)
            break;
        value = next;
    }
    return *value;
}

SourceFile::Nodes SourceFile::functionsCalled(const Tree& callee) const
{
    const bool isProc = callee.kind == Kind::Member &&
                        (callee.text == "call" || callee.text.isEmpty()) &&
                        !isSelf(callee.children[0]);
    const Tree* function = &resolved(isProc ? callee.children[0] : callee);
    if (function->kind == Kind::Call && function->children[0].text == "useCallback" &&
        function->children.size() > 1)
        function = &function->children[1];
    if (function->kind != Kind::Function)
        return {};
    Nodes all;
    for (const Tree* each : definitionsNamed(function->text) | std::views::take(mostNamesakes)) {
        if (each->kind == Kind::Function && parentOf(*each) == parentOf(*function) &&
            m_index->ownerType(*each) == m_index->ownerType(*function))
            all.push_back(each);
    }
    return all.empty() ? Nodes{function} : all;
}

SourceFile::Nodes SourceFile::callersOf(const Tree& function) const
{
    if (m_entry && m_entry->callers.contains(&function))
        return m_entry->callers[&function];
    const Index& index = *m_index;
    const bool constructs = index.isConstructor(&function);
    const QString name = constructs ? index.ownerType(function) : nameOf(function);
    Nodes uses = name.isEmpty() ? Nodes() : index.uses.value(name);
    if (constructs && language().optionalBrackets)
        uses = index.uses.value("new");
    // Java's and C#'s constructors call each other.
    for (const Tree* call : constructs ? index.uses.value("this") : Nodes()) {
        if (index.ownerType(*call) == name)
            uses.push_back(call);
    }
    const Nodes& namesakes = definitionsNamed(name);
    const bool isOnlyOne = namesakes.size() <= mostNamesakes &&
                           std::ranges::count_if(namesakes, [&](const Tree* each) {
                               return each->kind == Kind::Function && isBeside(*each, function);
                           }) <= 1;

    Nodes callers = index.linkedCalls.value(&function);
    for (const Tree* use : uses | std::views::take(mostNamesakes)) {
        if (!isBeside(*use, function))
            continue;
        const Tree& callee = use->kind == Kind::Call ? use->children[0] : *use;
        const Tree* owner = callee.kind == Kind::Member ? &callee.children[0] : nullptr;
        const QString type = index.ownerType(function);
        // The owner's type is not looked up, because that can ask for callers again.
        // Many types have a method with a short name such as `wait`.
        const bool isAnothers = owner && owner->text != type && !name.contains(u'_') &&
                                name.sliced(1) == name.sliced(1).toLower() &&
                                index.ownerType(*use) == type;
        const bool fits =
            constructs
                ? callee.text == name || callee.text == u"this" || (owner && owner->text == name)
            : !owner || isSelf(*owner)
                ? isOnlyOne || type == index.ownerType(*use)
                : !type.isEmpty() && (owner->text == type || isOnlyOne) && !isAnothers &&
                      !index.importByName.contains({index.around[use].module, owner->text});
        if (fits && !code::contains(function, *use) &&
            loops::takesArguments(function, *use, language()))
            callers.push_back(use);
    }
    return callers;
}

const Tree* SourceFile::argumentFor(const Tree& parameter, const Tree& call) const
{
    if (call.kind != Kind::Call || takesRest(parameter))
        return nullptr;
    if (const Tree* named = keywordIn(call, bareName(parameter.text)))
        return named;
    const std::vector<Tree>& all = parentOf(parameter)->children;
    const std::size_t position = &parameter - all.data() + (loops::isSelfName(all[0].text) ? 0 : 1);
    if (position == 0 || position >= call.children.size())
        return nullptr;
    const Tree& argument = call.children[position];
    return argument.kind == Kind::Keyword || argument.isBlock ? nullptr : &argument;
}

const SourceFile::Nodes& SourceFile::definitionsNamed(const QString& name) const
{
    static const Nodes none;
    const auto found = m_index->definitions.constFind(name);
    return found == m_index->definitions.cend() ? none : *found;
}

} // namespace retryscope
