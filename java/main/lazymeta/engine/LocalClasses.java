package lazymeta.engine;

import lazymeta.kernel.LocalSet;
import weka.core.Instance;
import weka.core.Instances;

/** What the classes of a local set say without any learner. */
final class LocalClasses {
  /** Each label's share of the weight, or the weighted mean of a numeric class. */
  private final double[] mean;

  private final boolean numeric;
  private double least = Double.POSITIVE_INFINITY;
  private double greatest = Double.NEGATIVE_INFINITY;

  LocalClasses(Instances rows, LocalSet set) {
    numeric = rows.classAttribute().isNumeric();
    mean = new double[rows.numClasses()];
    double total = 0;
    for (int selection = 0; selection < set.selected(); selection++) {
      Instance row = rows.get(set.row(selection));
      double value = row.classValue();
      double weight = row.weight() * set.copies(selection);
      mean[numeric ? 0 : (int) value] += numeric ? weight * value : weight;
      total += weight;
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
    for (int label = 0; label < mean.length; label++) {
      mean[label] /= total;
    }
  }

  boolean agree() {
    return least == greatest;
  }

  double[] mean() {
    return mean;
  }

  /** Tempers a model of few rows, which is too sure of a label and may extrapolate wildly. */
  double[] smooth(double[] distribution, double share) {
    double[] smoothed = new double[mean.length];
    for (int label = 0; label < mean.length; label++) {
      double own =
          numeric ? Math.max(least, Math.min(greatest, distribution[0])) : distribution[label];
      smoothed[label] = (1 - share) * own + share * mean[label];
    }
    return smoothed;
  }
}
