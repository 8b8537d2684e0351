#include "plot_feed.h"

#include "core/plot/views.h"
#include "ui/document/document.h"

#include <array>

namespace retryscope {
namespace {

using namespace std::chrono_literals;

struct Pass {
    std::optional<int> maxRuns;
    Range progress;
};

constexpr std::array passes{Pass{2, {0, 0.05}}, Pass{12, {0.05, 0.15}}, Pass{{}, {0.15, 1}}};
constexpr int lastPass = passes.size() - 1;
/// A rough picture is not worth its time where the final one comes within two frames.
constexpr auto quick = 33ms;
/// Nor is a second one, where the first took no longer than this.
constexpr auto quickRoughPass = 8ms;

} // namespace

PlotFeed::PlotFeed(Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_job([this](const Answer& answer) { take(answer); })
{
    m_patience.setSingleShot(true);
    m_patience.callOnTimeout(this, [this] {
        m_isQuick = m_isSharpening = false;
        m_job.restart(work(0));
    });
    m_ticker.setInterval(150ms);
    m_ticker.callOnTimeout(this, [this] { emit progressed(static_cast<int>(*m_progress * 100)); });

    connect(&document, &Document::workspaceChanged, this, &PlotFeed::followWorkspace);
    connect(&document, &Document::outcomesChanged, this, &PlotFeed::request);
    connect(&document, &Document::sampleRunChanged, this, &PlotFeed::request);
    request();
}

bool PlotFeed::isSettled() const
{
    return m_isSettled && !m_document.isComputing();
}

void PlotFeed::whenSettled(std::function<void()> use)
{
    if (isSettled())
        use();
    else
        m_waiting.push_back(std::move(use));
}

void PlotFeed::followWorkspace()
{
    const Workspace& workspace = m_document.workspace();
    if (workspace.chart != m_request.chart || workspace.scenario != m_request.scenario)
        request();
    else if (m_isSharpening && m_document.isComputing())
        m_job.cancel(); // It holds the threads that the edited policy's schedule is waiting for.
}

void PlotFeed::request()
{
    const Workspace& workspace = m_document.workspace();
    const bool isOtherView = workspace.chart.view != m_request.chart.view;
    m_request = {m_document.visible(), workspace.chart, workspace.scenario};
    if (m_document.currentPolicy()) {
        m_request.run = m_document.sampleRun();
        m_request.runEntry = workspace.entries[m_document.current()].id;
    }
    ++m_edition;
    m_isSettled = false;
    if (!m_ticker.isActive())
        m_ticker.start();

    // While edits keep coming, the first job for each may finish, so that the picture moves during
    // a drag.
    if (m_isSharpening || isOtherView)
        m_job.cancel();
    else if (m_job.isBusy())
        m_patience.start(250ms);
    m_isQuick = m_isQuick && !isOtherView;
    if (m_isQuick && !m_job.isBusy())
        m_patience.start(3 * quick); // In case this edit has made it slow.
    m_isSharpening = false;
    m_job.queue(work(m_isQuick ? lastPass : 0));
}

LatestJob<PlotFeed::Answer>::Work PlotFeed::work(int pass)
{
    const Result<View> found = findView(m_request.chart.view);
    const View view = found ? *found : views().first();
    PlotRequest request = m_request;
    request.chart.view = view.id;
    const Pass plan = view.isSimulated() ? passes.at(pass) : Pass{{}, {0, 1}};
    return [=, plotter = m_plotter, progress = m_progress,
            edition = m_edition](const std::stop_token& stop) {
        const auto report = [&](double share) {
            *progress = std::lerp(plan.progress.low, plan.progress.high, share);
        };
        report(0);
        const auto start = std::chrono::steady_clock::now();
        Result<Plot> plot = plotter->plot(request, {stop, plan.maxRuns, report});
        return Answer{std::move(plot),
                      view,
                      plan.maxRuns ? pass : lastPass,
                      edition,
                      std::chrono::steady_clock::now() - start,
                      *progress > plan.progress.low};
    };
}

void PlotFeed::take(const Answer& answer)
{
    m_patience.stop();
    m_shownEdition = answer.edition;
    const bool isFinal = answer.pass == lastPass;
    if (m_isQuick && answer.edition != m_edition)
        m_patience.start(3 * quick); // For the job that was waiting.
    if (isFinal && answer.isFresh)
        m_isQuick = answer.view.isSimulated() && answer.took < quick;
    // While the document computes, an edit is on its way and will ask again.
    if (!isFinal && answer.edition == m_edition && !m_document.isComputing()) {
        m_isSharpening = true;
        m_job.queue(work(answer.took < quickRoughPass ? lastPass : answer.pass + 1));
    }
    if (answer.plot)
        emit plotted(*answer.plot, answer.view);
    if (!isFinal || answer.edition != m_edition)
        return;
    m_isSharpening = false;
    m_isSettled = true;
    m_ticker.stop();
    emit progressed(-1);
    for (std::function<void()>& use : std::exchange(m_waiting, {}))
        whenSettled(std::move(use));
}

} // namespace retryscope
