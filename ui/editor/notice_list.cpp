#include "notice_list.h"

#include "core/presets/settings.h"
#include "ui/document/document.h"
#include "ui/editor/notice.h"

namespace retryscope {
namespace {

using Tone = MessageLabel::Tone;

/// What can be known to be wrong without waiting for a schedule.
std::optional<Error> evidentError(const Policy& policy)
{
    RETURN_IF_ERROR(checkSupported(policy));
    const Result<Program> program = compile(policy);
    return program ? std::nullopt : std::optional(program.error());
}

} // namespace

NoticeList::NoticeList(Document& document) : m_document(document)
{
    setBackgroundRole(QPalette::Base);
    connect(&document, &Document::outcomesChanged, this, &NoticeList::showNotices);
    connect(&document, &Document::workspaceChanged, this, &NoticeList::showNotices);
    connect(&document, &Document::currentChanged, this, [this] {
        m_showsOutcome = false;
        showNotices();
    });
}

void NoticeList::applyFix(qsizetype /*index*/, const Fix& fix)
{
    // A fix for an earlier state of the policy would take back the edits since.
    if (*m_document.currentPolicy() != m_noticed)
        return;

    m_document.editPolicy(fix.label, fix.policy);
}

void NoticeList::showNotices()
{
    if (!m_document.currentPolicy())
        return;

    if (const std::optional<Error> error = evidentError(*m_document.currentPolicy())) {
        m_showsOutcome = false;
        showError(*error);
    } else if (!m_document.isComputing()) {
        m_showsOutcome = true;
        const Document::Outcome& outcome = m_document.outcome(m_document.current());
        if (outcome.error)
            showError(*outcome.error);
        else
            showOutcome(outcome.schedule->warnings);
        // The last outcome's notices stay while the next is computed, so that they do not flicker.
    } else if (!m_showsOutcome) {
        showOutcome({});
    }
}

void NoticeList::showError(const Error& error)
{
    m_noticed = *m_document.currentPolicy();
    emit errorShown(error);
    showOnly(error.message, error.kind == Error::Kind::NoValue ? Tone::Warning : Tone::Error,
             fixesFor(*m_document.currentPolicy(), error));
}

void NoticeList::showOutcome(const QList<Warning>& warnings)
{
    m_noticed = *m_document.currentPolicy();
    emit errorShown({});
    showWarnings(warnings);
}

} // namespace retryscope
