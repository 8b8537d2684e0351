#include "chain.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/text/plain_text.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace retryscope {
namespace {

/// The values of one figure over the sampled requests. Requests that were forced to an extreme
/// count towards the minimum and maximum only.
class ChainSample {
public:
    void add(double value, bool isExtreme)
    {
        m_least = std::min(m_least, value);
        m_most = std::max(m_most, value);
        if (!isExtreme)
            m_values.push_back(value);
    }

    [[nodiscard]] Stats stats()
    {
        if (m_least == m_most)
            return Stats{}.shifted(m_least);
        const auto size = static_cast<double>(m_values.size());
        const double mean = std::reduce(m_values.begin(), m_values.end()) / size;
        double squares = 0;
        for (const double value : m_values)
            squares += (value - mean) * (value - mean);
        const auto at = [&](double share) {
            const auto place = m_values.begin() + static_cast<std::ptrdiff_t>(share * size);
            std::ranges::nth_element(m_values, place);
            return *place;
        };
        return {m_least,  mean,    m_most,   std::sqrt(squares / size),
                at(0.05), at(0.5), at(0.95), at(0.99)};
    }

    [[nodiscard]] double shareUpTo(double most) const
    {
        const auto count = std::ranges::count_if(
            m_values, [most](double value) { return value <= tieAbove(most); });
        return static_cast<double>(count) / static_cast<double>(m_values.size());
    }

    [[nodiscard]] bool isFinite() const { return m_most < infinity; }

private:
    std::vector<double> m_values;
    double m_least = infinity;
    double m_most = 0;
};

bool isWithin(const Policy& inner, const Policy& outer)
{
    return inner.source && outer.source && inner.source->path == outer.source->path &&
           !inner.source->within.isEmpty() && inner.source->within == outer.source->place;
}

Result<std::vector<Program>> compileLayers(const QList<Policy>& layers)
{
    RETURN_IF_ERROR(checkLayers(layers));
    std::vector<Program> programs;
    for (const Policy& layer : layers) {
        const Status valid = validate(layer);
        const Result<Program> program = valid ? compile(layer) : valid.error();
        if (!program)
            return program.error().in(layer.name);
        programs.push_back(*program);
    }
    return programs;
}

} // namespace

Result<Chain> computeChain(const QList<Policy>& layers, double callTime, const ChainEffort& effort)
{
    const Result<std::vector<Program>> programs = compileLayers(layers);
    RETURN_IF_ERROR(programs);
    chain::RequestPlayer player(layers, *programs, callTime);
    Chain result{callTime, QList<Chain::Layer>(layers.size())};
    std::vector<ChainSample> attempts(layers.size());
    std::vector<ChainSample> orphans(layers.size());
    ChainSample ends;
    const auto play = [&](std::optional<unsigned> longLayers) {
        const Status status = player.play(longLayers, effort.stop);
        for (qsizetype i = 0; status && i < layers.size(); ++i) {
            const chain::LayerCount& count = player.counts()[i];
            attempts[i].add(count.attempts, longLayers.has_value());
            orphans[i].add(count.orphans, longLayers.has_value());
            result.layers[i].awaitedRetries =
                std::max(result.layers[i].awaitedRetries, count.awaitedRetries);
        }
        ends.add(player.end(), longLayers.has_value());
        return status;
    };

    Status status = play({});
    if (status && effort.keepsExample) {
        result.example = player.attempts();
        result.exampleEnd = player.end();
    }
    const unsigned random = player.randomLayers();
    const auto size = static_cast<double>(std::max<std::size_t>(1, player.attempts().size()));
    result.paths =
        random == 0 ? 0 : static_cast<int>(std::clamp(effort.attempts / size, 1.0, 65'536.0));
    for (int path = 1; status && path < result.paths; ++path)
        status = play({});
    // With timeouts, an extreme can come from some layers waiting their shortest and others their
    // longest, so every combination is played. A large chain gets only all-shortest and
    // all-longest.
    const bool triesMixes = size * (1 << std::popcount(random)) <= std::max(effort.attempts, 1e4);
    for (unsigned mix = 0; status && random != 0 && mix <= random; ++mix) {
        if ((mix & ~random) == 0 && (triesMixes || mix == 0 || mix == random))
            status = play(mix);
    }
    RETURN_IF_ERROR(status);
    for (qsizetype i = 0; i < layers.size(); ++i) {
        result.layers[i].attempts = attempts[i].stats();
        result.layers[i].orphans = orphans[i].stats();
    }
    result.shareWithin = ends.shareUpTo(effort.within);
    if (ends.isFinite())
        result.givesUpAfter = ends.stats();
    return result;
}

bool areNested(const QList<Policy>& policies)
{
    const auto isApart = [](const Policy& outer, const Policy& inner) {
        return !isWithin(inner, outer);
    };
    return policies.size() > 1 && std::ranges::adjacent_find(policies, isApart) == policies.end();
}

Status checkLayers(const QList<Policy>& layers)
{
    if (layers.isEmpty() || layers.size() > limits::layers)
        return Error{Tr::tr("A chain has from 1 to %1 layers, and this has %2.")
                         .arg(limits::layers)
                         .arg(layers.size())};
    for (qsizetype i = 1; i < layers.size(); ++i) {
        const Policy& outer = layers[i - 1];
        const Policy& inner = layers[i];
        // Only a state machine's file tells for certain what calls what.
        if (outer.source && inner.source && !outer.source->path.isEmpty() &&
            outer.source->path == inner.source->path && outer.preset == "step-functions" &&
            inner.preset == outer.preset && !isWithin(inner, outer))
            return Error{
                Tr::tr("“%1” does not run inside “%2”. Keep only the retriers that are nested.")
                    .arg(printable(inner.name), printable(outer.name))};
    }
    return done;
}

QList<double> callTimesFor(const QList<Policy>& layers)
{
    QList<double> times{0, infinity};
    const double own = layers.isEmpty() ? 0 : layers.last().attemptTime;
    times.removeAll(own);
    return QList{own} + times;
}

} // namespace retryscope
