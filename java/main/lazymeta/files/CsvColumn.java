package lazymeta.files;

import java.io.IOException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.report.PlainText;

/**
 * Works out a CSV column's type and number or date format from all of its cells. An ambiguous
 * column is refused.
 */
final class CsvColumn {
  private static final Pattern GROUPED_BY_COMMAS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?");
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("[-+]?(\\d+|[1-9]\\d{0,2}(\\.\\d{3})+)(,\\d+)?([eE][-+]?\\d+)?");

  /** A number with a unit, brackets or spaces, which would otherwise become a label. */
  private static final Pattern FORMATTED_NUMBER =
      Pattern.compile("[-+(\u2212\\p{Sc}\\h]*\\d[\\d.,'\\h]*[-%)\\p{Sc}\\h]*");

  /**
   * These mean a missing value in a column of numbers or dates, but not among labels, where NA may
   * be Namibia.
   */
  private static final Set<String> GAPS = Set.of("na", "n/a", "#n/a", "nan", "null", "none", "-");

  private static final List<DateTimeFormatter> DATES =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "d/M/uuuu",
              "M/d/uuuu",
              "d.M.uuuu",
              "d-M-uuuu",
              "M-d-uuuu",
              "d/M/uu",
              "M/d/uu",
              "d.M.uu",
              "d MMM uuuu",
              "d-MMM-uuuu",
              "d-MMM-uu",
              "MMM d, uuuu",
              "d MMMM uuuu",
              "MMMM d, uuuu")
          .map(
              day ->
                  DateTimeFormatter.ofPattern(day + "[[ ]['T']H:mm[:ss[.SSS]][X]]", Locale.ENGLISH))
          .collect(Collectors.toList());

  private final String name;
  private final List<DateTimeFormatter> dateForms = new ArrayList<>(DATES);
  private boolean decimalPoint = true;
  private boolean decimalComma = true;
  private boolean times;
  private int filled;
  private int numberLike;

  /**
   * For messages: the first cell that is not a number, and the first that the two number styles
   * read differently.
   */
  private String odd;

  private String ambiguousNumber;
  private String ambiguousDate;

  CsvColumn(String name) {
    this.name = name;
  }

  static boolean isGapAmongNumbers(String text) {
    return text.length() <= 4 && GAPS.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Takes note of a cell, which is null for a gap. */
  void see(String text) {
    if (text == null || isGapAmongNumbers(text)) {
      return;
    }
    filled++;
    seeAsNumber(text);
    seeAsDate(text);
  }

  private void seeAsNumber(String text) {
    boolean point =
        !Double.isNaN(PlainText.plainNumber(text)) || GROUPED_BY_COMMAS.matcher(text).matches();
    boolean comma = (decimalComma || !point) && DECIMAL_COMMA.matcher(text).matches();
    decimalPoint &= point;
    decimalComma &= comma;
    numberLike += point || comma || FORMATTED_NUMBER.matcher(text).matches() ? 1 : 0;
    odd = odd == null && !decimalPoint && !decimalComma ? text : odd;
    ambiguousNumber =
        ambiguousNumber == null && point && comma && text.contains(",") ? text : ambiguousNumber;
  }

  private void seeAsDate(String text) {
    times |= text.indexOf(':') > 0;
    dateForms.removeIf(form -> Double.isNaN(date(text, form)));
    if (ambiguousDate == null
        && dateForms.stream().map(form -> date(text, form)).distinct().count() > 1) {
      ambiguousDate = text;
    }
  }

  boolean isEmpty() {
    return filled == 0;
  }

  boolean holdsNumbers() {
    return filled > 0 && (decimalPoint || decimalComma);
  }

  boolean holdsDates() {
    return filled > 0 && !dateForms.isEmpty();
  }

  boolean holdsTimes() {
    return times;
  }

  /**
   * Refuses a column of labels that were meant as numbers. As labels, all would be equally far
   * apart.
   */
  void checkLabels(int number) throws IOException {
    if (2 * numberLike > filled) {
      throw new IOException(
          String.format(
              "Column '%s' looks numeric, but holds '%s'. Write plain numbers, as in 1234.5, leave"
                  + " gaps empty, and keep only one row of names above them. If it is a column of"
                  + " labels, give -loader \"CSVLoader -N %d\".",
              name, odd, number));
    }
  }

  /** NaN for a cell that is no number. */
  double number(String text) throws IOException {
    if (decimalPoint && decimalComma && ambiguousNumber != null) {
      throw new IOException(
          String.format(
              "Column '%s' holds '%s', whose comma may mark thousands or decimals. Write numbers as"
                  + " in 1234.5.",
              name, ambiguousNumber));
    }
    if (decimalPoint || decimalComma) {
      return Double.parseDouble(
          decimalPoint ? text.replace(",", "") : text.replace(".", "").replace(',', '.'));
    }
    return PlainText.plainNumber(text);
  }

  /** NaN for a cell that is no date. */
  double date(String text) throws IOException {
    if (dateForms.size() > 1 && ambiguousDate != null) {
      throw new IOException(
          String.format(
              "Column '%s' holds '%s', which may start with the day or the month. Write dates as in"
                  + " 2024-01-31.",
              name, ambiguousDate));
    }
    return date(text, dateForms.isEmpty() ? DATES.get(0) : dateForms.get(0));
  }

  private static double date(String text, DateTimeFormatter form) {
    ParsePosition end = new ParsePosition(0);
    try {
      TemporalAccessor parsed = form.parse(text, end);
      LocalTime time =
          Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
      // WEKA reads and prints dates in the machine's zone.
      ZoneId zone =
          Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneId.systemDefault());
      return end.getIndex() < text.length()
          ? Double.NaN
          : LocalDate.from(parsed).atTime(time).atZone(zone).toInstant().toEpochMilli();
    } catch (DateTimeException e) {
      return Double.NaN;
    }
  }
}
