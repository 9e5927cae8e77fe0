package lazymeta.model;

import java.util.List;
import lazymeta.core.Columns;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.kernel.Kernel;
import lazymeta.local.Answer;
import lazymeta.local.LocalLearner;
import lazymeta.local.Member;
import lazymeta.local.Queries;
import lazymeta.tuning.Folds;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;

/**
 * The optional member of a blend that trains LazyBlend's {@code -W} learner on each query's
 * neighbours. Java computes its answers, and the core weighs them like any other member's.
 */
final class Guest {
  private static final int NEAREST = 50;

  /** In large nominal data, a good share of all rows can tie with the k-th. */
  private static final int MOST_ROWS = 1000;

  final LocalLearner local;
  final Neighbourhood neighbourhood;

  Guest(LocalLearner local, Neighbourhood neighbourhood) {
    this.local = local;
    this.neighbourhood = neighbourhood;
  }

  static Guest of(LocalLearner local) {
    boolean weights = local.learner().takesWeights();
    return new Guest(
        local, Neighbourhood.nearest(NEAREST, Kernel.LINEAR, weights).atMost(MOST_ROWS));
  }

  Member member() throws InterruptedException {
    return new Member(local.dataset(), neighbourhood);
  }

  /** Its answers for the blend's validation rows. */
  double[][] validate(Columns.HeldOut heldOut, Reporter reporter) throws Exception {
    double[][] distributions = new double[heldOut.rows.length][];
    try (Progress progress = reporter.progress("tuning", distributions.length);
        Folds folds = new Folds(local, heldOut)) {
      folds.answer(
          List.of(neighbourhood),
          0,
          distributions.length,
          false,
          progress,
          (index, answers) -> distributions[index] = answers[0].distribution());
    }
    return distributions;
  }

  /** Its answers for some of the queries, worked out on the caller's thread. */
  Answer[] answer(QueryRows queries, int from, int to) throws Exception {
    Answer[] found = new Answer[to - from];
    // If the learner fails, the other members still answer, so an eager model is not worth it.
    Queries asked = Queries.withoutEager(local, queries, List.of(member()));
    local.answer(asked, from, to, (index, answers) -> found[index - from] = answers[0]);
    return found;
  }

  @Override
  public String toString() {
    return local.learner().name() + " on the " + neighbourhood;
  }
}
