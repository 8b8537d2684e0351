#pragma once

#include <QTreeWidget>

namespace retryscope {

class Document;

/// One sentence for each visible policy: what it does, or why it cannot be computed.
class SummaryList : public QTreeWidget {
    Q_OBJECT

public:
    explicit SummaryList(Document& document, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow();
    void fill(QTreeWidgetItem& item, int entryIndex);
    void fit();

    Document& m_document;
};

} // namespace retryscope
