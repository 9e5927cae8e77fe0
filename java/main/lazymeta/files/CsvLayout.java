package lazymeta.files;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.files.CsvFile.Line;

/** Finds a CSV file's separator, and its row of names below any titles. */
final class CsvLayout {
  /**
   * The comma is last, since it splits a file of decimal commas as evenly as the separator does.
   */
  private static final String SEPARATORS = "\t;|,";

  private static final int SAMPLE = 100;

  final char separator;
  private final List<Line> sample;

  /** The commonest number of cells in a record, and how many records have it. */
  private final int width;

  private final int support;

  private CsvLayout(char separator, List<Line> sample) {
    this.separator = separator;
    this.sample = sample;
    List<Integer> widths =
        sample.stream()
            .map(line -> line.cells.length)
            .filter(cells -> cells > 1)
            .collect(Collectors.toList());
    Comparator<Integer> byCount =
        Comparator.comparing(cells -> Collections.frequency(widths, cells));
    width = widths.stream().max(byCount).orElse(1);
    support = Collections.frequency(widths, width);
  }

  static CsvLayout of(CsvFile file) throws IOException {
    List<Line> first = file.sample('\0', 1);
    String declaration = first.isEmpty() ? "" : first.get(0).cells[0];
    if (declaration.matches("(?i)sep=.?")) {
      // A tab has been stripped.
      char separator = (declaration + "\t").charAt("sep=".length());
      List<Line> sample = file.sample(separator, SAMPLE);
      return new CsvLayout(separator, sample.subList(1, sample.size()));
    }
    CsvLayout best = new CsvLayout(',', List.of());
    for (char separator : SEPARATORS.toCharArray()) {
      CsvLayout next = new CsvLayout(separator, file.sample(separator, SAMPLE));
      if (next.support > best.support || best.support == 0) {
        best = next;
      }
    }
    return best;
  }

  /**
   * The first record that names every column, if numbers or dates follow it. Otherwise nothing
   * tells names from data, so it is the first record that is too full for a title.
   */
  Line names() throws IOException {
    if (sample.isEmpty()) {
      throw new IOException("It has no rows, or a quote is not closed in its first line.");
    }
    int full = Math.min(width, sample.stream().mapToInt(Line::filled).max().orElseThrow());
    Line complete = sample.stream().filter(line -> named(line) >= full).findFirst().orElseThrow();
    List<Line> below = sample.subList(sample.indexOf(complete) + 1, sample.size());
    if (!hasQuantity(complete) && below.stream().anyMatch(CsvLayout::hasQuantity)) {

      return complete;
    }
    return sample.stream().filter(line -> 2 * named(line) > full).findFirst().orElseThrow();
  }

  /** Whether the rows start with a number that has no name, as R's write.table leaves them. */
  boolean lacksFirstName(Line names) {
    List<Line> below = sample.subList(sample.indexOf(names) + 1, sample.size());
    return below.size() > 1
        && below.stream().allMatch(row -> row.cells.length == names.cells.length + 1)
        && below.stream().allMatch(row -> row.cells[0].matches("\\d+"))
        && below.stream().map(row -> row.cells[0]).distinct().count() == below.size()
        && below.stream().noneMatch(row -> row.cells[names.cells.length].isEmpty())
        && below.get(0).cells[0].equals("1");
  }

  /** pandas and R leave the name of their row numbers empty. */
  private static int named(Line line) {
    return line.filled() + (line.cells[0].isEmpty() ? 1 : 0);
  }

  private static boolean hasQuantity(Line line) {
    return Stream.of(line.cells)
        .filter(cell -> !cell.isEmpty())
        .anyMatch(cell -> Numerals.read(cell) != null || Timestamps.read(cell) != null);
  }
}
