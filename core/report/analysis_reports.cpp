#include "analysis_reports.h"

#include "core/base/tr.h"
#include "core/report/run_log.h"
#include "core/text/format.h"

namespace retryscope {
namespace {

using RunPointer = std::shared_ptr<const Run>;
using LoadPointer = std::shared_ptr<const Load>;

QString endCode(Run::End end)
{
    switch (end) {
    case Run::End::Succeeded:
        return "succeeded";
    case Run::End::OutOfRetries:
        return "out-of-retries";
    case Run::End::Budget:
        return "budget";
    case Run::End::Breaker:
        return "breaker";
    case Run::End::Deadline:
        return "deadline";
    case Run::End::Hangs:
        return "hangs";
    case Run::End::Unfinished:
        break;
    }
    return "unfinished";
}

/// From the first attempt's start to that of the attempt in `row`.
double attemptStart(const Run& run, int row)
{
    return row == 0 ? 0 : run.attemptLength + run.retries[row - 1].cumulative;
}

Sheet runReading(const RunPointer& run)
{
    return {
        attemptCount(*run),
        {{{}, Tr::tr("Attempt"), [](int row) { return row + 1.0; }},
         {{},
          Tr::tr("Starts at"),
          [=](int row) { return formatDuration(attemptStart(*run, row)); }},
         {{}, Tr::tr("Outcome"), [=](int row) { return describeAttempt(*run, row + 1); }, true}}};
}

Sheet runRecords(const RunPointer& run)
{
    const int last = attemptCount(*run) - 1;
    const auto succeeded = [=](int row) { return row == last && run->end == Run::End::Succeeded; };
    const auto wait = [=](int row) {
        return row < last ? run->retries[row].delay : run->lastWait > 0 ? run->lastWait : undefined;
    };
    return {last + 1,
            {{{}, "attempt", [](int row) { return row + 1.0; }},
             {{}, "start", [=](int row) { return attemptStart(*run, row); }},
             {{}, "succeeded", succeeded},
             {{}, "wait", wait}}};
}

QStringList describeOutage(const Outage& outage, double length)
{
    const auto marked = [&](const QString& text) { return markSampled(text, outage.paths > 0); };
    const auto time = [&](double seconds, Rounding rounding = Rounding::Nearest) {
        return marked(formatDuration(seconds, DurationStyle::Human, rounding));
    };
    QStringList lines{Tr::tr("Outlasts an outage of %1 in %2 of runs.")
                          .arg(formatDuration(length), marked(formatChance(outage.outlasts)))};
    if (const std::optional<Stats>& lag = outage.lag) {
        // Among sampled runs, some retry comes all but at once.
        const double least = outage.paths > 0 && lag->min < lag->avg * 1e-4 ? 0 : lag->min;
        lines << Tr::tr("Lag until the next retry: %1 on average (%2 to %3; p95 %4, p99 %5).")
                     .arg(time(lag->avg), time(least, Rounding::Down), time(lag->max, Rounding::Up),
                          time(lag->p95), time(lag->p99));
    }
    return lines << Tr::tr("Failed retries: %1 on average.")
                        .arg(marked(formatCount(outage.failedRetries)));
}

/// Only the bins that hold a retry: a schedule in lockstep leaves nearly all of them empty.
Sheet loadReading(const LoadPointer& load)
{
    QList<int> busy;
    for (int bin = 0; bin < std::ssize(load->rate); ++bin) {
        if (load->rate[bin] * load->bin >= 1e-3) // A thousandth of a retry
            busy << bin;
    }
    const auto column = [load](const QString& title, std::vector<double> Load::*rates) {
        return Sheet::Column{{}, title, [load, rates](int bin) {
                                 return markSampled(formatCount(((*load).*rates)[bin]),
                                                    load->paths > 0);
                             }};
    };
    Sheet all{static_cast<int>(load->rate.size()),
              {{{}, Tr::tr("From"), [load](int bin) { return exactDuration(bin * load->bin); }},
               column(Tr::tr("Retries a second"), &Load::rate)}};
    if (load->peakWidth < load->bin)
        all.columns << column(Tr::tr("Busiest second"), &Load::busiest);
    return all.pickRows(busy);
}

} // namespace

PolicyAnswer runAnswer(const Scheduled& policy, const Run& run, quint32 seed)
{
    const auto shared = std::make_shared<const Run>(run);

    const Sheet attempts = runRecords(shared);
    Sheet records = attempts;
    records.columns << constantColumn({}, "seed", static_cast<double>(seed));
    return {policy,
            {summarizeRun(run), Tr::tr("Seed: %1").arg(seed)},
            runReading(shared),
            records,
            [shared, attempts, seed](JsonWriter& json) {
                json.value("seed", static_cast<double>(seed));
                json.value("end", endCode(shared->end));
                json.value("duration", shared->duration);
                json.rows("attempts", attempts);
            }};
}

PolicyAnswer outageAnswer(const Scheduled& policy, const Outage& outage, double length)
{
    const double outlastsSd = std::sqrt(std::max(0.0, outage.outlasts * (1 - outage.outlasts)));
    Sheet record{1};
    record.columns << constantColumn({}, "length", length)
                   << constantColumn({}, "exact", outage.paths == 0)
                   << constantColumn({}, "outlasts", outage.outlasts)
                   << constantColumn({}, "outlasts_standard_error",
                                     standardError(outlastsSd, outage.paths))
                   << statsColumns("lag", outage.lag, outage.paths * outage.outlasts)
                   << constantColumn({}, "failed_retries", outage.failedRetries);
    return {.policy = policy,
            .lines = describeOutage(outage, length),
            .records = record,
            .json = [record](JsonWriter& json) { json.fields(record); }};
}

PolicyAnswer outagesAnswer(const Scheduled& policy, const std::vector<Outage>& outages,
                           const std::vector<double>& lengths)
{
    const auto column = [&](const QString& title, QString (*text)(const Outage&)) {
        return Sheet::Column{{}, title, [=](int row) {
                                 const QString cell = text(outages[row]);
                                 return markSampled(cell, outages[row].paths > 0 && cell != "–");
                             }};
    };
    const auto rows = static_cast<int>(outages.size());
    PolicyAnswer answer{
        .policy = policy,
        .reading = {
            rows,
            {{{}, Tr::tr("Outage"), [lengths](int row) { return exactDuration(lengths[row]); }},
             column(Tr::tr("Outlasts it"),
                    [](const Outage& o) { return formatChance(o.outlasts); }),
             column(Tr::tr("Average lag"),
                    [](const Outage& o) { return o.lag ? formatDuration(o.lag->avg) : "–"; }),
             column(Tr::tr("Longest lag"),
                    [](const Outage& o) {
                        return o.lag
                                   ? formatDuration(o.lag->max, DurationStyle::Human, Rounding::Up)
                                   : "–";
                    }),
             column(Tr::tr("Failed retries"),
                    [](const Outage& o) { return formatCount(o.failedRetries); })}}};
    QList<Sheet> records;
    for (int row = 0; row < rows; ++row)
        records << outageAnswer(policy, outages[row], lengths[row]).records;
    answer.records = stacked(records);
    return answer;
}

PolicyAnswer loadAnswer(const Scheduled& policy, Load load, int clients)
{
    const auto shared = std::make_shared<const Load>(std::move(load));
    const bool isExact = shared->paths == 0;
    const auto rate = [shared](int bin) { return shared->rate[bin]; };
    const auto busiest = [shared](int bin) { return shared->busiest[bin]; };
    const Sheet records{static_cast<int>(shared->rate.size()),
                        {{{}, "start", [shared](int bin) { return bin * shared->bin; }},
                         constantColumn({}, "bin", shared->bin),
                         {{}, "rate", rate},
                         {{}, "busiest", busiest}}};
    const QString peak =
        Tr::tr("Retries a second peak at %1, from %2. Clients: %3; bins of %4.")
            .arg(markSampled(formatCount(shared->peakRate), !isExact),
                 exactDuration(shared->peakTime), formatCount(clients), exactDuration(shared->bin));
    return {policy, {peak}, loadReading(shared), records, [=](JsonWriter& json) {
                json.value("clients", static_cast<double>(clients));
                json.value("exact", isExact);
                if (!isExact)
                    json.value("paths", static_cast<double>(shared->paths));
                json.value("bin", shared->bin);
                json.values("rate", records.rows, rate);
                json.values("busiest", records.rows, busiest);
                json.value("peak_rate", shared->peakRate);
                json.value("peak_time", shared->peakTime);
            }};
}

Report solutionReport(const QString& unknown, const Solution& solution,
                      const QList<Warning>& warnings)
{
    const Sheet record{1,
                       {constantColumn({}, "name", solution.policy.name),
                        constantColumn({}, "for", unknown),
                        constantColumn({}, "value", solution.value),
                        constantColumn({}, "bound", QString(solution.isLeast ? "least" : "most")),
                        constantColumn({}, "chance", solution.chance),
                        constantColumn({}, "exact", solution.isExact),
                        constantColumn({}, "setting", solution.setting)}};
    QStringList lines{solution.sentence};
    if (const std::optional<int> retries = solution.policy.retries)
        lines << Tr::tr("Retries: %1; attempts: %2.")
                     .arg(formatCount(*retries), formatCount(*retries + 1));
    return {{{solution.policy.name, lines}}, {record}, [=](JsonWriter& json) {
                json.fields(record);
                writeWarnings(json, warnings);
            }};
}

} // namespace retryscope
