// Times what people do in the window: how long until the answer is on screen, and the longest that
// the window took no input meanwhile. Arguments pick groups of rows: `everyday`, the id of a view,
// `formulas`, `table` or `imports`.
#include "core/plot/views.h"
#include "core/presets/presets.h"
#include "tests/support/support.h"
#include "tests/support/ui/window_driver.h"
#include "ui/chart/chart_canvas.h"
#include "ui/chart/chart_pane.h"
#include "ui/policies/scorecard.h"
#include "ui/policies/scorecard_model.h"
#include "ui/window/answer_pane.h"

#include <QtWidgets>

using namespace retryscope;
using namespace retryscope::test;

namespace {

bool isPicked(const QString& group)
{
    const QStringList picked = QCoreApplication::arguments().mid(1);
    return picked.isEmpty() || picked.contains(group);
}

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// A window of 1280x720, and a stopwatch.
class Desk {
public:
    explicit Desk(const Workspace& workspace)
        : m_session({.workspace = workspace}), m_window(m_session)
    {
        m_window.setWindowState(Qt::WindowNoState);
        m_window.resize(1280, 720);
        m_window.show();
        waitFor({});
    }

    MainWindow& window() { return m_window; }

    /// Prints the median wait of `count` actions, and the longest stall in any of them.
    void time(const QString& name, int count, const std::function<void(int)>& act,
              const std::function<bool()>& isDone = {})
    {
        waitFor({});
        std::vector<double> waits(count);
        double stall = 0;
        for (int i = 0; i < count; ++i) {
            waits[i] = millisecondsOf([&] {
                stall = std::max(stall, millisecondsOf([&] { act(i); }));
                stall = std::max(stall, waitFor(isDone));
            });
        }
        std::ranges::sort(waits);
        std::printf("| %s | %.0f | %.0f |\n", qPrintable(name), waits[count / 2], stall);
        std::fflush(stdout);
    }

    void timeSlider(const QString& name, const QString& slider, int steps)
    {
        QWidget* const handle = control(m_window, slider);
        time(name, steps,
             [&](int i) { QTest::keyClick(handle, i % 6 < 3 ? Qt::Key_Right : Qt::Key_Left); });
    }

private:
    /// Returns the longest turn of the event loop.
    double waitFor(const std::function<bool()>& isDone)
    {
        double longest = 0;
        for (bool isLast = false;; QThread::usleep(100)) {
            longest = std::max(longest, millisecondsOf([] { QCoreApplication::processEvents(); }));
            if (std::exchange(isLast,
                              m_window.answers().chart().isSettled() && (!isDone || isDone())))
                return longest;
        }
    }

    Session m_session;
    MainWindow m_window;
};

Workspace copiesOf(const QString& preset, int count, int retries)
{
    Policy policy = findPreset(preset)->policy;
    policy.retries = retries;
    return *withPolicies({.scenario = {.outage = 60}}, QList<Policy>(count, policy));
}

void timeEveryday()
{
    std::optional<Desk> desk;
    std::printf("| Building and painting the first window | %.0f | |\n",
                millisecondsOf([&] { desk.emplace(openingWorkspace()); }));
    QWidget* formula = control(desk->window(), "Formula");
    desk->time("A keystroke in the formula", 20, [&](int i) {
        QTest::keyClick(formula, i % 2 == 0 ? Qt::Key_0 : Qt::Key_Backspace);
    });
    const ScorecardModel& scores = desk->window().answers().scorecard().scores();
    desk->time(
        "Setting a goal, until its fix is offered", 1,
        [&](int) { retype(control(desk->window(), "Outlast an outage of"), "30d"); },
        [&] { return !scores.fixes(0).isEmpty(); });
    command(desk->window(), "Roll a Run")->trigger();
    desk->window().session().document().selectRetry(10);
    desk->timeSlider("A slider step, with a goal, a run and a selected retry", "base slider", 20);
}

void timeViews()
{
    for (const View& view : views()) {
        if (!isPicked(view.id))
            continue;
        Workspace workspace = copiesOf("aws-full-jitter", 2, 25);
        workspace.chart.view = view.id;
        Desk(workspace).timeSlider("A slider step, " + view.title + " view", "base slider", 10);
    }
}

void timeFormulas()
{
    Desk(copiesOf("aws-decorrelated-jitter", 2, 25))
        .timeSlider("A slider step, with `prev`", "base slider", 10);
    Workspace outage = copiesOf("aws-decorrelated-jitter", 2, 25);
    outage.chart.view = "outage";
    Desk(outage).timeSlider("A slider step, Outage view with `prev`", "base slider", 10);
    Desk(copiesOf("sidekiq", 2, 1'000))
        .timeSlider("A slider step, 1,000 wide whole draws", "base slider", 10);
    Desk(copiesOf("aws-full-jitter", limits::policies, 25))
        .timeSlider("A slider step, 64 policies", "base slider", 10);
}

void timeLongTable(const QTemporaryDir& folder)
{
    Desk desk(copiesOf("aws-full-jitter", 1, limits::retries));
    MainWindow& window = desk.window();
    desk.timeSlider("A slider step, 100,000 retries", "base slider", 3);
    auto* table = control<QTableView>(window, "Retry table");
    desk.time("Scrolling 100,000 rows", 20,
              [&](int i) { table->verticalScrollBar()->setValue(4'999 * i); });
    desk.time("Hovering over them", 20, [&](int i) {
        QTest::mouseMove(window.findChild<ChartCanvas*>(), {200 + 9 * i, 120});
    });
    desk.time(
        "Selecting and copying them", 1,
        [&](int) {
            table->selectAll();
            command(window, "Copy table rows")->trigger();
        },
        [] { return !QGuiApplication::clipboard()->text().isEmpty(); });

    const auto timeExport = [&](const QString& name, const QString& menu, const QString& file) {
        const QString path = folder.filePath(file);
        command(window, menu)->trigger();
        if (menu == "Export Chart…")
            qobject_cast<QDialog*>(QApplication::activeModalWidget())->accept();
        QCoreApplication::processEvents();
        desk.time(
            name, 1, [&](int) { chooseFile(path); }, [&] { return QFile::exists(path); });
    };
    timeExport("Exporting them as CSV", "Table as CSV…", "table.csv");
    timeExport("Exporting them as Markdown", "Table as Markdown…", "table.md");
    timeExport("Exporting their chart as PNG", "Export Chart…", "chart.png");
    timeExport("Exporting their chart as SVG", "Export Chart…", "chart.svg");
}

void timeImports(const QTemporaryDir& folder)
{
    Desk desk(copiesOf("sidekiq", 1, 25));
    MainWindow& window = desk.window();
    const auto hasPolicies = [&](int count) {
        return [&window, count] {
            return window.session().document().workspace().entries.size() == count;
        };
    };

    QFile file(folder.filePath("large.yaml"));
    if (!file.open(QIODevice::WriteOnly))
        qFatal("Cannot write the config file");
    file.write("retry_policy: {num_retries: 3}\nroutes:\n" +
               QByteArray("- {name: elsewhere}\n").repeated(500'000));
    file.close();

    // A modal dialog runs a loop of its own, so these are timed as one stretch.
    const auto accept = [](QDialog& dialog) { dialog.accept(); };
    desk.time(
        "Dropping a config file of 10 MB", 1,
        [&](int) {
            onDialog(accept);
            dropFile(window, file.fileName());
        },
        hasPolicies(2));

    desk.time(
        "Opening the presets and adding one", 1,
        [&](int) {
            onDialog(accept);
            command(window, "Add from Preset…")->trigger();
        },
        hasPolicies(3));
    QGuiApplication::clipboard()->setText(
        "Math.min(30000, 1000 * 2 ** attempt) + Math.random() * 1000");
    desk.time(
        "Pasting code and adding it", 1,
        [&](int) {
            onDialog(accept);
            command(window, "Paste Code or Config")->trigger();
        },
        hasPolicies(4));
}

} // namespace

int main(int argc, char** argv)
{
    const FreshHome home;
    const QApplication application(argc, argv);
    std::printf("\n| In the window | Answer, ms | Longest stall, ms |\n|---|--:|--:|\n");
    if (isPicked("everyday"))
        timeEveryday();
    timeViews();
    if (isPicked("formulas"))
        timeFormulas();
    if (isPicked("table"))
        timeLongTable(home);
    if (isPicked("imports"))
        timeImports(home);
    std::printf("\n");
}
