package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.engine.Engine;
import lazymeta.engine.Geometries;
import lazymeta.engine.Learner;
import lazymeta.engine.Member;
import lazymeta.engine.Progress;
import lazymeta.engine.Queries;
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

  /** A model or a space is fitted without about one row in this many. */
  private static final int FOLDS = 10;

  /** Bounds the cost of the eager models on large data. */
  private static final int MOST_EAGER_ROWS = 50_000;

  private final Engine engine;
  private final Instances all;
  private final int[] order;
  private final List<Instance> rows = new ArrayList<>();
  private final List<List<Integer>> leftOut = new ArrayList<>();
  private final int[] exclusions;
  private double[][] eager;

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
                    .geometries()
                    .of(metric)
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

  /** Validation rows take turns, in this many folds, at being kept out of whatever is fitted. */
  int folds() {
    return Math.min(rows.size(), (FOLDS * rows.size() - 1) / all.size() + 1);
  }

  /** The places in {@link #rows} of one fold. */
  int[] fold(int fold) {
    return IntStream.range(0, rows.size()).filter(index -> index % folds() == fold).toArray();
  }

  /** The training rows that a fit must not see if it is to predict these validation rows. */
  BitSet hiddenFrom(int[] indices) {
    BitSet hidden = new BitSet();
    Arrays.stream(indices).forEach(index -> leftOut.get(index).forEach(hidden::set));
    return hidden;
  }

  /** The distributions of some validation rows, by row and member. */
  double[][][] predict(
      List<Member> members, int[] indices, Geometries geometries, Progress progress)
      throws Exception {
    double[][] fallback = eager(progress);
    List<Instance> queries =
        Arrays.stream(indices).mapToObj(rows::get).collect(Collectors.toList());
    int[] excluded = Arrays.stream(indices).map(index -> exclusions[index]).toArray();
    double[][][] distributions = new double[indices.length][members.size()][];
    engine.answerAll(
        new Queries(engine, queries, members, geometries, excluded),
        progress,
        (place, query, answers) ->
            Arrays.setAll(
                distributions[place],
                member ->
                    Objects.requireNonNullElse(
                        answers[member].distribution(), fallback[indices[place]])));
    return distributions;
  }

  private double[][] eager(Progress progress) throws Exception {
    if (eager == null) {
      eager = new double[rows.size()][];
      engine.inParallel(folds(), progress, fold -> validateEager(fold(fold)));
    }
    return eager;
  }

  private void validateEager(int[] indices) throws Exception {
    BitSet used = new BitSet();
    Arrays.stream(order).limit(MOST_EAGER_ROWS).forEach(used::set);
    used.andNot(hiddenFrom(indices));
    Instances training = new Instances(all, used.cardinality());
    used.stream().forEach(row -> training.add(all.get(row)));
    try {
      predictEager(engine.learner().trainEager(training), indices);
    } catch (Exception e) {
      // A fold may be just too small for a learner that all rows would satisfy.
      Workers.rethrowIfStop(e);
      predictEager(Learner.constant(training), indices);
    }
  }

  private void predictEager(Classifier model, int[] indices) throws Exception {
    for (int index : indices) {
      eager[index] = engine.learner().predict(model, engine.training().masked(rows.get(index)));
    }
  }
}
