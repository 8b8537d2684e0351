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

void NoticeList::applyFix(const Fix& fix)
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
            showWarnings(outcome.schedule->warnings);
    } else if (!m_showsOutcome) { // Otherwise they stay until the next ones, and do not flicker.
        showWarnings({});
    }
}

void NoticeList::showError(const Error& error)
{
    keepNotices(1);
    emit errorShown(error);
    m_notices[0]->display(error.message,
                          error.kind == Error::Kind::NoValue ? Tone::Warning : Tone::Error,
                          fixesFor(*m_document.currentPolicy(), error));
}

void NoticeList::showWarnings(const QList<Warning>& warnings)
{
    keepNotices(warnings.size());
    emit errorShown({});
    for (qsizetype i = 0; i < warnings.size(); ++i) {
        const Warning& warning = warnings[i];
        QList<Fix> fixes;
        if (warning.fixed)
            fixes << Fix{warning.fixLabel, *warning.fixed};
        m_notices[i]->display(warning.message, Tone::Warning, fixes);
    }
}

void NoticeList::keepNotices(qsizetype count)
{
    m_noticed = *m_document.currentPolicy();
    while (m_notices.size() < count) {
        m_notices << new Notice;
        add(m_notices.last());
        connect(m_notices.last(), &Notice::fixChosen, this, &NoticeList::applyFix);
    }
    for (qsizetype i = 0; i < m_notices.size(); ++i)
        m_notices[i]->setVisible(i < count);
}

} // namespace retryscope
