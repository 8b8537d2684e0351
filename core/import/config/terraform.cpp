#include "terraform.h"

#include "core/base/tr.h"
#include "core/formula/compiler.h"
#include "core/import/config/placeholders.h"
#include "core/import/config/yaml_reader.h"
#include "core/import/syntax/syntax_tree.h"
#include "core/text/format.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <span>

namespace retryscope::config {
namespace {

using syntax::namedChildren;
using syntax::typeOf;

int lineOfSyntax(TSNode node)
{
    return static_cast<int>(ts_node_start_point(node).row) + 1;
}

std::optional<TSNode> childOfType(TSNode node, std::string_view type)
{
    const std::vector<TSNode> children = namedChildren(node);
    const auto found = std::ranges::find(children, type, typeOf);
    return found == children.end() ? std::nullopt : std::optional(*found);
}

/// The attributes and blocks of a block or a file.
std::vector<TSNode> itemsOf(TSNode block)
{
    const std::optional<TSNode> body = childOfType(block, "body");
    return body ? namedChildren(*body) : std::vector<TSNode>();
}

/// The operands' parts and the operators of an expression, from left to right. The grammar's own
/// grouping is of no use: it can take `2 * var.a` for an attribute of `2 * var`.
std::vector<TSNode> partsOf(TSNode expression)
{
    std::vector<TSNode> parts;
    std::vector<TSNode> pending{expression};
    while (!pending.empty()) {
        const TSNode node = pending.back();
        pending.pop_back();
        if (!ts_node_eq(node, expression) && !typeOf(node).ends_with("operation")) {
            if (!ts_node_is_extra(node) && typeOf(node) != "(" && typeOf(node) != ")")
                parts.push_back(node);
            continue;
        }
        const auto first = std::ssize(pending);
        TSTreeCursor cursor = ts_tree_cursor_new(node);
        for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
             more = ts_tree_cursor_goto_next_sibling(&cursor))
            pending.push_back(ts_tree_cursor_current_node(&cursor));
        ts_tree_cursor_delete(&cursor);
        std::reverse(pending.begin() + first, pending.end());
    }
    return parts;
}

bool isOpenValue(const Value& value)
{
    return !placeholderName(value.text).isEmpty();
}

class TerraformReader {
public:
    TerraformReader(const syntax::SyntaxTree& source, const QString& text)
        : m_source(source), m_text(text), m_budget(allowance + text.size())
    {
    }

    Result<Tree> read()
    {
        const std::vector<TSNode> items = itemsOf(m_source.root());
        for (const TSNode item : items)
            declare(item);
        Value root{Value::Kind::Documents, 1};
        Value fragment{Value::Kind::Map, 1};
        for (const TSNode item : items) {
            const QString kind = labelsOf(item).value(0);
            if (kind == u"resource" || kind == u"module") {
                Value document{Value::Kind::Map, lineOfSyntax(item)};
                add(document, item);
                root.entries.add({{}, keep(std::move(document)), lineOfSyntax(item)});
            } else if (!QStringList{"variable", "locals", "output", "data", "provider", "terraform"}
                            .contains(kind)) {
                add(fragment, item);
            }
        }
        // A local that nothing here uses can serve another file of the module.
        std::vector<MapEntry> unused;
        for (const auto& [name, binding] : m_bindings) {
            if (name.startsWith(u"local.") && !binding.value)
                unused.push_back({name, lookUp(name), lineOfSyntax(binding.expression)});
        }
        std::erase_if(unused,
                      [&](const MapEntry& local) { return m_bindings.at(local.key).uses > 1; });
        Value locals{Value::Kind::Map, 1, {}, Entries(std::move(unused))};
        fragment.entries.add(
            {"module", keep({Value::Kind::Map, 1, {}, {{"locals", keep(std::move(locals)), 1}}}),
             1});
        root.entries.add({{}, keep(std::move(fragment)), 1});
        m_tree.root = keep(std::move(root));
        return m_error ? Result<Tree>(*m_error) : Result<Tree>(std::move(m_tree));
    }

private:
    static constexpr int deepestValue = 200;
    static constexpr qint64 allowance = 1'000'000;

    struct Binding {
        TSNode expression;
        const Value* value = nullptr;
        int uses = 0;
    };

    const Value* keep(Value node) { return &m_tree.keep(std::move(node)); }
    const Value* scalar(const QString& text, TSNode at)
    {
        return keep({Value::Kind::Scalar, lineOfSyntax(at), text});
    }
    const Value* open(const QString& name, TSNode at) { return scalar("${" + name + u'}', at); }

    /// A block's type and labels, or an attribute's name.
    [[nodiscard]] QStringList labelsOf(TSNode item) const
    {
        QStringList labels;
        for (const TSNode child : namedChildren(item)) {
            if (typeOf(child) == "identifier" || typeOf(child) == "string_lit")
                labels << m_source.textOf(child).remove(u'"');
        }
        return labels;
    }

    void declare(TSNode block)
    {
        const QStringList labels = labelsOf(block);
        const bool isLocals = labels.value(0) == u"locals";
        for (const TSNode item : itemsOf(block)) {
            const QString name = labelsOf(item).value(0);
            const std::optional<TSNode> expression = childOfType(item, "expression");
            if (expression && (isLocals || (labels.value(0) == u"variable" && name == u"default")))
                m_bindings[isLocals ? "local." + name : "var." + labels.value(1)] = {*expression};
        }
    }

    /// Counts a use of `value`, so that locals which repeat each other cannot outgrow the file.
    void charge(const Value& value, int depth, TSNode at)
    {
        m_budget -= 1 + value.text.size() / 8;
        if (!m_error && (m_budget < 0 || depth > deepestValue))
            m_error =
                Error{Tr::tr("Line %1: the values repeat or nest more than the file could hold.")
                          .arg(lineOfSyntax(at))};
        for (std::size_t i = 0; i < value.entries.size() && !m_error; ++i)
            charge(*value.entries[i].node, depth + 1, at);
    }

    /// Null if the file does not define `name`, or does so in a circle.
    const Value* lookUp(const QString& name)
    {
        const auto found = m_bindings.find(name);
        if (found == m_bindings.end())
            return nullptr;
        Binding& binding = found->second;
        if (++binding.uses == 1)
            binding.value = evaluate(binding.expression, name.section(u'.', 1));
        return binding.value;
    }

    /// Whether to go a level deeper at `node`. If so, the caller comes back with `--m_depth`.
    bool descend(TSNode node)
    {
        if (!m_error && m_depth == deepestValue)
            m_error = Error{
                Tr::tr("Line %1 is nested past the limit of 200 levels.").arg(lineOfSyntax(node))};
        m_depth += m_error ? 0 : 1;
        return !m_error;
    }

    void add(Value& map, TSNode item)
    {
        QStringList labels = labelsOf(item);
        const int line = lineOfSyntax(item);
        if (labels.isEmpty() || !descend(item))
            return;
        const Value* value = nullptr;
        if (const std::optional<TSNode> expression = childOfType(item, "expression")) {
            value = evaluate(*expression, labels.first());
        } else {
            Value block{Value::Kind::Map, line};
            for (const TSNode child : itemsOf(item))
                add(block, child);
            value = keep(std::move(block));
        }
        if (labels.size() == 2 && labels.first() == u"dynamic") {
            labels.removeFirst();
            const Value& each = (*value)[u"for_each"];
            value = each.kind == Value::Kind::Scalar ? open(labels.first(), item)
                    : each.entries.empty()           ? keep({})
                                                     : &(*value)[u"content"];
        }
        constexpr qsizetype mostLabels = 3;
        for (labels = labels.mid(0, mostLabels); labels.size() > 1;)
            value = keep({Value::Kind::Map, line, {}, {{labels.takeLast(), value, line}}});
        map.entries.add({labels.first(), value, line});
        --m_depth;
    }

    /// What cannot be worked out is asked for under `key`.
    const Value* evaluate(TSNode expression, const QString& key)
    {
        const Value* value = nullptr;
        if (descend(expression)) {
            const std::vector<TSNode> parts = partsOf(expression);
            value = std::ranges::all_of(parts, ts_node_is_named) ? operand(parts, key)
                                                                 : calculate(parts, key);
            --m_depth;
        }
        return value ? value : open(key, expression);
    }

    const Value* calculate(std::span<const TSNode> parts, const QString& key)
    {
        static const QRegularExpression number(R"(^-?\d+(\.\d+)?$)");
        const TSNode start = parts.front();
        QStringList words;
        bool areNumbers = true;
        while (!parts.empty()) {
            const auto length = std::ranges::find_if_not(parts, ts_node_is_named) - parts.begin();
            if (length == 0) {
                words << m_source.textOf(parts.front());
            } else if (const Value* value = operand(parts.first(length), key);
                       value && !isOpenValue(*value) && value->entries.empty()) {
                words << (!*value                   ? "null"
                          : value->text == u"true"  ? "1"
                          : value->text == u"false" ? "0"
                                                    : value->text);
                areNumbers &= words.last().contains(number);
            } else {
                return nullptr;
            }
            parts = parts.subspan(std::max<qsizetype>(1, length));
        }
        if (words.size() == 3 && !areNumbers && (words[1] == u"==" || words[1] == u"!="))
            return scalar((words[0] == words[2]) == (words[1] == u"==") ? "1" : "0", start);
        const Result<double> result = areNumbers ? evaluateConstant(words.join(u' '), {}) : Error{};
        return result ? scalar(formatNumber(*result), start) : nullptr;
    }

    /// A term, and then its attributes and indexes.
    const Value* operand(std::span<const TSNode> parts, const QString& key)
    {
        if (parts.empty())
            return nullptr;
        const TSNode first = parts.front();
        const bool isName = typeOf(first) == "variable_expr" && parts.size() > 1;
        const QString name =
            isName ? m_source.textOf(first) + m_source.textOf(parts[1]) : QString();
        const Value* value = isName ? lookUp(name) : term(first, key);
        if (!value && isName && parts.size() == 2)
            return open(name.startsWith(u"var.") ? name.section(u'.', 1) : name, first);
        if (!value && isName && name.startsWith(u"aws_sqs_queue."))
            return open(name, first); // A redrive policy names its queue in this way.
        for (const TSNode step : parts.subspan(isName ? 2 : 1)) {
            if (!value || typeOf(step) == "splat")
                return nullptr;
            const std::optional<TSNode> brackets = childOfType(step, "new_index");
            const std::optional<TSNode> index =
                brackets ? childOfType(*brackets, "expression") : std::nullopt;
            value =
                member(*value, index ? evaluate(*index, key)->text : m_source.textOf(step).mid(1));
        }
        if (value && isName)
            charge(*value, m_depth, first);
        return value;
    }

    static const Value* member(const Value& whole, const QString& name)
    {
        bool isNumber = false;
        const uint index = name.toUInt(&isNumber);
        if (whole.kind == Value::Kind::List)
            return isNumber && index < whole.entries.size() ? whole.entries[index].node : nullptr;
        const MapEntry& entry = whole.entry(name);
        return entry.key == name ? entry.node : nullptr;
    }

    const Value* term(TSNode node, const QString& key)
    {
        const std::string_view type = typeOf(node);
        const std::vector<TSNode> children = namedChildren(node);
        if (type == "expression")
            return evaluate(node, key);
        if (children.empty())
            return nullptr;
        if (type == "conditional" && children.size() == 3) {
            const QString test = evaluate(children[0], key)->text;
            const bool holds = test == u"true" || test == u"1";
            return holds || test == u"false" || test == u"0"
                       ? evaluate(children[holds ? 1 : 2], key)
                       : nullptr;
        }
        if (type == "function_call")
            return call(m_source.textOf(children.front()), children.back(), key);
        if (type == "collection_value")
            return collection(children.front(), key);
        if (type == "template_expr" || typeOf(children.front()) == "string_lit")
            return string(children.front(), key);
        if (type != "literal_value")
            return nullptr;
        return typeOf(children.front()) == "null_lit" ? keep({})
                                                      : scalar(m_source.textOf(node), node);
    }

    const Value* collection(TSNode node, const QString& key)
    {
        Value whole{typeOf(node) == "tuple" ? Value::Kind::List : Value::Kind::Map,
                    lineOfSyntax(node)};
        for (const TSNode item : namedChildren(node)) {
            if (typeOf(item) == "expression") {
                whole.entries.add({{}, evaluate(item, key), lineOfSyntax(item)});
            } else if (const std::vector<TSNode> pair = namedChildren(item); pair.size() == 2) {
                const QString written = m_source.textOf(pair[0]);
                const QString name = written.startsWith(u'"') || written.startsWith(u'(')
                                         ? evaluate(pair[0], key)->text
                                         : written;
                whole.entries.add({name, evaluate(pair[1], name), lineOfSyntax(item)});
            }
        }
        return keep(std::move(whole));
    }

    const Value* call(const QString& name, TSNode list, const QString& key)
    {
        QList<const Value*> arguments;
        for (const TSNode argument : namedChildren(list)) {
            if (typeOf(argument) != "expression")
                return nullptr;
            arguments << evaluate(argument, key);
        }
        static const QStringList keepingTheValue{
            "jsonencode", "yamlencode", "jsondecode", "yamldecode", "tostring", "tonumber",
            "tolist",     "tomap",      "toset",      "trimspace",  "chomp"};
        if (arguments.size() == 1 && keepingTheValue.contains(name))
            return &arguments.first()->content();
        if (name == u"lookup" && arguments.size() > 1 && arguments[0]->kind == Value::Kind::Map &&
            !isOpenValue(*arguments[1])) {
            const Value* found = member(*arguments[0], arguments[1]->text);
            return found ? found : arguments.value(2);
        }
        const auto isMap = [](const Value* value) { return value->kind == Value::Kind::Map; };
        if (name != u"merge" || !std::ranges::all_of(arguments, isMap))
            return nullptr;
        std::vector<MapEntry> merged;
        QHash<QString, std::size_t> places;
        for (const Value* map : std::as_const(arguments)) {
            for (const MapEntry& entry : map->entries) {
                const std::size_t place = places.value(entry.key, merged.size());
                merged.resize(std::max(merged.size(), place + 1));
                merged[place] = entry;
                places[entry.key] = place;
            }
        }
        return keep({Value::Kind::Map, lineOfSyntax(list), {}, Entries(std::move(merged))});
    }

    /// A quoted string or a heredoc, or the config that it holds.
    const Value* string(TSNode node, const QString& key)
    {
        const std::vector<TSNode> parts = namedChildren(node);
        const bool isQuoted = typeOf(node) != "heredoc_template";
        const std::size_t opening = isQuoted ? 0 : 1;
        if (parts.size() < opening + 2)
            return nullptr;
        QString text;
        int from = syntax::rangeOf(parts[opening]).end();
        for (const TSNode part : std::span(parts).subspan(opening + 1)) {
            if (typeOf(part) == "template_directive")
                return nullptr;
            const std::optional<TSNode> expression = childOfType(part, "expression");
            if (!expression && !ts_node_eq(part, parts.back()))
                continue;
            // The grammar counts the space before a mark as part of it.
            const TextRange range = syntax::rangeOf(part);
            const QString written = m_source.textOf(part);
            const qsizetype mark =
                range.start + std::max<qsizetype>(0, written.indexOf(expression ? u'$' : u'"'));
            QString literal = m_text.mid(from, mark - from);
            text += isQuoted ? literal.replace("\\n", "\n").replace("\\\"", "\"") : literal;
            from = range.end();
            if (!expression)
                continue;
            const Value* value = evaluate(*expression, key);
            if (parts.size() == 3 && text.isEmpty() && isQuoted)
                return value;
            text += value->kind == Value::Kind::Scalar ? value->text : "${" + key + u'}';
        }
        // A heredoc's text starts on the line of its marker, as a YAML block's does.
        const QString content = isQuoted ? text : text.section(u'\n', 1);
        const Value* config = readString(content, m_tree, lineOfSyntax(node), isQuoted);
        return config ? config : scalar(content, node);
    }

    const syntax::SyntaxTree& m_source;
    const QString& m_text;
    Tree m_tree;
    std::map<QString, Binding> m_bindings;
    qint64 m_budget;
    int m_depth = 0;
    std::optional<Error> m_error;
};

} // namespace

bool looksLikeTerraform(const QString& text)
{
    static const QRegularExpression start(
        R"(\A(?:\s++|#.*+|//.*+|/\*(?s:.*?)\*/)*+\w++[ \t]*+(?:=|(?:"[^"\n]*+"[ \t]*+)*+\{))");
    static const QRegularExpression sign(
        R"((?m)^[ \t]*+(?:(?:resource[ \t]++"\w++"|module)[ \t]++"[\w-]++"[ \t]*+\{|)"
        R"((?:retry_config|retry_policy|dead_letter_policy)[ \t]*+\{|)"
        R"((?:redrive_policy|definition)[ \t]*+=[ \t]*+(?:jsonencode|<<)))");
    return text.contains(start) && text.contains(sign);
}

Result<Tree> readTerraform(const QString& text)
{
    const QString whole = text + u'\n';
    const Result<syntax::SyntaxTree> source =
        syntax::SyntaxTree::parse(whole, syntax::Grammar::Hcl);
    RETURN_IF_ERROR(source);
    if (ts_node_has_error(source->root()))
        return Error{Tr::tr("Line %1 is not valid Terraform.")
                         .arg(QStringView(text).left(source->firstError().start).count(u'\n') + 1)};
    return TerraformReader(*source, whole).read();
}

} // namespace retryscope::config
