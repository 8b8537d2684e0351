#include "core/base/limits.h"
#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/import/syntax/lowering.h"
#include "core/import/syntax/reading.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope::syntax {
namespace {

/// `text` at the same length, without what comes along from web pages and documents.
QString cleanedPaste(const QString& text, const code::Language& language)
{
    static const QRegularExpression debris(R"(```\w*|[`\p{Cf}]|(?m:^>>> ))");
    QString plain = narrowed(text);
    for (const QRegularExpressionMatch& match : debris.globalMatch(QString(plain))) {
        const bool isCode = match.captured() == u">>> " && language.id != u"python";
        // A JavaScript template is known from quoted code by not reaching both ends of the text.
        const bool isTemplate = match.captured() == u"`" && !text.trimmed().startsWith(u'`');
        if (!isCode && !isTemplate)
            plain.replace(match.capturedStart(), match.capturedLength(),
                          QString(match.capturedLength(), u' '));
    }
    for (QChar& c : plain) {
        if (c.category() == QChar::Separator_Space)
            c = u' ';

        c = c == u'“' || c == u'”' ? u'"' : c == u'‘' || c == u'’' ? u'\'' : c;
    }
    return plain;
}

/// If `statement` is an `if` whose first branches return, the branch that runs on after it.
Tree* branchRunningOn(Tree& statement)
{
    if (statement.kind == Kind::Block && statement.children.size() == 1)
        return branchRunningOn(statement.children.front());
    if (statement.kind != Kind::If)
        return nullptr;
    const std::vector<Tree>& yes = statement.children[1].children;
    if (yes.empty() || yes.back().kind != Kind::Return)
        return nullptr;
    Tree* deeper = branchRunningOn(statement.children[2]);
    return deeper ? deeper : &statement.children[2];
}

/// Brings a parsed paste down to the kinds that the interpreter of delays takes.
class PasteReader {
public:
    PasteReader(const QString& text, const code::Language& language)
        : m_text(cleanedPaste(text, language)), m_language(language)
    {
    }

    Result<Tree> read()
    {
        const TextRange unclosed = checkBrackets();
        if (m_error)
            return *m_error;
        Result<Parsed> parsed = parseAnyPart(m_text, m_language, limits::formulaLength);
        RETURN_IF_ERROR(parsed);
        if (parsed->firstError.isValid())
            explain(parsed->firstError, unclosed);
        else
            statement(parsed->tree, 0);
        if (m_error)
            return *m_error;
        return std::move(parsed->tree);
    }

private:
    void fail(const Error& error) { m_error = m_error.value_or(error); }
    void failTooDeep(TextRange range)
    {
        fail({Tr::tr("The code is nested past the limit of 100 levels."), range});
    }
    [[nodiscard]] QString source(TextRange range) const
    {
        return m_text.mid(range.start, range.length);
    }

    /// The word, operator or bracket at or after `place`, or else the last one.
    [[nodiscard]] TextRange tokenAt(int place) const
    {
        static const QRegularExpression token(R"([\w$@]+|[-+*/%<>=!&|^?:.]+|\S)",
                                              QRegularExpression::UseUnicodePropertiesOption);
        TextRange range{0, 0};
        for (auto matches = token.globalMatch(m_text); matches.hasNext() && range.end() <= place;) {
            const QRegularExpressionMatch match = matches.next();
            range = {static_cast<int>(match.capturedStart()),
                     static_cast<int>(match.capturedLength())};
        }
        return range;
    }

    void unexpected(int place)
    {
        if (m_error)
            return;
        const TextRange token = tokenAt(place);
        fail({Tr::tr("“%1” is not understood here as %2. Paste only what gives the delay, without "
                     "the call that it is passed to.")
                  .arg(source(token), m_language.name),
              token});
    }

    /// Refuses brackets that are nested too deeply, and gives the last that is left open, if any.
    TextRange checkBrackets()
    {
        std::vector<int> open;
        for (int at = 0; at < m_text.size(); ++at) {
            if (QStringView(u"([{").contains(m_text[at]))
                open.push_back(at);
            else if (QStringView(u")]}").contains(m_text[at]) && !open.empty())
                open.pop_back();
            if (std::ssize(open) > limits::formulaDepth)
                failTooDeep({at, 1});
        }
        return open.empty() ? TextRange{} : TextRange{open.back(), 1};
    }

    void explain(TextRange error, TextRange unclosed)
    {
        const TextRange last = tokenAt(static_cast<int>(m_text.size()));
        const bool endsInOperator =
            last.length > 0 && QStringView(u"-+*/%<>=&|^?:.").contains(m_text[last.start]);
        if (unclosed.isValid()) {
            const QChar closing =
                QStringView(u")]}")[QStringView(u"([{").indexOf(m_text[unclosed.start])];
            fail({Tr::tr("This “%1” has no “%2”.").arg(source(unclosed), closing), unclosed});
        } else if (error.start >= last.end() || (endsInOperator && error.end() >= last.end())) {
            fail({Tr::tr("The code ends too soon."), last});
        }
        unexpected(error.start);
    }

    /// Imports, documentation, and calls that only print, which often stand between computing a
    /// delay and waiting it.
    [[nodiscard]] bool isAside(const Tree& tree) const
    {
        static const QRegularExpression logging(
            R"(^(?:(?:.*\.)?[$@]?_?(?i:console|log|logger|logging|fmt|out)\.\w+!?|print(?:ln!|f)?|puts)$)");
        const bool isText = tree.kind == Kind::Text && source(tree.range).startsWith(u"\"\"\"");
        return isText || tree.kind == Kind::Import ||
               (tree.kind == Kind::Call &&
                logging.match(code::pathOf(tree.children[0])).hasMatch());
    }

    void block(Tree& tree, int depth)
    {
        std::vector<Tree>& all = tree.children;
        std::erase_if(all, [this](const Tree& each) { return isAside(each); });
        for (auto each = all.begin(); each != all.end() && !m_error; ++each) {
            statement(*each, depth);
            // What follows `if (c) return x` is its `else`.
            Tree* branch = m_error || each + 1 == all.end() ? nullptr : branchRunningOn(*each);
            if (!branch)
                continue;
            Tree rest{Kind::Block,
                      each[1].range,
                      {},
                      {std::make_move_iterator(each + 1), std::make_move_iterator(all.end())}};
            all.erase(each + 1, all.end());
            statement(rest, depth + 1);
            *branch = made(Kind::Block, each->range, {}, std::move(*branch), std::move(rest));
        }
    }

    void statement(Tree& tree, int depth)
    {
        // An option written `Delay = 5,` is read as the assignment that it looks like.
        static const QRegularExpression assigning(R"(^\w+\s*=(?!>))");
        if (tree.kind == Kind::Keyword && assigning.match(source(tree.range)).hasMatch())
            tree = made(Kind::Assign, tree.range, {}, Tree{Kind::Name, tree.range, tree.text},
                        std::move(tree.children[0]));
        if (tree.kind != Kind::Assign && tree.kind != Kind::Declare) {
            expression(tree, depth);
            return;
        }
        if (code::pathOf(tree.children[0]).isEmpty())
            unexpected(tree.children[0].range.start);
        tree.text.clear();
        tree.children.resize(tree.kind == Kind::Assign ? 2 : 1);
        if (tree.kind == Kind::Assign)
            expression(tree.children[1], depth);
    }

    /// A function is its body, after the types and defaults of its parameters.
    void function(Tree& tree, int depth)
    {
        Tree result{Kind::Block, tree.range, tree.text};
        for (Tree& parameter : tree.children[0].children) {
            if (parameter.text.isEmpty())
                continue;
            Tree each = made(Kind::Declare, parameter.range, {},
                             Tree{Kind::Name, parameter.range, parameter.text});
            each.type = parameter.type;
            if (parameter.children[0].kind != Kind::Empty) {
                each.kind = Kind::Assign;
                each.children.push_back(std::move(parameter.children[0]));
            }
            statement(result.children.emplace_back(std::move(each)), depth + 1);
        }
        Tree body = std::move(tree.children[1]);
        if (body.children.size() == 1 && body.children[0].kind == Kind::Return &&
            body.children[0].range == body.children[0].children[0].range)
            become(body, body.children[0].children[0]);
        statement(body, depth + 1);
        if (tree.type && !m_language.typesAreHints) {
            body = made(Kind::Typed, tree.range, {}, std::move(body));
            body.type = tree.type;
        }
        result.children.push_back(std::move(body));
        tree = std::move(result);
    }

    /// A long sum is as deep as it is long, so this walks its left edge in a loop.
    void operators(Tree& top, int depth)
    {
        static const QStringList comparisons{"<", "<=", ">", ">=", "==", "!="};
        static const QStringList others{"+",   "-", "*", "/", "//", "%",  "**", "<<", ">>",
                                        ">>>", "&", "|", "^", "&&", "||", "??", "..", "..."};
        Tree* tree = &top;
        for (; tree->kind == Kind::Infix && !m_error; tree = &tree->children.front()) {
            const Tree& left = tree->children[0];
            const bool compares = comparisons.contains(tree->text);
            if (!compares && !others.contains(tree->text))
                unexpected(left.range.end());
            if (compares && left.kind == Kind::Infix && left.range.start == tree->range.start &&
                comparisons.contains(left.text) &&
                (comparisons.indexOf(left.text) < 4) == (comparisons.indexOf(tree->text) < 4))
                failChain(left);
            expression(tree->children[1], depth + 1);
        }
        expression(*tree, depth);
    }

    void failChain(const Tree& before)
    {
        fail({Tr::tr("Write this chain of comparisons as two, joined by “and”."),
              tokenAt(before.range.end())});
    }

    void refuse(const Tree& tree)
    {
        const bool isUnknown = tree.kind == Kind::Unknown;
        if (tree.kind == Kind::Loop || tree.kind == Kind::DoLoop || tree.kind == Kind::ForEach) {
            fail(code::loopError(tokenAt(tree.range.start)));
        } else if (isUnknown && tree.text == u"depth") {
            failTooDeep(tree.range);
        } else if (isUnknown && tree.text == u"comparison_chain") {
            failChain(tree.children[1]);
        } else if (isUnknown && tree.text == u"cast") {
            const auto at = static_cast<int>(source(tree.range).lastIndexOf(tree.typeName));
            fail({Tr::tr("The type “%1” is not understood.").arg(tree.typeName),
                  tokenAt(tree.range.start + std::max(at, 0))});
        }
        unexpected(tree.range.start);
    }

    /// Whether `tree` only hands a Ruby block to something, as `sidekiq_retry_in do … end` does.
    bool handsOverBlock(const Tree& tree)
    {
        static const QStringList loops{"times", "each", "each_with_index", "upto", "downto",
                                       "step",  "map"};
        if (tree.kind != Kind::Call || !tree.children.back().isBlock)
            return false;
        if (loops.contains(tree.children[0].text))
            fail(code::loopError(tree.children[0].range));
        return tree.children.size() == 2;
    }

    void expression(Tree& tree, int depth)
    {
        if (depth > limits::formulaDepth)
            failTooDeep(tree.range);
        if (m_error)
            return;
        if (handsOverBlock(tree) || (tree.kind == Kind::Prefix && tree.text == u"<-"))
            become(tree, tree.children.back());
        // Nothing that can be translated throws, so no `catch` would run.
        if (tree.kind == Kind::Try && m_text[tree.children[0].range.start] == u'{' &&
            tree.children[3].children.empty())
            become(tree, tree.children[0]);
        if (tree.kind == Kind::Null)
            tree.kind = Kind::Name;

        const bool isOddPrefix =
            tree.kind == Kind::Prefix &&
            (tree.text.size() != 1 || !QStringView(u"-+!~").contains(tree.text));
        if (tree.kind == Kind::Function) {
            function(tree, depth);
        } else if (tree.kind == Kind::Block) {
            block(tree, depth);
        } else if (tree.kind == Kind::Infix) {
            operators(tree, depth);
        } else if (tree.kind > Kind::Return || tree.kind == Kind::Assign ||
                   tree.kind == Kind::Declare || isOddPrefix) {
            refuse(tree);
        } else {
            for (Tree& child : tree.children)
                expression(child, depth + 1);
        }
    }

    QString m_text;
    const code::Language& m_language;
    std::optional<Error> m_error;
};

} // namespace
} // namespace retryscope::syntax

namespace retryscope::code {

Result<Tree> parseCode(const QString& text, const Language& language)
{
    return syntax::PasteReader(text, language).read();
}

} // namespace retryscope::code
