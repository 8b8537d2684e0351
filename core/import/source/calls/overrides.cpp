#include "overrides.h"

#include "core/base/tr.h"
#include "core/import/source/loops/survey.h"

#include <algorithm>
#include <ranges>

namespace retryscope::calls {
namespace {

using code::Kind;

/// Whether `node` gives a constant limit to code that is not in the file, or to a policy's field.
bool givesLimit(const SourceFile& file, const Tree& node)
{
    if (node.kind == Kind::Assign)
        return code::pathOf(node.children[0]).contains(".retry.");
    if (node.kind != Kind::Keyword || !(loops::sounds(loops::Word::Count, node.text) ||
                                        node.text == u"stop" || node.text == u"backoff"))
        return false;
    const Tree* call = file.enclosing(node, Kind::Call);
    const Tree& value = node.children[0];
    return call && file.functionsCalled(call->children[0]).empty() &&
           file.enclosing(*call, Kind::Function) == file.enclosing(node, Kind::Function) &&
           (value.kind == Kind::Number || (node.text == u"stop" && value.kind == Kind::Call));
}

/// The first name of what `node` assigns to or is an argument of.
QString rootOf(const SourceFile& file, const Tree& node)
{
    const Tree* root = node.kind == Kind::Assign ? &node : file.enclosing(node, Kind::Call);
    while (!root->children.empty())
        root = root->children.data();
    return root->text;
}

/// The names by which code can reach the policy of `site`: those of its variable, function or
/// class, and of a client that it is given.
QStringList handlesOf(const SourceFile& file, const Tree& site)
{
    QStringList names;
    if (site.kind == Kind::Call && site.children.size() > 1 && site.children[1].kind == Kind::Name)
        names << site.children[1].text;
    for (const Tree* node = file.parentOf(site); node; node = file.parentOf(*node)) {
        if (node->kind == Kind::Assign)
            return names << node->children[0].text;
        if (node->kind == Kind::Class || node->kind == Kind::Function)
            return names << node->text << (node->kind == Kind::Class ? "new" : "");
    }
    return names;
}

} // namespace

void inheritDefaults(const SourceFile& file, std::vector<Reading>& readings)
{
    const auto setsDefaults = [&](const Reading& each) {
        const QString& mark = each.first->inherited;
        const Tree& holder = *file.parentOf(*each.second.first);
        return !mark.isEmpty() && (each.second.names.contains(mark) ||
                                   (holder.kind == Kind::Object &&
                                    std::ranges::count(holder.children, mark, &Tree::text) > 0));
    };
    if (std::ranges::count_if(readings, setsDefaults) != 1)
        return;
    const Reading& defaults = *std::ranges::find_if(readings, setsDefaults);
    for (auto& [shape, said] : readings) {
        const QSet<QString>& names = said.names;
        if (shape != defaults.first || &said == &defaults.second ||
            std::ranges::any_of(shape->heirless, [&](auto& name) { return names.contains(name); }))
            continue;
        said.givens = defaults.second.givens + said.givens;
        said.names += QSet(shape->beside.begin(), shape->beside.end());
        if (said.reason.isEmpty())
            said.reason = defaults.second.reason;
    }
}

Overrides::Overrides(const SourceFile& file, const QSet<const Tree*>& read) : m_file(file)
{
    for (const Tree* node : file.nodes() | std::views::reverse) {
        if (node->kind == Kind::Name || node->kind == Kind::Member || node->kind == Kind::Keyword)
            m_words[node->text] = node;
        if (!read.contains(node) && givesLimit(file, *node))
            m_limits[{rootOf(file, *node),
                      node->kind == Kind::Assign ? node->children[0].text : node->text}] = node;
    }
}

std::optional<Remark> Overrides::remarkOn(const CallShape& shape, const Gathered& said) const
{
    const auto remark = [this](const QString& name, const Tree& node) {
        return Remark{"not-modelled",
                      Tr::tr("“%1” can change these retries, and is not in the policy.").arg(name),
                      m_file.lineOf(node)};
    };
    for (const QString& word : shape.beside) {
        const Tree* use = m_words.value(word);
        if (use && !said.names.contains(word) && !code::contains(*use, *said.first) &&
            !code::contains(m_file.resolved(use->kind == Kind::Keyword ? use->children[0] : *use),
                            *said.first))
            return remark(word, *use);
    }
    if (shape.warnsOfOrphans && !m_words.contains(shape.inherited))
        return Remark{"assumed",
                      Tr::tr("What it leaves out comes from its client, which is not set up in "
                             "this file. The library's defaults are used."),
                      m_file.lineOf(*said.first)};
    QStringList own = said.names.values();
    own.sort();
    const QStringList handles = handlesOf(m_file, *said.first);
    for (const QString& name : std::as_const(own)) {
        for (const QString& handle : handles) {
            if (const Tree* use = m_limits.value({handle, name}))
                return remark(name, *use);
        }
    }
    return {};
}

} // namespace retryscope::calls
