#include "settings.h"

#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace retryscope::loops {
namespace {

bool holdsSettings(const QString& name)
{
    static const QRegularExpression holder(
        R"(\b(config|configuration|cfg|conf|options|opts|settings|policy|params|args)$)");
    return wordsOf(name).contains(holder);
}

/// Whether `definition` is a field's first value, an entry among defaults, a settings class's
/// default argument, or what is assigned where a test finds the field unset.
bool statesDefault(const SourceFile& file, const Tree& definition)
{
    const Tree& parent = *file.parentOf(definition);
    const Tree* outer = file.parentOf(parent);
    if (!outer)
        return false;
    if (definition.kind == Kind::Parameter) {
        static const QStringList constructors{"__init__", "constructor", "__construct",
                                              "initialize"};
        const Tree* type = file.enclosing(definition, Kind::Class);
        return definition.children[0].kind != Kind::Empty && constructors.contains(outer->text) &&
               type && holdsSettings(type->text);
    }
    if (definition.kind == Kind::Assign) {
        const Tree* test = outer->kind == Kind::If && &parent == &outer->children[1]
                               ? outer->children.data()
                               : nullptr;
        return outer->kind == Kind::Class ||
               (test && (test->text == u"!" || test->text == u"==" || test->text == u"<=") &&
                !test->children.empty() &&
                code::pathOf(test->children[0]) == code::pathOf(definition.children[0]));
    }
    if (definition.kind != Kind::Keyword || parent.kind != Kind::Object)
        return false;
    if (outer->kind == Kind::Call && code::pathOf(outer->children[0]) == u"Object.assign")
        return &parent == &outer->children[1];
    const QString name = outer->kind == Kind::Assign ? code::pathOf(outer->children[0]) : QString();
    return (name + file.placeOf(definition).section(u'#', -1))
        .contains("default", Qt::CaseInsensitive);
}

/// The 3 of `add_argument("--max-tries", default=3)` or `option :max_tries, default: 3`.
SourceFile::Nodes optionDefaults(CodeSurvey& survey, const QString& name)
{
    const SourceFile& file = survey.file();
    SourceFile::Nodes found;
    const auto isOption = [&](const Tree& each) {
        const Tree& word =
            each.kind == Kind::Keyword && each.text == u"name" ? each.children[0] : each;
        return word.kind == Kind::Text &&
               wordsOf(QString(word.text).replace(u'-', u'_')) == wordsOf(name);
    };
    for (const char* key : {"default", "defaultValue"}) {
        for (const Tree* each : file.definitionsNamed(key)) {
            const Tree& holder = *file.parentOf(*each);
            if (survey.spend() && each->kind == Kind::Keyword &&
                file.isBeside(*each, file.root()) &&
                (std::ranges::any_of(holder.children, isOption) ||
                 (holder.kind == Kind::Object && file.parentOf(holder)->kind == Kind::Keyword &&
                  file.parentOf(holder)->text == name)))
                found.push_back(each->children.data());
        }
    }
    return found;
}

bool namesSetting(const QString& name)
{
    return soundsLikeSetting(name) || (name.size() > 1 && soundsLikeDelay(name)) ||
           soundsLikeTime(name);
}

SourceFile::Nodes namesakesOf(CodeSurvey& survey, const Tree& use)
{
    constexpr std::size_t most = 64;
    const SourceFile::Nodes& all = survey.file().definitionsNamed(variableName(use));
    SourceFile::Nodes found;
    if (all.size() <= most && survey.spend(std::ssize(all)))
        std::ranges::copy_if(all, std::back_inserter(found),
                             [&](const Tree* each) { return survey.file().isBeside(*each, use); });
    return found;
}

/// The function whose local variable or parameter the Name `name` is. Null for a field or a global.
const Tree* scopeOf(const SourceFile& file, const Tree& name, const SourceFile::Nodes& namesakes)
{
    if (name.kind != Kind::Name || name.text.startsWith(u'@'))
        return nullptr;
    const auto declares = [&](const Tree* each) {
        return each->kind == Kind::Parameter || each->kind == Kind::Declare ||
               (each->kind == Kind::Assign && each->children[0].text == name.text &&
                each->children[0].kind == Kind::Name &&
                (needsNoDeclaring(file.language()) || each->text == u"let"));
    };
    const Tree* function = file.enclosing(name, Kind::Function);
    while (function && std::ranges::none_of(namesakes, [&](const Tree* each) {
               return declares(each) && file.enclosing(*each, Kind::Function) == function;
           }))
        function = file.enclosing(*function, Kind::Function);
    return function;
}

/// Whether `assign` computes a variable from its old value, other than by `x = x || 5`.
bool steps(const Tree& assign)
{
    static const QStringList operators{"+", "-", "*", "/", "<<"};
    const Tree& value = assign.children[1];
    return value.kind == Kind::Infix && operators.contains(value.text) &&
           code::pathsIn(value).contains(code::pathOf(assign.children[0]));
}

/// Whether `assign` keeps a variable within a bound, as in `if (x > 60) x = 60`.
bool clamps(const SourceFile& file, const Tree& assign)
{
    const Tree* branch = file.enclosing(assign, Kind::If);
    if (!branch || !isOrdering(branch->children[0]))
        return false;
    const Tree& bound = branch->children[0].children[1];
    return file.textOf(bound) == file.textOf(assign.children[1]) ||
           (bound.kind == Kind::Number && bound.value > 1);
}

/// The definitions that can give `use`, which is no local, its value.
SourceFile::Nodes fieldDefinitions(const SourceFile& file, const Tree& use,
                                   const SourceFile::Nodes& namesakes)
{
    const auto isDeclaration = [&](const Tree* each) {
        const Tree* owner = file.parentOf(*file.parentOf(*each));
        return owner && owner->kind == Kind::Class;
    };
    const bool isOwn = use.kind == Kind::Name || file.isSelf(use.children[0]);
    // Another object's field is known only if one of the file's types declares it.
    if (!isOwn && (std::ranges::count_if(namesakes, isDeclaration) != 1 ||
                   file.importedPath(use) != code::pathOf(use)))
        return {};
    const Tree* type =
        isOwn && file.language().id != u"rust" ? file.enclosing(use, Kind::Class) : nullptr;
    const bool isGlobal = use.kind == Kind::Name && !use.text.startsWith(u'@') &&
                          !omitsSelf(file.language()) && !file.language().optionalBrackets;
    const auto isOwnOrBase = [&](const Tree* owner) {
        const std::vector<Tree>& bases = type->children[0].children;
        return owner == type ||
               (owner && std::ranges::find(bases, owner->text, &Tree::text) != bases.end());
    };
    SourceFile::Nodes found = namesakes;
    std::erase_if(found, [&](const Tree* each) {
        if (each->kind == Kind::Keyword)
            return isGlobal || file.parentOf(*each)->typeName.isEmpty();
        if (each->kind != Kind::Assign)
            return true;
        const Tree& target = each->children[0];
        const Tree* owner = file.enclosing(*each, Kind::Class);
        if (target.kind != Kind::Name)
            return isGlobal || (type && (!isOwnOrBase(owner) || !file.isSelf(target.children[0])));
        return scopeOf(file, target, namesakes) ||
               (isGlobal ? owner != nullptr : !owner || (type && !code::contains(*owner, *type)));
    });
    return found;
}

SourceFile::Nodes valuesOfParameter(const SourceFile& file, const Tree& parameter,
                                    bool throughCalls)
{
    const SourceFile::Nodes callers = file.callersOf(*file.enclosing(parameter, Kind::Function));
    SourceFile::Nodes values;
    for (const Tree* call : callers) {
        if (const Tree* given = file.argumentFor(parameter, *call);
            given && given->kind != Kind::Spread)
            values.push_back(given);
    }
    const bool isAlwaysGiven = !callers.empty() && values.size() == callers.size();
    if (!throughCalls)
        values.clear();
    if (parameter.children[0].kind != Kind::Empty && (throughCalls || !isAlwaysGiven))
        values.push_back(parameter.children.data());
    return values;
}

} // namespace

const Tree* defaultOfSetting(CodeSurvey& survey, const QString& owner, const QString& name)
{
    if (!holdsSettings(owner) || !namesSetting(name))
        return nullptr;
    const SourceFile& file = survey.file();
    constexpr int mostNamesakes = 64;
    SourceFile::Nodes defaults = optionDefaults(survey, name);
    for (const Tree* each : file.definitionsNamed(name) | std::views::take(mostNamesakes)) {
        if (file.isBeside(*each, file.root()) && statesDefault(file, *each))
            defaults.push_back(&each->children[each->kind == Kind::Assign ? 1 : 0]);
    }
    const auto isAsFirst = [&](const Tree* each) {
        return file.textOf(*each) == file.textOf(*defaults[0]);
    };
    return !defaults.empty() && std::ranges::all_of(defaults, isAsFirst) ? defaults[0] : nullptr;
}

SourceFile::Nodes valuesGivenTo(CodeSurvey& survey, const Tree& use, bool throughCalls)
{
    const SourceFile& file = survey.file();
    const Tree& user = *file.parentOf(use);
    if ((use.kind == Kind::Index && use.children[1].kind != Kind::Text) ||
        !namesSetting(variableName(use)) || (user.kind == Kind::Call && &calleeOf(user) == &use))
        return {};
    const SourceFile::Nodes namesakes = namesakesOf(survey, use);
    const Tree* scope = scopeOf(file, use, namesakes);
    SourceFile::Nodes values = optionDefaults(survey, variableName(use));
    // A parameter is filled in only by an option that decorates its function, as click's do.
    std::erase_if(values, [&](const Tree* each) {
        return scope && (file.enclosing(*each, Kind::Function) != scope ||
                         code::contains(scope->children[1], *each));
    });
    for (const Tree* each : scope ? namesakes : fieldDefinitions(file, use, namesakes)) {
        if (scope &&
            (file.enclosing(*each, Kind::Function) != scope || each->range.start > use.range.start))
            continue;
        if (each->kind == Kind::Parameter) {
            std::ranges::copy(valuesOfParameter(file, *each, throughCalls),
                              std::back_inserter(values));
        } else if (each->kind == Kind::Keyword && !scope) {
            values.push_back(each->children.data());
        } else if (each->kind == Kind::Assign && steps(*each)) {
            // A field that is stepped is a count, and what it is set to is no default.
            if (!scope)
                return {};
        } else if (each->kind == Kind::Assign && !clamps(file, *each) &&
                   (!scope || each->children[0].kind == Kind::Name) &&
                   !code::contains(*each, use)) {
            values.push_back(&each->children[1]);
        }
    }
    return values;
}

bool isReplacedLater(CodeSurvey& survey, const Tree& use, const Tree& definition)
{
    const SourceFile& file = survey.file();
    if (!namesSetting(variableName(use)) || scopeOf(file, use, namesakesOf(survey, use)))
        return false;
    return std::ranges::any_of(valuesGivenTo(survey, use, false), [&](const Tree* value) {
        const Tree* function = file.enclosing(*value, Kind::Function);
        const Tree& source = file.resolved(*value);
        return value != &definition && function && file.parentOf(*value)->kind == Kind::Assign &&
               !survey.traitsOf(*function).waits && source.kind == Kind::Call &&
               survey.targetsOf(source).empty() && survey.traitsOf(source).operates;
    });
}

const Tree* defaultInCall(const SourceFile& file, const Tree& call)
{
    static const QRegularExpression reader(
        R"(\benv\b|^(get|read|lookup) (.* )?(\w*property|config|setting|option|int|integer|long|)"
        R"(float|double|number|duration)\b|^get(int|float)$|^(config|settings?) get\b)");
    static const QRegularExpression flag(R"(^p?flag\.(Int|Int64|Uint|Float64|Duration)$)");
    const std::span<const Tree> arguments = argumentsOf(call);
    if (arguments.size() == 3 && code::pathOf(call.children[0]).contains(flag))
        return &arguments[1];
    // Python's declared fields: `Field(3, ge=0)`, `field(default=3)`, `Integer(3, config=True)`.
    static const QStringList fields{"Field", "field", "Integer", "Int", "Float", "ib"};
    if (file.language().id == u"python" && fields.contains(calleeOf(call).text) &&
        !arguments.empty()) {
        const auto named = std::ranges::find(arguments, QString("default"), &Tree::text);
        return named != arguments.end()             ? &*named
               : arguments[0].kind != Kind::Keyword ? arguments.data()
                                                    : nullptr;
    }
    // `toInteger(env.TRIES, 5)`. The second argument of the standard parsers is a radix.
    static const QRegularExpression parser(R"(^(parse|to) (integer|number|positive \w+)$)");
    static const QRegularExpression environment(R"(env\.|get_?env)");
    if (arguments.size() == 2 &&
        (wordsOf(calleeOf(call).text).contains(parser) || calleeOf(call).text == u"parse_int") &&
        file.textOf(arguments[0]).contains(environment))
        return &arguments[1];
    const auto isKey = [&](const Tree& each) {
        return file.resolved(each).kind == Kind::Text ||
               ((each.kind == Kind::Name || each.kind == Kind::Member) &&
                each.text == each.text.toUpper());
    };
    const QString words = wordsOf(calleeOf(call).text);
    const bool fits =
        arguments.size() >= 2 &&
        (arguments.size() <= 3 || arguments.back().kind == Kind::Keyword) &&
        (arguments.back().kind != Kind::Keyword || arguments.back().text == u"fallback" ||
         arguments.back().text == u"default") &&
        words.contains(reader) && !words.startsWith("set") &&
        std::ranges::any_of(arguments.first(arguments.size() - 1), isKey);
    return fits ? &arguments.back() : nullptr;
}

} // namespace retryscope::loops
