#pragma once

#include "core/schedule/schedule.h"
#include "ui/controls/foot_area.h"
#include "ui/editor/notice.h"

namespace retryscope {

/// Notices one below the other. Their widgets are kept, so that they do not flicker in a drag.
class NoticeStack : public FootArea {
    Q_OBJECT

protected:
    void showWarnings(const QList<Warning>& warnings);
    void showOnly(const QString& message, MessageLabel::Tone tone, const QList<Fix>& fixes);
    /// A fix of the notice at `index` was chosen.
    virtual void applyFix(qsizetype index, const Fix& fix) = 0;

private:
    /// Leaves exactly `count` notices in sight.
    void keepNotices(qsizetype count);

    QList<Notice*> m_notices;
};

} // namespace retryscope
