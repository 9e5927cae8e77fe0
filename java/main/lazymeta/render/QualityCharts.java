package lazymeta.render;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import lazymeta.core.Quality;
import lazymeta.report.Charts;
import lazymeta.workbench.Trial;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** A trial's charts. In each, a dashed line shows the trivial answer or the ideal. */
public final class QualityCharts {
  private QualityCharts() {}

  /**
   * For labels the ROC, precision and recall, and calibration; for numbers the fit and coverage.
   */
  public static List<JFreeChart> of(Trial trial) {
    Quality quality = trial.quality;
    List<JFreeChart> charts = new ArrayList<>();
    if (!quality.curve.isEmpty()) {
      charts.addAll(List.of(roc(quality), precisionAndRecall(quality), calibration(quality)));
    }
    if (quality.points.length > 0) {
      charts.add(fit(trial));
    }
    if (trial.target.isNumeric() && !quality.bins.isEmpty()) {
      charts.add(coverage(trial));
    }
    return charts;
  }

  private static JFreeChart roc(Quality quality) {
    XYSeries curve = new XYSeries("", false);
    curve.add(0, 0);
    quality.curve.forEach(cut -> curve.add(100 * cut.falseAlarms, 100 * cut.recall));
    XYPlot plot = line(curve, percents("False alarms, % of the others"), percents("Caught, %"));
    return withGuide(plot, "ROC curve", 0, 0, 100, 100);
  }

  private static JFreeChart precisionAndRecall(Quality quality) {
    XYSeries curve = new XYSeries("", false);
    quality.curve.forEach(cut -> curve.add(100 * cut.recall, 100 * cut.precision));
    double share = curve.getY(curve.getItemCount() - 1).doubleValue();
    XYPlot plot = line(curve, percents("Caught (recall), %"), percents("Flags that are right, %"));
    return withGuide(plot, "Precision and recall", 0, share, 100, share);
  }

  private static JFreeChart calibration(Quality quality) {
    double most =
        100
            * quality.bins.stream()
                .mapToDouble(bin -> Math.max(bin.predicted, bin.observed.high))
                .max()
                .orElse(1);
    XYPlot plot =
        withErrors(
            quality,
            bin -> 100 * bin.predicted,
            percents("Predicted chance, %"),
            percents("Observed share, %"));
    plot.getDomainAxis().setRange(-0.02 * most, 1.02 * most);
    plot.getRangeAxis().setRange(-0.02 * most, 1.02 * most);
    return withGuide(plot, "Calibration", 0, 0, most, most);
  }

  private static JFreeChart fit(Trial trial) {
    XYSeries points = new XYSeries("", false);
    Stream.of(trial.quality.points).forEach(point -> points.add(point[0], point[1]));
    XYPlot plot = Charts.cloud(points, classAxis(trial, "Predicted"), classAxis(trial, "Actual"));
    return withGuide(
        plot,
        "Predicted against actual",
        points.getMinX(),
        points.getMinX(),
        points.getMaxX(),
        points.getMaxX());
  }

  private static JFreeChart coverage(Trial trial) {
    List<Quality.Bin> bins = trial.quality.bins;
    ValueAxis across =
        Charts.steps(
            "Predicted, in groups of equal size",
            bins.stream().map(bin -> ReasonText.answer(trial.target, bin.predicted)));
    across.setVerticalTickLabels(true);
    XYPlot plot =
        withErrors(trial.quality, bins::indexOf, across, percents("Within the interval, %"));
    double aim = 100 * trial.policy.confidence;
    return withGuide(plot, "Coverage of the intervals", -0.5, aim, bins.size() - 0.5, aim);
  }

  private static ValueAxis classAxis(Trial trial, String name) {
    ValueAxis axis = Axes.of(trial.target);
    axis.setLabel(name);
    return axis;
  }

  private static NumberAxis percents(String name) {
    NumberAxis axis = new NumberAxis(name);
    axis.setRange(-2, 102);
    return axis;
  }

  private static XYPlot line(XYSeries curve, ValueAxis across, ValueAxis upward) {
    XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
    renderer.setDrawSeriesLineAsPath(true);
    Charts.styleLine(renderer, 0, 0);
    return Charts.plot(new XYSeriesCollection(curve), across, upward, renderer);
  }

  /** Each bin's observed share with its 95 % interval. */
  private static XYPlot withErrors(
      Quality quality, ToDoubleFunction<Quality.Bin> place, ValueAxis across, ValueAxis upward) {
    YIntervalSeries bins = new YIntervalSeries("");
    quality.bins.forEach(bin ->
        bins.add(
            place.applyAsDouble(bin),
            100 * bin.observed.value,
            100 * bin.observed.low,
            100 * bin.observed.high));
    YIntervalSeriesCollection all = new YIntervalSeriesCollection();
    all.addSeries(bins);
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDrawXError(false);
    renderer.setErrorStroke(Charts.THIN);
    Charts.styleLine(renderer, 0, 0);
    return Charts.plot(all, across, upward, renderer);
  }

  private static JFreeChart withGuide(XYPlot plot, String title, double... ends) {
    plot.addAnnotation(
        new XYLineAnnotation(ends[0], ends[1], ends[2], ends[3], Charts.DASHED, Color.GRAY), false);
    return Charts.titled(plot, title);
  }
}
