#pragma once

#include <QHeaderView>

namespace retryscope {

/// A header of two lines for a ScheduleModel: each policy's swatch and name, over its columns.
class PolicyHeader : public QHeaderView {
public:
    explicit PolicyHeader(QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;

private:
    [[nodiscard]] QVariant heading(int section, int role) const;
    [[nodiscard]] int lineHeight() const;
    /// The part in sight of the upper line, over all columns of the policy that has `section`.
    [[nodiscard]] QRect policyBox(int section) const;
    void paintPolicy(QPainter& painter, int section) const;
    void paintBox(QPainter& painter, const QRect& box, const QString& title) const;
};

} // namespace retryscope
