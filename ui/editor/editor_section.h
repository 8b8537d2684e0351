#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace retryscope {

/// A part of the editor. It keeps no state of the policy's: it edits the document, and shows what
/// the document then holds.
class EditorSection : public QWidget {
    Q_OBJECT

public:
    explicit EditorSection(Document& document) : m_document(document) {}

    /// Updates the widgets in place from the current policy.
    virtual void display(const Policy& policy) = 0;

protected:
    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] const Policy& policy() const { return *m_document.currentPolicy(); }

private:
    Document& m_document;
};

/// Makes `next` the current policy, or passes its error on.
inline Status applyEdit(Document& document, const QString& label, const Result<Policy>& next,
                        Document::Gesture gesture = 0)
{
    RETURN_IF_ERROR(next);
    document.editPolicy(label, *next, gesture);
    return done;
}

} // namespace retryscope
