#include "language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace retryscope {
namespace {

void install(const QString& catalogue, const QString& folder, const QString& code)
{
    auto* application = QCoreApplication::instance();
    delete application->findChild<QTranslator*>(catalogue);
    auto* translator = new QTranslator(application);
    translator->setObjectName(catalogue);
    if (translator->load(catalogue + u'_' + code, folder))
        QCoreApplication::installTranslator(translator);
}

bool systemPrefersJapanese()
{
    for (const QString& language : QLocale::system().uiLanguages()) {
        if (language.startsWith("ja") || language.startsWith("en"))
            return language.startsWith("ja");
    }
    return false;
}

} // namespace

void installLanguage(const QString& code)
{
    const bool japanese = code.isEmpty() ? systemPrefersJapanese() : code == "ja";
    const QString language = japanese ? "ja" : "en";
    QLocale::setDefault(japanese ? QLocale(QLocale::Japanese) : QLocale(QLocale::English));
    install("retryscope", ":/translations", language);
    install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath), language);
}

QString localized(const QJsonValue& text)
{
    if (!text.isObject())
        return text.toString();
    const QString language = QLocale::languageToCode(QLocale().language());
    return text[language].toString(text["en"].toString());
}

} // namespace retryscope
