#pragma once

#include "core/base/result.h"

#include <tree_sitter/api.h>

#include <memory>
#include <string_view>
#include <vector>

namespace retryscope::syntax {

enum class Grammar {
    CSharp,
    Elixir,
    Go,
    Hcl,
    Java,
    JavaScript,
    Php,
    Python,
    Ruby,
    Rust,
    Tsx,
    TypeScript,
};

[[nodiscard]] const TSLanguage* tablesOf(Grammar grammar);

/// A text as one of tree-sitter's grammars sees it. Its nodes are valid for as long as it is.
class SyntaxTree {
public:
    /// Syntax errors become nodes. Fails past 16 MiB, if the tree would take more than about 250
    /// MB, or if parsing takes far longer than a text of that length should. Any thread may call
    /// it.
    static Result<SyntaxTree> parse(const QString& text, Grammar grammar);

    [[nodiscard]] TSNode root() const { return ts_tree_root_node(m_tree.get()); }
    [[nodiscard]] QString textOf(TSNode node) const;

    /// Where the first syntax error is: what does not fit, or with no length where something is
    /// missing. Not valid if there is none.
    [[nodiscard]] TextRange firstError() const;

private:
    SyntaxTree(QString text, TSTree* tree) : m_text(std::move(text)), m_tree(tree, ts_tree_delete)
    {
    }

    QString m_text;
    std::unique_ptr<TSTree, void (*)(TSTree*)> m_tree;
};

[[nodiscard]] TextRange rangeOf(TSNode node);

/// The grammar's name for the node, such as `block` or `attribute`.
[[nodiscard]] inline std::string_view typeOf(TSNode node)
{
    return ts_node_type(node);
}

/// The children that are neither punctuation nor comments.
[[nodiscard]] std::vector<TSNode> namedChildren(TSNode node);

} // namespace retryscope::syntax
