#pragma once

#include "core/formula/tokens.h"
#include "ui/controls/code_box.h"

class QCompleter;
class QStringListModel;
class QSyntaxHighlighter;

namespace retryscope {

/// Edits a formula: colours it, matches its brackets and completes its names. It keeps no history,
/// and leaves Undo and Redo to the window.
class FormulaField : public CodeBox {
    Q_OBJECT

public:
    explicit FormulaField(QWidget* parent = nullptr);

    /// Emits nothing. The cursor goes to the end of what changed.
    void setFormula(const QString& formula);
    /// Names to complete besides the language's own and the formula's bindings.
    void setNames(const QStringList& names);

signals:
    void edited(const QString& formula);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void takeText();
    void matchBrackets();
    [[nodiscard]] TextRange nameBeforeCursor() const;
    void offerNames(bool wasAsked);
    void complete(const QString& name);

    QSyntaxHighlighter* m_highlighter;
    QStringListModel* m_offers;
    QCompleter* m_completer;
    QStringList m_names;
    QString m_formula;
    std::vector<Token> m_tokens;
    bool m_isSetting = false;
};

} // namespace retryscope
