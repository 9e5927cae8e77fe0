package lazymeta.local;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lazymeta.core.LocalSet;
import lazymeta.data.LocalClasses;
import lazymeta.data.RowKey;
import lazymeta.data.TrainingSet;
import weka.classifiers.Classifier;
import weka.core.Instance;

/**
 * One worker's local models. It trains the same learner object again and again until a local set
 * recurs, as it does on nominal or duplicated data. From then on it keeps the recent models.
 */
final class LocalModels {
  private static final int MOST_MODELS = 256;
  private static final int MOST_ENTRIES = 100_000;

  /** A model of an unknown learner may be large. */
  private static final int MOST_UNKNOWN_MODELS = 8;

  private final Learner learner;
  private final TrainingSet training;
  private final Map<List<Object>, Classifier> kept = new LinkedHashMap<>(16, 0.75f, true);
  private final int[] recentHashes = new int[1024];
  private int capacity = 1;
  private long keptEntries;

  LocalModels(Learner learner, TrainingSet training) {
    this.learner = learner;
    this.training = training;
  }

  /** The distribution of the model of some selected rows. Throws if the learner fails. */
  double[] predict(LocalSet set, Instance query) throws Exception {
    if (learner.shortcuts().isCertainOfSoleClass()) {
      LocalClasses classes = new LocalClasses(training.rows(), set);
      if (classes.agree()) {
        return classes.mean();
      }
    }
    return learner.predict(modelBehind(set, query), query);
  }

  /** The model for a local set, valid until the next call. */
  Classifier modelBehind(LocalSet set, Instance query) throws Exception {
    // Most learners are not known to be unchanged by a query, so theirs serve only an equal one.
    boolean anyQuery = learner.shortcuts().forgetsQueries();
    List<Object> key = List.of(set.detached(), anyQuery ? "" : new RowKey(query));
    Classifier model = kept.get(key);
    if (model == null) {
      int hash = key.hashCode();
      int slot = Math.floorMod(hash, recentHashes.length);
      if (recentHashes[slot] == hash) {
        capacity = anyQuery ? MOST_MODELS : MOST_UNKNOWN_MODELS;
      }
      recentHashes[slot] = hash;
      model = spareLearner(set.entries());
      learner.train(model, learner.shortcuts().rowsOf(set, training));
      kept.put(key, model);
      keptEntries += set.entries();
    }
    return model;
  }

  /** Makes room for a model of so many entries, and reuses the learner that it evicts. */
  private Classifier spareLearner(int entries) {
    Classifier spare = null;
    Iterator<Map.Entry<List<Object>, Classifier>> oldest = kept.entrySet().iterator();
    while (oldest.hasNext() && (kept.size() >= capacity || keptEntries + entries > MOST_ENTRIES)) {
      Map.Entry<List<Object>, Classifier> evicted = oldest.next();
      keptEntries -= ((LocalSet) evicted.getKey().get(0)).entries();
      spare = evicted.getValue();
      oldest.remove();
    }
    return spare != null ? spare : learner.copy();
  }
}
