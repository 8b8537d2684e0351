#include "exports.h"

#include "core/import/code/language.h"
#include "core/import/source/loops/vocabulary.h"
#include "core/text/name_words.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope::linking {
namespace {

using code::Kind;
using code::Tree;
using Nodes = SourceFile::Nodes;

/// Whether `assign` is declared to keep its value, or is named so.
bool isConstant(const SourceFile& file, const Tree& assign)
{
    const Tree& target = assign.children[0];
    const QString& id = file.language().id;
    const QStringView before = QStringView(file.text()).first(target.range.start);
    // Go has no constant structs.
    if (id == u"go")
        return assign.children[1].kind == Kind::Object ||
               before.lastIndexOf(u"\nconst") > before.lastIndexOf(u"\nvar");
    if (id == u"python" || id == u"ruby")
        return id == u"ruby" ? target.text[0].isUpper() : target.text == target.text.toUpper();
    static const QRegularExpression keeps(R"(\b(const|final|readonly)\b)");
    const Tree* type = file.enclosing(assign, Kind::Class);
    return before.sliced(std::max(before.lastIndexOf(u'\n'), before.lastIndexOf(u';')) + 1)
               .contains(keeps) ||
           target.kind == Kind::Member ||
           (type && id == u"java" && file.textOf(*type).section(u'{', 0, 0).contains("interface "));
}

bool isCommonJsExport(const Tree& assign)
{
    const QString path = code::pathOf(assign.children[0]);
    return path.startsWith("exports.") || path.startsWith("module.exports");
}

/// Whether `key` is one of `module.exports = {…}`.
bool isExportedEntry(const SourceFile& file, const Tree& key)
{
    const Tree* assign = file.parentOf(*file.parentOf(key));
    return assign && assign->kind == Kind::Assign &&
           code::pathOf(assign->children[0]) == u"module.exports";
}

/// The definitions of `name` directly in the class `owner`, or else at the top of the file. Ruby
/// may put the first in modules of any name.
Nodes definitionsIn(const SourceFile& file, const Tree* owner, const QString& name)
{
    Nodes found;
    for (const Tree* each : file.definitionsNamed(loops::bareName(name))) {
        const bool isAssign = each->kind == Kind::Assign;
        const bool isPlain = isAssign
                                 ? each->children[0].kind == Kind::Name || isCommonJsExport(*each)
                             : each->kind == Kind::Function ? each->children[3].kind == Kind::Empty
                                                            : each->kind == Kind::Class;
        const bool isEntry = each->kind == Kind::Keyword && !owner && isExportedEntry(file, *each);
        const bool isNested = !owner && each->kind == Kind::Class && file.language().id == u"ruby";
        if ((isPlain || isEntry) && !file.enclosing(*each, Kind::Function) &&
            (isNested || file.enclosing(*each, Kind::Class) == owner) &&
            (!name.contains(u'.') || each->text == name))
            found.push_back(each);
    }
    // `exports.retry = retry` only hands on the other.
    std::erase_if(found, [&](const Tree* each) {
        const Tree& value = each->children[each->kind == Kind::Assign ? 1 : 0];
        return value.kind == Kind::Name && value.text == name;
    });
    return found;
}

/// The name under which a JavaScript file defines what it exports as `name`. Empty if
/// it only hands that on.
QString localNameOf(const SourceFile& file, const QString& name)
{
    static const QRegularExpression byDefault(
        R"((?:export default(?: async)?(?: function| class)?|module\.exports =) (\w+))");
    if (name.isEmpty())
        return byDefault.match(file.text()).captured(1);
    const QRegularExpression handedOn(
        QString(R"(export \{[^}]*\b%1\b[^}]*\} from)").arg(QRegularExpression::escape(name)));
    if (file.text().contains(handedOn))
        return {};
    const QRegularExpression renamed(
        QString(
            R"(export \{[^}]*?(\w+) as %1\b|module\.exports = \{[^}]*?\b%1: ([A-Za-z_]\w*)\s*[,}])")
            .arg(QRegularExpression::escape(name)));
    const QRegularExpressionMatch match = renamed.match(file.text());
    return match.hasMatch() ? match.captured(match.lastCapturedIndex()) : name;
}

/// Whether the file gives the name that `assign` defines a value anywhere else.
bool isReassigned(const SourceFile& file, const Tree& assign)
{
    const Tree& target = assign.children[0];
    return std::ranges::any_of(
        file.definitionsNamed(loops::bareName(target.text)), [&](const Tree* each) {
            return each != &assign && each->kind == Kind::Assign && each->text != u"let" &&
                   !isCommonJsExport(*each) && each->children[0].kind == Kind::Name;
        });
}

/// Whether something after the definition `assign` may take the place of its value, or of a part.
bool isOverlaid(const SourceFile& file, const Tree& assign)
{
    const auto isLaterStar = [&](const ImportedName& name) {
        return name.local == u"*" && name.line > file.lineOf(assign);
    };
    const Tree& whole = assign.kind == Kind::Assign ? assign.children[1] : *file.parentOf(assign);
    const auto key = std::ranges::find(whole.children, Kind::Keyword, &Tree::kind);
    return (file.language().id == u"python" && std::ranges::any_of(file.imports(), isLaterStar)) ||
           (whole.kind == Kind::Object && std::ranges::find(key, whole.children.end(), Kind::Spread,
                                                            &Tree::kind) != whole.children.end());
}

/// Whether `definition`, an Assign or an exported entry, is all there is to know of its value.
bool keepsValue(const SourceFile& file, const Tree& definition)
{
    if (definition.kind != Kind::Assign)
        return !isOverlaid(file, definition) && !isChangedInPlace(file.root(), "module");
    const Kind value = definition.children[1].kind;
    return isConstant(file, definition) && !isReassigned(file, definition) &&
           !isOverlaid(file, definition) &&
           (value == Kind::Number || !isChangedInPlace(file.root(), definition.children[0].text));
}

} // namespace

bool isChangedInPlace(const Tree& scope, const QString& name)
{
    static const QStringList changers{"append",  "push", "extend", "insert",
                                      "unshift", "add",  "pop"};
    const auto changes = [&](const Tree* node) {
        if (node->kind == Kind::Infix)
            return node->text == u"<<" && node->children[0].text == name;
        if (node->kind != Kind::Assign && node->kind != Kind::Call)
            return false;
        const Tree& part = node->children[0];
        const QString path = code::pathOf(part);
        if (path == u"Object.assign")
            return node->children.size() > 2 && node->children[1].text == name;
        if ((part.kind != Kind::Member && part.kind != Kind::Index) ||
            code::pathOf(part.children[0]).section(u'.', 0, 0) != name)
            return false;
        const QString key = loops::variableName(part);
        return node->kind == Kind::Call
                   ? loops::mergesEntries(path) || changers.contains(key)
                   : soundsLikeSetting(key) || soundsLikeTime(key) ||
                         (part.kind == Kind::Index && part.children[1].kind != Kind::Text);
    };
    return std::ranges::any_of(code::nodesOf(scope), changes);
}

Export exportOf(const SourceFile& file, const QStringList& names)
{
    const Tree* owner = nullptr;
    for (qsizetype i = 0; i < names.size(); ++i) {
        const QString name =
            i == 0 && file.language().isJavaScript ? localNameOf(file, names[0]) : names[i];
        const Nodes found = name.isEmpty() ? Nodes() : definitionsIn(file, owner, name);
        const auto isOverload = [&](const Tree* each) {
            return each->kind == Kind::Function && file.parentOf(*each) == file.parentOf(*found[0]);
        };
        if (found.empty() || (found.size() > 1 && !std::ranges::all_of(found, isOverload)) ||
            file.enclosing(*found[0], Kind::If) || file.enclosing(*found[0], Kind::Try))
            return {};
        const Tree& first = *found[0];
        if (first.kind == Kind::Class)
            owner = &first;
        else if (first.kind == Kind::Function || keepsValue(file, first))
            return {&first, i + 1};
        else
            return {};
    }
    return {};
}

} // namespace retryscope::linking
