#pragma once

#include <QCoreApplication>

namespace retryscope {

/// The one translation context: text that people read goes through `Tr::tr`.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(retryscope::Tr)
};

} // namespace retryscope
