#include "presets_report.h"

#include "core/base/tr.h"

namespace retryscope {
namespace {

void writeNames(JsonWriter& json, const QString& key, const auto& named)
{
    json.values(key, static_cast<int>(named.size()), [&](int i) { return named[i].name; });
}

} // namespace

Report presetsReport(const QList<Preset>& presets)
{
    const auto column = [&](const QString& title, const auto& field) {
        return Sheet::Column{{},
                             title,
                             [presets, field](int row) { return std::invoke(field, presets[row]); },
                             true};
    };
    const auto name = [](const Preset& preset) { return preset.policy.name; };
    const auto formula = [](const Preset& preset) { return preset.policy.formula; };
    const auto retries = [](const Preset& preset) {
        return preset.policy.retries ? *preset.policy.retries : infinity;
    };
    const auto count = static_cast<int>(presets.size());
    const Sheet reading{count,
                        {column(Tr::tr("ID"), &Preset::id),
                         column(Tr::tr("Ecosystem"), &Preset::ecosystem),
                         column(Tr::tr("Name"), name)}};
    const Sheet records{count,
                        {column("id", &Preset::id), column("name", name),
                         column("ecosystem", &Preset::ecosystem),
                         column("library", &Preset::library), column("versions", &Preset::versions),
                         column("source", &Preset::source), column("note", &Preset::note),
                         column("formula", formula), column("retries", retries)}};
    return {{{.sheet = reading}}, {records}, [presets, records](JsonWriter& json) {
                json.array("presets", [&] {
                    for (int row = 0; row < records.rows; ++row) {
                        json.object({}, [&] {
                            json.fields(records, row);
                            writeNames(json, "parameters", presets[row].policy.parameters);
                            writeNames(json, "options", presets[row].options);
                        });
                    }
                });
            }};
}

} // namespace retryscope
