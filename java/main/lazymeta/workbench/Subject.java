package lazymeta.workbench;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lazymeta.LazyClassifier;
import lazymeta.core.QueryRows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Explanation;
import lazymeta.engine.Policy;
import lazymeta.model.Assessments;
import lazymeta.model.Explainable;
import lazymeta.model.SearchModel;
import lazymeta.model.Wrappers;
import lazymeta.work.Reporter;
import weka.classifiers.Classifier;
import weka.classifiers.meta.CostSensitiveClassifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.misc.InputMappedClassifier;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.SupervisedFilter;

/** A built classifier that the tools can explain, seen through any wrappers around it. */
public final class Subject {
  private final List<Classifier> wrappers;
  private final Classifier inner;
  private final Explainable model;
  private final Reporter reporter;
  private volatile Assessments assessments;
  private volatile CrossValidated crossValidated;

  /** {@code training} is the data that it was built on, or null if that is not available. */
  Subject(Classifier built, Instances training, Reporter reporter) throws Exception {
    this.reporter = reporter;
    wrappers = Wrappers.of(built);
    inner = Wrappers.innermost(built);
    model =
        inner instanceof LazyClassifier lazy
            ? lazy.model()
            : SearchModel.of(inner, wrappers.isEmpty() ? training : null);
    model.prepare(reporter);
  }

  /** Whether a scheme, inside any wrappers, has cases to show. */
  public static boolean takes(Classifier scheme) {
    Classifier inner = Wrappers.innermost(scheme);
    return inner instanceof LazyClassifier || SearchModel.takes(inner);
  }

  /**
   * Throws unless the object is a scheme that can be explained. {@code source} names it in the
   * message.
   */
  public static Classifier check(Object scheme, String source) {
    if (scheme instanceof Classifier classifier && takes(classifier)) {
      return classifier;
    }
    Object inner =
        scheme instanceof Classifier classifier ? Wrappers.innermost(classifier) : scheme;
    throw new IllegalArgumentException(
        source
            + " must give a LazyMeta or LazyBlend, or IBk or LWL, not "
            + inner.getClass().getName()
            + ".");
  }

  /** The innermost model. */
  public Explainable model() {
    return model;
  }

  /** The training rows of the innermost scheme. */
  public TrainingSet training() {
    return model.training();
  }

  /** A row after the wrappers' filters and mappings, as the innermost scheme gets it. */
  public Instance inward(Instance given) throws Exception {
    return passed(given)
        .orElseThrow(() ->
            new IllegalArgumentException(
                "The scheme's filter removes a row that is to be predicted."));
  }

  /** The same, or nothing if a filter removes it. */
  synchronized Optional<Instance> passed(Instance given) throws Exception {
    Instance row = given;
    for (Classifier wrapper : wrappers) {
      if (wrapper instanceof InputMappedClassifier mapped) {
        row = mapped.constructMappedInstance(row);
      } else if (wrapper instanceof FilteredClassifier filtered) {
        Filter filter = filtered.getFilter();
        filter.input(row);
        filter.batchFinished();
        row = filter.output();
        if (row == null) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(training().schema().onOwnClock(row));
  }

  /**
   * The class value that a threshold, or else the outermost scheme, picks for a row that has passed
   * {@link #inward}.
   */
  public double decision(Instance row, double[] distribution, Policy policy) throws Exception {
    if (training().rows().classAttribute().isNumeric()) {
      return distribution[0];
    }
    if (policy.hasThreshold()) {
      return policy.cut(distribution);
    }
    for (Classifier wrapper : wrappers) {
      if (wrapper instanceof CostSensitiveClassifier costed && costed.getMinimizeExpectedCost()) {
        return Utils.minIndex(costed.getCostMatrix().expectedCosts(distribution, row));
      }
    }
    return Utils.sum(distribution) > 0 ? Utils.maxIndex(distribution) : Utils.missingValue();
  }

  public Explanation explain(QueryRows row) throws Exception {
    return model.explain(row, reporter);
  }

  /**
   * What assesses its answers under a policy. The last one is kept, since it ranks the attributes.
   */
  public Assessments assessments(Policy policy) throws Exception {
    Assessments last = assessments;
    Assessments own = last != null && last.policy == policy ? last : new Assessments(model, policy);
    assessments = own;
    return own;
  }

  /** The class that it predicts. */
  public Attribute target() {
    return training().schema().header().classAttribute();
  }

  /** It is worked out once. */
  CrossValidated crossValidated() throws Exception {
    if (crossValidated == null) {
      crossValidated = new CrossValidated(model, inner);
    }
    return crossValidated;
  }

  /**
   * Whether a filter has learned from the classes of all rows, which flatters any score on them.
   */
  public boolean hasSupervisedFilter() {
    return wrappers.stream()
        .anyMatch(wrapper ->
            wrapper instanceof FilteredClassifier filtered
                && filtered.getFilter() instanceof SupervisedFilter);
  }

  /** The scheme's name, with those of its wrappers. */
  @Override
  public String toString() {
    return inner.getClass().getSimpleName()
        + wrappers.stream()
            .map(wrapper -> " in " + wrapper.getClass().getSimpleName())
            .collect(Collectors.joining());
  }
}
