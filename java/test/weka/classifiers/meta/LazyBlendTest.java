package weka.classifiers.meta;

import weka.classifiers.AbstractClassifierTest;
import weka.classifiers.Classifier;

/** WEKA's conformance suite. */
public class LazyBlendTest extends AbstractClassifierTest {
  public LazyBlendTest(String name) {
    super(name);
  }

  @Override
  public Classifier getClassifier() {
    return new LazyBlend();
  }
}
