#include "config.h"

#include "core/base/tr.h"
#include "core/import/config/formats/formats.h"
#include "core/import/config/ini.h"
#include "core/import/config/yaml.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

using namespace config;

constexpr int longestName = 100;

QString withPlainLines(QString text)
{
    static const QRegularExpression fence(R"((?m)^```\w*+[ \t]*+$)");
    if (text.startsWith(QChar::ByteOrderMark))
        text.remove(0, 1);
    text.replace("\r\n", "\n").replace(u'\r', u'\n');
    // Text copied from a web page or a chat brings no-break spaces and Markdown fences.
    return text.replace(QChar::Nbsp, u' ').remove(fence);
}

/// The places that hold a policy, in the order of the file. The others go into `leftOut`.
Result<QList<Place>> findPlaces(const Tree& tree, QStringList& leftOut)
{
    QList<Place> places;
    visit(tree, [&](const Trail& trail) {
        for (const auto find : finders) {
            for (const Place& place : find(trail)) {
                if (place.problem.isEmpty())
                    places << place;
                else if (leftOut.size() < limits::policies)
                    leftOut << Error{place.problem}.in(Tr::tr("Line %1").arg(place.line)).message;
            }
        }
        return places.size() <= limits::policies;
    });
    std::ranges::stable_sort(places, {}, &Place::line);
    if (places.size() > limits::policies)
        return Error{Tr::tr("By line %1, the file is past the limit of 64 policies.")
                         .arg(places[limits::policies].line)};
    if (!places.isEmpty())
        return places;
    return Error{leftOut.value(
        0, Tr::tr("There is no retry policy here in a known format: gRPC service config, Step "
                  "Functions, Envoy, Resilience4j, systemd or Symfony Messenger."))};
}

/// Gives every place a name that no other has.
void nameApart(QList<Place>& places, const QString& fileName)
{
    QStringList names;
    for (Place& place : places) {
        place.name = (place.name.isEmpty() ? QFileInfo(fileName).fileName() : place.name)
                         .left(longestName)
                         .simplified();
        names << place.name;
    }
    for (Place& place : places) {
        if (names.count(place.name) > 1)
            place.name = qualified(place.name, Tr::tr("line %1").arg(place.line));
    }
}

} // namespace

Result<Config> importConfig(const QString& text, const QString& fileName)
{
    if (text.size() > limits::fileSize)
        return Error{Tr::tr("The text is larger than the limit of 16 MiB.")};
    const QString lines = withPlainLines(text);
    const Result<Tree> tree = looksLikeIni(lines) ? readIni(lines) : readYaml(lines);
    if (!tree)
        return tree.error();
    Config found;
    Result<QList<Place>> places = findPlaces(*tree, found.leftOut);
    if (!places)
        return places.error();
    nameApart(*places, fileName);

    for (const Place& place : *places) {
        const Result<Policy> policy = policyAt(place);
        if (!policy)
            return policy.error();
        found.policies << *policy;
    }
    return found;
}

bool looksLikeConfig(const QString& text)
{
    static const QRegularExpression startsWithKey(
        R"(\A(?:[-\s{\[]++|#.*+|//.*+)*+"?[\w.@]++[\w.@-]*+"?[ \t]*+:(?!:))");
    // One key alone could be a property in code, as in `delay: 2 ** n`.
    static const QRegularExpression structure(R"("[ \t]*+:|\n[ \t-]*+[\w.@-]++:\s)");
    const QString lines = withPlainLines(text);
    return looksLikeIni(lines) ||
           (lines.contains(startsWithKey) && (lines.contains(structure) || importConfig(lines)));
}

} // namespace retryscope
