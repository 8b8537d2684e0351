#pragma once

#include "core/base/result.h"

#include <QWidget>

namespace retryscope {

class Document;
class ValueField;

/// The time zone and the time of the first failure. In sight only while the table shows clock
/// times.
class ClockBar : public QWidget {
public:
    ClockBar(Document& document, QWidget* parent);

private:
    void follow();
    Status setZone(const QString& text);
    Status setTime(const QString& text);
    void setFirstFailure(const QDateTime& time);
    [[nodiscard]] QDateTime firstFailure() const;

    Document& m_document;
    ValueField* m_zone;
    ValueField* m_time;
};

} // namespace retryscope
