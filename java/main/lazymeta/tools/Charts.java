package lazymeta.tools;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The radius curve's chart, and the look that all charts share. */
public final class Charts {
  /** Okabe and Ito's colours, which the colour-blind can tell apart. */
  public static final List<Color> COLOURS =
      List.of(
          new Color(0x0072B2),
          new Color(0xD55E00),
          new Color(0x009E73),
          new Color(0xCC79A7),
          new Color(0xE69F00),
          new Color(0x56B4E9),
          new Color(0xF0E442));

  private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  private static final Color GRID = new Color(0xDDDDDD);

  private Charts() {}

  /** The score, the neighbourhood's size and the share of empty ones, over a common radius axis. */
  public static JFreeChart of(RadiusCurve curve) {
    XYPlot scores = line(curve, "Lazy", curve.scoreName(), RadiusCurve.Point::score);
    ((NumberAxis) scores.getRangeAxis()).setAutoRangeIncludesZero(false);
    scores.getRangeAxis().setUpperMargin(0.1);
    ((XYSeriesCollection) scores.getDataset())
        .addSeries(series(curve, "Eager", point -> curve.eagerScore()));
    XYLineAndShapeRenderer renderer = (XYLineAndShapeRenderer) scores.getRenderer();
    renderer.setDefaultSeriesVisibleInLegend(true);
    renderer.setSeriesPaint(1, COLOURS.get(1));
    renderer.setSeriesShapesVisible(1, false);
    renderer.setSeriesStroke(1, new BasicStroke(2));

    CombinedDomainXYPlot plots = new CombinedDomainXYPlot(new NumberAxis("Relative radius"));
    plots.setGap(12);
    plots.add(scores, 2);
    plots.add(line(curve, "Rows", "Mean rows", RadiusCurve.Point::meanRows), 1);
    plots.add(line(curve, "Empty", "Empty %", point -> 100 * point.emptyShare()), 1);
    return chart(plots, curve.caption());
  }

  private static XYPlot line(
      RadiusCurve curve, String name, String axis, ToDoubleFunction<RadiusCurve.Point> value) {
    XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
    renderer.setDefaultSeriesVisibleInLegend(false);
    renderer.setSeriesPaint(0, COLOURS.get(0));
    renderer.setSeriesStroke(0, new BasicStroke(2));
    renderer.setSeriesShape(0, dot(7));
    return plot(
        new XYSeriesCollection(series(curve, name, value)), null, new NumberAxis(axis), renderer);
  }

  private static XYSeries series(
      RadiusCurve curve, String name, ToDoubleFunction<RadiusCurve.Point> value) {
    XYSeries series = new XYSeries(name);
    for (RadiusCurve.Point point : curve.points()) {
      double height = value.applyAsDouble(point);
      series.add(point.radius(), Double.isFinite(height) ? (Double) height : null);
    }
    return series;
  }

  /** A round marker. */
  public static Ellipse2D dot(double diameter) {
    return new Ellipse2D.Double(-diameter / 2, -diameter / 2, diameter, diameter);
  }

  /** A white plot with a light grid. */
  public static XYPlot plot(XYDataset points, ValueAxis x, ValueAxis y, XYItemRenderer renderer) {
    XYPlot plot = new XYPlot(points, x, y, renderer);
    plot.setDomainGridlinePaint(GRID);
    plot.setRangeGridlinePaint(GRID);
    return plot;
  }

  /** A white chart with a legend, under some lines of text. */
  public static JFreeChart chart(Plot plot, List<String> caption) {
    JFreeChart chart = new JFreeChart(null, FONT, plot, true);
    chart.setBackgroundPaint(Color.WHITE);
    caption.forEach(line -> chart.addSubtitle(new TextTitle(line, FONT)));
    return chart;
  }
}
