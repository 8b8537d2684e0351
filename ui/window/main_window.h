#pragma once

#include <QMainWindow>

class QSplitter;

namespace retryscope {

class AnswerPane;
class FileCommands;
class PolicyCommands;
class Session;

/// Arranges the panes around one session. It holds no work of its own, so it can be replaced by
/// another at any time.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Session& session);

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] FileCommands& files() const { return *m_files; }
    [[nodiscard]] PolicyCommands& policies() const { return *m_policies; }
    [[nodiscard]] AnswerPane& answers() const { return *m_answers; }
    [[nodiscard]] QAction* scanAction() const { return m_scan; }

    void resetLayout();

signals:
    void newWindowRequested();
    void quitRequested();
    /// The preferred language has changed.
    void languageChosen();

protected:
    bool event(QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void arrangePanes();

    void restoreLayout();
    void rememberLayout();
    void showTitle();

    Session& m_session;
    FileCommands* m_files;
    PolicyCommands* m_policies;
    AnswerPane* m_answers;
    QAction* m_scan;
    QSplitter* m_columns;
};

} // namespace retryscope
