package lazymeta.gui;

import java.awt.Color;
import java.awt.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.report.Charts;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/**
 * A scatter plot of rows around one query. Points that tie are spread a little, so that none hides.
 */
final class Scatter {
  /** The rows in the background. */
  static final Color GREY = new Color(0xC8C8C8);

  /**
   * The most neighbours that are drawn, and the most other rows. More would make repainting slow.
   */
  static final int MOST_POINTS = 1500;

  private static final int MOST_LEGEND_ENTRIES = 12;

  /**
   * As shares of an axis: the least jitter, and how far outside the data a query with a missing
   * value is drawn.
   */
  private static final double LEAST_JITTER = 0.008;

  private static final double MARGIN = 0.06;

  private final XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(false, true);
  private final XYPlot plot;
  private final Map<String, List<double[]>> series = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  Scatter(ValueAxis across, ValueAxis upward) {
    plot = Charts.plot(new XYSeriesCollection(), across, upward, renderer);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
  }

  /** Adds some points on top of the earlier ones. Jitter will move them in place. */
  void add(String name, List<double[]> points, Color colour, Shape shape, boolean filled) {
    // Series names must be unique, and a class label could be "Other rows".
    String key = name;
    while (series.containsKey(key)) {
      key += " ";
    }
    int place = series.size();
    series.put(key, points.stream().filter(Scatter::isKnown).toList());
    renderer.setSeriesPaint(place, colour);
    renderer.setSeriesShape(place, shape);
    renderer.setSeriesShapesFilled(place, filled);
    renderer.setSeriesVisibleInLegend(place, place <= MOST_LEGEND_ENTRIES);
  }

  static boolean isKnown(double[] point) {
    return Double.isFinite(point[0]) && Double.isFinite(point[1]);
  }

  void note(String line) {
    notes.add(line);
  }

  /** The chart, with the query on top and at its true place. */
  JFreeChart around(String name, double[] query) {
    List<double[]> all = series.values().stream().flatMap(List::stream).toList();
    jitter(all, query);
    double[] shown = {
      fit(plot.getDomainAxis(), 0, all, query), fit(plot.getRangeAxis(), 1, all, query)
    };
    if (!isKnown(query)) {
      note(name + " lacks a value here, so it stands at the edge.");
    }
    add(name, List.of(shown), Color.BLACK, ShapeUtils.createDiagonalCross(6, 1.5f), true);
    renderer.setSeriesVisibleInLegend(series.size() - 1, true);
    renderer.setUseOutlinePaint(true);
    series.forEach((key, points) -> {
      XYSeriesCollection dataset = (XYSeriesCollection) plot.getDataset();
      int place = dataset.getSeriesCount();
      renderer.setSeriesOutlinePaint(
          place, place == series.size() - 1 ? Color.WHITE : renderer.getSeriesPaint(place));
      XYSeries own = new XYSeries(key, false);
      points.forEach(point -> own.add(point[0], point[1], false));
      dataset.addSeries(own);
    });
    return Charts.chart(plot, notes);
  }

  private void jitter(List<double[]> all, double[] query) {
    List<double[]> distinct = all.stream().distinct().toList();
    Map<List<Double>, Integer> counts = new HashMap<>(Map.of(List.of(query[0], query[1]), 1));
    distinct.forEach(point -> counts.merge(List.of(point[0], point[1]), 1, Integer::sum));
    double[] reach = {jitterOn(0, distinct), jitterOn(1, distinct)};
    List<ValueAxis> scales = List.of(plot.getDomainAxis(), plot.getRangeAxis());
    Random random = new Random(1);
    for (double[] point : distinct) {
      boolean tied = counts.get(List.of(point[0], point[1])) > 1;
      // On an axis of labels, even points that do not tie would crowd onto one line.
      Arrays.setAll(
          point,
          axis ->
              point[axis]
                  + (tied || scales.get(axis) instanceof SymbolAxis
                      ? reach[axis] * (2 * random.nextDouble() - 1)
                      : 0));
    }
  }

  /**
   * A quarter of the smallest step between values, so that a jittered point stays nearest to its
   * true value.
   */
  private static double jitterOn(int axis, List<double[]> points) {
    double[] values =
        points.stream().mapToDouble(point -> point[axis]).sorted().distinct().toArray();
    double step =
        IntStream.range(1, values.length)
            .mapToDouble(at -> values[at] - values[at - 1])
            .min()
            .orElse(1);
    return values.length == 0
        ? 0
        : Math.max(step / 4, LEAST_JITTER * (values[values.length - 1] - values[0]));
  }

  /** Gives an axis room for all points and the query, and returns the query's place on it. */
  private static double fit(ValueAxis scale, int axis, List<double[]> points, double[] query) {
    DoubleSummaryStatistics range =
        Stream.concat(points.stream(), Stream.of(query))
            .mapToDouble(point -> point[axis])
            .filter(Double::isFinite)
            .summaryStatistics();
    double low = range.getCount() == 0 ? 0 : range.getMin();
    double high = range.getCount() == 0 ? 0 : range.getMax();
    double margin = high > low ? MARGIN * (high - low) : Math.max(0.5, Math.abs(low) / 100);
    double place = Double.isFinite(query[axis]) ? query[axis] : low - margin;
    scale.setRange(Math.min(low, place) - margin, high + margin);
    return place;
  }
}
