package lazymeta.gui;

import java.awt.BorderLayout;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import lazymeta.engine.Assessment.Reason;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.Workbench;
import org.jfree.chart.ChartPanel;
import weka.core.Attribute;

/**
 * One row among its neighbours: on two attributes, in the learned space, or across all attributes.
 */
final class PlotView extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final String[] VIEWS = {"Two attributes", "Learned space", "All attributes"};

  private final Jobs jobs;
  private final JComboBox<String> view = Widgets.choice("view", VIEWS);
  private final AxisChoice axes = new AxisChoice("plot", this::draw);
  private final ChartPanel chart = Widgets.chart("scatter");
  private final JLabel note = Widgets.label("plotNote");
  private transient Workbench bench;
  private transient ExplainedRow row;

  PlotView(Jobs jobs) {
    super(new BorderLayout());
    this.jobs = jobs;
    view.addActionListener(event -> draw());
    add(Widgets.line(view, axes), BorderLayout.NORTH);
    add(chart);
    add(note, BorderLayout.SOUTH);
  }

  void setModel(Workbench model) {
    bench = model;
    axes.offer(model.training().schema().header());
  }

  /** Shows a message in place of the plot. */
  void say(String message) {
    jobs.cancel(Jobs.Kind.PLOT);
    row = null;
    fail(message);
  }

  private void fail(String message) {
    chart.setChart(null);
    note.setText(message);
  }

  void show(ExplainedRow explained) {
    row = explained;
    axes.prefer(
        explained.assessment().effects().stream()
            .map(Reason::attribute)
            .filter(each -> !each.isString())
            .map(Attribute::name));
    draw();
  }

  private void draw() {
    int chosen = view.getSelectedIndex();
    axes.setVisible(chosen == 0);
    if (row == null) {
      return;
    }
    Workbench model = bench;
    ExplainedRow shown = row;
    int across = axes.across();
    int upward = axes.upward();
    jobs.start(
        Jobs.Kind.PLOT,
        job -> {
          Surroundings around = new Surroundings(model, shown);
          return chosen == 0
              ? around.onAttributes(across, upward)
              : chosen == 1 ? around.inLearnedSpace() : around.profile();
        },
        drawn -> {
          chart.setChart(drawn);
          note.setText("Drag to zoom, and right-click to save.");
        },
        this::fail);
  }
}
