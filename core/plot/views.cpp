#include "views.h"

#include "core/base/tr.h"
#include "core/plot/plotter.h"
#include "core/text/plain_text.h"

namespace retryscope {

QList<View> views()
{
    return {cumulativeView(), delayView(),      spreadView(),   outageView(), loadView(),
            recoveryView(),   contentionView(), timelineView(), chainView(),  stormView()};
}

Result<View> findView(const QString& id)
{
    QStringList ids;
    for (const View& view : views()) {
        if (view.id == id)
            return view;
        ids << view.id;
    }
    return Error{
        Tr::tr("There is no view called “%1”. The views are: %2.").arg(id, ids.join(", "))};
}

Plot titled(Plot plot, const QString& title)
{
    if (!title.trimmed().isEmpty())
        plot.title = printable(title);
    return plot;
}

Result<Plot> makePlot(const QList<Scheduled>& policies, const Workspace& workspace,
                      const Effort& effort)
{
    Result<Plot> plot = Plotter().plot({policies, workspace.chart, workspace.scenario}, effort);
    if (plot && !plot->problems.isEmpty())
        return plot->problems.first();
    return plot ? Result(titled(*plot, workspace.chart.title)) : plot;
}

} // namespace retryscope
