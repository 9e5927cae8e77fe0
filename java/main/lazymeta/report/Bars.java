package lazymeta.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Paint;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.CategoryTextAnnotation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.IntervalBarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultIntervalCategoryDataset;

/** A chart of named bars that lie on their side, each with its value in words beside it. */
public final class Bars {
  /** A key of its own for each bar, since two may have one name. */
  private static final class Bar implements Comparable<Bar> {
    private int place;
    private String name;
    private double from;
    private double to;
    private Color colour;
    private String label;

    @Override
    public int compareTo(Bar other) {
      return Integer.compare(place, other.place);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** The room for the labels, as a share of that for the bars. */
  private static final double LABEL_ROOM = 0.4;

  private final List<Bar> bars = new ArrayList<>();

  /** Adds a bar below the others. */
  public void add(String name, double from, double to, Color colour, String label) {
    Bar bar = new Bar();
    bar.place = bars.size();
    bar.name = name;
    bar.from = from;
    bar.to = to;
    bar.colour = colour;
    bar.label = label;
    bars.add(bar);
  }

  public int size() {
    return bars.size();
  }

  /** {@code withoutBars} is shown if there are none. */
  public JFreeChart chart(String caption, String withoutBars) {
    CategoryAxis names = new CategoryAxis();
    names.setTickLabelFont(Charts.FONT);
    names.setMaximumCategoryLabelWidthRatio(0.5f);
    names.setMaximumCategoryLabelLines(1);
    names.setCategoryMargin(0.25);
    names.setLowerMargin(0.02);
    names.setUpperMargin(0.02);
    NumberAxis lengths = new NumberAxis();
    lengths.setVisible(false);
    CategoryPlot plot =
        new CategoryPlot(bars.isEmpty() ? null : intervals(), names, lengths, renderer());

    DoubleSummaryStatistics ends =
        bars.stream().flatMapToDouble(bar -> DoubleStream.of(bar.from, bar.to)).summaryStatistics();
    double span = ends.getMax() - ends.getMin();
    if (span > 0 && Double.isFinite(span)) {
      lengths.setRange(ends.getMin() - 0.02 * span, ends.getMax() + LABEL_ROOM * span);
    }
    for (Bar bar : bars) {
      CategoryTextAnnotation label =
          new CategoryTextAnnotation("\u00a0\u00a0" + bar.label, bar, Math.max(bar.from, bar.to));
      label.setFont(Charts.FONT);
      label.setTextAnchor(TextAnchor.CENTER_LEFT);
      plot.addAnnotation(label);
    }
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeGridlinesVisible(false);
    plot.setOutlineVisible(false);
    plot.setNoDataMessage(withoutBars);
    JFreeChart chart = Charts.chart(plot, List.of(caption));
    chart.removeLegend();
    return chart;
  }

  private DefaultIntervalCategoryDataset intervals() {
    return new DefaultIntervalCategoryDataset(
        new String[] {""},
        bars.toArray(Bar[]::new),
        new Number[][] {bars.stream().map(bar -> bar.from).toArray(Number[]::new)},
        new Number[][] {bars.stream().map(bar -> bar.to).toArray(Number[]::new)});
  }

  private BarRenderer renderer() {
    BarRenderer renderer =
        new IntervalBarRenderer() {
          private static final long serialVersionUID = 1L;

          @Override
          public Paint getItemPaint(int series, int bar) {
            return bars.get(bar).colour;
          }

          @Override
          public Paint getItemOutlinePaint(int series, int bar) {
            return getItemPaint(series, bar);
          }
        };
    renderer.setBarPainter(new StandardBarPainter());
    renderer.setShadowVisible(false);
    // A bar without length is then a line.
    renderer.setDrawBarOutline(true);
    renderer.setDefaultOutlineStroke(new BasicStroke(2));
    renderer.setMaximumBarWidth(0.2);
    return renderer;
  }
}
