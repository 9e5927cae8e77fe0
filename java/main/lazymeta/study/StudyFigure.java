package lazymeta.study;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.report.Charts;
import lazymeta.report.Drawing;
import lazymeta.report.PlainText;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.block.RectangleConstraint;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.Size2D;
import org.jfree.data.Range;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/**
 * A study's figure: for each data set a panel with each learner's lazy scores and its eager line.
 */
public final class StudyFigure implements Drawing {
  private static final int PANEL_WIDTH = 400;
  private static final int PANEL_HEIGHT = 300;
  private static final int HEAD_HEIGHT = 64;
  private static final int LEGEND_LINE = 22;

  /**
   * The share of a step over which the learners' points are spread, so that their bars stay apart.
   */
  private static final double DODGE = 0.3;

  private final Study study;
  private final Criterion criterion;
  private final List<JFreeChart> panels = new ArrayList<>();
  private final LegendItemCollection legend = new LegendItemCollection();
  private final int columns;

  /** Of a study that has run. With both radii and values of k, a data set has a panel for each. */
  public StudyFigure(Study study, Criterion criterion) {
    this.study = study;
    this.criterion = criterion;
    Map<String, List<Study.Row>> byData =
        study.rows().stream()
            .collect(
                Collectors.groupingBy(Study.Row::data, LinkedHashMap::new, Collectors.toList()));
    List<Extent.Kind> kinds =
        study.extents().stream().map(Extent::kind).distinct().collect(Collectors.toList());
    byData.forEach((data, rows) -> kinds.forEach(kind -> panels.add(panel(data, rows, kind))));
    columns = kinds.size() > 1 || panels.size() == 4 ? 2 : Math.min(3, panels.size());
    XYPlot first = panels.get(0).getXYPlot();
    IntStream.range(0, first.getDataset().getSeriesCount() / 2)
        .forEach(learner -> legend.add(first.getRenderer().getLegendItem(0, 2 * learner)));
  }

  private JFreeChart panel(String data, List<Study.Row> rows, Extent.Kind kind) {
    List<Extent> extents = study.extents();
    int[] shown =
        IntStream.range(0, extents.size()).filter(at -> extents.get(at).kind() == kind).toArray();
    YIntervalSeriesCollection lines = new YIntervalSeriesCollection();
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDrawXError(false);
    renderer.setDefaultLinesVisible(true);
    renderer.setErrorStroke(Charts.THIN);
    for (Study.Row row : rows) {
      int learner = lines.getSeriesCount() / 2;
      YIntervalSeries lazy = new YIntervalSeries(PlainText.line(row.learner()));
      for (int step = 0; step < shown.length; step++) {
        double x = step + DODGE * ((learner + 0.5) / rows.size() - 0.5);
        if (extents.get(shown[step]).isAutomatic()) {
          // The automatic choice is no further step along the axis, so no line leads to it.
          add(lazy, step - 0.5, Double.NaN, 0);
        }
        Results results = row.lazy(shown[step]);
        add(lazy, x, results.mean(criterion), results.standardError(criterion));
      }
      // Its ends lie outside the axis, and so do the caps of their bars.
      YIntervalSeries eager = new YIntervalSeries(learner);
      IntStream.of(-1, shown.length)
          .forEach(end -> add(eager, end, row.eager().mean(criterion), 0));
      lines.addSeries(lazy);
      lines.addSeries(eager);
      Charts.styleLine(renderer, 2 * learner, learner);
      renderer.setSeriesPaint(2 * learner + 1, Charts.colour(learner));
      renderer.setSeriesStroke(2 * learner + 1, Charts.DASHED);
    }
    NumberAxis upward = new NumberAxis(criterion.toString());
    upward.setAutoRangeIncludesZero(false);
    XYPlot plot =
        Charts.plot(
            lines,
            Charts.steps(
                kind.title(), Arrays.stream(shown).mapToObj(at -> extents.get(at).number())),
            upward,
            renderer);
    JFreeChart chart = Charts.chart(plot, List.of());
    chart.removeLegend();
    chart.setTitle(new TextTitle(PlainText.line(data), Charts.TITLE));
    return chart;
  }

  private static void add(YIntervalSeries series, double x, double mean, double error) {
    double bar = Double.isFinite(error) ? error : 0;
    series.add(x, mean, mean - bar, mean + bar);
  }

  @Override
  public int width() {
    return columns * PANEL_WIDTH;
  }

  @Override
  public int height() {
    return panelsEnd() + LEGEND_LINE * (1 + legend.getItemCount() / (2 * columns));
  }

  private int panelsEnd() {
    return HEAD_HEIGHT + (panels.size() + columns - 1) / columns * PANEL_HEIGHT;
  }

  @Override
  public void draw(Graphics2D page) {
    page.setPaint(Color.WHITE);
    page.fillRect(0, 0, width(), height());
    centre(new TextTitle(criterion + " in " + study.protocol(), Charts.TITLE), page, 8);
    centre(
        new TextTitle("Points: lazy, \u00b11 standard error. Dashed: eager.", Charts.FONT),
        page,
        HEAD_HEIGHT / 2);
    for (int panel = 0; panel < panels.size(); panel++) {
      panels
          .get(panel)
          .draw(
              page,
              new Rectangle(
                  panel % columns * PANEL_WIDTH,
                  HEAD_HEIGHT + panel / columns * PANEL_HEIGHT,
                  PANEL_WIDTH,
                  PANEL_HEIGHT));
    }
    LegendTitle names = new LegendTitle(() -> legend);
    names.setItemFont(Charts.FONT);
    centre(names, page, panelsEnd());
  }

  private void centre(Title part, Graphics2D page, int top) {
    Size2D size =
        part.arrange(page, new RectangleConstraint(new Range(0, width()), new Range(0, height())));
    part.draw(
        page, new Rectangle2D.Double((width() - size.width) / 2, top, size.width, size.height));
  }
}
