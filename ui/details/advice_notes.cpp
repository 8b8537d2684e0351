#include "advice_notes.h"

#include "core/base/tr.h"
#include "ui/document/document.h"
#include "ui/editor/notice.h"

namespace retryscope {

AdviceNotes::AdviceNotes(Document& document) : m_document(document)
{
    setAccessibleName(Tr::tr("What does not fit"));
}

void AdviceNotes::display(const QList<Advice>& advice)
{
    m_advice = advice;
    QList<Warning> warnings;
    warnings.reserve(advice.size());
    for (const Advice& each : advice)
        warnings << each.warning;
    showWarnings(warnings);
}

void AdviceNotes::applyFix(qsizetype notice, const Fix& /*fix*/)
{
    // A copy, because the edit replaces the advice.
    const Advice advice = m_advice[notice];
    // A fix for an earlier state of the policy would take back the edits since.
    const qsizetype index = m_document.workspace().entries.indexOf(advice.entry);
    if (index < 0)
        return;
    m_document.setCurrent(static_cast<int>(index));
    m_document.editPolicy(advice.warning.fixLabel, *advice.warning.fixed);
    emit m_document.happened(Tr::tr("Done: %1.").arg(advice.warning.fixLabel));
}

} // namespace retryscope
