#pragma once

#include "core/import/source/loops/survey.h"

#include <QSet>

namespace retryscope {

/// Collects the timeouts that are set in a call, in the file's functions that it runs, and on the
/// clients, options and replies that it uses.
class TimeoutSearch {
public:
    /// A wide search also follows what may only prepare the attempt, or be a part of it.
    TimeoutSearch(loops::CodeSurvey& survey, const code::Tree& site, bool isWide)
        : m_survey(survey), m_file(survey.file()), m_site(site), m_isWide(isWide)
    {
    }

    [[nodiscard]] const SourceFile::Nodes& found() const { return m_found; }
    /// Whether only some callers hand over an attempt that has a timeout.
    [[nodiscard]] bool callersDiffer() const { return m_callersDiffer; }

    /// If the keyword `mention` hands on a parameter of a helper, what the attempt's one call of
    /// that helper leaves it at; otherwise null.
    [[nodiscard]] const code::Tree* givenFor(const code::Tree& mention) const;

    void look(const code::Tree& tree, int depth = 0);

private:
    [[nodiscard]] bool setsTimeout(const code::Tree& node) const;
    [[nodiscard]] bool isFieldRead(const code::Tree& node) const;
    [[nodiscard]] bool makesClient(const code::Tree& value) const;
    void follow(const code::Tree& name, int depth);
    void lookAtArguments(const code::Tree& name, int depth);
    void lookAtCurlOptions(const code::Tree& request);
    void lookAtSetUp(const code::Tree& name, const code::Tree& place);

    loops::CodeSurvey& m_survey;
    const SourceFile& m_file;
    const code::Tree& m_site;
    bool m_isWide;
    bool m_callersDiffer = false;
    SourceFile::Nodes m_found;
    QSet<const code::Tree*> m_seen;
    QHash<const code::Tree*, SourceFile::Nodes> m_setUps;
    /// The calls that led into each function.
    QHash<const code::Tree*, SourceFile::Nodes> m_entries;
};

} // namespace retryscope
