#include "preset_tree.h"

#include "core/base/tr.h"

#include <algorithm>

namespace retryscope {
namespace {

QString folded(const QString& text)
{
    return text.normalized(QString::NormalizationForm_KC).toCaseFolded();
}

bool hasAll(const QStringList& texts, const QStringList& words)
{
    const QString text = folded(texts.join(u' '));
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word); });
}

/// 0 if the preset does not match; more for a match in its name than for one in its details.
int rank(const Preset& preset, const QStringList& words)
{
    if (words.join(u'-') == preset.id)
        return 4;
    QStringList texts{preset.policy.name, preset.id, preset.library};
    if (hasAll(texts, words))
        return 3;
    texts << preset.ecosystem;
    QStringList others;
    for (const LibraryOption& option : preset.options)
        (option.parameter.isEmpty() ? others : texts) << option.name;
    return hasAll(texts, words) ? 2 : hasAll(texts + others, words) ? 1 : 0;
}

} // namespace

PresetTree::PresetTree(QWidget* parent) : QTreeWidget(parent)
{
    setAccessibleName(Tr::tr("Presets"));
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setItemsExpandable(false);
    setIndentation(fontMetrics().height() * 2 / 3);
    reload();
}

void PresetTree::reload()
{
    setCurrentItem(nullptr);
    clear();
    m_presets = userPresets() + builtInPresets();
    QFont bold = font();
    bold.setBold(true);
    QTreeWidgetItem* group = nullptr;
    for (int i = 0; i < m_presets.size(); ++i) {
        const Preset& preset = m_presets.at(i);
        const QString title = preset.isOwn ? Tr::tr("Your own") : preset.ecosystem;
        if (!group || group->text(0) != title) {
            group = new QTreeWidgetItem(this, {title});
            group->setFlags(Qt::ItemIsEnabled);
            group->setFont(0, bold);
        }
        (new QTreeWidgetItem(group, {preset.policy.name}))->setData(0, Qt::UserRole, i);
    }
    expandAll();
}

void PresetTree::filter(const QString& query)
{
    const QStringList words = folded(query).split(u' ', Qt::SkipEmptyParts);
    QTreeWidgetItem* best = nullptr;
    int bestRank = 0;
    for (int i = 0; i < topLevelItemCount(); ++i) {
        QTreeWidgetItem* group = topLevelItem(i);
        bool isEmpty = true;
        for (int j = 0; j < group->childCount(); ++j) {
            QTreeWidgetItem* item = group->child(j);
            const int itemRank = rank(presetOf(item), words);
            item->setHidden(itemRank == 0);
            isEmpty = isEmpty && itemRank == 0;
            if (itemRank > bestRank)
                std::tie(best, bestRank) = std::pair(item, itemRank);
        }
        group->setHidden(isEmpty);
    }
    setCurrentItem(best);
}

bool PresetTree::browse(int key)
{
    static const QHash<int, CursorAction> moves{{Qt::Key_Up, MoveUp},
                                                {Qt::Key_Down, MoveDown},
                                                {Qt::Key_PageUp, MovePageUp},
                                                {Qt::Key_PageDown, MovePageDown}};
    if (moves.contains(key))
        setCurrentIndex(moveCursor(moves[key], {}));
    return moves.contains(key);
}

const Preset* PresetTree::currentPreset() const
{
    return currentItem() && currentItem()->parent() ? &presetOf(currentItem()) : nullptr;
}

QModelIndex PresetTree::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    const QModelIndex next = QTreeWidget::moveCursor(action, modifiers);
    if (!next.isValid() || next.parent().isValid())
        return next;
    // The keys step over a group's heading.
    const QModelIndex above = indexAbove(next);
    return action == MoveUp && above.isValid() ? above : indexBelow(next);
}

const Preset& PresetTree::presetOf(const QTreeWidgetItem* item) const
{
    return m_presets[item->data(0, Qt::UserRole).toInt()];
}

} // namespace retryscope
