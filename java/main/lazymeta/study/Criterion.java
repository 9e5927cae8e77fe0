package lazymeta.study;

import java.util.Collection;
import lazymeta.report.PlainText;
import weka.core.Instances;

/** The score by which schemes are compared. */
public enum Criterion {
  PERCENT_CORRECT("Percent correct", Statistic.PERCENT_CORRECT),
  AUC("AUC", Statistic.AUC),
  LOG_LOSS("Log loss", Statistic.LOG_LOSS),
  RMSE("RMSE", Statistic.RMSE);

  private final String title;
  private final Statistic statistic;

  Criterion(String title, Statistic statistic) {
    this.title = title;
    this.statistic = statistic;
  }

  /** The default score for these data sets. */
  public static Criterion defaultFor(Collection<Instances> sets) {
    return sets.stream().allMatch(data -> data.classAttribute().isNominal())
        ? PERCENT_CORRECT
        : RMSE;
  }

  /** Refuses data that it cannot score. */
  public void check(Instances data) {
    if (this != RMSE && !data.classAttribute().isNominal()) {
      throw new IllegalArgumentException(
          title
              + " needs a nominal class, and '"
              + data.classAttribute().name()
              + "' is a number. Score it by RMSE.");
    }
  }

  Statistic statistic() {
    return statistic;
  }

  boolean isLoss() {
    return this == LOG_LOSS || this == RMSE;
  }

  /** A score with as many digits as a table shows. */
  String format(double score) {
    return this == RMSE
        ? PlainText.number(score)
        : PlainText.fixed(score, this == PERCENT_CORRECT ? 2 : 4);
  }

  @Override
  public String toString() {
    return title;
  }
}
