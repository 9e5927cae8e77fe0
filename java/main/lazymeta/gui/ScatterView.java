package lazymeta.gui;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.GridLayout;
import java.awt.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.tools.Charts;
import lazymeta.tools.PlainText;
import lazymeta.tools.Rows;
import org.jfree.chart.ChartPanel;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** A query and its selected rows among the others, over two attributes of the user's choice. */
final class ScatterView extends JPanel {
  private static final long serialVersionUID = 1L;

  /** Of the selected rows, and of the others. More would make each repaint slow. */
  private static final int MOST_POINTS = 1500;

  private static final int MOST_LEGEND_ENTRIES = 12;
  private static final double JITTER = 0.4;
  private static final Color OTHERS = new Color(0xCCCCCC);

  private final JComboBox<String> across = Widgets.choice("x");
  private final JComboBox<String> upward = Widgets.choice("y");
  private final ChartPanel chart = Widgets.chart("scatter");
  private Instances data;
  private transient Finding finding;

  ScatterView() {
    super(new BorderLayout());
    JPanel choices = new JPanel(new GridLayout(1, 2));
    choices.add(labelled(" X ", across));
    choices.add(labelled(" Y ", upward));
    add(choices, BorderLayout.NORTH);
    add(chart);
  }

  private JPanel labelled(String label, JComboBox<String> choice) {
    choice.addActionListener(event -> draw());
    JPanel panel = new JPanel(new BorderLayout());
    panel.add(new JLabel(label), BorderLayout.WEST);
    panel.add(choice);
    return panel;
  }

  /** Starts with the first two attributes, preferring numeric ones and avoiding the class. */
  void setData(Instances data) {
    this.data = data;
    int[] order =
        IntStream.range(0, data.numAttributes())
            .boxed()
            .sorted(
                Comparator.comparing((Integer index) -> index == data.classIndex())
                    .thenComparing(index -> !data.attribute(index).isNumeric()))
            .mapToInt(Integer::intValue)
            .toArray();
    Widgets.offerAttributes(across, data, order[0]);
    Widgets.offerAttributes(upward, data, order[Math.min(1, order.length - 1)]);
  }

  /** Null clears the plot. */
  void show(Finding finding) {
    this.finding = finding;
    draw();
  }

  private void draw() {
    if (finding == null) {
      chart.setChart(null);
      return;
    }
    XYPlot plot =
        Charts.plot(
            new XYSeriesCollection(),
            axis(across),
            axis(upward),
            new XYLineAndShapeRenderer(false, true));
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    int[] others = Rows.spread(data.size(), MOST_POINTS).toArray();
    add(plot, "Other rows", IntStream.of(others), OTHERS, Charts.dot(4));
    Map<Integer, List<Integer>> groups = selectedByClass();
    groups.forEach(
        (group, rows) -> {
          Color colour = Charts.COLOURS.get(group % Charts.COLOURS.size());
          // Once the colours are used up, shapes tell the classes apart.
          Shape[] shapes = {
            Charts.dot(8),
            ShapeUtils.createDiamond(5),
            ShapeUtils.createUpTriangle(5),
            ShapeUtils.createDownTriangle(5)
          };
          Shape shape = shapes[group / Charts.COLOURS.size() % shapes.length];
          int series = add(plot, nameOf(group), rows.stream().mapToInt(row -> row), colour, shape);
          plot.getRenderer().setSeriesVisibleInLegend(series, series <= MOST_LEGEND_ENTRIES);
        });
    int query = finding.row.number() - 1;
    Shape cross = ShapeUtils.createDiagonalCross(5, 1);
    int last = add(plot, "Row " + (query + 1), IntStream.of(query), Color.BLACK, cross);
    List<String> notes = new ArrayList<>();
    if (plot.getDataset().getItemCount(last) == 0) {
      notes.add("Row " + (query + 1) + " has no value on one of these axes.");
    }
    if (finding.part.neighbours().size() > MOST_POINTS) {
      notes.add("The nearest " + MOST_POINTS + " selected rows are shown.");
    }
    chart.setChart(Charts.chart(plot, notes));
  }

  /** Row indices by label, nearest first; for a numeric class, by side of the prediction. */
  private Map<Integer, List<Integer>> selectedByClass() {
    List<Neighbour> selected = finding.part.neighbours();
    Map<Integer, List<Integer>> groups = new LinkedHashMap<>();
    for (Neighbour neighbour : selected.subList(0, Math.min(MOST_POINTS, selected.size()))) {
      double value = neighbour.row().classValue();
      int group = data.classAttribute().isNominal() ? (int) value : value > predicted() ? 1 : 0;
      int number = finding.row.numberOf(neighbour);
      if (number > 0) {
        groups.computeIfAbsent(group, key -> new ArrayList<>()).add(number - 1);
      }
    }
    return groups;
  }

  private double predicted() {
    return finding.row.predicted(finding.part.distribution());
  }

  private String nameOf(int group) {
    Attribute target = data.classAttribute();
    return target.isNominal()
        ? PlainText.value(target, group)
        : (group == 0 ? "Up to " : "Above ") + PlainText.value(target, predicted());
  }

  /** Adds a series, and returns its place. */
  private int add(XYPlot plot, String name, IntStream rows, Color colour, Shape shape) {
    XYSeriesCollection all = (XYSeriesCollection) plot.getDataset();
    int place = all.getSeriesCount();
    // Names must differ, and a label may well be "Other rows".
    String key = name;
    while (all.getSeriesIndex(key) >= 0) {
      key += " ";
    }
    XYSeries series = new XYSeries(key, false);
    rows.forEach(
        row -> {
          Random jitter = new Random(row * 0x9E3779B97F4A7C15L);
          double x = position(data.get(row), across, jitter);
          double y = position(data.get(row), upward, jitter);
          if (Double.isFinite(x) && Double.isFinite(y)) {
            series.add(x, y, false);
          }
        });
    all.addSeries(series);
    plot.getRenderer().setSeriesPaint(place, colour);
    plot.getRenderer().setSeriesShape(place, shape);
    return place;
  }

  /** Rows with the same label are spread a little, or they would hide each other. */
  private static double position(Instance row, JComboBox<String> choice, Random jitter) {
    int index = choice.getSelectedIndex();
    double offset = row.attribute(index).isNominal() ? JITTER * (jitter.nextDouble() - 0.5) : 0;
    return row.value(index) + offset;
  }

  private ValueAxis axis(JComboBox<String> choice) {
    Attribute attribute = data.attribute(choice.getSelectedIndex());
    String name = PlainText.line(attribute.name());
    if (attribute.isDate()) {
      return new DateAxis(name);
    }
    if (attribute.isNominal()) {
      String[] labels = new String[attribute.numValues()];
      Arrays.setAll(labels, label -> PlainText.value(attribute, label));
      SymbolAxis axis = new SymbolAxis(name, labels);
      axis.setGridBandsVisible(false);
      return axis;
    }
    NumberAxis axis = new NumberAxis(name);
    axis.setAutoRangeIncludesZero(false);
    return axis;
  }
}
