#pragma once

#include "core/policy/fixes.h"
#include "core/schedule/schedule.h"
#include "ui/editor/notice_stack.h"

namespace retryscope {

class Document;

/// The current policy's error or warnings, with their fixes.
class NoticeList : public NoticeStack {
    Q_OBJECT

public:
    explicit NoticeList(Document& document);

    void showNotices();

signals:
    /// The error now shown. Its message is empty if there is none.
    void errorShown(const retryscope::Error& error);

private:
    void applyFix(qsizetype index, const Fix& fix) override;
    void showError(const Error& error);
    void showOutcome(const QList<Warning>& warnings);

    Document& m_document;

    Policy m_noticed; ///< What the notices speak of, and their fixes start from.
    bool m_showsOutcome = false;
};

} // namespace retryscope
