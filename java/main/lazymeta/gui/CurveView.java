package lazymeta.gui;

import java.awt.BorderLayout;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTextArea;
import lazymeta.model.Wrappers;
import lazymeta.study.Criterion;
import lazymeta.study.Extent;
import lazymeta.study.Protocol;
import lazymeta.study.Sweep;
import lazymeta.workbench.Inputs;
import org.jfree.chart.ChartPanel;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyBlend;
import weka.classifiers.meta.LazyMeta;

/**
 * The chosen scheme's cross-validated score across radii or values of k, as a chart and a table.
 */
final class CurveView extends JPanel {
  private static final long serialVersionUID = 1L;

  private final Jobs jobs;
  private final JComboBox<Criterion> criterion = Widgets.choice("criterion", Criterion.values());
  private final ChartPanel chart = Widgets.chart("curve");
  private final JTextArea table = Widgets.prose("curveTable");
  private final JButton overRadii =
      Widgets.button(
          "Draw over the radius",
          "Cross-validates the scheme at radii that suit the data",
          () -> draw(Extent.Kind.RADIUS));
  private final JButton overK =
      Widgets.button(
          "Draw over k",
          "Cross-validates the scheme with 1 to 100 neighbours",
          () -> draw(Extent.Kind.K));
  private transient Setup setup;

  CurveView(Jobs jobs) {
    super(new BorderLayout());
    this.jobs = jobs;

    add(Widgets.line(overK, overRadii, "Score", criterion), BorderLayout.NORTH);
    add(Widgets.split(JSplitPane.VERTICAL_SPLIT, chart, new JScrollPane(table), 0.7));
  }

  void use(Setup chosen) {
    setup = chosen;
    jobs.cancel(Jobs.Kind.CURVE);
    Classifier inner = Wrappers.innermost(chosen.scheme);
    overK.setEnabled(!(inner instanceof LazyBlend));
    overRadii.setEnabled(inner instanceof LazyMeta);
    criterion.setSelectedItem(Criterion.defaultFor(List.of(chosen.data)));
    criterion.setEnabled(chosen.data.classAttribute().isNominal());
    say(
        inner instanceof LazyBlend
            ? Sweep.NO_CURVE
            : "Draw a curve to see how the score depends on the size of the neighbourhood.");
  }

  private void say(String message) {
    chart.setChart(null);
    table.setLineWrap(true);
    Widgets.show(table, message);
  }

  private void draw(Extent.Kind kind) {
    Setup chosen = setup;
    Criterion score = (Criterion) criterion.getSelectedItem();
    say("Cross-validating...");
    jobs.start(
        Jobs.Kind.CURVE,
        job -> {
          Inputs inputs = new Inputs(chosen.scheme, chosen.data, chosen.id);
          Sweep sweep = new Sweep(inputs.scheme(), inputs.rows(), job);
          return sweep.run(
              sweep.defaultExtents(kind),
              Protocol.once(1, Protocol.TEN, Sweep.MOST_ROWS),
              score,
              job::advanceTo);
        },
        curve -> {
          chart.setChart(curve.chart());
          table.setLineWrap(false);
          Widgets.show(table, curve.table());
        },
        this::say);
  }
}
