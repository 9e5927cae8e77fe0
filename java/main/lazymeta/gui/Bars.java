package lazymeta.gui;

import java.awt.Color;
import java.awt.Paint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import lazymeta.report.Charts;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** A chart of named bars that lie on their side. */
final class Bars {
  /** A key of its own for each bar, since two may have one name. */
  private static final class Key implements Comparable<Key> {
    private final int place;
    private final String name;

    Key(int place, String name) {
      this.place = place;
      this.name = name;
    }

    @Override
    public int compareTo(Key other) {
      return Integer.compare(place, other.place);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private final DefaultCategoryDataset values = new DefaultCategoryDataset();
  private final List<Color> colours = new ArrayList<>();

  /** Adds a bar below the others. */
  void add(String name, double value, Color colour) {
    values.addValue(value, "", new Key(colours.size(), name));
    colours.add(colour);
  }

  /** {@code withoutBars} is shown if there are none. */
  JFreeChart chart(String caption, String withoutBars) {
    BarRenderer renderer =
        new BarRenderer() {
          private static final long serialVersionUID = 1L;

          @Override
          public Paint getItemPaint(int series, int bar) {
            return colours.get(bar);
          }
        };
    renderer.setBarPainter(new StandardBarPainter());
    renderer.setShadowVisible(false);
    renderer.setMaximumBarWidth(0.2);
    CategoryAxis names = new CategoryAxis();
    names.setTickLabelFont(Charts.FONT);
    names.setMaximumCategoryLabelWidthRatio(0.55f);
    names.setMaximumCategoryLabelLines(2);
    NumberAxis lengths = new NumberAxis();
    CategoryPlot plot = new CategoryPlot(values, names, lengths, renderer);
    if (IntStream.range(0, colours.size())
        .allMatch(bar -> values.getValue(0, bar).doubleValue() % 1 == 0)) {
      lengths.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
    }
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeGridlinePaint(Charts.GRID);
    plot.setRangeZeroBaselineVisible(true);
    plot.setNoDataMessage(withoutBars);
    JFreeChart chart = Charts.chart(plot, List.of(caption));
    chart.removeLegend();
    return chart;
  }
}
