#include "core/import/source/calls/calls.h"
#include "core/import/source/calls/shapes.h"
#include "core/policy/policy_fields.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "core/schedule/schedule.h"
#include "tests/support/support.h"

#include <QDir>
#include <QElapsedTimer>
#include <QRegularExpression>

#include <algorithm>

using namespace retryscope;
using namespace retryscope::test;

// The cases are in tests/data/calls, a file for each language. Each is a line `=== claim`, some
// code, and then all that must come of it, in order:
//
//   >> PRESET FIGURE=VALUE ...   A policy. `waits` are the first delays, each a value or MIN..MAX.
//   >> CODE LINE WORDS           One of that policy's warnings.
//   >> unread PRESET WORDS
//
// A line `<< NAME=VALUE` gives a value that the code leaves open. The figures are model-labelled:
// worked out from each library's source or documentation.
namespace {

const code::Language& languageCalled(const QString& id)
{
    return *std::ranges::find(code::languages(), id, &code::Language::id);
}

QString numberText(std::optional<double> value)
{
    return value ? QString::number(std::round(*value * 1000) / 1000, 'g', 10) : "none";
}

QString waitsOf(const Policy& policy, qsizetype count)
{
    const Status status = checkSupported(policy);
    const Result<Schedule> schedule = status ? computeSchedule(policy) : status.error();
    if (!schedule)
        return schedule.error().message;
    QStringList waits;
    for (const Row& row : schedule->rows) {
        const QString least = numberText(row.delay.min);
        const QString most = numberText(row.delay.max);
        waits << (least == most ? least : least + ".." + most);
    }
    return waits.mid(0, count).join(u',');
}

QString figureOf(const Site& site, const QString& name, const QString& wanted)
{
    const Policy& policy = *site.policy;
    if (name == u"waits")
        return waitsOf(policy, wanted.count(u',') + 1);
    const QHash<QString, QString> figures{
        {"retries", numberText(policy.retries)},
        {"deadline", numberText(policy.deadline)},
        {"timeout", numberText(policy.timeout)},
        {"missing", site.missing.join(u',')},
        {"place", site.source.place},
        {"lines", QString("%1-%2").arg(site.source.line).arg(site.source.endLine)}};
    const Field<Policy>* field = findField(policyFields(), name);
    return figures.value(name, field ? field->text(field->get(policy)).remove(u' ') : "?");
}

/// What `sites` are, in the words of `wanted` wherever those are true.
QStringList describe(const QList<Site>& sites, const QStringList& wanted)
{
    QStringList lines;
    const auto add = [&](const QString& head, const QString& message) {
        const QString words = wanted.value(lines.size()).section(u' ', 2);
        lines << head + u' ' + (!words.isEmpty() && message.contains(words) ? words : message);
    };
    for (const Site& site : sites) {
        if (!site.policy) {
            add("unread " + site.nearestPreset, site.reason);
            continue;
        }
        QString line = site.policy->preset;
        for (const QString& figure : wanted.value(lines.size()).split(u' ').mid(1)) {
            const QString name = figure.section(u'=', 0, 0);
            line += u' ' + name + u'=' + figureOf(site, name, figure);
        }
        lines << line;
        for (const Remark& remark : site.policy->remarks)
            add(remark.code + u' ' + QString::number(remark.line), remark.message);
    }
    return lines;
}

QList<Site> sitesIn(const QString& text, const QString& language)
{
    const Result<SourceFile> file = SourceFile::parse(text, languageCalled(language));
    return file ? findCalls(*file) : QList<Site>();
}

} // namespace

class CallsTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachLibrarysCalls_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QStringList>("lines");
        for (const QFileInfo& file : QDir(dataPath("calls")).entryInfoList({"*.txt"})) {
            const QString text = u'\n' + QString::fromUtf8(readAll(file.filePath()));
            for (const QString& one : text.split("\n=== ", Qt::SkipEmptyParts)) {
                QStringList lines = one.trimmed().split(u'\n');
                const QString claim = file.baseName() + ": " + lines.takeFirst();
                QTest::newRow(qPrintable(claim)) << file.baseName() << lines;
            }
        }
    }

    void readsEachLibrarysCalls()
    {
        QFETCH(QString, language);
        QFETCH(QStringList, lines);
        const auto marked = [&](const QString& mark) {
            static const QRegularExpression lead("^.. ");
            return lines.filter(QRegularExpression(u'^' + mark)).replaceInStrings(lead, {});
        };
        const QString text = lines.filter(QRegularExpression("^(?!>> |<< )")).join(u'\n');
        QList<Site> sites = sitesIn(text, language);
        for (const QString& setting : marked("<< ")) {
            QVERIFY2(!sites.isEmpty() && sites[0].policy, qPrintable(sites.value(0).reason));
            QVERIFY(!checkSupported(*sites[0].policy) || !compile(*sites[0].policy));
            const Result<Policy> set = applySetting(*sites[0].policy, setting.section(u'=', 0, 0),
                                                    setting.section(u'=', 1));
            VERIFY_OK(set);
            sites[0].policy = *set;
        }
        QCOMPARE(describe(sites, marked(">> ")).join(" | "), marked(">> ").join(" | "));
        QVERIFY(sites.isEmpty() || mayHoldCall(text.toUtf8(), languageCalled(language)));
    }

    void passesOverFilesWithoutTheWords_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("a word in prose") << "python" << QByteArray("# retry later\nx = Config()");
        QTest::newRow("part of a name") << "ruby" << QByteArray("def retry_once; end");
        QTest::newRow("a common method") << "javascript" << QByteArray("set.add(attempts)");
        QTest::newRow("an own function") << "go" << QByteArray("func Retry(f func()) {}");
    }

    void passesOverFilesWithoutTheWords()
    {
        QFETCH(QString, language);
        QFETCH(QByteArray, text);
        QVERIFY(!mayHoldCall(text, languageCalled(language)));
    }

    void everyShapeNamesWhatExists()
    {
        for (const code::Language& language : code::languages()) {
            for (const calls::CallShape& shape : calls::shapesFor(language)) {
                QVERIFY2(builtInPreset(shape.preset), qPrintable(shape.preset));
                for (const calls::Usage& usage : shape.names) {
                    QVERIFY(usage.preset.isEmpty() || builtInPreset(usage.preset));
                    for (const QString& role : usage.roles) {
                        QVERIFY2(role.size() == 1 || shape.options.contains(role) ||
                                     shape.names.contains(role) ||
                                     shape.overloaded.contains(role) ||
                                     shape.harmless.contains(role) || role == u"deadline",
                                 qPrintable(shape.preset + ": " + role));
                    }
                }
            }
        }
    }

    void endsOnSettingsThatReferToThemselves()
    {
        const QList<Site> sites = sitesIn("import pRetry from 'p-retry';\n"
                                          "function a() { return {...b(), ...b()}; }\n"
                                          "function b() { return {...a(), ...a()}; }\n"
                                          "pRetry(run, a());",
                                          "javascript");
        QCOMPARE(sites.size(), 1);
        QVERIFY(!sites[0].policy);
    }

    void takesLinearTime()
    {
        const auto secondsFor = [](int count) {
            const QString text =
                "package p\nimport \"github.com/hashicorp/go-retryablehttp\"\n"
                "func f() {\n" +
                QString("c = retryablehttp.NewClient()\nc.RetryMax = 3\n").repeated(count) + "}";
            QElapsedTimer timer;
            timer.start();
            return sitesIn(text, "go").size() == count
                       ? static_cast<double>(timer.nsecsElapsed()) / 1e9
                       : undefined;
        };
        const double few = secondsFor(100);
        QVERIFY(secondsFor(1600) < 16 * 4 * few);
    }
};

QTEST_GUILESS_MAIN(CallsTest)
#include "calls_test.moc"
