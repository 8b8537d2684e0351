#include "site_policy.h"

#include "core/base/tr.h"
#include "core/formula/tokens.h"
#include "core/import/code/translate.h"
#include "core/import/config/placeholders.h"
#include "core/policy/names.h"
#include "core/policy/policy_fields.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "core/text/language.h"
#include "core/text/name_words.h"
#include "core/text/parse.h"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace retryscope::calls {
namespace {

using code::Kind;
using Effect = Given::Effect;

QString exactText(double value)
{
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

QString withName(QString formula, const QString& from, const QString& to)
{
    const std::vector<Token> tokens = tokenize(formula);
    for (const Token& token : std::views::reverse(tokens)) {
        if (token.kind == Token::Kind::Name && token.text == from)
            formula.replace(token.range.start, token.range.length, to);
    }
    return formula;
}

/// A formula's definitions, and the expression that ends it.
std::pair<QString, QString> splitFormula(const QString& formula)
{
    static const QRegularExpression separator(R"([;\n]\s*(?=\S))");
    QRegularExpressionMatch last;
    const qsizetype end = formula.lastIndexOf(separator, -1, &last) < 0 ? 0 : last.capturedEnd();
    return {formula.left(end), formula.mid(end)};
}

/// `policy` with the formula `outer`, in which `own` stands for the delay of `inner`.
Policy withInner(Policy policy, const QString& outer, Policy inner)
{
    QSet<QString> taken = namesIn(outer);
    for (const Parameter& parameter : std::as_const(policy.parameters))
        taken << parameter.name;
    const QSet<QString> used = namesIn(inner.formula);
    for (Parameter parameter : std::as_const(inner.parameters)) {
        if (!used.contains(parameter.name))
            continue;
        const QString name = parameter.name;
        for (int copy = 2; taken.contains(parameter.name); ++copy)
            parameter.name = name + QString::number(copy);
        taken << parameter.name;
        inner.formula = withName(inner.formula, name, parameter.name);
        parameter.follows.clear();
        if (!inner.preset.isEmpty())
            parameter.option.clear();
        policy.parameters << parameter;
    }
    const auto [definitions, delay] = splitFormula(inner.formula);
    if (outer == "own" || outer.endsWith(" + own"))
        policy.formula = definitions + outer.chopped(3) +
                         (outer == "own" || !delay.contains(u'?') ? delay : u'(' + delay + u')');
    else
        policy.formula = definitions + "own = " + delay + "; " + outer;
    policy.counters.insert(inner.counters);
    policy.remarks << inner.remarks;
    return policy;
}

/// A value for an option, or the name that stands in its place.
struct Spelling {
    QString text = {}; ///< Empty to leave the default.
    QString placeholder = {};
};

class PolicyMaker {
public:
    PolicyMaker(const SourceFile& file, const CallShape& shape, const Gathered& found, Site& site)
        : m_file(file), m_shape(shape), m_found(found), m_site(site),
          m_preset(builtInPreset(found.preset.isEmpty() ? shape.preset : found.preset)
                       .value_or(Preset{})),
          m_policy(m_preset.policy)
    {
    }

    Result<Policy> make()
    {
        const QList<Given> givens = givensInForce();
        QList<std::pair<Given, QString>> open;
        for (const Given& given : givens) {
            const Result<QString> placeholder = apply(given);
            if (!placeholder)
                return atLine(placeholder.error(), given.line);
            if (!placeholder->isEmpty())
                open << std::pair(given, *placeholder);
        }
        for (const auto& [given, placeholder] : std::as_const(open))
            leave(given, placeholder);
        if (const Status status = checkSupported(m_policy);
            !status && status.error().kind != Error::Kind::NoValue)
            return status.error();
        for (const Given& given : givens) {
            const Status status = given.effect == Effect::OwnDelay ? takeDelay(given)
                                  : given.effect == Effect::Limits ? takeLimit(given)
                                                                   : done;
            if (!status)
                return atLine(status.error().in(given.name), given.line);
        }
        for (const Gathered& addend : m_found.addends) {
            const Result<Policy> more = PolicyMaker(m_file, m_shape, addend, m_site).make();
            RETURN_IF_ERROR(more);
            const auto [definitions, delay] = splitFormula(m_policy.formula);
            const QString sum = delay.contains(u'?') ? u'(' + delay + u')' : delay;
            m_policy = withInner(m_policy, definitions + sum + " + own", *more);
        }
        for (Remark& remark : m_policy.remarks)
            remark.line = m_remarkLines.value(remark.message, remark.line);
        return m_policy;
    }

private:
    static Error atLine(const Error& error, int line)
    {
        return line > 0 ? error.in(Tr::tr("Line %1").arg(line)) : error;
    }

    /// Without those that another overrides, in the order in which to apply them.
    [[nodiscard]] QList<Given> givensInForce() const
    {
        QList<Given> all = m_found.givens;
        // Where `wait_random(min=1)` has chosen the preset, `wait_random.min` is its plain `min`.
        for (Given& given : all) {
            const QString owner = given.name.section(u'.', 0, -2);
            if (!owner.isEmpty() && m_shape.names.value(owner).preset == m_preset.id &&
                optionNamed(m_preset, given.name).name.isEmpty())
                given.name = given.name.section(u'.', -1);
        }
        std::ranges::stable_sort(all, {}, &Given::rank);
        for (const auto& [name, text] : m_shape.defaults.asKeyValueRange())
            all.prepend({.name = name, .text = text});
        QList<Given> kept;
        QSet<QString> seen;
        for (const Given& given : std::views::reverse(all)) {
            const QString key = given.effect == Effect::OwnDelay
                                    ? QString()
                                    : QString::number(static_cast<int>(given.effect)) + given.name;
            // A field is replaced when it is set again, but each call that limits counts.
            const bool isLimitingCall = given.effect == Effect::Limits &&
                                        given.usage->peers.isEmpty() &&
                                        m_file.parentOf(*given.value)->kind == Kind::Call;
            if (isLimitingCall || !seen.contains(key))
                kept.prepend(given);
            seen << key;
        }
        // Whether such an option has an effect depends on the others.
        std::ranges::stable_partition(kept, [&](const Given& given) {
            return optionNamed(m_preset, given.name).unless.isEmpty();
        });
        return kept;
    }

    void remark(const QString& code, const QString& message, const Given& given)
    {
        m_policy.remarks << Remark{code, Error{message}.in(given.name).message, given.line};
    }

    /// Returns the placeholder if the value is not in the file.
    Result<QString> apply(const Given& given)
    {
        if (given.line > 0)
            m_site.evidence << given.line;
        LibraryOption option = optionNamed(m_preset, given.name);

        const bool isField = option.name.isEmpty() && findField(policyFields(), given.name);
        const bool isOurs = isField || (!given.value && m_policy.parameter(given.name));
        if (isField)
            option = {.name = {}, .target = LibraryOption::Target::Field, .parameter = given.name};
        if (given.effect == Effect::Ignored) {
            remark("no-effect", Tr::tr("The library ignores it here."), given);
        } else if (given.effect == Effect::Sets && (isOurs || !option.name.isEmpty())) {
            const qsizetype missingBefore = m_site.missing.size();
            const Result<Spelling> value = spell(given, option);
            if (!value)
                return value.error().in(given.name);
            // The schedule can be shown without it, so it is not asked for.
            if (const FieldSpec* field = fieldOf(option);
                field && isGuardField(*field) && !value->placeholder.isEmpty()) {
                m_site.missing.resize(missingBefore);
                remark("not-modelled",
                       Tr::tr("Its value is not in this file, so it is left at its default."),
                       given);
                return QString();
            }
            RETURN_IF_ERROR(set(given, option, value->text));
            return value->placeholder;
        } else if ((given.effect == Effect::Sets || given.effect == Effect::Unmodelled) &&
                   given.line > 0) {
            // `delayMs` for `delay` shows the project's own options, which other code translates.
            if (!unitInName(given.name).isEmpty() && soundsLikeDelay(given.name) && !given.usage)
                return Error{Tr::tr("This setting is not modelled.")}.in(given.name);
            remark("not-modelled", Tr::tr("This setting is not modelled."), given);
        }
        return QString();
    }

    Status set(const Given& given, const LibraryOption& option, const QString& text)
    {
        if (text.isEmpty())
            return done;
        const bool isField = option.name.isEmpty() && option.target == LibraryOption::Target::Field;
        const Result<Policy> next = isField ? setField(m_policy, given.name, text)
                                            : applySetting(m_policy, given.name, text);
        RETURN_IF_ERROR(next);
        for (const Remark& added : next->remarks) {
            if (!m_policy.remarks.contains(added))
                m_remarkLines[added.message] = given.line;
        }
        m_policy = *next;
        return done;
    }

    void leave(const Given& given, const QString& placeholder)
    {
        const LibraryOption option = optionNamed(m_preset, given.name);
        // The real value is unknown, so a dummy one triggers the option's side effects (`also`).
        if (!option.also.isEmpty() && !set(given, option, "1s"))
            std::ignore = set(given, option, "1");
        if (option.target != LibraryOption::Target::Parameter)
            m_policy = withoutParameter(m_policy, option.parameter);
        m_policy = leaveOpen(m_policy, option, placeholder);
        m_policy.parameter(option.parameter)->option = option.name;
        m_policy.formula = variantOf(m_preset, m_policy).formula;
        if (!m_named.contains(given.name))
            m_site.missing << placeholder;
    }

    /// The library's word that `value` is, such as `Integer.MAX_VALUE` or `Backoff.Linear`.
    [[nodiscard]] QString wordFor(const Tree& value, const LibraryOption& option,
                                  const Parameter& target) const
    {
        static const QStringList nulls{"none", "nil", "null"};
        static const QRegularExpression qualifier("^.*[.:]");
        const auto bare = [](QString word) {
            word = word.remove(qualifier).toLower();
            return nulls.contains(word) ? nulls[0] : word;
        };
        const bool isWord = value.kind == Kind::Text || value.kind == Kind::Null ||
                            value.kind == Kind::Name || value.kind == Kind::Member;
        const QStringList words = option.words.keys() + target.choices << option.off
                                                                       << option.fixed;
        for (const QString& word : words) {
            if (isWord && !word.isEmpty() && bare(word) == bare(value.text))
                return word;
        }
        return {};
    }

    [[nodiscard]] Result<QString> numberText(const Constant& number, const QString& unit,
                                             const Parameter& target) const
    {
        constexpr double largestInt = 2147483647;
        const bool isDuration =
            target.kind == Parameter::Kind::Duration || target.kind == Parameter::Kind::List;
        if (std::isinf(number.value) ||
            (!isDuration && target.canBeOff && number.value >= largestInt))
            return QString("none");
        if (number.kind == Constant::Kind::Duration)
            return exactText(number.value) + (isDuration ? "s" : "");
        if (number.kind != Constant::Kind::Number)
            return Error{Tr::tr("Its value is not understood.")};
        if (!isDuration || number.value <= 0)
            return exactText(number.value);
        if (!unit.isEmpty())
            return exactText(number.value) + unit;
        // Go's durations are numbers of nanoseconds.
        return exactText(number.value / std::max(1.0, m_file.language().ticksPerSecond)) + u's';
    }

    Result<Spelling> spell(const Given& given, const LibraryOption& option)
    {
        const std::optional<Parameter> target = targetOf(m_policy, option);
        const bool canBeOpen =
            target && target->kind != Parameter::Kind::Choice && !option.name.isEmpty();
        if (given.isConditional && canBeOpen && given.value) {
            const Constant value = constantOf(m_file, *given.value);
            return Spelling{.placeholder = value.missing.value(0, given.name)};
        }
        if (given.isConditional && (target || !given.value))
            return Error{Tr::tr("It is set only under a condition.")};
        if (!given.value)
            return given.text == "?" ? Spelling{.placeholder = given.name} : Spelling{given.text};

        const Tree& value = m_file.resolved(*given.value);
        if (const QString word = wordFor(value, option, target.value_or(Parameter{}));
            !word.isEmpty())
            return Spelling{word};
        Constant constant = constantOf(m_file, *given.value);
        if (!given.items.empty())
            constant = {.kind = Constant::Kind::List};
        for (const Tree* item : given.items)
            constant.items.push_back(constantOf(m_file, *item));
        if (!target) {
            const bool isNull = constant.kind == Constant::Kind::Null;
            return Spelling{isNull ? QString() : quoted(m_file, value)};
        }
        m_site.evidence << constant.lines;
        m_policy.remarks << constant.remarks;
        const bool isChosen = constant.kind == Constant::Kind::Other && value.kind == Kind::If;
        if ((constant.kind == Constant::Kind::Missing || isChosen) && canBeOpen)
            return Spelling{.placeholder = placeholderFor(*given.value, constant, given.name)};
        if (given.unit > 0 && constant.kind == Constant::Kind::Number &&
            target->kind == Parameter::Kind::Duration)
            constant = {Constant::Kind::Duration, constant.value * given.unit};
        const QString unit =
            given.usage && !given.usage->unit.isEmpty() ? given.usage->unit : option.unit;
        return spellConstant(constant, unit, *target);
    }

    /// A name for the whole value, which is what the user is asked for.
    QString placeholderFor(const Tree& value, const Constant& constant, const QString& option)
    {
        const QString path = code::pathOf(value);
        if (!path.isEmpty())
            return path;
        m_site.missing << constant.missing;
        if (!constant.missing.isEmpty())
            m_named << option;
        return option;
    }

    Result<Spelling> spellConstant(const Constant& constant, const QString& unit,
                                   const Parameter& target)
    {
        switch (constant.kind) {
        case Constant::Kind::Null:
            return Spelling{};
        case Constant::Kind::Boolean:
            return Spelling{constant.value == 0 ? "false" : "true"};
        case Constant::Kind::Text: {
            // Spring's annotations take `${name:fallback}`, which may stand in `#{…}`.
            static const QRegularExpression expression(R"(^#\{(.*)\}$)");
            const QString text =
                config::resolved(QString(constant.text).replace(expression, R"(\1)"), {});
            if (const QString name = config::placeholderName(text); !name.isEmpty())
                return Spelling{.placeholder = name};
            const Result<double> number = parseNumber(text);
            if (!number)
                return Spelling{text};
            return spellConstant({Constant::Kind::Number, *number}, unit, target);
        }
        case Constant::Kind::List: {
            QStringList items;
            for (const Constant& item : constant.items) {
                const Result<QString> text = numberText(item, unit, target);
                RETURN_IF_ERROR(text);
                items << *text;
            }
            return Spelling{u'[' + items.join(", ") + u']'};
        }
        default:
            const Result<QString> text = numberText(constant, unit, target);
            return text ? Result(Spelling{*text}) : text.error();
        }
    }

    /// The text of `node`, with the variables and helpers that are not constant written out. Empty
    /// past `budget` nodes. `named` gets what each name that is left stands for.
    QString writtenOut(const Tree& node, QHash<QString, const Tree*>& named, int& budget) const
    {
        if (--budget < 0)
            return {};
        const Nodes helpers =
            node.kind == Kind::Call ? m_file.functionsCalled(node.children[0]) : Nodes();
        const Tree* value = helpers.size() == 1       ? resultOf(m_file, *helpers[0])
                            : node.kind == Kind::Name ? m_file.definitionOf(node)
                                                      : nullptr;
        if (value && value->kind != Kind::Function &&
            constantOf(m_file, node).kind != Constant::Kind::Number)
            return u'(' + writtenOut(*value, named, budget) + u')';
        named.insert(code::pathOf(node), &node);
        QString text;
        int at = node.range.start;
        for (const Tree& child : node.children) {
            if (child.range.start < at || node.kind == Kind::Member)
                continue;
            text +=
                m_file.text().mid(at, child.range.start - at) + writtenOut(child, named, budget);
            at = child.range.end();
        }
        return text + m_file.text().mid(at, std::max(0, node.range.end() - at));
    }

    /// The delay of an expression that reads the counter where it stands, as in a Celery task.
    Result<Policy> delayOfExpression(const Tree& expression, const OwnDelay& own)
    {
        QHash<QString, const Tree*> named;
        int budget = 200;
        CodeRequest request{writtenOut(expression, named, budget), m_file.language().id, own.unit};
        if (budget < 0)
            return Error{Tr::tr("Its value is not understood.")};
        for (const QString& path : named.keys()) {
            if (path.endsWith(u'.' + own.counter))
                request.counters[path] = own.first;
        }
        Result<Policy> delay = translateCode(request);
        if (!delay)
            return delay;
        for (Parameter& parameter : delay->parameters) {
            const QString path = parameter.sourceName();
            const Tree* node = named.value(path);
            const Constant value = node ? constantOf(m_file, *node) : Constant{};
            // A name that the file sets in a way that is not followed may hide the counter.
            if (value.kind == Constant::Kind::Missing &&
                (node->kind != Kind::Name || m_file.definitionsNamed(path).empty()))
                continue;
            const Result<Parameter> filled = parseValue(parameter, exactText(value.value));
            if (value.kind != Constant::Kind::Number || !filled)
                return Error{Tr::tr("Its value is not understood.")};
            parameter = makeParameter(filled->name, filled->kind, filled->value);
        }
        return delay;
    }

    /// A list gives one retry for each item.
    Result<Policy> delayOfList(const Constant& list, const OwnDelay& own)
    {
        const Parameter blank = makeParameter("delays", Parameter::Kind::List, 0);
        const Result<Spelling> text = spellConstant(list, own.unit, blank);
        const Result<Parameter> delays = text ? parseValue(blank, text->text) : text.error();
        RETURN_IF_ERROR(delays);
        m_policy.retries = static_cast<int>(delays->items.size());
        return Policy{.name = {}, .formula = "delays[n - 1]", .parameters = {*delays}};
    }

    Result<Policy> ownDelayOf(const Tree& value, const OwnDelay& own)
    {
        const Tree& resolved = valueOf(m_file, value);
        if (resolved.kind == Kind::Function) {
            const QString counter = QString::number(own.position) +
                                    (own.counter.isEmpty() ? QString() : u'.' + own.counter);
            return m_file.delayOf(
                resolved, {{{counter, own.first}}, inSeconds(1, own.unit).value_or(1), own.stops});
        }
        if (own.isInline)
            return delayOfExpression(resolved, own);
        const Constant constant = constantOf(m_file, value);
        if (constant.kind == Constant::Kind::List)
            return delayOfList(constant, own);
        m_site.missing << constant.missing;
        return Error{Tr::tr("The code that gives the delays is not in this file.")};
    }

    Status takeDeadline(const Constant& span, const Given& given)
    {
        if (span.kind != Constant::Kind::Duration || m_policy.parameter("deadline")) {
            remark("not-modelled", Tr::tr("This setting is not modelled."), given);
        } else if (span.value <= m_policy.deadline.value_or(infinity)) {
            m_policy.deadline = span.value;
            m_policy.deadlineKind = DeadlineKind::Cuts;
        }
        return validate(m_policy);
    }

    /// Nothing unless each of `names` is given as a number.
    [[nodiscard]] std::optional<Constant> highestOf(const QStringList& names) const
    {
        std::optional<Constant> highest;
        for (const QString& name : names) {
            const auto given = std::ranges::find(m_found.givens, name, &Given::name);
            if (given == m_found.givens.end() || !given->value)
                return {};
            const Constant value = constantOf(m_file, *given->value);
            if (value.kind != Constant::Kind::Number)
                return {};
            if (!highest || value.value > highest->value)
                highest = value;
        }
        return highest;
    }

    Status takeLimit(const Given& given)
    {
        const auto replacesIt = [&](const Given& other) {
            return other.value && given.usage->unless.contains(other.name);
        };
        const std::optional<Constant> highest = highestOf(given.usage->peers);
        if (!highest && std::ranges::any_of(m_found.givens, replacesIt))
            return done;
        const Constant most = highest.value_or(constantOf(m_file, *given.value));
        if (given.usage->limits == "deadline")
            return takeDeadline(most, given);
        m_site.missing << most.missing;
        if (most.kind != Constant::Kind::Number || given.isConditional)
            return Error{Tr::tr("Its value is not understood.")};
        const double retries = most.value - (given.usage->limits == "attempts" ? 1 : 0);
        if (m_policy.parameter("attempts") || m_policy.parameter("retries"))
            remark("not-modelled", Tr::tr("This setting is not modelled."), given);
        else if (retries < m_policy.retries.value_or(limits::retries))
            m_policy.retries = static_cast<int>(std::max(0.0, retries));
        return done;
    }

    Status takeDelay(const Given& given)
    {
        if (given.isConditional)
            return Error{Tr::tr("It is set only under a condition.")};
        const OwnDelay own = given.usage->delay.value_or(OwnDelay{});
        const Result<Policy> delay = ownDelayOf(*given.value, own);
        RETURN_IF_ERROR(delay);
        if (own.stops)
            m_policy.retries = delay->retries;
        const QString outer = own.formula.isEmpty() ? "own" : own.formula;
        const QSet<QString> replaced = namesIn(m_policy.formula) - namesIn(outer);
        for (const Given& other : m_found.givens) {
            if (other.value && replaced.contains(optionNamed(m_preset, other.name).parameter) &&
                other.effect == Effect::Sets)
                remark("no-effect", Tr::tr("%1 applies instead.").arg(given.name), other);
        }
        for (const Parameter& parameter : m_preset.policy.parameters) {
            if (!namesIn(outer).contains(parameter.name))
                m_policy = withoutParameter(m_policy, parameter.name);
        }
        for (const Parameter& parameter : delay->parameters) {
            if (parameter.isMissing())
                m_site.missing << parameter.sourceName();
        }
        m_policy = withInner(m_policy, outer, *delay);
        return done;
    }

    const SourceFile& m_file;
    const CallShape& m_shape;
    const Gathered& m_found;
    Site& m_site;
    Preset m_preset;
    Policy m_policy;
    QHash<QString, int> m_remarkLines;
    /// Options without a value whose missing names the site already lists, so that the option
    /// itself is not listed as missing too.
    QSet<QString> m_named;
};

} // namespace

Site siteOf(const SourceFile& file, const CallShape& shape, const Gathered& found)
{
    Site site{.source = file.sourceOf(*found.first),
              .reason = found.reason,
              .missing = found.missing,
              .evidence = found.lines};
    site.source.endLine = file.sourceOf(*found.last).endLine;
    // A method that is a setting, such as `backoff()`, is not the place: its class is.
    if (found.first->kind == Kind::Function)
        site.source.place = file.placeOf(*file.parentOf(*found.first));
    site.evidence << site.source.line;

    if (found.reason.isEmpty()) {
        const Result<Policy> policy = PolicyMaker(file, shape, found, site).make();
        site.policy = policy ? std::optional(*policy) : std::nullopt;
        site.reason = policy ? QString() : policy.error().message;
    }
    if (site.policy && found.isStepped) {
        const QString call = code::pathOf(found.first->children[0]);
        if (site.missing.isEmpty())
            site.half = {*site.policy, call};
        site.policy.reset();
        site.reason = Tr::tr("“%1” on line %2 bears on the retries, and is not understood.")
                          .arg(found.first->children[0].text)
                          .arg(site.source.line);
    }
    if (site.policy) {
        site.policy->source = site.source;
        if (!shape.assumption.isUndefined())
            site.policy->remarks << Remark{shape.assumption["code"].toString("assumed"),
                                           localized(shape.assumption), site.source.line};
        if (site.policy->retries == 0 && site.missing.isEmpty())
            site.policy->remarks << Remark{"never-retries",
                                           Tr::tr("With these settings it makes only one attempt."),
                                           site.source.line};
    } else {
        site.nearestPreset = found.preset.isEmpty() ? shape.preset : found.preset;
    }
    site.missing.removeDuplicates();
    std::ranges::sort(site.evidence);
    site.evidence.erase(std::ranges::unique(site.evidence).begin(), site.evidence.end());
    return site;
}

} // namespace retryscope::calls
