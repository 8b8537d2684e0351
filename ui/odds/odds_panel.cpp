#include "odds_panel.h"

#include "core/base/tr.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/odds/distribution_section.h"
#include "ui/odds/outage_section.h"
#include "ui/odds/run_section.h"
#include "ui/odds/solver_section.h"

#include <QVBoxLayout>

namespace retryscope {

OddsPanel::OddsPanel(Document& document, QWidget* parent)
    : QScrollArea(parent), m_document(document), m_subject(new MessageLabel),
      m_sections(new QWidget)
{
    QVBoxLayout* sections = makeColumn(m_sections);
    sections->setSpacing(fontMetrics().height());
    sections->addWidget(new OutageSection(document));
    sections->addWidget(new SolverSection(document));
    sections->addWidget(new DistributionSection(document));
    sections->addWidget(new RunSection(document));
    QVBoxLayout* column = makeScrollingColumn(this);
    column->addWidget(m_subject);
    column->addWidget(m_sections);
    orderTabs(*m_sections);

    connect(&document, &Document::outcomesChanged, this, &OddsPanel::showSubject);
    connect(&document, &Document::currentChanged, this, &OddsPanel::showSubject);
    showSubject();
}

QSize OddsPanel::sizeHint() const
{
    return {labelWidth(*this) * 7 / 2, fontMetrics().height() * 36};
}

QSize OddsPanel::minimumSizeHint() const
{
    return {labelWidth(*this) * 7 / 2, fontMetrics().height() * 8};
}

void OddsPanel::showSubject()
{
    const Policy* policy = m_document.currentPolicy();
    const bool isBroken = policy && m_document.outcome(m_document.current()).error;
    m_sections->setVisible(policy);
    m_sections->setEnabled(!isBroken);
    if (!policy)
        m_subject->setMessage(Tr::tr("Add a policy to see its odds."), MessageLabel::Tone::Quiet);
    else if (isBroken)
        m_subject->setMessage(Tr::tr("Mend “%1” to see its odds.").arg(policy->name),
                              MessageLabel::Tone::Warning);
    else
        m_subject->setMessage(policy->name, MessageLabel::Tone::Quiet);
}

} // namespace retryscope
