package lazymeta.local;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

  /**
   * The key of a cached model: its local set, and also the query if predicting may change the
   * model.
   */
  private static final class Key {
    private final LocalSet set;
    private final RowKey query;
    private final int hash;

    Key(LocalSet set, RowKey query) {
      this.set = set.detached();
      this.query = query;
      hash = 31 * set.hashCode() + Objects.hashCode(query);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && set.equals(key.set) && Objects.equals(query, key.query);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final Learner learner;
  private final TrainingSet training;
  private final Map<Key, Classifier> kept = new LinkedHashMap<>(16, 0.75f, true);
  private final int[] recentHashes = new int[1024];
  private int capacity = 1;
  private long keptEntries;

  LocalModels(Learner learner, TrainingSet training) {
    this.learner = learner;
    this.training = training;
  }

  /** The distribution of the model of some selected rows. Throws if the learner fails. */
  double[] predict(LocalSet set, Instance query) throws Exception {
    Shortcuts shortcuts = learner.shortcuts();
    if (shortcuts.isCertainOfSoleClass()) {
      LocalClasses classes = new LocalClasses(training.rows(), set);
      if (classes.agree()) {
        return classes.mean();
      }
    }
    // An unknown learner may change as it predicts, so its model is reused only for an equal query.
    Key key = new Key(set, shortcuts.forgetsQueries() ? null : new RowKey(query));
    Classifier model = kept.get(key);
    if (model == null) {
      Optional<Classifier> partial = shortcuts.forOneQuery(query, recurs(key));
      model = trained(partial.orElseGet(() -> spareLearner(set.entries())), set);
      if (partial.isEmpty()) {
        kept.put(key, model);
        keptEntries += set.entries();
      }
    }
    return learner.predict(model, query);
  }

  /** The whole model of a local set, for the caller to keep. */
  Classifier modelOf(LocalSet set) throws Exception {
    return trained(learner.copy(), set);
  }

  private Classifier trained(Classifier model, LocalSet set) throws Exception {
    learner.train(model, learner.shortcuts().rowsOf(set, training));
    return model;
  }

  private boolean recurs(Key key) {
    int slot = Math.floorMod(key.hash, recentHashes.length);
    boolean seen = recentHashes[slot] == key.hash;
    if (seen) {
      capacity = key.query == null ? MOST_MODELS : MOST_UNKNOWN_MODELS;
    }
    recentHashes[slot] = key.hash;
    return seen;
  }

  /**
   * Evicts cached models until one with this many entries fits. Returns an evicted learner for
   * reuse, or a new copy.
   */
  private Classifier spareLearner(int entries) {
    Classifier spare = null;
    Iterator<Map.Entry<Key, Classifier>> oldest = kept.entrySet().iterator();
    while (oldest.hasNext() && (kept.size() >= capacity || keptEntries + entries > MOST_ENTRIES)) {
      Map.Entry<Key, Classifier> evicted = oldest.next();
      keptEntries -= evicted.getKey().set.entries();
      spare = evicted.getValue();
      oldest.remove();
    }
    return spare != null ? spare : learner.copy();
  }
}
