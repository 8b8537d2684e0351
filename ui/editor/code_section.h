#pragma once

#include "core/import/code/translate.h"
#include "ui/editor/editor_section.h"

namespace retryscope {

class CodeBox;
class CodeOptions;
class MessageLabel;

/// The code that a formula was translated from, and what was assumed in reading it. Changing an
/// assumption translates it again.
class CodeSection : public EditorSection {
    Q_OBJECT

public:
    explicit CodeSection(Document& document);

    void display(const Policy& policy) override;

private:
    void translate(const std::function<void(CodeRequest&)>& change);

    CodeBox* m_code;
    CodeOptions* m_options;
    MessageLabel* m_message;
};

} // namespace retryscope
