package lazymeta.tools;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import lazymeta.LazyClassifier;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation;
import lazymeta.model.Assessor;
import lazymeta.model.Explainable;
import lazymeta.model.SearchModel;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.SingleClassifierEnhancer;
import weka.classifiers.meta.CostSensitiveClassifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.misc.InputMappedClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.SupervisedFilter;
import weka.gui.Logger;

/** A built classifier that the tools can explain, seen through any wrappers around it. */
final class Subject {
  private final List<Classifier> wrappers = new ArrayList<>();
  private final Explainable model;
  private final Reporter reporter;

  /** {@code training} is what it was built on, or null if that is not at hand. */
  Subject(Classifier built, Instances training, Reporter reporter) throws Exception {
    this.reporter = reporter;
    Classifier inner = built;
    for (; isWrapper(inner); inner = ((SingleClassifierEnhancer) inner).getClassifier()) {
      wrappers.add(inner);
    }
    model =
        inner instanceof LazyClassifier
            ? ((LazyClassifier) inner).model()
            : SearchModel.of(inner, wrappers.isEmpty() ? training : null);
    model.prepare(reporter);
  }

  /** Builds a copy of the scheme. Progress goes to the log, or to the terminal if that is null. */
  static Classifier build(Classifier scheme, Instances training, Logger log) throws Exception {
    Classifier copy = AbstractClassifier.makeCopy(scheme);
    if (innermost(copy) instanceof LazyClassifier) {
      ((LazyClassifier) innermost(copy)).setLog(log);
    }
    copy.buildClassifier(training);
    return copy;
  }

  private static boolean isWrapper(Classifier scheme) {
    return List.of(
            FilteredClassifier.class, InputMappedClassifier.class, CostSensitiveClassifier.class)
        .contains(scheme.getClass());
  }

  /** The scheme inside all wrappers. */
  static Classifier innermost(Classifier scheme) {
    return isWrapper(scheme)
        ? innermost(((SingleClassifierEnhancer) scheme).getClassifier())
        : scheme;
  }

  /** Refuses anything that shows no cases. {@code source} tells where it came from. */
  static Classifier check(Object scheme, String source) {
    Object inner = scheme instanceof Classifier ? innermost((Classifier) scheme) : scheme;
    if (inner instanceof LazyClassifier
        || (inner instanceof Classifier && SearchModel.takes((Classifier) inner))) {
      return (Classifier) scheme;
    }
    throw new IllegalArgumentException(
        source
            + " must give a LazyMeta or LazyBlend, or IBk or LWL, not "
            + inner.getClass().getName()
            + ".");
  }

  /** The rows as they reach the innermost scheme. */
  static Instances inputsOf(Classifier scheme, Instances data) throws Exception {
    if (scheme.getClass() == FilteredClassifier.class) {
      Filter filter = Filter.makeCopy(((FilteredClassifier) scheme).getFilter());
      if (filter instanceof SupervisedFilter) {
        throw new IllegalArgumentException(
            "A curve filters the rows once, so "
                + filter.getClass().getSimpleName()
                + " would learn from the classes that are scored. Use an unsupervised filter.");
      }
      filter.setInputFormat(data);
      return inputsOf(
          ((FilteredClassifier) scheme).getClassifier(), Filter.useFilter(data, filter));
    }
    return isWrapper(scheme)
        ? inputsOf(((SingleClassifierEnhancer) scheme).getClassifier(), data)
        : data;
  }

  /** The training rows of the innermost scheme. */
  TrainingSet training() {
    return model.local().training();
  }

  /** A row as it reaches the innermost scheme. */
  Instance inward(Instance given) throws Exception {
    return passed(given)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The scheme's filter removes a row that is to be predicted."));
  }

  /** The same, or nothing if a filter removes it. */
  Optional<Instance> passed(Instance given) throws Exception {
    Instance row = given;
    for (Classifier wrapper : wrappers) {
      if (wrapper instanceof InputMappedClassifier) {
        row = ((InputMappedClassifier) wrapper).constructMappedInstance(row);
      } else if (wrapper instanceof FilteredClassifier) {
        Filter filter = ((FilteredClassifier) wrapper).getFilter();
        filter.input(row);
        filter.batchFinished();
        row = filter.output();
        if (row == null) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(row);
  }

  /** The class value that the outermost scheme picks for a row that has passed {@link #inward}. */
  double decision(Instance row, double[] distribution) throws Exception {
    if (training().rows().classAttribute().isNumeric()) {
      return distribution[0];
    }
    for (Classifier wrapper : wrappers) {
      if (wrapper instanceof CostSensitiveClassifier
          && ((CostSensitiveClassifier) wrapper).getMinimizeExpectedCost()) {
        return Utils.minIndex(
            ((CostSensitiveClassifier) wrapper).getCostMatrix().expectedCosts(distribution, row));
      }
    }
    return Utils.sum(distribution) > 0 ? Utils.maxIndex(distribution) : Utils.missingValue();
  }

  Explanation explain(Instance row) throws Exception {
    return model.explain(row, reporter);
  }

  List<Assessment> assess(
      List<Instance> rows, IntFunction<Collection<String>> unseen, Progress progress)
      throws Exception {
    return new Assessor(model).assess(rows, unseen, progress);
  }
}
