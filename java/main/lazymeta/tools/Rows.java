package lazymeta.tools;

import java.text.ParseException;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Picks rows, and moves them between headers. */
public final class Rows {
  private Rows() {}

  /** At most {@code most} places below {@code count}, evenly spread. */
  public static IntStream spread(int count, int most) {
    int taken = Math.min(count, most);
    return IntStream.range(0, taken).map(step -> (int) ((2L * step + 1) * count / (2L * taken)));
  }

  /**
   * The row under the training header, without its class. Attributes and labels are matched by
   * name, because a CSV file numbers its labels in the order in which they appear.
   */
  static Instance under(Instances header, Instance row) {
    double[] values = new double[header.numAttributes()];
    for (int index = 0; index < values.length; index++) {
      values[index] =
          index == header.classIndex()
              ? Utils.missingValue()
              : valueFor(header.attribute(index), row);
    }
    Instance moved = new DenseInstance(row.weight(), values);
    moved.setDataset(header);
    return moved;
  }

  private static double valueFor(Attribute wanted, Instance row) {
    Attribute given = row.dataset().attribute(wanted.name());
    if (given == null) {
      throw new IllegalArgumentException(
          "The test data has no attribute '" + wanted.name() + "', which the training data has.");
    }
    if (row.isMissing(given) || (given.isNumeric() && given.type() == wanted.type())) {
      return row.value(given);
    }
    Object value = PlainText.decode(given, row.value(given));
    double converted = wanted.isNominal() ? label(wanted, value) : quantity(wanted, value);
    if (Double.isNaN(converted)) {
      throw new IllegalArgumentException(
          String.format(
              "The test row has '%s' for '%s', which is no value of that %s attribute in the"
                  + " training data. Correct it, or mark it missing with '?'.",
              PlainText.decoded(value), wanted.name(), Attribute.typeToString(wanted)));
    }
    return converted;
  }

  /** A loader may have read labels such as 1 and 2 as numbers. NaN unless exactly one fits. */
  private static double label(Attribute wanted, Object value) {
    int[] fitting =
        IntStream.range(0, wanted.numValues())
            .filter(
                index ->
                    value.equals(wanted.value(index)) || value.equals(parse(wanted.value(index))))
            .toArray();
    return fitting.length == 1 ? fitting[0] : Double.NaN;
  }

  private static double quantity(Attribute wanted, Object value) {
    if (!(value instanceof String)) {
      return Double.NaN;
    }
    try {
      return wanted.isDate() ? wanted.parseDate((String) value) : parse((String) value);
    } catch (ParseException e) {
      return Double.NaN;
    }
  }

  private static double parse(String text) {
    return CsvChecks.isNumber(text) ? Double.parseDouble(text) : Double.NaN;
  }
}
