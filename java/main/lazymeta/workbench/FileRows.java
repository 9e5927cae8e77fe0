package lazymeta.workbench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import lazymeta.core.Survey;
import lazymeta.data.Groups;
import lazymeta.files.NewRows;
import lazymeta.files.RowIds;
import lazymeta.files.Table;
import lazymeta.report.PlainText;
import lazymeta.work.Workers;
import weka.core.Attribute;

/** The rows of a new file, converted for a model one at a time. */
public final class FileRows {
  private final Subject subject;
  private final Attribute target;
  private final Table table;
  private final NewRows reader;
  private final List<String> names;
  private final int idColumn;
  private final int groupColumn;

  /** The columns whose cells the rows keep as they were written. */
  private final Set<Integer> written = new LinkedHashSet<>();

  private int number;

  /** {@code id} is the name of the column that names the rows, if the file has that. */
  public FileRows(SavedModel model, Table table, String id) throws IOException {
    this.table = table;
    subject = model.subject();
    target = model.header().classAttribute();
    reader = model.reader(table);
    names = reader.names();
    idColumn = table.columnOf(id);
    Groups groups = subject.training().groups();
    groupColumn =
        groups.exist()
            ? table.columnOf(
                subject.training().schema().header().attribute(groups.attribute()).name())
            : idColumn;
  }

  /** The file's columns, spelled as in training where that has them. */
  public List<String> names() {
    return names;
  }

  /** The column that names the rows, or "row". */
  public String idName() {
    return hasId() ? names.get(idColumn) : RowIds.NUMBERS.name();
  }

  public boolean hasId() {
    return idColumn >= 0;
  }

  public boolean hasClass() {
    return names.contains(target.name());
  }

  /** Has the rows keep a column's cells as they were written. */
  public void keep(int column) {
    written.add(column);
  }

  /** What the user should know about the rows so far. */
  public List<String> notes() {
    return reader.notes();
  }

  /** Moves to the next row, and tells whether there is one. */
  public boolean next() throws IOException {
    return ++number <= table.size() && table.next();
  }

  /** Converts the next rows: so many, or as many as are left. */
  public List<ListedRow> take(int most) throws Exception {
    List<ListedRow> rows = new ArrayList<>();
    while (rows.size() < most && next()) {
      Workers.checkStop();
      rows.add(read());
    }
    return rows;
  }

  /** Converts the current row. */
  public ListedRow read() throws Exception {
    NewRows.Row read = reader.read();
    Map<String, String> texts = written.isEmpty() ? Map.of() : new HashMap<>();
    written.forEach(
        column -> texts.put(names.get(column), Objects.toString(table.text(column), "")));
    ListedRow row = ListedRow.ofFile(number, read, subject.inward(read.query), texts);
    row.id = hasId() ? Objects.toString(table.text(idColumn), "") : null;
    if (groupColumn >= 0 && table.text(groupColumn) != null) {
      row.cluster = table.text(groupColumn).hashCode() | Integer.MIN_VALUE;
    }
    String text = reader.text(target.index());
    if (text != null) {
      readClass(row, text);
    }
    return row;
  }

  private void readClass(ListedRow row, String text) {
    double value = reader.value(target);
    boolean isUnseen = target.isNominal() && Double.isNaN(value) && !Survey.isGap(text);
    row.actual = isUnseen ? text : PlainText.decode(target, value);
    // A filter may have reordered or merged the labels.
    Attribute inner = subject.target();
    if (inner.isNominal() && row.actual != null) {
      int label = inner.indexOfValue(row.actual.toString());
      row.classValue = label < 0 ? inner.numValues() : label;
    } else {
      row.classValue = value;
    }
  }
}
