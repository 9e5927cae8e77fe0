package lazymeta.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import lazymeta.data.WallClock;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Turns the columns of a DataFrame into a model's attributes, matching them by name. */
final class Columns {
  private static final int LABELS_IN_A_MESSAGE = 10;

  private Columns() {}

  /**
   * For each attribute but the class, its column as strings for labels and texts, else as doubles.
   */
  static List<Column> features(Instances header, StructType schema) {
    List<String> names = List.of(schema.fieldNames());
    List<Column> features = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (Attribute attribute : Collections.list(header.enumerateAttributes())) {
      if (names.contains(attribute.name())) {
        features.add(feature(attribute, schema.apply(attribute.name()).dataType()));
      } else {
        missing.add(attribute.name());
      }
    }
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException(
          "The DataFrame lacks the model's columns "
              + missing
              + ". Rename its own, or add them with nulls, which count as missing values.");
    }
    return features;
  }

  private static Column feature(Attribute attribute, DataType type) {
    // Quoted, since Spark would take a dot for a step into a struct.
    Column column = functions.col("`" + attribute.name().replace("`", "``") + "`");
    if (type.equals(DataTypes.NullType)) {
      return column;
    }
    if (attribute.isNominal() || attribute.isString()) {
      return column.cast(DataTypes.StringType);
    }
    if (type instanceof NumericType) {
      return column.cast(DataTypes.DoubleType);
    }
    if (attribute.isDate()
        && List.of(DataTypes.TimestampType, DataTypes.TimestampNTZType, DataTypes.DateType)
            .contains(type)) {
      Column time = column.cast(DataTypes.TimestampType);
      if (WallClock.isUsedBy(attribute) && !WallClock.hasOffset(attribute)) {
        time = functions.from_utc_timestamp(time, functions.current_timezone());
      }
      return functions.unix_millis(time).cast(DataTypes.DoubleType);
    }
    throw new IllegalArgumentException(
        String.format(
            "The column '%s' has the type %s, but the model's attribute is %s. Cast the column.",
            attribute.name(), type.simpleString(), Attribute.typeToString(attribute)));
  }

  /** The query for one row of {@link #features}. Its texts are added to the header. */
  static Instance query(Instances header, Row features) {
    double[] values = new double[header.numAttributes()];
    int field = 0;
    for (int index = 0; index < values.length; index++) {
      Object value = index == header.classIndex() ? null : features.get(field++);
      values[index] = value == null ? Utils.missingValue() : encode(header.attribute(index), value);
    }
    return new DenseInstance(1, values);
  }

  private static double encode(Attribute attribute, Object value) {
    if (attribute.isNominal()) {
      return numberOf((String) value, attribute);
    }
    if (attribute.isString()) {
      return attribute.addStringValue((String) value);
    }
    double number = (Double) value;
    // The model would refuse it too, but by its place in a chunk, which helps nobody.
    if (Double.isInfinite(number)) {
      throw new IllegalArgumentException(
          "The column '" + attribute.name() + "' holds " + number + ". Replace it with null.");
    }
    return number;
  }

  private static int numberOf(String label, Attribute attribute) {
    int number = attribute.indexOfValue(label);
    if (number < 0) {
      String known =
          Collections.list(attribute.enumerateValues()).stream()
              .limit(LABELS_IN_A_MESSAGE)
              .map(Object::toString)
              .collect(Collectors.joining(", "));
      throw new IllegalArgumentException(
          String.format(
              "The column '%s' holds the label '%s', but the model knows only %s%s."
                  + " Replace it with one of those, or with null.",
              attribute.name(),
              label,
              known,
              attribute.numValues() > LABELS_IN_A_MESSAGE ? " and others" : ""));
    }
    return number;
  }
}
