#include "guess.h"

#include "core/import/code/names.h"

#include <QSet>

#include <algorithm>

namespace retryscope::code {

using Kind = Tree::Kind;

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

QMap<QString, int> guessCounter(const Tree& program)
{
    QSet<QString> computed;
    QSet<QString> lessOne;
    QSet<QString> plusOne;
    QHash<QString, int> started;
    for (const Tree* tree : nodesOf(program)) {
        if (tree->children.size() != 2)
            continue;
        const QString path = pathOf(tree->children[0]);
        const Tree& right = tree->children[1];
        const bool isBit = right.kind == Kind::Number && (right.value == 0 || right.value == 1);
        if (tree->kind == Kind::Assign && isBit)
            started.insert(path, started.value(path, static_cast<int>(right.value)));
        else if (tree->kind == Kind::Assign && !pathsIn(right).contains(path))
            computed << path;
        else if (tree->kind == Kind::Infix && isBit && right.value == 1 && tree->text == "-")
            lessOne << path;
        else if (tree->kind == Kind::Infix && isBit && right.value == 1 && tree->text == "+")
            plusOne << path;
    }

    QString best;
    for (const QString& path : pathsIn(program)) {
        if (!computed.contains(path) && likenessToCounter(path) > likenessToCounter(best))
            best = path;
    }
    if (best.isEmpty())
        return {};
    const int first = lessOne.contains(best)   ? 1
                      : plusOne.contains(best) ? 0
                                               : usualFirstValue(best);
    return {{best, lessOne.contains(best) ? 1 : started.value(best, first)}};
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
        if (const QString unit = unitInName(path); !unit.isEmpty())
            return unit;
    }
    const bool hasLargeFactor = std::ranges::any_of(nodesOf(program), [](const Tree* tree) {
        return tree->text == "*" && std::ranges::any_of(tree->children, [](const Tree& factor) {
                   return factor.value >= fewestMilliseconds;
               });
    });
    return hasLargeFactor ? "ms" : language.usualUnit;
}

} // namespace retryscope::code
