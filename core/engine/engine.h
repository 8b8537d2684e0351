#pragma once

#include "core/engine/walk.h"
#include "core/policy/policy.h"
#include "core/policy/timing.h"

#include <memory>

namespace retryscope {

/// Starts walks of one policy.
class Engine {
public:
    /// Puts a question to the engine that convolves, and again to the one that samples if that
    /// proves necessary. `question` takes an Engine and returns a Result.
    template <typename Question>
    static auto ask(const Policy& policy, const std::stop_token& stop, const Question& question)
        -> decltype(question(std::declval<const Engine&>()))
    {
        Result<Engine> engine = create(policy, stop);
        RETURN_IF_ERROR(engine);
        auto answer = question(*engine);
        if (answer || answer.error().kind != Error::Kind::NeedsSampling)
            return answer;
        engine->m_samples = true;
        return question(*engine);
    }

    [[nodiscard]] const Policy& policy() const { return *m_policy; }
    [[nodiscard]] const Timing& timing() const { return m_timing; }
    [[nodiscard]] bool samples() const { return m_samples; }
    [[nodiscard]] const Program& program() const { return m_program; }
    /// The walk must not outlive the engine.
    [[nodiscard]] std::unique_ptr<Walk> walk(const Detail& detail) const;

private:
    Engine(const Policy& policy, Program program, std::stop_token stop);
    static Result<Engine> create(const Policy& policy, const std::stop_token& stop);

    const Policy* m_policy;
    Timing m_timing;
    Program m_program;
    std::stop_token m_stop;
    bool m_samples;
};

} // namespace retryscope
