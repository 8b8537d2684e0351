#pragma once

#include "core/base/result.h"
#include "core/plot/curve.h"
#include "core/report/sheet.h"
#include "core/workspace/workspace.h"

#include <QList>

#include <memory>
#include <vector>

namespace retryscope {

/// An attempt in a lane, at `at` on the x axis. `span` covers the jitter, or the attempt's length.
struct Mark {
    enum class Kind { Attempt, Unlikely, TimedOut, Orphan };

    double at = 0;
    Range span = {at, at};
    Range likely = span;
    qint64 number = 0;
    Kind kind = Kind::Attempt;
    int row = 0; ///< Within its lane, so that runs at the same time lie apart.
};

/// A headline result, as a cell of the scorecard.
struct Figure {
    QString title;
    QString text;
};

/// One policy in a plot.
struct Trace {
    QString name;
    int style = 0;            ///< As in `Entry`.
    QList<Curve> curves = {}; ///< One for each panel.
    QList<Figure> figures = {};
    Sheet reading = {}; ///< The view's own table, if it has one, for people and for CSV.
    Sheet records = {};
    int entry = 0;        ///< The `Entry::id` of its policy.
    QString summary = {}; ///< These two describe the policy in an export.
    QString settings = {};
    /// For a panel of lanes, by rising `at`.
    std::shared_ptr<const std::vector<Mark>> marks = {};
    int markRows = 1;
    /// The x at which the policy gives up, for panels with `showsGivingUp`.
    std::optional<double> givesUp = {};
    bool isSampled = false;         ///< Whether its figures are marked with ≈.
    bool isRun = false;             ///< A single run, which is drawn apart from the policies.
    double reached = infinity;      ///< No run gets past this x.
    std::optional<Point> peak = {}; ///< In the first panel.
    std::optional<Warning> diagnosis = {}; ///< What has gone wrong in this picture, and why.
};

/// One of the charts that a plot stacks over its x axis.
struct Panel {
    Axis y;
    double weight = 1; ///< Its share of the height.
    /// The key's labels for the line and its two bands. Empty for one that is absent or needs none.
    QString line = {};
    QString inner = {};
    QString outer = {};
    double negligible = 0; ///< A log scale spends no room on values below this.
    bool hasLanes = false; ///< Each trace has a lane of marks, and there is no y axis.
    bool showsGivingUp = false;
    QString key = {};      ///< The key's text for any other marks.
    bool isLinear = false; ///< Whether the automatic scale is never a log scale.
};

/// A labelled straight line.
struct Rule {
    enum class Kind {
        Outage,  ///< Upright, through every panel.
        Limit,   ///< Level, across its panel.
        Upright, ///< Across the first panel.
        Stretch, ///< Shaded up to `until`, through every panel.
    };

    Kind kind = Kind::Limit;
    double value = 0;
    QString label;
    std::optional<int> style = {}; ///< Of the one policy that it belongs to.
    bool isGoal = false;           ///< The axis then always reaches it.
    double until = 0;
    int panel = 0;
};

/// A warning about an entry that only a view of all the policies can give.
struct Advice {
    Entry entry;
    Warning warning;
};

/// All that a chart shows, free of any size, font or colour. Every text is plain.
struct Plot {
    QString title;
    Axis x;
    QList<Panel> panels;
    QList<Rule> rules = {};
    QList<Trace> traces = {};
    QList<Error> problems = {}; ///< Of the policies that have no trace, each led by its name.
    QString remark = {};        ///< Why there is no panel.
    QString headline = {};      ///< The answer in a sentence, where the policies have one together.
    QList<Advice> advice = {};
};

} // namespace retryscope
