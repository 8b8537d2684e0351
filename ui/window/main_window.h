#pragma once

#include <QMainWindow>

class QDockWidget;
class QSplitter;

namespace retryscope {

class ChartPane;
class FileCommands;
class PolicyList;
class Session;
class TablePane;

/// Arranges the panes around one session. It holds no work of its own, so it can be replaced by
/// another at any time.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Session& session);
    ~MainWindow() override;

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] FileCommands& files() const { return *m_files; }
    [[nodiscard]] PolicyList& policies() const { return *m_policies; }
    [[nodiscard]] ChartPane& chart() const { return *m_chart; }
    [[nodiscard]] TablePane& table() const { return *m_table; }
    [[nodiscard]] QAction* oddsAction() const;

    void resetLayout();

signals:
    /// A passing remark for the tool bar.
    void notice(const QString& message);
    void newWindowRequested();
    void quitRequested();
    /// The preferred language has changed.
    void languageChosen();

protected:
    bool event(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void arrangePanes();
    QSplitter* split(const QString& name, Qt::Orientation orientation, QWidget* first,
                     QWidget* second);
    void restoreLayout();
    void rememberLayout();
    void showTitle();

    Session& m_session;
    FileCommands* m_files;
    PolicyList* m_policies;
    ChartPane* m_chart;
    TablePane* m_table;
    QDockWidget* m_odds;
    QSplitter* m_columns = nullptr;
    QSplitter* m_left = nullptr;
    QSplitter* m_right = nullptr;
};

} // namespace retryscope
