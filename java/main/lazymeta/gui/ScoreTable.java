package lazymeta.gui;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.swing.table.TableModel;
import lazymeta.engine.Policy;
import lazymeta.render.ReasonText;
import lazymeta.report.PlainText;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.RowList;
import lazymeta.workbench.ScoredRow;
import weka.core.Attribute;
import weka.core.Instances;

/** The columns of the list of rows. Those of a model's scores are empty until they are known. */
final class ScoreTable {
  static final String UNUSUAL = "Unusual";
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

  /** Null until the rows are scored. */
  List<ScoredRow> scores;

  /** Null without a column for the chance of the positive label. */
  String chanceHeading;

  boolean hasIntervals;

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
        .forEach(attribute ->
            table.add(
                attribute.name(),
                row -> Cell.of(PlainText.value(attribute, data.get(row).value(attribute)))));
    return table;
  }

  /** {@code scores} and {@code suspicion} may be null. */
  static ScoreTable of(RowList list, List<ScoredRow> scores, Policy policy, double[] suspicion) {
    List<ListedRow> rows = list.rows();
    ScoreTable table = new ScoreTable(rows.size());
    table.add(
        list.idName().equals("row") ? "Row" : list.idName(),
        row -> Cell.of(PlainText.line(rows.get(row).name())));
    boolean classed = list.hasClass();
    if (classed) {
      table.add("Actual", row -> Cell.of(PlainText.decoded(rows.get(row).actual())));
    }
    if (scores != null) {
      table.scores = scores;
      table.addScores(list.model().subject().target(), policy, classed);
    }
    if (classed && suspicion != null) {
      table.add("Suspicion", row -> Cell.of(suspicion[row], PlainText.fixed(suspicion[row], 2)));
    }
    list.columns().stream()
        .limit(MOST_DATA_COLUMNS)
        .forEach(name -> table.add(name, row -> Cell.of(rows.get(row).cell(name))));
    return table;
  }

  private void addScores(Attribute target, Policy policy, boolean classed) {
    if (target.isNominal()) {
      addLabels(target, policy, classed);
    } else {
      addNumbers(target, classed);
    }
    addScore(
        UNUSUAL,
        each ->
            Cell.of(
                each.assessment.unusualness(),
                (int) each.assessment.unusualness() + (each.isUnusual() ? " !" : "")));
  }

  private void addLabels(Attribute target, Policy policy, boolean classed) {
    addScore("Predicted", each -> Cell.of(PlainText.value(target, each.decision)));
    boolean hasPositive = policy.positive != Policy.NONE;
    chanceHeading =
        hasPositive ? "p(" + PlainText.shortened(target.value(policy.positive), 16) + ")" : null;
    addScore(
        hasPositive ? chanceHeading : "Chance",
        each -> {
          double chance =
              each.assessment.distribution()[hasPositive ? policy.positive : (int) each.decision];
          return Cell.of(chance, PlainText.fixed(chance, 3));
        });
    if (classed) {
      addScore("Error", each -> Cell.of(each.isWrong() ? "wrong" : ""));
    }
  }

  private void addNumbers(Attribute target, boolean classed) {
    addScore("Predicted", each -> Cell.of(each.decision, ReasonText.answer(target, each.decision)));
    if (classed) {
      addScore(
          "Error",
          each -> {
            double error = each.decision - each.row.classValue();
            return Cell.of(
                Math.abs(error),
                (error < 0 ? "-" : "+")
                    + ReasonText.size(target, error)
                    + (each.isWrong() ? " !" : ""));
          });
    }
    hasIntervals = size > 0 && scores.get(0).assessment.interval().isPresent();
    if (hasIntervals) {
      addScore(
          "90 % interval",
          each -> {
            double[] ends = each.assessment.interval().orElseThrow();
            return Cell.of(
                ends[1] - ends[0],
                Double.isFinite(ends[0])
                    ? ReasonText.answer(target, ends[0])
                        + " to "
                        + ReasonText.answer(target, ends[1])
                    : "unknown");
          });
    }
  }

  private void addScore(String heading, Function<ScoredRow, Cell> cell) {
    add(heading, row -> cell.apply(scores.get(row)));
  }

  private void add(String heading, IntFunction<Cell> column) {
    headings.add(PlainText.line(heading));
    columns.add(column);
  }

  TableModel model() {
    return Widgets.cells(headings, size, (row, column) -> columns.get(column).apply(row));
  }
}
