package lazymeta.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weka.core.Attribute;
import weka.core.Instance;

/** Values as plain text, the same in every locale. */
public final class PlainText {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
  private static final Pattern CONTROL_BUT_LAYOUT = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final MathContext DIGITS = new MathContext(6);

  private PlainText() {}

  /**
   * Escapes control characters, so that a label can neither break a line nor send commands to a
   * terminal.
   */
  public static String line(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (Character.isISOControl(text.charAt(index))) {
        return spellOut(CONTROL, text);
      }
    }
    return text;
  }

  /** Like {@link #line}, but keeps line breaks and tabs. */
  public static String lines(String text) {
    return spellOut(CONTROL_BUT_LAYOUT, text.replace("\r\n", "\n"));
  }

  private static String spellOut(Pattern characters, String text) {
    return characters
        .matcher(text)
        .replaceAll(
            hit -> Matcher.quoteReplacement(String.format("\\x%02x", (int) hit.group().charAt(0))));
  }

  /** Why something failed, in one line. */
  public static String cause(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "Java ran out of memory. Give it more with -Xmx.";
    }
    boolean speaks = failure instanceof Exception && failure.getMessage() != null;
    String message = speaks ? failure.getMessage() : failure.toString();
    return line(message.strip().replaceAll("\\s*\\R\\s*", " "));
  }

  /** A number of at most six significant digits, or "?" for NaN. */
  public static String number(double value) {
    return rounded(value, DIGITS);
  }

  /** The same with four digits, for a narrow column. */
  public static String rough(double value) {
    return rounded(value, new MathContext(4));
  }

  private static String rounded(double value, MathContext digits) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "?" : Double.toString(value);
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(digits).stripTrailingZeros();
    return Math.abs(rounded.scale()) > 12 ? rounded.toString() : rounded.toPlainString();
  }

  /** Parses a plain decimal number, with an optional exponent. Returns NaN for any other text. */
  public static double plainNumber(String text) {
    return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** All digits of a number, without a needless ".0". */
  public static String exact(double value) {
    return value == (long) value ? Long.toString((long) value) : Double.toString(value);
  }

  /**
   * A number with just the decimals that tell steps of this size apart. It keeps all digits before
   * the point.
   */
  public static String within(double step, double value) {
    int decimals = (int) Math.max(0, -Math.floor(Math.log10(step)));
    double units = value * Math.pow(10, decimals);
    return decimals <= 15 && Math.abs(units) < 1e15
        ? BigDecimal.valueOf(Math.round(units), decimals).stripTrailingZeros().toPlainString()
        : exact(value);
  }

  /** A share in percent with one decimal, or with more where it is near 0 or 100. */
  public static String percent(double share) {
    double rest = 100 * Math.min(Math.abs(share), Math.abs(1 - share));
    return within(Math.clamp(rest / 10, 0.001, 0.1), 100 * share) + " %";
  }

  /** A whole number with commas. */
  public static String count(double value) {
    return String.format(Locale.ROOT, "%,d", Math.round(value));
  }

  /** The start of a long text, as one line. */
  public static String shortened(String text, int most) {
    boolean fits = text.codePointCount(0, text.length()) <= most;
    return line(fits ? text : text.substring(0, text.offsetByCodePoints(0, most - 3)) + "...");
  }

  /** A change of two significant digits, with its sign. */
  public static String signed(double value) {
    return (value < 0 ? "-" : "+") + rounded(Math.abs(value), new MathContext(2));
  }

  /** A number with so many decimals, or "?" for NaN. */
  public static String fixed(double value, int decimals) {
    return Double.isNaN(value) ? "?" : String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  /** A value as a label, a date or a {@code Double}; null if it is missing. */
  public static Object decode(Attribute attribute, double value) {
    if (Double.isNaN(value)) {
      return null;
    }
    if (attribute.isDate()) {
      return attribute.formatDate(value);
    }
    if (attribute.isRelationValued()) {
      return attribute.relation((int) value).size() + " rows";
    }
    return attribute.isNumeric() ? (Object) value : attribute.value((int) value);
  }

  /** An attribute's value, or "?" if it is missing. */
  public static String value(Attribute attribute, double value) {
    return decoded(decode(attribute, value));
  }

  /** A row's value, by the row's own header, which alone knows its texts. */
  public static String value(Instance row, int index) {
    return value(row.attribute(index), row.value(index));
  }

  /** A value as a file holds it, unrounded and unescaped; null if it is missing. */
  public static String verbatim(Attribute attribute, double value) {
    Object decoded = decode(attribute, value);
    return decoded instanceof Double ? exact(value) : (String) decoded;
  }

  /** The text for a result of {@link #decode}. */
  public static String decoded(Object value) {
    if (value instanceof Double number) {
      return number(number);
    }
    return value == null ? "?" : line(value.toString());
  }

  /** Rows of cells, each column aligned on the right. */
  public static String table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        text.append(" ".repeat(2 + widths[column] - cell.length())).append(cell);
      }
      text.append('\n');
    }
    return text.toString();
  }
}
