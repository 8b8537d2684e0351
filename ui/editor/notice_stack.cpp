#include "notice_stack.h"

namespace retryscope {

void NoticeStack::showWarnings(const QList<Warning>& warnings)
{
    keepNotices(warnings.size());
    for (qsizetype i = 0; i < warnings.size(); ++i) {
        const Warning& warning = warnings[i];
        QList<Fix> fixes;
        if (warning.fixed)
            fixes << Fix{warning.fixLabel, *warning.fixed};
        m_notices[i]->display(warning.message, MessageLabel::Tone::Warning, fixes);
    }
}

void NoticeStack::showOnly(const QString& message, MessageLabel::Tone tone, const QList<Fix>& fixes)
{
    keepNotices(1);
    m_notices[0]->display(message, tone, fixes);
}

void NoticeStack::keepNotices(qsizetype count)
{
    while (m_notices.size() < count) {
        auto* notice = new Notice;
        connect(notice, &Notice::fixChosen, this,
                [this, index = m_notices.size()](const Fix& fix) { applyFix(index, fix); });
        add(m_notices.emplace_back(notice));
    }
    for (qsizetype i = 0; i < m_notices.size(); ++i)
        m_notices[i]->setVisible(i < count);
}

} // namespace retryscope
