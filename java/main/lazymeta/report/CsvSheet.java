package lazymeta.report;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/**
 * Writes CSV in UTF-8. Text that a spreadsheet would run as a formula gets a leading apostrophe.
 */
public final class CsvSheet {
  private static final Pattern FORMULA = Pattern.compile("(?s)\\s*[-=+@].*|[\\t\\r].*");

  /** Such as -1,5 or -$5 or -3 kg. A spreadsheet can run nothing in it. */
  private static final Pattern SIGNED_NUMBER =
      Pattern.compile(
          "[-+](\\p{Sc}?[.,]?\\d[\\d.,' ]*([eE][-+]?\\d+)?[\\p{L}\\p{Sc}%°]*|[iI]nf)|-");

  private final CSVPrinter writer;

  /** Writes the names of the columns. */
  public CsvSheet(OutputStream out, List<String> names) throws IOException {
    writer =
        new CSVPrinter(
            new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)),
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get());
    add(names);
  }

  /** Writes one line. */
  public void add(List<String> cells) throws IOException {
    for (String cell : cells) {
      writer.print(asText(cell));
    }
    writer.println();
  }

  private static String asText(String text) {
    if (text == null || text.isEmpty()) {
      // The printer would put an empty first cell in quotes.
      return null;
    }
    // Most cells are settled by their first character.
    return !Character.isLetterOrDigit(text.charAt(0))
            && FORMULA.matcher(text).matches()
            && !SIGNED_NUMBER.matcher(text).matches()
        ? "'" + text
        : text;
  }

  /** Hands all lines so far to the stream. */
  public void flush() throws IOException {
    writer.flush();
  }
}
