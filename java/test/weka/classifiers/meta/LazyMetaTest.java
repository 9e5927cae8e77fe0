package weka.classifiers.meta;

import weka.classifiers.AbstractClassifierTest;
import weka.classifiers.Classifier;

/** WEKA's conformance suite. */
public class LazyMetaTest extends AbstractClassifierTest {
  public LazyMetaTest(String name) {
    super(name);
  }

  @Override
  public Classifier getClassifier() {
    return new LazyMeta();
  }
}
