package lazymeta.files;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** What the cells of a column say about being numbers, or dates, and about their notation. */
final class Evidence {
  /** The first of the two notations in question. */
  final Notation leading;

  /** How many cells just one of the notations can read. */
  private final Map<Notation, Integer> votes = new EnumMap<>(Notation.class);

  private int count;
  private String unit;

  // For messages: the first cell of each kind, with its line.
  private final Map<Notation, String> witnesses = new EnumMap<>(Notation.class);
  private String first;
  private String unreadable;
  private String ambiguous;
  private String inOtherUnit;

  Evidence(Notation leading) {
    this.leading = leading;
  }

  /** {@code value} is null for a cell that neither notation can read. */
  void see(Quantity value, String text, long line) {
    if (value == null) {
      unreadable = firstOf(unreadable, text, line);
      return;
    }
    if (count++ == 0) {
      unit = value.unit;
      first = cell(text, line);
    } else if (leading == Notation.DECIMAL_POINT && !value.unit.equalsIgnoreCase(unit)) {
      inOtherUnit = firstOf(inOtherUnit, text, line);
    }
    double own = value.in(leading);
    double rival = value.in(leading.rival());
    if (Double.isNaN(own) || Double.isNaN(rival)) {
      Notation only = Double.isNaN(rival) ? leading : leading.rival();
      if (votes.merge(only, 1, Integer::sum) == 1) {
        witnesses.put(only, cell(text, line));
      }
    } else if (own != rival) {
      ambiguous = firstOf(ambiguous, text, line);
    }
  }

  private static String firstOf(String known, String text, long line) {
    return known != null ? known : cell(text, line);
  }

  private static String cell(String text, long line) {
    return "'" + text + "' (line: " + line + ")";
  }

  /** The number of cells that some notation can read. */
  int count() {
    return count;
  }

  /** The unit that all numbers have, or else nothing. */
  String unit() {
    return count == 0 || inOtherUnit != null ? "" : unit;
  }

  /** The cells that keep one notation and one unit from reading the whole column. */
  Optional<String> flaw() {
    if (unreadable != null) {
      return Optional.of(unreadable);
    }
    if (inOtherUnit != null) {
      return Optional.of("both " + first + " and " + inOtherUnit);
    }
    return Optional.of("both " + String.join(" and ", witnesses.values()))
        .filter(both -> witnesses.size() > 1);
  }

  /** The notation that the cells themselves show, or null. */
  Notation shown() {
    return votes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  /** A cell that the two notations read differently. */
  Optional<String> ambiguous() {
    return Optional.ofNullable(ambiguous);
  }
}
