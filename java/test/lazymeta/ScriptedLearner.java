package lazymeta;

import lazymeta.bench.Data;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.core.Instance;
import weka.core.Instances;

/** NaiveBayes with a step of the test's choice before each build. It ignores row weights. */
final class ScriptedLearner extends AbstractClassifier {
  /** What happens before a build. */
  interface Step {
    void run(Instances rows) throws Exception;
  }

  private static final long serialVersionUID = 1L;

  /** Static, because the engine copies a learner by serialization. */
  private static volatile Step step;

  private final NaiveBayes model = new NaiveBayes();

  /** A scheme with this learner. */
  static LazyClassifier in(String scheme, Step beforeBuild) throws Exception {
    step = beforeBuild;
    LazyClassifier classifier = (LazyClassifier) Data.scheme(scheme);
    classifier.setClassifier(new ScriptedLearner());
    return classifier;
  }

  @Override
  public void buildClassifier(Instances rows) throws Exception {
    step.run(rows);
    model.buildClassifier(rows);
  }

  @Override
  public double[] distributionForInstance(Instance query) throws Exception {
    if (!query.classIsMissing()) {
      throw new AssertionError("the learner saw a query's class");
    }
    return model.distributionForInstance(query);
  }
}
