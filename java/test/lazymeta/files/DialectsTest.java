package lazymeta.files;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weka.core.Instances;

/** A random table, written in random dialects, reads back as training data and as new rows. */
class DialectsTest {
  private static final int ROWS = 60;
  private static final List<String> NAMES = List.of("Größe, netto", "when", "town", "y");
  private static final List<String> TOWNS =
      List.of(
          "Köln", "'s-Hertogenbosch", "Bath; Avon", "The \"Hub\"", "Two\nlines", "Orléans, Loiret");

  /** One way of writing a table. */
  private static final class Dialect {
    private final Random random;
    private final String separator;
    private final String padding;
    private final String lineEnd;
    private final boolean quotesAll;
    private final String gap;
    private final DecimalFormat numbers;
    private final DateTimeFormatter dates;

    Dialect(Random random, String unit) {
      this.random = random;
      separator = any(",", ";", "\t", "|");
      padding = any("", "", " ");
      lineEnd = any("\n", "\r\n", "\r");
      quotesAll = random.nextBoolean();
      gap = any("", "?", "NA", ".", "#DIV/0!", "NaN");
      numbers =
          new DecimalFormat(
              String.format(unit, any("0.00", "#,##0.00", "0.##")),
              DecimalFormatSymbols.getInstance(any(Locale.US, Locale.GERMANY, Locale.FRANCE)));
      dates =
          DateTimeFormatter.ofPattern(
              any("uuuu-MM-dd", "d/M/uuuu", "M/d/uu", "dd.MM.uuuu", "d MMM uuuu", "MMMM d, uuuu")
                  + any(" HH:mm", " H:mm:ss", " h:mm a", " HH:mm:ss.SSSSSS'+00:00'"),
              Locale.US);
    }

    @SafeVarargs
    private <T> T any(T... choices) {
      return choices[random.nextInt(choices.length)];
    }

    private String line(Stream<String> cells) {
      return cells.map(this::quoted).collect(Collectors.joining(separator + padding, "", lineEnd));
    }

    private String quoted(String cell) {
      boolean needs = cell.contains(separator) || cell.contains("\"") || cell.contains("\n");
      return quotesAll || needs ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }

    byte[] write(double[][] rows) throws Exception {
      String charset = any("UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE");
      StringBuilder text =
          new StringBuilder(charset.equals("UTF-8") ? any("", "\uFEFF") : "\uFEFF");
      text.append(any("", "", "sep=" + separator + lineEnd));
      text.append(
          any("", "", "Survey of 2024" + lineEnd + lineEnd, line(Stream.of("Survey", "", "", ""))));
      text.append(line(NAMES.stream()));
      for (double[] row : rows) {
        LocalDateTime time = LocalDateTime.ofEpochSecond((long) row[1] / 1000, 0, ZoneOffset.UTC);
        text.append(
            line(
                Stream.of(
                    Double.isNaN(row[0]) ? gap : numbers.format(row[0]),
                    Double.isNaN(row[1]) ? gap : dates.format(time),
                    TOWNS.get((int) row[2]),
                    row[3] == 0 ? "no" : "yes")));
      }
      return text.append(any("", lineEnd, line(Stream.of("", "", "", ""))))
          .toString()
          .getBytes(charset);
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 200);
  }

  /** The labels first appear in the order of their indices. */
  private static double[][] table(Random random) {
    return IntStream.range(0, ROWS)
        .mapToObj(row ->
            new double[] {
              random.nextInt(10) == 0 ? Double.NaN : (random.nextInt(2_000_000) - 500_000) / 100.0,
              random.nextInt(10) == 0 ? Double.NaN : 60_000.0 * random.nextInt(30_000_000),
              row % TOWNS.size(),
              row % 2
            })
        .toArray(double[][]::new);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsBackWhatWasWritten(int seed, @TempDir Path folder) throws Exception {
    Random random = new Random(new Random(seed).nextLong());
    double[][] rows = table(random);
    String unit = List.of("%s", "%s", "$%s", "%s €", "%s kg").get(random.nextInt(5));
    Csv csv = new Csv(folder);

    Instances training = csv.write(new Dialect(random, unit).write(rows)).rows();
    assertEquals(NAMES, new LoadedTable(training).names());
    assertArrayEquals(rows, training.stream().map(row -> row.toDoubleArray()).toArray());
    IntStream.range(0, TOWNS.size())
        .forEach(town -> assertEquals(TOWNS.get(town), training.attribute(2).value(town)));

    List<NewRows.Row> queries =
        csv.write(new Dialect(random, unit).write(rows)).asNew(training, new ArrayList<>());
    Stream.of(rows).forEach(row -> row[3] = Double.NaN);
    assertArrayEquals(rows, queries.stream().map(row -> row.query.toDoubleArray()).toArray());
  }
}
