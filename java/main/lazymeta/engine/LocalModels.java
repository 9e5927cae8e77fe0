package lazymeta.engine;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lazymeta.kernel.LocalSet;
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

  Answer answer(Member member, LocalSet set, Instance query) throws Exception {
    try {
      return new Answer(set, set.selected() == 0 ? null : predict(member, set, query), null);
    } catch (Exception e) {
      Workers.rethrowIfStop(e);
      return new Answer(set, null, e);
    }
  }

  private double[] predict(Member member, LocalSet set, Instance query) throws Exception {
    LocalClasses classes = new LocalClasses(training.rows(), set);
    if (classes.agree() && (member.smoothing() > 0 || learner.shortcuts().isCertainOfSoleClass())) {
      return classes.mean();
    }
    double[] distribution = learner.predict(model(set, query), query);
    for (double value : distribution) {
      if (!Double.isFinite(value)) {
        throw new ArithmeticException("it predicted " + Arrays.toString(distribution));
      }
    }
    return member.smoothing() > 0 ? classes.smooth(distribution, member.smoothing()) : distribution;
  }

  /** The model behind an answer. A smoothed member trains no learner on rows of one class. */
  Classifier modelBehind(Member member, LocalSet set, Instance query) throws Exception {
    return member.smoothing() > 0 && new LocalClasses(training.rows(), set).agree()
        ? Learner.constant(training.rowsOf(set))
        : model(set, query);
  }

  /** The model for a local set, valid until the next call. */
  private Classifier model(LocalSet set, Instance query) throws Exception {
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
