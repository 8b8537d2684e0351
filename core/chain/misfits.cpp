#include "misfits.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/text/format.h"
#include "core/text/plain_text.h"

namespace retryscope {
namespace {

/// How long `layer` waits for one attempt at most.
double patienceOf(const Policy& layer)
{
    return Timing(layer).longestAttempt();
}

/// A misfit if the layer at `inner` can go on retrying for longer than the layer above waits for
/// it.
std::optional<Misfit> outlastsItsCaller(const QList<Policy>& layers, qsizetype inner,
                                        const std::stop_token& stop)
{
    const qsizetype outer = inner - 1;
    const double patience = patienceOf(layers[outer]);
    if (patience == infinity)
        return {};
    for (const double callTime : callTimesFor(layers)) {
        const Result<Chain> alone =
            computeChain(layers.sliced(inner), callTime, {.attempts = 0, .stop = stop});
        const double longest = alone && alone->givesUpAfter ? alone->givesUpAfter->max : infinity;
        if (longest <= tieAbove(patience))
            continue;
        Policy fixed = layers[inner];
        fixed.deadline = patience;
        fixed.deadlineKind = DeadlineKind::Cuts;
        const QString length =
            longest == infinity
                ? Tr::tr("without end")
                : Tr::tr("for %1").arg(formatDuration(longest, DurationStyle::Human, Rounding::Up));
        return Misfit{
            inner,
            {"outlasts-caller",
             Tr::tr("If the dependency %1, “%2” can go on %3, but “%4” waits for it only %5.")
                 .arg(describeDependency(callTime), printable(fixed.name), length,
                      printable(layers[outer].name), exactDuration(patience)),
             0, Tr::tr("Cut it off after %1").arg(exactDuration(patience)), fixed}};
    }
    return {};
}

std::optional<Misfit> retriesInVain(const QList<Policy>& layers, qsizetype index,
                                    const QList<Chain>& cases, const std::stop_token& stop)
{
    int awaited = 0;
    for (const Chain& chain : cases)
        awaited = std::max(awaited, chain.layers[index].awaitedRetries);
    if (awaited == layers[index].retries)
        return {};
    // The layer's own deadline or budget may be what stops it, and that has a warning of its own.
    const Result<Chain> alone =
        computeChain(layers.sliced(index), 0, {.attempts = 0, .stop = stop});
    if (alone && alone->layers.first().awaitedRetries <= awaited)
        return {};
    Policy fixed = layers[index];
    fixed.retries = awaited;
    return Misfit{index,
                  {"retries-in-vain",
                   Tr::tr("Retry %1 of “%2” can never start while its caller still waits.")
                       .arg(formatCount(awaited + 1), printable(fixed.name)),
                   awaited + 1, Tr::tr("Set %1 to %2").arg(Tr::tr("retries"), formatCount(awaited)),
                   fixed}};
}

Misfit lacksATimeout(const QList<Policy>& layers)
{
    Policy fixed = layers.last();
    fixed.timeout = std::max(10.0, fixed.attemptTime < infinity ? 2 * fixed.attemptTime : 0);
    return {layers.size() - 1,
            {"no-timeout",
             Tr::tr("No layer has a timeout, so one call that hangs holds the request for ever."),
             0, Tr::tr("Time out a call after %1").arg(exactDuration(*fixed.timeout)), fixed}};
}

} // namespace

Result<ChainStudy> studyChain(const QList<Policy>& layers, const ChainEffort& effort)
{
    ChainStudy study;
    for (const double callTime : callTimesFor(layers)) {
        Result<Chain> chain = computeChain(layers, callTime, effort);
        if (chain)
            study.cases << std::move(*chain);
        else if (study.cases.isEmpty() || effort.stop.stop_requested())
            return chain.error();
        else
            study.misfits << Misfit{
                0,
                {"unanswered", Tr::tr("If the dependency %1: %2")
                                   .arg(describeDependency(callTime), chain.error().message)}};
    }
    if (std::ranges::all_of(layers,
                            [](const Policy& layer) { return patienceOf(layer) == infinity; })) {
        study.misfits << lacksATimeout(layers);
        return study;
    }
    for (qsizetype index = 1; index < layers.size(); ++index) {
        for (const std::optional<Misfit>& misfit :
             {outlastsItsCaller(layers, index, effort.stop),
              retriesInVain(layers, index, study.cases, effort.stop)}) {
            if (misfit)
                study.misfits << *misfit;
        }
    }
    return effort.stop.stop_requested() ? Result<ChainStudy>(Error::cancelled()) : study;
}

QString describeDependency(double callTime)
{
    if (callTime == infinity)
        return Tr::tr("hangs");
    return callTime == 0 ? Tr::tr("fails at once")
                         : Tr::tr("fails after %1").arg(exactDuration(callTime));
}

} // namespace retryscope
