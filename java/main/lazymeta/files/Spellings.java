package lazymeta.files;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import lazymeta.report.PlainText;
import weka.core.Attribute;

/**
 * Finds a name or a label whatever its case, outer spaces or Unicode form. Where two entries differ
 * only so, just their exact spellings find them.
 */
public final class Spellings {
  static final int NONE = -1;

  /** A double holds any number of this many digits. */
  private static final int EXACT_DIGITS = 15;

  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> folded = new HashMap<>();
  private List<String> twins;

  Spellings(List<String> entries) {
    for (int index = 0; index < entries.size(); index++) {
      String entry = entries.get(index);
      String key = fold(entry);
      exact.put(entry, index);
      Integer twin = folded.putIfAbsent(key, index);
      if (twin != null) {
        folded.put(key, NONE);
        twins = twins == null ? List.of(entries.get(twin), entry) : twins;
      }
    }
  }

  public static Spellings ofLabels(Attribute attribute) {
    return new Spellings(
        IntStream.range(0, attribute.numValues()).mapToObj(attribute::value).toList());
  }

  /** The place of an entry, or {@link #NONE}. */
  public int indexOf(String text) {
    Integer index = exact.get(text);
    if (index == null) {
      index = exact.get(composed(text));
    }
    return index != null ? index : folded.getOrDefault(fold(text), NONE);
  }

  /** The first two entries that look like one. */
  Optional<List<String>> twins() {
    return Optional.ofNullable(twins);
  }

  /** Joins letters with their accents, which macOS stores apart. */
  static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static String fold(String text) {
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
    // A spreadsheet writes 1.0 as 1, and 07 as 7.
    double number = plain.length() > EXACT_DIGITS ? Double.NaN : PlainText.plainNumber(plain);
    if (!Double.isNaN(number)) {
      return PlainText.exact(number);
    }
    // Capitals first, since those of "ß" are "SS".
    String small = plain.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    return small.length() > 1 && small.endsWith(".")
        ? small.substring(0, small.length() - 1)
        : small;
  }
}
