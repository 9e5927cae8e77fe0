package lazymeta.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lazymeta.core.Columns;
import lazymeta.core.Survey;
import lazymeta.files.CsvFile.Line;

/** A CSV file's separator, and its row of names below any titles. */
final class CsvLayout {
  /**
   * The comma is last, since it splits a file of decimal commas as evenly as the separator does.
   */
  private static final String SEPARATORS = "\t;|,";

  private static final int SAMPLE = 100;

  final char separator;
  final Line names;

  /** Whether the rows start with a number that has no name. */
  final boolean lacksFirstName;

  CsvLayout(CsvFile file) throws IOException {
    List<Line> first = file.sample('\0', 1);
    String declaration = first.isEmpty() ? "" : first.get(0).cells[0];
    boolean isDeclared = declaration.matches("(?i)sep=.?");
    // A tab has been stripped.
    String separators = isDeclared ? "" + (declaration + "\t").charAt("sep=".length()) : SEPARATORS;
    List<List<Line>> samples = new ArrayList<>();
    for (char each : separators.toCharArray()) {
      List<Line> sample = file.sample(each, SAMPLE);
      samples.add(isDeclared ? sample.subList(1, sample.size()) : sample);
    }
    Columns.Layout found =
        Survey.layout(
            samples.stream()
                .map(sample -> sample.stream().map(line -> line.cells).toArray(String[][]::new))
                .toArray(String[][][]::new));
    if (found.samples.length == 0) {
      throw new IOException("It has no rows, or a quote is not closed in its first line.");
    }
    separator = separators.charAt(found.samples[0]);
    names = samples.get(found.samples[0]).get(found.names[0]);
    lacksFirstName = found.lacksFirstName[0];
  }
}
