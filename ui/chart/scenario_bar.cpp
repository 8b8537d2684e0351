#include "scenario_bar.h"

#include "core/base/tr.h"
#include "core/fleet/simulation.h"
#include "core/text/parse.h"
#include "ui/controls/message_label.h"
#include "ui/controls/value_field.h"
#include "ui/document/document.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace retryscope {
namespace {

using Input = View::Input;

/// How one part of the scenario is typed.
struct Setting {
    Input input;
    QString label;
    QString hint;
    int columns;
    QString (*text)(const Scenario&);
    Status (*read)(Scenario&, const QString&);
    QString placeholder = {}; ///< What an empty field means, where it may be empty.
};

template <typename Value, typename Parsed>
Status assign(Value& value, const Result<Parsed>& parsed)
{
    if (!parsed)
        return parsed.error();
    value = static_cast<Value>(*parsed);
    return done;
}

template <typename Value, typename Parsed>
Status assign(std::optional<Value>& value, const QString& text, const Result<Parsed>& parsed)
{
    value.reset();
    if (text.trimmed().isEmpty() || meansNone(text))
        return done;
    return assign(value.emplace(), parsed);
}

QString durationText(std::optional<double> seconds)
{
    return seconds ? exactDuration(*seconds) : QString();
}

QString contendersText(const Scenario& scenario)
{
    QStringList counts;
    for (const int count : scenario.contenders)
        counts << QString::number(count);
    return counts.join(", ");
}

QList<Setting> settings()
{
    return {
        {Input::Clients, Tr::tr("Clients"), Tr::tr("How many clients fail at the same instant."), 9,
         [](const Scenario& s) { return formatCount(s.clients); },
         [](Scenario& s, const QString& text) {
             return assign(s.clients, parseWhole(text, 1, limits::clients));
         }},
        {Input::Outage, Tr::tr("Outage"),
         Tr::tr("How long the server is down. Its line on the chart can be dragged."), 10,
         [](const Scenario& s) { return durationText(s.outage); },
         [](Scenario& s, const QString& text) {
             return assign(s.outage, text, parseDuration(text));
         },
         Tr::tr("not set")},
        {Input::Bin, Tr::tr("Bin"),
         Tr::tr("The stretch of time over which retries are counted together."), 9,
         [](const Scenario& s) { return durationText(s.bin); },
         [](Scenario& s, const QString& text) { return assign(s.bin, text, parseDuration(text)); },
         Tr::tr("automatic")},
        {Input::Capacity, Tr::tr("Capacity"),
         Tr::tr("The calls that the server serves in each second."), 9,
         [](const Scenario& s) { return formatCount(static_cast<double>(s.capacity)); },
         [](Scenario& s, const QString& text) {
             return assign(s.capacity, parseWhole(text, 1, limits::callsInAll));
         }},
        {Input::Contenders, Tr::tr("Client counts"),
         Tr::tr("Each number of clients is simulated on its own."), 38, contendersText,
         [](Scenario& s, const QString& text) {
             return assign(s.contenders, parseClientCounts(text));
         }},
        {Input::NetworkDelay, Tr::tr("Network delay"),
         Tr::tr("The mean time of one trip to or from the server."), 10,
         [](const Scenario& s) { return exactDuration(s.networkDelay); },
         [](Scenario& s, const QString& text) {
             return assign(s.networkDelay, parseDuration(text));
         }},
        {Input::Runs, Tr::tr("Runs"), Tr::tr("How many simulations to average."), 9,
         [](const Scenario& s) { return s.runs ? formatCount(*s.runs) : QString(); },
         [](Scenario& s, const QString& text) {
             return assign(s.runs, text, parseWhole(text, 1, limits::runs));
         },
         Tr::tr("automatic")},
    };
}

} // namespace

ScenarioBar::ScenarioBar(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document)
{
    auto* message = new MessageLabel(MessageLabel::Tone::Error);
    auto* row = new QHBoxLayout;
    row->setSpacing(14);
    for (const Setting& setting : settings()) {
        const auto commit = [this, read = setting.read](const QString& text) {
            Workspace next = m_document.workspace();
            const Status status = read(next.scenario, text);
            if (status)
                m_document.edit(Tr::tr("Change scenario"), next);
            return status;
        };
        auto* field = new ValueField(setting.label, commit, message);
        field->setColumns(setting.columns);
        field->setPlaceholderText(setting.placeholder);
        // Only the long list gives way when there is too little room.
        field->setSizePolicy(setting.input == Input::Contenders ? QSizePolicy::Preferred
                                                                : QSizePolicy::Fixed,
                             QSizePolicy::Fixed);
        auto* label = new QLabel(setting.label);
        label->setBuddy(field);

        auto* group = new QWidget;
        group->setToolTip(setting.hint);
        auto* pair = new QHBoxLayout(group);
        pair->setContentsMargins({});
        pair->setSpacing(6);
        pair->addWidget(label);
        pair->addWidget(field);
        row->addWidget(group);
        m_fields.append({setting.input, group, field, setting.text});
    }
    row->addStretch(1);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 5, 8, 5);
    column->setSpacing(2);
    column->addLayout(row);
    column->addWidget(message);
    connect(&document, &Document::workspaceChanged, this, &ScenarioBar::showValues);
    showValues();
}

void ScenarioBar::setInputs(const QList<View::Input>& inputs)
{
    for (const Field& field : std::as_const(m_fields)) {
        field.field->revert();
        field.group->setVisible(inputs.contains(field.input));
    }
    setVisible(!inputs.isEmpty());
}

void ScenarioBar::showValues()
{
    for (const Field& field : std::as_const(m_fields))
        field.field->setValueText(field.text(m_document.workspace().scenario));
}

} // namespace retryscope
