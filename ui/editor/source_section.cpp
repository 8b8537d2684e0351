#include "source_section.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "core/check/link.h"
#include "core/import/import.h"
#include "core/report/policy_report.h"
#include "ui/controls/layout.h"
#include "ui/editor/notice.h"

#include <QBoxLayout>
#include <QFileInfo>

namespace retryscope {

SourceSection::SourceSection(Document& document)
    : EditorSection(document), m_place(new MessageLabel), m_notice(new Notice),
      m_reading([this](const Result<Site>& fresh) {
          m_fresh = fresh;
          if (const Policy* current = this->document().currentPolicy())
              display(*current);
      })
{
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_place);
    column->addWidget(m_notice);
    m_settling.setSingleShot(true);
    m_settling.setInterval(std::chrono::milliseconds(200));
    m_settling.callOnTimeout(this, &SourceSection::readAgain);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this,
            [this, &document](const QString& path) {
                emit document.happened(Tr::tr("%1 has changed.").arg(QFileInfo(path).fileName()));
                m_settling.start();
            });
    connect(m_notice, &Notice::fixChosen, this,
            [&document](const Fix& fix) { document.editPolicy(fix.label, fix.policy); });
}

void SourceSection::display(const Policy& policy)
{
    watchFiles();
    setVisible(isLinked(policy));
    if (std::exchange(m_source, policy.source) != policy.source) {
        m_fresh.reset();
        readAgain();
    }
    if (!isLinked(policy))
        return;
    const bool isFound = m_fresh && *m_fresh;
    m_place->setMessage(
        Tr::tr("Read from %1.").arg(placeText(isFound ? (**m_fresh).source : *policy.source)));
    const Result<Policy> inFile = isFound   ? withAssumptions(*(**m_fresh).policy, policy)
                                  : m_fresh ? Result<Policy>(m_fresh->error())
                                            : policy;
    const QString changes =
        isFound && inFile ? describeChanges(*inFile, policy, (**m_fresh).evidence) : QString();
    m_notice->setVisible(m_fresh && (!inFile || !changes.isEmpty()));
    if (!inFile)
        m_notice->display(inFile.error().message, MessageLabel::Tone::Warning, {});
    else if (!changes.isEmpty())
        m_notice->display(changes, MessageLabel::Tone::Warning,
                          {{Tr::tr("Take the file's settings"), *inFile}});
}

/// A file that is replaced, as most editors do it, drops out of the watcher.
void SourceSection::watchFiles()
{
    QStringList linked;
    for (const Entry& entry : document().workspace().entries) {
        if (isLinked(entry.policy))
            linked << entry.policy.source->path;
    }
    for (const QString& path : m_watcher.files()) {
        if (linked.removeAll(path) == 0)
            m_watcher.removePath(path);
    }
    for (const QString& path : std::as_const(linked)) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

void SourceSection::readAgain()
{
    watchFiles();
    m_reading.cancel();
    if (m_source && !m_source->path.isEmpty())
        m_reading.queue(
            [source = *m_source](const std::stop_token&) { return LinkReader().read(source); });
}

} // namespace retryscope
