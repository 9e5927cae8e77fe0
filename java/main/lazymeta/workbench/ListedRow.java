package lazymeta.workbench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import lazymeta.core.QueryRows;
import lazymeta.files.NewRows;
import lazymeta.files.RowIds;
import lazymeta.files.Table;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.Instance;

/** One of the user's rows, converted for the model, with its number, ID and original values. */
public final class ListedRow {
  /** Where a row comes from, and how the model treats it. */
  public enum Origin {
    LEFT_OUT(", left out of training"),
    NOT_LEARNED(", which was not learned from"),
    TEST_FILE(" of the test data");

    private final String words;

    Origin(String words) {
      this.words = words;
    }
  }

  public final Origin origin;

  /** The row as the innermost scheme sees it, without its class. */
  public final QueryRows query;

  /** The attributes in which it has a label that training never saw, with those labels. */
  public final Map<String, String> unseen;

  private final int number;

  /** Null without a column of IDs. */
  private String id;

  /**
   * The row's class, as {@link PlainText#decode} gives it. It may be a label that is not in the
   * training data.
   */
  private Object actual;

  private double classValue = Double.NaN;
  private UnaryOperator<String> cells;

  private ListedRow(Origin origin, int number, QueryRows query, Map<String, String> unseen) {
    this.origin = origin;
    this.number = number;
    this.query = query;
    this.unseen = unseen;
  }

  /**
   * A row of the training data. {@code inner} is the row as a query, still with its class. {@code
   * shown} has all of the user's columns.
   */
  public static ListedRow ofTraining(
      Origin origin, int number, QueryRows inner, Instance shown, RowIds ids) {
    Instance own = inner.get(0);
    Instance hidden = (Instance) own.copy();
    hidden.setClassMissing();
    ListedRow row = new ListedRow(origin, number, inner.with(List.of(hidden)), Map.of());
    row.id = ids.areNumbers() ? null : ids.of(number);
    row.classValue = own.classValue();
    row.actual = PlainText.decode(own.classAttribute(), own.classValue());
    row.cells = column -> cell(shown, column);
    return row;
  }

  /** The current row of a test file. {@code reader} converts it for the model. */
  public static ListedRow ofTable(
      SavedModel model, Table table, NewRows reader, int number, int idColumn) throws Exception {
    NewRows.Row read = reader.read();
    ListedRow row =
        new ListedRow(
            Origin.TEST_FILE,
            number,
            QueryRows.of(model.subject().inward(read.query)),
            read.unseen);
    row.id = idColumn < 0 ? null : table.text(idColumn);
    Attribute given = read.query.classAttribute();
    String text = reader.text(given.index());
    if (text != null) {
      double value = reader.value(given);
      row.actual = given.isNominal() && Double.isNaN(value) ? text : PlainText.decode(given, value);
      // A filter may have reordered or merged the labels.
      Attribute target = model.subject().training().rows().classAttribute();
      int label = target.isNominal() ? target.indexOfValue(String.valueOf(row.actual)) : -1;
      row.classValue = !target.isNominal() ? value : label < 0 ? Double.NaN : label;
    }
    Map<String, String> texts = new HashMap<>(read.unseen);
    List<String> names = reader.names();
    for (int column = 0; column < names.size(); column++) {
      if (model.header().attribute(names.get(column)) == null) {
        texts.put(names.get(column), Objects.toString(table.text(column), "?"));
      }
    }
    row.cells =
        column ->
            texts.containsKey(column)
                ? PlainText.line(texts.get(column))
                : cell(read.query, column);
    return row;
  }

  /** A row's value in the column of this name, or null if it has no such column. */
  public static String cell(Instance row, String column) {
    Attribute attribute = row.dataset().attribute(column);
    return attribute == null ? null : PlainText.value(attribute, row.value(attribute));
  }

  /** Its number in its data, from 1. */
  public int number() {
    return number;
  }

  /** Its place in the training set, or {@link QueryRows#NEW}. */
  public int place() {
    return query.place(0);
  }

  /** Whether it is a row of a test file. */
  public boolean isNew() {
    return origin == Origin.TEST_FILE;
  }

  /** Its ID, or else its number. */
  public String name() {
    return id == null ? Integer.toString(number) : id;
  }

  /** Null without a column of IDs. */
  public String id() {
    return id;
  }

  /** A title such as "Row 3, left out of training". */
  public String title() {
    return "Row " + number + (id == null ? "" : " (" + PlainText.line(id) + ")") + origin.words;
  }

  /** Its own class as {@link PlainText#decode} gives it. */
  public Object actual() {
    return actual;
  }

  /** Its own class, or NaN if it has none that the model knows. */
  public double classValue() {
    return classValue;
  }

  /** Its values as the innermost scheme gets them. */
  public Instance values() {
    return query.get(0);
  }

  /**
   * The row's value in a column, as one line of text. The column may be the user's, or one that a
   * filter made.
   */
  public String cell(String column) {
    String own = cells.apply(column);
    return own != null ? own : Objects.toString(cell(values(), column), "");
  }
}
