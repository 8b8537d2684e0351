#include "yaml.h"

#include "core/base/tr.h"
#include "core/import/config/placeholders.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <optional>
#include <sstream>

namespace retryscope::config {
namespace {

constexpr int deepest = 200;
constexpr int deepestString = 2;
/// An alias for more nodes than this is followed only if they mention retries.
constexpr qint64 largeAlias = 10'000;
constexpr qint64 aliasAllowance = 1'000'000;

/// A finished node, with what it would amount to if its aliases were written out.
struct Subtree {
    const Value* node = nullptr;
    qint64 size = 1;
    int height = 1;
    bool mentionsRetries = false;
};

/// What all the documents in one file share.
struct Store {
    Tree tree;
    qint64 aliasBudget = 0;
};

/// Thrown from an event, which is the only way to stop the parser.
struct Stop {
    Error error;
};

Error tooDeep(qsizetype line)
{
    return {Tr::tr("Line %1 is nested past the limit of 200 levels.").arg(line)};
}

Result<Subtree> readDocuments(const QString& text, Store& store, int linesBefore, int stringDepth);

/// Builds the tree from the parser's events. yaml-cpp's own nodes are far larger and slower.
class Builder final : public YAML::EventHandler {
public:
    Builder(Store& store, int linesBefore, int stringDepth)
        : m_store(store), m_linesBefore(linesBefore), m_stringDepth(stringDepth)
    {
        open(Value::Kind::List, {}, YAML::NullAnchor);
    }

    Subtree finish() { return close(); }

    [[nodiscard]] int lineOf(const YAML::Mark& mark) const { return m_linesBefore + mark.line + 1; }

    void OnDocumentStart(const YAML::Mark& mark) override
    {
        // At a stray comma, yaml-cpp reports empty documents for ever and reads no further.
        if (std::exchange(m_documentStart, mark.pos) == mark.pos)
            throw YAML::ParserException(mark, "unexpected character");
        m_anchors.clear();
    }

    void OnDocumentEnd() override {}
    void OnSequenceEnd() override { closeAndAdd(); }
    void OnMapEnd() override { closeAndAdd(); }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override
    {
        open(Value::Kind::List, mark, anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override
    {
        open(Value::Kind::Map, mark, anchor);
    }

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        add({keep({.line = lineOf(mark)})}, anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override
    {
        QString text = QString::fromStdString(value);
        if (const std::optional<Subtree> inner = configIn(text, mark))
            return add(*inner, anchor);
        if (tag.size() > 1 && tag.starts_with('!') && !text.contains(u'$'))
            text = "${" + text + u'}'; // `!Ref Delay` stands for a value that is elsewhere.
        const bool mentions = text.contains(u"retr", Qt::CaseInsensitive);
        const Value* node = keep({Value::Kind::Scalar, lineOf(mark), unmaskPlaceholders(text)});
        add({.node = node, .size = 1 + text.size() / 64, .mentionsRetries = mentions}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        const Subtree target = m_anchors.value(anchor); // None yet if it contains itself.
        if (!target.node || (target.size > largeAlias && !target.mentionsRetries))
            return OnNull(mark, YAML::NullAnchor);
        m_store.aliasBudget -= target.size;
        if (m_store.aliasBudget < 0)
            throw Stop{{Tr::tr("Line %1: the aliases repeat more than the file could hold.")
                            .arg(lineOf(mark))}};
        checkDepth(target.height, mark);
        add(target, YAML::NullAnchor);
    }

private:
    struct Open {
        Value node;
        YAML::anchor_t anchor;
        Subtree totals = {};
        std::optional<QString> key = {};
        std::vector<const Value*> merged = {};
    };

    const Value* keep(Value node) { return &m_store.tree.emplace_back(std::move(node)); }

    void checkDepth(int height, const YAML::Mark& mark) const
    {
        if (std::ssize(m_open) + height > deepest)
            throw Stop{tooDeep(lineOf(mark))};
    }

    std::optional<Subtree> configIn(const QString& text, const YAML::Mark& mark)
    {
        static const QRegularExpression retryKey(R"((?i)retry[-_]?(policy|strategy)?"?\s*[:.])");
        const bool isBlock = text.contains(u'\n');
        if (m_stringDepth == deepestString || !(isBlock || text.startsWith(u'{')) ||
            !text.contains(retryKey))
            return {};
        const Result<Subtree> inner =
            readDocuments(text, m_store, lineOf(mark) - (isBlock ? 0 : 1), m_stringDepth + 1);
        return inner ? std::optional(*inner) : std::nullopt;
    }

    void open(Value::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor)
    {
        checkDepth(1, mark);
        m_open.push_back({{kind, lineOf(mark)}, anchor});
    }

    void add(const Subtree& child, YAML::anchor_t anchor)
    {
        if (anchor != YAML::NullAnchor)
            m_anchors[anchor] = child;
        Open& parent = m_open.back();
        parent.totals.size += child.size;
        parent.totals.height = std::max(parent.totals.height, child.height + 1);
        parent.totals.mentionsRetries |= child.mentionsRetries;
        if (parent.node.kind == Value::Kind::Map && !parent.key) {
            parent.key = child.node->text;
            return;
        }
        const QString key = std::exchange(parent.key, {}).value_or(QString());
        if (key != u"<<") {
            parent.node.entries.push_back({key, child.node});
        } else if (child.node->kind == Value::Kind::List) {
            for (const Entry& item : child.node->entries)
                parent.merged.push_back(item.node);
        } else {
            parent.merged.push_back(child.node);
        }
    }

    Subtree close()
    {
        Open last = std::move(m_open.back());
        m_open.pop_back();
        if (!last.merged.empty())
            merge(last.node, last.merged);
        last.totals.node = keep(std::move(last.node));
        return last.totals;
    }

    void closeAndAdd()
    {
        const YAML::anchor_t anchor = m_open.back().anchor;
        add(close(), anchor);
    }

    /// The map's own keys win, and then those of the earlier sources.
    static void merge(Value& map, const std::vector<const Value*>& sources)
    {
        QSet<QString> keys;
        for (const Entry& entry : map.entries)
            keys << entry.key;
        for (const Value* source : sources) {
            for (const Entry& entry : source->entries) {
                if (!keys.contains(entry.key))
                    map.entries.push_back(entry);
                keys << entry.key;
            }
        }
    }

    Store& m_store;
    int m_linesBefore;
    int m_stringDepth;
    int m_documentStart = -1;
    std::vector<Open> m_open;
    QHash<YAML::anchor_t, Subtree> m_anchors;
};

qsizetype lineAt(QStringView text, qsizetype position)
{
    return text.first(position).count(u'\n') + 1;
}

/// JSON is YAML, but for comments and escaped surrogates, which no setting needs.
QString jsonAsYaml(QString text)
{
    static const QRegularExpression start(R"(\A(?:\s++|//.*+)*+[{\[])");
    static const QRegularExpression comment(
        R"((?m)(?:^|(?<=[,{\[]))[ \t]*+//[^"\n]*+$|^[ \t]*+//.*+)");
    static const QRegularExpression surrogate(R"((?i)\\ud[89a-f][0-9a-f]{2})");
    if (!text.contains(start))
        return text;
    // An object copied out of a list often brings its comma.
    if (QStringView(text).trimmed().endsWith(u','))
        text.truncate(text.lastIndexOf(u','));
    // Without the marker, the scanner holds back the whole document in case it is a key.
    return "--- " + text.remove(comment).replace(surrogate, "\\ufffd").replace(u'\t', u' ');
}

Result<Subtree> readDocuments(const QString& text, Store& store, int linesBefore, int stringDepth)
{
    const QString yaml = jsonAsYaml(text);
    std::istringstream stream(yaml.toStdString());
    Builder builder(store, linesBefore, stringDepth);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& problem) {
        static const QRegularExpression tabIndent(R"((?m)^ *+\t[ \t]*+[^\s#])");
        if (const qsizetype tab = yaml.indexOf(tabIndent);
            tab >= 0 && lineAt(yaml, tab) <= problem.mark.line + 1)
            return Error{Tr::tr("Line %1 is indented with a tab, which YAML does not allow.")
                             .arg(linesBefore + lineAt(yaml, tab))};
        return Error{Tr::tr("Line %1 is not valid YAML or JSON: %2.")
                         .arg(builder.lineOf(problem.mark))
                         .arg(QString::fromStdString(problem.msg))};
    } catch (const Stop& stop) {
        return stop.error;
    }
    return builder.finish();
}

} // namespace

Result<Tree> readYaml(const QString& text)
{
    // The scanner would take in all of a run of brackets before its first event.
    static const QRegularExpression brackets(R"((?:\[[\s{]*+){200})");
    if (const qsizetype run = text.indexOf(brackets); run >= 0)
        return tooDeep(lineAt(text, run));
    Store store{.aliasBudget = aliasAllowance + text.size()};
    const Result<Subtree> root = readDocuments(maskPlaceholders(text), store, 0, 0);
    if (!root)
        return root.error();
    return std::move(store.tree);
}

} // namespace retryscope::config
