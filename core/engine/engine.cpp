#include "engine.h"

#include "core/engine/convolved_walk.h"
#include "core/engine/sampled_walk.h"
#include "core/formula/compiler.h"

namespace retryscope {

Result<Engine> Engine::create(const Policy& policy, const std::stop_token& stop)
{
    RETURN_IF_ERROR(validate(policy));
    Result<Program> program = compile(policy);
    RETURN_IF_ERROR(program);
    return Engine(policy, std::move(*program), stop);
}

Engine::Engine(const Policy& policy, Program program, std::stop_token stop)
    : m_policy(&policy), m_timing(policy), m_program(std::move(program)), m_stop(std::move(stop)),
      m_samples(m_program.dependent)
{
}

std::unique_ptr<Walk> Engine::walk(const Detail& detail) const
{
    if (m_samples)
        return std::make_unique<SampledWalk>(m_program, m_timing.attempt, detail, m_stop);
    return std::make_unique<ConvolvedWalk>(m_program, m_timing.attempt, detail, m_stop);
}

} // namespace retryscope
