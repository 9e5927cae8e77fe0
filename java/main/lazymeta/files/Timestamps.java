package lazymeta.files;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads dates and times as milliseconds, counted as if in UTC. Java's formatters would need one
 * try, and one exception, for each form that a cell does not have.
 */
final class Timestamps {
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(?i)(?:[a-z]{3,9}, )?(?<first>\\d{1,4}|[a-z]{3,9})(?<mark>[-/. ])"
              + "(?<second>\\d{1,2}|[a-z]{3,9}),?\\k<mark>(?<third>\\d{1,4})"
              + "(?:(?:T|,? +)(?<hour>\\d{1,2}):(?<minute>[0-5]\\d)"
              + "(?::(?<seconds>[0-5]\\d)(?:[.,](?<fraction>\\d{1,9}))?)?\\h?(?<half>[AP]M)?"
              + " ?(?<offset>Z|UTC|GMT|(?<hours>[-+][01]\\d):?(?<minutes>[0-5]\\d)?)?)?");

  /** A year of two digits lies from here on, so 85 is 1985 and 24 is 2024. */
  private static final int FIRST_SHORT_YEAR = 1950;

  private static final Map<String, Integer> MONTHS = new HashMap<>(Map.of("SEPT", 9));

  static {
    for (Month month : Month.values()) {
      MONTHS.put(month.name(), month.getValue());
      MONTHS.put(month.name().substring(0, 3), month.getValue());
    }
  }

  private Timestamps() {}

  /** A cell with the day first and with the month first, or null if it is no date. */
  static Quantity read(String text) {
    Matcher parts = TIMESTAMP.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    String first = parts.group("first");
    String second = parts.group("second");
    String third = parts.group("third");
    double dayFirst = day(third, second, first);
    double monthFirst = day(third, first, second);
    if (!isNumber(first)) {
      dayFirst = monthFirst;
    } else if (first.length() == 4) {
      dayFirst = day(first, second, third);
      monthFirst = dayFirst;
    } else if (!isNumber(second)) {
      monthFirst = dayFirst;
    } else if (parts.group("mark").equals(".")) {
      // 1.2.10 is a version.
      dayFirst = text.length() < "01.02.10".length() ? Double.NaN : dayFirst;
      monthFirst = dayFirst;
    } else if (parts.group("mark").equals(" ")) {
      return null;
    }
    double time = time(parts);
    String offset = parts.group("offset");
    return Quantity.of(dayFirst + time, monthFirst + time, offset == null ? "" : offset);
  }

  private static boolean isNumber(String part) {
    return Character.isDigit(part.charAt(0));
  }

  /** NaN unless the calendar has such a day. */
  private static double day(String yearText, String monthText, String dayText) {
    if (!isNumber(dayText) || dayText.length() > 2 || yearText.length() % 2 != 0) {
      return Double.NaN;
    }
    int written = Integer.parseInt(yearText);
    int year =
        yearText.length() == 4
            ? written
            : FIRST_SHORT_YEAR + Math.floorMod(written - FIRST_SHORT_YEAR, 100);
    int month =
        isNumber(monthText)
            ? Integer.parseInt(monthText)
            : MONTHS.getOrDefault(monthText.toUpperCase(Locale.ROOT), 0);
    int day = Integer.parseInt(dayText);
    if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return Double.NaN;
    }
    return TimeUnit.DAYS.toMillis(LocalDate.of(year, month, day).toEpochDay());
  }

  /** The time since midnight, less any offset. NaN unless a clock shows it. */
  private static double time(Matcher parts) {
    int hour = number(parts.group("hour"));
    String half = parts.group("half");
    if (hour > (half == null ? 23 : 12)) {
      return Double.NaN;
    }
    if (half != null) {
      hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
    }
    String hours = parts.group("hours");
    int sign = hours != null && hours.startsWith("-") ? -1 : 1;
    int offset = 60 * number(hours) + sign * number(parts.group("minutes"));
    int minutes = 60 * hour + number(parts.group("minute")) - offset;
    String fraction = parts.group("fraction");
    return 1000 * (60 * minutes + number(parts.group("seconds")))
        + (fraction == null ? 0 : number((fraction + "00").substring(0, 3)));
  }

  private static int number(String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
