#include "menus.h"

#include "core/base/tr.h"
#include "core/workspace/examples.h"
#include "ui/chart/chart_pane.h"
#include "ui/controls/layout.h"
#include "ui/policies/policy_commands.h"
#include "ui/session/preferences.h"
#include "ui/session/session.h"
#include "ui/table/table_pane.h"
#include "ui/theme/icons.h"
#include "ui/window/answer_pane.h"
#include "ui/window/file_commands.h"
#include "ui/window/help.h"
#include "ui/window/main_window.h"
#include "ui/window/notice_label.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenuBar>
#include <QMimeData>
#include <QToolBar>
#include <QUndoStack>

namespace retryscope {
namespace {

void addButton(QToolBar& bar, QAction* action, const QString& icon, const QString& label)
{
    action->setIcon(themedIcon(icon));
    action->setIconText(label);
    bar.addAction(action);
}

void fillRecent(QMenu& menu, FileCommands& files)
{
    menu.clear();
    const QStringList paths = preferences::recentFiles();
    for (const QString& path : paths) {
        menu.addAction(buttonText(QDir::toNativeSeparators(path)), &files,
                       [&files, path] { files.open({path}); });
    }
    menu.addSeparator();
    menu.addAction(Tr::tr("&Clear List"), &preferences::clearRecentFiles)
        ->setEnabled(!paths.isEmpty());
}

void addFileMenu(MainWindow& window, QToolBar& bar)
{
    FileCommands* files = &window.files();
    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&File"));
    menu->addAction(Tr::tr("&New"), QKeySequence::New, files, &FileCommands::startAfresh);
    menu->addAction(Tr::tr("New &Window"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, &window,
                    &MainWindow::newWindowRequested);
    QAction* open =
        menu->addAction(Tr::tr("&Open…"), QKeySequence::Open, files, &FileCommands::chooseAndOpen);
    menu->addAction(window.scanAction());
    QMenu* recent = menu->addMenu(Tr::tr("Open &Recent"));
    QObject::connect(recent, &QMenu::aboutToShow, files, [=] { fillRecent(*recent, *files); });
    menu->addSeparator();
    QAction* save =
        menu->addAction(Tr::tr("&Save"), QKeySequence::Save, files, &FileCommands::save);
    menu->addAction(Tr::tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, files,
                    &FileCommands::saveAs);
    menu->addSeparator();
    menu->addActions(window.answers().chart().exportActions());
    menu->addActions(window.answers().table().exportActions());
    menu->addAction(Tr::tr("Save and Copy a Check for C&I"), files,
                    &FileCommands::copyCheckCommand);
    menu->addSeparator();
    menu->addAction(Tr::tr("Close Win&dow"), Qt::CTRL | Qt::Key_W, &window, &QWidget::close);
    menu->addAction(Tr::tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &MainWindow::quitRequested)
        ->setMenuRole(QAction::QuitRole);

    addButton(bar, open, "open", Tr::tr("Open"));
    addButton(bar, save, "save", Tr::tr("Save"));
    addButton(bar, window.answers().chart().exportActions().first(), "export",
              Tr::tr("Export Chart"));
    bar.addSeparator();
}

void addEditMenu(MainWindow& window, QToolBar& bar)
{
    const QUndoStack* history = window.session().document().undoStack();
    QAction* undo = history->createUndoAction(&window, Tr::tr("&Undo"));
    undo->setShortcuts(QKeySequence::Undo);
    QAction* redo = history->createRedoAction(&window, Tr::tr("&Redo"));
    redo->setShortcuts(QKeySequence::Redo);

    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&Edit"));
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addAction(window.answers().table().copyAction());
    menu->addAction(Tr::tr("&Paste Code or Config"), QKeySequence::Paste, &window, [&window] {
        if (const QMimeData* data = QApplication::clipboard()->mimeData())
            window.files().receive(*data);
    });

    addButton(bar, undo, "undo", Tr::tr("Undo"));
    addButton(bar, redo, "redo", Tr::tr("Redo"));
}

/// A submenu of alternatives, with a mark on the one that `current` gives.
template <typename Value>
void addChoices(QMenu* menu, const QList<std::pair<QString, Value>>& choices, Value (*current)(),
                const std::function<void(const Value&)>& choose)
{
    auto* group = new QActionGroup(menu);
    for (const auto& [text, value] : choices) {
        QAction* action = menu->addAction(text, menu, [choose, value = value] { choose(value); });
        action->setCheckable(true);
        group->addAction(action);
        QObject::connect(menu, &QMenu::aboutToShow, action,
                         [=, value = value] { action->setChecked(current() == value); });
    }
}

void addViewMenu(MainWindow& window)
{
    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&View"));
    menu->addMenu(Tr::tr("&Chart"))->addActions(window.answers().chart().viewActions());
    menu->addMenu(Tr::tr("&Table"))->addActions(window.answers().table().viewActions());
    menu->addActions(window.answers().viewActions());
    menu->addAction(Tr::tr("&Reset Layout"), &window, &MainWindow::resetLayout);
    menu->addSeparator();
    addChoices<Theme>(menu->addMenu(Tr::tr("T&heme")),
                      {{Tr::tr("&System"), Theme::System},
                       {Tr::tr("&Light"), Theme::Light},
                       {Tr::tr("&Dark"), Theme::Dark}},
                      preferences::theme, [](Theme theme) {
                          preferences::setTheme(theme);
                          applyTheme(theme);
                      });
    // Each language goes by its own name, for those who cannot read the current one.
    addChoices<QString>(menu->addMenu(Tr::tr("&Language")),
                        {{Tr::tr("&System"), {}}, {"&English", "en"}, {"日本語", "ja"}},
                        preferences::language, [&window](const QString& code) {
                            preferences::setLanguage(code);
                            emit window.languageChosen();
                        });
}

void addExamplesMenu(MainWindow& window)
{
    QMenu* menu = window.menuBar()->addMenu(Tr::tr("E&xamples"));
    for (const Example& example : examples()) {
        menu->addAction(buttonText(example.title), &window,
                        [&window, example] { window.files().openExample(example.path); });
    }
}

void addHelpMenu(MainWindow& window)
{
    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&Help"));
    menu->addAction(Tr::tr("&Formulas"), QKeySequence::HelpContents, &window,
                    [&window] { showFormulaHelp(&window); });
    menu->addSeparator();
    menu->addAction(Tr::tr("&About retryscope"), &window, [&window] { showAbout(&window); })
        ->setMenuRole(QAction::AboutRole);
    menu->addAction(Tr::tr("About &Qt"), &QApplication::aboutQt)->setMenuRole(QAction::AboutQtRole);
}

} // namespace

void addMenus(MainWindow& window)
{
    QToolBar* bar = window.addToolBar(Tr::tr("Tool bar"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* notice = new NoticeLabel(bar);
    QObject::connect(&window.session().document(), &Document::happened, notice,
                     &NoticeLabel::announce);

    bar->addActions(window.policies().waysIn());
    bar->addAction(window.scanAction());
    bar->addSeparator();
    addFileMenu(window, *bar);
    addEditMenu(window, *bar);
    bar->addWidget(notice);
    window.menuBar()->addMenu(Tr::tr("&Policy"))->addActions(window.policies().actions());
    addViewMenu(window);
    addExamplesMenu(window);
    addHelpMenu(window);
}

} // namespace retryscope
