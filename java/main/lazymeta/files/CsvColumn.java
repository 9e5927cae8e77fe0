package lazymeta.files;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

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

  /** Among labels like these, NA may be Namibia or North America. */
  private static final Pattern ABBREVIATION = Pattern.compile("(?!TRUE|YES|NO$)[A-Z]{2,4}");

  private static final Set<String> MISSING_LABELS = Set.of("NA", "<NA>", "NaN", "nan");

  final Evidence numbers = new Evidence(Notation.DECIMAL_POINT);
  final Evidence dates = new Evidence(Notation.DAY_FIRST);

  /** Both sets stop growing once they have told what they can. */
  private final Set<String> distinct = new HashSet<>();

  private final Set<String> distinctCodes = new HashSet<>();
  private int codes;
  private int filled;
  private boolean times;
  private boolean abbreviations;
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
    abbreviations = abbreviations || text.length() <= 4 && ABBREVIATION.matcher(text).matches();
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

  /** Whether a cell is what R, pandas or a spreadsheet writes in place of a label. */
  boolean isMissingLabel(String text) {
    return text.startsWith("#")
        ? Numerals.isGap(text)
        : !abbreviations && MISSING_LABELS.contains(text);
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
   * would be equally far apart.
   */
  Type type(int column, List<String> names) throws IOException {
    if (holdsOnly(numbers)) {
      return Type.NUMBERS;
    }
    if (holdsOnly(dates)) {
      return Type.DATES;
    }
    boolean numeric = 2 * numbers.count() > filled;
    if (!holdsCodes() && (numeric || 2 * dates.count() > filled)) {
      String argument = ColumnChoices.argument(column, names);
      throw new IOException(
          String.format(
              "Column '%s' looks like %s, but holds %s. Correct that or leave it empty,%s or give"
                  + " -nominal %s to read the column as labels.",
              names.get(column),
              numeric ? "numbers" : "dates",
              (numeric ? numbers : dates).flaw().orElseThrow(),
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
