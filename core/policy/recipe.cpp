#include "recipe.h"

#include "core/policy/names.h"
#include "core/policy/recipe_forms.h"
#include "core/policy/recipe_parts.h"

namespace retryscope {
namespace {

/// `policy` with the formula of `parts`, and without what only its old formula used.
Policy rewritten(Policy policy, const RecipeParts& parts)
{
    QSet<QString> dropped = usedNames(policy);
    policy.formula = putTogether(parts, policy);
    dropped -= usedNames(policy);
    for (const QString& name : std::as_const(dropped)) {
        policy.counters.remove(name);
        policy = withoutParameter(std::move(policy), name);
    }
    return policy;
}

/// Adds `parameter`, unless the policy has one like it whose value still means the same.
void provide(Policy& policy, const Parameter& parameter, bool meaningHolds)
{
    Parameter* old = policy.parameter(parameter.name);
    if (!old)
        policy.parameters << parameter;
    else if (!meaningHolds || old->kind != parameter.kind || old->isMissing())
        *old = parameter;
}

bool isAdded(Jitter jitter)
{
    return jitter == Jitter::Added || jitter == Jitter::AddedPerRetry;
}

} // namespace

Recipe recipeOf(const Policy& policy)
{
    const Result<RecipeParts> parts = takeApart(policy);
    if (!parts)
        return {};
    Recipe recipe{parts->growth, parts->jitter};
    recipe.hasOwnDraws = parts->hasOwnDraws();
    if (parts->jitter == Jitter::None && recipe.hasOwnDraws)
        recipe.jitter = Jitter::Custom;
    if (parts->isCapped && parts->jitter != Jitter::None && parts->jitter != Jitter::Decorrelated)
        recipe.place = parts->place;
    return recipe;
}

Policy withGrowth(const Policy& policy, Growth growth)
{
    const Result<RecipeParts> old = takeApart(policy);
    RecipeParts parts = old ? *old : RecipeParts{};
    if (parts.growth == growth)
        return policy;
    const GrowthForm& form = formOf(growth);
    if (parts.jitter == Jitter::Decorrelated) // Its factor may be called `exponent` too.
        parts.jitterPattern = formOf(parts.jitter).patterns.first();
    parts.before.clear();
    parts.delay = form.formula;
    parts.isCapped = policy.parameter("cap") && namesIn(policy.formula).contains("cap");

    Policy next = withoutParameter(policy, "n");
    next.counters.clear();
    next.code.reset();
    // `base` means the same in every growth and keeps its value. `exponent` does not, and is reset.
    for (const Parameter& parameter : form.parameters)
        provide(next, parameter, parameter.name != "exponent");
    return rewritten(next, parts);
}

Result<Policy> withJitter(const Policy& policy, Jitter jitter)
{
    Result<RecipeParts> parts = takeApart(policy);
    RETURN_IF_ERROR(parts);
    if (parts->jitter == jitter)
        return policy;
    // Decorrelated jitter grows by itself, and would be something else on top of another growth.
    if (jitter == Jitter::Decorrelated && parts->growth != Growth::Custom &&
        parts->growth != Growth::Constant)
        return withJitter(withGrowth(policy, Growth::Constant), jitter);

    Policy next = policy;
    const Jitter old = std::exchange(parts->jitter, jitter);
    if (old == Jitter::Decorrelated)
        parts->place = JitterPlace::AfterCap;
    const JitterForm& form = formOf(jitter);
    parts->jitterPattern = form.patterns.first();
    if (form.amount && !(isAdded(old) && isAdded(jitter))) {
        Parameter amount = *form.amount;
        amount.name = parts->jitterAmount = parts->freeName(amount.name, policy);
        provide(next, amount, false);
    }
    return rewritten(next, *parts);
}

Result<Policy> withJitterPlace(const Policy& policy, JitterPlace place)
{
    Result<RecipeParts> parts = takeApart(policy);
    RETURN_IF_ERROR(parts);
    return std::exchange(parts->place, place) == place ? policy : rewritten(policy, *parts);
}

bool canAddCap(const Policy& policy)
{
    return !policy.parameter("cap") && !policy.counters.contains("cap") &&
           !namesIn(policy.formula).contains("cap");
}

Result<Policy> withCap(const Policy& policy, double cap)
{
    Result<RecipeParts> parts = takeApart(policy);
    RETURN_IF_ERROR(parts);
    // A jitter that only shortens the delay can follow the cap, and so survive it.
    const bool shortens = parts->jitter == Jitter::Full || parts->jitter == Jitter::Equal;
    parts->isCapped = true;
    parts->place = shortens ? JitterPlace::AfterCap : JitterPlace::BeforeCap;
    Policy next = policy;
    next.parameters << makeParameter("cap", Parameter::Kind::Duration, cap);
    return rewritten(next, *parts);
}

} // namespace retryscope
