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
import org.jfree.chart.axis.ValueAxis;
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
   * Learners' points are spread over this share of a step, so that their error bars do not overlap.
   */
  private static final double DODGE = 0.3;

  /** Its fixed radii or values of k, its automatic one, and its eager line. */
  private static final int SERIES_PER_LEARNER = 3;

  private final Study study;
  private final Criterion criterion;
  private final List<JFreeChart> panels = new ArrayList<>();
  private final LegendItemCollection legend = new LegendItemCollection();
  private final int columns;

  /**
   * The study must have run. With both radii and values of k, each data set has a panel for each.
   */
  public StudyFigure(Study study, Criterion criterion) {
    this.study = study;
    this.criterion = criterion;
    Map<String, List<Study.Row>> byData =
        study.rows().stream()
            .collect(
                Collectors.groupingBy(Study.Row::data, LinkedHashMap::new, Collectors.toList()));
    List<Extent.Kind> kinds = study.extents().stream().map(Extent::kind).distinct().toList();
    byData.forEach((data, rows) -> kinds.forEach(kind -> panels.add(panel(data, rows, kind))));
    columns = kinds.size() > 1 || panels.size() == 4 ? 2 : Math.min(3, panels.size());
    XYPlot first = panels.get(0).getXYPlot();
    IntStream.range(0, first.getDataset().getSeriesCount() / SERIES_PER_LEARNER)
        .forEach(learner ->
            legend.add(first.getRenderer().getLegendItem(0, SERIES_PER_LEARNER * learner)));
  }

  private JFreeChart panel(String data, List<Study.Row> rows, Extent.Kind kind) {
    List<Extent> extents = study.extents();
    int[] shown =
        IntStream.range(0, extents.size()).filter(at -> extents.get(at).kind() == kind).toArray();
    ValueAxis steps =
        Charts.steps(kind.title(), Arrays.stream(shown).mapToObj(at -> extents.get(at).number()));
    YIntervalSeriesCollection lines = new YIntervalSeriesCollection();
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDrawXError(false);
    renderer.setDefaultLinesVisible(true);
    renderer.setErrorStroke(Charts.THIN);
    for (Study.Row row : rows) {
      int learner = lines.getSeriesCount() / SERIES_PER_LEARNER;
      YIntervalSeries fixed = new YIntervalSeries(PlainText.line(row.learner()));
      // The automatic choice has no place on the scale, so no line leads to it.
      YIntervalSeries automatic = new YIntervalSeries("auto " + learner);
      for (int step = 0; step < shown.length; step++) {
        Results results = row.lazy(shown[step]);
        add(
            extents.get(shown[step]).isAutomatic() ? automatic : fixed,
            step + DODGE * ((learner + 0.5) / rows.size() - 0.5),
            results.mean(criterion),
            results.standardError(criterion));
      }
      // The vertical axis makes room only for points that lie within the horizontal one.
      YIntervalSeries eager = new YIntervalSeries("eager " + learner);
      add(eager, steps.getLowerBound(), row.eager().mean(criterion), 0);
      add(eager, steps.getUpperBound(), row.eager().mean(criterion), 0);
      for (YIntervalSeries series : List.of(fixed, automatic, eager)) {
        Charts.styleLine(renderer, lines.getSeriesCount(), learner);
        lines.addSeries(series);
      }
      renderer.setSeriesStroke(lines.getSeriesCount() - 1, Charts.DASHED);
      renderer.setSeriesShapesVisible(lines.getSeriesCount() - 1, false);
    }
    NumberAxis upward = new NumberAxis(criterion.toString());
    upward.setAutoRangeIncludesZero(false);
    JFreeChart chart = Charts.chart(Charts.plot(lines, steps, upward, renderer), List.of());
    chart.removeLegend();
    chart.setTitle(new TextTitle(PlainText.line(data), Charts.TITLE));
    return chart;
  }

  /** Leaves out a score that is missing. The library would write "NaN" into the PDF file. */
  private static void add(YIntervalSeries series, double x, double mean, double error) {
    if (Double.isFinite(mean)) {
      double bar = Double.isFinite(error) ? error : 0;
      series.add(x, mean, mean - bar, mean + bar);
    }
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
    centre(new TextTitle(criterion + " in " + study.design(), Charts.TITLE), page, 8);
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
