#pragma once

#include "core/plot/plot.h"
#include "ui/editor/notice_stack.h"

namespace retryscope {

class Document;

/// What does not fit between a plot's policies, each with its fix.
class ChainNotes : public NoticeStack {
    Q_OBJECT

public:
    explicit ChainNotes(Document& document);

    void display(const QList<Advice>& advice);

private:
    void applyFix(qsizetype notice, const Fix& fix) override;

    Document& m_document;
    QList<Advice> m_advice;
};

} // namespace retryscope
