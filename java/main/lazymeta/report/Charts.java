package lazymeta.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.Range;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The look that all charts share. */
public final class Charts {
  /** For all text but titles. */
  public static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);

  /** For titles. */
  public static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 14);

  /** For lines in the background. */
  public static final Stroke THIN = new BasicStroke(1);

  /** For the eager learner's line. */
  public static final Stroke DASHED =
      new BasicStroke(1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 4}, 0);

  /** The colour of grid lines. */
  public static final Color GRID = new Color(0xDDDDDD);

  /** Okabe and Ito's colours, which the colour-blind can tell apart. */
  private static final int[] COLOURS = {
    0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0xF0E442
  };

  private Charts() {}

  /** The colour of the group with this number, from 0. */
  public static Color colour(int group) {
    return new Color(COLOURS[group % COLOURS.length]);
  }

  /** Its marker, which tells groups apart in print, and once the colours are used up. */
  public static Shape marker(int group, float size) {
    float half = size / 2;
    Shape[] shapes = {
      dot(size),
      new Rectangle2D.Float(-half, -half, size, size),
      ShapeUtils.createUpTriangle(half + 1),
      ShapeUtils.createDiamond(half + 1),
      ShapeUtils.createDownTriangle(half + 1)
    };
    return shapes[group % shapes.length];
  }

  /** A round marker. */
  public static Ellipse2D dot(double diameter) {
    return new Ellipse2D.Double(-diameter / 2, -diameter / 2, diameter, diameter);
  }

  /** Gives a series the line, colour and marker of a group. */
  public static void styleLine(XYItemRenderer renderer, int series, int group) {
    renderer.setSeriesPaint(series, colour(group));
    renderer.setSeriesStroke(series, new BasicStroke(2));
    renderer.setSeriesShape(series, marker(group, 7));
  }

  /** An axis with one label at each whole number from 0. */
  public static SymbolAxis steps(String title, Stream<String> labels) {
    SymbolAxis axis = new SymbolAxis(title, labels.toArray(String[]::new));
    axis.setGridBandsVisible(false);
    axis.setRange(-0.5, axis.getSymbols().length - 0.5);
    return axis;
  }

  /** A white plot with a light grid. */
  public static XYPlot plot(XYDataset points, ValueAxis x, ValueAxis y, XYItemRenderer renderer) {
    XYPlot plot = new XYPlot(points, x, y, renderer);
    Range heights = plot.getDataRange(y);
    if (heights != null && heights.getLength() == 0) {
      // Around a flat line, the library would give every tick the same label.
      double height = Math.abs(heights.getCentralValue());
      y.setAutoRangeMinimumSize(height > 0 ? height / 10 : 1);
    }
    plot.setDomainGridlinePaint(GRID);
    plot.setRangeGridlinePaint(GRID);
    return plot;
  }

  /** A plot of many pale points. */
  public static XYPlot cloud(XYSeries points, ValueAxis x, ValueAxis y) {
    XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(false, true);
    renderer.setSeriesPaint(0, new Color(COLOURS[0] | 0x70000000, true));
    renderer.setSeriesShape(0, dot(4.5));
    renderer.setDrawOutlines(false);
    return plot(new XYSeriesCollection(points), x, y, renderer);
  }

  /** A white chart with a title, and without a legend. */
  public static JFreeChart titled(Plot plot, String title) {
    JFreeChart chart = new JFreeChart(title, FONT.deriveFont(Font.BOLD), plot, false);
    chart.setBackgroundPaint(Color.WHITE);
    return chart;
  }

  /** A white chart with a legend, under some lines of text. */
  public static JFreeChart chart(Plot plot, List<String> caption) {
    JFreeChart chart = new JFreeChart(null, FONT, plot, true);
    chart.setBackgroundPaint(Color.WHITE);
    caption.forEach(line -> chart.addSubtitle(new TextTitle(line, FONT)));
    return chart;
  }
}
