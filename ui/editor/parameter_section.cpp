#include "parameter_section.h"

#include "core/base/tr.h"
#include "core/policy/names.h"
#include "core/policy/recipe.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "core/text/parse.h"
#include "ui/controls/choice_box.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/editor/knob_row.h"
#include "ui/editor/suggested_value.h"
#include "ui/theme/icons.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;

constexpr int notACounter = -1;

/// The cap comes last, so that it stays in its place when it is added.
QList<Parameter> shownParameters(const Policy& policy)
{
    QList<Parameter> shown = policy.parameters;
    if (canAddCap(policy))
        shown << makeParameter("cap", Kind::Duration, infinity);
    std::ranges::stable_partition(shown, [](const Parameter& p) { return p.name != "cap"; });
    return shown;
}

/// Whether `parameter` has no use outside the formula. A library's setting may limit the retries.
bool isSpare(const Policy& policy, const Parameter& parameter)
{
    return policy.parameter(parameter.name) && !isLibraryParameter(policy, parameter.name);
}

/// Whether `parameter` serves only the library's other ways to wait, which an edited formula has
/// left.
bool isForVariant(const Policy& policy, const Parameter& parameter)
{
    const Policy origin = originOf(policy).policy;
    return origin.parameter(parameter.name) && !usedNames(origin).contains(parameter.name);
}

QString captionOf(const Parameter& parameter, bool isUnused)
{
    if (isUnused)
        return Tr::tr("Not used by the formula");
    QStringList facts;
    if (parameter.option != parameter.name)
        facts << parameter.option;
    if (!parameter.follows.isEmpty())
        facts << Tr::tr("%1 until you set it").arg(parameter.follows);
    facts.removeAll(QString());
    return facts.join(" · ");
}

/// The kind of a parameter that no library defines was a guess, which a typed unit corrects.
Result<Parameter> parseTyped(const Policy& policy, const Parameter& parameter, const QString& text)
{
    const Result<Parameter> typed = parseSetting(policy, parameter, text);
    const bool isGuess = !policy.code && !originOf(policy).policy.parameter(parameter.name);
    if (typed || !isGuess || parameter.kind == Kind::Switch || parameter.kind == Kind::List)
        return typed;
    if (const Result<double> number = parseNumber(text); number && parameter.kind == Kind::Whole)
        return makeParameter(parameter.name, Kind::Number, *number);
    if (const Result<double> seconds = parseDuration(text))
        return makeParameter(parameter.name, Kind::Duration, *seconds);
    return typed;
}

} // namespace

ParameterSection::ParameterSection(Document& document) : EditorSection(document)
{
    makeColumn(this)->setSpacing(4);
}

void ParameterSection::display(const Policy& policy)
{
    const QSet<QString> used = usedNames(policy);
    const QSet<QString> dormant = dormantParameters(policy);
    QList<QWidget*> rows;
    for (const Parameter& parameter : shownParameters(policy)) {
        const bool isUnused = !used.contains(parameter.name) && isSpare(policy, parameter);
        if (dormant.contains(parameter.name) || (isUnused && isForVariant(policy, parameter)))
            continue;
        KnobRow* row = rowForParameter(parameter.name);
        row->display(parameter, captionOf(parameter, isUnused));
        row->findChild<QToolButton*>()->setVisible(isUnused);
        rows << row;
    }
    for (const auto& [name, first] : policy.counters.toStdMap()) {
        if (policy.code || !used.contains(name))
            continue;
        rows << rowForCounter(name);
        rows.last()->findChild<ChoiceBox*>()->choose(first);
    }
    arrange(rows);
}

KnobRow* ParameterSection::rowForParameter(const QString& name)
{
    KnobRow*& row = m_parameterRows[name];
    if (row)
        return row;
    row = new KnobRow(
        document(),
        {.label = name,
         .write = std::bind_front(&ParameterSection::write, this),
         .parse = [this](const Parameter& parameter,
                         const QString& text) { return parseTyped(policy(), parameter, text); },
         .valueWhenOn = [this] { return suggestedCap(document()); }},
        this);
    auto* remove = new QToolButton;
    remove->setAutoRaise(true);
    remove->setIcon(themedIcon("remove"));
    remove->setAccessibleName(Tr::tr("Remove %1").arg(name));
    remove->setToolTip(plainToolTip(remove->accessibleName()));
    connect(remove, &QToolButton::clicked, this, [this, name] {
        document().editPolicy(Tr::tr("Remove %1").arg(name), withoutParameter(policy(), name));
    });
    row->addButton(remove);
    return row;
}

QWidget* ParameterSection::rowForCounter(const QString& name)
{
    QWidget*& row = m_counterRows[name];
    if (row)
        return row;
    row = new QWidget(this);
    auto* box = new ChoiceBox(name);
    box->addItem(Tr::tr("Counter from 0"), 0);
    box->addItem(Tr::tr("Counter from 1"), 1);
    box->addItem(Tr::tr("Make it a parameter"), notACounter);
    connect(box, &QComboBox::activated, this, [this, name, box] {
        const int first = box->currentData().toInt();
        document().editPolicy(Tr::tr("Change %1").arg(name),
                              first == notACounter ? withNewParameter(policy(), name)
                                                   : withCounter(policy(), name, first));
    });
    row->setLayout(makeRow(name, {box}));
    return row;
}

Status ParameterSection::write(const Parameter& parameter, Document::Gesture gesture)
{
    const bool addsCap = parameter.name == "cap" && canAddCap(policy());
    if (addsCap && parameter.isOff())
        return done;
    const Result<Policy> base = addsCap ? withCap(policy(), infinity) : policy();
    return applyEdit(document(), Tr::tr("Change %1").arg(parameter.name),
                     base ? setParameter(*base, parameter) : base, gesture);
}

void ParameterSection::arrange(const QList<QWidget*>& rows)
{
    if (rows == m_rows)
        return;
    for (QWidget* row : std::exchange(m_rows, rows)) {
        layout()->removeWidget(row);
        if (!rows.contains(row)) {
            row->hide();
            row->deleteLater();
        }
    }
    const auto isGone = [&](const auto& entry) { return !rows.contains(entry.value()); };
    m_parameterRows.removeIf(isGone);
    m_counterRows.removeIf(isGone);
    for (QWidget* row : rows) {
        layout()->addWidget(row);
        row->show();
    }
}

} // namespace retryscope
