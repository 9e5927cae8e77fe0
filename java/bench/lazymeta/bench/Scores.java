package lazymeta.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weka.core.Instances;
import weka.core.Utils;

/** Cross-validates each scheme on each set once, however many tables show it. */
final class Scores {
  /** A scheme's results on one set. */
  static final class Score {
    /** By fold: percent correct, or the root mean squared error of a numeric class. */
    final double[] byFold;

    /** The mean of -ln p for the true class, with p at least one in a million. */
    final double logLoss;

    /** For one 10-fold cross-validation. */
    final double seconds;

    Score(CrossValidation folds, String scheme, int runs) throws Exception {
      long start = System.nanoTime();
      double[][][] distributions = folds.predict(Data.scheme(scheme));
      seconds = (System.nanoTime() - start) / 1e9 / runs;
      byFold = new double[distributions.length];
      double losses = 0;
      for (int fold = 0; fold < byFold.length; fold++) {
        Instances test = folds.test.get(fold);
        boolean nominal = test.classAttribute().isNominal();
        double sum = 0;
        for (int row = 0; row < test.size(); row++) {
          double[] predicted = distributions[fold][row];
          double truth = test.get(row).classValue();
          if (nominal) {
            sum += Utils.maxIndex(predicted) == truth ? 1 : 0;
            losses -= Math.log(Math.max(1e-6, predicted[(int) truth])) / test.size();
          } else {
            sum += Math.pow(predicted[0] - truth, 2);
          }
        }
        byFold[fold] = nominal ? 100 * sum / test.size() : Math.sqrt(sum / test.size());
      }
      logLoss = losses / byFold.length;
    }
  }

  private final int runs;
  private final Map<List<Object>, Score> known = new HashMap<>();

  Scores(int runs) {
    this.runs = runs;
  }

  Score of(String scheme, int setNumber, Instances data) throws Exception {
    List<Object> key = List.of(scheme, setNumber, data.classAttribute().isNominal());
    if (!known.containsKey(key)) {
      Quiet.run(() -> known.put(key, new Score(new CrossValidation(data, runs), scheme, runs)));
    }
    return known.get(key);
  }

  @Override
  public String toString() {
    return runs + " x " + CrossValidation.COUNT + " cross-validation";
  }
}
