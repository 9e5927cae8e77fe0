package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.core.Dataset;
import lazymeta.core.Neighbourhood;
import lazymeta.data.RowKey;
import lazymeta.local.EagerModel;
import lazymeta.local.LocalLearner;
import lazymeta.local.Member;
import lazymeta.local.Queries;
import lazymeta.work.Progress;
import lazymeta.work.Workers;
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

  /** An eager model is fitted without about one row in this many. */
  private static final int FOLDS = 10;

  /** Bounds the cost of the eager models on large data. */
  private static final int MOST_EAGER_ROWS = 50_000;

  private final LocalLearner local;
  private final Instances all;
  private final int[] order;
  private final List<Instance> rows = new ArrayList<>();
  private final List<List<Integer>> leftOut = new ArrayList<>();
  private final int[] exclusions;
  private double[][] eager;

  Validation(LocalLearner local, int mostRows) throws InterruptedException {
    this.local = local;
    all = local.training().rows();
    order = shuffled(all.size(), new Random(local.seed()));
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
      exclusions[index] = Dataset.exclusion(order[index], copies);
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
  double[] radiiHolding(int[] counts, Progress progress) throws Exception {
    int sample = Math.min(100, rows.size());
    double[][] relative = new double[1][];
    Dataset dataset = local.dataset();
    local
        .threads()
        .aside(
            progress,
            () ->
                relative[0] =
                    dataset.relativeDistances(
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
  private int folds() {
    return Math.min(rows.size(), (FOLDS * rows.size() - 1) / all.size() + 1);
  }

  /** The places in {@link #rows} of one fold. */
  private int[] fold(int fold) {
    return IntStream.range(0, rows.size()).filter(index -> index % folds() == fold).toArray();
  }

  /** The training rows that a fit must not see if it is to predict these validation rows. */
  private BitSet hiddenFrom(int[] indices) {
    BitSet hidden = new BitSet();
    Arrays.stream(indices).forEach(index -> leftOut.get(index).forEach(hidden::set));
    return hidden;
  }

  /** The places in the training set of the first validation rows. */
  int[] places(int count) {
    return Arrays.copyOf(order, count);
  }

  /** Each neighbourhood's distributions for some consecutive validation rows. */
  double[][][] predict(List<Neighbourhood> neighbourhoods, int from, int to, Progress progress)
      throws Exception {
    double[][] fallback = eager(progress);
    Dataset dataset = local.dataset();
    List<Member> members =
        neighbourhoods.stream().map(each -> new Member(dataset, each)).collect(Collectors.toList());
    double[][][] distributions = new double[members.size()][to - from][];
    local.answerAll(
        Queries.leftOut(local, Arrays.copyOfRange(exclusions, from, to), members)
            .fallingBackOn((index, query) -> fallback[from + index]),
        progress,
        (index, answers) -> {
          for (int member = 0; member < answers.length; member++) {
            distributions[member][index] = answers[member].distribution();
          }
        });
    return distributions;
  }

  private double[][] eager(Progress progress) throws Exception {
    if (eager == null) {
      eager = new double[rows.size()][];
      local.threads().inParallel(folds(), progress, fold -> validateEager(fold(fold)));
    }
    return eager;
  }

  private void validateEager(int[] indices) throws Exception {
    BitSet used = new BitSet();
    Arrays.stream(order).limit(MOST_EAGER_ROWS).forEach(used::set);
    used.andNot(hiddenFrom(indices));
    Instances training = new Instances(all, used.cardinality());
    used.stream().forEach(row -> training.add(all.get(row)));
    EagerModel model = new EagerModel(local.learner(), training);
    for (int index : indices) {
      eager[index] = model.predict(local.training().masked(rows.get(index)));
    }
  }
}
