#include "chain_report.h"

#include "core/base/tr.h"
#include "core/report/policy_report.h"
#include "core/text/format.h"

namespace retryscope {
namespace {

/// The figures without the examples, which are large.
QList<Chain> figuresOf(const ChainStudy& study)
{
    QList<Chain> cases;
    for (const Chain& chain : study.cases)
        cases << Chain{chain.callTime, chain.layers, chain.givesUpAfter, chain.paths};
    return cases;
}

void writeCase(JsonWriter& json, const Chain& chain, const QList<Scheduled>& layers)
{
    const auto write = [&](const QString& key, const std::optional<Stats>& stats) {
        json.fields({1, statsColumns(key, stats, chain.paths)});
    };
    json.value("attempt_time", chain.callTime);
    write("calls", chain.layers.last().attempts);
    write("orphan_calls", chain.layers.last().orphans);
    write("gives_up_after", chain.givesUpAfter);
    json.value("exact", chain.paths == 0);
    if (chain.paths > 0)
        json.value("paths", static_cast<double>(chain.paths));
    json.array("layers", [&] {
        for (qsizetype i = 0; i < layers.size(); ++i) {
            json.object({}, [&] {
                json.value("name", layers[i].entry.policy.name);
                write("attempts", chain.layers[i].attempts);
                write("orphans", chain.layers[i].orphans);
            });
        }
    });
}

Sheet named(Sheet sheet, const QString& title, const Scheduled& layer)
{
    sheet.columns.prepend(constantColumn({}, title, layer.entry.policy.name));
    sheet.columns.first().isProse = true;
    return sheet;
}

} // namespace

QString countText(const Stats& count)
{
    return markSampled(formatCount(count.avg), count.min != count.max);
}

QString describeChain(const Chain& chain)
{
    const Chain::Layer& last = chain.layers.last();
    QString calls = Tr::tr("Calls: %1").arg(countText(last.attempts));
    if (last.orphans.max > 0)
        calls = Tr::tr("Calls: %1, of which %2 after their caller has left")
                    .arg(countText(last.attempts), countText(last.orphans));
    if (!chain.givesUpAfter)
        return Tr::tr("%1. It never gives up.").arg(calls);
    const Stats& end = *chain.givesUpAfter;
    return Tr::tr("%1. It gives up after %2.")
        .arg(calls, markSampled(formatDuration(end.avg), end.min != end.max));
}

Sheet layerReading(const ChainStudy& study, qsizetype layer)
{
    const QList<Chain> cases = figuresOf(study);
    return {static_cast<int>(cases.size()),
            {{{},
              Tr::tr("If the dependency"),
              [cases](int row) { return describeDependency(cases[row].callTime); },
              true},
             {{},
              Tr::tr("Attempts in all"),
              [=](int row) { return countText(cases[row].layers[layer].attempts); }},
             {{}, Tr::tr("After the caller left"), [=](int row) {
                  return countText(cases[row].layers[layer].orphans);
              }}}};
}

Sheet layerRecords(const ChainStudy& study, qsizetype layer)
{
    QList<Sheet> rows;
    for (const Chain& chain : study.cases) {
        const SheetCell callTime =
            chain.callTime == infinity ? SheetCell(QString("hang")) : chain.callTime;
        rows << Sheet{1, QList{constantColumn({}, "attempt_time", callTime)} +
                             statsColumns("attempts", chain.layers[layer].attempts, chain.paths) +
                             statsColumns("orphans", chain.layers[layer].orphans, chain.paths) +
                             statsColumns("gives_up_after", chain.givesUpAfter, chain.paths)};
    }
    return stacked(rows);
}

Report chainReport(const QList<Scheduled>& layers, const ChainStudy& study)
{
    Report report;
    const QList<Chain> cases = figuresOf(study);
    for (int index = 0; index < cases.size(); ++index) {
        QList<Sheet> rows;
        for (qsizetype layer = 0; layer < layers.size(); ++layer) {
            Sheet row = layerReading(study, layer).pickRows({index});
            row.columns.removeFirst();
            rows << named(row, Tr::tr("Layer"), layers[layer]);
        }
        report.sections << Report::Section{
            Tr::tr("If the dependency %1").arg(describeDependency(cases[index].callTime)),
            {describeChain(cases[index])},
            stacked(rows)};
    }
    QList<Warning> warnings;
    QStringList advice;
    for (const auto& [layer, warning] : study.misfits) {
        warnings << warning;
        advice << messageWithFix(warning);
    }
    if (!advice.isEmpty())
        report.sections << Report::Section{Tr::tr("What does not fit"), advice};
    for (qsizetype layer = 0; layer < layers.size(); ++layer) {
        report.records << named(layerRecords(study, layer), "layer", layers[layer]);
        for (Warning warning : layers[layer].schedule->warnings) {
            warning.message = Error{warning.message}.in(layers[layer].entry.policy.name).message;
            warnings << warning;
        }
    }
    report.json = [=](JsonWriter& json) {
        writeCase(json, cases.first(), layers);
        for (const Chain& other : cases.sliced(1))
            json.object(other.callTime == 0 ? "if_it_fails_at_once" : "if_it_hangs",
                        [&] { writeCase(json, other, layers); });
        writeWarnings(json, warnings);
    };
    return report;
}

} // namespace retryscope
