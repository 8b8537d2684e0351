#include "printer.h"

#include "core/base/tr.h"
#include "core/text/name_words.h"

#include <QLocale>
#include <QRegularExpression>
#include <QScopedValueRollback>

#include <numbers>

namespace retryscope::codegen {

DelayPrinter::DelayPrinter(const Policy& policy, const Formula& formula, const Dialect& dialect,
                           Precautions precautions)
    : m_policy(policy), m_formula(formula), m_dialect(dialect), m_precautions(precautions),
      m_taken{"n", "retry", "retrier", "retryasync", "retryoperation"}
{
}

Result<QStringList> DelayPrinter::statements()
{
    m_statement = std::ssize(m_formula.bindings);
    const Fragment delay = number(m_formula.result);
    m_statements << m_dialect.say("let", {m_dialect.say("name", {"delay"}), delay.text});
    while (!m_remembered.isEmpty())
        binding(m_remembered.takeFirst());
    if (m_error)
        return *m_error;
    return m_statements;
}

QString DelayPrinter::identifier(const QString& key, const QString& words, Dialect::Case style)
{
    if (m_identifiers.contains(key))
        return m_identifiers[key];
    static const QRegularExpression other("[^a-z0-9]+");
    QStringList parts = wordsOf(words).toLower().split(other, Qt::SkipEmptyParts);
    if (parts.isEmpty() || parts[0][0].isDigit())
        parts.prepend("x");
    const QString last = parts.last();
    for (int copy = 2; m_taken.contains(parts.join("")); ++copy)
        parts.last() = last + QString::number(copy);
    m_taken << parts.join("");

    using enum Dialect::Case;
    if (style == Snake || style == Upper)
        return m_identifiers[key] = style == Upper ? parts.join(u'_').toUpper() : parts.join(u'_');
    for (qsizetype i = style == Camel ? 1 : 0; i < parts.size(); ++i)
        parts[i][0] = parts[i][0].toUpper();
    return m_identifiers[key] = parts.join("");
}

QString DelayPrinter::local(const QString& key, const QString& words)
{
    // No language reserves a single letter, or a name that ends in `value`.
    const QString safe = words.size() == 1 ? words : words + "_value";
    return m_dialect.say("name", {identifier(key, safe, m_dialect.locals)});
}

QString DelayPrinter::declare(const QString& phrase, const QString& key, const QString& words,
                              const QString& text)
{
    const bool isNew = !m_identifiers.contains(key);
    QString name =
        m_dialect.say("constantName", {identifier(key, "retry_" + words, m_dialect.constants)});
    if (isNew)
        m_declarations << m_dialect.say(phrase, {name, text});
    return name;
}

QString DelayPrinter::constant(const QString& name, double value)
{
    return declare("constant", "constant " + name + u' ' + literal(value), name, literal(value));
}

QString DelayPrinter::literal(double value) const
{
    if (std::isinf(value))
        return (value < 0 ? "-" : "") + m_dialect.say("infinity");
    const bool isExtreme = value != 0 && std::abs(std::log10(std::abs(value))) > 15;
    QString text = QString::number(value, isExtreme ? 'e' : 'f', QLocale::FloatingPointShortest);
    if (!text.contains(u'.') && (isExtreme || m_dialect.needsPoint))
        text.insert(isExtreme ? text.indexOf(u'e') : text.size(), ".0");
    return text;
}

DelayPrinter::Fragment DelayPrinter::value(double number) const
{
    return {.text = literal(number),
            .rank = number < 0 ? Rank::Sum : Rank::Term,
            .isWhole = number == std::floor(number),
            .isUntyped = true};
}

std::optional<double> DelayPrinter::fixedValue(const Node& node) const
{
    const auto textOf = [&](const Node& each) {
        return m_formula.text.mid(each.range.start, each.range.length);
    };
    QString text;
    for (const Node& each : std::span(m_formula.bindings).first(m_statement))
        text += each.text + " = " + textOf(each.children[0]) + ";";
    const Result<double> fixed = evaluateConstant(text + textOf(node), m_policy.scope());
    return fixed ? std::optional(*fixed) : std::nullopt;
}

qsizetype DelayPrinter::bindingOf(const QString& name, qsizetype before) const
{
    while (--before >= 0 && m_formula.bindings[before].text != name) {
    }
    return before;
}

DelayPrinter::Fragment DelayPrinter::apply(const QString& phrase, const QList<Fragment>& x,
                                           Rank rank) const
{
    Fragment result{.text = {}, .rank = rank, .isWhole = !x.isEmpty()};
    QStringList parts;
    for (const Fragment& each : x) {
        parts << each.text;
        result.isWhole &= each.isWhole;
        result.isTime |= each.isTime;
        result.isRandom |= each.isRandom;
    }
    // Rust calls no method on a literal of unknown type.
    if (m_dialect.has("typed") && m_dialect.phrases[phrase].startsWith("#1.") && x[0].isUntyped) {
        static const QRegularExpression real(R"((\b\d+\.\d+(e[-+]\d+)?)\b)");
        parts[0].replace(real, m_dialect.say("typed", {R"(\1)"}));
    }
    result.text = m_dialect.say(phrase, parts);
    result.isWhole = phrase == u"floor" || phrase == u"ceil" ||
                     (result.isWhole && (phrase == u"min" || phrase == u"max"));
    return result;
}

DelayPrinter::Fragment DelayPrinter::infix(const Fragment& a, const QString& symbol,
                                           const Fragment& b) const
{
    const bool divides = symbol == u"/";
    // Literals are printed with a decimal point, so a division with one is already a real division.
    if (divides && m_dialect.has("divideWholes") && !a.isUntyped && !b.isUntyped)
        return apply("divideWholes", {a, b});
    const Rank rank = divides || symbol == u"*"          ? Rank::Product
                      : symbol == u"+" || symbol == u"-" ? Rank::Sum
                                                         : Rank::Test;
    const auto side = [](const Fragment& each, bool isBare) {
        return isBare ? each.text : u'(' + each.text + u')';
    };
    return {.text = side(a, a.rank >= rank) + u' ' + m_dialect.phrases.value(symbol, symbol) +
                    u' ' + side(b, b.rank > rank),
            .rank = rank,
            .isWhole = a.isWhole && b.isWhole && !divides,
            .isTime = a.isTime || b.isTime,
            .isRandom = a.isRandom || b.isRandom,
            .isUntyped = a.isUntyped && b.isUntyped};
}

/// `piece` in a form that can be written twice without drawing twice, or doubling the text.
DelayPrinter::Fragment DelayPrinter::once(Fragment piece)
{
    constexpr int longestRepeated = 40;
    if (!piece.text.contains(m_dialect.say("rand")) && piece.text.size() <= longestRepeated)
        return piece;
    const QString name = local("part " + QString::number(m_identifiers.size()), "part");
    m_statements << m_dialect.say("let", {name, std::exchange(piece.text, name)});
    piece.rank = Rank::Term;
    piece.isUntyped = false;
    return piece;
}

DelayPrinter::Fragment DelayPrinter::choose(const Fragment& test, const Fragment& yes,
                                            const Fragment& no)
{
    const auto nested = [](Fragment each) {
        if (each.rank == Rank::Choice)
            each.text = u'(' + each.text + u')';
        return each;
    };
    Fragment result = apply("choose", {test, nested(yes), nested(no)}, Rank::Choice);
    result.isWhole = yes.isWhole && no.isWhole;
    result.isUntyped = yes.isUntyped && no.isUntyped;
    if (m_dialect.has("choose"))
        return result;
    result.text = local("choice " + QString::number(m_identifiers.size()), "chosen");
    result.rank = Rank::Term;
    m_statements << m_dialect.say("var", {result.text, no.text})
                 << m_dialect.say("if", {test.text, m_dialect.say("set", {result.text, yes.text})});
    return result;
}

DelayPrinter::Fragment DelayPrinter::number(const Node& node)
{
    const Fragment piece = print(node);
    return piece.rank == Rank::Test ? choose(piece, value(1), value(0)) : piece;
}

DelayPrinter::Fragment DelayPrinter::truth(const Node& node)
{
    const Fragment piece = print(node);
    return piece.rank == Rank::Test ? piece : infix(piece, "!=", value(0));
}

DelayPrinter::Fragment DelayPrinter::print(const Node& node)
{
    constexpr int deepest = 200;
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    if (m_depth > deepest)
        m_error = Error{Tr::tr("The formula is too long to write as code.")};
    if (m_error)
        return value(0);
    // Some languages fail on arithmetic with infinity, so none is done with a cap that is off.
    if (!m_policy.retries || std::ranges::any_of(m_policy.parameters, &Parameter::isOff)) {
        if (const std::optional<double> fixed = fixedValue(node); fixed && std::isinf(*fixed))
            return value(*fixed);
    }
    switch (node.kind) {
    case Node::Kind::Name:
        return name(node);
    case Node::Kind::Call:
        return call(node);
    case Node::Kind::Operator:
        return operation(node);
    case Node::Kind::Comparison:
        return comparison(node);
    case Node::Kind::Index:
        return lookup(node);
    default:
        Fragment piece = value(node.value);
        piece.isTime = node.text.back().isLetter();
        return piece;
    }
}

DelayPrinter::Fragment DelayPrinter::name(const Node& node)
{
    const auto retry = [this](int first) {
        const Fragment n{.text = m_dialect.say("name", {"n"}), .isWhole = true};
        return first == 1 ? n : infix(n, "-", value(1 - first));
    };
    if (const qsizetype index = bindingOf(node.text, m_statement); index >= 0)
        return binding(index);
    if (m_policy.counters.contains(node.text))
        return retry(m_policy.counters[node.text]);
    if (const Parameter* parameter = m_policy.parameter(node.text)) {
        const bool isTime = parameter->kind == Parameter::Kind::Duration;
        return {.text = constant(node.text + (isTime ? "_seconds" : ""), parameter->value),
                .isWhole = parameter->kind == Parameter::Kind::Whole,
                .isTime = isTime};
    }
    if (node.text == u"retry_limit")
        return {.text = constant("limit", m_policy.retries.value_or(0)), .isWhole = true};
    return node.text == u"prev" ? previous(node) : retry(node.text == u"n" ? 1 : 0);
}

/// Printed at its first use, since Go refuses a variable that has none.
DelayPrinter::Fragment DelayPrinter::binding(qsizetype index)
{
    if (m_bindings.contains(index))
        return m_bindings[index];
    const QScopedValueRollback statement(m_statement, index);
    const Node& node = m_formula.bindings[index];
    Fragment piece = number(node.children[0]);
    const QString name = local("binding " + QString::number(index), node.text);
    m_statements << m_dialect.say("let", {name, std::exchange(piece.text, name)});
    piece.rank = Rank::Term;
    piece.isUntyped = false;
    return m_bindings[index] = piece;
}

DelayPrinter::Fragment DelayPrinter::previous(const Node& node)
{
    QString words = "delay";
    QString source = m_dialect.say("name", {words});
    if (!node.children.empty()) {
        words = node.children[0].text;
        m_remembered << bindingOf(words, std::ssize(m_formula.bindings));
        source = local("binding " + QString::number(m_remembered.last()), words);
    }
    if (m_dialect.has("previous"))
        return {.text = m_dialect.say("previous", {source}), .isTime = true};
    const std::pair carried(local("previous " + source, "previous_" + words), source);
    if (!m_carried.contains(carried))
        m_carried << carried;
    return {.text = carried.first, .isTime = true};
}

DelayPrinter::Fragment DelayPrinter::operation(const Node& node)
{
    const std::vector<Node>& x = node.children;
    const QString& symbol = node.text;
    if (x.size() == 3) {
        if (const std::optional<double> fixed = fixedValue(x[0]))
            return number(x[*fixed != 0 ? 1 : 2]);
        const QList<Fragment> parts{truth(x[0]), number(x[1]), number(x[2])};
        return choose(parts[0], parts[1], parts[2]);
    }
    if (symbol == u"!")
        return apply("not", {truth(x[0])}, Rank::Test);
    if (symbol == u"&&" || symbol == u"||")
        return apply(symbol == u"&&" ? "and" : "or", {truth(x[0]), truth(x[1])}, Rank::Test);
    const Fragment a = number(x[0]);
    if (x.size() == 1)
        return symbol == u"-" ? infix(value(0), "-", a) : a;
    const Fragment b = number(x[1]);
    if (symbol == u"**" || symbol == u"^")
        return power(a, fixedValue(x[0]), b);
    if (symbol == u"<<")
        return infix(a, "*", power(value(2), 2, b));
    if (symbol == u"//")
        return rounded("floor", infix(a, "/", b));
    if (symbol != u"%")
        return infix(a, symbol, b);
    // The languages' own remainders disagree about signs and fractions.
    const Fragment dividend = once(a);
    const Fragment divisor = once(b);
    return infix(dividend, "-",
                 infix(divisor, "*", rounded("floor", infix(dividend, "/", divisor))));
}

DelayPrinter::Fragment DelayPrinter::comparison(const Node& node)
{
    const QStringList symbols = node.text.split(u' ');
    Fragment left = number(node.children[0]);
    Fragment holds;
    for (qsizetype i = 0; i < symbols.size(); ++i) {
        Fragment right = number(node.children[i + 1]);
        if (i + 1 < symbols.size())
            right = once(right);
        const Fragment test = infix(left, symbols[i], right);
        holds = i == 0 ? test : apply("and", {holds, test}, Rank::Test);
        left = right;
    }
    return holds;
}

DelayPrinter::Fragment DelayPrinter::power(const Fragment& base, std::optional<double> baseValue,
                                           Fragment exponent)
{
    // Far above any cap, and still safe to multiply.
    constexpr double digits = 100;
    if (m_precautions.boundsPowers && baseValue && *baseValue > 1 && !exponent.isUntyped) {
        const double most = std::floor(digits / std::log10(*baseValue));
        exponent = apply("min", {exponent, {.text = constant("max_exponent", most)}});
    }
    return apply("pow", {base, exponent});
}

DelayPrinter::Fragment DelayPrinter::rounded(const QString& function, const Fragment& x)
{
    if (x.isWhole)
        return x;
    const auto down = [&](const Fragment& each) {
        const Fragment raised = function == u"round" ? infix(each, "+", value(0.5)) : each;
        if (!each.isTime || each.isRandom)
            return apply(function == u"ceil" ? "ceil" : "floor", {raised});
        // Durations round as decimals: 0.29 / 0.01 is 29, though in binary it is just below.
        const Fragment slack{.text = constant("rounding_slack", 1e-7)};
        return function == u"ceil" ? apply("ceil", {infix(raised, "-", slack)})
                                   : apply("floor", {infix(raised, "+", slack)});
    };
    if (!m_precautions.mindsSigns || function == u"floor" || function == u"ceil")
        return down(x);
    const Fragment held = once(x);
    const Fragment size = once(down(apply("abs", {held})));
    return choose(infix(held, "<", value(0)), infix(value(0), "-", size), size);
}

DelayPrinter::Fragment DelayPrinter::draw(const QString& function, const QList<Fragment>& x)
{
    Fragment fraction{.text = m_dialect.say("rand"), .isRandom = true};
    if (x.isEmpty())
        return fraction;
    const auto whole = [&](const QString& way, Fragment bound) {
        bound.isTime = true; // A bound sheds its rounding error as a duration does.
        return rounded(way, bound);
    };
    const auto below = [&](const Fragment& count) {
        return apply("floor", {infix(fraction, "*", count)});
    };
    if (x.size() == 1)
        return below(whole("floor", x[0]));
    const bool isReal = function == u"uniform";
    const Fragment low = once(isReal ? x[0] : whole("ceil", x[0]));
    const Fragment high = isReal ? x[1] : whole("floor", x[1]);
    const bool isFromZero = low.text == literal(0);
    const Fragment width = isFromZero ? high : infix(high, "-", low);
    const Fragment step = isReal ? infix(fraction, "*", width) : below(infix(width, "+", value(1)));
    return isFromZero ? step : infix(low, "+", step);
}

DelayPrinter::Fragment DelayPrinter::call(const Node& node)
{
    const QString& function = node.text;
    if (function == u"prev")
        return previous(node);
    if (function == u"item")
        return lookup(node);
    static const QStringList checks{"int32",   "int64", "uint32", "uint64",
                                    "float64", "timer", "fits"};
    if (checks.contains(function))
        return number(node.children[0]);

    QList<Fragment> x;
    for (const Node& child : node.children) {
        Fragment each = number(child);
        if (function != u"min" || each.text != literal(infinity))
            x << std::move(each);
    }
    if (function == u"min" || function == u"max") {
        Fragment result = x.value(0, value(infinity));
        for (const Fragment& next : x.mid(1))
            result = apply(function, {result, next});
        return result;
    }
    if (function == u"rand" || function == u"randint" || function == u"uniform")
        return draw(function, x);
    if (QStringList{"floor", "ceil", "round", "trunc"}.contains(function))
        return rounded(function, x[0]);
    if (function == u"clamp")
        return apply("min", {apply("max", {x[0], x[1]}), x[2]});
    if (function == u"pow")
        return power(x[0], fixedValue(node.children[0]), x[1]);
    if (function == u"exp" && m_precautions.boundsPowers)
        return power(value(std::numbers::e), std::numbers::e, x[0]);
    if (function == u"log2")
        return infix(apply("log", {x[0]}), "/", apply("log", {value(2)}));
    if (function == u"fib") {
        // Binet's formula.
        const Fragment ratio{.text = constant("golden_ratio", std::numbers::phi)};
        const Fragment grown = power(ratio, std::numbers::phi, rounded("floor", x[0]));
        return rounded("round", infix(grown, "/", apply("sqrt", {value(5)})));
    }
    if (!m_dialect.has(function))
        m_error = Error{Tr::tr("%1 cannot be written as code.").arg(function), node.range};
    return apply(function, x);
}

DelayPrinter::Fragment DelayPrinter::lookup(const Node& node)
{
    const Fragment position = rounded("floor", number(node.children[1]));
    const QScopedValueRollback statement(m_statement);
    const Node* list = node.children.data();
    while (list->kind == Node::Kind::Name && bindingOf(list->text, m_statement) >= 0) {
        m_statement = bindingOf(list->text, m_statement);
        list = m_formula.bindings[m_statement].children.data();
    }
    QStringList items;
    if (list->kind == Node::Kind::Name) {
        for (const double item : m_policy.parameter(list->text)->items)
            items << literal(item);
    }
    for (const Node& item : list->children) {
        const std::optional<double> fixed =
            item.kind == Node::Kind::Number ? item.value : fixedValue(item);
        if (!fixed)
            m_error =
                Error{Tr::tr("A list whose items vary cannot be written as code."), item.range};
        items << literal(fixed.value_or(0));
    }
    const QString text = items.join(", ");
    const QString name = declare("list", "list " + text,
                                 list->kind == Node::Kind::Name ? list->text : "steps", text);
    const Fragment last = value(static_cast<double>(items.size() - 1));
    return apply("item", {{.text = name, .isTime = true}, apply("min", {position, last})});
}

} // namespace retryscope::codegen
