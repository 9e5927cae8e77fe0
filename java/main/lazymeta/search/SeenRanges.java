package lazymeta.search;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import lazymeta.core.Dataset;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import weka.core.Instance;
import weka.core.NormalizableDistance;

/**
 * The attribute ranges as WEKA's distance functions keep them: widened by every row and query that
 * they are told of. WEKA updates every attribute for each row. This class visits only the stored
 * values, which is much faster on sparse rows.
 */
public final class SeenRanges {
  private final double[] min;
  private final double[] max;

  /** The attributes whose range may not yet include 0. */
  private final BitSet withoutZero;

  SeenRanges(int width) {
    this(new double[width], new double[width], new BitSet());
    Arrays.fill(min, Double.POSITIVE_INFINITY);
    Arrays.fill(max, Double.NEGATIVE_INFINITY);
    withoutZero.set(0, width);
  }

  /** Ranges that a saved model had. */
  public SeenRanges(double[] min, double[] max, BitSet withoutZero) {
    this.min = min;
    this.max = max;
    this.withoutZero = withoutZero;
  }

  static SeenRanges read(RecordInput in, int width) throws IOException {
    SeenRanges ranges =
        new SeenRanges(new double[width], new double[width], BitSet.valueOf(in.readBlock()));
    for (int attribute = 0; attribute < width; attribute++) {
      ranges.min[attribute] = in.readDouble();
      ranges.max[attribute] = in.readDouble();
    }
    return ranges;
  }

  void write(RecordOutput out) throws IOException {
    out.writeBlock(withoutZero.toByteArray());
    for (int attribute = 0; attribute < min.length; attribute++) {
      out.writeDouble(min[attribute]);
      out.writeDouble(max[attribute]);
    }
  }

  /** Receives a value that lies outside its attribute's range. */
  private interface Outlier {
    void accept(int attribute, double value);
  }

  /** WEKA notices a sparse row's zeros only before its last stored value, except in a first row. */
  private void forEachOutlier(Instance row, boolean first, Outlier outlier) {
    int stored = row.numValues();
    for (int position = 0; position < stored; position++) {
      int attribute = row.index(position);
      double value = row.valueSparse(position);
      if (value < min[attribute] || value > max[attribute]) {
        outlier.accept(attribute, value);
      }
    }
    if (stored < min.length) {
      int end = first ? min.length : stored == 0 ? 0 : row.index(stored - 1);
      for (int at = withoutZero.nextSetBit(0);
          at >= 0 && at < end;
          at = withoutZero.nextSetBit(at + 1)) {
        if (row.value(at) == 0) {
          outlier.accept(at, 0);
        }
      }
    }
  }

  private void stretch(int attribute, double value) {
    min[attribute] = Math.min(min[attribute], value);
    max[attribute] = Math.max(max[attribute], value);
    if (value == 0) {
      withoutZero.clear(attribute);
    }
  }

  /** Widens these ranges only. {@link #copyTo} passes them on. */
  void include(Instance row, boolean first) {
    forEachOutlier(row, first, this::stretch);
  }

  /**
   * Widens the core's ranges and then these, unless the core refuses the row. Returns whether any
   * range grew.
   */
  boolean include(Instance row, Dataset dataset, IntFunction<String> name) {
    Pairs pairs = new Pairs();
    forEachOutlier(row, false, pairs);
    boolean wider = pairs.sendTo(dataset, name);
    if (wider) {
      include(row, false);
    }
    return wider;
  }

  /** Writes them over ranges in WEKA's own layout. */
  void copyTo(double[][] ranges) {
    for (int attribute = 0; attribute < min.length; attribute++) {
      if (min[attribute] <= max[attribute]) {
        ranges[attribute][NormalizableDistance.R_MIN] = min[attribute];
        ranges[attribute][NormalizableDistance.R_MAX] = max[attribute];
        ranges[attribute][NormalizableDistance.R_WIDTH] = max[attribute] - min[attribute];
      }
    }
  }

  void copyTo(Dataset dataset) {
    Pairs pairs = new Pairs();
    IntStream.range(0, min.length)
        .filter(attribute -> min[attribute] <= max[attribute])
        .forEach(attribute -> {
          pairs.accept(attribute, min[attribute]);
          pairs.accept(attribute, max[attribute]);
        });
    pairs.sendTo(dataset, number -> "The training data");
  }

  private static final class Pairs implements Outlier {
    private static final int[] NO_ATTRIBUTES = {};
    private static final double[] NO_VALUES = {};

    private int[] attributes = NO_ATTRIBUTES;
    private double[] values = NO_VALUES;
    private int count;

    @Override
    public void accept(int attribute, double value) {
      if (count == values.length) {
        attributes = Arrays.copyOf(attributes, 2 * count + 2);
        values = Arrays.copyOf(values, attributes.length);
      }
      attributes[count] = attribute;
      values[count++] = value;
    }

    boolean sendTo(Dataset dataset, IntFunction<String> name) {
      if (count > 0) {
        dataset.widen(Arrays.copyOf(attributes, count), Arrays.copyOf(values, count), name);
      }
      return count > 0;
    }
  }
}
