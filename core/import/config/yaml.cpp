#include "yaml.h"

#include "core/base/limits.h"
#include "core/base/tr.h"
#include "core/import/config/ini.h"
#include "core/import/config/placeholders.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <optional>
#include <span>
#include <sstream>
#include <utility>

namespace retryscope::config {
namespace {

constexpr int deepest = 200;
constexpr int deepestString = 2;
constexpr std::size_t largeMap = 1'000;
/// An alias for more nodes than this is followed only if they mention retries.
constexpr qint64 largeAlias = 10'000;
constexpr qint64 aliasAllowance = 1'000'000;

/// A finished node, with what it would amount to if its aliases were written out.
struct Subtree {
    const Value* node = nullptr;
    qint64 size = 1;
    int height = 1;
    bool mentionsRetries = false;
    KeyBits keys = 0;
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
    return Subtree{*root, 1 + text.count(u'\n'), 4, true, anyKey};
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

/// Builds the tree from the parser's events. yaml-cpp's own nodes are far larger and slower.
class Builder final : public YAML::EventHandler {
public:
    Builder(Store& store, const Origin& origin, std::string_view source)
        : m_store(store), m_origin(origin), m_source(source)
    {
        open(Value::Kind::Documents, {}, YAML::NullAnchor);
    }

    Subtree finish() { return close(); }

    [[nodiscard]] int lineOf(const YAML::Mark& mark) const { return m_origin.lineOf(mark.line); }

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

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override
    {
        const bool isJoin = tag == "!Join" || m_open.back().key == u"Fn::Join";
        open(Value::Kind::List, mark, anchor);
        m_open.back().isJoin = isJoin;
        m_openJoins += isJoin ? 1 : 0;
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
        const auto start = static_cast<std::size_t>(mark.pos);
        const bool isQuoted = start < m_source.size() && m_source[start] == '"';
        if (const std::optional<Subtree> inner =
                innerConfig(text, lineOf(mark), isQuoted || !text.contains(u'\n')))
            return add(*inner, anchor);
        if (tag.size() > 1 && tag.starts_with('!') && !text.contains(u'$'))
            text = "${" + text + u'}'; // `!Ref Delay` stands for a value that is elsewhere.
        const bool mentions =
            value.find("retr") != std::string::npos || value.find("Retr") != std::string::npos;
        const Value* node =
            keep({Value::Kind::Scalar, lineOf(mark), unmaskPlaceholders(std::move(text))});
        add({.node = node, .size = 1 + node->text.size() / 64, .mentionsRetries = mentions},
            anchor);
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
        int keyLine = 0;
        std::vector<const Value*> merged = {};
        bool isJoin = false;
    };

    const Value* keep(Value node) { return &m_store.tree.keep(std::move(node)); }

    void checkDepth(int height, const YAML::Mark& mark) const
    {
        if (std::ssize(m_open) + height > deepest)
            throw Stop{tooDeep(lineOf(mark))};
    }

    std::optional<Subtree> innerConfig(const QString& text, int line, bool isOneLine)
    {
        return m_openJoins > 0 ? std::nullopt : configIn(text, m_store, m_origin, line, isOneLine);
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
            parent.keyLine = child.node->line;
            return;
        }
        const QString key = std::exchange(parent.key, {}).value_or(QString());
        const KeyBits keys =
            parent.node.kind == Value::Kind::Documents ? anyKey : keyBit(key) | child.keys;
        parent.totals.keys |= keys;
        if (key != u"<<") {
            parent.node.entries.push_back(
                {key, child.node,
                 parent.node.kind == Value::Kind::Map ? parent.keyLine : child.node->line, keys});
        } else if (child.node->kind == Value::Kind::List) {
            for (const MapEntry& item : child.node->entries)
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
        if (last.node.kind == Value::Kind::Map && last.node.entries.size() > largeMap)
            dropRepeats(last.node);
        last.totals.node = keep(std::move(last.node));
        return last.totals;
    }

    void closeAndAdd()
    {
        const YAML::anchor_t anchor = m_open.back().anchor;
        const bool isJoin = m_open.back().isJoin;
        const Subtree whole = close();
        m_openJoins -= isJoin ? 1 : 0;
        if (!isJoin || whole.node->entries.size() != 2)
            return add(whole, anchor);
        add(innerConfig(joined(*whole.node), whole.node->line, true).value_or(whole), anchor);
    }

    /// Keeps only the last block under each key, which is the one that counts. A finder can search
    /// the map around a block, and must not do so for each of a million repeats.
    static void dropRepeats(Value& map)
    {
        QHash<QStringView, const MapEntry*> last;
        last.reserve(std::ssize(map.entries));
        for (const MapEntry& entry : map.entries) {
            if (!entry.node->entries.empty())
                last[entry.key] = &entry;
        }
        if (last.isEmpty() || std::cmp_equal(last.size(), map.entries.size()))
            return;
        std::vector<MapEntry> kept;
        std::ranges::copy_if(map.entries, std::back_inserter(kept), [&](const MapEntry& entry) {
            return entry.node->entries.empty() || last.value(entry.key) == &entry;
        });
        map.entries = std::move(kept);
    }

    /// The map's own keys win, and then those of the earlier sources.
    static void merge(Value& map, const std::vector<const Value*>& sources)
    {
        QSet<QString> keys;
        for (const MapEntry& entry : map.entries)
            keys << entry.key;
        for (const Value* source : sources) {
            for (const MapEntry& entry : source->entries) {
                if (!keys.contains(entry.key))
                    map.entries.push_back(entry);
                keys << entry.key;
            }
        }
    }

    Store& m_store;
    Origin m_origin;
    std::string_view m_source;
    int m_openJoins = 0; ///< Within one, a string is only a part of a config.
    int m_documentStart = -1;
    std::vector<Open> m_open;
    QHash<YAML::anchor_t, Subtree> m_anchors;
};

qsizetype lineAt(QStringView text, qsizetype position)
{
    return text.first(position).count(u'\n') + 1;
}

/// Where the comment that starts at `start` ends; `start` if none does.
qsizetype endOfComment(QStringView text, qsizetype start)
{
    const QStringView rest = text.sliced(start);
    if (rest.startsWith(u"//")) {
        const qsizetype end = text.indexOf(u'\n', start);
        return end < 0 ? text.size() : end;
    }
    // In YAML's flow style, `/*` can be a path.
    if (!rest.startsWith(u"/*") || (rest.size() > 2 && QStringView(u",]}").contains(rest[2])))
        return start;
    const qsizetype end = text.indexOf(u"*/", start + 2);
    return end < 0 ? text.size() : end + 2;
}

/// Overwrites JSON's comments with spaces, so that each line keeps its number.
void blankComments(QString& text)
{
    if (!text.contains(u"//") && !text.contains(u"/*"))
        return;
    const std::span<QChar> letters(text.data(), text.size());
    QChar quote;
    qsizetype word = 0; // Where the current run of unquoted text starts.
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar letter = letters[i];
        if (!quote.isNull()) {
            i += letter == u'\\' && quote == u'"' ? 1 : 0;
            quote = letter == quote ? QChar() : quote;
            word = i + 1;
        } else if (letter == u'"' || (letter == u'\'' && word == i)) {
            quote = letter;
        } else if (letter.isSpace() || QStringView(u",[]{}").contains(letter) ||
                   (letter == u':' && word == i)) {
            word = i + 1;
        } else if (letter == u'/') {
            // Within a word that is no JSON value, such as a URL, it is no comment.
            const QStringView before = QStringView(text).sliced(word, i - word);
            if (!before.isEmpty() && !before.back().isDigit() && before != u"true" &&
                before != u"false" && before != u"null")
                continue;
            const qsizetype end = endOfComment(text, i);
            std::ranges::replace_if(
                letters.subspan(i, end - i), [](QChar c) { return c != u'\n'; }, QChar(u' '));
        }
    }
}

/// JSON is YAML, but for comments and escaped surrogates, which no setting needs.
QString jsonAsYaml(QString text)
{
    static const QRegularExpression start(R"(\A(?:\s++|//.*+)*+(?:[{\[]|/\*))");
    static const QRegularExpression surrogate(R"((?i)\\ud[89a-f][0-9a-f]{2})");
    if (!text.contains(start))
        return text;
    blankComments(text);
    // An object copied out of a list often brings its comma.
    if (QStringView(text).trimmed().endsWith(u','))
        text.truncate(text.lastIndexOf(u','));
    // Without the marker, the scanner holds back the whole document in case it is a key.
    return "--- " + text.replace(surrogate, "\\ufffd").replace(u'\t', u' ');
}

Result<Subtree> readDocuments(const QString& text, Store& store, const Origin& origin)
{
    const QString yaml = jsonAsYaml(text);
    std::istringstream stream(yaml.toStdString());
    Builder builder(store, origin, stream.view());
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& problem) {
        static const QRegularExpression tabIndent(R"((?m)^ *+\t[ \t]*+[^\s#])");
        if (const qsizetype tab = yaml.indexOf(tabIndent);
            tab >= 0 && lineAt(yaml, tab) <= problem.mark.line + 1)
            return Error{Tr::tr("Line %1 is indented with a tab, which YAML does not allow.")
                             .arg(origin.lineOf(lineAt(yaml, tab) - 1))};
        return Error{Tr::tr("Line %1 is not valid YAML or JSON: %2.")
                         .arg(builder.lineOf(problem.mark))
                         .arg(QString::fromStdString(problem.msg))};
    } catch (const Stop& stop) {
        return stop.error;
    }
    return builder.finish();
}

} // namespace

const Value* readString(const QString& text, Tree& tree, int line, bool isOneLine)
{
    Store store{std::move(tree), text.size()};
    const std::optional<Subtree> inner =
        configIn(maskPlaceholders(text), store, {}, line, isOneLine);
    tree = std::move(store.tree);
    return inner ? inner->node : nullptr;
}

Result<Tree> readYaml(const QString& text)
{
    // The scanner would take in all of a run of brackets before its first event.
    static const QRegularExpression brackets(R"((?:\[[\s{]*+){200})");
    if (const qsizetype run = text.indexOf(brackets); run >= 0)
        return tooDeep(lineAt(text, run));
    Store store{.aliasBudget = aliasAllowance + text.size()};
    const Result<Subtree> root = readDocuments(maskPlaceholders(text), store, {});
    RETURN_IF_ERROR(root);
    return std::move(store.tree);
}

} // namespace retryscope::config
