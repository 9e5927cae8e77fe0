package lazymeta.data;

import java.util.Arrays;
import lazymeta.options.Options;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/**
 * The attribute that {@code -group} names. It only tells which training rows belong together, so it
 * is removed from each row before learning.
 */
public final class Groups {
  /** The attribute index that means "no group". */
  public static final int NONE = -1;

  private final int attribute;

  /** Each training row's group: a number, the index of a label, or the hash of a string. */
  private double[] values = new double[0];

  private int size;

  Groups(int attribute) {
    this.attribute = attribute;
  }

  /** The place of the attribute that an option gives by its name or its number from 1. */
  public static int find(String option, Instances data) {
    if (option.isEmpty()) {
      return NONE;
    }
    Attribute named = data.attribute(option);
    int place =
        named != null
            ? named.index()
            : option.matches("\\d{1,9}") ? Integer.parseInt(option) - 1 : NONE;
    if (place < 0 || place >= data.numAttributes() || place == data.classIndex()) {
      throw Options.refusal(
          "group", "the name or number of an attribute other than the class", option);
    }
    return place;
  }

  /** Its place among the user's attributes, or {@link #NONE}. */
  public int attribute() {
    return attribute;
  }

  /** Whether rows come in groups. */
  public boolean exist() {
    return attribute != NONE;
  }

  /** A training row's value; NaN makes it a group of its own. */
  public double of(int row) {
    return values[row];
  }

  /** Takes the value of the next training row. */
  public void add(double value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size + 16);
    }
    values[size++] = value;
  }

  /** The value of one of the user's rows; NaN without groups. */
  double of(Instance row) {
    return !exist()
        ? Double.NaN
        : row.dataset() == null ? row.value(attribute) : RowKey.valueOf(row, attribute);
  }

  /** Each training row's value; null without groups. */
  double[] values() {
    return exist() ? Arrays.copyOf(values, size) : null;
  }
}
