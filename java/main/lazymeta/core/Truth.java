package lazymeta.core;

import java.util.Arrays;
import weka.core.Instances;

/**
 * The classes and weights of some validation rows, by which the core judges predictions of them.
 */
public final class Truth {
  private final int labels;
  private final double[] classes;
  private final Columns.HeldOut heldOut;

  /** For the rows that are held out of these. */
  public Truth(Instances rows, Columns.HeldOut heldOut) {
    this.heldOut = heldOut;
    labels = rows.classAttribute().numValues();
    classes = Arrays.stream(heldOut.rows).mapToDouble(row -> rows.get(row).classValue()).toArray();
  }

  /** Scores a candidate's distributions for the first rows. */
  public Score score(double[][] answers) {
    Columns.Scores out = new Columns.Scores();
    Native.score(
        labels,
        Arrays.copyOf(classes, answers.length),
        heldOut.weights,
        Batch.joined(answers),
        out);
    return new Score(answers.length, labels > 0, out.correct[0], out.losses[0]);
  }

  /**
   * By how many standard errors one candidate beats another on the rows that both answered.
   * Negative if it loses.
   */
  public double lead(double[][] ours, double[][] theirs) {
    return compare(ours, theirs, true);
  }

  /** By how much one candidate's loss is below another's, on the rows that both answered. */
  public double gain(double[][] ours, double[][] theirs) {
    return compare(ours, theirs, false);
  }

  private double compare(double[][] ours, double[][] theirs, boolean inStandardErrors) {
    double[] first = Arrays.copyOf(classes, ours.length);
    return Native.gain(
        labels,
        first,
        heldOut.weights,
        heldOut.clusters,
        Batch.joined(ours),
        Batch.joined(theirs),
        inStandardErrors);
  }
}
