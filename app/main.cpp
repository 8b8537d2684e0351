#include "app/arguments.h"
#include "app/completion.h"
#include "app/console.h"
#include "app/manual.h"
#include "app/values.h"
#include "core/base/tr.h"
#include "core/text/language.h"
#include "ui/window/launch.h"

#include <QApplication>
#include <QFileInfo>
#include <QLoggingCategory>

#include <boost/nowide/args.hpp>

#include <cstdlib>
#include <span>

namespace retryscope::cli {
namespace {

enum ExitCode { Success = 0, Failure = 1, BadInput = 2, Missed = 3 };

int finish(const Status& status)
{
    if (status)
        return Success;
    complain(status.error().message);
    return status.error().kind == Error::Kind::System ? Failure : BadInput;
}

/// `ja`, also from `JA` or `ja_JP.UTF-8`. Empty if none was asked for.
QString languageOf(const Arguments& arguments)
{
    const QString typed = arguments.value("lang").value_or(QString()).trimmed().toLower();
    return QString(typed).replace(u'-', u'_').section(u'_', 0, 0);
}

Status checkGeneral(const Arguments& arguments)
{
    if (arguments.value("lang")) {
        if (const Result<int> known = parseChoice(languageOf(arguments), {"en", "ja"}); !known)
            return known.error().in("--lang");
    }
    if (const std::optional<QString> shell = arguments.value("completion")) {
        if (const Result<int> known = parseChoice(*shell, shellNames()); !known)
            return known.error().in("--completion");
    }
    return arguments.checkSyntax();
}

Status checkWindow(const Arguments& arguments)
{
    QStringList names;
    for (const Command& command : commands())
        names << command.name;
    const QString file = arguments.words.value(0);
    if (!arguments.words.isEmpty() && !QFileInfo::exists(file))
        return suggesting(Tr::tr("“%1” is neither a command nor a file.").arg(file), file, names);
    if (arguments.words.size() > 1)
        return Error{Tr::tr("The window opens one file at a time.")};
    for (const GivenOption& given : arguments.options) {
        if (!given.option.is<std::monostate>()) {
            return Error{
                Tr::tr("--%1 needs a command: %2.").arg(given.option.name, names.join(", "))};
        }
    }
    return done;
}

bool asksAboutProgram(const Arguments& arguments)
{
    return arguments.value("help") || arguments.words.value(0) == "help" ||
           arguments.value("version") || arguments.value("man-page") ||
           arguments.value("completion");
}

QString aboutProgram(const Arguments& arguments)
{
    if (arguments.value("version"))
        return "retryscope " + QCoreApplication::applicationVersion() + u'\n';
    if (arguments.value("man-page"))
        return manPage();
    if (const std::optional<QString> shell = arguments.value("completion"))
        return completionScript(static_cast<Shell>(*parseChoice(*shell, shellNames())));
    for (const QString& word : arguments.words) {
        if (const std::optional<Command> command = findCommand(word))
            return commandHelp(*command);
    }
    return overallHelp();
}

/// Handles every command line that opens no window: help, a command, or a mistake in the arguments.
int runInConsole(const Arguments& arguments)
{
    if (const Status status = checkGeneral(arguments); !status)
        return finish(status);
    if (asksAboutProgram(arguments))
        return finish(print(aboutProgram(arguments)));
    const std::optional<Command> command = findCommand(arguments.words.value(0));
    if (!command)
        return finish(checkWindow(arguments));
    const Result<Request> request = readRequest(*command, arguments);
    if (!request || !command->test)
        return finish(request ? command->run(*request) : request.error());
    const Result<bool> passes = command->test(*request);
    return !passes ? finish(passes.error()) : *passes ? Success : Missed;
}

/// Qt aborts when it finds no display, as in a remote shell. This exits with a message instead.
void exitWithoutDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text)
{
    if (type != QtFatalMsg)
        return complain(text);
    complain(Tr::tr("Cannot open a window. The commands in “retryscope --help” need no display."));
    std::_Exit(Failure);
}

int run(const Arguments& arguments, char** argv)
{
    // Qt is shown no arguments, because it would take some of ours, such as --name, for its own.
    int argc = 1;
    const std::optional<Command> command = findCommand(arguments.words.value(0));
    if (!command && !asksAboutProgram(arguments) && checkGeneral(arguments) &&
        checkWindow(arguments)) {
        const QtMessageHandler usual = qInstallMessageHandler(exitWithoutDisplay);
        const QApplication application(argc, argv);
        qInstallMessageHandler(usual);
        return runWindow(arguments.words.value(0), languageOf(arguments));
    }

    std::unique_ptr<QCoreApplication> application;
    if (command && command->draws) {
        // Windows and macOS need no display server, and their fonts come only with their own
        // platform.
#if !defined(Q_OS_WIN) && !defined(Q_OS_MACOS)
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
        // Qt would remark on the lack of a desktop session, which drawing into a file never needs.
        QLoggingCategory::setFilterRules("*.warning=false");
        application = std::make_unique<QApplication>(argc, argv);
    } else {
        application = std::make_unique<QCoreApplication>(argc, argv);
    }
    installLanguage(languageOf(arguments));
    return runInConsole(arguments);
}

} // namespace
} // namespace retryscope::cli

int main(int argc, char** argv)
{
    QCoreApplication::setApplicationName("retryscope");
    QCoreApplication::setApplicationVersion(RETRYSCOPE_VERSION);
    // Windows gives `main` its arguments in the ANSI code page, which cannot hold every path.
    const boost::nowide::args inUtf8(argc, argv);
    QStringList line;
    for (char* argument : std::span(argv, argc))
        line << QString::fromUtf8(argument);
    try {
        return retryscope::cli::run(retryscope::cli::Arguments(line), argv);
    } catch (const std::exception& problem) {
        // Our own errors are values, so this is the system's: most likely a lack of memory.
        retryscope::cli::complain(problem.what());
        return retryscope::cli::Failure;
    }
}
