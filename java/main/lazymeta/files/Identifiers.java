package lazymeta.files;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;

/** Recognises columns that tell rows apart, and say nothing about them. */
public final class Identifiers {
  /** With fewer rows, values may all differ by chance. */
  private static final int FEWEST_ROWS = 20;

  /** An ID's name, or what pandas, R and our own reader call a column without a name. */
  private static final Pattern ID_NAME =
      Pattern.compile(
          "(?i)(.*[\\W_])?(id|no|nr|number|key)\\.?|(?-i:.*[a-z]I[Dd])|index|row|row_?names|#"
              + "|column \\d+|Unnamed: \\d+|\\.\\.\\.\\d+");

  private Identifiers() {}

  /** Whether every row has its own label, or the column is a {@linkplain #isCounter counter}. */
  public static boolean isSurelyAnId(Attribute attribute, Instances data) {
    return attribute.isNominal() && tellsRowsApart(attribute, data) || isCounter(attribute, data);
  }

  /**
   * Whether every row has its own whole number or label under the name of an ID, or the column
   * counts along a file that is sorted by its class. It would then give the class away.
   */
  static boolean isCounter(Attribute attribute, Instances data) {
    if (ID_NAME.matcher(attribute.name()).matches()) {
      return tellsRowsApart(attribute, data) || countsSteadily(attribute, data);
    }
    return data.size() >= FEWEST_ROWS && countsSteadily(attribute, data) && isSortedByLabel(data);
  }

  /** Also consecutive numbers under any name, which may be years or doses. */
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
            .filter(row -> !row.isMissing(attribute) || !row.classIsMissing())
            .mapToDouble(row -> row.value(attribute))
            .allMatch(value -> value == Math.rint(value) && seen.add(value));
  }

  /**
   * Whole numbers that only rise or only fall, mostly by one step. Deleted rows leave wider ones.
   */
  private static boolean countsSteadily(Attribute attribute, Instances data) {
    if (attribute.type() != Attribute.NUMERIC) {
      return false;
    }
    double[] values =
        data.stream()
            .filter(row -> !row.classIsMissing())
            .mapToDouble(row -> row.value(attribute))
            .toArray();
    if (values.length < 3 || values[0] != Math.rint(values[0])) {
      return false;
    }
    double direction = Math.signum(values[1] - values[0]);
    double[] steps =
        IntStream.range(1, values.length)
            .mapToDouble(row -> direction * (values[row] - values[row - 1]))
            .takeWhile(step -> step > 0 && step == Math.rint(step))
            .sorted()
            .toArray();
    return steps.length == values.length - 1 && steps[steps.length / 2] == steps[0];
  }

  private static boolean isSortedByLabel(Instances data) {
    double[] classes =
        data.stream()
            .filter(row -> !row.classIsMissing())
            .mapToDouble(row -> row.classValue())
            .toArray();
    long changes =
        IntStream.range(1, classes.length).filter(row -> classes[row] != classes[row - 1]).count();
    return data.classAttribute().isNominal() && changes > 0 && changes < data.numClasses();
  }
}
