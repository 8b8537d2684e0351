#pragma once

#include "core/policy/policy.h"

#include <QWidget>

class QListView;
class QToolBar;

namespace retryscope {

class Document;
class PolicyListModel;

/// The document's policies, under the buttons that add, arrange and remove them. Its `actions()`
/// are all of those commands, with separators between them.
class PolicyList : public QWidget {
    Q_OBJECT

public:
    explicit PolicyList(Document& document, QWidget* parent = nullptr);

    /// Offers `code` for translation, and adds the policy that comes of it.
    void addFromCode(const QString& code);

signals:
    /// Something happened that the list does not show.
    void notice(const QString& message);

private:
    void createActions();
    QAction* addPolicyAction(const QString& text, const QKeySequence& keys,
                             const std::function<void()>& run);
    void addSeparator();
    void follow();

    void add(const std::optional<Policy>& policy);
    void rename();
    void remove();
    void keepAsPreset();
    void copySettings();

    Document& m_document;
    PolicyListModel* m_model;
    QListView* m_view;
    QToolBar* m_buttons;
    QList<QAction*> m_needPolicy;
    QAction* m_shown = nullptr;
    QAction* m_up = nullptr;
    QAction* m_down = nullptr;
};

} // namespace retryscope
