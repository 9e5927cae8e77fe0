package lazymeta.tuning;

import java.util.List;
import java.util.Locale;
import weka.core.Instance;
import weka.core.Utils;

/** One candidate's loss on each validation row that it has seen. */
final class Losses {
  static final String TITLE = "Validation on training rows, each left out in turn:\n\n";

  /** The rest is half the Brier score, which separates candidates with equal errors. */
  private static final double SHARE_OF_ERRORS = 0.75;

  private final List<Instance> rows;
  private final double[] losses;
  private int count;
  private double weight;
  private double sum;
  private double wrong;

  Losses(List<Instance> rows) {
    this.rows = rows;
    losses = new double[rows.size()];
  }

  /** Scores the prediction for the next row. */
  void add(double[] distribution) {
    Instance row = rows.get(count);
    double loss = squaredError(distribution, row);
    if (row.classAttribute().isNominal()) {
      double error = Utils.maxIndex(distribution) == (int) row.classValue() ? 0 : 1;
      wrong += row.weight() * error;
      loss = SHARE_OF_ERRORS * error + (1 - SHARE_OF_ERRORS) * loss / 2;
    }
    losses[count++] = loss;
    weight += row.weight();
    sum += row.weight() * loss;
  }

  /** The Brier score, or the squared error of a number. */
  static double squaredError(double[] distribution, Instance row) {
    boolean nominal = row.classAttribute().isNominal();
    double total = 0;
    for (int label = 0; label < distribution.length; label++) {
      double truth = !nominal ? row.classValue() : label == (int) row.classValue() ? 1 : 0;
      total += (distribution[label] - truth) * (distribution[label] - truth);
    }
    return total;
  }

  double mean() {
    return sum / weight;
  }

  /** By how many standard errors this beats another on the same rows; negative if it loses. */
  double leadOver(Losses other) {
    double lead = other.mean() - mean();
    double variance = 0;
    for (int index = 0; index < count; index++) {
      double deviation = (other.losses[index] - losses[index] - lead) * rows.get(index).weight();
      variance += deviation * deviation / (weight * weight);
    }
    // A steady but negligible lead is no evidence.
    boolean nominal = rows.get(0).classAttribute().isNominal();
    double least = 3e-5 * (nominal ? 1 : other.mean());
    return lead == 0 ? 0 : lead / Math.max(least, Math.sqrt(variance * count / (count - 1)));
  }

  static String heading(List<Instance> rows) {
    return rows.get(0).classAttribute().isNominal()
        ? "  Rows  % correct     Loss"
        : "  Rows         RMSE";
  }

  @Override
  public String toString() {
    return rows.get(0).classAttribute().isNominal()
        ? String.format(Locale.ROOT, "%6d %10.1f %8.4f", count, 100 * (1 - wrong / weight), mean())
        : String.format(Locale.ROOT, "%6d %12.5g", count, Math.sqrt(mean()));
  }
}
