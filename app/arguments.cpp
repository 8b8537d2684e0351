#include "arguments.h"

#include "app/policies.h"
#include "app/values.h"
#include "core/base/tr.h"
#include "core/report/check_report.h"

#include <QCommandLineParser>

#include <algorithm>

namespace retryscope::cli {
namespace {

Status checkTaken(const Command& command, const Arguments& arguments)
{
    if (arguments.words.size() > 1 && !command.takesPaths) {
        return Error{Tr::tr("“%1” belongs to no option. A policy starts with --preset, --formula, "
                            "--code or --file, and a value with spaces needs quotes.")
                         .arg(arguments.words[1])};
    }
    for (const GivenOption& given : arguments.options) {
        const Option& option = given.option;
        if (!command.takes(option)) {
            return Error{Tr::tr("%1 does not take --%2. See “retryscope %1 --help”.")
                             .arg(command.name, option.name)};
        }
    }
    return done;
}

/// Whether a saved workspace has a value for the option `name`.
bool hasSaved(const Request& request, const QString& name)
{
    return request.isSaved &&
           std::ranges::any_of(scenarioFields(), [&](const Field<Scenario>& field) {
               return name == field.option &&
                      field.get(request.workspace.scenario) != FieldValue(infinity);
           });
}

Status checkNeeded(const Command& command, const Arguments& arguments, const Request& request)
{
    QStringList choices;
    int chosen = 0;
    for (const Option& option : commandOptions()) {
        const bool isGiven = arguments.value(option.name).has_value();
        if (command.required.contains(option.name) && !isGiven && !hasSaved(request, option.name))
            return Error{Tr::tr("%1 needs %2.").arg(command.name, option.usage())};
        if (command.oneOf.contains(option.name)) {
            choices << option.usage();
            chosen += isGiven ? 1 : 0;
        }
    }
    if (!choices.isEmpty() && chosen != 1)
        return Error{Tr::tr("%1 needs exactly one of: %2.").arg(command.name, choices.join(", "))};
    return done;
}

/// Whether the command is `storm`, or an option is given that only a storm has.
bool speaksOfStorm(const Command& command, const Arguments& arguments)
{
    const QStringList own{"rate",        "duration", "workers",    "service",
                          "service-law", "queue",    "fail-share", "retry-after",
                          "incident",    "start",    "spike"};
    return command.name == "storm" || std::ranges::any_of(own, [&](const QString& name) {
               return arguments.value(name).has_value();
           });
}

/// Goals apply to every policy, and a confidence also to the goals that were saved.
Status applyGoals(Request& request)
{
    Workspace& workspace = request.workspace;
    const std::optional<double> outage = workspace.scenario.outage;
    for (const Goal& goal : std::as_const(request.goals))
        workspace = withGoal(workspace, goal);
    if (request.given.contains("length"))
        workspace.scenario.outage = outage;
    if (!request.given.contains("confidence"))
        return done;
    if (request.goal.confidence <= 0)
        return Error{Tr::tr("The confidence must be above 0 and at most 1.")};
    for (Entry& entry : workspace.entries) {
        for (Goal& goal : entry.goals)
            goal.confidence = request.goal.confidence;
    }
    return done;
}

QString shellLine(const Arguments& arguments)
{
    QStringList words{"retryscope", arguments.words.value(0)};
    for (const GivenOption& given : arguments.options) {
        if (given.option.name == "file" && given.value == "-")
            return {};
        words << "--" + given.option.name;
        if (!given.option.value.isEmpty())
            words << shellWord(given.value);
    }
    return words.join(u' ');
}

Status applySettings(Request& request, const Arguments& arguments)
{
    for (const GivenOption& given : arguments.options)
        request.given << given.option.name;
    for (const Option& option : commandOptions()) {
        if (const std::optional<QString> value = arguments.value(option.name)) {
            RETURN_IF_ERROR(GivenOption{option, *value}.applyTo(request));
        }
    }
    return done;
}

} // namespace

Arguments::Arguments(const QStringList& line)
{
    QCommandLineParser parser;
    QHash<QString, Option> bySpelling;
    for (const Option& option : allOptions()) {
        QStringList spellings{option.name, option.letter};
        spellings.removeAll(QString());
        parser.addOption({spellings, {}, option.value});
        for (const QString& spelling : std::as_const(spellings))
            bySpelling[spelling] = option;
    }
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    if (!parser.parse(line))
        m_problem = parser.errorText();
    words = parser.positionalArguments();
    m_unknown = parser.unknownOptionNames();

    // The parser keeps the order of the names, and that of each name's values.
    QHash<QString, int> seen;
    for (const QString& spelling : parser.optionNames()) {
        const Option option = bySpelling.value(spelling);
        options << GivenOption{option, parser.values(spelling).value(seen[option.name]++)};
    }
}

std::optional<QString> Arguments::value(const QString& name) const
{
    const auto last = std::find_if(options.rbegin(), options.rend(), [&](const GivenOption& given) {
        return given.option.name == name;
    });
    return last == options.rend() ? std::nullopt : std::optional(last->value);
}

Status Arguments::checkSyntax() const
{
    if (m_unknown.isEmpty())
        return m_problem.isEmpty() ? Status(done) : Error{m_problem};
    QStringList known;
    for (const Option& option : allOptions())
        known << "--" + option.name;
    const QString typed = "--" + m_unknown.first();
    return suggesting(Tr::tr("There is no option %1.").arg(typed), typed, known);
}

Result<Request> readRequest(const Command& command, const Arguments& arguments)
{
    Request request;
    Status status = checkTaken(command, arguments);
    if (status && command.policies != Command::Policies::None) {
        const Result<OpenedFile> opened = readPolicies(arguments.options, command.test != nullptr);
        RETURN_IF_ERROR(opened);
        request.workspace = opened->workspace;
        request.isSaved = opened->isWorkspace;
        request.leftOut = opened->warnings;
        request.line = shellLine(arguments);
    }
    // The view decides which scenario field --clients and --length set. A command without --view
    // must not be swayed by the view that a workspace was saved with.
    if (!command.options().contains("view"))
        request.workspace.chart = {};
    if (speaksOfStorm(command, arguments))
        request.workspace.chart.view = "storm";
    if (status)
        status = checkNeeded(command, arguments, request);
    if (status)
        status = applySettings(request, arguments);
    if (status && command.options().contains("max-wait"))
        status = applyGoals(request);
    if (status && request.format == ReportFormat::Sarif && !command.writesSarif)
        return Error{Tr::tr("%1 has no SARIF format.").arg(command.name)};
    request.paths = arguments.words.size() > 1 ? arguments.words.sliced(1) : QStringList{"."};
    return status ? Result(request) : status.error();
}

} // namespace retryscope::cli
