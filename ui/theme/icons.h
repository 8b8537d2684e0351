#pragma once

#include <QIcon>

#include <functional>

namespace retryscope {

using IconPainter = std::function<void(QPainter&, const QRect&, QIcon::Mode)>;

/// An icon that is painted afresh at each use, and so is sharp on every screen.
[[nodiscard]] QIcon paintedIcon(IconPainter paint);

/// `resources/icons/NAME.svg`, with `currentColor` as the theme's text colour.
[[nodiscard]] QIcon themedIcon(const QString& name);

} // namespace retryscope
