#pragma once

#include "core/base/result.h"
#include "ui/document/latest_job.h"

#include <optional>

namespace retryscope {

/// Answers the newest question off the GUI thread, and does no work for one that is asked again.
template <typename Question, typename Answer>
class Inquiry {
public:
    using Compute = Result<Answer> (*)(const Question&, const std::stop_token&);
    using Deliver = std::function<void(const Question&, const Result<Answer>&)>;

    Inquiry(Compute compute, Deliver deliver)
        : m_compute(compute),
          m_job([this, deliver = std::move(deliver)](const Result<Answer>& answer) {
              deliver(*m_question, answer);
          })
    {
    }

    /// Whether the question is a new one, so that an answer will follow.
    bool ask(const Question& question)
    {
        if (m_question == question)
            return false;
        m_question = question;
        m_job.restart(std::bind_front(m_compute, question));
        return true;
    }

    void cancel()
    {
        m_question.reset();
        m_job.cancel();
    }

private:
    Compute m_compute;
    std::optional<Question> m_question;
    LatestJob<Result<Answer>> m_job;
};

} // namespace retryscope
