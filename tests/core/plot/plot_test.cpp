#include "core/plot/readout.h"
#include "core/plot/ticks.h"
#include "core/plot/zoom.h"
#include "tests/support/support.h"

#include <random>

using namespace retryscope;

namespace {

constexpr double hour = 3'600;
constexpr double day = 24 * hour;

QString labelsOf(const QList<Tick>& ticks)
{
    QStringList labels;
    for (const Tick& tick : ticks)
        labels << tick.label;
    return labels.join(" | ");
}

/// y = 10 x and y = 12 x, at retries 1 to 100.
Plot twoLines()
{
    Plot plot{"Lines",
              {"Retry", Quantity::Whole, {0, 100}},
              {{{"Time", Quantity::Duration, {0, 1'200}}}}};
    for (const double slope : {10, 12}) {
        const Curve line(100, [slope](int index) {
            const double y = slope * (index + 1);
            return Point{.x = index + 1.0, .y = y, .outer = {y - 1, y + 1}};
        });
        plot.traces.append({.name = "Line", .curves = {line}});
    }
    return plot;
}

} // namespace

class PlotTest : public QObject {
    Q_OBJECT

private slots:
    void ticksFallOnRoundValues_data()
    {
        QTest::addColumn<Axis>("axis");
        QTest::addColumn<int>("length");
        QTest::addColumn<QString>("labels");
        const auto time = [](Range range, double knee = 0) {
            return Axis{{}, Quantity::Duration, range, knee};
        };
        QTest::newRow("seconds into minutes")
            << time({0, 120}) << 100 << "0 | 30 s | 1 min | 1 min 30 s | 2 min";
        QTest::newRow("hours into days") << time({0, day}) << 100 << "0 | 6 h | 12 h | 18 h | 1 d";
        QTest::newRow("an end that floats miss")
            << time({0, 0.3}) << 60 << "0 | 100 ms | 200 ms | 300 ms";
        QTest::newRow("a narrow range keeps its digits")
            << time({20 * day, 20 * day + 120}) << 40 << "20 d | 20 d 1 min | 20 d 2 min";
        QTest::newRow("log, from zero")
            << time({0, day}, 1) << 220 << "0 | 1 s | 10 s | 1 min | 10 min | 1 h | 6 h | 1 d";
        QTest::newRow("log, with little room")
            << time({1, day}, 1) << 80 << "1 s | 1 min | 1 h | 1 d";
        QTest::newRow("either side of zero")
            << Axis{{}, Quantity::Offset, {-hour, hour}} << 40 << "−1 h | 0 | +1 h";
        QTest::newRow("no half retries")
            << Axis{{}, Quantity::Whole, {0.9, 3.1}} << 900 << "1 | 2 | 3";
        QTest::newRow("chances") << Axis{{}, Quantity::Chance, {0, 1}} << 40 << "0% | 50% | 100%";
        QTest::newRow("log counts")
            << Axis{{}, Quantity::Count, {1, 1e4}, 1} << 100 << "1 | 10 | 100 | 1,000 | 10,000";
    }

    void ticksFallOnRoundValues()
    {
        QFETCH(Axis, axis);
        QFETCH(int, length);
        QTEST(labelsOf(ticksOf(axis, length, 20)), "labels");
    }

    void ticksOfAnyAxisAreDistinctAndApart()
    {
        std::mt19937 random(1);
        const auto power = [&](double low, double high) {
            return std::pow(10, std::uniform_real_distribution(low, high)(random));
        };
        for (int i = 0; i < 2'000; ++i) {
            const double high = power(-6, 15);
            const Axis axis{{},
                            i % 2 ? Quantity::Duration : Quantity::Count,
                            {i % 3 ? high * (1 - power(-6, 0)) : 0, high},
                            i % 5 < 2 ? high * power(-10, -1) : 0};
            const Ruler ruler(axis, 0, 400);
            const QList<Tick> ticks = ticksOf(axis, 400, 20);
            QVERIFY2(ticks.size() >= 2, qPrintable(QString::number(i)));
            for (qsizetype k = 1; k < ticks.size(); ++k) {
                QVERIFY(ruler.place(ticks[k].value) - ruler.place(ticks[k - 1].value) > 19.99);
                QVERIFY2(ticks[k].label != ticks[k - 1].label, qPrintable(labelsOf(ticks)));
            }
        }
    }

    void aLogScaleHasEvenDecadesAndAZero()
    {
        const Ruler ruler({{}, Quantity::Duration, {0, 1'000}, 1}, 0, 350);
        QCOMPARE(ruler.place(0), 0);
        QCOMPARE(ruler.place(1), 50);
        QCOMPARE(ruler.place(10), 150);
        QCOMPARE(ruler.place(1'000), 350);
        for (const double value : {-30.0, 0.25, 7.0, 999.0})
            QCOMPARE(ruler.value(ruler.place(value)), value);
    }

    void thinningKeepsEverySpikeAtAnyZoom()
    {
        const auto height = [](int index) {
            return index % 99'991 == 77 ? 5.0 + index : index % 3;
        };
        const Curve curve(
            1'000'000,
            [&](int index) {
                return Point{1.0 * index, height(index)};
            },
            Curve::Shape::Steps);
        for (const double reach : {2.0, 300.0, 4e4, 2e5, 1e6}) {
            const Range range{499'955 + 77 - reach, 499'955 + 77 + reach};
            const std::vector<Point> kept = curve.thinned({.range = range}, 500);
            QVERIFY(kept.size() <= 6 * 500 + 2);
            QVERIFY(std::ranges::is_sorted(kept, {}, &Point::x));
            for (int spike = 77; spike < curve.size(); spike += 99'991)
                QCOMPARE(std::ranges::count(kept, height(spike), &Point::y),
                         range.contains(spike) ? 1 : 0);
        }
    }

    void thinningKeepsASpikeInABand()
    {
        const Curve curve(50'000, [](int index) {
            return Point{.x = 1.0 * index, .outer = {index == 31'337 ? -9.0 : 0, 0}};
        });
        const std::vector<Point> kept = curve.thinned({.range = {0, 50'000}}, 100);
        QCOMPARE(std::ranges::count(kept, Range{-9, 0}, &Point::outer), 1);
    }

    void aCurveIsCutAtTheEndsOfTheAxis()
    {
        const std::vector<Point> points{{0, 0}, {10, 100}};
        QCOMPARE(Curve(points).thinned({.range = {2, 5}}, 10),
                 (std::vector<Point>{{2, 20}, {5, 50}}));
        QCOMPARE(Curve(points, Curve::Shape::Steps).highest({2, 5})->y, 0);
        QVERIFY(Curve(points).thinned({.range = {11, 12}}, 10).empty());
        QVERIFY(Curve().thinned({}, 10).empty());
    }

    void aReadoutGivesEachTraceAndItsDifference()
    {
        Plot plot = twoLines();
        plot.traces[1].isSampled = true;
        const Readout readout = readoutAt(plot, 0, *snap(plot, 0, {4.2, 4.4}));
        QCOMPARE(readout.heading, "Retry: 4");
        QCOMPARE(readout.lines[0].value, "40 s");
        QCOMPARE(readout.lines[0].range, "39 s to 41 s");
        QCOMPARE(readout.lines[0].difference, "");
        QCOMPARE(readout.lines[1].value, "≈48 s");
        QCOMPARE(readout.lines[1].difference, "≈+8 s");
    }

    void thePointerFindsASpikeNarrowerThanAPixel()
    {
        const Curve load(
            100'000,
            [](int index) {
                return Point{1.0 * index, index == 60'001 ? 9.0 : 0};
            },
            Curve::Shape::Steps);
        const Plot plot{{}, {.range = {0, 1e5}}, {{}}, {}, {{.curves = {load}}}};
        QCOMPARE(snap(plot, 0, {59'800, 60'600}), 60'001);
    }

    void zoomingKeepsItsCentreAndStaysWithinThePlot()
    {
        Zoom zoom;
        zoom.setPlot(twoLines());
        zoom.magnify(4, 80);
        QCOMPARE(zoom.plot().x.range.low, 60.0);
        QCOMPARE(zoom.plot().x.range.high, 85.0);
        // The lines and their bands run from 599 s to 1,021 s there.
        QCOMPARE(zoom.plot().panels[0].y.range, (Range{540, 1'080}));
        zoom.pan(3);
        QCOMPARE(zoom.plot().x.range.high, 100.0);
        zoom.setPlot(twoLines());
        QCOMPARE(zoom.plot().x.range.low, 75.0);
        zoom.magnify(1e30, 90);
        QVERIFY(zoom.plot().x.range.length() >= 1);
        zoom.magnify(1e-30, 90);
        QVERIFY(!zoom.isZoomed());
    }
};

QTEST_GUILESS_MAIN(PlotTest)
#include "plot_test.moc"
