package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.core.Neighbourhood;
import lazymeta.core.Truth;
import lazymeta.data.RowKey;
import lazymeta.data.TrainingSet;
import lazymeta.local.LocalLearner;
import lazymeta.local.Queries;
import lazymeta.work.Progress;
import lazymeta.work.Threads;
import lazymeta.work.Workers;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Validation folds: some training rows, each predicted by a learner that has not seen it.
 *
 * <p>A row's group is hidden with it. So are its exact copies, such as resampling makes, because a
 * tiny neighbourhood would win just by finding them. Equal rows with different classes are real
 * evidence, and are not hidden.
 */
public final class Folds implements AutoCloseable {
  /** The most folds. Each then lacks about one row in this many. */
  public static final int MOST = 10;

  /** The rows that one worker answers at a time. */
  private static final int CHUNK = 16;

  private final LocalLearner whole;
  private final List<Instance> rows = new ArrayList<>();
  private final int[] foldOf;
  private final int[] clusters;
  private final List<LocalLearner> learners = new ArrayList<>();

  /** Divides the training rows at these indices among at most {@code count} folds. */
  public Folds(LocalLearner whole, int[] places, int count) throws Exception {
    this.whole = whole;
    Arrays.stream(places).forEach(place -> rows.add(whole.training().rows().get(place)));
    List<List<Integer>> together = together(whole.training(), places);
    clusters = together.stream().mapToInt(hiddenWith -> hiddenWith.get(0)).toArray();
    Map<Integer, Integer> foldOfFirst = new HashMap<>();
    List<BitSet> hidden = new ArrayList<>();
    foldOf = new int[places.length];
    for (int index = 0; index < places.length; index++) {
      int next = foldOfFirst.size() % count;
      if (foldOfFirst.putIfAbsent(clusters[index], next) == null) {
        if (next == hidden.size()) {
          hidden.add(new BitSet());
        }
        together.get(index).forEach(hidden.get(next)::set);
      }
      foldOf[index] = foldOfFirst.get(clusters[index]);
    }
    for (BitSet ofFold : hidden) {
      learners.add(whole.without(ofFold));
    }
  }

  /** How many folds it takes for each to hide no more than a tenth of the training rows. */
  public static int countFor(int rows, TrainingSet training) {
    // One row hides its whole group.
    return training.groups().exist()
        ? MOST
        : (int) Math.max(1, (MOST * (long) rows - 1) / Math.max(1, training.rows().size()) + 1);
  }

  /** For each of the given rows, the rows that are hidden with it, including itself. */
  private static List<List<Integer>> together(TrainingSet training, int[] places)
      throws InterruptedException {
    Instances all = training.rows();
    int[] groups = training.groups().exist() ? training.groups().numbers() : null;
    IntFunction<Object> key = row -> groups == null ? new RowKey(all.get(row)) : groups[row];
    Map<Object, List<Integer>> found = new HashMap<>();
    Arrays.stream(places).forEach(place -> found.put(key.apply(place), new ArrayList<>()));
    for (int row = 0; row < all.size(); row++) {
      Workers.checkStop();
      List<Integer> others = found.get(key.apply(row));
      if (others != null) {
        others.add(row);
      }
    }
    if (groups == null) {
      found
          .values()
          .removeIf(
              twins ->
                  twins.stream()
                      .anyMatch(
                          row -> all.get(row).classValue() != all.get(twins.get(0)).classValue()));
    }
    return Arrays.stream(places)
        .mapToObj(place -> found.getOrDefault(key.apply(place), List.of(place)))
        .collect(Collectors.toList());
  }

  /** The validation rows. */
  List<Instance> rows() {
    return rows;
  }

  /** The true classes of the validation rows, for scoring predictions. */
  Truth truth() {
    return new Truth(rows, clusters);
  }

  /** The learner of each fold. */
  List<LocalLearner> learners() {
    return learners;
  }

  /** The places in {@link #rows} of one fold's rows, among some consecutive ones. */
  int[] indicesOf(int fold, int from, int to) {
    return IntStream.range(from, to).filter(index -> foldOf[index] == fold).toArray();
  }

  List<Instance> rowsAt(int[] indices) {
    return Arrays.stream(indices).mapToObj(rows::get).collect(Collectors.toList());
  }

  /**
   * Has the workers answer some consecutive rows for each neighbourhood. With {@code eager}, each
   * fold's eager model answers where no local one does.
   */
  public void answer(
      List<Neighbourhood> neighbourhoods,
      int from,
      int to,
      boolean eager,
      Progress progress,
      LocalLearner.Sink sink)
      throws Exception {
    List<int[]> chunks = new ArrayList<>();
    List<int[]> byFold =
        IntStream.range(0, learners.size())
            .mapToObj(fold -> indicesOf(fold, from, to))
            .collect(Collectors.toList());
    // The folds take turns, so that workers seldom wait for the same eager model.
    for (int start = 0; start < to - from; start += CHUNK) {
      for (int[] indices : byFold) {
        if (start < indices.length) {
          chunks.add(Arrays.copyOfRange(indices, start, Math.min(indices.length, start + CHUNK)));
        }
      }
    }
    Threads.Turn chunk =
        turn -> {
          int[] indices = chunks.get(turn);
          LocalLearner learner = learners.get(foldOf[indices[0]]);
          Queries queries =
              Queries.ofInputs(learner, rowsAt(indices), learner.members(neighbourhoods), eager);
          learner.answer(
              queries, 0, indices.length, (place, answers) -> sink.accept(indices[place], answers));
          progress.rowsDone(indices.length);
        };
    whole.threads().inParallel(chunks.size(), progress, chunk);
  }

  /** Frees the folds' rows in the core, without waiting for the collector. */
  @Override
  public void close() {
    learners.forEach(LocalLearner::unload);
  }
}
