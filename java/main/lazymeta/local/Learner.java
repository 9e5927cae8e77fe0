package lazymeta.local;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Callable;
import lazymeta.work.Measures;
import lazymeta.work.Workers;
import weka.classifiers.Classifier;
import weka.classifiers.rules.ZeroR;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializedObject;
import weka.core.Utils;
import weka.core.WeightedInstancesHandler;

/** The base learner as it was configured at build time: makes copies of it and trains them. */
public final class Learner {
  private final Classifier template;
  private final SerializedObject bytes;
  private final Shortcuts shortcuts;
  private final int seed;
  private final Measures measures;

  /**
   * Cached, because building it uses reflection, and every failed local model needs it for its
   * notice.
   */
  private volatile String commandLine;

  Learner(Classifier configured, int seed, Measures measures) throws Exception {
    this.seed = seed;
    this.measures = measures;
    bytes = new SerializedObject(configured);
    template = copy();
    shortcuts = new Shortcuts(template);
  }

  /** Whether the learner takes notice of row weights. */
  public boolean takesWeights() {
    return template instanceof WeightedInstancesHandler;
  }

  Shortcuts shortcuts() {
    return shortcuts;
  }

  /** A copy that has learned nothing. */
  public Classifier copy() {
    return (Classifier) bytes.getObject();
  }

  /** Trains a copy of the learner, which may have been trained before. The rows may be changed. */
  void train(Classifier copy, Instances rows) throws Exception {
    Workers.checkStop();
    Instances given = rows;
    if (!takesWeights()) {
      given =
          rows.allInstanceWeightsIdentical() ? rows : rows.resampleWithWeights(new Random(seed));
      // WEKA refuses any other weight for such a learner.
      given.forEach(row -> row.setWeight(1));
    }
    shortcuts.prepare(copy);
    long start = Measures.threadCpu();
    try {
      Instances prepared = given;
      attempt(() -> {
        copy.buildClassifier(prepared);
        return copy;
      });
    } finally {
      measures.addLearnerCpu(start);
    }
  }

  /**
   * Trains the eager model. It has no fallback, so ZeroR stands in if there are no rows, or if the
   * learner fails on rows of a single class.
   */
  Classifier trainEager(Instances rows) throws Exception {
    if (!rows.isEmpty()) {
      try {
        Classifier model = copy();
        train(model, rows);
        return model;
      } catch (Exception e) {
        Workers.rethrowIfStop(e);
        if (rows.stream().anyMatch(row -> row.classValue() != rows.get(0).classValue())) {
          throw e;
        }
      }
    }
    return constant(rows);
  }

  /** A model that ignores the attributes. */
  private static Classifier constant(Instances rows) throws Exception {
    Classifier constant = zeroR();
    constant.buildClassifier(rows);
    return constant;
  }

  /** ZeroR copes with a class of one label, though its capabilities deny it. */
  static Classifier zeroR() {
    ZeroR zeroR = new ZeroR();
    zeroR.setDoNotCheckCapabilities(true);
    return zeroR;
  }

  /** The model's distribution for a query, in a new array. Throws if it is not finite. */
  double[] predict(Classifier model, Instance query) throws Exception {
    long start = Measures.threadCpu();
    try {
      double[] distribution = attempt(() -> model.distributionForInstance(query)).clone();
      for (double value : distribution) {
        if (!Double.isFinite(value)) {
          throw new ArithmeticException("it predicted " + Arrays.toString(distribution));
        }
      }
      return distribution;
    } finally {
      measures.addLearnerCpu(start);
    }
  }

  /** Calls a learner, and turns an {@code Error} of its own into an exception. */
  static <T> T attempt(Callable<T> call) throws Exception {
    try {
      return call.call();
    } catch (Error e) {
      if (Workers.isFatal(e) || e instanceof AssertionError) {
        throw e;
      }
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Its class's short name. */
  public String name() {
    return template.getClass().getSimpleName();
  }

  @Override
  public String toString() {
    if (commandLine == null) {
      commandLine = Utils.toCommandLine(template);
    }
    return commandLine;
  }
}
