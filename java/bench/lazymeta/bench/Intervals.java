package lazymeta.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import weka.classifiers.meta.LazyBlend;
import weka.classifiers.trees.RandomForest;
import weka.core.Instance;
import weka.core.Instances;

/**
 * LazyBlend's 90 % intervals beside those of a split-conformal RandomForest, on {@link Holdout}'s
 * folds.
 */
final class Intervals {
  static final String TITLE = "Intervals";

  private static final double CONFIDENCE = 0.9;

  private Intervals() {}

  static void print(List<Instances> sets, boolean shuffle) throws Exception {
    System.out.printf(
        "%n%s at 90 %%: percent covered, and width over the forest's%n%n%-18s%10s%10s%10s%n",
        TITLE, "", "Forest", "LazyBlend", "Width");
    double[] means = new double[3];
    for (Instances data : sets) {
      double[] figures = measure(data, shuffle);
      print(data.relationName(), figures);
      Arrays.setAll(means, column -> means[column] + figures[column] / sets.size());
    }
    print("Mean", means);
  }

  private static void print(String name, double[] figures) {
    System.out.printf(
        Locale.ROOT, "%-18s%10.1f%10.1f%10.3f%n", name, figures[0], figures[1], figures[2]);
  }

  private static double[] measure(Instances data, boolean shuffle) throws Exception {
    double[] covered = new double[2];
    double[] width = new double[2];
    int tested = 0;
    for (Instances[] fold : Holdout.folds(data, shuffle)) {
      LazyBlend blend = new LazyBlend();
      blend.buildClassifier(fold[0]);
      RandomForest forest = new RandomForest();
      double reach = calibrate(forest, fold[0]);
      for (Instance row : fold[1]) {
        double centre = forest.classifyInstance(row);
        double[][] intervals = {
          {centre - reach, centre + reach}, blend.predictIntervals(row, CONFIDENCE)[0]
        };
        for (int side = 0; side < 2; side++) {
          covered[side] +=
              intervals[side][0] <= row.classValue() && row.classValue() <= intervals[side][1]
                  ? 100
                  : 0;
          width[side] += intervals[side][1] - intervals[side][0];
        }
        tested++;
      }
    }
    return new double[] {covered[0] / tested, covered[1] / tested, width[1] / width[0]};
  }

  /** Trains on three quarters of the rows, and returns the miss that the others allow. */
  private static double calibrate(RandomForest forest, Instances given) throws Exception {
    Instances rows = new Instances(given);
    rows.randomize(new Random(1));
    double[] residuals = new double[rows.size() / 4];
    forest.buildClassifier(new Instances(rows, residuals.length, rows.size() - residuals.length));
    for (int row = 0; row < residuals.length; row++) {
      residuals[row] =
          Math.abs(forest.classifyInstance(rows.get(row)) - rows.get(row).classValue());
    }
    Arrays.sort(residuals);
    int rank = (int) Math.ceil((residuals.length + 1) * CONFIDENCE);
    return rank > residuals.length ? Double.POSITIVE_INFINITY : residuals[rank - 1];
  }
}
