package lazymeta.gui;

import java.awt.BorderLayout;
import java.awt.GridLayout;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.geom.Rectangle2D;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSpinner;
import javax.swing.JSplitPane;
import javax.swing.JTable;
import javax.swing.SpinnerNumberModel;
import javax.swing.SwingUtilities;
import javax.swing.table.DefaultTableModel;
import lazymeta.data.Rows;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.model.Wrappers;
import lazymeta.report.PlainText;
import org.jfree.chart.ChartPanel;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.XYPlot;
import weka.classifiers.lazy.IBk;
import weka.core.Attribute;
import weka.core.DistanceFunction;
import weka.core.EuclideanDistance;
import weka.core.Instances;
import weka.core.ManhattanDistance;
import weka.core.NormalizableDistance;
import weka.core.neighboursearch.NativeNNSearch;

/**
 * k-nearest neighbours to play with: each change of k, the distance or the scaling redraws a {@link
 * Lesson}.
 */
final class LessonView extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final String[] DISTANCES = {"Euclidean", "Manhattan"};
  private static final int DEFAULT_K = 5;

  /** An attribute is continuous if so many rows have more than a few values in it. */
  private static final int SAMPLE = 300;

  private static final int FEW_VALUES = 30;

  private final Jobs jobs;
  private final JSpinner k = new JSpinner(new SpinnerNumberModel(DEFAULT_K, 1, 9999, 1));
  private final JComboBox<String> distance = Widgets.choice("distance", DISTANCES);
  private final JCheckBox scaled = new JCheckBox("Scale to ranges", true);
  private final JCheckBox flat = new JCheckBox("Measure only these", true);
  private final AxisChoice axes = new AxisChoice("lesson", this::draw);
  private final ChartPanel plot = Widgets.chart("regions");
  private final ChartPanel vote = Widgets.chart("vote");
  private final JTable neighbours = Widgets.table("voters");
  private final JLabel verdict = Widgets.label("verdict");

  private transient Setup setup;
  private int number = 1;

  /** Set while the query is a click in the plot, and not a row. */
  private double[] point;

  LessonView(Jobs jobs) {
    super(new BorderLayout());
    this.jobs = jobs;
    k.setName("k");
    scaled.setName("scaled");
    flat.setName("flat");
    k.addChangeListener(event -> draw());
    distance.addActionListener(event -> draw());
    scaled.addActionListener(event -> draw());
    flat.addActionListener(event -> draw());
    plot.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent click) {
            askAt(click);
          }
        });
    JPanel controls = new JPanel(new GridLayout(2, 1));
    controls.add(Widgets.line(" k", k, "Distance", distance, scaled));
    controls.add(Widgets.line(axes, flat));
    add(controls, BorderLayout.NORTH);
    add(
        Widgets.split(
            JSplitPane.HORIZONTAL_SPLIT,
            plot,
            Widgets.split(JSplitPane.VERTICAL_SPLIT, vote, new JScrollPane(neighbours), 0.45),
            0.7));
    add(verdict, BorderLayout.SOUTH);
  }

  /** Starts from the options of the chosen scheme, if that is IBk. */
  void use(Setup chosen) {
    boolean sameData = setup != null && setup.data == chosen.data;
    setup = null;
    if (!sameData) {
      axes.offer(chosen.data);
      axes.prefer(continuous(chosen, List.of()));
      number = 1;
      point = null;
    }
    if (Wrappers.innermost(chosen.scheme) instanceof IBk ibk) {
      DistanceFunction function = ibk.getNearestNeighbourSearchAlgorithm().getDistanceFunction();
      k.setValue(Math.max(1, ibk.getKNN()));
      distance.setSelectedIndex(function instanceof ManhattanDistance ? 1 : 0);
      scaled.setSelected(
          !(function instanceof NormalizableDistance normalizable
              && normalizable.getDontNormalize()));
    }
    setup = chosen;
    draw();
  }

  /** Moves to the continuous attributes that matter most, unless the user has chosen. */
  void prefer(Collection<String> ranked) {
    if (point == null && axes.prefer(continuous(setup, ranked))) {
      draw();
    }
  }

  /**
   * The numeric inputs with many values, the ranked ones first. Rows would pile up on the others.
   */
  private static Stream<String> continuous(Setup setup, Collection<String> ranked) {
    Instances data = setup.data;
    Stream<Attribute> inputs = Collections.list(data.enumerateAttributes()).stream();
    Predicate<Attribute> hasManyValues =
        attribute ->
            Rows.evenlySpaced(data.size(), SAMPLE)
                    .mapToDouble(row -> data.get(row).value(attribute))
                    .distinct()
                    .count()
                > Math.min(FEW_VALUES, data.size() / 2);
    return Stream.concat(ranked.stream().map(data::attribute).filter(Objects::nonNull), inputs)
        .filter(
            each -> each.isNumeric() && !each.name().equals(setup.id) && hasManyValues.test(each))
        .map(Attribute::name);
  }

  /** Asks about a row of the data, from 1. */
  void askRow(int row) {
    number = row;
    point = null;
    draw();
  }

  private void askAt(MouseEvent click) {
    Rectangle2D area = plot.getScreenDataArea();
    if (plot.getChart() != null
        && flat.isSelected()
        && SwingUtilities.isLeftMouseButton(click)
        && area.contains(click.getPoint())) {
      XYPlot shown = plot.getChart().getXYPlot();
      point =
          new double[] {
            shown.getDomainAxis().java2DToValue(click.getX(), area, shown.getDomainAxisEdge()),
            shown.getRangeAxis().java2DToValue(click.getY(), area, shown.getRangeAxisEdge())
          };
      draw();
    }
  }

  @Override
  public void setVisible(boolean visible) {
    super.setVisible(visible);
    draw();
  }

  private IBk chosenIbk() {
    NormalizableDistance function =
        distance.getSelectedIndex() == 0 ? new EuclideanDistance() : new ManhattanDistance();
    function.setDontNormalize(!scaled.isSelected());
    NativeNNSearch search = new NativeNNSearch();
    search.setDistanceFunction(function);
    IBk ibk = new IBk((Integer) k.getValue());
    ibk.setNearestNeighbourSearchAlgorithm(search);
    return ibk;
  }

  /** Redraws the lesson, but only while its tab is visible. */
  private void draw() {
    if (setup == null || setup.data.isEmpty() || !isVisible()) {
      return;
    }
    Setup chosen = setup;
    int[] shown = {axes.across(), axes.upward()};
    boolean onlyTwo = flat.isSelected();
    IBk ibk = chosenIbk();
    double[] clicked = onlyTwo ? point : null;
    int row = number;
    jobs.start(
        Jobs.Kind.LESSON,
        job -> {
          Lesson lesson = new Lesson(chosen, shown, onlyTwo, ibk);
          if (clicked == null) {
            lesson.askRow(row);
          } else {
            lesson.askPoint(clicked);
          }
          return Map.entry(lesson, lesson.plot());
        },
        drawn -> show(drawn.getKey(), drawn.getValue()),
        this::say);
  }

  private void show(Lesson lesson, JFreeChart regions) {
    plot.setChart(regions);
    vote.setChart(lesson.vote());
    verdict.setText(lesson.verdict());
    List<Neighbour> rows = lesson.neighbours();
    Widgets.fill(
        neighbours,
        Widgets.cells(
            List.of("Row", "Distance", "Class"),
            rows.size(),
            (row, column) -> {
              Neighbour each = rows.get(row);
              return List.of(
                      each.number(),
                      PlainText.rough(each.distance()),
                      lesson.classOf(each.number()))
                  .get(column);
            }));
  }

  private void say(String message) {
    plot.setChart(null);
    vote.setChart(null);
    neighbours.setModel(new DefaultTableModel());
    verdict.setText(message);
  }
}
