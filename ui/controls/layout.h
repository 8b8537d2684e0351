#pragma once

#include <QList>
#include <QString>

class QAction;
class QHBoxLayout;
class QLabel;
class QScrollArea;
class QToolButton;
class QVBoxLayout;
class QWidget;

/// What the panels that are made of these controls have in common.
namespace retryscope {

/// Lays `owner` out as a column with no margins of its own.
QVBoxLayout* makeColumn(QWidget* owner);

[[nodiscard]] QLabel* makeHeading(const QString& text);

/// The width of a panel's first column, so that rows in separate layouts line up.
[[nodiscard]] int labelWidth(const QWidget& row);

/// `label` in that first column, then `widgets`, which share the rest.
[[nodiscard]] QHBoxLayout* makeRow(const QString& label, const QList<QWidget*>& widgets);

/// `field` after its accessible name, as one widget.
[[nodiscard]] QWidget* makeLabelled(QWidget* field, const QString& help);

/// `text` as a button shows it, with no `&` taken for a mnemonic.
[[nodiscard]] QString buttonText(QString text);

/// Makes `area` a frameless column that scrolls only up and down.
QVBoxLayout* makeScrollingColumn(QScrollArea* area);

/// Makes Tab follow the layouts under `root` in reading order, however late their widgets were
/// made.
void orderTabs(const QWidget& root);

/// A button like those of a tool bar. If `action` has a menu, a press opens it. One with
/// an icon shows only that, unless `withText`.
[[nodiscard]] QToolButton* makeFlatButton(QAction* action, bool withText = false);

} // namespace retryscope
