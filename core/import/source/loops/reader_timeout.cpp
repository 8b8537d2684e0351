#include "core/base/tr.h"
#include "core/import/code/names.h"
#include "core/import/source/loops/cycle_reader.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope::loops {
namespace {

bool namesTimeout(const QString& name)
{
    static const QRegularExpression other(
        R"(^(is|has|on|clear|get|no|handle|raise)\b|\b(error|exception|handler|id|count|message)$)");
    return name.contains("timeout", Qt::CaseInsensitive) && !code::wordsOf(name).contains(other);
}

/// Whether `name` bounds a call, as `read_timeout` does and `idle_timeout` does not.
bool isPlainTimeout(const QString& name)
{
    static const QRegularExpression plain(
        R"(^((request|read|recv|receive|response|socket|so|total|http|connect|connection|dial|)"
        R"(open|call|client|with|set|wait) )*(set)?timeout( (ms|millis|milliseconds|seconds|secs?|s))?$)");
    return code::wordsOf(name).contains(plain);
}

/// The name under which `node` sets a timeout, or hands one to a call; otherwise empty.
QString nameOfTimeout(const Tree& node)
{
    const bool isSet = node.kind == Kind::Assign && node.children[0].kind == Kind::Member;
    const QString name = isSet || (node.kind == Kind::Call && node.children.size() > 1)
                             ? node.children[0].text
                         : node.kind == Kind::Keyword ? node.text
                                                      : QString();
    return namesTimeout(name) ? name : QString();
}

/// The unit of a timeout that is a bare `amount`, unless the amount belies the language's habit.
QString likelyUnit(double amount, const code::Language& language)
{
    constexpr double manySeconds = 1000;
    constexpr double fewMilliseconds = 100;
    if (amount == 0 ||
        (language.id == u"python" || language.id == u"ruby" || language.id == u"php"))
        return amount < manySeconds ? "s" : "";
    return language.id != u"go" && language.id != u"rust" && amount > fewMilliseconds ? "ms" : "";
}

/// Collects the timeouts that are set in a call, in the file's functions that it runs, and on the
/// clients, options and replies that it uses.
class TimeoutSearch {
public:
    TimeoutSearch(CodeSurvey& survey, const Tree& cycle)
        : m_survey(survey), m_file(survey.file()), m_cycle(cycle)
    {
    }

    [[nodiscard]] const SourceFile::Nodes& found() const { return m_found; }

    void look(const Tree& tree, int depth = 0)
    {
        constexpr int deepest = 4;
        if (depth > deepest || m_seen.contains(&tree) || !m_survey.spend())
            return;
        m_seen << &tree;
        if (setsTimeout(tree)) {
            m_found.push_back(&tree);
            // The work that it limits may set none of its own that matters.
            return;
        }
        if (tree.kind == Kind::Name || tree.kind == Kind::Member)
            follow(tree, depth);
        for (const Tree& child : tree.children)
            look(child, depth);
    }

private:
    [[nodiscard]] bool setsTimeout(const Tree& node) const
    {
        if (node.kind == Kind::Call &&
            (m_survey.isSleep(node) || !m_survey.targetsOf(node).empty()))
            return false;
        if (node.kind == Kind::Call && limitsTime(code::pathOf(node.children[0])))
            return true;
        const Tree* user = m_file.parentOf(node);
        if ((node.kind == Kind::Name || node.kind == Kind::Member) && user->kind == Kind::Call &&
            &node != &user->children[0])
            return namesTimeout(node.text) && !m_survey.isQuiet(*user) &&
                   !m_survey.isSleep(*user) && user->children[0].text != u"clearTimeout" &&
                   m_survey.targetsOf(*user).empty();
        if (nameOfTimeout(node).isEmpty())
            return false;
        const Tree& value = node.children.back();
        return value.kind != Kind::Null && value.text != u"infinity" &&
               (value.kind != Kind::Function || node.kind == Kind::Call) &&
               !(node.kind == Kind::Assign && m_survey.isSleep(node.children[1]));
    }

    void follow(const Tree& name, int depth)
    {
        static const QRegularExpression maker(R"(^[A-Z]|^new|^create|[cC]lient|[sS]ession|^build)");
        const Tree* user = m_file.parentOf(name);
        for (const Tree* function : m_survey.targetsOf(&calleeOf(*user) == &name ? *user : name)) {
            if (!contains(*function, m_cycle) && !m_survey.traitsOf(*function).loops)
                look(function->children[1], depth + 1);
        }
        const Tree* value = m_file.definitionOf(name);
        if (!value || value->kind == Kind::Function || value->kind == Kind::Class)
            return lookAtSetUp(name);
        const bool isMade =
            value->kind == Kind::Object || value->kind == Kind::Name ||
            (value->kind == Kind::Call && value->children[0].text.contains(maker) &&
             !limitsTime(code::pathOf(value->children[0])) &&
             (m_file.language().id != u"go" || value->children[0].text.startsWith("New")));
        if (isMade || contains(m_cycle, *value))
            look(*value, depth + 1);
        lookAtSetUp(name);
    }

    /// `options.timeout = 5` and `socket.settimeout(5)`, earlier in the function that uses `name`.
    void lookAtSetUp(const Tree& name)
    {
        const Tree* function = m_file.enclosing(name, Kind::Function);
        if (!function || m_file.isSelf(name))
            return;
        if (!m_setUps.contains(function)) {
            SourceFile::Nodes nodes = code::nodesOf(*function);
            m_survey.spend(std::ssize(nodes) / 8);
            std::erase_if(nodes, [](const Tree* each) {
                return each->kind == Kind::Keyword || nameOfTimeout(*each).isEmpty() ||
                       each->children[0].kind != Kind::Member;
            });
            m_setUps[function] = nodes;
        }
        for (const Tree* each : m_setUps.value(function)) {
            if (each->range.end() <= name.range.start &&
                !m_file.definitionsNamed(bareName(name.text)).empty() &&
                code::pathOf(each->children[0].children[0]) == code::pathOf(name))
                look(*each);
        }
    }

    CodeSurvey& m_survey;
    const SourceFile& m_file;
    const Tree& m_cycle;
    SourceFile::Nodes m_found;
    QSet<const Tree*> m_seen;
    QHash<const Tree*, SourceFile::Nodes> m_setUps;
};

} // namespace

std::optional<double> CycleReader::secondsIn(const Tree& mention)
{
    const QString name = nameOfTimeout(mention);
    std::span<const Tree> values = mention.kind == Kind::Call ? argumentsOf(mention)
                                   : mention.kind == Kind::Assign
                                       ? std::span(mention.children).subspan(1, 1)
                                       : std::span(mention.children);
    if (!isPlainTimeout(name) &&
        !(mention.kind == Kind::Call && limitsTime(code::pathOf(mention.children[0]))))
        return {};
    // `timeout=ClientTimeout(total=5)`
    if (values.size() == 1 && m_file.resolved(values[0]).kind == Kind::Call &&
        !nameOfTimeout(m_file.resolved(values[0])).isEmpty())
        values = argumentsOf(m_file.resolved(values[0]));
    std::vector<std::pair<const Tree*, Value>> numbers;
    for (const Tree& each : values) {
        const Symbol value = m_machine.valueOf(each, m_before.variables);
        if (value.isScalar() && !value.isTruth())
            numbers.emplace_back(&each, value.value);
    }
    const bool hasUnit =
        numbers.size() == 2 && numbers[1].second.isTime && !numbers[0].second.isTime;
    if ((numbers.size() != 1 && !hasUnit) || !numbers[0].second.term.isConstant() ||
        m_file.textOf(*numbers[0].first).contains("Unit."))
        return {};
    const Value& amount = numbers[0].second;
    addProvenance(m_machine, amount.term.text, m_evidence, m_remarks);
    if (hasUnit || amount.isTime)
        return amount.term.low * (hasUnit ? numbers[1].second.term.low : 1);
    QString unit = code::unitInName(name);
    if (unit.isEmpty())
        unit = code::unitInName(code::pathOf(*numbers[0].first));
    if (unit.isEmpty())
        unit = likelyUnit(amount.term.low, m_draft.language());
    return unit.isEmpty() ? std::nullopt
                          : std::optional(amount.term.low * (unit == u"ms" ? 1e-3 : 1));
}

void CycleReader::findTimeout(Policy& policy, const std::vector<Failure>& failures)
{
    TimeoutSearch search(m_survey, *m_cycle.node);
    std::vector<const Tree*> others;
    for (const Failure& failure : failures) {
        for (const TurnEvent& event : failure.world->paths[0].events) {
            if (event.is != TurnEvent::Is::Attempt || event.node->kind == Kind::Function)
                continue;
            if (event.key == failure.operation) {
                search.look(*event.node);
                break;
            }
            others.push_back(event.node);
        }
    }
    std::vector<std::optional<double>> lengths;
    for (const Tree* mention : search.found()) {
        if (const std::optional<double> seconds = secondsIn(*mention); seconds != 0)
            lengths.push_back(seconds);
    }
    if (!lengths.empty() && lengths[0] > 0 &&
        std::ranges::count(lengths, lengths[0]) == std::ssize(lengths)) {
        policy.timeout = lengths[0];
        m_evidence << m_file.lineOf(*search.found()[0]);
        return;
    }
    // A timeout on an earlier call of the turn bounds only a part of the attempt.
    const std::size_t known = search.found().size();
    for (const Tree* call : others)
        search.look(*call);
    if (!lengths.empty() || search.found().size() > known)
        m_remarks << unclearTimeout(m_file.lineOf(*search.found().back()));
}

Remark unclearTimeout(int line)
{
    return {"not-modelled",
            Tr::tr("Its attempts have a timeout whose length is not clear from this file."), line};
}

} // namespace retryscope::loops
