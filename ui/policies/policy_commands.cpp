#include "policy_commands.h"

#include "core/base/tr.h"
#include "core/codegen/codegen.h"
#include "core/policy/recipe.h"
#include "core/presets/presets.h"
#include "ui/controls/prompts.h"
#include "ui/document/document.h"
#include "ui/import/code_dialog.h"
#include "ui/import/preset_picker.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace retryscope {

PolicyCommands::PolicyCommands(Document& document, QWidget* window)
    : QObject(window), m_document(document), m_window(window)
{
    addCommand(
        Tr::tr("Add from &Preset…"), Qt::CTRL | Qt::Key_T,
        [this] {
            if (const std::optional<Policy> policy = pickPreset(m_window))
                bring({*policy});
        },
        "add")
        ->setIconText(Tr::tr("Preset"));
    addCommand(
        Tr::tr("Add from &Code…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, [this] { addFromCode({}); },
        "code")
        ->setIconText(Tr::tr("Code"));
    addCommand(
        Tr::tr("Add a Blank &Formula"), {},
        [this] {
            bring({withGrowth({.name = Tr::tr("My policy"), .formula = "1"}, Growth::Exponential)});
        },
        "formula")
        ->setIconText(Tr::tr("Formula"));
    m_duplicate = addCommand(
        Tr::tr("&Duplicate"), Qt::CTRL | Qt::Key_D,
        [this] {
            Policy copy = *m_document.currentPolicy();
            copy.source.reset(); // Only one of the two is what that file holds.
            report(m_document.addPolicies({copy}), Tr::tr("Added a copy of “%1”.").arg(copy.name));
        },
        "duplicate");
    addSeparator();
    addCommand(Tr::tr("Re&name"), Qt::Key_F2, [this] { emit renameRequested(); });
    m_shown = addCommand(Tr::tr("&Visible"), Qt::CTRL | Qt::SHIFT | Qt::Key_H, [this] {
        const bool shows = m_shown->isChecked();
        changeEntry(shows ? Tr::tr("Show policy") : Tr::tr("Hide policy"),
                    [shows](QList<Entry>& entries, int at) { entries[at].visible = shows; });
    });
    m_shown->setCheckable(true);
    const auto mover = [this](int by) {
        return [this, by] {
            changeEntry(Tr::tr("Move policy"),
                        [by](QList<Entry>& entries, int at) { entries.move(at, at + by); });
        };
    };
    m_up = addCommand(Tr::tr("Move &Up"), Qt::ALT | Qt::SHIFT | Qt::Key_Up, mover(-1));
    m_down = addCommand(Tr::tr("Move Do&wn"), Qt::ALT | Qt::SHIFT | Qt::Key_Down, mover(+1));
    m_remove = addCommand(
        Tr::tr("&Remove"), Qt::Key_Delete,
        [this] {
            const QString name = m_document.currentPolicy()->name;
            changeEntry(Tr::tr("Remove policy"),
                        [](QList<Entry>& entries, int at) { entries.removeAt(at); });
            emit m_document.happened(Tr::tr("Removed “%1”. Undo brings it back.").arg(name));
        },
        "remove");
    m_remove->setShortcutContext(Qt::WidgetShortcut);
    addSeparator();
    addCommand(Tr::tr("&Keep as Preset"), {}, [this] { keepAsPreset(); });
    m_actions << makeCodeMenu()->menuAction();

    connect(&document, &Document::workspaceChanged, this, &PolicyCommands::follow);
    connect(&document, &Document::currentChanged, this, &PolicyCommands::follow);
    follow();
}

QAction* PolicyCommands::addCommand(const QString& text, const QKeySequence& keys,
                                    const std::function<void()>& run, const QString& icon)
{
    auto* action = m_actions.emplace_back(new QAction(text, this));
    action->setShortcut(keys);
    if (!icon.isEmpty())
        action->setIcon(themedIcon(icon));
    connect(action, &QAction::triggered, this, run);
    return action;
}

void PolicyCommands::addSeparator()
{
    m_actions.emplace_back(new QAction(this))->setSeparator(true);
}

void PolicyCommands::follow()
{
    const int current = m_document.current();
    const QList<Entry>& entries = m_document.workspace().entries;
    for (QAction* action : m_actions.sliced(waysIn().size()))
        action->setEnabled(current >= 0 && (action != m_up || current > 0) &&
                           (action != m_down || current + 1 < entries.size()));
    m_shown->setChecked(current >= 0 && entries[current].visible);
}

void PolicyCommands::addFromCode(const QString& code)
{
    bring(askForCode(m_window, code,
                     static_cast<int>(limits::policies - m_document.workspace().entries.size())));
}

void PolicyCommands::report(const Status& status, const QString& success)
{
    if (status)
        emit m_document.happened(success);
    else
        showError(m_window, status.error().message);
}

void PolicyCommands::bring(const QList<Policy>& policies)
{
    if (!policies.isEmpty())
        report(m_document.bringPolicies(policies),
               Tr::tr("Added “%1”.").arg(policies.first().name));
}

void PolicyCommands::changeEntry(const QString& label,
                                 const std::function<void(QList<Entry>&, int)>& change)
{
    Workspace next = m_document.workspace();
    change(next.entries, m_document.current());
    m_document.edit(label, next);
}

void PolicyCommands::keepAsPreset()
{
    const Policy policy = *m_document.currentPolicy();
    const bool isTaken = std::ranges::any_of(
        userPresets(), [&](const Preset& own) { return own.policy.name == policy.name; });
    if (isTaken &&
        !confirm(m_window, Tr::tr("You already have a preset called “%1”.").arg(policy.name),
                 Tr::tr("&Replace")))
        return;
    if (const Result<Preset> saved = saveUserPreset(policy); saved)
        emit m_document.happened(Tr::tr("“%1” is now among your presets.").arg(policy.name));
    else
        showError(m_window, saved.error().message);
}

QMenu* PolicyCommands::makeCodeMenu()
{
    const auto addLanguages = [this](QMenu* menu, auto write) {
        for (const auto& language : outputLanguages())
            menu->addAction(language.second, this, [this, write, language] {
                copyCode(write(*m_document.currentPolicy(), language.first), language.second);
            });
    };
    auto* menu = new QMenu(Tr::tr("Copy &as Code"), m_window);
    addLanguages(menu, policyCode);
    menu->addSeparator();
    addLanguages(menu->addMenu(Tr::tr("&Without a Library")), plainCode);
    menu->addAction(Tr::tr("&Settings Only"), this, &PolicyCommands::copySettings);
    return menu;
}

void PolicyCommands::copyCode(const Result<QString>& code, const QString& language)
{
    const Policy& policy = *m_document.currentPolicy();
    if (!code) {
        showError(m_window, code.error().message);
    } else if (*code == settingsText(policy)) {
        copySettings();
    } else {
        QGuiApplication::clipboard()->setText(*code);
        emit m_document.happened(
            isLinked(policy)
                ? Tr::tr("Copied the timing only. Keep your own conditions and callbacks.")
                : Tr::tr("Copied “%1” as %2 code.").arg(policy.name, language));
    }
}

void PolicyCommands::copySettings()
{
    const QString text = settingsText(*m_document.currentPolicy());
    if (text.isEmpty()) {
        showError(m_window, Tr::tr("This policy has no library settings to copy: it comes from no "
                                   "library that has any, or its formula was edited."));
        return;
    }
    QGuiApplication::clipboard()->setText(text);
    emit m_document.happened(Tr::tr("Copied the settings under the library's own names."));
}

} // namespace retryscope
