#include "recipe_forms.h"

#include <algorithm>

namespace retryscope {

const QList<GrowthForm>& growthForms()
{
    static const Parameter base = makeParameter("base", Parameter::Kind::Duration, 1);
    static const Parameter multiplier{"exponent", Parameter::Kind::Number, 2, {}, 1, 5};
    static const Parameter power{"exponent", Parameter::Kind::Number, 2, {}, 0, 6};
    static const Parameter delays{"delays", Parameter::Kind::List, 0, {5, 60, 300, 1'800}};
    static const QList<GrowthForm> forms{
        {Growth::Exponential,
         "base * exponent**(n - 1)",
         {"base * exponent**N", "base * 2**N", "base * pow(exponent, N)"},
         {base, multiplier}},
        {Growth::Polynomial,
         "base * n**exponent",
         {"base * N**exponent", "N**exponent + base"},
         {base, power}},
        {Growth::Linear, "base * n", {"base * N"}, {base}},
        {Growth::Constant, "base", {"base"}, {base}},
        {Growth::Fibonacci, "base * fib(n)", {"base * fib(N)"}, {base}},
        {Growth::List, "delays[n - 1]", {"P[N]"}, {delays}},
    };
    return forms;
}

const QList<JitterForm>& jitterForms()
{
    static const Parameter share = makeParameter("jitter", Parameter::Kind::Number, 0.2);
    static const Parameter time = makeParameter("jitter", Parameter::Kind::Duration, 1);
    static const QList<JitterForm> forms{
        {Jitter::Full, {"uniform(0, X)", "X * rand()"}},
        {Jitter::Equal, {"X * uniform(0.5, 1)", "X / 2 + uniform(0, X / 2)", "uniform(X / 2, X)"}},
        {Jitter::Share, {"X * uniform(1 - P, 1 + P)", "X * (1 + uniform(-P, P))"}, share},
        {Jitter::Added, {"X + uniform(0, P)", "X + rand() * P", "X + rand(P)"}, time},
        {Jitter::AddedPerRetry,
         {"X + uniform(0, P) * n", "X + rand(max(1, P)) * n", "X + rand(max(1, P * n))"},
         time},
        {Jitter::Decorrelated, {"uniform(X, 3 * max(X, prev))", "uniform(X, P * max(X, prev))"}},
        {Jitter::Custom,
         {"X * (1 + uniform(0, P))", "X * uniform(1 - P, 1)", "P ? uniform(0, X) : X",
          "X * (P ? uniform(1, 2) : 1)"}},
        {Jitter::None, {"X"}},
    };
    return forms;
}

const JitterForm& formOf(Jitter jitter)
{
    return *std::ranges::find(jitterForms(), jitter, &JitterForm::jitter);
}

const GrowthForm& formOf(Growth growth)
{
    return *std::ranges::find(growthForms(), growth, &GrowthForm::growth);
}

} // namespace retryscope
