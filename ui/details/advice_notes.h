#pragma once

#include "core/plot/plot.h"
#include "ui/editor/notice_stack.h"

namespace retryscope {

class Document;

/// A plot's advice, such as what does not fit in a chain or why a storm lasts, each with its fix.
class AdviceNotes : public NoticeStack {
    Q_OBJECT

public:
    explicit AdviceNotes(Document& document);

    void display(const QList<Advice>& advice);

private:
    void applyFix(qsizetype notice, const Fix& fix) override;

    Document& m_document;
    QList<Advice> m_advice;
};

} // namespace retryscope
