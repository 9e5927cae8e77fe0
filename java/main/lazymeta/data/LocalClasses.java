package lazymeta.data;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import lazymeta.core.LocalSet;
import weka.core.Instance;
import weka.core.Instances;

/** The weighted class distribution, or mean class, of some rows. */
public final class LocalClasses {
  private final double[] sums;
  private final boolean numeric;
  private double weight;
  private double least = Double.POSITIVE_INFINITY;
  private double greatest = Double.NEGATIVE_INFINITY;

  /** Of the rows of a local set, with their copies. */
  public LocalClasses(Instances rows, LocalSet set) {
    this(rows, set.selected(), set::row, set::copies);
  }

  /** Of all rows. */
  LocalClasses(Instances rows) {
    this(rows, rows.size(), row -> row, row -> 1);
  }

  private LocalClasses(Instances rows, int count, IntUnaryOperator place, IntUnaryOperator copies) {
    numeric = rows.classAttribute().isNumeric();
    sums = new double[rows.numClasses()];
    for (int selection = 0; selection < count; selection++) {
      Instance row = rows.get(place.applyAsInt(selection));
      double value = row.classValue();
      double own = row.weight() * copies.applyAsInt(selection);
      sums[numeric ? 0 : (int) value] += numeric ? own * value : own;
      weight += own;
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
  }

  /** Whether all the rows have the same class. */
  public boolean agree() {
    return least == greatest;
  }

  /** The total weight of the rows. */
  public double weight() {
    return weight;
  }

  /** Each label's share of the weight, or the weighted mean of a numeric class. */
  public double[] mean() {
    double withoutRows = numeric ? 0 : 1.0 / sums.length;
    double[] mean = new double[sums.length];
    Arrays.setAll(mean, label -> weight > 0 ? sums[label] / weight : withoutRows);
    return mean;
  }

  /** Clamps a number to the range of the rows' numeric class. */
  public double heldWithin(double value) {
    return Math.max(least, Math.min(greatest, value));
  }
}
