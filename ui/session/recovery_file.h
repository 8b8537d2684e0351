#pragma once

#include "core/workspace/workspace.h"

#include <QJsonObject>
#include <QLockFile>

namespace retryscope {

/// All that it takes to bring a window back as it was left.
struct Snapshot {
    Workspace workspace;
    QString path = {};       ///< Empty for work that was never saved.
    QDateTime fileTime = {}; ///< When the file had last changed, as we read or wrote it.
    bool modified = false;
    int current = 0;
    int selectedRetry = 0;
    QJsonObject layout = {};
};

/// Where one window keeps its snapshot, locked against all other windows and processes. It is a
/// workspace with one more section, so it can also be opened by hand.
class RecoveryFile {
public:
    /// A file that no window has used.
    [[nodiscard]] static std::unique_ptr<RecoveryFile> create();
    /// The files of windows that are no longer open, the last written first.
    [[nodiscard]] static std::vector<std::unique_ptr<RecoveryFile>> claimLeftOver();

    explicit RecoveryFile(const QString& path);

    /// A file that cannot be read is moved out of the way, and the error says where to.
    Result<Snapshot> read();
    Status write(const Snapshot& snapshot) const;
    void remove() const;

private:
    QString m_path;
    QLockFile m_lock;
};

} // namespace retryscope
