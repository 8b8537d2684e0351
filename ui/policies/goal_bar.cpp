#include "goal_bar.h"

#include "core/base/tr.h"
#include "core/text/format.h"
#include "core/text/parse.h"
#include "ui/controls/flow_layout.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/controls/value_field.h"
#include "ui/document/document.h"
#include "ui/theme/icons.h"

#include <QAction>

namespace retryscope {

GoalBar::GoalBar(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document),
      m_confidenceField(new ValueField(
          Tr::tr("Share of runs"), [this](const QString& text) { return setConfidence(text); })),
      m_unfold(new QAction(themedIcon("goal"), Tr::tr("More &Goals"), this))
{
    auto* row = new FlowLayout(this);
    row->setContentsMargins({});
    for (const FieldSpec& spec : goalFields()) {
        const auto kind = static_cast<Goal::Kind>(m_fields.size());
        auto* field = m_fields.emplace_back(new ValueField(
            Tr::tr(spec.label), [this, kind](const QString& text) { return setGoal(kind, text); }));
        field->setColumns(kind == Goal::Kind::MaxCalls ? 4 : 8);
        field->setPlaceholderText(kind == Goal::Kind::Outlast ? Tr::tr("e.g. 3 d") : QString());
        QWidget* control = makeLabelled(field, plainToolTip(Tr::tr(spec.help)));
        if (kind == Goal::Kind::Outlast)
            m_outage = control;
        else
            row->addWidget(control);
    }
    m_confidenceField->setColumns(6);
    row->addWidget(
        makeLabelled(m_confidenceField, Tr::tr("The share of runs that must meet the goal.")));

    hide();
    m_unfold->setCheckable(true);
    m_unfold->setShortcut(Qt::Key_F9);
    m_unfold->setIconText(Tr::tr("More goals"));
    connect(m_unfold, &QAction::toggled, this, &QWidget::setVisible);
    connect(&document, &Document::workspaceChanged, this, &GoalBar::follow);
    follow();
}

Status GoalBar::setGoal(Goal::Kind kind, const QString& text)
{
    const Result<FieldValue> value = text.trimmed().isEmpty() || meansNone(text)
                                         ? FieldValue(infinity)
                                         : goalField(kind).parse(text);
    RETURN_IF_ERROR(value);
    m_document.edit(
        Tr::tr("Change goal"),
        withGoal(m_document.workspace(), {kind, std::get<double>(*value), m_confidence}));
    return done;
}

Status GoalBar::setConfidence(const QString& text)
{
    const Result<double> share = parseProbability(text);
    if (!share || *share == 0)
        return share ? Error{Tr::tr("The confidence must be above 0 and at most 1.")}
                     : share.error();
    m_confidence = *share;
    Workspace next = m_document.workspace();
    for (Entry& entry : next.entries) {
        for (Goal& goal : entry.goals)
            goal.confidence = *share;
    }
    m_document.edit(Tr::tr("Change goal"), next);
    follow();
    return done;
}

void GoalBar::follow()
{
    const Workspace& workspace = m_document.workspace();
    const QList<Goal> goals = goalsOf(workspace.entries);
    m_confidence = goals.isEmpty() ? m_confidence : goals.first().confidence;
    m_confidenceField->setValueText(formatNumber(m_confidence * 100) + u'%');
    for (int index = 0; index < m_fields.size(); ++index) {
        const auto kind = static_cast<Goal::Kind>(index);
        const auto goal = std::ranges::find(goals, kind, &Goal::kind);
        const double outage =
            kind == Goal::Kind::Outlast ? workspace.scenario.outage.value_or(infinity) : infinity;
        const double value = goal != goals.end() ? goal->value : outage;
        m_fields[index]->setValueText(value < infinity ? goalField(kind).text(value) : QString());
    }
}

} // namespace retryscope
