#include "settings.h"

#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace retryscope::loops {
namespace {

/// Whether `definition` is a field's first value, an entry among defaults, or what is assigned
/// where a test finds the field unset.
bool statesDefault(const SourceFile& file, const Tree& definition)
{
    const Tree& parent = *file.parentOf(definition);
    const Tree* outer = file.parentOf(parent);
    if (!outer)
        return false;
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

/// The 3 of `parser.add_argument("--max-tries", default=3)`, for `max_tries`.
SourceFile::Nodes optionDefaults(CodeSurvey& survey, const QString& name)
{
    const SourceFile& file = survey.file();
    SourceFile::Nodes found;
    const auto isOption = [&](const Tree& each) {
        return each.kind == Kind::Text && each.text.startsWith("--") &&
               each.text.mid(2).replace(u'-', u'_') == name;
    };
    for (const Tree* each : file.definitionsNamed("default")) {
        if (survey.spend() && each->kind == Kind::Keyword &&
            std::ranges::any_of(file.parentOf(*each)->children, isOption))
            found.push_back(each->children.data());
    }
    return found;
}

} // namespace

const Tree* defaultOfSetting(CodeSurvey& survey, const QString& owner, const QString& name)
{
    static const QRegularExpression holder(
        R"(\b(config|configuration|cfg|conf|options|opts|settings|policy|params|args)$)");
    if (!wordsOf(owner).contains(holder) ||
        !(soundsLikeSetting(name) || soundsLikeDelay(name) || soundsLikeTime(name)))
        return nullptr;
    const SourceFile& file = survey.file();
    constexpr int mostNamesakes = 64;
    SourceFile::Nodes defaults = optionDefaults(survey, name);
    for (const Tree* each : file.definitionsNamed(name) | std::views::take(mostNamesakes)) {
        if (statesDefault(file, *each))
            defaults.push_back(&each->children[each->kind == Kind::Assign ? 1 : 0]);
    }
    const auto isAsFirst = [&](const Tree* each) {
        return file.textOf(*each) == file.textOf(*defaults[0]);
    };
    return !defaults.empty() && std::ranges::all_of(defaults, isAsFirst) ? defaults[0] : nullptr;
}

const Tree* defaultInCall(const Tree& call)
{
    static const QRegularExpression reader(
        R"(\benv\b|^(get|read|lookup) (.* )?(\w*property|config|setting|option|int|integer|long)\b)");
    static const QRegularExpression flag(R"(^p?flag\.(Int|Int64|Uint|Float64|Duration)$)");
    const std::span<const Tree> arguments = argumentsOf(call);
    if (arguments.size() == 3 && code::pathOf(call.children[0]).contains(flag))
        return &arguments[1];
    const auto isKey = [](const Tree& each) {
        return each.kind == Kind::Text || ((each.kind == Kind::Name || each.kind == Kind::Member) &&
                                           each.text == each.text.toUpper());
    };
    const QString words = wordsOf(calleeOf(call).text);
    const bool fits = arguments.size() >= 2 && arguments.size() <= 3 &&
                      arguments.back().kind != Kind::Keyword && words.contains(reader) &&
                      !words.startsWith("set") &&
                      std::ranges::any_of(arguments.first(arguments.size() - 1), isKey);
    return fits ? &arguments.back() : nullptr;
}

} // namespace retryscope::loops
