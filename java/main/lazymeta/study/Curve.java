package lazymeta.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** One scheme's cross-validated score across radii or values of k. */
public final class Curve {
  /** The results at one extent. */
  public final class Point {
    private final Extent extent;
    private final Results results;

    private Point(Extent extent, Results results) {
      this.extent = extent;
      this.results = results;
    }

    /** The radius or k. */
    public double extent() {
      return extent.value();
    }

    /** The score over all folds' rows. */
    public double score() {
      return results.pooled(criterion.statistic());
    }

    /** The mean number of selected rows, without their copies. IBk and LWL do not tell. */
    public double meanRows() {
      return results.pooled(Statistic.SELECTED_ROWS);
    }

    /** The share of queries that selected no row. */
    public double emptyShare() {
      return Math.max(0, results.pooled(Statistic.EAGER_SHARE) - failedShare());
    }

    /** The share of queries on whose local set the learner failed. */
    public double failedShare() {
      return Double.isNaN(meanRows()) ? Double.NaN : results.sum(Statistic.FAILURES) / scoredRows;
    }
  }

  private final Criterion criterion;
  private final List<Point> points = new ArrayList<>();
  private final long scoredRows;
  private final List<String> caption;
  private final double eagerScore;

  /** Radius 0 comes first among the extents, if the scheme has an eager form. */
  Curve(
      List<Extent> extents,
      List<Results> results,
      Criterion criterion,
      long scoredRows,
      List<String> caption) {
    this.criterion = criterion;
    this.scoredRows = scoredRows;
    this.caption = List.copyOf(caption);
    extents.forEach(extent -> points.add(new Point(extent, results.get(points.size()))));
    eagerScore =
        points.get(0).extent.kind() == Extent.Kind.RADIUS ? points.get(0).score() : Double.NaN;
    Extent.Kind kind = extents.getLast().kind();
    points.removeIf(point -> point.extent.kind() != kind);
  }

  /** The points, by rising extent. */
  public List<Point> points() {
    return points;
  }

  private boolean isOverRadii() {
    return points.get(0).extent.kind() == Extent.Kind.RADIUS;
  }

  /**
   * A row of names and a row for each point. It holds numbers only, and none of the user's text.
   */
  public String toCsv() {
    String score = criterion.name().toLowerCase(Locale.ROOT);
    StringBuilder csv =
        new StringBuilder((isOverRadii() ? "radius," : "k,") + score + ",eager_" + score);
    csv.append(",mean_rows_selected,empty_share,failed_share\n");
    for (Point point : points) {
      csv.append(
          DoubleStream.of(
                  point.extent(),
                  point.score(),
                  eagerScore,
                  point.meanRows(),
                  point.emptyShare(),
                  point.failedShare())
              .mapToObj(value -> Double.isFinite(value) ? Double.toString(value) : "")
              .collect(Collectors.joining(",", "", "\n")));
    }
    return csv.toString();
  }

  /** The points in aligned columns. */
  public String table() {
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            isOverRadii() ? "Radius" : "k",
            criterion.toString(),
            "Eager",
            "Mean rows",
            "Empty %",
            "Failed %"));
    for (Point point : points) {
      table.add(
          List.of(
              PlainText.number(point.extent()),
              criterion.format(point.score()),
              criterion.format(eagerScore),
              PlainText.fixed(point.meanRows(), 1),
              PlainText.fixed(100 * point.emptyShare(), 1),
              PlainText.fixed(100 * point.failedShare(), 1)));
    }
    if (Double.isNaN(points.get(0).meanRows())) {
      table.replaceAll(row -> row.subList(0, 2));
    }
    return PlainText.table(table);
  }

  /**
   * The score and the eager line. Over radii, also how many rows are selected, and how often none.
   */
  public JFreeChart chart() {
    XYPlot scores = plot("Lazy", criterion.toString(), Point::score);
    ((NumberAxis) scores.getRangeAxis()).setAutoRangeIncludesZero(false);
    XYLineAndShapeRenderer renderer = (XYLineAndShapeRenderer) scores.getRenderer();
    if (!Double.isNaN(eagerScore)) {
      ((XYSeriesCollection) scores.getDataset()).addSeries(series("Eager", point -> eagerScore));
      renderer.setDefaultSeriesVisibleInLegend(true);
      renderer.setSeriesPaint(1, Charts.colour(1));
      renderer.setSeriesShapesVisible(1, false);
      renderer.setSeriesStroke(1, Charts.DASHED);
    }
    String title = points.get(0).extent.kind().title();
    ValueAxis across =
        isOverRadii()
            ? new NumberAxis(title)
            : Charts.steps(title, points.stream().map(point -> point.extent.number()));
    CombinedDomainXYPlot plots = new CombinedDomainXYPlot(across);
    plots.setGap(12);
    plots.add(scores, 2);
    if (isOverRadii()) {
      plots.add(plot("Rows", "Mean rows", Point::meanRows), 1);
      plots.add(plot("Empty", "Empty %", point -> 100 * point.emptyShare()), 1);
    }
    return Charts.chart(plots, caption);
  }

  private XYPlot plot(String name, String axis, ToDoubleFunction<Point> value) {
    XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
    renderer.setDefaultSeriesVisibleInLegend(false);
    Charts.styleLine(renderer, 0, 0);
    return Charts.plot(
        new XYSeriesCollection(series(name, value)), null, new NumberAxis(axis), renderer);
  }

  private XYSeries series(String name, ToDoubleFunction<Point> value) {
    XYSeries series = new XYSeries(name);
    for (Point point : points) {
      double height = value.applyAsDouble(point);
      series.add(
          isOverRadii() ? point.extent() : series.getItemCount(),
          Double.isFinite(height) ? (Double) height : null);
    }
    return series;
  }

  /** The caption and the table. */
  @Override
  public String toString() {
    return String.join("\n", caption) + "\n\n" + table();
  }
}
