#pragma once

#include "core/base/result.h"

#include <QPlainTextEdit>

namespace retryscope {

/// A few lines of code, which can show where an error lies. It grows with its text.
class CodeBox : public QPlainTextEdit {
    Q_OBJECT

public:
    /// `name` is for screen readers.
    CodeBox(const QString& name, int leastLines, int mostLines, QWidget* parent = nullptr);

    /// An invalid range takes the mark away.
    void markError(TextRange range);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    /// Shows these stretches on a tinted ground.
    void setHighlights(const QList<TextRange>& ranges);
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void showMarks();

    int m_leastLines;
    int m_mostLines;
    TextRange m_error;
    QList<TextRange> m_highlights;
};

/// The system's fixed-width font, at the size of `text`.
[[nodiscard]] QFont codeFont(const QFont& text);

} // namespace retryscope
