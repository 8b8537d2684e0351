#pragma once

#include "core/base/result.h"
#include "core/plot/curve.h"

#include <QList>

namespace retryscope {

/// One policy in a plot.
struct Trace {
    QString name;
    int style = 0;                  ///< As in `Entry`.
    QList<Curve> curves = {};       ///< One for each panel.
    QString note = {};              ///< Its headline figures, for the legend.
    bool isSampled = false;         ///< Whether its figures are marked with ≈.
    bool isRun = false;             ///< A single run, which is drawn apart from the policies.
    double reached = infinity;      ///< No run gets past this x.
    std::optional<Point> peak = {}; ///< In the first panel.
};

/// One of the charts that a plot stacks over its x axis.
struct Panel {
    Axis y;
    double weight = 1; ///< Its share of the height.
    /// What the line and its bands stand for; empty for one that needs no words or is not there.
    QString line = {};
    QString inner = {};
    QString outer = {};
    double negligible = 0; ///< A log scale spends no room on values below this.
};

/// A labelled straight line.
struct Rule {
    enum class Kind {
        Outage, ///< Upright, through every panel.
        Limit,  ///< Level, across the first panel.
    };

    Kind kind = Kind::Limit;
    double value = 0;
    QString label;
    std::optional<int> style = {}; ///< Of the one policy that it belongs to.
};

/// All that a chart shows, free of any size, font or colour. Every text is plain.
struct Plot {
    QString title;
    Axis x;
    QList<Panel> panels;
    QList<Rule> rules = {};
    QList<Trace> traces = {};
    QList<Error> problems = {}; ///< Of the policies that have no trace, each led by its name.
};

} // namespace retryscope
