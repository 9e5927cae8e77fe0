package lazymeta.gui;

import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lazymeta.core.QueryRows;
import lazymeta.data.Rows;
import lazymeta.engine.Explanation;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.model.SearchModel;
import lazymeta.render.Axes;
import lazymeta.report.Bars;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import lazymeta.work.Workers;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.data.xy.DefaultXYZDataset;
import weka.classifiers.lazy.IBk;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * One query of WEKA's IBk as a lecture shows it: the neighbours, their vote, and the decision
 * regions.
 */
final class Lesson {
  /** The number of grid cells along a numeric axis, for the decision regions. */
  private static final int STEPS = 140;

  private static final int MOST_SPOKES = 50;
  private static final int MOST_BARS = 12;

  private final Instances data;
  private final int[] axes;
  private final IBk ibk;
  private final boolean flat;

  /** Every row of the data, with the attributes that are measured and the class. */
  private final Instances rows;

  private final ClassColours colours;
  private String name;
  private double[] query;
  private int leftOut;
  private Explanation explanation;

  /**
   * If {@code flat}, distances use only the two attributes on the axes. {@code ibk} must not be
   * built yet.
   */
  Lesson(Setup setup, int[] axes, boolean flat, IBk ibk) {
    this.data = setup.data;
    this.axes = axes;
    this.flat = flat;
    this.ibk = ibk;
    IntStream measured =
        flat
            ? IntStream.of(axes)
            : IntStream.range(0, data.numAttributes())
                .filter(index -> isInput(index) && !data.attribute(index).name().equals(setup.id));
    if (!IntStream.of(axes).allMatch(this::isInput)) {
      throw new IllegalArgumentException(
          "Choose two attributes that are neither text nor the class.");
    }
    rows = columns(IntStream.concat(measured, IntStream.of(data.classIndex())).toArray());
    colours =
        new ClassColours(
            data.classAttribute(),
            data.classAttribute().isNumeric() ? data.meanOrMode(data.classIndex()) : 0);
  }

  private boolean isInput(int index) {
    return index != data.classIndex()
        && (data.attribute(index).isNumeric() || data.attribute(index).isNominal());
  }

  /** Dates become numbers, since WEKA's distances would ignore them. */
  private Instances columns(int[] indices) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int index : indices) {
      String unique = "a" + attributes.size();
      attributes.add(
          data.attribute(index).isNominal()
              ? data.attribute(index).copy(unique)
              : new Attribute(unique));
    }
    Instances own = new Instances(data.relationName(), attributes, data.size());
    own.setClassIndex(indices.length - 1);
    data.forEach(row ->
        own.add(
            new DenseInstance(
                row.weight(), IntStream.of(indices).mapToDouble(row::value).toArray())));
    return own;
  }

  /** Asks about a row of the data, from 1, which is left out. */
  void askRow(int number) throws Exception {
    leftOut = number;
    rows.get(number - 1).setClassMissing();
    ask("Row " + number, rows.get(number - 1), pointOf(data.get(number - 1)));
  }

  /** Asks about a point that was clicked in the plot. The lesson must be flat. */
  void askPoint(double[] clicked) throws Exception {
    double[] point =
        IntStream.range(0, 2).mapToDouble(axis -> snapped(axis, clicked[axis])).toArray();
    ask("Your point", rowAt(point[0], point[1]), point);
  }

  private double snapped(int axis, double value) {
    Attribute attribute = rows.attribute(axis);
    return attribute.isNominal()
        ? Math.max(0, Math.min(attribute.numValues() - 1, Math.round(value)))
        : value;
  }

  private Instance rowAt(double x, double y) {
    Instance row = new DenseInstance(1, new double[] {x, y, Utils.missingValue()});
    row.setDataset(rows);
    return row;
  }

  private void ask(String title, Instance row, double[] point) throws Exception {
    name = title;
    query = point;
    ibk.buildClassifier(rows);
    explanation = SearchModel.of(ibk, rows).explain(QueryRows.of((Instance) row.copy()), null);
  }

  private double[] pointOf(Instance row) {
    return new double[] {row.value(axes[0]), row.value(axes[1])};
  }

  /** Nearest first. */
  List<Neighbour> neighbours() {
    return explanation.parts().get(0).neighbours();
  }

  /** The answer in words. */
  String verdict() {
    double[] distribution = explanation.distribution();
    String ties =
        neighbours().size() > ibk.getKNN()
            ? " Rows that tie with the last neighbour count too."
            : "";
    return (flat ? "By these two attributes: " : "By all attributes: ")
        + name
        + " is predicted as "
        + PlainText.value(data.classAttribute(), decision(distribution))
        + (leftOut > 0 ? ", and is " + classOf(leftOut) : "")
        + "."
        + ties;
  }

  private double decision(double[] distribution) {
    return data.classAttribute().isNominal() ? Utils.maxIndex(distribution) : distribution[0];
  }

  /** The class of a row, by its number from 1. */
  String classOf(int number) {
    return PlainText.value(data.classAttribute(), data.get(number - 1).classValue());
  }

  JFreeChart vote() {
    Map<Integer, Double> votes = new TreeMap<>();
    neighbours()
        .forEach(each ->
            votes.merge(
                colours.groupOf(each.row().classValue()), each.row().weight(), Double::sum));
    Bars bars = new Bars();
    votes.entrySet().stream()
        .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
        .limit(MOST_BARS)
        .forEach(vote ->
            bars.add(
                colours.nameOf(vote.getKey()),
                0,
                vote.getValue(),
                Charts.colour(vote.getKey()),
                PlainText.rough(vote.getValue())));
    return bars.chart(
        data.classAttribute().isNominal() ? "The vote" : "The neighbours, whose mean is the answer",
        "There are no neighbours.");
  }

  JFreeChart plot() throws Exception {
    Map<Integer, double[]> points = new LinkedHashMap<>();
    List<Integer> near =
        neighbours().stream().limit(Scatter.MOST_POINTS).map(each -> each.number() - 1).toList();
    IntStream.concat(
            Rows.evenlySpaced(data.size(), Scatter.MOST_POINTS), near.stream().mapToInt(row -> row))
        .filter(row -> !rows.get(row).classIsMissing())
        .forEach(row -> points.putIfAbsent(row, pointOf(data.get(row))));
    Scatter scatter =
        new Scatter(Axes.of(data.attribute(axes[0])), Axes.of(data.attribute(axes[1])));
    colours.addTo(
        scatter,
        points.keySet().stream().map(data::get).toList(),
        new ArrayList<>(points.values()),
        5);
    List<double[]> circled = near.stream().map(points::get).filter(Scatter::isKnown).toList();
    scatter.add("Neighbours", circled, Color.BLACK, Charts.dot(12), false);
    scatter.note(
        flat
            ? "Click anywhere to ask about that point."
            : "The neighbours are near in all attributes, not just these two.");
    JFreeChart chart = scatter.around(name, query);
    XYPlot plot = chart.getXYPlot();
    if (Scatter.isKnown(query)) {
      circled.stream()
          .limit(MOST_SPOKES)
          .forEach(point ->
              plot.getRenderer()
                  .addAnnotation(
                      new XYLineAnnotation(
                          query[0], query[1], point[0], point[1], Charts.THIN, Color.DARK_GRAY),
                      Layer.BACKGROUND));
    }
    if (flat) {
      addRegions(plot);
    }
    return chart;
  }

  /** Colours each cell of a grid by IBk's answer there. */
  private void addRegions(XYPlot plot) throws Exception {
    double[] xs = grid(0, plot.getDomainAxis());
    double[] ys = grid(1, plot.getRangeAxis());
    DoubleUnaryOperator withinX = within(0);
    DoubleUnaryOperator withinY = within(1);
    double[][] cells = new double[3][xs.length * ys.length];
    for (int cell = 0; cell < cells[0].length; cell++) {
      Workers.checkStop();
      cells[0][cell] = xs[cell % xs.length];
      cells[1][cell] = ys[cell / xs.length];
      cells[2][cell] =
          decision(
              ibk.distributionForInstance(
                  rowAt(
                      withinX.applyAsDouble(cells[0][cell]),
                      withinY.applyAsDouble(cells[1][cell]))));
    }
    DefaultXYZDataset regions = new DefaultXYZDataset();
    regions.addSeries("Regions", cells);
    XYBlockRenderer renderer = new XYBlockRenderer();
    renderer.setBlockWidth(xs.length > 1 ? xs[1] - xs[0] : 1);
    renderer.setBlockHeight(ys.length > 1 ? ys[1] - ys[0] : 1);
    renderer.setPaintScale(colours.shades(DoubleStream.of(cells[2]).summaryStatistics()));
    renderer.setDefaultSeriesVisibleInLegend(false);
    plot.setDataset(1, regions);
    plot.setRenderer(1, renderer);
  }

  private double[] grid(int axis, ValueAxis scale) {
    if (rows.attribute(axis).isNominal()) {
      return IntStream.range(0, rows.attribute(axis).numValues()).asDoubleStream().toArray();
    }
    return IntStream.range(0, STEPS)
        .mapToDouble(
            step -> scale.getLowerBound() + (step + 0.5) / STEPS * scale.getRange().getLength())
        .toArray();
  }

  /** A query beyond the data would widen IBk's ranges, and so change the answers after it. */
  private DoubleUnaryOperator within(int axis) {
    DoubleSummaryStatistics range =
        rows.stream()
            .filter(row -> !row.classIsMissing() && !row.isMissing(axis))
            .mapToDouble(row -> row.value(axis))
            .summaryStatistics();
    if (Double.isFinite(query[axis])) {
      range.accept(query[axis]);
    }
    return value ->
        rows.attribute(axis).isNominal() || range.getCount() == 0
            ? value
            : Math.max(range.getMin(), Math.min(range.getMax(), value));
  }
}
