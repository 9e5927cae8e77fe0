package lazymeta.gui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Font;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.table.DefaultTableModel;
import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.engine.Outline;
import lazymeta.render.EffectCharts;
import lazymeta.render.SummaryText;
import lazymeta.report.PlainText;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.Workbench;
import org.jfree.chart.ChartPanel;
import weka.core.Attribute;

/**
 * The plain explanation of one row: the answer, a waterfall from the average to it, and the row
 * beside its cases.
 */
final class WhyView extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final int MOST_COLUMNS = 100;

  private final JTextArea answer = Widgets.sentences("answer", Font.BOLD, 20);
  private final JTextArea summary = Widgets.sentences("summary", Font.PLAIN, 13);
  private final JTextArea warning = Widgets.sentences("warning", Font.BOLD, 13);
  private final ChartPanel reasons = Widgets.chart("reasons");
  private final JTable cases = Widgets.table("cases");

  WhyView() {
    super(new BorderLayout());
    JScrollPane scrolled = new JScrollPane(cases);
    scrolled.setBorder(
        BorderFactory.createTitledBorder("This row, and the training rows that count most"));
    scrolled.setPreferredSize(new Dimension(0, (Outline.CASES + 4) * cases.getRowHeight() + 16));
    warning.setBackground(RowsTable.UNUSUAL);
    add(Widgets.stack(answer, summary, warning), BorderLayout.NORTH);
    add(reasons);
    add(scrolled, BorderLayout.SOUTH);
  }

  /** Shows a message in place of an explanation. */
  void say(String message) {
    summary.setText(message);
    Stream.of(answer, warning).forEach(part -> part.setVisible(false));
    reasons.setChart(null);
    cases.setModel(new DefaultTableModel());
  }

  /** {@code columns} are those of the row's own data. */
  void show(Workbench bench, ExplainedRow row, List<String> columns) {
    SummaryText text = new SummaryText(row);
    boolean nominal = row.classAttribute().isNominal();
    String actual =
        row.listed().actual() == null
            ? ""
            : " Actual: " + PlainText.decoded(row.listed().actual()) + ".";
    answer.setText(PlainText.line(row.classAttribute().name()) + ": " + text.prediction());
    summary.setText(
        (nominal ? "Chances: " + text.chances() + ". " : "")
            + text.certainty().map(range -> text.sure() + " " + range + ".").orElse("")
            + "\n"
            + row.listed().title()
            + "."
            + actual
            + "\n"
            + text.similar());
    warning.setText(text.warning().replace('\n', ' '));
    answer.setVisible(true);
    warning.setVisible(!warning.getText().isEmpty());
    reasons.setChart(EffectCharts.waterfall(row));
    showCases(bench, row, inOrderOfInterest(bench, row.assessment(), columns));
  }

  private static List<String> inOrderOfInterest(
      Workbench bench, Assessment assessment, List<String> columns) {
    return Stream.of(
            assessment.reasons().stream().map(reason -> reason.attribute().name()),
            assessment.unusualAttributes().stream().map(Attribute::name),
            columns.stream().filter(bench::isText),
            columns.stream())
        .flatMap(names -> names)
        .distinct()
        .limit(MOST_COLUMNS)
        .toList();
  }

  private void showCases(Workbench bench, ExplainedRow row, List<String> columns) {
    Attribute target = row.classAttribute();
    List<List<String>> lines = new ArrayList<>();
    lines.add(
        line(Stream.of("Row", PlainText.line(target.name()), "Weight"), columns, PlainText::line));
    lines.add(
        line(
            Stream.of("This row", PlainText.decoded(row.listed().actual()), ""),
            columns,
            row.listed()::cell));
    for (Neighbour each : row.assessment().cases()) {
      String weight = Double.isNaN(each.weight()) ? "" : PlainText.fixed(each.weight(), 2);
      lines.add(
          line(
              Stream.of(
                  bench.nameOf(each), PlainText.value(target, each.row().classValue()), weight),
              columns,
              column -> bench.cell(each, column)));
    }
    Widgets.fill(cases, lines);
    cases.setRowSelectionInterval(0, 0);
  }

  private static List<String> line(
      Stream<String> first, List<String> columns, UnaryOperator<String> cell) {
    return Stream.concat(first, columns.stream().map(cell)).toList();
  }
}
