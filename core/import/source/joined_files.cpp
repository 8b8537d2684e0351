#include "core/import/source/loops/survey.h"
#include "core/import/source/source_index.h"

#include <algorithm>
#include <ranges>

/// The parts of SourceFile that deal with several files as one.
namespace retryscope {
namespace {

void shift(code::Tree& tree, int offset)
{
    if (tree.range.isValid())
        tree.range.start += offset;
    for (code::Tree& child : tree.children)
        shift(child, offset);
}

} // namespace

SourceFile SourceFile::join(const std::vector<SourceFile>& files, const QList<Link>& links)
{
    const auto index = std::make_shared<Index>();
    index->text = files[0].text();
    index->language = &files[0].language();
    index->root = files[0].root();
    for (const SourceFile& other : files | std::views::drop(1)) {
        index->text += u'\n';
        shift(index->root.children.emplace_back(other.root()),
              static_cast<int>(index->text.size()));
        index->text += other.text();
    }
    index->root.range = {0, static_cast<int>(index->text.size())};
    const SourceFile file(index);
    index->build(file, files.size() - 1);

    QHash<const Tree*, const Tree*> copies;
    auto copy = index->nodes.begin();
    for (const SourceFile& each : files) {
        for (const Tree* node : each.nodes())
            copies[node] = *copy++;
    }
    for (const auto& [use, definition] : links)
        index->links[copies[use]] = copies[definition];
    for (const Link& link : links) {
        const Tree* callee = copies[link.first];
        const Tree* call = file.parentOf(*callee);
        call = &loops::calleeOf(*call) == callee ? call : callee;
        for (const Tree* function : file.functionsCalled(*callee)) {
            if (loops::takesArguments(*function, *call, file.language()))
                index->linkedCalls[function].push_back(call);
        }
    }
    return file;
}

SourceFile SourceFile::enteredBy(const Tree& call) const
{
    constexpr int mostFunctions = 32;
    loops::CodeSurvey survey(*this);
    Entry entry;
    const auto enter = [&](const Tree& use) {
        for (const Tree* function : survey.targetsOf(use)) {
            const bool isNew = !entry.callers.contains(function);
            // The nodes of a local function come with those of the one around it.
            if (code::contains(*function, use) || enclosing(*function, code::Kind::Function) ||
                (isNew && entry.callers.size() >= mostFunctions))
                continue;
            if (isNew)
                std::ranges::copy(code::nodesOf(*function), std::back_inserter(entry.nodes));
            entry.callers[function].push_back(&use);
        }
    };
    enter(call);
    entry.module = entry.nodes.empty() ? nullptr : m_index->around[entry.nodes[0]].module;
    // It grows on the way. NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t i = 0; i < entry.nodes.size(); ++i) {
        const Tree& node = *entry.nodes[i];
        const bool isBare = language().optionalBrackets &&
                            (node.kind == code::Kind::Name || node.kind == code::Kind::Member) &&
                            &loops::calleeOf(*parentOf(node)) != &node;
        if (node.kind == code::Kind::Call || isBare)
            enter(node);
    }
    SourceFile file(m_index);
    file.m_entry = std::make_shared<const Entry>(std::move(entry));
    return file;
}

std::span<const code::Tree* const> SourceFile::searched() const
{
    return m_entry ? std::span(m_entry->nodes) : std::span(nodes()).first(m_index->ownCount);
}

bool SourceFile::isLinked(const Tree& use) const
{
    return m_index->links.contains(&use);
}

bool SourceFile::isBeside(const Tree& node, const Tree& other) const
{
    return m_index->links.isEmpty() ||
           m_index->around[&node].module == m_index->around[&other].module;
}

} // namespace retryscope
