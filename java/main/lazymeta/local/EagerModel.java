package lazymeta.local;

import java.util.Optional;
import java.util.concurrent.Callable;
import lazymeta.work.Workers;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializedObject;

/**
 * The base learner trained on a whole training set. It is built when first needed, and any thread
 * may use it.
 */
public final class EagerModel {
  private final Learner learner;
  private final Instances rows;
  private Classifier model;

  /** Supplies a fresh model for each query. Null unless a query would change the model. */
  private Callable<Classifier> untouched;

  private boolean trained;
  private volatile Exception failure;

  /** The rows must not change while the model is in use. */
  public EagerModel(Learner learner, Instances rows) {
    this.learner = learner;
    this.rows = rows;
  }

  /** Its distribution for a query without a class, or null if the learner fails. */
  public double[] predict(Instance query) throws Exception {
    try {
      if (!train()) {
        return null;
      }
      if (untouched != null) {
        return learner.predict(untouched.call(), query);
      }
      // A built SMO gives wrong answers when two threads share it.
      synchronized (this) {
        return learner.predict(model, query);
      }
    } catch (Exception e) {
      Workers.rethrowIfStop(e);
      failure = failure == null ? e : failure;
      return null;
    }
  }

  /** The first exception from training or predicting, if there was one. */
  public Optional<Exception> failure() {
    return Optional.ofNullable(failure);
  }

  /** A copy of the trained model. {@link #predict} must have been called before. */
  synchronized Classifier copy() throws Exception {
    return AbstractClassifier.makeCopy(model);
  }

  private Callable<Classifier> untouchedCopies(Classifier built) throws Exception {
    Callable<Classifier> anew = () -> learner.trainEager(new Instances(rows));
    if (learner.shortcuts().forgetsQueries() || rows.isEmpty()) {
      return null;
    }
    if (learner.shortcuts().isQuickerToTrainThanCopy()) {
      return anew;
    }
    boolean holdsRanges = Statefulness.holdsRanges(learner.copy());
    if (!holdsRanges && !Statefulness.changes(built, rows)) {
      return null;
    }
    SerializedObject snapshot = new SerializedObject(holdsRanges ? built : anew.call());
    return () -> (Classifier) snapshot.getObject();
  }

  private synchronized boolean train() throws Exception {
    if (!trained) {
      try {
        Classifier built = learner.trainEager(new Instances(rows));
        untouched = untouchedCopies(built);
        model = built;
      } catch (Exception e) {
        Workers.rethrowIfStop(e);
        failure = e;
      }
      trained = true;
    }
    return model != null;
  }
}
