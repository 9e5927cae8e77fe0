package lazymeta.model;

import lazymeta.core.Metric;
import lazymeta.data.TrainingSet;
import lazymeta.local.LocalLearner;
import weka.classifiers.Classifier;

/** What a saved record holds of any model, beside that model's own part. */
public final class Basis {
  public final TrainingSet training;

  /** Untrained. A blend without a guest has ZeroR. */
  public final Classifier learner;

  public final Metric metric;
  public final int seed;

  /** Each argument becomes the field of that name. */
  public Basis(TrainingSet training, Classifier learner, Metric metric, int seed) {
    this.training = training;
    this.learner = learner;
    this.metric = metric;
    this.seed = seed;
  }

  /** A model that has been read but for its basis. */
  public interface Awaited {
    /** Completes the model. */
    Model on(Basis basis) throws Exception;
  }

  /** Its learner, ready to be trained on local sets. */
  public LocalLearner local() throws Exception {
    return new LocalLearner(training, learner, metric, seed);
  }
}
