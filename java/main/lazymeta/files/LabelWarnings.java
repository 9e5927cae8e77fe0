package lazymeta.files;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import weka.core.Attribute;

/** Spots labels that are valid, but probably not what the user meant. */
public final class LabelWarnings {

  /** What a decoder puts for bytes that it cannot read. */
  private static final char REPLACEMENT = 0xFFFD;

  private LabelWarnings() {}

  /** The first warning about an attribute's labels. */
  public static Optional<String> about(Attribute attribute) {
    Map<String, String> seen = new HashMap<>();
    for (int index = 0; attribute.isNominal() && index < attribute.numValues(); index++) {
      String label = attribute.value(index);
      if (label.indexOf(REPLACEMENT) >= 0) {
        return Optional.of("The label '" + label + "' is garbled. Save the file as UTF-8.");
      }
      String folded = Normalizer.normalize(label, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String twin = seen.put(folded.strip().replaceFirst("(?<=\\p{L})\\.$", ""), label);
      if (twin != null) {
        return Optional.of(
            String.format(
                "'%s' and '%s' count as different labels of '%s'.", twin, label, attribute.name()));
      }
    }
    return Optional.empty();
  }
}
