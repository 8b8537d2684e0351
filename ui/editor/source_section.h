#pragma once

#include "core/import/site.h"
#include "ui/document/latest_job.h"
#include "ui/editor/editor_section.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace retryscope {

class MessageLabel;
class Notice;

/// Where a linked policy came from, and whether its file still says the same. It watches the files
/// of all entries, and changes a policy only when the user asks.
class SourceSection : public EditorSection {
    Q_OBJECT

public:
    explicit SourceSection(Document& document);

    void display(const Policy& policy) override;

private:
    void watchFiles();
    void readAgain();

    MessageLabel* m_place;
    Notice* m_notice;
    QFileSystemWatcher m_watcher;
    QTimer m_settling; ///< Editors save in several steps.
    std::optional<Source> m_source;
    std::optional<Result<Site>> m_fresh; ///< What `m_source` holds now.
    LatestJob<Result<Site>> m_reading;
};

} // namespace retryscope
