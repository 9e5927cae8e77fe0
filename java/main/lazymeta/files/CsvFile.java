package lazymeta.files;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** A file of separated values, whose records can be read any number of times. */
final class CsvFile {
  /** One record: its cells without outer spaces, and the lines on which it starts and ends. */
  static final class Line {
    final String[] cells;
    final long number;
    final long last;

    private Line(String[] cells, long number, long last) {
      this.cells = cells;
      this.number = number;
      this.last = last;
    }

    int filled() {
      int filled = 0;
      for (String cell : cells) {
        filled += cell.isEmpty() ? 0 : 1;
      }
      return filled;
    }
  }

  /** One pass over the records. */
  static final class Lines implements Closeable {
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;

    private Lines(CSVParser parser) {
      this.parser = parser;
      records = parser.iterator();
    }

    /** Null at the end. */
    Line next() throws IOException {
      long number = parser.getCurrentLineNumber() + 1;
      try {
        if (!records.hasNext()) {
          return null;
        }
      } catch (UncheckedIOException e) {
        if (!(e.getCause() instanceof CSVException)) {
          throw e.getCause();
        }
        throw new CSVException(
            "A quote is not closed at the end of its cell (line: %d). Remove it, or put the cell in"
                + " quotes and double those inside.",
            number);
      }
      String[] cells = records.next().values();
      for (int column = 0; column < cells.length; column++) {
        cells[column] = stripped(cells[column]);
      }
      return new Line(cells, number, parser.getCurrentLineNumber());
    }

    @Override
    public void close() throws IOException {
      parser.close();
    }
  }

  private final File file;
  private final String charset;

  CsvFile(File file) throws IOException {
    this.file = file;
    try (InputStream bytes = bytes()) {
      String found = Objects.requireNonNullElse(UniversalDetector.detectCharset(bytes), "UTF-8");
      // A table has too few words to tell code pages apart: "mäßig" would pass for Cyrillic.
      charset = found.startsWith("UTF") ? found : "windows-1252";
    }
  }

  private InputStream bytes() throws IOException {
    InputStream raw = Files.newInputStream(file.toPath());
    return new BufferedInputStream(
        file.getName().matches("(?is).*\\.gz") ? new GZIPInputStream(raw) : raw);
  }

  Lines lines(char separator) throws IOException {
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    return new Lines(
        format.parse(
            new BufferedReader(
                new InputStreamReader(new UnicodeBOMInputStream(bytes()), charset))));
  }

  /** The first records that are not blank, as far as this separator splits them. */
  List<Line> sample(char separator, int most) throws IOException {
    List<Line> sample = new ArrayList<>();
    try (Lines lines = lines(separator)) {
      for (Line line; sample.size() < most && (line = lines.next()) != null; ) {
        if (line.filled() > 0) {
          sample.add(line);
        }
      }
    } catch (CSVException e) {
      // A wrong separator trips over quotes. If this one is right, reading the rows tells of it.
      return sample;
    }
    return sample;
  }

  /** Also strips spaces that do not break, and the NULs of fixed-width exports. */
  private static String stripped(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isPadding(cell.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(cell.charAt(end - 1))) {
      end--;
    }
    return cell.substring(start, end);
  }

  private static boolean isPadding(char next) {
    return next == 0 || Character.isWhitespace(next) || Character.isSpaceChar(next);
  }
}
