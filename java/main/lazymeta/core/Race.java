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

  /** Answers by candidate and row. The eager learner gets one in {@code thinning} rows. */
  protected abstract double[][][] distributions(int[] candidates, int from, int to, int thinning)
      throws Exception;

  /** Called over JNI. */
  double[] answer(int[] candidates, int from, int to, int thinning) throws Exception {
    double[][][] answers = distributions(candidates, from, to, thinning);
    return Batch.joined(Stream.of(answers).flatMap(Stream::of).toArray(double[][]::new));
  }

  /**
   * Returns the winner's place. A validation row costs {@code search}, and each candidate's cost.
   */
  protected final int run(
      Instances rows, Columns.HeldOut out, double budget, double search, double[] costs)
      throws Exception {
    labels = rows.classAttribute().numValues();
    double[] classes =
        Arrays.stream(out.rows).mapToDouble(row -> rows.get(row).classValue()).toArray();
    return Native.race(
        labels,
        classes,
        out.weights,
        out.clusters,
        budget,
        search,
        costs,
        rows.size(),
        this,
        scores);
  }

  /** A candidate's score on the rows that it has predicted. */
  protected final Score score(int candidate) {
    return new Score(
        scores.rows[candidate], labels > 0, scores.correct[candidate], scores.losses[candidate]);
  }
}
