#include "converter.h"

#include "core/import/syntax/lowering.h"
#include "core/import/syntax/rules.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

namespace retryscope::syntax {
namespace {

/// One item of a rule, with the grammar's numbers in place of its names.
struct RuleItem {
    enum class Form { Field, Place, OfType, Rest, All, Token, Whole, Word, Node, One, Splice };

    Form form = Form::Node;
    int id = 0; ///< The field, place or type.
    bool takesAll = false;
    Kind kind = Kind::Unknown;
    QString word = {};
    std::vector<RuleItem> children = {};
    std::vector<RuleItem> text = {}; ///< This and the next two hold at most one item.
    std::vector<RuleItem> type = {};
    std::vector<RuleItem> otherwise = {};
    Step step = nullptr;
};

struct NodeRule {
    std::vector<RuleItem> items;
    std::vector<int> claimed; ///< The types that a `#` takes.
    bool isInfix = false;
};

/// Reads the notation of rules.h. A name that the grammar lacks matches nothing.
class RuleReader {
public:
    explicit RuleReader(Grammar grammar) : m_tables(tablesOf(grammar)), m_all(rulesFor(grammar)) {}

    /// A rule for each of the grammar's symbols.
    std::vector<NodeRule> rules()
    {
        std::vector<NodeRule> all(ts_language_symbol_count(m_tables));
        for (std::size_t id = 0; id < all.size(); ++id) {
            const char* name = ts_language_symbol_name(m_tables, static_cast<TSSymbol>(id));
            const RuleItem text{.form = Form::Word, .word = name};
            const RuleItem children{.form = Form::All, .takesAll = true};
            all[id].items = {{.children = {children}, .text = {text}}};
        }
        while (!accept('\0')) {
            std::vector<int> types;
            while (!accept(':'))
                types.push_back(symbol(name()));
            m_rule = {};
            while (!accept(';'))
                m_rule.items.push_back(item());
            m_rule.isInfix = !m_rule.items.empty() && m_rule.items[0].kind == Kind::Infix;
            for (const int type : types)
                all[type] = m_rule;
        }
        return all;
    }

private:
    using Form = RuleItem::Form;

    bool take(char c) { return m_all[m_at] == c && ++m_at > 0; }
    bool accept(char c)
    {
        m_at = std::min(m_all.find_first_not_of(" \n", m_at), m_all.size());
        return take(c);
    }
    std::string name()
    {
        const std::size_t start = m_at;
        while (std::isalnum(m_all[m_at]) != 0 || m_all[m_at] == '_' || m_all[m_at] == '-')
            ++m_at;
        return m_all.substr(start, m_at - start);
    }
    [[nodiscard]] int symbol(const std::string& type) const
    {
        if (type.empty())
            qFatal("A rule is misspelt before %.40s", &m_all[m_at]);
        return ts_language_symbol_for_name(m_tables, type.data(),
                                           static_cast<uint32_t>(type.size()), true);
    }

    RuleItem item()
    {
        RuleItem result;
        if (accept('$')) {
            result = selector();
        } else if (take('#')) {
            result = {Form::OfType, m_rule.claimed.emplace_back(symbol(name())), true};
        } else if (take('%')) {
            result = {Form::Token, std::stoi(name())};
        } else if (take('\'')) {
            const std::size_t start = std::exchange(m_at, m_all.find('\'', m_at) + 1);
            result = {.form = Form::Word, .word = m_all.substr(start, m_at - 1 - start).c_str()};
        } else {
            result = node();
        }
        if (take('|'))
            result.otherwise.push_back(item());
        return result;
    }

    RuleItem selector()
    {
        if (take('*'))
            return {take('*') ? Form::All : Form::Rest, 0, true};
        const std::string field = name();
        if (field.empty())
            return {Form::Whole};
        if (std::isalpha(field[0]) == 0)
            return {Form::Place, std::stoi(field)};
        const int id = ts_language_field_id_for_name(m_tables, field.data(),
                                                     static_cast<uint32_t>(field.size()));
        return {Form::Field, id == 0 ? -1 : id, take('*')};
    }

    RuleItem node()
    {
        RuleItem result;
        const std::string kind = name();
        if (kind == "One" || kind == "Splice")
            result.form = kind == "One" ? Form::One : Form::Splice;
        else
            result.kind = kindNamed(kind);
        for (const bool isOpen = take('('); isOpen && !accept(')');) {
            const std::string_view lead = std::string_view(m_all).substr(m_at, 5);
            auto& list = lead == "text="   ? result.text
                         : lead == "type=" ? result.type
                                           : result.children;
            m_at += &list == &result.children ? 0 : lead.size();
            list.push_back(item());
        }
        if (take('>'))
            result.step = stepNamed(name());
        return result;
    }

    static Kind kindNamed(const std::string& name)
    {
        const auto kind = std::ranges::find(code::kindNames, name);
        if (kind == code::kindNames.end())
            qFatal("A rule has the unknown kind “%s”.", name.c_str());
        return static_cast<Kind>(kind - code::kindNames.begin());
    }

    const TSLanguage* m_tables;
    std::string m_all;
    std::size_t m_at = 0;
    NodeRule m_rule;
};

const std::vector<NodeRule>& compiledRules(Grammar grammar)
{
    static std::mutex mutex;
    static std::map<Grammar, std::vector<NodeRule>> all;
    const std::scoped_lock lock(mutex);
    std::vector<NodeRule>& rules = all[grammar];
    if (rules.empty())
        rules = RuleReader(grammar).rules();
    return rules;
}

class Converter {
public:
    Converter(TSNode root, Grammar grammar, const Context& context)
        : m_rules(compiledRules(grammar)), m_context(context), m_cursor(ts_tree_cursor_new(root))
    {
    }
    ~Converter() { ts_tree_cursor_delete(&m_cursor); }
    Q_DISABLE_COPY_MOVE(Converter)

    Tree block(TSNode root)
    {
        add(root);
        Tree all{Kind::Block, rangeOf(root), {}, std::move(m_made)};
        normalise(all, m_context);
        return all;
    }

private:
    using Form = RuleItem::Form;

    struct Child {
        TSNode node;
        int field;
        int type;
        int place; ///< Among the named children in no field and of no claimed type, or else -1.
        bool isNamed;
    };

    /// A node whose rule is being applied. Its children are a stretch of `m_children`.
    struct Parent {
        TextRange range;
        std::size_t first;
        std::size_t end = 0;
        int places = 0;
        bool hasError = false; ///< Among its children, and not yet shown in the tree.
    };

    static constexpr int errorType = 65535;

    const NodeRule* ruleOf(TSNode node) const
    {
        const TSSymbol type = ts_node_symbol(node);
        return type < m_rules.size() ? &m_rules[type] : nullptr;
    }

    /// Adds what `node` becomes to `m_made`.
    void add(TSNode node)
    {
        // A level of the grammar takes a few frames of the stack.
        constexpr int deepestSyntax = 500;
        if (node.id == m_leftOperand.first) {
            m_made.push_back(std::move(m_leftOperand.second));
            m_leftOperand.first = nullptr;
            return;
        }
        if (m_context.depth >= deepestSyntax) {
            m_made.push_back({Kind::Unknown, rangeOf(node), "depth"});
            return;
        }
        // A long sum is as deep as it is long, so its left edge is converted in a loop.
        std::vector<TSNode> edge;
        while (ruleOf(node) && ruleOf(node)->isInfix && ts_node_child_count(node) > 0) {
            const TSNode left = ts_node_child(node, 0);
            if (left.id == m_leftOperand.first || ts_node_symbol(left) != ts_node_symbol(node))
                break;
            edge.push_back(std::exchange(node, left));
        }
        ++m_context.depth;
        const std::size_t mark = m_made.size();
        apply(node);
        for (; !edge.empty(); edge.pop_back()) {
            makeOne(mark, rangeOf(node));
            m_leftOperand = {node.id, std::move(m_made.back())};
            m_made.pop_back();
            node = edge.back();
            apply(node);
        }
        --m_context.depth;
    }

    void apply(TSNode node)
    {
        const NodeRule* rule = ruleOf(node);
        if (rule && rule->items.empty())
            return;
        Parent parent = listChildren(node, rule);
        const std::size_t mark = m_made.size();
        if (rule) {
            for (const RuleItem& item : rule->items)
                build(item, parent, true);
        } else {
            build({.form = Form::All, .takesAll = true}, parent, true);
        }
        if (!rule || parent.hasError)
            m_made.push_back({Kind::Unknown, parent.range, "ERROR", takeFrom(mark)});
        m_children.resize(parent.first);
    }

    Parent listChildren(TSNode node, const NodeRule* rule)
    {
        Parent parent{rangeOf(node), m_children.size()};
        const bool hasError = ts_node_has_error(node);
        parent.hasError = hasError && ts_node_is_missing(node);
        if (ts_node_child_count(node) > 0) {
            ts_tree_cursor_reset(&m_cursor, node);
            for (bool more = ts_tree_cursor_goto_first_child(&m_cursor); more;
                 more = ts_tree_cursor_goto_next_sibling(&m_cursor)) {
                const TSNode child = ts_tree_cursor_current_node(&m_cursor);
                const int type = ts_node_symbol(child);
                if (type != errorType && ts_node_is_extra(child))
                    continue;
                const int field = ts_tree_cursor_current_field_id(&m_cursor);
                const bool isNamed = ts_node_is_named(child);
                const bool hasPlace = isNamed && field == 0 && type != errorType &&
                                      (!rule || std::ranges::count(rule->claimed, type) == 0);
                m_children.push_back(
                    {child, field, type, hasPlace ? parent.places++ : -1, isNamed});
                parent.hasError |= hasError && (type == errorType || ts_node_is_missing(child));
            }
        }
        parent.end = m_children.size();
        return parent;
    }

    static bool selects(const RuleItem& item, const Parent& parent, const Child& child)
    {
        switch (item.form) {
        case Form::Field:
            return child.field == item.id;
        case Form::Place:
            return child.place >= 0 &&
                   child.place == (item.id < 0 ? parent.places + item.id : item.id);
        case Form::OfType:
            return child.type == item.id && child.field == 0;
        case Form::Rest:
            return child.place >= 0;
        case Form::Token:
            return !child.isNamed;
        default:
            return item.form == Form::All;
        }
    }

    /// The source that `item` stands for; not valid if there is none.
    [[nodiscard]] TextRange find(const RuleItem& item, const Parent& parent) const
    {
        if (item.form == Form::Whole)
            return parent.range;
        int skipped = item.form == Form::Token ? item.id : 0;
        for (std::size_t i = parent.first; i < parent.end; ++i) {
            if (selects(item, parent, m_children[i]) && skipped-- == 0)
                return rangeOf(m_children[i].node);
        }
        return item.otherwise.empty() ? TextRange{} : find(item.otherwise[0], parent);
    }

    /// Adds what `item` gives. Unless `isLoose`, a single child gives exactly one node.
    void build(const RuleItem& item, Parent& parent, bool isLoose)
    {
        if (item.form >= Form::Node) {
            buildNode(item, parent);
            return;
        }
        const std::size_t mark = m_made.size();
        bool isThere = false;
        for (std::size_t i = parent.first; i < parent.end && (item.takesAll || !isThere); ++i) {
            if (m_children[i].isNamed && selects(item, parent, m_children[i])) {
                isThere = true;
                add(m_children[i].node);
            }
        }
        if (item.form == Form::All) {
            // Error nodes were converted with the other children, so only a missing token still
            // marks the parent as broken.
            parent.hasError = std::any_of(
                m_children.begin() + static_cast<std::ptrdiff_t>(parent.first), m_children.end(),
                [&](const Child& child) {
                    return parent.hasError && !child.isNamed && ts_node_is_missing(child.node);
                });
        }
        if (!isThere && !item.otherwise.empty())
            build(item.otherwise[0], parent, isLoose);
        else if (!isLoose && !item.takesAll)
            makeOne(mark, parent.range);
    }

    void buildNode(const RuleItem& item, Parent& parent)
    {
        const bool isLoose = item.form != Form::Node || item.kind == Kind::Block ||
                             item.kind == Kind::List || item.kind == Kind::Object;
        const std::size_t mark = m_made.size();
        for (const RuleItem& child : item.children)
            build(child, parent, isLoose);
        Tree tree{item.kind, parent.range};
        if (item.form == Form::One) {
            makeOne(mark, parent.range);
            tree = std::move(m_made.back());
            m_made.pop_back();
        } else {
            tree.children = takeFrom(mark);
        }
        label(tree, item, parent);
        if (item.form == Form::Node)
            normalise(tree, m_context);
        if (item.step)
            item.step(tree, m_context);
        if (isSplice(tree))
            std::ranges::move(tree.children, std::back_inserter(m_made));
        else
            m_made.push_back(std::move(tree));
    }

    void label(Tree& tree, const RuleItem& item, const Parent& parent) const
    {
        if (!item.text.empty() && item.text[0].form == Form::Word) {
            tree.text = item.text[0].word;
        } else if (const TextRange text =
                       item.text.empty() ? TextRange{} : find(item.text[0], parent);
                   text.isValid()) {
            tree.text = m_context.source(text).toString();
            if (item.kind == Kind::Name || item.kind == Kind::Member)
                tree.range = item.kind == Kind::Name ? text : tree.range.through(text);
        }
        if (const TextRange type = item.type.empty() ? TextRange{} : find(item.type[0], parent);
            type.isValid())
            setType(tree, m_context.source(type), m_context.language);
    }

    std::vector<Tree> takeFrom(std::size_t mark)
    {
        const auto first = m_made.begin() + static_cast<std::ptrdiff_t>(mark);
        std::vector<Tree> taken(std::make_move_iterator(first),
                                std::make_move_iterator(m_made.end()));
        m_made.resize(mark);
        return taken;
    }

    void makeOne(std::size_t mark, TextRange parent)
    {
        if (m_made.size() == mark) {
            m_made.push_back({Kind::Empty, parent});
        } else if (m_made.size() > mark + 1) {
            const TextRange range = m_made[mark].range.through(m_made.back().range);
            m_made.push_back({Kind::List, range, {}, takeFrom(mark)});
        }
    }

    const std::vector<NodeRule>& m_rules;
    Context m_context;
    TSTreeCursor m_cursor;
    std::vector<Child> m_children;              ///< Of all the nodes in hand, the innermost's last.
    std::vector<Tree> m_made;                   ///< The nodes that have no parent yet.
    std::pair<const void*, Tree> m_leftOperand; ///< Converted ahead of its operator.
};

} // namespace

Tree convert(const SyntaxTree& parsed, Grammar grammar, Context context)
{
    return Converter(parsed.root(), grammar, context).block(parsed.root());
}

void cutToDepth(Tree& tree, int deepest)
{
    // Destroying a tree recurses, so each part that is cut off is itself cut to `deepest` first.
    std::vector<Tree> offcuts;
    const auto cut = [&](Tree& root) {
        for (std::vector<std::pair<Tree*, int>> pending{{&root, 1}}; !pending.empty();) {
            const auto [node, depth] = pending.back();
            pending.pop_back();
            if (depth == deepest && !node->children.empty())
                offcuts.push_back(std::exchange(*node, {Kind::Unknown, node->range, "depth"}));
            for (Tree& child : node->children)
                pending.emplace_back(&child, depth + 1);
        }
    };
    cut(tree);
    while (!offcuts.empty()) {
        Tree offcut = std::move(offcuts.back());
        offcuts.pop_back();
        cut(offcut);
    }
}

} // namespace retryscope::syntax
