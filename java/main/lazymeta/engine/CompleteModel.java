package lazymeta.engine;

import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/** The learner trained on all rows: built when first needed, and used by one thread at a time. */
final class CompleteModel {
  private final Learner learner;
  private final Instances rows;
  private Classifier model;

  CompleteModel(Learner learner, Instances rows) {
    this.learner = learner;
    this.rows = rows;
  }

  double[] predict(Instance query) throws Exception {
    if (learner.shortcuts().remembersQueries()) {
      return learner.predict(learner.trainEager(new Instances(rows)), query);
    }
    synchronized (this) {
      return learner.predict(get(), query);
    }
  }

  synchronized Classifier copy() throws Exception {
    return AbstractClassifier.makeCopy(get());
  }

  private Classifier get() throws Exception {
    if (model == null) {
      model = learner.trainEager(new Instances(rows));
    }
    return model;
  }
}
