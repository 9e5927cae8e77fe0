package lazymeta.gui;

import java.awt.BorderLayout;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTextArea;
import lazymeta.tools.Charts;
import lazymeta.tools.RadiusCurve;
import org.jfree.chart.ChartPanel;

/** The radius curve as a chart and a table. */
final class CurveView extends JPanel {
  private static final long serialVersionUID = 1L;

  private final ChartPanel chart = Widgets.chart("curve");
  private final JTextArea table = Widgets.prose("curveTable");

  CurveView() {
    super(new BorderLayout());
    add(Widgets.split(JSplitPane.VERTICAL_SPLIT, chart, new JScrollPane(table), 0.75));
  }

  /** Shows a message in place of a curve. */
  void say(String message) {
    chart.setChart(null);
    table.setLineWrap(true);
    Widgets.show(table, message);
  }

  void showCurve(RadiusCurve curve) {
    chart.setChart(Charts.of(curve));
    table.setLineWrap(false);
    Widgets.show(table, curve.table());
  }
}
