#include "table_options.h"

#include "core/base/tr.h"
#include "core/report/clock.h"
#include "core/report/columns.h"
#include "core/report/sheet.h"
#include "ui/document/document.h"

#include <QActionGroup>
#include <QMenu>

namespace retryscope {
namespace {

/// A checkable action that shows one option and changes it.
QAction* makeSwitch(Document& document, const QString& text, QWidget* parent,
                    const std::function<bool(const TableOptions&)>& isOn,
                    const std::function<void(TableOptions&, bool)>& set)
{
    auto* action = new QAction(text, parent);
    action->setCheckable(true);
    const auto follow = [&document, action, isOn] {
        action->setChecked(isOn(document.workspace().table));
    };
    QObject::connect(&document, &Document::workspaceChanged, action, follow);
    QObject::connect(action, &QAction::triggered, &document, [&document, set, follow](bool on) {
        editTableOptions(document, [&](TableOptions& options) { set(options, on); });
        follow();
    });
    follow();
    return action;
}

/// The last column stays, because a table without any would show nothing.
void setShown(QStringList& columns, const QString& id, bool on)
{
    if (on)
        columns << id;
    else if (columns.size() > 1)
        columns.removeAll(id);
}

QAction* makeColumnsMenu(Document& document, QWidget* parent)
{
    auto* menu = new QMenu(Tr::tr("Columns"), parent);
    menu->setToolTipsVisible(true);
    QString group;
    for (const ScheduleColumn& column : scheduleColumns()) {
        if (std::exchange(group, column.group) != column.group)
            menu->addSeparator();
        QAction* action = makeSwitch(
            document, Sheet::Column{column.groupTitle, column.title}.fullTitle(), menu,
            [id = column.id()](const TableOptions& options) {
                return options.columns.contains(id);
            },
            [id = column.id()](TableOptions& options, bool on) {
                setShown(options.columns, id, on);
            });
        action->setToolTip(column.description);
        menu->addAction(action);
    }
    return menu->menuAction();
}

QAction* makeDurationsMenu(Document& document, QWidget* parent)
{
    const std::pair<DurationStyle, QString> styles[] = {
        {DurationStyle::Human, Tr::tr("Short (%1)")},
        {DurationStyle::Fixed, Tr::tr("To the second (%1)")},
        {DurationStyle::Seconds, Tr::tr("In seconds (%1)")},
    };
    constexpr double example = 93'784;
    auto* menu = new QMenu(Tr::tr("Durations"), parent);
    auto* group = new QActionGroup(menu);
    for (const auto& choice : styles) {
        const DurationStyle style = choice.first;
        menu->addAction(group->addAction(makeSwitch(
            document, choice.second.arg(formatDuration(example, style)), menu,
            [style](const TableOptions& options) { return options.durations == style; },
            [style](TableOptions& options, bool) { options.durations = style; })));
    }
    return menu->menuAction();
}

QAction* makeDifferenceSwitch(Document& document, QWidget* parent)
{
    QAction* action = makeSwitch(
        document, Tr::tr("Difference from the first policy"), parent,
        [](const TableOptions& options) { return options.difference; },
        [](TableOptions& options, bool on) { options.difference = on; });
    action->setIconText(Tr::tr("Difference"));
    const auto follow = [&document, action] { action->setEnabled(document.visible().size() > 1); };
    QObject::connect(&document, &Document::outcomesChanged, action, follow);
    follow();
    return action;
}

QAction* makeClockSwitch(Document& document, QWidget* parent)
{
    QAction* action = makeSwitch(
        document, Tr::tr("Clock times"), parent,
        [](const TableOptions& options) { return options.firstFailure.isValid(); },
        [](TableOptions& options, bool on) {
            options.firstFailure = on ? clockTimeNow(QTimeZone::systemTimeZone()) : QDateTime();
        });
    action->setToolTip(Tr::tr("Show when each retry runs, given the time of the first failure"));
    return action;
}

} // namespace

void editTableOptions(Document& document, const std::function<void(TableOptions&)>& change)
{
    Workspace next = document.workspace();
    change(next.table);
    document.edit({}, next);
}

QList<QAction*> makeTableOptionActions(Document& document, QWidget* parent)
{
    return {makeColumnsMenu(document, parent), makeDurationsMenu(document, parent),
            makeDifferenceSwitch(document, parent), makeClockSwitch(document, parent)};
}

} // namespace retryscope
