package lazymeta.local;

import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/** A placeholder in an explanation, for a local model that is not a WEKA classifier. */
public final class FixedAnswer extends AbstractClassifier {
  private static final long serialVersionUID = 1L;

  private final double[] distribution;
  private final String text;

  /** Gives this distribution for any row, and describes itself by the text. */
  public FixedAnswer(double[] distribution, String text) {
    this.distribution = distribution.clone();
    this.text = text;
  }

  @Override
  public void buildClassifier(Instances data) {
    throw new UnsupportedOperationException(
        "This model stands for one answer, and learns nothing.");
  }

  @Override
  public double[] distributionForInstance(Instance query) {
    return distribution.clone();
  }

  @Override
  public String toString() {
    return text;
  }
}
