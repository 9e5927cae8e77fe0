package lazymeta.gui;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lazymeta.render.Axes;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import weka.core.Attribute;
import weka.core.Instance;

/** A chart with a line for each row across many attributes. */
final class Profiles {
  /**
   * Attributes are taken to share a unit, as in a spectrum, if a typical one spans this share of
   * the range of them all.
   */
  private static final double SHARED_UNIT = 0.1;

  private final List<Attribute> attributes;
  private final List<DoubleSummaryStatistics> ranges = new ArrayList<>();
  private final boolean scaled;
  private final XYSeriesCollection lines = new XYSeriesCollection();
  private final XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
  private final Set<List<Object>> named = new HashSet<>();

  /** {@code rows} give the attributes' ranges. */
  Profiles(List<Attribute> attributes, List<Instance> rows) {
    this.attributes = attributes;
    DoubleSummaryStatistics all = new DoubleSummaryStatistics();
    for (Attribute attribute : attributes) {
      ranges.add(
          rows.stream()
              .mapToDouble(row -> row.value(attribute.index()))
              .filter(Double::isFinite)
              .summaryStatistics());
      all.combine(ranges.getLast());
    }
    long wide = ranges.stream().filter(range -> width(range) >= SHARED_UNIT * width(all)).count();
    scaled = wide < 0.9 * ranges.size() || attributes.stream().anyMatch(Attribute::isNominal);
  }

  private static double width(DoubleSummaryStatistics range) {
    return range.getMax() - range.getMin();
  }

  /** Adds a line on top of the earlier ones. The legend names each kind once. */
  void add(String kind, Instance row, Color colour, float thickness) {
    int place = lines.getSeriesCount();
    XYSeries line = new XYSeries(place, false);
    line.setDescription(kind);
    for (int at = 0; at < attributes.size(); at++) {
      double value = row.value(attributes.get(at).index());
      DoubleSummaryStatistics range = ranges.get(at);
      double height =
          scaled ? (value - range.getMin()) / (width(range) > 0 ? width(range) : 1) : value;
      line.add(at, Double.isFinite(height) ? (Double) height : null, false);
    }
    lines.addSeries(line);
    renderer.setSeriesPaint(place, colour);
    renderer.setSeriesStroke(
        place, new BasicStroke(thickness, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    // A value between two missing ones has no line, so it needs a marker.
    renderer.setSeriesShapesVisible(
        place, thickness > 1 && (row.numValues() < 100 || attributes.size() == 1));
    renderer.setSeriesShape(place, Charts.dot(5));
    renderer.setSeriesVisibleInLegend(place, named.add(List.of(kind, colour)));
  }

  JFreeChart chart(boolean withNames, String caption) {
    ValueAxis across =
        Charts.steps(null, attributes.stream().map(attribute -> PlainText.line(attribute.name())));
    across.setVerticalTickLabels(true);
    renderer.setLegendItemLabelGenerator(
        (dataset, series) -> lines.getSeries(series).getDescription());
    XYPlot plot =
        Charts.plot(
            lines,
            across,
            Axes.numbers(scaled ? "Value, as a share of its attribute's range" : "Value"),
            renderer);
    plot.setDomainGridlinesVisible(withNames);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    return Charts.chart(plot, List.of(caption));
  }
}
