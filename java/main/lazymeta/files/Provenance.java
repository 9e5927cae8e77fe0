package lazymeta.files;

import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.core.EnumNames;
import lazymeta.kernel.Notation;
import weka.core.Attribute;
import weka.core.ProtectedProperties;

/** How an attribute was read from a CSV file. It is metadata, which a model keeps in its header. */
public final class Provenance {
  private static final String COLUMN = "lazymeta.column";
  private static final String LENIENT = "lazymeta.lenient";
  private static final String NOTATION = "lazymeta.notation";
  private static final String UNIT = "lazymeta.unit";

  private Provenance() {}

  /** The notation and the unit may be null. */
  static ProtectedProperties of(int column, boolean lenient, Notation notation, String unit) {
    Properties notes = new Properties();
    notes.setProperty(COLUMN, Integer.toString(column));
    if (lenient) {
      notes.setProperty(LENIENT, "");
    }
    if (notation != null) {
      notes.setProperty(NOTATION, notation.name());
    }
    if (unit != null) {
      notes.setProperty(UNIT, unit);
    }
    return new ProtectedProperties(notes);
  }

  private static String note(Attribute attribute, String key, String otherwise) {
    Properties notes = attribute.getMetadata();
    return notes == null ? otherwise : notes.getProperty(key, otherwise);
  }

  static boolean isFromCsv(Attribute attribute) {
    return note(attribute, COLUMN, null) != null;
  }

  /** The place that an attribute had in its file. */
  static int column(Attribute attribute) {
    return Integer.parseInt(note(attribute, COLUMN, Integer.toString(attribute.index())));
  }

  /** Whether {@code -numeric} made gaps of the attribute's other cells. */
  static boolean isLenient(Attribute attribute) {
    return note(attribute, LENIENT, null) != null;
  }

  /** The notation that training settled, or null. */
  static Notation notation(Attribute attribute) {
    String name = note(attribute, NOTATION, null);
    return name == null ? null : Notation.valueOf(name);
  }

  /** What there is to say beside its type: its number of labels, its unit and its notation. */
  public static String details(Attribute attribute) {
    Notation notation = notation(attribute);
    int labels = attribute.isNominal() ? attribute.numValues() : 0;
    return Stream.of(
            labels == 0 ? "" : labels == 1 ? "1 label" : labels + " labels",
            unit(attribute),
            notation == null || notation == Notation.DECIMAL_POINT ? "" : EnumNames.of(notation))
        .filter(detail -> !detail.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** The currency or unit that the cells had, or nothing. */
  static String unit(Attribute attribute) {
    return note(attribute, UNIT, "");
  }
}
