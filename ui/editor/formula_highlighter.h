#pragma once

#include <QSyntaxHighlighter>

class QPlainTextEdit;

namespace retryscope {

/// Colours the formula in `editor` to suit its palette.
class FormulaHighlighter : public QSyntaxHighlighter {
    Q_OBJECT

public:
    explicit FormulaHighlighter(QPlainTextEdit* editor);

protected:
    void highlightBlock(const QString& text) override;

private:
    QPlainTextEdit* m_editor;
};

} // namespace retryscope
