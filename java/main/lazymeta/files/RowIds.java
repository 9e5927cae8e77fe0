package lazymeta.files;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;

/** What the training rows are called: by the column that {@code -id} names, or by their numbers. */
public final class RowIds {
  public static final RowIds NUMBERS = new RowIds(new String[] {"row"});

  /** The number of a row that a filter made up. */
  public static final int NONE = 0;

  /** With fewer rows, values may all differ by chance. */
  private static final int FEWEST_ROWS = 20;

  private static final Pattern ID_NAME =
      Pattern.compile("(?i)(.*[\\W_])?(id|no|nr|number|key)|(?-i:.*[a-z]I[Dd])");

  /** The column's name, and then the ID of each row. */
  private final String[] texts;

  /**
   * Each row's number in the user's data, by its number in the scheme. Empty if the scheme saw the
   * user's rows unchanged.
   */
  private final int[] origins;

  public RowIds(String[] texts) {
    this(texts, new int[0]);
  }

  private RowIds(String[] texts, int[] origins) {
    this.texts = texts;
    this.origins = origins;
  }

  public RowIds withOrigins(int[] traced) {
    return new RowIds(texts, traced);
  }

  public int[] origins() {
    return origins;
  }

  /** A case's number in the user's data, or {@link #NONE}. */
  public int numberOf(Neighbour neighbour) {
    return numberOf(neighbour.number());
  }

  /** The same for a row's number in the innermost scheme. */
  public int numberOf(int inner) {
    return inner < origins.length ? origins[inner] : inner;
  }

  public String of(Neighbour neighbour) {
    int number = numberOf(neighbour);
    return number == NONE ? "?" : of(number);
  }

  /** Takes the named column out of the data, so that nothing learns from it. */
  public static RowIds takeFrom(Instances data, String name) {
    if (name.isEmpty()) {
      return NUMBERS;
    }
    Attribute column = data.attribute(name);
    if (column == null || column.index() == data.classIndex()) {
      throw Options.refusal("id", "the name of a column other than the class", name);
    }
    Stream<String> ids =
        data.stream()
            .map(row -> Objects.toString(PlainText.verbatim(column, row.value(column)), ""));
    String[] texts = Stream.concat(Stream.of(name), ids).toArray(String[]::new);
    data.deleteAttributeAt(column.index());
    return new RowIds(texts);
  }

  /** Whether every row has its own label, or its own whole number under a name such as "id". */
  public static boolean isSurelyAnId(Attribute attribute, Instances data) {
    return (attribute.isNominal() || ID_NAME.matcher(attribute.name()).matches())
        && tellsRowsApart(attribute, data);
  }

  /** The same, or consecutive numbers under any name, which may also be years or doses. */
  static boolean looksLikeAnId(Attribute attribute, Instances data) {
    if (!tellsRowsApart(attribute, data)) {
      return false;
    }
    double[] values = data.attributeToDoubleArray(attribute.index());
    return values[Utils.maxIndex(values)] - values[Utils.minIndex(values)] < 1.1 * values.length
        || isSurelyAnId(attribute, data);
  }

  private static boolean tellsRowsApart(Attribute attribute, Instances data) {
    Set<Double> seen = new HashSet<>();
    return data.size() >= FEWEST_ROWS
        && (attribute.isNominal() || attribute.type() == Attribute.NUMERIC)
        && data.stream()
            .mapToDouble(row -> row.value(attribute))
            .allMatch(value -> value == Math.rint(value) && seen.add(value));
  }

  /** The column's name and the IDs, as a model file stores them. */
  public String[] texts() {
    return texts;
  }

  /** The column's name. */
  public String name() {
    return texts[0];
  }

  public boolean areNumbers() {
    return texts.length == 1;
  }

  /** The ID of the row with this number, from 1. */
  public String of(int number) {
    return number < texts.length ? texts[number] : Integer.toString(number);
  }
}
