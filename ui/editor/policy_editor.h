#pragma once

#include "core/base/result.h"

#include <QWidget>

class QAction;
class QHBoxLayout;
class QLabel;

namespace retryscope {

class Document;
class EditorSection;
class ValueField;

/// Everything about the document's current policy that can be changed. What comes and goes, such as
/// a warning, is at its foot, so that the controls hold still.
class PolicyEditor : public QWidget {
    Q_OBJECT

public:
    explicit PolicyEditor(Document& document, QWidget* parent = nullptr);

    /// Adds a button beside the policy's name.
    void addButton(QAction* action);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;

private:
    Status rename(const QString& name);
    void display();

    Document& m_document;
    QWidget* m_content;
    QHBoxLayout* m_head;
    QLabel* m_swatch;
    ValueField* m_name;
    std::pair<int, bool> m_look{-1, false}; ///< The style and theme that the swatch is for.
    QList<EditorSection*> m_sections;
};

} // namespace retryscope
