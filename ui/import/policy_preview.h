#pragma once

#include "core/schedule/schedule.h"
#include "ui/document/inquiry.h"

#include <QWidget>

namespace retryscope {

class FormulaField;
class MessageLabel;

/// A policy at a glance, before it is added: its formula, its summary and its first delays.
class PolicyPreview : public QWidget {
    Q_OBJECT

public:
    explicit PolicyPreview(QWidget* parent = nullptr);

    void display(const Policy& policy);

private:
    void showSchedule(const Policy& policy, const Result<Schedule>& schedule);

    FormulaField* m_formula;
    MessageLabel* m_summary;
    MessageLabel* m_delays;
    MessageLabel* m_warnings;
    Inquiry<Policy, Schedule> m_inquiry;
};

} // namespace retryscope
