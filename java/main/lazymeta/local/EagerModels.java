package lazymeta.local;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import lazymeta.core.QueryRows;
import weka.core.Instances;

/**
 * The eager models: one for new queries, and ten for training rows that are left out. A model for
 * each left-out row would cost too much, so each of the ten lacks every tenth row.
 */
final class EagerModels {
  private static final int FOLDS = 10;

  private final Learner learner;
  private final Instances rows;
  private final EagerModel ofAll;
  private final Map<Integer, EagerModel> byFold = new ConcurrentHashMap<>();

  EagerModels(Learner learner, Instances rows) {
    this.learner = learner;
    this.rows = rows;
    ofAll = new EagerModel(learner, rows);
  }

  /** The model for a query. If the query is a training row, the model has not seen it. */
  EagerModel forQuery(int place) {
    return place == QueryRows.NEW ? ofAll : byFold.computeIfAbsent(place % FOLDS, this::without);
  }

  private EagerModel without(int fold) {
    return new EagerModel(learner, some(rows, row -> row % FOLDS != fold));
  }

  static Instances some(Instances rows, IntPredicate keeps) {
    Instances kept = new Instances(rows, rows.size());
    IntStream.range(0, rows.size()).filter(keeps).mapToObj(rows::get).forEach(kept::add);
    return kept;
  }
}
