#pragma once

#include <QScrollArea>

namespace retryscope {

class Document;
class EditorSection;
class MessageLabel;

/// Everything about the document's current policy that can be changed, but for its name.
class PolicyEditor : public QScrollArea {
    Q_OBJECT

public:
    explicit PolicyEditor(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool focusNextPrevChild(bool next) override;

private:
    void display();

    Document& m_document;
    QWidget* m_form;
    MessageLabel* m_emptyHint;
    QList<EditorSection*> m_sections;
};

} // namespace retryscope
