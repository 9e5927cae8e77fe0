package lazymeta.files;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import lazymeta.core.Columns;
import lazymeta.core.Survey;
import lazymeta.core.Survey.Type;
import lazymeta.data.WallClock;
import lazymeta.files.CsvFile.Line;
import lazymeta.kernel.Notation;
import lazymeta.work.Workers;
import weka.core.Attribute;

/**
 * A CSV file with a row of names. It is read twice, because a column's type depends on all of its
 * cells.
 */
final class CsvTable implements Table {
  private final CsvFile file;
  private final CsvLayout layout;
  private final Line header;
  private final List<String> names = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Survey survey;
  final Columns.Findings findings;

  /** A row has at least this many cells. Some programs end only the names with a separator. */
  private int named;

  private CsvFile.Lines lines;
  private Line row;

  /** The row's numbers and dates, once one has been asked for. */
  private double[] quantities;

  private int size;
  private int read;

  /** {@code notations} are those that the user has named. */
  CsvTable(File path, Set<Notation> notations) throws IOException, InterruptedException {
    file = new CsvFile(path);
    layout = new CsvLayout(file);
    header = layout.names;
    if (layout.lacksFirstName) {
      names.add("");
    }
    for (String name : header.cells) {
      names.add(Spellings.composed(name));
      named = name.isEmpty() ? named : names.size();
    }
    survey = new Survey(names.size(), layout.separator, notations);
    try (CsvFile.Lines first = file.lines(layout.separator)) {
      start(first);
      surveyRows();
    }
    findings = survey.findings();
    settleNames();
    start(file.lines(layout.separator));
  }

  private void start(CsvFile.Lines pass) throws IOException {
    lines = pass;
    do {
      row = lines.next();
    } while (row.number < header.number);
  }

  private void surveyRows() throws IOException, InterruptedException {
    int rows = 0;
    Line last = header;
    while (advance()) {
      Workers.checkStop();
      rows++;
      if (row.filled() > 0) {
        size = rows;
        last = row;
      }
      survey.see(cells(), row.number);
      if (notes.isEmpty() && seemsToSwallowRows()) {
        notes.add(
            String.format(
                "Warning: Quotes join lines %d to %d into one row. Remove them if those are rows.",
                row.number, row.last));
      }
    }
    if (size > 1 && last.cells[0].matches("(?i)(grand )?totals?:?|sum:?")) {
      notes.add("Warning: Line " + last.number + " looks like totals, and counts as a row.");
    }
    if (header.number > 1) {
      notes.add("The names are on line " + header.number + ".");
    }
    if (rows > size && named > 1) {
      notes.add("Empty rows at the end, which are left out: " + (rows - size) + ".");
    }
  }

  /** Two stray quotes in one column are valid CSV, but enclose a row's separators on each line. */
  private boolean seemsToSwallowRows() {
    long expected = (row.last - row.number) * (names.size() - 1);
    return expected > 0
        && Stream.of(row.cells)
            .anyMatch(
                cell -> cell.chars().filter(next -> next == layout.separator).count() == expected);
  }

  /** An empty line is no row, unless a row has just one cell. */
  private boolean advance() throws IOException {
    do {
      row = lines.next();
    } while (row != null && named > 1 && row.cells.length == 1 && row.filled() == 0);
    if (row == null) {
      return false;
    }
    int cells = row.cells.length;
    if (cells < named && row.filled() > 0
        || cells > names.size()
            && Stream.of(row.cells).skip(names.size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new IOException(
          String.format(
              "A row has %d values (line: %d), and line %d has %d names. Give each row one value"
                  + " for each name, and put a value that holds the separator in quotes.",
              cells, row.number, header.number, named));
    }
    return true;
  }

  private void settleNames() throws IOException {
    while (names.size() > named && isEmpty(names.size() - 1)) {
      names.remove(names.size() - 1);
    }
    Set<String> taken = new HashSet<>();
    for (int column = 0; column < names.size(); column++) {
      if (names.get(column).isEmpty()) {
        names.set(column, "column " + (column + 1));
      }
      if (!taken.add(names.get(column))) {
        throw new IOException("Two columns are named '" + names.get(column) + "'. Rename one.");
      }
    }
  }

  /** Whether a column has nothing but gaps, however they are written. */
  boolean isEmpty(int column) {
    return findings.filled[column] == 0;
  }

  /** Settles how a column of a training file is read. Null if the notation does not matter. */
  Notation settle(int column, Type type) throws IOException {
    return survey.settle(column, names.get(column), type, null, null);
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  @Override
  public void follow(Map<Integer, Attribute> trained) throws IOException {
    trained.forEach((column, attribute) -> survey.compare(column, Provenance.notation(attribute)));
    for (int column : trained.keySet()) {
      Attribute wanted = trained.get(column);
      survey.settle(
          column,
          names.get(column),
          wanted.isDate() ? Type.DATES : Type.NUMBERS,
          Provenance.notation(wanted),
          Provenance.unit(wanted));
    }
  }

  @Override
  public boolean next() throws IOException {
    quantities = null;
    return read++ < size && advance();
  }

  @Override
  public String place() {
    return "line: " + row.number;
  }

  private String cell(int column) {
    return column < row.cells.length && !row.cells[column].equals("?") ? row.cells[column] : "";
  }

  private String[] cells() {
    String[] cells = new String[names.size()];
    Arrays.setAll(cells, this::cell);
    return cells;
  }

  @Override
  public String text(int column) {
    String cell = cell(column);
    return cell.isEmpty() ? null : cell;
  }

  @Override
  public double quantity(int column, Attribute wanted) {
    if (quantities == null) {
      quantities = survey.quantities(cells());
    }
    // Only an old model counts in a zone. A time with an offset is the same instant there.
    boolean isLocal =
        wanted.isDate() && !WallClock.isUsedBy(wanted) && Survey.isBare(cell(column), Type.DATES);
    return isLocal ? WallClock.write(wanted, quantities[column]) : quantities[column];
  }

  @Override
  public void close() throws IOException {
    survey.free();
    lines.close();
  }
}
