package lazymeta.files;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import lazymeta.files.CsvFile.Line;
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
  private final List<CsvColumn> columns = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final CsvQuantities quantities;

  /** A row has at least this many cells. Some programs end only the names with a separator. */
  private int named;

  private CsvFile.Lines lines;
  private Line row;
  private int size;
  private int read;

  /** {@code notations} are those that the user has named. */
  CsvTable(File path, Set<Notation> notations) throws IOException, InterruptedException {
    file = new CsvFile(path);
    layout = CsvLayout.of(file);
    header = layout.names();
    if (layout.lacksFirstName(header)) {
      names.add("");
    }
    for (String name : header.cells) {
      names.add(Spellings.composed(name));
      named = name.isEmpty() ? named : names.size();
    }
    names.forEach(name -> columns.add(new CsvColumn()));
    try {
      start();
      survey();
    } finally {
      close();
    }
    settleNames();
    quantities = new CsvQuantities(names, columns, layout.separator, notations);
    start();
  }

  private void start() throws IOException {
    lines = file.lines(layout.separator);
    do {
      row = lines.next();
    } while (row.number < header.number);
  }

  private void survey() throws IOException, InterruptedException {
    int rows = 0;
    Line last = header;
    while (advance()) {
      Workers.checkStop();
      rows++;
      if (row.filled() > 0) {
        size = rows;
        last = row;
      }
      for (int column = 0; column < names.size(); column++) {
        if (text(column) != null) {
          columns.get(column).see(text(column), row.number);
        }
      }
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
    while (names.size() > named && columns.get(names.size() - 1).isEmpty()) {
      names.remove(names.size() - 1);
      columns.remove(names.size());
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

  CsvColumn column(int column) {
    return columns.get(column);
  }

  CsvQuantities quantities() {
    return quantities;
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
    quantities.follow(trained);
  }

  @Override
  public boolean next() throws IOException {
    return read++ < size && advance();
  }

  @Override
  public String place() {
    return "line: " + row.number;
  }

  @Override
  public String text(int column) {
    String cell = column < row.cells.length ? row.cells[column] : "";
    return cell.isEmpty() || cell.equals("?") ? null : cell;
  }

  @Override
  public double quantity(int column, Attribute wanted) {
    return quantities.value(text(column), column, wanted);
  }

  @Override
  public void close() throws IOException {
    if (lines != null) {
      lines.close();
    }
  }
}
