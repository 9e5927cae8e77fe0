package lazymeta.core;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import weka.core.Instance;

/**
 * The classes and weights of some validation rows, by which the core judges predictions of them.
 */
public final class Truth {
  private final int labels;
  private final int[] clusters;

  /** The class and the weight of each row in turn. */
  private final double[] cases;

  /**
   * There must be at least one row. Rows in one cluster, such as copies, are not counted as
   * independent.
   */
  public Truth(List<Instance> rows, int[] clusters) {
    this.clusters = clusters;
    NativeLibrary.load();
    labels = rows.get(0).classAttribute().numValues();
    cases =
        rows.stream()
            .flatMapToDouble(row -> DoubleStream.of(row.classValue(), row.weight()))
            .toArray();
  }

  /** Scores a candidate's distributions for the first rows. */
  public Score score(double[][] answers) {
    double[] found = Native.score(labels, first(answers.length), Batch.joined(answers));
    return new Score(answers.length, labels > 0, found[0], found[1]);
  }

  /**
   * By how many standard errors one candidate beats another on the rows that both answered.
   * Negative if it loses.
   */
  public double lead(double[][] ours, double[][] theirs) {
    return compare(ours, theirs)[1];
  }

  /** By how much one candidate's loss is below another's, on the rows that both answered. */
  public double gain(double[][] ours, double[][] theirs) {
    return compare(ours, theirs)[0];
  }

  private double[] compare(double[][] ours, double[][] theirs) {
    return Native.compare(
        labels, first(ours.length), Batch.joined(ours), Batch.joined(theirs), clusters);
  }

  private double[] first(int rows) {
    return Arrays.copyOf(cases, 2 * rows);
  }
}
