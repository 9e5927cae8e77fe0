package lazymeta.files;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/**
 * A CSV file with a header row. It is read twice, because a column's type depends on all of its
 * cells.
 */
final class CsvTable implements Table {
  private static final int MOST_COLUMNS = 100_000;

  private final File file;
  private final List<String> names = new ArrayList<>();
  private final List<CsvColumn> columns = new ArrayList<>();
  private CsvParser parser;
  private String[] cells;
  private int size;

  /** Some programs end only the names, or only the rows, with a separator. */
  private int named;

  CsvTable(File file) throws IOException {
    this.file = file;
    try {
      open();
      Stream.of(cells).forEach(name -> names.add(Objects.requireNonNullElse(name, "")));
      named =
          IntStream.range(0, cells.length)
                  .filter(column -> cells[column] != null)
                  .max()
                  .orElseThrow()
              + 1;
      names.forEach(name -> columns.add(new CsvColumn(name)));
      for (; next(); size++) {
        IntStream.range(0, names.size()).forEach(column -> columns.get(column).see(text(column)));
      }
      checkNames();
    } finally {
      close();
    }
    open();
  }

  /** Leaves the names in {@link #cells}. */
  private void open() throws IOException {
    CsvParserSettings settings = new CsvParserSettings();
    settings.detectFormatAutomatically(',', ';', '\t', '|');
    settings.setLineSeparatorDetectionEnabled(false);
    settings.getFormat().setLineSeparator("\n");
    settings.setMaxColumns(MOST_COLUMNS);
    settings.setMaxCharsPerColumn(-1);
    settings.setCommentProcessingEnabled(false);
    settings.trimQuotedValues(true);
    settings.setReadInputOnSeparateThread(false);
    parser = new CsvParser(settings);
    InputStream raw = Files.newInputStream(file.toPath());
    parser.beginParsing(
        new TextReader(file.getName().endsWith(".gz") ? new GZIPInputStream(raw) : raw));
    if (!advance()) {
      throw new IOException("It has no rows.");
    }
  }

  private boolean advance() throws IOException {
    try {
      do {
        cells = parser.parseNext();
      } while (cells != null && Stream.of(cells).allMatch(Objects::isNull));
    } catch (TextParsingException e) {
      throw new IOException(
          "Its quotes do not pair up, near line: " + (e.getLineIndex() + 1) + ".", e);
    }
    return cells != null;
  }

  private void checkNames() throws IOException {
    int[] numeric =
        IntStream.range(0, names.size())
            .filter(column -> columns.get(column).holdsNumbers())
            .toArray();
    if (numeric.length > 0
        && Arrays.stream(numeric)
            .noneMatch(column -> Double.isNaN(PlainText.plainNumber(names.get(column))))) {
      throw new IOException(
          "Its first row looks like data. If it is, give -loader \"CSVLoader -H\"; if it holds"
              + " names, give -loader CSVLoader.");
    }
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      if (name.isEmpty()) {
        names.set(column, "column " + (column + 1));
      } else if (names.indexOf(name) < column) {
        throw new IOException("Two columns are named '" + name + "'. Rename one.");
      }
    }
  }

  /** All rows, without empty columns. The column named {@code textual} is read as text. */
  Instances read(String textual) throws IOException {
    int[] kept =
        IntStream.range(0, names.size())
            .filter(column -> !columns.get(column).isEmpty() || names.get(column).equals(textual))
            .toArray();
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int column : kept) {
      attributes.add(attributeOf(column, textual));
    }
    List<double[]> rows = new ArrayList<>();
    while (next()) {
      double[] values = new double[kept.length];
      for (int index = 0; index < kept.length; index++) {
        Attribute attribute = attributes.get(index);
        String text = text(kept[index]);
        values[index] =
            text == null
                ? Double.NaN
                : attribute.isString()
                    ? attribute.addStringValue(text)
                    : quantity(kept[index], attribute);
      }
      rows.add(values);
    }
    // Labels were gathered as strings, which WEKA numbers in the order in which they appear.
    attributes.replaceAll(
        each -> each.isString() ? new Attribute(each.name(), labelsOf(each)) : each);
    Instances data =
        new Instances(file.getName().replaceFirst("\\..*", ""), attributes, rows.size());
    rows.forEach(values -> data.add(new DenseInstance(1, values)));
    return data;
  }

  private static List<String> labelsOf(Attribute strings) {
    return IntStream.range(0, strings.numValues())
        .mapToObj(strings::value)
        .collect(Collectors.toList());
  }

  private Attribute attributeOf(int column, String textual) throws IOException {
    String name = names.get(column);
    CsvColumn seen = columns.get(column);
    if (!name.equals(textual)) {
      if (seen.holdsNumbers()) {
        return new Attribute(name);
      }
      if (seen.holdsDates()) {
        return new Attribute(name, seen.holdsTimes() ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd");
      }
      seen.checkLabels(column + 1);
    }
    return new Attribute(name, true);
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
  public boolean next() throws IOException {
    if (!advance()) {
      return false;
    }
    if (cells.length < named || Stream.of(cells).skip(names.size()).anyMatch(Objects::nonNull)) {
      throw new IOException(
          String.format(
              "A row has %d values, and the first row has %d names (line: %d). The names must come"
                  + " first, with no title above, and a value that holds the separator needs"
                  + " quotes.",
              cells.length, named, parser.getContext().currentLine()));
    }
    return true;
  }

  @Override
  public String text(int column) {
    return column >= cells.length || "?".equals(cells[column]) ? null : cells[column];
  }

  @Override
  public double quantity(int column, Attribute wanted) throws IOException {
    String text = text(column);
    if (CsvColumn.isGapAmongNumbers(text)) {
      return Double.NaN;
    }
    return wanted.isDate() ? columns.get(column).date(text) : columns.get(column).number(text);
  }

  @Override
  public void close() {
    if (parser != null) {
      parser.stopParsing();
    }
  }
}
