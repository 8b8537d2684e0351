#pragma once

#include "core/analysis/histogram.h"
#include "ui/document/inquiry.h"
#include "ui/odds/odds_section.h"

namespace retryscope {

class HistogramView;
class MessageLabel;

/// When the selected retry starts, or the last one if none is selected.
class DistributionSection : public OddsSection {
    Q_OBJECT

public:
    explicit DistributionSection(Document& document);

protected:
    void ask(const Document::Outcome& outcome) override;
    void rest() override;

private:
    struct Question {
        Policy policy;
        int retry;
        int style;

        bool operator==(const Question&) const = default;
    };

    void showAnswer(const Question& question, const Result<Histogram>& histogram);

    HistogramView* m_picture;
    MessageLabel* m_caption;
    Inquiry<Question, Histogram> m_inquiry;
};

} // namespace retryscope
