package lazymeta.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lazymeta.core.Survey;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** Reads the rows of a new file under a model's header. Columns and labels are matched by name. */
public final class NewRows {
  /** One row, without its class. */
  public static final class Row {
    public final Instance query;

    /** The attributes in which it has a label that training never saw, with those labels. */
    public final Map<String, String> unseen;

    private Row(Instance query, Map<String, String> unseen) {
      this.query = query;
      this.unseen = unseen;
    }
  }

  private final Table table;
  private final Instances header;
  private final int unread;

  /** For each attribute: its column, its labels, and how many of its cells were of no use. */
  private final int[] columns;

  private final Spellings[] labels;
  private final int[] gaps;
  private int count;

  /** The table may lack the class and the attribute at {@code unread}. */
  public NewRows(Table table, Instances header, int unread) throws IOException {
    this.table = table;
    this.header = header;
    this.unread = unread;
    columns = new int[header.numAttributes()];
    labels = new Spellings[columns.length];
    gaps = new int[columns.length];
    Spellings names = new Spellings(table.names());
    Map<Integer, Attribute> quantities = new HashMap<>();
    for (int index = 0; index < columns.length; index++) {
      Attribute attribute = header.attribute(index);
      int column = names.indexOf(attribute.name());
      // Training may have had both "a" and "A".
      Attribute namesake = column < 0 ? null : header.attribute(table.names().get(column));
      columns[index] = namesake == null || namesake.index() == index ? column : Spellings.NONE;
      if (columns[index] == Spellings.NONE && isNeeded(index)) {
        throw new IllegalArgumentException(
            String.format(
                "The test data has no attribute '%s', which the training data has. Add that column,"
                    + " even if empty, or name it with -ignore in training.",
                attribute.name()));
      }
      labels[index] = attribute.isNominal() ? Spellings.ofLabels(attribute) : null;
      if (columns[index] != Spellings.NONE && attribute.isNumeric() && index != unread) {
        quantities.put(column, attribute);
      }
    }
    table.follow(quantities);
  }

  private boolean isNeeded(int index) {
    return index != header.classIndex() && index != unread;
  }

  /** Converts the table's current row. */
  public Row read() {
    // A string attribute keeps every value ever added to it, so each row gets its own header.
    Instances own = header.checkForStringAttributes() ? header.stringFreeStructure() : header;
    Map<String, String> unseen = new LinkedHashMap<>();
    double[] values = new double[columns.length];
    for (int index = 0; index < values.length; index++) {
      Attribute wanted = own.attribute(index);
      String text = isNeeded(index) ? text(index) : null;
      values[index] = text == null ? Double.NaN : value(wanted);
      if (Double.isNaN(values[index])) {
        gaps[index]++;
        if (text != null && !text.isEmpty() && !Survey.isGap(text)) {
          meetUnknown(wanted, text, unseen);
        }
      }
    }
    count++;
    Instance query = new DenseInstance(1, values);
    query.setDataset(own);
    return new Row(query, unseen);
  }

  private void meetUnknown(Attribute wanted, String text, Map<String, String> unseen) {
    if (wanted.isNominal()) {
      unseen.put(wanted.name(), text);
    } else if (!Provenance.isLenient(wanted)) {
      String unit = Provenance.unit(wanted);
      throw new IllegalArgumentException(
          String.format(
              "The test data has '%s' for '%s' (%s), where the training data has %s. Correct it, or"
                  + " leave it empty.",
              PlainText.line(text),
              wanted.name(),
              table.place(),
              wanted.isDate() ? "dates" : unit.isEmpty() ? "plain numbers" : "numbers in " + unit));
    }
  }

  /** The current row's text for an attribute; null for a gap, or if the table lacks the column. */
  public String text(int index) {
    return columns[index] == Spellings.NONE ? null : table.text(columns[index]);
  }

  /** The value of a {@link #text} that is there, or NaN if the attribute has no such value. */
  public double value(Attribute wanted) {
    String text = text(wanted.index());
    if (wanted.isNominal()) {
      int label = labels[wanted.index()].indexOf(text);
      return label == Spellings.NONE ? Double.NaN : label;
    }
    return wanted.isString()
        ? wanted.addStringValue(text)
        : table.quantity(columns[wanted.index()], wanted);
  }

  /** The names of the table's columns, spelled as in training where that has them. */
  public List<String> names() {
    List<String> names = new ArrayList<>(table.names());
    for (int index = 0; index < columns.length; index++) {
      if (columns[index] != Spellings.NONE) {
        names.set(columns[index], header.attribute(index).name());
      }
    }
    return names;
  }

  /** What the user should know about the rows so far, such as columns that were of little use. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(table.notes());
    for (int index = 0; index < columns.length; index++) {
      if (isNeeded(index) && 2 * gaps[index] > count) {
        notes.add(
            String.format(
                "Warning: '%s' is unknown or empty in %d of %d rows.",
                header.attribute(index).name(), gaps[index], count));
      }
    }
    return notes;
  }
}
