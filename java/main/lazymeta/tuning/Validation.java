package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import lazymeta.engine.Engine;
import lazymeta.engine.Learner;
import lazymeta.engine.Member;
import lazymeta.engine.Progress;
import lazymeta.engine.Radii;
import lazymeta.engine.RowKey;
import lazymeta.engine.Workers;
import lazymeta.kernel.Geometry;
import lazymeta.kernel.Metric;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * A seeded sample of training rows, each predicted as if it were not there.
 *
 * <p>Resampling makes copies of a row, and any small neighbourhood would win by finding them. So a
 * row's twins are left out with it. Twins that disagree on the class are no mere copies but the
 * data's own evidence, and stay.
 */
final class Validation {
  /** With fewer rows, validation tells nothing. */
  static final int FEWEST_ROWS = 10;

  /** An eager model is trained without about one row in this many. */
  private static final int FOLDS = 10;

  /** Bounds the cost of the eager models on large data. */
  private static final int MOST_EAGER_ROWS = 50_000;

  private final Engine engine;
  private final Instances all;
  private final int[] order;
  private final List<Instance> rows = new ArrayList<>();
  private final List<List<Integer>> leftOut = new ArrayList<>();
  private final int[] exclusions;

  Validation(Engine engine, int mostRows) throws InterruptedException {
    this.engine = engine;
    all = engine.training().rows();
    order = shuffled(all.size(), new Random(engine.seed()));
    int count = Math.min(mostRows, all.size());
    Map<RowKey, List<Integer>> twins = new HashMap<>();
    for (int index = 0; index < count; index++) {
      rows.add(all.get(order[index]));
      twins.put(new RowKey(rows.get(index)), new ArrayList<>());
    }
    for (int row = 0; row < all.size(); row++) {
      Workers.checkStop();
      List<Integer> group = twins.get(new RowKey(all.get(row)));
      if (group != null) {
        group.add(row);
      }
    }
    exclusions = new int[count];
    for (int index = 0; index < count; index++) {
      double label = rows.get(index).classValue();
      List<Integer> group = twins.get(new RowKey(rows.get(index)));
      boolean copies =
          group.size() > 1 && group.stream().allMatch(row -> all.get(row).classValue() == label);
      leftOut.add(copies ? group : List.of(order[index]));
      exclusions[index] = Geometry.exclusion(order[index], copies);
    }
  }

  private static int[] shuffled(int count, Random random) {
    int[] order = new int[count];
    for (int next = 0; next < count; next++) {
      int place = random.nextInt(next + 1);
      order[next] = order[place];
      order[place] = next;
    }
    return order;
  }

  /** The validation rows, in random order. */
  List<Instance> rows() {
    return rows;
  }

  /** For each count, the radius that holds so many rows around a typical one, or NaN. */
  double[] radiiHolding(Metric metric, int[] counts, Progress progress) throws Exception {
    int sample = Math.min(100, rows.size());
    double[][] relative = new double[1][];
    // One worker, so that Stop need not wait. The kernel spreads this batch over its own threads.
    engine.inParallel(
        1,
        progress,
        turn ->
            relative[0] =
                engine
                    .geometry(metric)
                    .relativeDistances(
                        rows.subList(0, sample), Arrays.copyOf(exclusions, sample), counts));
    double[] radii = new double[counts.length];
    for (int rank = 0; rank < counts.length; rank++) {
      int column = rank;
      radii[rank] =
          Radii.holding(
              IntStream.range(0, sample)
                  .mapToDouble(row -> relative[0][row * counts.length + column])
                  .toArray(),
              0.5);
    }
    return radii;
  }

  /** By member, the distributions for some validation rows; null where the eager model answers. */
  double[][][] local(List<Member> members, int from, int to, Progress progress) throws Exception {
    double[][][] distributions = new double[members.size()][to - from][];
    engine.answerAll(
        rows.subList(from, to),
        Arrays.copyOfRange(exclusions, from, to),
        members,
        progress,
        (index, query, answers) -> {
          for (int member = 0; member < answers.length; member++) {
            distributions[member][index] = answers[member].distribution();
          }
        });
    return distributions;
  }

  /** The eager learner's distribution for each validation row. */
  double[][] eager(Progress progress) throws Exception {
    int folds = Math.min(rows.size(), (FOLDS * rows.size() - 1) / all.size() + 1);
    double[][] distributions = new double[rows.size()][];
    engine.inParallel(folds, progress, fold -> validateFold(fold, folds, distributions));
    return distributions;
  }

  private void validateFold(int fold, int folds, double[][] distributions) throws Exception {
    BitSet used = new BitSet();
    Arrays.stream(order).limit(MOST_EAGER_ROWS).forEach(used::set);
    for (int index = fold; index < rows.size(); index += folds) {
      leftOut.get(index).forEach(used::clear);
    }
    Instances training = new Instances(all, used.cardinality());
    used.stream().forEach(row -> training.add(all.get(row)));
    try {
      predictFold(engine.learner().trainEager(training), fold, folds, distributions);
    } catch (Exception e) {
      // A fold may be just too small for a learner that all rows would satisfy.
      Workers.rethrowIfStop(e);
      predictFold(Learner.constant(training), fold, folds, distributions);
    }
  }

  private void predictFold(Classifier model, int fold, int folds, double[][] distributions)
      throws Exception {
    for (int index = fold; index < rows.size(); index += folds) {
      distributions[index] =
          engine.learner().predict(model, engine.training().masked(rows.get(index)));
    }
  }
}
