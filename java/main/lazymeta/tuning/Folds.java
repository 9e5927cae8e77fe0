package lazymeta.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import lazymeta.core.Columns;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.local.LocalLearner;
import lazymeta.local.Queries;
import lazymeta.work.Progress;
import lazymeta.work.Threads;
import weka.core.Instance;

/** Validation folds: some training rows, each predicted by a learner that has not seen it. */
public final class Folds implements AutoCloseable {
  /** The rows that one worker answers at a time. */
  private static final int CHUNK = 16;

  private final LocalLearner whole;
  private final List<Instance> rows = new ArrayList<>();
  private final int[] foldOf;
  private final List<LocalLearner> learners = new ArrayList<>();

  /** Makes a learner for each fold that the core has chosen. */
  public Folds(LocalLearner whole, Columns.HeldOut heldOut) {
    this.whole = whole;
    Arrays.stream(heldOut.rows).forEach(place -> rows.add(whole.training().rows().get(place)));
    foldOf = new int[rows.size()];
    for (int[] places : heldOut.hidden) {
      BitSet hidden = new BitSet();
      Arrays.stream(places).forEach(hidden::set);
      IntStream.range(0, foldOf.length)
          .filter(index -> hidden.get(heldOut.rows[index]))
          .forEach(index -> foldOf[index] = learners.size());
      if (places.length > 0) {
        learners.add(whole.without(hidden));
      }
    }
  }

  /** The validation rows. */
  List<Instance> rows() {
    return rows;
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
    return Arrays.stream(indices).mapToObj(rows::get).toList();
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
        IntStream.range(0, learners.size()).mapToObj(fold -> indicesOf(fold, from, to)).toList();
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
          QueryRows own = QueryRows.of(rowsAt(indices));
          Queries asked = new Queries(learner, own, learner.members(neighbourhoods), false, eager);
          learner.answer(
              asked, 0, indices.length, (place, answers) -> sink.accept(indices[place], answers));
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
