#pragma once

#include "ui/details/detail_section.h"
#include "ui/document/inquiry.h"

class QPushButton;
class QTableView;

namespace retryscope {

class MessageLabel;
class RunLogModel;
class ValueField;

/// Rolls one run, which follows the edits to its policy, as a log here and on the chart.
class RunSection : public DetailSection {
    Q_OBJECT

public:
    RunSection(Document& document, QWidget* parent);

    /// The section shows itself once this is triggered.
    [[nodiscard]] QAction* rollAction() const { return m_roll; }

protected:
    void ask(const Document::Outcome& outcome) override;
    void rest() override;

private:
    struct RunQuery {
        Policy policy;
        quint64 seed;
        int unlimitedRows;
        std::optional<double> outage;

        bool operator==(const RunQuery&) const = default;
    };

    void setSeed(std::optional<qint64> seed);
    Status commitSeed(const QString& text);
    void showRun(const Result<Run>& run);

    MessageLabel* m_summary;
    QAction* m_roll;
    ValueField* m_seedField;
    QPushButton* m_clear;
    RunLogModel* m_model;
    QTableView* m_log;
    std::optional<qint64> m_seed; ///< Nothing until a run is asked for.
    Inquiry<RunQuery, Run> m_inquiry;
};

} // namespace retryscope
