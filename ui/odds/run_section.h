#pragma once

#include "ui/document/inquiry.h"
#include "ui/odds/odds_section.h"

class QPushButton;
class QTableView;

namespace retryscope {

class MessageLabel;
class RunLogModel;
class ValueField;

/// Rolls one run, which follows the edits to its policy, as a log here and on the chart.
class RunSection : public OddsSection {
    Q_OBJECT

public:
    explicit RunSection(Document& document);

protected:
    void ask(const Document::Outcome& outcome) override;
    void rest() override;

private:
    struct Question {
        Policy policy;
        quint64 seed;
        int unlimitedRows;

        bool operator==(const Question&) const = default;
    };

    void setSeed(std::optional<qint64> seed);
    Status commitSeed(const QString& text);
    void showRun(const Result<Run>& run);

    MessageLabel* m_summary;
    QPushButton* m_roll;
    ValueField* m_seedField;
    QPushButton* m_clear;
    RunLogModel* m_model;
    QTableView* m_log;
    std::optional<qint64> m_seed; ///< Nothing until a run is asked for.
    Inquiry<Question, Run> m_inquiry;
};

} // namespace retryscope
