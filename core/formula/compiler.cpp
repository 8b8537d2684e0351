#include "compiler.h"

#include "core/base/tr.h"
#include "core/formula/evaluator.h"
#include "core/formula/forms.h"
#include "core/formula/syntax.h"
#include "core/text/parse.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

using Grain = ProgramBuilder::Grain;

Grain grainOfSeconds(double seconds)
{
    return seconds == std::floor(seconds) ? Grain::Seconds : Grain::Finer;
}

/// A literal in a unit below a second has the finer grain, even if it is whole seconds as `2000ms`
/// is.
Grain grainOfLiteral(const Node& number)
{
    static const QRegularExpression lastWord(R"(\p{L}*$)");
    const std::optional<double> unit = inSeconds(1, lastWord.match(number.text).captured());
    return !unit ? Grain::Plain : *unit < 1 ? Grain::Finer : grainOfSeconds(number.value);
}

/// Resolves a formula's names and hands its operations to a ProgramBuilder.
class Compiler {
public:
    Compiler(const Scope& scope, const Formula& formula) : m_scope(scope), m_formula(formula) {}

    Result<Program> program()
    {
        for (const Node& binding : m_formula.bindings) {
            const Node& value = binding.children[0];
            m_bindings.insert(binding.text,
                              isList(value) ? Value{list(value), true} : Value{{number(value)}});
        }
        const int result = number(m_formula.result);
        std::vector<int> states;
        states.reserve(m_previous.size());
        for (const Node* name : m_previous)
            states.push_back(name ? boundNumber(*name) : result);
        if (m_error)
            return *m_error;
        // What `prev` carries is known only now, and decides how it is rounded and compared.
        if (std::vector<bool> decimal = m_builder.decimalStates(states);
            m_decimalStates.empty() && std::ranges::count(decimal, true) > 0) {
            Compiler again(m_scope, m_formula);
            again.m_listsEnd = m_listsEnd;
            again.m_decimalStates = std::move(decimal);
            return again.program();
        }
        Program program = m_builder.finish(result, states);
        program.readsRetryLimit = m_readsRetryLimit;
        return program;
    }

    /// Reads every `list[i]` as `item(list, i)`.
    void makeListsEnd() { m_listsEnd = true; }
    /// How many items `program` looked through.
    [[nodiscard]] int listItems() const { return static_cast<int>(m_listItems); }

private:
    struct Value {
        std::vector<int> registers;
        bool isList = false;
    };

    int fail(const Error& error)
    {
        if (!m_error)
            m_error = error;
        return m_builder.constant(0);
    }

    int number(const Node& node)
    {
        m_builder.at(node.range);
        if (isList(node))
            return fail({Tr::tr("This is a list. Pick an item by adding [n - 1]."), node.range});
        switch (node.kind) {
        case Node::Kind::Name:
            return name(node);
        case Node::Kind::Call:
            return node.text == "prev" ? previous(node) : call(node);
        case Node::Kind::Operator:
            return node.children.size() == 2 ? infix(node) : prefixOrChoice(node);
        case Node::Kind::Comparison:
            return comparison(node);
        case Node::Kind::Index:
            return lookup(node);
        default:
            return m_builder.constant(node.value, grainOfLiteral(node));
        }
    }

    std::vector<int> operands(const Node& node)
    {
        std::vector<int> registers;
        registers.reserve(node.children.size());
        for (const Node& child : node.children)
            registers.push_back(number(child));
        m_builder.at(node.range);
        return registers;
    }

    /// A long sum is a tree as deep as it is long, so this walks its left edge in a loop.
    int infix(const Node& top)
    {
        std::vector<const Node*> edge;
        const Node* node = &top;
        for (; node->kind == Node::Kind::Operator && node->children.size() == 2;
             node = &node->children[0])
            edge.push_back(node);
        int value = number(*node);
        for (; !edge.empty(); edge.pop_back()) {
            const int right = number(edge.back()->children[1]);
            m_builder.at(edge.back()->range);
            value = buildInfix(m_builder, edge.back()->text, value, right);
        }
        return value;
    }

    int prefixOrChoice(const Node& node)
    {
        const std::vector<int> x = operands(node);
        return x.size() == 1 ? buildPrefix(m_builder, node.text, x[0])
                             : m_builder.apply(Op::Select, x[0], x[1], x[2]);
    }

    int comparison(const Node& node)
    {
        const std::vector<int> x = operands(node);
        const QStringList symbols = node.text.split(u' ');
        int holds = buildInfix(m_builder, symbols[0], x[0], x[1]);
        for (qsizetype i = 1; i < symbols.size(); ++i)
            holds = buildInfix(m_builder, "&&", holds,
                               buildInfix(m_builder, symbols[i], x[i], x[i + 1]));
        return holds;
    }

    int call(const Node& node)
    {
        const TextRange nameRange{node.range.start, static_cast<int>(node.text.size())};
        const auto function = std::ranges::find(functions(), node.text, &Function::name);
        if (function == functions().end()) {
            const QString near = nearestName(node.text, functionNames());
            return fail({suggesting(Tr::tr("There is no function “%1”.").arg(node.text), near),
                         nameRange, Error::Kind::Input, near});
        }
        const int given = static_cast<int>(node.children.size());
        if (given < function->leastArguments || given > function->mostArguments) {
            const bool few = given < function->leastArguments;
            const QString message = few ? Tr::tr("%1 has too few arguments: it needs %2.")
                                        : Tr::tr("%1 has too many arguments: it takes %2.");
            return fail({message.arg(node.text).arg(few ? function->leastArguments
                                                        : function->mostArguments),
                         node.range});
        }
        if (node.text == "item")
            return lookup(node);
        const std::vector<int> x = operands(node);
        if (node.text == "rand" || node.text == "randint")
            requireWholeSeconds(node, x);
        return function->build(m_builder, x);
    }

    /// `randint(0, 500ms)` could only ever give 0, and so could `rand(1s)`.
    void requireWholeSeconds(const Node& draw, Registers bounds)
    {
        const auto isTooFine = [&](int bound) {
            const Grain grain = m_builder.grain(bound);
            return grain == Grain::Finer ||
                   (grain == Grain::Seconds && bounds.size() == 1 && m_builder.known(bound) == 1.0);
        };
        if (std::ranges::none_of(bounds, isTooFine))
            return;
        const QString written = m_formula.text.mid(draw.range.start, draw.range.length);
        const QString meant = (bounds.size() == 1 ? "uniform(0, " : "uniform(") +
                              written.sliced(written.indexOf(u'(') + 1);
        fail({Tr::tr("%1 draws whole seconds, which is too coarse for this duration. Write %2.")
                  .arg(draw.text, meant),
              draw.range, Error::Kind::Input, meant});
    }

    int value(const Parameter& parameter)
    {
        const bool isDuration = parameter.kind == Parameter::Kind::Duration;
        return m_builder.constant(parameter.value,
                                  isDuration ? grainOfSeconds(parameter.value) : Grain::Plain);
    }

    int previous(const Node& node)
    {
        if (node.children.size() > 1 ||
            (!node.children.empty() && node.children[0].kind != Node::Kind::Name))
            return fail({Tr::tr("prev takes the name of one binding, as in prev(d)."), node.range});
        m_previous.push_back(node.children.empty() ? nullptr : &node.children[0]);
        const std::size_t slot = m_previous.size() - 1;
        return m_builder.previous(static_cast<int>(slot),
                                  slot < m_decimalStates.size() && m_decimalStates[slot]);
    }

    int boundNumber(const Node& node)
    {
        const Value value = m_bindings.value(node.text);
        if (value.isList || value.registers.empty())
            return fail({Tr::tr("prev needs a number that the formula binds, as in “%1 = …;”.")
                             .arg(node.text),
                         node.range});
        return value.registers[0];
    }

    int name(const Node& node)
    {
        const auto retry = [this](int first) {
            return m_builder.apply(Op::Add, m_builder.input(Op::Retry),
                                   m_builder.constant(first - 1));
        };
        if (m_bindings.contains(node.text))
            return boundNumber(node);
        if (m_scope.counters.contains(node.text))
            return retry(m_scope.counters[node.text]);
        if (const Parameter* parameter = m_scope.parameter(node.text))
            return parameter->isMissing() ? missing(node) : value(*parameter);
        if (node.text == "n" || node.text == "retry_count")
            return retry(node.text == "n" ? 1 : 0);
        if (node.text == "retry_limit") {
            m_readsRetryLimit = true;
            return m_builder.constant(m_scope.retries ? *m_scope.retries : infinity);
        }
        return node.text == "prev" ? previous(node) : unknown(node);
    }

    int missing(const Node& node)
    {
        return fail(
            {Tr::tr("“%1” needs a value.").arg(node.text), node.range, Error::Kind::NoValue});
    }

    int unknown(const Node& node)
    {
        QStringList names;
        for (const Parameter& parameter : m_scope.parameters)
            names << parameter.name;
        QStringList bound = m_bindings.keys();
        bound.sort();
        const QString near =
            m_error
                ? QString()
                : nearestName(node.text, names + bound + m_scope.counters.keys() + builtInNames());
        return fail({suggesting(Tr::tr("“%1” is not defined.").arg(node.text), near), node.range,
                     Error::Kind::UnknownName, near});
    }

    static QString suggesting(const QString& message, const QString& near)
    {
        return near.isEmpty() ? message : Tr::tr("%1 Did you mean “%2”?").arg(message, near);
    }

    [[nodiscard]] bool isList(const Node& node) const
    {
        if (node.kind != Node::Kind::Name)
            return node.kind == Node::Kind::List;
        if (m_bindings.contains(node.text))
            return m_bindings[node.text].isList;
        const Parameter* parameter = m_scope.parameter(node.text);
        return parameter && parameter->kind == Parameter::Kind::List;
    }

    std::vector<int> list(const Node& node)
    {
        if (node.kind == Node::Kind::List)
            return operands(node);
        if (m_bindings.contains(node.text))
            return m_bindings[node.text].registers;
        const Parameter& parameter = *m_scope.parameter(node.text);
        if (parameter.isMissing())
            return {missing(node)};
        std::vector<int> items;
        for (const double item : parameter.items)
            items.push_back(m_builder.constant(item, grainOfSeconds(item)));
        return items;
    }

    int lookup(const Node& node)
    {
        const Node& source = node.children[0];
        if (!isList(source)) {
            // Reports an unknown name first: that is the likelier mistake, and has better fixes.
            number(source);
            return fail({Tr::tr("Only a list can be indexed."), source.range});
        }
        const std::vector<int> items = list(source);
        if (items.empty())
            return fail({Tr::tr("The list is empty."), source.range});
        m_listItems += items.size();
        if (m_listItems > limits::formulaLength)
            return fail(
                {Tr::tr("The formula looks through more than the limit of 8,192 list items."),
                 node.range});
        const int index = number(node.children[1]);
        m_builder.at(node.range);
        const bool ends = node.kind == Node::Kind::Call || m_listsEnd;
        return buildLookup(m_builder, items, ends ? buildListEnd(m_builder, items, index) : index);
    }

    const Scope& m_scope;
    const Formula& m_formula;
    ProgramBuilder m_builder;
    QHash<QString, Value> m_bindings;
    std::vector<const Node*>
        m_previous;                    ///< What each state holds: a binding, or null for the delay.
    std::vector<bool> m_decimalStates; ///< Empty in the first pass.
    std::size_t m_listItems = 0;
    bool m_listsEnd = false;
    bool m_readsRetryLimit = false;
    std::optional<Error> m_error;
};

} // namespace

const Parameter* Scope::parameter(const QString& name) const
{
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

Result<Program> compile(const QString& formula, const Scope& scope)
{
    const Result<Formula> parsed = parseFormula(formula);
    return parsed ? Compiler(scope, *parsed).program() : parsed.error();
}

std::optional<int> listedRetries(const QString& formula, const Scope& scope)
{
    const Result<Formula> parsed = parseFormula(formula);
    if (!parsed)
        return {};
    Compiler compiler(scope, *parsed);
    compiler.makeListsEnd();
    const Result<Program> program = compiler.program();
    if (!program || compiler.listItems() == 0)
        return {};

    // One run, with every draw at its middle, shows where the list runs out.
    const double middle = 0.5;
    const std::vector<const double*> draws(program->draws, &middle);
    std::vector<double> carried(program->states.size());
    std::vector<double*> states(carried.size());
    std::ranges::transform(carried, states.begin(), [](double& state) { return &state; });
    constexpr int unlistedRetries = 100; // For an index such as `n - 3` or `n // 2`.
    Evaluator evaluator(*program, 1);
    for (int made = 0; made <= compiler.listItems() + unlistedRetries; ++made) {
        evaluator.nextRetry();
        if (!std::isnan(evaluator.run(1, draws, states)[0]))
            continue;
        const bool ranOut = evaluator.culprit(0).breakdown == Breakdown::PastTheList;
        return ranOut && made > 0 ? std::optional(made) : std::nullopt;
    }
    return {};
}

Result<double> evaluateConstant(const QString& formula, const Scope& scope)
{
    const Result<Program> program = compile(formula, scope);
    RETURN_IF_ERROR(program);
    const Instruction& result = program->code[program->result];
    if (result.op != Op::Constant)
        return Error{Tr::tr("“%1” has no fixed value.").arg(formula)};
    return result.value;
}

QStringList builtInNames()
{
    return {"n", "retry_count", "retry_limit", "prev"};
}

QStringList functionNames()
{
    QStringList names;
    for (const Function& function : functions())
        names << function.name;
    return names;
}

} // namespace retryscope
