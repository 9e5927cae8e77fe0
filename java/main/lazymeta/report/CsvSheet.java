package lazymeta.report;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes CSV in UTF-8. Text that a spreadsheet would run as a formula gets a leading apostrophe.
 */
public final class CsvSheet {
  private static final Pattern FORMULA = Pattern.compile("(?s)\\s*[-=+@].*|[\\t\\r].*");

  private final CsvWriter writer;

  /** Writes the names of the columns. */
  public CsvSheet(OutputStream out, List<String> names) {
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.setQuoteEscapingEnabled(true);
    settings.setMaxColumns(names.size());
    settings.setMaxCharsPerColumn(-1);
    settings.trimValues(false);
    writer = new CsvWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), settings);
    add(names);
  }

  /** Writes one line. */
  public void add(List<String> cells) {
    writer.writeRow(cells.stream().map(CsvSheet::asText).toArray(String[]::new));
  }

  private static String asText(String text) {
    return FORMULA.matcher(text).matches() && Double.isNaN(PlainText.plainNumber(text))
        ? "'" + text
        : text;
  }

  /** Hands all lines so far to the stream. */
  public void flush() {
    writer.flush();
  }
}
