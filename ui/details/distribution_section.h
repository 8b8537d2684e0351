#pragma once

#include "core/analysis/histogram.h"
#include "ui/details/detail_section.h"
#include "ui/document/inquiry.h"

namespace retryscope {

class HistogramView;
class MessageLabel;

/// When the selected retry starts. It is in sight while one is selected.
class DistributionSection : public DetailSection {
    Q_OBJECT

public:
    DistributionSection(Document& document, QWidget* parent);

protected:
    void ask(const Document::Outcome& outcome) override;
    void rest() override;

private:
    struct DistributionQuery {
        Policy policy;
        int retry;
        int style;

        bool operator==(const DistributionQuery&) const = default;
    };

    void showAnswer(const DistributionQuery& question, const Result<Histogram>& histogram);

    HistogramView* m_picture;
    MessageLabel* m_caption;
    Inquiry<DistributionQuery, Histogram> m_inquiry;
};

} // namespace retryscope
