#pragma once

#include "core/import/site.h"
#include "core/import/source/source_file.h"

#include <QByteArrayView>

namespace retryscope {

/// The hand-written retries of `file`, in the order of the text: loops, recursion, `rescue` and
/// `retry`, timers, and a call that is written twice. They are read by symbolic execution; see
/// loops/machine.h. A loop that its callers set up differently gives a site for each. The work is
/// bounded by the file's size. Any thread may call it.
[[nodiscard]] QList<Site> findLoops(const SourceFile& file);

/// False only if findLoops() would find nothing in the file whose UTF-8 is `bytes`.
[[nodiscard]] bool mayHoldLoop(QByteArrayView bytes, const code::Language& language);

} // namespace retryscope
