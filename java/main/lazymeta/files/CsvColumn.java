package lazymeta.files;

import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Works out from all of a CSV column's cells what it holds. */
final class CsvColumn {
  /** What a column may hold. */
  enum Type {
    NUMBERS,
    DATES,
    LABELS,
    TEXT
  }

  /** So few different cells are labels, whatever they look like. */
  private static final int FEW_LABELS = 20;

  /** So many different cells are no list of labels, however often they repeat. */
  private static final int MANY_LABELS = 1000;

  /** With this many different codes, in this share of the cells, they are no slips of the pen. */
  private static final int FEWEST_CODES = 3;

  private static final double LEAST_SHARE_OF_CODES = 0.02;
  private static final double WORDS_IN_A_SENTENCE = 3.5;

  final Evidence numbers = new Evidence(Notation.DECIMAL_POINT);
  final Evidence dates = new Evidence(Notation.DAY_FIRST);

  /** Both sets stop growing once they have told what they can. */
  private final Set<String> distinct = new HashSet<>();

  private final Set<String> distinctCodes = new HashSet<>();
  private int codes;
  private int filled;
  private boolean times;
  private double words;

  void see(String text, long line) {
    if (Numerals.isGap(text)) {
      return;
    }
    filled++;
    // No date is a number, so a column of dates saves itself that try.
    Quantity date = dates.count() > 0 ? Timestamps.read(text) : null;
    Quantity number = date == null ? Numerals.read(text) : null;
    if (number == null && dates.count() == 0) {
      date = Timestamps.read(text);
    }
    numbers.see(number, text, line);
    dates.see(date, text, line);
    times |= date != null && text.indexOf(':') > 0;
    if (date == null && (number == null || !number.unit.isEmpty())) {
      seeWords(text, number != null);
    }
    if (distinct.size() < (numbers.count() == filled ? FEW_LABELS + 1 : MANY_LABELS)) {
      distinct.add(text);
    }
  }

  private void seeWords(String text, boolean isNumber) {
    boolean hasLetter = false;
    words++;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      hasLetter |= Character.isLetter(next);
      words += next == ' ' ? 1 : isOfUnspacedScript(next) ? 0.3 : 0;
    }
    // 12B is a code, but 12 kg is a number.
    if (hasLetter && !(isNumber && text.contains(" "))) {
      codes++;
      if (distinctCodes.size() < FEWEST_CODES) {
        distinctCodes.add(text);
      }
    }
  }

  /** Thai to Khmer, and Chinese and Japanese, put no spaces between words. */
  private static boolean isOfUnspacedScript(char letter) {
    return letter >= 0x0E00 && letter < 0x1800 || letter >= 0x3040 && letter < 0xA000;
  }

  /** Whether it has nothing but gaps, however they are written. */
  boolean isEmpty() {
    return filled == 0;
  }

  boolean holdsTimes() {
    return times;
  }

  boolean holdsOnly(Evidence kind) {
    return filled > 0 && kind.flaw().isEmpty();
  }

  /** How many cells are neither gaps nor numbers. */
  int unreadable() {
    return filled - numbers.count();
  }

  /**
   * Refuses a column that was meant as numbers or dates and has a slip. As labels, all its values
   * would be equally far apart. {@code argument} is the column as an option takes it.
   */
  Type type(String name, String argument) throws IOException {
    if (holdsOnly(numbers)) {
      return Type.NUMBERS;
    }
    if (holdsOnly(dates)) {
      return Type.DATES;
    }
    boolean numeric = 2 * numbers.count() > filled;
    if (!holdsCodes() && (numeric || 2 * dates.count() > filled)) {
      Optional<String> flaw = (numeric ? numbers : dates).flaw();
      throw new IOException(
          String.format(
              "Column '%s' looks like %s, but holds %s. Correct that or leave it empty,%s or give"
                  + " -nominal %s to read the column as labels.",
              name,
              numeric ? "numbers" : "dates",
              flaw.orElseThrow(),
              numeric ? " give -numeric " + argument + " to take what numbers there are," : "",
              argument));
    }
    boolean varied = distinct.size() > Math.max(FEW_LABELS, Math.min(filled / 2, MANY_LABELS - 1));
    return varied && words >= WORDS_IN_A_SENTENCE * filled ? Type.TEXT : Type.LABELS;
  }

  private boolean holdsCodes() {
    boolean fewAndRepeated = distinct.size() <= Math.min(FEW_LABELS, filled / 2);
    return codes >= Math.max(2, LEAST_SHARE_OF_CODES * filled)
        && (distinctCodes.size() >= FEWEST_CODES || fewAndRepeated);
  }
}
