package lazymeta.study;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import lazymeta.model.Wrappers;
import lazymeta.report.PlainText;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.meta.LazyMeta;
import weka.core.AdditionalMeasureProducer;
import weka.core.Instances;

/** Scores schemes on one training set and its test rows, on the caller's thread. */
final class Fold {
  private final StudyData set;
  private final String name;
  private final Instances training;
  private final Instances test;
  private final Reporter reporter;

  Fold(StudyData set, Splits.Split split, Reporter reporter) {
    this.set = set;
    name = split.name;
    training = split.training;
    test = split.test;
    this.reporter = reporter;
  }

  /**
   * The statistics of each scheme. Any LazyMetas among them must differ only in extent and base
   * learner.
   */
  Map<Classifier, Map<Statistic, Double>> score(Collection<Classifier> schemes) throws Exception {
    Map<Classifier, Map<Statistic, Double>> scores = new LinkedHashMap<>();
    try (SharedSearch shared = new SharedSearch(training, reporter)) {
      for (Classifier scheme : schemes) {
        if (scheme.getClass() == LazyMeta.class) {
          shared.add((LazyMeta) scheme);
        } else {
          scores.put(scheme, unlessItFails(scheme));
        }
      }
      for (SharedSearch.Entry entry : shared.answer(test)) {
        Evaluation evaluation = new Evaluation(training);
        for (int row = 0; row < test.size(); row++) {
          evaluation.evaluateModelOnceAndRecordPrediction(entry.distribution(row), test.get(row));
        }
        Map<Statistic, Double> statistics = Statistic.of(evaluation, training);
        statistics.putAll(entry.measures());
        scores.put(entry.scheme(), statistics);
      }
    }
    return scores;
  }

  /** Scores a scheme on its own. If it fails, the exception says which and where. */
  Map<Statistic, Double> scoreWhole(Classifier scheme) throws Exception {
    try {
      return alone(scheme);
    } catch (Exception e) {
      Workers.rethrowIfStop(e);
      throw new IllegalArgumentException(
          String.format(
              "%s: %s fails in %s: %s",
              training.relationName(), scheme.getClass().getSimpleName(), name, PlainText.cause(e)),
          e);
    }
  }

  private Map<Statistic, Double> alone(Classifier scheme) throws Exception {
    Instances seen = set.seenBy(scheme, training);
    Evaluation evaluation = new Evaluation(seen);
    Classifier model = Wrappers.build(scheme, seen, reporter.log());
    evaluation.evaluateModel(model, set.seenBy(scheme, test));
    Map<Statistic, Double> statistics = Statistic.of(evaluation, training);
    if (Wrappers.innermost(model) instanceof LazyMeta lazy) {
      AdditionalMeasureProducer built = lazy;
      statistics.putAll(
          Statistic.among(Collections.list(built.enumerateMeasures()), built::getMeasure));
    }
    return statistics;
  }

  /**
   * If the scheme fails, as NaiveBayes does on dates, the fold gets no statistics and the study
   * continues.
   */
  private Map<Statistic, Double> unlessItFails(Classifier scheme) throws Exception {
    try {
      return alone(scheme);
    } catch (Exception e) {
      Workers.rethrowIfStop(e);
      String learner = Wrappers.innermost(scheme).getClass().getSimpleName();
      reporter.once(
          training.relationName() + learner,
          () ->
              PlainText.line(
                      learner
                          + " fails on a fold of "
                          + training.relationName()
                          + ", which is left out of its score. ")
                  + PlainText.cause(e));
      return Map.of();
    }
  }
}
