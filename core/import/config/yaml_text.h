#pragma once

#include <QString>

namespace retryscope::config {

/// JSON, with or without comments, or YAML, as text that libyaml takes. Each line keeps its number.
[[nodiscard]] QString asYaml(QString text);

/// libyaml reads YAML 1.1, strictly. This rewrites what it refuses of YAML 1.2, and the slips that
/// other parsers let pass, once it has refused them. Each line keeps its number.
class YamlMender {
public:
    /// Mends, throughout `text`, a kind of fault that is on one of `lines` (counted from 0) and has
    /// not been mended yet. False if there is none.
    bool mend(QString& text, std::initializer_list<qsizetype> lines);

    /// Undoes in the text of a scalar what was meant for anchors.
    void restore(QString& scalar) const;

private:
    unsigned m_tried = 0; ///< A bit for each kind.
};

} // namespace retryscope::config
