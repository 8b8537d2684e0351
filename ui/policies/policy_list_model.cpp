#include "policy_list_model.h"

#include "core/base/tr.h"
#include "ui/controls/message_label.h"
#include "ui/document/document.h"
#include "ui/theme/icons.h"
#include "ui/theme/policy_style.h"

#include <QGuiApplication>
#include <QPainter>

#include <algorithm>

namespace retryscope {
namespace {

/// The swatch on a patch of the list's background, so that it also shows in a selected row.
QIcon badge(int style, bool hasError)
{
    return paintedIcon([=](QPainter& painter, const QRect& box, QIcon::Mode) {
        const QPalette palette = QGuiApplication::palette();
        QPainterPath patch;
        patch.addRoundedRect(box, 3, 3);
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillPath(patch, palette.base());
        paintSwatch(painter, box.adjusted(2, 0, -2, 0), style, isDark(palette));
        if (hasError)
            themedIcon("error").paint(&painter, box.adjusted(box.width() - box.height(), 0, 0, 0));
        painter.restore();
    });
}

} // namespace

PolicyListModel::PolicyListModel(Document& document, QObject* parent)
    : QAbstractListModel(parent), m_document(document)
{
    connect(&document, &Document::workspaceChanged, this, &PolicyListModel::follow);
    connect(&document, &Document::outcomesChanged, this, &PolicyListModel::follow);
    follow();
}

void PolicyListModel::follow()
{
    QList<Item> items;
    for (const Entry& entry : m_document.workspace().entries) {
        const std::optional<Error>& error =
            m_document.outcome(static_cast<int>(items.size())).error;
        items << Item{entry.style, entry.policy.name, entry.visible, error ? error->message : ""};
    }
    if (!std::ranges::equal(items, m_items, {}, &Item::style, &Item::style)) {
        beginResetModel();
        m_items = items;
        endResetModel();
    }
    for (int row = 0; row < items.size(); ++row) {
        if (std::exchange(m_items[row], items[row]) != items[row])
            emit dataChanged(index(row), index(row));
    }
}

int PolicyListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_items.size());
}

QVariant PolicyListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Item& item = m_items[index.row()];
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return item.name;
    case Qt::CheckStateRole:
        return static_cast<int>(item.visible ? Qt::Checked : Qt::Unchecked);
    case Qt::DecorationRole:
        return badge(item.style, !item.error.isEmpty());
    case Qt::ToolTipRole:
        return plainToolTip(item.error.isEmpty() ? item.name : item.error);
    case Qt::AccessibleDescriptionRole:
        return item.error;
    default:
        return {};
    }
}

Qt::ItemFlags PolicyListModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    return QAbstractListModel::flags(index) | Qt::ItemIsEditable | Qt::ItemIsUserCheckable |
           Qt::ItemIsDragEnabled;
}

Qt::DropActions PolicyListModel::supportedDropActions() const
{
    return Qt::MoveAction;
}

bool PolicyListModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid())
        return false;
    Workspace next = m_document.workspace();
    Entry& entry = next.entries[index.row()];
    if (role == Qt::CheckStateRole) {
        entry.visible = value.toInt() == Qt::Checked;
        m_document.edit(entry.visible ? Tr::tr("Show policy") : Tr::tr("Hide policy"), next);
        return true;
    }
    entry.policy.name = value.toString().trimmed();
    if (role != Qt::EditRole || entry.policy.name.isEmpty())
        return false;
    m_document.edit(Tr::tr("Rename policy"), next);
    return true;
}

bool PolicyListModel::moveRows(const QModelIndex&, int from, int count, const QModelIndex&,
                               int before)
{
    if (count != 1 || from < 0 || from >= rowCount() || before < 0 || before > rowCount())
        return false;
    Workspace next = m_document.workspace();
    next.entries.move(from, before > from ? before - 1 : before);
    m_document.edit(Tr::tr("Move policy"), next);
    return true;
}

} // namespace retryscope
