#include "guess.h"

#include "core/text/name_words.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace retryscope::code {

namespace {

/// The first hint wins: `attempt = 1`, `attempt - 1`, `attempt + 1` or `attempt++`.
int firstValueOf(const QString& counter, const Tree& program)
{
    for (const Tree* tree : nodesOf(program)) {
        if (tree->children.size() != 2 || tree->children[1].kind != Kind::Number ||
            pathOf(tree->children[0]) != counter)
            continue;
        const double value = tree->children[1].value;
        if (tree->kind == Kind::Assign && value <= 1)
            return static_cast<int>(value);
        if (value == 1 && (tree->text == "-" || tree->text == "+"))
            return tree->text == "-" ? 1 : 0;
    }
    return usualFirstValue(counter);
}

/// Whether `tree` is a call whose first argument can only be a duration, as `time.Sleep`'s is.
bool takesDuration(const Tree& tree, const Language& language)
{
    if (tree.kind != Kind::Call || tree.children.size() < 2)
        return false;
    const auto rows = functionsNamed(language, pathOf(tree.children[0]));
    return !rows.empty() && std::ranges::all_of(rows, [](const Function* row) {
        return row->takes && row->takes[0] == 'd';
    });
}

} // namespace

std::vector<const Language*> likelyLanguages(const QString& text)
{
    std::vector<std::pair<int, const Language*>> scored;
    for (const Language& language : languages()) {
        int clues = 0;
        for (auto matches = language.clues.globalMatch(text); matches.hasNext(); matches.next())
            ++clues;
        scored.emplace_back(clues, &language);
    }
    std::ranges::stable_sort(scored, std::greater(), [](const auto& each) { return each.first; });
    std::vector<const Language*> ranked;
    ranked.reserve(scored.size());
    for (const auto& each : scored)
        ranked.push_back(each.second);
    return ranked;
}

QMap<QString, int> guessCounter(const Tree& program, const Language& language)
{
    QSet<QString> computed; // Names that are computed or used as durations, and so are no counter.
    for (const Tree* tree : nodesOf(program)) {
        if (takesDuration(*tree, language))
            computed << pathOf(tree->children[1]);
        if (tree->kind != Kind::Assign || tree->children[1].kind == Kind::Number)
            continue;
        const QString path = pathOf(tree->children[0]);
        const QStringList read = pathsIn(tree->children[1]);
        if (!read.contains(path))
            computed << path;
    }
    QString best;
    for (const QString& path : pathsIn(program)) {
        if (!computed.contains(path) && likenessToCounter(path) > likenessToCounter(best))
            best = path;
    }
    if (best.isEmpty())
        return {};
    return {{best, firstValueOf(best, program)}};
}

QString guessUnit(const Tree& program, const Language& language)
{
    constexpr double fewestMilliseconds = 100;
    bool isScaledUp = false;
    for (const Tree* tree : nodesOf(program)) {
        if (tree->kind != Kind::Infix || tree->children[1].value != 1000)
            continue;
        if (tree->text == "/")
            return "s";
        isScaledUp |= tree->text == "*";
    }
    if (isScaledUp)
        return "ms";
    for (const QString& path : pathsIn(program)) {
        if (path.startsWith("timer.") || path == "to_timeout")
            return "ms"; // Erlang's timers count milliseconds, even `timer.seconds`.
        if (const QString unit = unitInName(path); !unit.isEmpty())
            return unit;
    }
    const bool hasLargeFactor = std::ranges::any_of(nodesOf(program), [](const Tree* tree) {
        return tree->text == "*" && std::ranges::any_of(tree->children, [](const Tree& factor) {
                   return factor.value >= fewestMilliseconds && std::fmod(factor.value, 60) != 0;
               });
    });
    return hasLargeFactor ? "ms" : language.usualUnit;
}

} // namespace retryscope::code
