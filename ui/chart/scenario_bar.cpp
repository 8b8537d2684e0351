#include "scenario_bar.h"

#include "core/base/tr.h"
#include "core/fleet/storm.h"
#include "ui/controls/choice_box.h"
#include "ui/controls/flow_layout.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/controls/value_field.h"
#include "ui/document/document.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QToolButton>

namespace retryscope {
namespace {

constexpr int mostUnfoldedFields = 8;

bool isSeldomChanged(const FieldSpec& setting)
{
    static const QStringList keys{"storm_clients", "duration",       "service_law", "fail_share",
                                  "retry_after",   "incident_start", "runs",        "seed"};
    return keys.contains(setting.key);
}

} // namespace

ScenarioBar::ScenarioBar(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_message(new MessageLabel(MessageLabel::Tone::Error)),
      m_more(new QToolButton)
{
    for (const Field<Scenario>& setting : scenarioFields()) {
        if (setting.key == QLatin1String("outage")) // It is typed among the goals.
            continue;
        m_controls << (setting.kind == FieldSpec::Kind::Switch   ? makeSwitch(setting)
                       : setting.kind == FieldSpec::Kind::Choice ? makeChoice(setting)
                                                                 : makeTyped(setting));
    }
    m_more->setText(Tr::tr("More"));
    m_more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_more->setAutoRaise(true);
    m_more->setIconSize({10, 10});
    connect(m_more, &QToolButton::clicked, this, [this] {
        m_isOpen = !m_isOpen;
        arrange();
    });

    auto* row = new FlowLayout;
    row->setContentsMargins({});
    for (const bool isSeldom : {false, true}) {
        for (const Control& control : std::as_const(m_controls)) {
            if (isSeldomChanged(*control.setting) == isSeldom)
                row->addWidget(control.group);
        }
        if (!isSeldom)
            row->addWidget(m_more);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 2, 0, 2);
    column->setSpacing(2);
    column->addLayout(row);
    column->addWidget(m_message);
    connect(&document, &Document::workspaceChanged, this, &ScenarioBar::showValues);
    showValues();
}

ScenarioBar::Control ScenarioBar::makeSwitch(const Field<Scenario>& setting)
{
    auto* box = new QCheckBox(Tr::tr(setting.label));
    box->setAccessibleName(box->text());
    box->setToolTip(plainToolTip(Tr::tr(setting.help)));
    box->setMinimumHeight(m_more->sizeHint().height());
    connect(box, &QCheckBox::clicked, this,
            [this, &setting](bool isOn) { change(setting, isOn ? 1.0 : 0.0); });
    return {&setting, box,
            [box](const FieldValue& value) { box->setChecked(value != FieldValue(0.0)); }};
}

ScenarioBar::Control ScenarioBar::makeChoice(const Field<Scenario>& setting)
{
    auto* box = new ChoiceBox(Tr::tr(setting.label));
    for (const FieldSpec::Choice& choice : setting.choices)
        box->addItem(Tr::tr(choice.label));
    connect(box, &QComboBox::activated, this,
            [this, &setting](int index) { change(setting, static_cast<double>(index)); });
    return {&setting, makeLabelled(box, plainToolTip(Tr::tr(setting.help))),
            [box](const FieldValue& value) {
                box->setCurrentIndex(static_cast<int>(std::get<double>(value)));
            }};
}

ScenarioBar::Control ScenarioBar::makeTyped(const Field<Scenario>& setting)
{
    const auto commit = [this, &setting](const QString& text) -> Status {
        const bool isCleared = setting.none && text.trimmed().isEmpty();
        const Result<FieldValue> value = setting.parse(isCleared ? setting.none : text);
        RETURN_IF_ERROR(value);
        change(setting, *value);
        return done;
    };
    auto* field = new ValueField(Tr::tr(setting.label), commit, m_message);
    const int usual = setting.kind == FieldSpec::Kind::Counts  ? 36
                      : setting.kind == FieldSpec::Kind::Share ? 4
                                                               : 6;
    field->setColumns(std::max(usual, static_cast<int>(qstrlen(setting.none))));
    field->setPlaceholderText(setting.none ? Tr::tr(setting.none) : QString());
    return {&setting, makeLabelled(field, plainToolTip(Tr::tr(setting.help))),
            [field, &setting](const FieldValue& value) {
                field->setValueText(value == FieldValue(infinity) ? QString()
                                                                  : setting.text(value));
            }};
}

void ScenarioBar::change(const Field<Scenario>& setting, const FieldValue& value)
{
    Workspace next = m_document.workspace();
    setting.set(next.scenario, value);
    m_document.edit(Tr::tr("Change scenario"), next);
}

void ScenarioBar::setInputs(const QStringList& inputs)
{
    for (ValueField* field : findChildren<ValueField*>())
        field->revert();
    m_inputs = inputs;
    arrange();
    setVisible(std::ranges::any_of(
        m_controls, [&](const Control& control) { return inputs.contains(control.setting->key); }));
}

void ScenarioBar::showValues()
{
    const Scenario& scenario = m_document.workspace().scenario;
    bool hasUnusual = false;
    for (const Control& control : std::as_const(m_controls)) {
        control.show(control.setting->get(scenario));
        hasUnusual |= isSeldomChanged(*control.setting) && !control.setting->isDefault(scenario);
    }
    m_isOpen |= !std::exchange(m_hasUnusual, hasUnusual) && hasUnusual;
    arrange();
}

void ScenarioBar::arrange()
{
    const QStringList inputs =
        m_inputs.contains("incident") ? stormInputs(m_document.workspace().scenario) : m_inputs;
    const bool folds = inputs.size() > mostUnfoldedFields;
    m_more->setVisible(folds);
    m_more->setArrowType(m_isOpen ? Qt::DownArrow : Qt::RightArrow);
    for (const Control& control : std::as_const(m_controls)) {
        const bool isFolded = folds && !m_isOpen && isSeldomChanged(*control.setting);
        control.group->setVisible(inputs.contains(control.setting->key) && !isFolded);
    }
}

} // namespace retryscope
