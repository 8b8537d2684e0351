#include "draft.h"

#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/import/code/meaning.h"
#include "core/text/name_words.h"

#include <ranges>

namespace retryscope::code {
namespace {

/// The bounds assumed for a parameter's value, to decide where an overflow check or a sign matters.
constexpr double largestNumber = 0x1p31 - 1;
constexpr double longestDuration = 86'400;

/// `maxMs` for `this.maxMs`, and `retries` for `$retries`.
QString plainName(const QString& path)
{
    static const QRegularExpression foreign(R"([^\p{L}\p{N}_])");
    const QString name = path.section(u'.', -1).remove(foreign);
    return isName(name) ? name : u'_' + name;
}

/// The unit of the parameter `name`: the one in its name, or else the one implied by a value of 1
/// adding `seconds` to the delay. Empty if neither tells.
QString unitOf(const QString& name, double seconds)
{
    const QString stated = unitInName(name);
    return !stated.isEmpty() ? stated : seconds == 1 ? "s" : seconds == 1e-3 ? "ms" : "";
}

} // namespace

Draft::Draft(const Language& language, QMap<QString, int> counters, QSet<QString> durations)
    : m_language(language), m_counters(std::move(counters)), m_durations(std::move(durations))
{
}

Value Draft::fail(const QString& message)
{
    return fail(Error{message, m_range});
}

Value Draft::fail(const Error& error)
{
    if (!m_error)
        m_error = error;
    return {};
}

std::optional<int> Draft::firstValue(const QString& path) const
{
    static const QRegularExpression access(R"(->|::|\?\.)");
    static const QRegularExpression brackets(R"(\(\))");
    for (auto counter = m_counters.begin(); counter != m_counters.end(); ++counter) {
        const QString given = QString(counter.key()).replace(access, ".").remove(brackets);
        if (given == path || given == plainName(path))
            return counter.value();
    }
    return {};
}

bool Draft::isCounter(const QString& path) const
{
    return firstValue(path).has_value();
}

QString Draft::freshName(const QString& path)
{
    const QString plain = plainName(path);
    QString name = plain;
    for (int copy = 2; m_names.contains(name); ++copy)
        name = plain + QString::number(copy);
    m_names << name;
    return name;
}

Value Draft::input(const QString& path, std::optional<Type> type)
{
    auto known = std::ranges::find_if(
        m_inputs, [&](const Input& each) { return each.path == path && !each.kind; });
    const Input& entry =
        known != m_inputs.end()
            ? *known
            : m_inputs.emplace_back(Input{path, freshName(path), firstValue(path)});
    if (entry.first) {
        const double first = *entry.first;
        return {{entry.name, Term::Atom, first, first + limits::retries - 1},
                type.value_or(m_language.integer)};
    }
    if (type == Type::Duration)
        m_durations << path;
    if (m_durations.contains(path))
        return {{entry.name, Term::Atom, 0, longestDuration, false}, Type::Duration, true};

    const bool isFactor = soundsLikeFactor(path);
    Value value{{entry.name, Term::Atom, 0, largestNumber, false},
                type.value_or(isFactor ? Type::Real : m_language.unknown)};
    if (value.isInteger())
        value.assumedWhole = {path};
    if (type && value.isInteger()) {
        requireWhole(value);
        value.term.whole = true;
    }
    if (soundsLikeTime(path) || (!isFactor && likenessToCounter(path) < 2))
        value.term.amounts[entry.name] = 1;
    if (!type)
        value.timeIf = {path};
    return value;
}

Value Draft::constant(const QString& path, Value value)
{
    using enum Parameter::Kind;
    const bool staysWhole = value.isInteger() && m_language.division.value("/") != "/";
    const Parameter::Kind kind = value.isTime ? Duration : staysWhole ? Whole : Number;
    const auto known = std::ranges::find_if(m_inputs, [&](const Input& each) {
        return each.path == path && each.kind == kind && each.value == value.term.low;
    });
    const QString name =
        known != m_inputs.end()
            ? known->name
            : m_inputs.emplace_back(Input{path, freshName(path), {}, value.term.low, kind}).name;
    value.term = named(name, value.term);
    value.term.amounts.clear();
    if (!value.isTime && soundsLikeTime(path))
        value.term.amounts[name] = 1;
    return value;
}

bool Draft::isParameter(const Term& term) const
{
    return std::ranges::find(m_inputs, term.text, &Input::name) != m_inputs.end();
}

void Draft::requireWhole(const Value& value)
{
    m_wholes += QSet(value.assumedWhole.begin(), value.assumedWhole.end());
}

void Draft::wantDurations(const QStringList& paths)
{
    m_durations += QSet(paths.begin(), paths.end());
}

void Draft::suggest(const Term& term, const Value& fallback)
{
    const auto entry = std::ranges::find(m_inputs, term.text, &Input::name);
    if (entry == m_inputs.end() || entry->first)
        return;
    if (!fallback.term.isConstant())
        fail(Tr::tr("The code does not say whether “%1” is set. Paste only the side that applies.")
                 .arg(entry->path));
    if (fallback.isTime)
        m_durations << entry->path;
    entry->value = fallback.term.low;
}

Term Draft::bind(const QString& name, const Term& term)
{
    return named(m_bindings.emplace_back(freshName(name), term).first, term);
}

void Draft::rebind(const Term& name, const Term& term)
{
    std::ranges::find(m_bindings, name.text, &std::pair<QString, Term>::first)->second = term;
}

void Draft::keepBindings(qsizetype count)
{
    while (m_bindings.size() > count)
        m_names.remove(m_bindings.takeLast().first);
}

Term Draft::unbound(const Term& term) const
{
    const auto binding = std::ranges::find(m_bindings, term.text, &std::pair<QString, Term>::first);
    return binding == m_bindings.end() ? term : binding->second;
}

Term Draft::expand(const char* meaning, Terms arguments)
{
    constexpr int worthRepeating = 12;
    std::vector<int> uses;
    const Term direct = instantiate(meaning, arguments, uses);
    bool isBound = false;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Term& argument = arguments[i];
        if (uses[i] > 1 &&
            (argument.drawn || (argument.text.size() > worthRepeating && !isName(argument.text)))) {
            argument = bind("value", argument);
            isBound = true;
        }
    }
    return isBound ? instantiate(meaning, arguments, uses) : direct;
}

Policy Draft::policy(const Term& seconds, bool isTime) const
{
    // `prev` can read a later binding, so one pass from the end may not find them all.
    QSet<QString> used = namesIn(seconds.text);
    QStringList lines;
    for (qsizetype known = -1; known != used.size();) {
        known = used.size();
        lines = QStringList{seconds.text};
        for (const auto& [name, term] : std::views::reverse(m_bindings)) {
            if (!used.contains(name))
                continue;
            used += namesIn(term.text);
            lines.prepend(name + " = " + term.text);
        }
    }

    // Whatever it is called, the only number that a sleep or a duration is made from counts time.
    const bool hasOneAmount = isTime && seconds.amounts.size() == 1 && m_durations.isEmpty();
    Policy policy{.formula = lines.join("; ")};
    for (const Input& entry : m_inputs) {
        if (!used.contains(entry.name))
            continue;
        if (entry.first) {
            policy.counters[entry.name] = *entry.first;
            continue;
        }
        using enum Parameter::Kind;
        const auto kind = entry.kind                         ? *entry.kind
                          : m_durations.contains(entry.path) ? Duration
                          : m_wholes.contains(entry.path)    ? Whole
                                                             : Number;
        Parameter& parameter =
            policy.parameters.emplace_back(makeParameter(entry.name, kind, entry.value));
        parameter.option = entry.path == entry.name ? QString() : entry.path;
        const bool countsTime = hasOneAmount || soundsLikeTime(entry.path);
        if (kind != Duration)
            parameter.unit = unitOf(entry.name, countsTime ? seconds.amounts.value(entry.name) : 0);
        else if (m_language.ticksPerSecond > 1)
            parameter.unit = "ns";
    }
    return policy;
}

} // namespace retryscope::code
