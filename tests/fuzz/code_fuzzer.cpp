#include "core/formula/syntax.h"
#include "core/import/code/translate.h"
#include "fuzz.h"

using namespace retryscope;

void fuzz(const QString& text)
{
    QStringList languages{QString()}; // Guessed.
    for (const auto& [id, name] : codeLanguages())
        languages << id;
    for (const QString& language : languages) {
        if (const Result<Policy> policy =
                translateCode({.text = text, .language = language, .guess = true}))
            require(bool(parseFormula(policy->formula)), "a translation is a formula");
        else
            requireUseful(policy.error(), text);
    }
}
