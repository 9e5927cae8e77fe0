package lazymeta.study;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weka.classifiers.Classifier;
import weka.experiment.PairedStats;
import weka.experiment.PairedStatsCorrected;
import weka.experiment.Stats;

/** One scheme's statistics on one data set, fold after fold. A fold may lack any of them. */
public final class Results {
  /** The level of the t-test. */
  static final double SIGNIFICANCE = 0.05;

  private final Classifier scheme;
  private final List<Map<Statistic, Double>> folds;

  Results(Classifier scheme, List<Map<Statistic, Double>> folds) {
    this.scheme = scheme;
    this.folds = folds;
  }

  Classifier scheme() {
    return scheme;
  }

  /** One fold's statistic, or NaN if the fold lacks it. */
  double value(int fold, Statistic statistic) {
    return folds.get(fold).getOrDefault(statistic, Double.NaN);
  }

  int size() {
    return folds.size();
  }

  private IntStream foldsWith(Statistic statistic) {
    return IntStream.range(0, size()).filter(fold -> !Double.isNaN(value(fold, statistic)));
  }

  double sum(Statistic statistic) {
    return foldsWith(statistic).mapToDouble(fold -> value(fold, statistic)).sum();
  }

  /** The mean over the folds, as the Experimenter gives it. */
  public double mean(Criterion criterion) {
    return statistics(criterion).mean;
  }

  double deviation(Criterion criterion) {
    return statistics(criterion).stdDev;
  }

  /** The standard error of the mean, with the t-test's correction for overlapping training sets. */
  double standardError(Criterion criterion) {
    Stats stats = statistics(criterion);
    return stats.stdDev * Math.sqrt(1 / stats.count + testsPerTrainingRow());
  }

  private Stats statistics(Criterion criterion) {
    Stats stats = new Stats();
    foldsWith(criterion.statistic()).forEach(fold -> stats.add(value(fold, criterion.statistic())));
    stats.calculateDerived();
    return stats;
  }

  private double testsPerTrainingRow() {
    return sum(Statistic.TEST_ROWS) / sum(Statistic.TRAINING_ROWS);
  }

  /** Over all test rows together, as WEKA's Explorer gives it. An AUC is the mean of the folds'. */
  double pooled(Statistic statistic) {
    double power = statistic == Statistic.RMSE ? 2 : 1;
    double sum =
        foldsWith(statistic)
            .mapToDouble(
                fold -> value(fold, Statistic.TEST_ROWS) * Math.pow(value(fold, statistic), power))
            .sum();
    return Math.pow(
        sum / foldsWith(statistic).mapToDouble(fold -> value(fold, Statistic.TEST_ROWS)).sum(),
        1 / power);
  }

  /**
   * The Experimenter's mark by its corrected paired t-test: "v" where the score is significantly
   * higher than the baseline's, "*" where it is lower, and else nothing.
   */
  public String markAgainst(Results baseline, Criterion criterion) {
    Statistic statistic = criterion.statistic();
    PairedStats test = new PairedStatsCorrected(SIGNIFICANCE, baseline.testsPerTrainingRow());
    foldsWith(statistic)
        .filter(fold -> !Double.isNaN(baseline.value(fold, statistic)))
        .forEach(fold -> test.add(value(fold, statistic), baseline.value(fold, statistic)));
    if (test.count < 2) {
      return "";
    }
    test.calculateDerived();
    return test.differencesSignificance > 0 ? "v" : test.differencesSignificance < 0 ? "*" : "";
  }
}
