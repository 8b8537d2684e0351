#include "recipe_parts.h"

#include "core/formula/tokens.h"
#include "core/policy/names.h"
#include "core/policy/pattern.h"
#include "core/policy/recipe_forms.h"

#include <algorithm>

namespace retryscope {
namespace {

/// Takes known layers off a formula, from the outside in.
class Peeler {
public:
    Peeler(const Policy& policy, const Formula& formula)
        : m_policy(policy), m_formula(formula), m_node(&formula.result),
          m_bindings(formula.bindings.size())
    {
    }

    RecipeParts parts()
    {
        RecipeParts parts;
        const bool cappedOutside = peel(capPattern).has_value();
        peelJitter(parts);
        parts.isCapped = cappedOutside || peel(capPattern).has_value();
        if (cappedOutside && parts.jitter != Jitter::None)
            parts.place = JitterPlace::BeforeCap;
        parts.growth = growth();
        parts.delay = m_policy.formula.mid(m_node->range.start, m_node->range.length);
        setSurroundings(parts);
        return parts;
    }

private:
    std::optional<Match> match(const QString& pattern) const
    {
        std::optional<Match> found = matchPattern(pattern, *m_node, m_policy);
        const auto hides = [&](const Node& binding) {
            return binding.text == found->parameter || namesIn(pattern).contains(binding.text);
        };
        return found && std::ranges::none_of(m_formula.bindings, hides) ? found : std::nullopt;
    }

    std::optional<Match> peel(const QString& pattern)
    {
        std::optional<Match> found = match(pattern);
        if (found) {
            m_node = found->x;
            enterBinding();
        }
        return found;
    }

    /// In `d = …; d / 2 + uniform(0, d / 2)`, the next layer is the value of `d`.
    void enterBinding()
    {
        if (m_bindings == 0 || m_node->kind != Node::Kind::Name)
            return;
        const Node& binding = m_formula.bindings[m_bindings - 1];
        const Node& value = binding.children[0];
        const QString others = m_policy.formula.left(value.range.end())
                                   .remove(binding.range.start, binding.range.length);
        if (binding.text == m_node->text && !namesIn(others).contains(binding.text)) {
            m_node = &value;
            --m_bindings;
        }
    }

    void peelJitter(RecipeParts& parts)
    {
        for (const JitterForm& form : jitterForms()) {
            for (const QString& pattern : form.patterns) {
                if (const std::optional<Match> found = peel(pattern)) {
                    parts.jitter = form.jitter;
                    parts.jitterPattern = pattern;
                    parts.jitterAmount = found->parameter;
                    return;
                }
            }
        }
    }

    [[nodiscard]] Growth growth() const
    {
        const auto matches = [this](const QString& pattern) { return match(pattern).has_value(); };
        for (const GrowthForm& form : growthForms()) {
            if (std::ranges::any_of(form.patterns, matches))
                return form.growth;
        }
        return Growth::Custom;
    }

    /// Keeps the bindings that were not entered, and the comments outside the rest.
    void setSurroundings(RecipeParts& parts) const
    {
        std::vector<Token> code = tokenize(m_policy.formula);
        std::erase_if(code, [](const Token& token) {
            return token.kind == Token::Kind::Comment || token.kind == Token::Kind::End;
        });
        auto first = code.begin();
        for (std::size_t i = 0; i < m_bindings; ++i)
            first = std::ranges::find(first, code.end(), QString(";"), &Token::text) + 1;
        parts.before = m_policy.formula.left(first->range.start);
        parts.after = m_policy.formula.mid(code.back().range.end());
    }

    const Policy& m_policy;
    const Formula& m_formula;
    const Node* m_node;
    std::size_t m_bindings; ///< How many come before `m_node`.
};

} // namespace

QSet<QString> RecipeParts::names() const
{
    return namesIn(before + delay);
}

bool RecipeParts::hasOwnDraws() const
{
    const QStringList called = namesOf(tokenize(before + delay)).called;
    return called.contains("rand") || called.contains("randint") || called.contains("uniform");
}

QString RecipeParts::freeName(const QString& stem, const Policy& policy) const
{
    const QSet<QString> taken = names();
    QString name = stem;
    for (int number = 2; taken.contains(name) || policy.counters.contains(name); ++number)
        name = stem + QString::number(number);
    return name;
}

Result<RecipeParts> takeApart(const Policy& policy)
{
    const Result<Formula> formula = parseFormula(policy.formula);
    RETURN_IF_ERROR(formula);
    return Peeler(policy, *formula).parts();
}

QString putTogether(const RecipeParts& parts, const Policy& policy)
{
    // Decorrelated jitter feeds on the previous delay, so only a cap outside it holds it back.
    const bool capIsOutside =
        parts.place == JitterPlace::BeforeCap || parts.jitter == Jitter::Decorrelated;
    QString before = parts.before;
    QString delay = parts.delay;
    if (parts.isCapped && !capIsOutside)
        delay = fillPattern(capPattern, delay);
    if (parts.jitterPattern.count(u'X') > 1 && !isName(delay)) {
        const QString name = parts.freeName("d", policy);
        before += name + " = " + delay + "; ";
        delay = name;
    }
    delay = fillPattern(parts.jitterPattern, delay, parts.jitterAmount);
    if (parts.isCapped && capIsOutside)
        delay = fillPattern(capPattern, delay);
    return before + delay + parts.after;
}

} // namespace retryscope
