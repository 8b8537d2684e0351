#include "main_window.h"

#include "core/base/tr.h"
#include "ui/chart/chart_pane.h"
#include "ui/controls/layout.h"
#include "ui/editor/policy_editor.h"
#include "ui/policies/policy_commands.h"
#include "ui/policies/scorecard.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/window/answer_pane.h"
#include "ui/window/empty_pane.h"
#include "ui/window/file_commands.h"
#include "ui/window/menus.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QUndoStack>

namespace retryscope {
namespace {

constexpr QSize firstSize{1400, 850};
constexpr int editorWidth = 344;

} // namespace

MainWindow::MainWindow(Session& session)
    : m_session(session), m_files(new FileCommands(session, this)),
      m_policies(new PolicyCommands(session.document(), this)),
      m_answers(new AnswerPane(session.document(), this)),
      m_scan(new QAction(themedIcon("scan"), Tr::tr("Scan a &Folder…"), this)),
      m_columns(new QSplitter(this))
{
    m_scan->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
    m_scan->setIconText(Tr::tr("Scan"));
    connect(m_scan, &QAction::triggered, m_files, &FileCommands::chooseFolder);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    arrangePanes();
    addMenus(*this);
    restoreLayout();
    showTitle();
    // The focus starts on the scorecard, where a stray key press changes nothing.
    m_answers->scorecard().setFocus();

    connect(m_policies, &PolicyCommands::renameRequested, &m_answers->scorecard(),
            &Scorecard::renameCurrent);
    // Queued, so that the source of a drag is not kept waiting while the dialog is open.
    connect(m_files, &FileCommands::codeReceived, m_policies, &PolicyCommands::addFromCode,
            Qt::QueuedConnection);
    connect(&session, &Session::keepingFailed, this, [this](const QString& message) {
        emit m_session.document().happened(
            Tr::tr("Unsaved work would not survive a crash. %1").arg(message));
    });
    connect(&session, &Session::pathChanged, this, &MainWindow::showTitle);
    connect(session.document().undoStack(), &QUndoStack::cleanChanged, this,
            &MainWindow::showTitle);
}

void MainWindow::arrangePanes()
{
    Document& document = m_session.document();
    auto* editor = new PolicyEditor(document);
    editor->addButton(m_policies->duplicateAction());
    editor->addButton(m_policies->removeAction());
    m_answers->scorecard().addActions(m_policies->actions());
    m_answers->scorecard().setContextMenuPolicy(Qt::ActionsContextMenu);
    m_columns->addWidget(editor);
    m_columns->addWidget(m_answers);
    m_columns->setStretchFactor(1, 1);
    m_columns->setChildrenCollapsible(false);
    connect(m_columns, &QSplitter::splitterMoved, this, &MainWindow::rememberLayout);

    const QList<QAction*> ways = m_policies->waysIn();
    auto* pages = new QStackedWidget;
    pages->addWidget(m_columns);
    pages->addWidget(makeEmptyPane(
        {{ways[0], Tr::tr("Sidekiq, Celery, gRPC, Polly and many more, with their real defaults.")},
         {ways[1], Tr::tr("Paste a retry loop, a library call or a config.")},
         {m_scan, Tr::tr("Find every policy in a repository. You can also drop one here.")},
         {ways[2], Tr::tr("Design a schedule of your own.")}}));
    const auto follow = [pages, &document] {
        pages->setCurrentIndex(document.workspace().entries.isEmpty() ? 1 : 0);
    };
    connect(&document, &Document::workspaceChanged, pages, follow);
    follow();
    setCentralWidget(pages);
}

void MainWindow::resetLayout()
{
    m_columns->setSizes({editorWidth, 1});
    m_answers->chart().resetShares();
    rememberLayout();
}

void MainWindow::restoreLayout()
{
    const QJsonObject layout = m_session.layout();
    const auto saved = [&](const QString& key) {
        return QByteArray::fromBase64(layout[key].toString().toLatin1());
    };
    if (!restoreGeometry(saved("geometry"))) {
        const QSize room = screen()->availableSize();
        resize(firstSize.boundedTo(room));
        // The frame's size is not known yet, and Wayland does not tell what its panels take.
        constexpr int frame = 80;
        if (width() > room.width() - frame || height() > room.height() - frame)
            setWindowState(Qt::WindowMaximized);
    }
    resetLayout();
    m_columns->restoreState(saved("columns"));
}

void MainWindow::rememberLayout()
{
    if (!isVisible())
        return;
    const auto text = [](const QByteArray& state) { return QString::fromLatin1(state.toBase64()); };
    m_session.setLayout(
        {{"geometry", text(saveGeometry())}, {"columns", text(m_columns->saveState())}});
}

void MainWindow::showTitle()
{
    // Qt shows a doubled [*] as it is, and a single one as the mark of unsaved work.
    setWindowTitle(m_files->title().replace("[*]", "[*][*]") + "[*] — retryscope");
    setWindowModified(m_session.document().isModified());
}

bool MainWindow::event(QEvent* event)
{
    const bool handled = QMainWindow::event(event);
    if (event->type() == QEvent::Move || event->type() == QEvent::Resize)
        rememberLayout();
    return handled;
}

bool MainWindow::focusNextPrevChild(bool next)
{
    orderTabs(*this);
    return QMainWindow::focusNextPrevChild(next);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // Always a copy: accepting a move would let a file manager or an editor delete the original.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!event->source() &&
                       (event->mimeData()->hasUrls() || event->mimeData()->hasText()));
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_files->receive(*event->mimeData());
}

} // namespace retryscope
