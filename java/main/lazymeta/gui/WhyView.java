package lazymeta.gui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.table.DefaultTableModel;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.engine.Outline;
import lazymeta.render.SummaryText;
import lazymeta.report.Charts;
import lazymeta.report.PlainText;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.Workbench;
import org.jfree.chart.ChartPanel;
import org.jfree.chart.JFreeChart;
import weka.core.Attribute;
import weka.core.Utils;

/**
 * The plain explanation of one row: the answer, a bar for each reason, and the row beside its
 * cases.
 */
final class WhyView extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final int MOST_COLUMNS = 100;

  private final JTextArea summary = Widgets.prose("summary");
  private final ChartPanel reasons = Widgets.chart("reasons");
  private final JTable cases = Widgets.table("cases");

  WhyView() {
    super(new BorderLayout());
    JScrollPane scrolled = new JScrollPane(cases);
    scrolled.setBorder(
        BorderFactory.createTitledBorder("This row, and the training rows that count most"));
    scrolled.setPreferredSize(new Dimension(0, (Outline.CASES + 5) * cases.getRowHeight() + 8));
    add(Widgets.split(JSplitPane.VERTICAL_SPLIT, new JScrollPane(summary), reasons, 0.42));
    add(scrolled, BorderLayout.SOUTH);
  }

  /** Shows a message in place of an explanation. */
  void say(String message) {
    Widgets.show(summary, message);
    reasons.setChart(null);
    cases.setModel(new DefaultTableModel());
  }

  /** {@code columns} are those of the row's own data. */
  void show(Workbench bench, ExplainedRow row, List<String> columns) {
    Widgets.show(summary, new SummaryText(row).verdict());
    reasons.setChart(chartOf(row));
    showCases(bench, row, inOrderOfInterest(bench, row.assessment(), columns));
  }

  private static JFreeChart chartOf(ExplainedRow row) {
    Attribute target = row.classAttribute();
    Bars bars = new Bars();
    for (Reason reason : row.assessment().reasons()) {
      Attribute attribute = reason.attribute();
      String name = PlainText.line(attribute.name()) + " = " + row.valueOf(attribute);
      bars.add(
          name,
          reason.effect() * (target.isNominal() ? 100 : 1),
          Charts.colour(reason.effect() > 0 ? 0 : 1));
    }
    String moved =
        target.isNominal()
            ? "the chance of "
                + PlainText.value(target, Utils.maxIndex(row.assessment().distribution()))
                + ", in points"
            : PlainText.line(target.name()) + (target.isDate() ? ", in ms" : "");
    return bars.chart(
        "How much each value raises or lowers " + moved, "No single value moves the answer much.");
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
        .collect(Collectors.toList());
  }

  private void showCases(Workbench bench, ExplainedRow row, List<String> columns) {
    Attribute target = row.classAttribute();
    List<List<String>> lines = new ArrayList<>();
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
    List<String> headings =
        line(Stream.of("Row", PlainText.line(target.name()), "Weight"), columns, PlainText::line);
    Widgets.fill(
        cases,
        Widgets.cells(headings, lines.size(), (line, column) -> lines.get(line).get(column)));
    cases.setRowSelectionInterval(0, 0);
  }

  private static List<String> line(
      Stream<String> first, List<String> columns, UnaryOperator<String> cell) {
    return Stream.concat(first, columns.stream().map(cell)).collect(Collectors.toList());
  }
}
