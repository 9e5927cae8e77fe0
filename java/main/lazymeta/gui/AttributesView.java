package lazymeta.gui;

import java.awt.BorderLayout;
import java.util.Map;
import javax.swing.JLabel;
import javax.swing.JPanel;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import org.jfree.chart.ChartPanel;

/** The attributes, ranked by their share in moving the model's answers. */
final class AttributesView extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final int MOST_BARS = 25;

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

  /** The shares come largest first. */
  void show(Map<String, Double> shares) {
    Bars bars = new Bars();
    shares.entrySet().stream()
        .limit(MOST_BARS)
        .forEach(
            entry ->
                bars.add(PlainText.line(entry.getKey()), 100 * entry.getValue(), Charts.colour(0)));
    chart.setChart(
        bars.chart(
            "Each attribute's share in moving the answers, in percent",
            "No attribute moves the answers."));
    note.setText(
        shares.size() > MOST_BARS
            ? shares.size() - MOST_BARS + " more attributes have smaller shares."
            : "An attribute that is not listed is never among a row's main reasons.");
  }
}
