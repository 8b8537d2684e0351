#pragma once

#include <QScrollArea>

namespace retryscope {

class Document;
class MessageLabel;

/// Questions about the document's current policy: an outage, the solver, the selected retry's
/// distribution and one run. It computes off the GUI thread, and only while it is in sight.
class OddsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit OddsPanel(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

private:
    void showSubject();

    Document& m_document;
    MessageLabel* m_subject;
    QWidget* m_sections;
};

} // namespace retryscope
