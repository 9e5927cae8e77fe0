package lazymeta.files;

import java.text.Normalizer;
import java.util.Currency;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads numbers as people write them: with either decimal mark, thousands marks, and a unit. */
final class Numerals {
  /** These are gaps among numbers and dates. Among labels, "none" or "-" may mean something. */
  private static final Set<String> GAPS =
      Set.of(
          ("na n/a nan nat <na> null none - . inf -inf +inf infinity -infinity #n/a #div/0! #value!"
                  + " #ref! #name? #num! #null!")
              .split(" "));

  private static final int LONGEST_GAP = 9;

  private static final Pattern FORMATTED =
      Pattern.compile(
          "(?<sign>[-+(]?) ?(?<prefix>(?:[A-Z]{0,3}\\p{Sc}|(?<code>[A-Z]{3})(?= ))?)"
              + " ?(?<inner>[-(]?)(?<digits>[.,]?\\d(?:[\\d.,]|['"
              + " ](?=\\d)){0,400}+)(?<exponent>(?:[eE][-+]?\\d+)?) ?"
              + "(?<suffix>(?:[\\p{Sc}%]|°?\\p{L}{1,12}[23]?(?:/\\p{L}{1,4}[23]?)?|°)?)(?<close>\\)?)");

  private static final Pattern POINT_IN_GROUPS = inGroups("[,' ]", "\\.");
  private static final Pattern COMMA_IN_GROUPS = inGroups("[.' ]", ",");

  private static final Set<String> CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toSet());

  private Numerals() {}

  /** In groups of three, or of two and then three as in India. */
  private static Pattern inGroups(String thousands, String decimal) {
    return Pattern.compile(
        String.format(
            "([1-9]\\d{0,2}(%1$s\\d{3})*|[1-9]\\d?(,\\d\\d)+)%1$s\\d{3}(%2$s\\d*)?",
            thousands, decimal));
  }

  static boolean isGap(String text) {
    return text.length() <= LONGEST_GAP
        && !Character.isDigit(text.charAt(text.length() - 1))
        && GAPS.contains(text.toLowerCase(Locale.ROOT));
  }

  /** A cell with a decimal point and with a decimal comma, or null if it is no number. */
  static Quantity read(String text) {
    int start = text.charAt(0) == '-' ? 1 : 0;
    boolean bare = true;
    boolean hasDigit = false;
    for (int at = start; at < text.length(); at++) {
      char next = text.charAt(at);
      bare &= next >= '0' && next <= '9' || next == '.' || next == ',';
      hasDigit |= Character.isDigit(next);
    }
    if (!hasDigit) {
      return null;
    }
    return bare ? of(start == 1, text.substring(start), "", "") : readFormatted(text);
  }

  private static Quantity readFormatted(String text) {
    // This makes plain digits of wide ones, and plain spaces of those that do not break.
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
    Matcher parts = FORMATTED.matcher(plain.replace('\u2212', '-').replace('\u2019', '\''));
    if (!parts.matches()) {
      return null;
    }
    String sign = parts.group("sign") + parts.group("inner");
    String code = parts.group("code");
    if (sign.length() > 1
        || sign.equals("(") == parts.group("close").isEmpty()
        || (code != null && !CURRENCIES.contains(code))) {
      return null;
    }
    return of(
        sign.equals("-") || sign.equals("("),
        parts.group("digits"),
        parts.group("exponent"),
        parts.group("prefix") + parts.group("suffix"));
  }

  private static Quantity of(boolean negative, String digits, String exponent, String unit) {
    double sign = negative ? -1 : 1;
    return Quantity.of(
        sign * value(digits, exponent, '.', POINT_IN_GROUPS),
        sign * value(digits, exponent, ',', COMMA_IN_GROUPS),
        unit);
  }

  private static double value(String digits, String exponent, char decimal, Pattern inGroups) {
    StringBuilder plain = new StringBuilder();
    int decimals = 0;
    for (int at = 0; at < digits.length(); at++) {
      char next = digits.charAt(at);
      if (next == decimal) {
        plain.append('.');
        decimals++;
      } else if (next >= '0' && next <= '9') {
        plain.append(next);
      }
    }
    boolean valid =
        plain.length() == digits.length()
            ? decimals <= 1
            : exponent.isEmpty() && inGroups.matcher(digits).matches();
    return valid ? Double.parseDouble(plain.append(exponent).toString()) : Double.NaN;
  }
}
