#pragma once

#include "ui/editor/editor_section.h"

class QCheckBox;
class QToolButton;

namespace retryscope {

class KnobRow;

/// What ends a run: the retries or attempts, and under "More" the attempt time, the deadline and
/// the chance of success.
class LimitsSection : public EditorSection {
    Q_OBJECT

public:
    explicit LimitsSection(Document& document);

    void display(const Policy& policy) override;

private:
    void openMore(bool open);
    void setUnlimited(bool unlimited);

    KnobRow* m_retries;
    KnobRow* m_attempts;
    QCheckBox* m_unlimited;
    KnobRow* m_rows;
    QToolButton* m_more;
    KnobRow* m_attemptTime;
    KnobRow* m_deadline;
    KnobRow* m_success;
    int m_lastRetries = defaultRows;
    bool m_hasMore = false;
};

} // namespace retryscope
