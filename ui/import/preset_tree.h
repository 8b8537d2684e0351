#pragma once

#include "core/presets/presets.h"

#include <QTreeWidget>

namespace retryscope {

/// The user's own policies, then the built-in presets by ecosystem.
class PresetTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit PresetTree(QWidget* parent = nullptr);

    /// Reads the presets again, and shows them all.
    void reload();
    /// Shows the presets that have every word of `query`, and makes the best of them current.
    void filter(const QString& query);
    /// Moves as `key` would if the tree had the focus. False for a key that does not move.
    bool browse(int key);
    /// Null if none is in sight.
    [[nodiscard]] const Preset* currentPreset() const;

protected:
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;

private:
    [[nodiscard]] const Preset& presetOf(const QTreeWidgetItem* item) const;

    QList<Preset> m_presets;
};

} // namespace retryscope
