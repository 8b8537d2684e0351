#include "yaml_reader.h"

#include "core/base/limits.h"
#include "core/base/tr.h"
#include "core/import/config/ini.h"
#include "core/import/config/packed.h"
#include "core/import/config/placeholders.h"
#include "core/import/config/yaml_text.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QStringDecoder>

#include <yaml.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace retryscope::config {
namespace {

constexpr int deepest = 200;
constexpr int deepestString = 2;

/// An alias for more nodes than this is followed only if they mention retries.
constexpr qint64 largeAlias = 10'000;
constexpr qint64 aliasAllowance = 1'000'000;

/// What a value would amount to if its aliases were written out.
struct Extent {
    qint64 size = 1;
    int height = 1;
    bool mentionsRetries = false;
};

/// The documents of one text.
struct Subtree {
    const Value* node = nullptr;
    Extent extent;
};

/// What all the documents in one file share.
struct Store {
    Tree& tree;
    qint64 aliasBudget = 0;
};

/// Where in the file some text stands.
struct Origin {
    int linesBefore = 0;
    int stringDepth = 0;
    bool isOneLine = false; ///< Its line breaks are not the file's, as in a quoted string.

    [[nodiscard]] int lineOf(qsizetype index) const
    {
        return linesBefore + 1 + (isOneLine ? 0 : static_cast<int>(index));
    }
};

Result<Subtree> readDocuments(const QString& text, Store& store, const Origin& origin);

/// A config in a string, whichever its syntax.
Result<Subtree> readInner(const QString& text, Store& store, const Origin& origin)
{
    if (!looksLikeIni(text))
        return readDocuments(text, store, origin);
    const Result<const Value*> root = readIni(unmaskPlaceholders(text), store.tree,
                                              [&](int index) { return origin.lineOf(index); });
    RETURN_IF_ERROR(root);
    return Subtree{*root, {1 + text.count(u'\n'), 4, true}};
}

/// The config that a string on `line` holds, if it seems to hold one.
std::optional<Subtree> configIn(const QString& text, Store& store, const Origin& origin, int line,
                                bool isOneLine)
{
    static const QRegularExpression hint(
        R"((?i)retry[-_]?(?:policy|strategy)?["]?\s*+[:.]|messenger:|timeout_ms:|maxReceiveCount|spring[.:]|\[Service\])");
    static const QRegularExpression proof(
        R"((?i)(?:retry_?policy|retry_strategy|ErrorEquals)["]?:|resilience4j[.:])");
    if (origin.stringDepth == deepestString || !(text.startsWith(u'{') || text.contains(u'\n')) ||
        !text.contains(hint))
        return {};
    const Result<Subtree> inner =
        readInner(text, store,
                  {line - (isOneLine || origin.isOneLine ? 1 : 0), origin.stringDepth + 1,
                   isOneLine || origin.isOneLine});
    if (inner)
        return *inner;
    if (text.contains(proof) && store.tree.unread.size() < limits::policies)
        store.tree.unread << Fault{
            line, Tr::tr("The config in this string is broken. %1").arg(inner.error().message)};
    return {};
}

/// What CloudFormation's `Fn::Join` makes of a separator and a list. A part that is not text
/// becomes a placeholder.
QString joined(const Value& arguments)
{
    QStringList parts;
    for (const MapEntry& part : arguments.entries.back().node->entries) {
        const Value& name = (*part.node)[u"Ref"];
        parts << (part.node->kind == Value::Kind::Scalar
                      ? part.node->text
                      : "${" + (name ? name.text : "value") + u'}');
    }
    // A separator is repeated for each part, so a long one could outgrow any file.
    return maskPlaceholders(parts.join(arguments.entries.front().node->text.left(8)));
}

/// libyaml's strings are unsigned, and null where there is none.
std::string_view viewOf(const yaml_char_t* text)
{
    return text ? reinterpret_cast<const char*>(text) : "";
}

/// Packs the values that the parser's events describe.
class Builder {
public:
    Builder(Store& store, const Origin& origin, const YamlMender& mender)
        : m_store(store), m_origin(origin), m_mender(mender),
          m_values(store.tree.addPacked(/*isYaml=*/true)),
          m_open{{m_values.open(Value::Kind::Documents, origin.lineOf(0))}}
    {
    }

    Status take(const yaml_event_t& event)
    {
        m_line = m_origin.lineOf(static_cast<qsizetype>(event.start_mark.line));
        switch (event.type) {
        case YAML_DOCUMENT_START_EVENT:
            m_anchors = Anchors();
            if (++m_documents > limits::documents)
                return Error{Tr::tr("Line %1 is past the limit of 100,000 documents.").arg(m_line)};
            return done;
        case YAML_SEQUENCE_START_EVENT:
            return open(Value::Kind::List, viewOf(event.data.sequence_start.anchor),
                        viewOf(event.data.sequence_start.tag) == "!Join" ||
                            m_open.back().isAfterJoinKey);
        case YAML_MAPPING_START_EVENT:
            return open(Value::Kind::Map, viewOf(event.data.mapping_start.anchor), false);
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            close();
            return done;
        case YAML_SCALAR_EVENT:
            addScalar(event);
            return done;
        case YAML_ALIAS_EVENT:
            return addAlias(viewOf(event.data.alias.anchor));
        default:
            return done;
        }
    }

    Subtree finish()
    {
        m_values.close(m_open.front().id);
        return {&m_values.value(m_open.front().id), m_open.front().extent};
    }

private:
    using Id = PackedValues::Id;

    struct Anchored {
        Id id = 0; ///< 0 until it is closed.
        Extent extent;
    };
    using Anchors = std::unordered_map<std::string, Anchored>;

    struct Open {
        Id id;
        std::string anchor = {};
        bool isMap = false;
        bool isJoin = false;
        bool isAfterKey = false;
        bool isAfterJoinKey = false;
        Extent extent = {};
    };

    Status checkDepth(int height) const
    {
        if (std::ssize(m_open) + height <= deepest)
            return done;
        return Error{Tr::tr("Line %1 is nested past the limit of 200 levels.").arg(m_line)};
    }

    std::optional<Subtree> innerConfig(const QString& text, int line, bool isOneLine)
    {
        return m_openJoins > 0 ? std::nullopt : configIn(text, m_store, m_origin, line, isOneLine);
    }

    Status open(Value::Kind kind, std::string_view anchor, bool isJoin)
    {
        m_open.push_back(
            {m_values.open(kind, m_line), std::string(anchor), kind == Value::Kind::Map, isJoin});
        m_openJoins += isJoin ? 1 : 0;
        if (!anchor.empty())
            m_anchors[m_open.back().anchor] = {};
        return checkDepth(0);
    }

    void close()
    {
        Open last = std::move(m_open.back());
        m_open.pop_back();
        m_values.close(last.id);
        m_openJoins -= last.isJoin ? 1 : 0;
        if (last.isJoin && m_values.value(last.id).entries.size() == 2) {
            const Value& arguments = m_values.value(last.id);
            if (const auto inner = innerConfig(joined(arguments), arguments.line, true)) {
                m_values.replace(last.id, *inner->node);
                last.extent = inner->extent;
            }
        }
        count(last.id, last.extent, last.anchor);
    }

    void addScalar(const yaml_event_t& event)
    {
        const auto& scalar = event.data.scalar;
        const std::string_view bytes(reinterpret_cast<const char*>(scalar.value), scalar.length);
        const std::string_view anchor = viewOf(scalar.anchor);
        if (scalar.style == YAML_PLAIN_SCALAR_STYLE && !scalar.tag &&
            (bytes.empty() || bytes == "~" || bytes == "null" || bytes == "Null" ||
             bytes == "NULL"))
            return count(m_values.addNull(m_line), {}, anchor);

        m_text.resize(std::ssize(bytes) + 1);
        m_text.truncate(m_decoder.appendToBuffer(m_text.data(), {bytes.data(), std::ssize(bytes)}) -
                        m_text.constData());
        m_mender.restore(m_text);
        const bool isOneLine = scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE ||
                               bytes.find('\n') == std::string_view::npos;
        if (const std::optional<Subtree> inner = innerConfig(m_text, m_line, isOneLine))
            return count(m_values.addInner(*inner->node), inner->extent, anchor);
        if (const std::string_view tag = viewOf(scalar.tag);
            tag.size() > 1 && tag.starts_with('!') && !m_text.contains(u'$'))
            m_text = "${" + m_text + u'}'; // `!Ref Delay` stands for a value that is elsewhere.
        m_text = unmaskPlaceholders(std::move(m_text));
        const bool mentions = bytes.find("retr") != std::string_view::npos ||
                              bytes.find("Retr") != std::string_view::npos;
        count(m_values.addScalar(m_text, m_line), {1 + m_text.size() / 64, 1, mentions}, anchor);
        m_open.back().isAfterJoinKey = m_open.back().isAfterKey && bytes == "Fn::Join";
    }

    Status addAlias(std::string_view anchor)
    {
        const auto found = m_anchors.find(std::string(anchor));
        if (found == m_anchors.end())
            return Error{
                Tr::tr("Line %1 has an alias for an anchor that is not defined.").arg(m_line)};
        const auto [target, extent] = found->second;
        if (target == 0 || (extent.size > largeAlias && !extent.mentionsRetries)) {
            count(m_values.addNull(m_line), {}, {});
            return done;
        }
        m_store.aliasBudget -= extent.size;
        if (m_store.aliasBudget < 0)
            return Error{
                Tr::tr("Line %1: the aliases repeat more than the file could hold.").arg(m_line)};
        count(m_values.addAlias(target), extent, {});
        return checkDepth(extent.height);
    }

    /// Counts a finished value towards the one around it.
    void count(Id id, const Extent& extent, std::string_view anchor)
    {
        if (!anchor.empty())
            m_anchors[std::string(anchor)] = {id, extent};
        Open& parent = m_open.back();
        parent.extent.size += extent.size;
        parent.extent.height = std::max(parent.extent.height, extent.height + 1);
        parent.extent.mentionsRetries |= extent.mentionsRetries;
        parent.isAfterKey = parent.isMap && !parent.isAfterKey;
        parent.isAfterJoinKey = false;
    }

    Store& m_store;
    Origin m_origin;
    const YamlMender& m_mender;
    PackedValues& m_values;
    std::vector<Open> m_open;
    Anchors m_anchors;
    int m_line = 0;      ///< Of the event.
    int m_openJoins = 0; ///< Within one, a string is only a part of a config.
    int m_documents = 0;
    QStringDecoder m_decoder{QStringDecoder::Utf8, QStringDecoder::Flag::Stateless |
                                                       QStringDecoder::Flag::ConvertInitialBom};
    QString m_text; ///< Of the scalar. It is kept for its memory.
};

/// Why libyaml refused a text. Lines count from 0.
struct Refusal {
    QString problem;
    qsizetype line = 0;
    qsizetype contextLine = 0; ///< Where what it was reading began.
};

/// Gives `builder` the events of `text`, as far as libyaml reads it.
Result<std::optional<Refusal>> parseYaml(const QString& text, Builder& builder)
{
    const QByteArray bytes = text.toUtf8();
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    const auto cleanUp = qScopeGuard([&] { yaml_parser_delete(&parser); });
    yaml_parser_set_input_string(&parser, reinterpret_cast<const yaml_char_t*>(bytes.constData()),
                                 bytes.size());
    for (yaml_event_t event; yaml_parser_parse(&parser, &event) != 0;) {
        const yaml_event_type_t type = event.type;
        const Status status = builder.take(event);
        yaml_event_delete(&event);
        RETURN_IF_ERROR(status);
        if (type == YAML_STREAM_END_EVENT)
            return std::optional<Refusal>();
        // Any document may begin without `---`, as the first may. That reads JSON Lines, and a
        // fragment that was copied from the middle of a file and ends further left than it began.
        if (type == YAML_DOCUMENT_END_EVENT)
            parser.state = YAML_PARSE_IMPLICIT_DOCUMENT_START_STATE;
    }
    const QString problem = QString::fromUtf8(parser.problem);
    const yaml_mark_t context = parser.context ? parser.context_mark : parser.problem_mark;
    // What is never finished is best found where it begins.
    const bool isUnfinished =
        problem.endsWith(u"expected ':'") ||
        std::cmp_greater_equal(parser.problem_mark.line,
                               QStringView(text).count(u'\n') + (text.endsWith(u'\n') ? 0 : 1)) ||
        problem.endsWith(u"end of stream");
    return std::optional(Refusal{
        problem, static_cast<qsizetype>((isUnfinished ? context : parser.problem_mark).line),
        static_cast<qsizetype>(context.line)});
}

qsizetype lineAt(QStringView text, qsizetype position)
{
    return text.first(position).count(u'\n') + 1;
}

Error errorOf(const Refusal& refusal, const QString& yaml, const Origin& origin)
{
    static const QRegularExpression tabIndent(R"((?m)^ *+\t[ \t]*+[^\s#])");
    if (const qsizetype tab = yaml.indexOf(tabIndent);
        tab >= 0 && lineAt(yaml, tab) <= refusal.line + 1)
        return {Tr::tr("Line %1 is indented with a tab, which YAML does not allow.")
                    .arg(origin.lineOf(lineAt(yaml, tab) - 1))};
    return {Tr::tr("Line %1 is not valid YAML or JSON: %2.")
                .arg(origin.lineOf(refusal.line))
                .arg(refusal.problem)};
}

Result<Subtree> readDocuments(const QString& text, Store& store, const Origin& origin)
{
    QString yaml = asYaml(text);
    const qint64 aliasBudget = store.aliasBudget;
    const std::size_t packed = store.tree.packed.size();
    const qsizetype unread = store.tree.unread.size();
    for (YamlMender mender;;) {
        Builder builder(store, origin, mender);
        const Result<std::optional<Refusal>> parsed = parseYaml(yaml, builder);
        RETURN_IF_ERROR(parsed);
        if (!*parsed)
            return builder.finish();
        store.aliasBudget = aliasBudget;
        store.tree.packed.resize(packed);
        store.tree.unread.resize(unread);
        if (const Refusal& refusal = **parsed;
            !mender.mend(yaml, {refusal.line, refusal.contextLine}))
            return errorOf(refusal, yaml, origin);
    }
}

} // namespace

const Value* readString(const QString& text, Tree& tree, int line, bool isOneLine)
{
    Store store{tree, text.size()};
    const std::optional<Subtree> inner =
        configIn(maskPlaceholders(text), store, {}, line, isOneLine);

    return inner ? inner->node : nullptr;
}

Result<Tree> readYaml(const QString& text)
{
    Tree tree;
    Store store{tree, aliasAllowance + text.size()};
    const Result<Subtree> root = readDocuments(maskPlaceholders(text), store, {});
    RETURN_IF_ERROR(root);
    tree.root = root->node;
    return tree;
}

} // namespace retryscope::config
