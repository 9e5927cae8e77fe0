package lazymeta.workbench;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import lazymeta.core.QueryRows;
import lazymeta.files.NewRows;
import lazymeta.files.RowIds;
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
  String id;

  /**
   * The row's class, as {@link PlainText#decode} gives it. It may be a label that is not in the
   * training data.
   */
  Object actual;

  double classValue = Double.NaN;

  /** Rows with the same number belong to one group. */
  int cluster;

  /** The row with the user's columns. */
  private final Instance shown;

  private Map<String, String> texts = Map.of();

  private ListedRow(
      Origin origin, int number, QueryRows query, Map<String, String> unseen, Instance shown) {
    this.shown = shown;
    cluster = number;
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
    ListedRow row = new ListedRow(origin, number, inner.with(List.of(hidden)), Map.of(), shown);
    row.id = ids.areNumbers() ? null : ids.of(number);
    row.classValue = own.classValue();
    row.actual = PlainText.decode(own.classAttribute(), own.classValue());
    return row;
  }

  /** A row of a test file. {@code texts} has some of its cells as they were written. */
  static ListedRow ofFile(int number, NewRows.Row read, Instance inner, Map<String, String> texts) {
    ListedRow row =
        new ListedRow(Origin.TEST_FILE, number, QueryRows.of(inner), read.unseen, read.query);
    row.texts = texts;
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

  /** Whether the model was trained on it. */
  boolean isLearned() {
    return place() != QueryRows.NEW;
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

  /** Its own class, or NaN if it has none. A label that the model lacks comes after all others. */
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
    String written = texts.getOrDefault(column, unseen.get(column));
    if (written != null) {
      return written.isEmpty() ? "?" : PlainText.line(written);
    }
    String own = cell(shown, column);
    return own != null ? own : Objects.toString(cell(values(), column), "");
  }

  /** Its value in an attribute of the innermost scheme, or the label that training never saw. */
  public String valueOf(Attribute attribute) {
    String label = unseen.get(attribute.name());
    return label != null ? PlainText.line(label) : PlainText.value(values(), attribute.index());
  }

  /** Its value in one of the user's columns, unrounded and unescaped; null for a gap. */
  public String verbatim(String column) {
    String written = texts.getOrDefault(column, unseen.get(column));
    Attribute attribute = shown.dataset().attribute(column);
    return written != null || attribute == null
        ? written
        : PlainText.verbatim(attribute, shown.value(attribute));
  }
}
