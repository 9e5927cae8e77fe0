package lazymeta.gui;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.swing.table.TableModel;
import lazymeta.report.PlainText;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.RowList;
import weka.core.Attribute;
import weka.core.Instances;

/** The columns of the list of rows. Those of a model's scores are empty until they are known. */
final class ScoreTable {
  private static final int MOST_DATA_COLUMNS = 100;

  /** A cell that sorts by its number if it has one, and else by its text. Empty cells are least. */
  static final class Cell implements Comparable<Cell> {
    private static final Cell EMPTY = new Cell("", Double.NEGATIVE_INFINITY);

    private final String text;
    private final double key;

    private Cell(String text, double key) {
      this.text = text;
      this.key = key;
    }

    static Cell of(String text) {
      double number = PlainText.plainNumber(text);
      return new Cell(text, text.isEmpty() || text.equals("?") ? EMPTY.key : number);
    }

    static Cell of(double number, String text) {
      return Double.isNaN(number) ? EMPTY : new Cell(text, number);
    }

    @Override
    public int compareTo(Cell other) {
      return key != other.key && !(Double.isNaN(key) && Double.isNaN(other.key))
          ? Double.compare(key, other.key)
          : text.compareTo(other.text);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private final List<String> headings = new ArrayList<>();
  private final List<IntFunction<Cell>> columns = new ArrayList<>();
  private final int size;

  private ScoreTable(int size) {
    this.size = size;
  }

  /**
   * The data alone, before there is a model. The class comes first, where it is seen without
   * scrolling.
   */
  static ScoreTable of(Instances data) {
    ScoreTable table = new ScoreTable(data.size());
    table.add("Row", row -> Cell.of(Integer.toString(row + 1)));
    Stream.concat(
            Stream.of(data.classAttribute()),
            Collections.list(data.enumerateAttributes()).stream().limit(MOST_DATA_COLUMNS))
        .forEach(
            attribute ->
                table.add(
                    attribute.name(),
                    row -> Cell.of(PlainText.value(attribute, data.get(row).value(attribute)))));
    return table;
  }

  /** {@code scores} and {@code suspicion} may be null. */
  static ScoreTable of(RowList list, ListScores scores, double[] suspicion) {
    List<ListedRow> rows = list.rows();
    ScoreTable table = new ScoreTable(rows.size());
    table.add(
        list.idName().equals("row") ? "Row" : list.idName(),
        row -> Cell.of(PlainText.line(rows.get(row).name())));
    boolean classed = rows.stream().anyMatch(row -> row.actual() != null);
    if (classed) {
      table.add("Actual", row -> Cell.of(PlainText.decoded(rows.get(row).actual())));
    }
    if (scores != null) {
      table.addScores(list, scores, classed);
    }
    if (classed && suspicion != null) {
      table.add("Suspicion", row -> Cell.of(suspicion[row], PlainText.fixed(suspicion[row], 2)));
    }
    list.columns().stream()
        .limit(MOST_DATA_COLUMNS)
        .forEach(name -> table.add(name, row -> Cell.of(rows.get(row).cell(name))));
    return table;
  }

  private void addScores(RowList list, ListScores scores, boolean classed) {
    Attribute target = list.classAttribute();
    DoubleFunction<String> value =
        number ->
            target.isNumeric() && !target.isDate()
                ? PlainText.rough(number)
                : PlainText.value(target, number);
    add(
        "Predicted",
        row ->
            target.isNominal()
                ? Cell.of(value.apply(scores.decision(row)))
                : Cell.of(scores.decision(row), value.apply(scores.decision(row))));
    if (classed) {
      add(
          "Error",
          row ->
              Cell.of(
                  Math.abs(scores.error(row)),
                  target.isNominal()
                      ? scores.error(row) > 0 ? "wrong" : ""
                      : PlainText.signed(scores.error(row))));
    }
    if (target.isNominal()) {
      add("Chance", row -> Cell.of(scores.chance(row), PlainText.fixed(scores.chance(row), 2)));
    } else if (size > 0 && scores.assessment(0).interval().isPresent()) {
      add(
          "90 % interval",
          row -> {
            double[] ends = scores.assessment(row).interval().orElseThrow();
            return Cell.of(
                ends[1] - ends[0],
                Double.isFinite(ends[0])
                    ? value.apply(ends[0]) + " to " + value.apply(ends[1])
                    : "unknown");
          });
    }
    add(
        "Unusual",
        row ->
            Cell.of(
                scores.assessment(row).unusualness(),
                Integer.toString((int) scores.assessment(row).unusualness())));
  }

  private void add(String heading, IntFunction<Cell> column) {
    headings.add(PlainText.line(heading));
    columns.add(column);
  }

  TableModel model() {
    return Widgets.cells(headings, size, (row, column) -> columns.get(column).apply(row));
  }
}
