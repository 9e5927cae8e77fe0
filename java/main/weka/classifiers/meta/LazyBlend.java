package weka.classifiers.meta;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.LazyClassifier;
import lazymeta.core.Metric;
import lazymeta.core.QueryRows;
import lazymeta.data.Groups;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Outline;
import lazymeta.engine.Policy;
import lazymeta.model.BlendModel;
import lazymeta.model.Model;
import lazymeta.options.Options;
import weka.classifiers.Classifier;
import weka.classifiers.IntervalEstimator;
import weka.classifiers.rules.ZeroR;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;

/**
 * Answers each query with kernel models of its nearest rows, in several spaces that are learned
 * from the training data. It needs no option.
 */
public class LazyBlend extends LazyClassifier implements IntervalEstimator {
  private static final long serialVersionUID = 1L;

  private int numMembers = BlendModel.MEMBERS;

  /** Blends the core's own local models, and no WEKA learner's. */
  public LazyBlend() {
    super(new ZeroR());
  }

  /** Runs WEKA's usual command line. */
  public static void main(String[] args) {
    runClassifier(new LazyBlend(), args);
  }

  public String globalInfo() {
    return "Learns a few spaces in which near rows have similar classes. For each query it fits a"
        + " kernel ridge regression to the nearest rows in each space, and averages the answers by"
        + " shares that validation on the training data chooses. It takes a nominal or a numeric"
        + " class, and needs no option.\n\nIt builds on:\n\n"
        + getTechnicalInformation();
  }

  @Override
  protected String defaultClassifierString() {
    return ZeroR.class.getName();
  }

  @Override
  public String classifierTipText() {
    return "A learner whose local models join the members, if they help. ZeroR stands for none.";
  }

  /** The base learner, or ZeroR (which means none) if that cannot handle the data. */
  @Override
  public Classifier learnerFor(Instances data) {
    return refusalOf(data).isEmpty() ? m_Classifier : new ZeroR();
  }

  private Optional<String> refusalOf(Instances data) {
    Capabilities ofLearner = super.getCapabilities();
    // A group may be a string, but by now it is gone.
    ofLearner.disable(Capability.STRING_ATTRIBUTES);
    if (m_Classifier.getClass() == ZeroR.class || ofLearner.test(inputsOf(data))) {
      return Optional.empty();
    }
    String cause = ofLearner.getFailReason().getMessage().replace(getClass().getName() + ": ", "");
    return Optional.of(m_Classifier.getClass().getSimpleName() + " is left out. " + cause);
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities result = new Capabilities(this);
    result.disableAll();
    Stream.of(
            Capability.NOMINAL_ATTRIBUTES,
            Capability.NUMERIC_ATTRIBUTES,
            Capability.DATE_ATTRIBUTES,
            Capability.STRING_ATTRIBUTES,
            Capability.MISSING_VALUES,
            Capability.NOMINAL_CLASS,
            Capability.UNARY_CLASS,
            Capability.NUMERIC_CLASS,
            Capability.DATE_CLASS,
            Capability.MISSING_CLASS_VALUES)
        .forEach(result::enable);
    return withOwnRules(result);
  }

  @Override
  protected Model fit(Instances data) throws Exception {
    refusalOf(data).ifPresent(cause -> reporter().once(data.relationName() + cause, () -> cause));
    if (learnerFor(data).getClass() != ZeroR.class) {
      return BlendModel.fit(localLearner(data, Metric.SCALED), numMembers, reporter());
    }
    TrainingSet training = TrainingSet.of(data, false, Groups.find(getGroup(), data));
    return BlendModel.fit(training, numMembers, getSeed(), getNumSlots(), reporter());
  }

  /**
   * False for a numeric class, because WEKA's evaluation asks for intervals only when it goes row
   * by row. {@link #distributionsForInstances} is parallel all the same.
   */
  @Override
  public boolean implementsMoreEfficientBatchPrediction() {
    return !hasModel() || model().training().rows().classAttribute().isNominal();
  }

  /** One conformal interval, which is wider where the answer is expected to be further off. */
  @Override
  public double[][] predictIntervals(Instance query, double confidence) throws Exception {
    // A model of release 0.1.0, or of the class alone, can rule nothing out.
    return new double[][] {
      outline(query, confidence, true)
          .interval()
          .map(ends -> Double.isFinite(ends[1]) ? schema().onClockOf(query, ends) : ends)
          .orElse(new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY})
    };
  }

  /**
   * The indices of the likeliest labels, ascending. They hold the true one for about this share of
   * all rows, and always hold the predicted one.
   */
  public int[] predictLabels(Instance query, double confidence) throws Exception {
    return outline(query, confidence, false)
        .labelSet()
        .map(Arrays::stream)
        .orElse(IntStream.range(0, model().training().rows().numClasses()))
        .sorted()
        .toArray();
  }

  private Outline outline(Instance query, double confidence, boolean numeric) throws Exception {
    Policy policy = new Policy(Policy.NONE, Double.NaN, confidence);
    if (model().training().rows().classAttribute().isNumeric() != numeric) {
      throw new IllegalStateException(
          "A numeric class has predictIntervals, and a nominal one predictLabels.");
    }
    model().prepare(reporter());
    return model().outline(QueryRows.of(query), policy.confidence).get(0);
  }

  @Override
  protected List<Option> ownOptions() {
    return List.of(Options.describe("M", "number", numMembersTipText() + " (default 5)"));
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    setNumMembers(Options.whole("M", options, BlendModel.MEMBERS));
    super.setOptions(options);
  }

  @Override
  public String[] getOptions() {
    List<String> options = new ArrayList<>(List.of("-M", Integer.toString(numMembers)));
    Collections.addAll(options, super.getOptions());
    // ZeroR stands for no learner, and at the end of the scheme's text it would look like one.
    if (options.getLast().equals(defaultClassifierString()) && m_Classifier instanceof ZeroR) {
      options.subList(options.size() - 2, options.size()).clear();
    }
    return options.toArray(new String[0]);
  }

  public String numMembersTipText() {
    return "The most members that are averaged. Fewer predict faster.";
  }

  public int getNumMembers() {
    return numMembers;
  }

  public void setNumMembers(int numMembers) {
    this.numMembers = Options.atLeast(1, "M", numMembers);
  }
}
