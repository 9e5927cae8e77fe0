package lazymeta.gui;

import java.awt.BorderLayout;
import java.awt.Font;
import java.awt.GridLayout;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.table.DefaultTableModel;
import lazymeta.render.QualityCharts;
import lazymeta.render.QualityText;
import lazymeta.workbench.Trial;
import org.jfree.chart.ChartPanel;
import org.jfree.chart.JFreeChart;

/** How good the model is, and where to cut: the verdict, charts and tables of the report. */
final class QualityView extends JPanel {
  private static final long serialVersionUID = 1L;

  private final JTextArea verdict = Widgets.sentences("qualityVerdict", Font.BOLD, 14);
  private final JTextArea findings = Widgets.sentences("findings", Font.PLAIN, 12);
  private final JPanel charts = new JPanel(new GridLayout(1, 0));
  private final JTable scores = Widgets.table("scores");
  private final JTable thresholds = Widgets.table("thresholds");
  private final JTabbedPane tables = new JTabbedPane();
  private transient Trial shown;

  /** {@code onCut} gets the label and the threshold that the user clicks. */
  QualityView(BiConsumer<Integer, Double> onCut) {
    super(new BorderLayout());
    charts.setName("qualityCharts");
    tables.addTab("Where to cut", new JScrollPane(thresholds));
    tables.addTab("Scores", new JScrollPane(scores));
    thresholds.setToolTipText("Click a threshold to use it");
    thresholds
        .getSelectionModel()
        .addListSelectionListener(event -> {
          if (!event.getValueIsAdjusting() && thresholds.getSelectedRow() >= 0) {
            onCut.accept(
                shown.positive, shown.quality.cuts.get(thresholds.getSelectedRow()).threshold);
          }
        });
    add(Widgets.stack(verdict, findings), BorderLayout.NORTH);
    add(Widgets.split(JSplitPane.VERTICAL_SPLIT, charts, tables, 0.52));
  }

  /** Shows a message in place of a trial. */
  void say(String message) {
    verdict.setText(message);
    findings.setText("");
    charts.removeAll();
    charts.repaint();
    Stream.of(scores, thresholds).forEach(table -> table.setModel(new DefaultTableModel()));
  }

  void show(Trial trial) {
    QualityText text = new QualityText(trial);
    say(text.verdict());
    shown = trial;
    findings.setText("On " + text.rows() + ". " + String.join(" ", text.findings()));
    for (JFreeChart chart : QualityCharts.of(trial)) {
      ChartPanel panel = Widgets.chart(chart.getTitle().getText());
      panel.setChart(chart);
      charts.add(panel);
    }
    charts.revalidate();
    Widgets.fill(scores, text.scores());
    Widgets.fill(thresholds, text.thresholds());
    boolean hasCuts = !trial.quality.cuts.isEmpty();
    tables.setTitleAt(0, hasCuts ? "Where to cut for " + text.positive() : "Where to cut");
    tables.setEnabledAt(0, hasCuts);
    tables.setSelectedIndex(hasCuts ? 0 : 1);
  }
}
