package weka.classifiers.meta;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import lazymeta.LazyClassifier;
import lazymeta.Options;
import lazymeta.Strategy;
import lazymeta.tuning.BlendStrategy;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.functions.LinearRegression;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instances;
import weka.core.Option;

/**
 * Averages local models from several neighbourhoods of each query, chosen by validation on the
 * training data. It needs no option.
 */
public class LazyBlend extends LazyClassifier {
  private static final long serialVersionUID = 1L;
  private static final int DEFAULT_MEMBERS = 5;

  private int numMembers = DEFAULT_MEMBERS;

  /** Blends five local NaiveBayes models. */
  public LazyBlend() {
    super(new NaiveBayes());
  }

  /** Runs WEKA's usual command line. */
  public static void main(String[] args) {
    runClassifier(new LazyBlend(), args);
  }

  public String globalInfo() {
    return "Trains the base learner on several neighbourhoods of each query and averages the"
        + " predictions. The neighbourhoods differ in size, and in whether distance heeds each"
        + " attribute's relevance to the class. Validation on the training data picks those that"
        + " do best together. For a numeric class, LinearRegression stands in for"
        + " NaiveBayes.\n\nIt builds on:\n\n"
        + getTechnicalInformation();
  }

  @Override
  protected String defaultClassifierString() {
    return NaiveBayes.class.getName();
  }

  /** NaiveBayes cannot predict a number, and the defaults should work on any data. */
  @Override
  public Classifier learnerFor(Instances data) {
    return hasDefaultLearner() && data.classAttribute().isNumeric()
        ? new LinearRegression()
        : m_Classifier;
  }

  private boolean hasDefaultLearner() {
    return m_Classifier.getClass() == NaiveBayes.class;
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities result = super.getCapabilities();
    if (hasDefaultLearner()) {
      result.enable(Capability.NUMERIC_CLASS);
    }
    return result;
  }

  @Override
  protected Strategy strategy() {
    return new BlendStrategy(numMembers);
  }

  @Override
  protected List<Option> ownOptions() {
    return List.of(Options.describe("M", "number", numMembersTipText() + " (default 5)"));
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    setNumMembers(Options.whole("M", options, DEFAULT_MEMBERS));
    super.setOptions(options);
  }

  @Override
  public String[] getOptions() {
    List<String> options = new ArrayList<>(List.of("-M", Integer.toString(numMembers)));
    Collections.addAll(options, super.getOptions());
    return options.toArray(new String[0]);
  }

  public String numMembersTipText() {
    return "How many neighbourhoods are averaged, of at most 11. Fewer predict faster.";
  }

  public int getNumMembers() {
    return numMembers;
  }

  public void setNumMembers(int numMembers) {
    if (numMembers < 1) {
      throw Options.refusal("M", "1 or more", numMembers);
    }
    this.numMembers = numMembers;
  }
}
