package lazymeta.gui;

import java.awt.BorderLayout;
import java.util.List;
import javax.swing.JLabel;
import javax.swing.JPanel;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Policy;
import lazymeta.render.EffectCharts;
import org.jfree.chart.ChartPanel;
import weka.core.Attribute;

/** The attributes, ranked by how far they move the model's answers. */
final class AttributesView extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final int MOST_BARS = 20;

  private final ChartPanel chart = Widgets.chart("importance");
  private final JLabel note = Widgets.label("importanceNote");

  AttributesView() {
    super(new BorderLayout());
    add(chart);
    add(note, BorderLayout.SOUTH);
  }

  /** Shows a message in place of the ranking. */
  void say(String message) {
    chart.setChart(null);
    note.setText(message);
  }

  void show(List<Reason> importance, Attribute target, Policy policy) {
    chart.setChart(EffectCharts.importance(importance, MOST_BARS, target, policy));
    int more = importance.size() - MOST_BARS;
    note.setText(
        more > 0
            ? more + " more attributes move the answers less."
            : "An attribute that is not listed has no effect.");
  }
}
