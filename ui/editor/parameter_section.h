#pragma once

#include "ui/editor/editor_section.h"

#include <QHash>

namespace retryscope {

class KnobRow;

/// A row for each parameter and each declared counter, and one for a cap that could be added.
class ParameterSection : public EditorSection {
    Q_OBJECT

public:
    explicit ParameterSection(Document& document);

    void display(const Policy& policy) override;

private:
    KnobRow* rowForParameter(const QString& name);
    QWidget* rowForCounter(const QString& name);
    Status write(const Parameter& parameter, Document::Gesture gesture);
    void arrange(const QList<QWidget*>& rows);

    /// A row lasts as long as its name does, so an edit never takes away the widget that makes it.
    QHash<QString, KnobRow*> m_parameterRows;
    QHash<QString, QWidget*> m_counterRows;
    QList<QWidget*> m_rows;
};

} // namespace retryscope
