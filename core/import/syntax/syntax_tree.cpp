#include "syntax_tree.h"

#include "core/base/tr.h"

#include <QSysInfo>

#include <array>
#include <ctime>

// NOLINTBEGIN(readability-identifier-naming): the grammars' own names
extern "C" {
const TSLanguage* tree_sitter_c_sharp();
const TSLanguage* tree_sitter_elixir();
const TSLanguage* tree_sitter_go();
const TSLanguage* tree_sitter_hcl();
const TSLanguage* tree_sitter_java();
const TSLanguage* tree_sitter_javascript();
const TSLanguage* tree_sitter_php();
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_ruby();
const TSLanguage* tree_sitter_rust();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_typescript();
}
// NOLINTEND(readability-identifier-naming)

namespace retryscope::syntax {
namespace {

/// The processor time of this thread, so that a busy machine refuses nothing that an idle one
/// reads.
double secondsWorked()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// The text as tree-sitter reads it. It comes in pieces so that there is a place to stop a scanner
/// that goes over the same text again and again.
struct Reading {
    QStringView text;
    double deadline;
    bool isLate = false;
    /// The parser reports once in 100 steps, and its memory grows with its steps.
    int reports = 0;

    [[nodiscard]] bool isTooLarge() const { return reports > 30'000; }

    bool checkLate() { return isLate = isLate || secondsWorked() > deadline; }
};

const char* readPiece(void* payload, uint32_t byte, TSPoint /*position*/, uint32_t* size)
{
    constexpr qsizetype pieceLength = 1 << 15;
    auto& reading = *static_cast<Reading*>(payload);
    QStringView piece =
        reading.checkLate() ? QStringView() : reading.text.mid(byte / 2, pieceLength);
    if (piece.size() > 1 && piece.back().isHighSurrogate())
        piece.chop(1);
    *size = static_cast<uint32_t>(piece.size() * 2);
    return piece.isEmpty() ? "" : reinterpret_cast<const char*>(piece.data());
}

} // namespace

const TSLanguage* tablesOf(Grammar grammar)
{
    static constexpr std::array all{
        tree_sitter_c_sharp, tree_sitter_elixir,     tree_sitter_go,  tree_sitter_hcl,
        tree_sitter_java,    tree_sitter_javascript, tree_sitter_php, tree_sitter_python,
        tree_sitter_ruby,    tree_sitter_rust,       tree_sitter_tsx, tree_sitter_typescript};
    return all.at(static_cast<std::size_t>(grammar))();
}

Result<SyntaxTree> SyntaxTree::parse(const QString& text, Grammar grammar)
{
    constexpr qsizetype longestText = 16 << 20;
    if (text.size() > longestText)
        return Error{Tr::tr("The code is larger than the limit of 16 MiB.")};

    thread_local const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(),
                                                                             ts_parser_delete);
    // This also drops what is left of a parse that was stopped.
    ts_parser_set_language(parser.get(), tablesOf(grammar));

    // About ten times what real code takes. Recovering from errors can take quadratic time.
    constexpr double secondsPerCharacter = 2e-6;
    Reading reading{text,
                    secondsWorked() + 1 + secondsPerCharacter * static_cast<double>(text.size())};
    const TSInputEncoding encoding = QSysInfo::ByteOrder == QSysInfo::LittleEndian
                                         ? TSInputEncodingUTF16LE
                                         : TSInputEncodingUTF16BE;
    const TSParseOptions options{&reading, [](TSParseState* state) {
                                     auto& progress = *static_cast<Reading*>(state->payload);
                                     ++progress.reports;
                                     return progress.isTooLarge() || progress.checkLate();
                                 }};
    SyntaxTree tree(text, ts_parser_parse_with_options(parser.get(), nullptr,
                                                       {&reading, readPiece, encoding, nullptr},
                                                       options));

    if (reading.isTooLarge())
        return Error{Tr::tr("The code is past the limit of 3 million parsing steps, which is "
                            "a few MB of ordinary code. Split the file.")};
    if (!tree.m_tree || reading.isLate)
        return Error{
            Tr::tr("The text takes too long to parse. It may not be code in this language.")};
    return tree;
}

QString SyntaxTree::textOf(TSNode node) const
{
    const TextRange range = rangeOf(node);
    return m_text.mid(range.start, range.length);
}

TextRange SyntaxTree::firstError() const
{
    if (!ts_node_has_error(root()))
        return {};
    TSTreeCursor cursor = ts_tree_cursor_new(root());
    TSNode found = root();
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;) {
        const TSNode node = ts_tree_cursor_current_node(&cursor);
        const bool isInside = ts_node_has_error(node);
        found = isInside ? node : found;
        more = isInside ? ts_tree_cursor_goto_first_child(&cursor)
                        : ts_tree_cursor_goto_next_sibling(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
    // A missing token that the grammar hides, such as a line's end, leaves only its parent marked.
    return ts_node_is_error(found) ? rangeOf(found) : TextRange{rangeOf(found).end(), 0};
}

TextRange rangeOf(TSNode node)
{
    const auto start = static_cast<int>(ts_node_start_byte(node) / 2);
    return {start, static_cast<int>(ts_node_end_byte(node) / 2) - start};
}

std::vector<TSNode> namedChildren(TSNode node)
{
    std::vector<TSNode> children;
    TSTreeCursor cursor = ts_tree_cursor_new(node);
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor)) {
        const TSNode child = ts_tree_cursor_current_node(&cursor);
        if (ts_node_is_named(child) && (!ts_node_is_extra(child) || ts_node_is_error(child)))
            children.push_back(child);
    }
    ts_tree_cursor_delete(&cursor);
    return children;
}

} // namespace retryscope::syntax
