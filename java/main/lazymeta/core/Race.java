package lazymeta.core;

import java.util.Arrays;
import java.util.stream.Stream;
import weka.core.Instances;

/**
 * The core's choice among candidates that a WEKA learner answers for. The eager learner is one more
 * candidate, after the others.
 */
public abstract class Race {
  private final Columns.Scores scores = new Columns.Scores();
  private int labels;

  /** Starts without scores. */
  protected Race() {}

  /** The distributions of some candidates for some validation rows, by candidate and row. */
  protected abstract double[][][] distributions(int[] candidates, int from, int to)
      throws Exception;

  /** Called over JNI. */
  double[] answer(int[] candidates, int from, int to) throws Exception {
    return Batch.joined(
        Stream.of(distributions(candidates, from, to))
            .flatMap(Stream::of)
            .toArray(double[][]::new));
  }

  /**
   * Returns the winner's place. A validation row costs {@code search}, and each candidate's cost.
   */
  protected final int run(
      Instances rows, Columns.HeldOut heldOut, double budget, double search, double[] costs)
      throws Exception {
    labels = rows.classAttribute().numValues();
    double[] classes =
        Arrays.stream(heldOut.rows).mapToDouble(row -> rows.get(row).classValue()).toArray();
    return Native.race(
        labels, classes, heldOut.weights, heldOut.clusters, budget, search, costs, this, scores);
  }

  /** A candidate's score on the rows that it has predicted. */
  protected final Score score(int candidate) {
    return new Score(
        scores.rows[candidate], labels > 0, scores.correct[candidate], scores.losses[candidate]);
  }
}
