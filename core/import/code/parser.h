#pragma once

#include "core/import/code/lexer.h"
#include "core/import/code/tree.h"

namespace retryscope::code {

/// The one parser, which reads a language by its table. It accepts more than any one language
/// does, but never reads valid code differently. After the first error it sees only the end of the
/// text, so every rule returns at once.
class Parser {
public:
    Parser(const QString& text, const Language& language);

    Result<Tree> program();

private:
    /// Counts one level of nesting for as long as it lives.
    class Nesting {
    public:
        explicit Nesting(Parser& parser);
        ~Nesting() { m_parser.m_depth = m_before; }
        Q_DISABLE_COPY_MOVE(Nesting)
        void deepen();

    private:
        Parser& m_parser;
        int m_before;
    };

    // parser.cpp
    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool sees(const char* text, std::size_t ahead = 0) const;
    [[nodiscard]] bool isBefore(qsizetype position) const;
    [[nodiscard]] QRegularExpressionMatch matchHere(const QRegularExpression& pattern) const;
    Token take();
    void skipTo(qsizetype position);
    void skipPast(const char* opening, const char* closing);
    bool accept(const char* text);
    void close(const char* text, const Token& opening);
    void fail(const Error& error);
    void unexpected();
    template <typename... Children>
    Tree make(Tree::Kind kind, TextRange first, const QString& text, Children&&... children) const
    {
        Tree tree{kind, first.through(m_last), text};
        (tree.children.push_back(std::forward<Children>(children)), ...);
        return tree;
    }

    // parser_statements.cpp
    Tree statements(int indentAbove = -1);
    [[nodiscard]] bool seesBlockEnd(int indentAbove) const;
    bool skipLogging();
    Tree guarded();
    Tree statement();
    Tree simpleStatement();
    std::optional<Tree> declaration();
    Tree assignment(Tree target);
    Tree conditional();
    Tree keywordBranches(Tree test, const Token& opening);
    Tree body(const Token& opening);
    std::optional<Tree> function();
    void declareInputs(Tree& block, qsizetype end);

    // parser_expressions.cpp
    Tree expression();
    Tree operators(int loosest);
    [[nodiscard]] int infixLevel() const;
    Tree piped(Tree input);
    Tree prefixed();
    Tree postfixed();
    [[nodiscard]] bool seesBareArgument(const Tree& callee) const;
    Tree member(Tree owner);
    Tree primary();
    std::optional<Tree> typedList();
    Tree items(Tree tree, const char* closing);
    Tree argument();
    Tree cast(Tree operand, TextRange first, const Token& type);

    const Language& m_language;
    Source m_source;
    QHash<QString, int> m_levels;
    std::size_t m_at = 0;
    TextRange m_last{0, 0};
    int m_depth = 0;
    int m_brackets = 0;
    std::optional<Error> m_error;
};

} // namespace retryscope::code
