#pragma once

#include "core/analysis/outage.h"
#include "ui/document/inquiry.h"
#include "ui/odds/odds_section.h"

namespace retryscope {

class KnobRow;
class MessageLabel;

/// How the policy fares in an outage of the length in the workspace's scenario.
class OutageSection : public OddsSection {
    Q_OBJECT

public:
    explicit OutageSection(Document& document);

protected:
    void ask(const Document::Outcome& outcome) override;
    void rest() override;

private:
    struct Question {
        Policy policy;
        double length;

        bool operator==(const Question&) const = default;
    };

    void showLength();
    void showAnswer(const Result<Outage>& outage);

    KnobRow* m_length;
    MessageLabel* m_chance;
    MessageLabel* m_lag;
    MessageLabel* m_spent;
    MessageLabel* m_message;
    Inquiry<Question, Outage> m_inquiry;
};

} // namespace retryscope
