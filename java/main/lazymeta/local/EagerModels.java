package lazymeta.local;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import lazymeta.core.QueryRows;
import weka.core.Instances;

/**
 * The eager model for new queries, and those for training rows that are left out. One for each such
 * row would cost too much, so each of these lacks every tenth row.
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

  /** A model that has not seen the row at this place, if it is one. */
  EagerModel forQuery(int place) {
    return place == QueryRows.NEW ? ofAll : byFold.computeIfAbsent(place % FOLDS, this::without);
  }

  private EagerModel without(int fold) {
    Instances others = new Instances(rows, rows.size());
    IntStream.range(0, rows.size())
        .filter(row -> row % FOLDS != fold)
        .mapToObj(rows::get)
        .forEach(others::add);
    return new EagerModel(learner, others);
  }
}
