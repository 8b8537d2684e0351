#pragma once

#include "core/codegen/dialect.h"
#include "core/formula/syntax.h"
#include "core/policy/policy.h"

#include <QSet>

namespace retryscope::codegen {

/// Precautions that make the code longer, and so are taken only where a policy needs them.
struct Precautions {
    bool boundsPowers = false; ///< An exponent stops growing before its power overflows.
    bool mindsSigns = false;   ///< `round` and `trunc` are right below zero too.
};

/// Prints a formula as statements that leave its value for retry `n` in the variable `delay`.
/// Every name that it prints is of ASCII letters and digits, and is no keyword.
class DelayPrinter {
public:
    /// `formula` is that of `policy`, which must compile. All three must outlive the printer.
    DelayPrinter(const Policy& policy, const Formula& formula, const Dialect& dialect,
                 Precautions precautions);

    /// Call it only once. Fails, naming the part, if the formula has one that cannot be written as
    /// code.
    Result<QStringList> statements();

    /// The name of a constant, which is declared at its first use.
    QString constant(const QString& name, double value);
    [[nodiscard]] QString literal(double value) const;
    [[nodiscard]] const QStringList& declarations() const { return m_declarations; }
    /// Each variable that `prev` reads, which starts at 0, and the one whose value it takes.
    [[nodiscard]] const QList<std::pair<QString, QString>>& carried() const { return m_carried; }

private:
    enum class Rank { Choice, Test, Sum, Product, Term };

    struct Fragment {
        QString text;
        Rank rank = Rank::Term;
        bool isWhole = false;
        bool isTime = false;
        bool isRandom = false;
        bool isUntyped = false; ///< Only literals decide its type.
    };

    Fragment print(const Node& node);
    Fragment number(const Node& node);
    Fragment truth(const Node& node);
    Fragment name(const Node& node);
    Fragment binding(qsizetype index);
    Fragment previous(const Node& node);
    Fragment operation(const Node& node);
    Fragment comparison(const Node& node);
    Fragment call(const Node& node);
    Fragment draw(const QString& function, const QList<Fragment>& x);
    Fragment rounded(const QString& function, const Fragment& x);
    Fragment power(const Fragment& base, std::optional<double> baseValue, Fragment exponent);
    Fragment lookup(const Node& node);
    Fragment choose(const Fragment& test, const Fragment& yes, const Fragment& no);
    Fragment once(Fragment piece);
    [[nodiscard]] Fragment value(double number) const;
    [[nodiscard]] Fragment infix(const Fragment& a, const QString& symbol, const Fragment& b) const;
    [[nodiscard]] Fragment apply(const QString& phrase, const QList<Fragment>& x,
                                 Rank rank = Rank::Term) const;

    [[nodiscard]] std::optional<double> fixedValue(const Node& node) const;
    [[nodiscard]] qsizetype bindingOf(const QString& name, qsizetype before) const;
    QString identifier(const QString& key, const QString& words, Dialect::Case style);
    QString local(const QString& key, const QString& words);
    QString declare(const QString& phrase, const QString& key, const QString& words,
                    const QString& text);

    const Policy& m_policy;
    const Formula& m_formula;
    const Dialect& m_dialect;
    Precautions m_precautions;
    /// The index of the binding being printed. For the result it is the number of bindings.
    qsizetype m_statement = 0;
    int m_depth = 0;
    QHash<QString, QString> m_identifiers;
    QSet<QString> m_taken;
    QHash<qsizetype, Fragment> m_bindings;
    QList<qsizetype> m_remembered; ///< The bindings that `prev` reads.
    QStringList m_declarations;
    QStringList m_statements;
    QList<std::pair<QString, QString>> m_carried;
    std::optional<Error> m_error;
};

} // namespace retryscope::codegen
