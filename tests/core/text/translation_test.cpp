#include "core/text/format.h"
#include "core/text/language.h"
#include "core/text/parse.h"
#include "tests/support/support.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace retryscope;
using namespace retryscope::test;

namespace {

QStringList placeholdersIn(const QString& text)
{
    static const QRegularExpression placeholder("%L?\\d");
    QStringList found;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text))
        found << match.captured();
    found.sort();
    found.removeDuplicates();
    return found;
}

} // namespace

class TranslationTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { installLanguage("en"); }

    void everyTextInTheSourcesIsTranslatedWithItsPlaceholders()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("retryscope_ja.ts"));
        QVERIFY(
            QFile::copy(sourcePath("resources/translations/retryscope_ja.ts"), file.fileName()));
        QCOMPARE(QProcess::execute(LUPDATE, {"-silent", "-no-obsolete", "-I", sourcePath("."),
                                             sourcePath("app"), sourcePath("core"),
                                             sourcePath("ui"), "-ts", file.fileName()}),
                 0);
        QVERIFY(file.open(QIODevice::ReadOnly));

        QXmlStreamReader xml(&file);
        QString source;
        int count = 0;
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement)
                continue;
            if (xml.name() == u"name") {
                QCOMPARE(xml.readElementText(), "retryscope::Tr");
            } else if (xml.name() == u"source") {
                source = xml.readElementText();
            } else if (xml.name() == u"translation") {
                QVERIFY2(!xml.attributes().hasAttribute("type"), qPrintable(source));
                const QString translation = xml.readElementText();
                QVERIFY2(!translation.isEmpty() &&
                             placeholdersIn(translation) == placeholdersIn(source),
                         qPrintable(source));
                ++count;
            }
        }
        QVERIFY(!xml.hasError());
        QVERIFY(count > 500);
    }

    void aJapaneseDurationCanBeTypedBack()
    {
        installLanguage("ja");
        QCOMPARE(formatDuration(9'000), "2時間30分");
        for (const double seconds : {0.000'25, 0.25, 1.5, 90.0, 93'784.0, 40'000'000.0})
            QCOMPARE(*parseDuration(exactDuration(seconds)), seconds);
    }
};

QTEST_GUILESS_MAIN(TranslationTest)
#include "translation_test.moc"
