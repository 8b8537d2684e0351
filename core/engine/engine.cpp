#include "engine.h"

#include "core/engine/convolved_walk.h"
#include "core/engine/sampled_walk.h"
#include "core/formula/compiler.h"

namespace retryscope {

Result<Engine> Engine::create(const Policy& policy, const std::stop_token& stop)
{
    if (const Status status = validate(policy); !status)
        return status.error();
    Result<Program> program = compile(policy);
    if (!program)
        return program.error();
    Engine engine;
    engine.m_policy = &policy;
    engine.m_samples = program->dependent;
    engine.m_program = std::move(*program);
    engine.m_stop = stop;
    return engine;
}

std::unique_ptr<Walk> Engine::walk(const Detail& detail) const
{
    if (m_samples)
        return std::make_unique<SampledWalk>(m_program, m_policy->attemptTime, detail, m_stop);
    return std::make_unique<ConvolvedWalk>(m_program, m_policy->attemptTime, detail, m_stop);
}

} // namespace retryscope
