#pragma once

#include <QTimer>
#include <QWidget>

#include <functional>

namespace retryscope {

class Document;

/// Fades a view, and says why, while what it shows is older than the document. An answer that
/// comes within a moment gets no veil, so that a drag does not flicker.
class StaleVeil : public QWidget {
    Q_OBJECT

public:
    /// It covers `view`, and belongs to it. `isBehind` says whether the view's own background work
    /// is still running.
    StaleVeil(const Document& document, QWidget* view, std::function<bool()> isBehind = {});

    /// Call when the view has caught up, wholly or in part.
    void follow();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] bool isWaiting() const;
    void decide();

    const Document& m_document;
    std::function<bool()> m_isBehind;
    QTimer m_grace;
};

} // namespace retryscope
