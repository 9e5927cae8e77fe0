package lazymeta.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.core.Instances;
import weka.experiment.PairedStats;
import weka.experiment.PairedStatsCorrected;

/** Repeated 10-fold cross-validation, with the folds of WEKA's Experimenter. */
final class CrossValidation {
  static final int COUNT = 10;

  final List<Instances> training = new ArrayList<>();
  final List<Instances> test = new ArrayList<>();

  CrossValidation(Instances data, int runs) {
    for (int run = 1; run <= runs; run++) {
      Random random = new Random(run);
      Instances shuffled = new Instances(data);
      shuffled.deleteWithMissingClass();
      shuffled.randomize(random);
      if (shuffled.classAttribute().isNominal()) {
        shuffled.stratify(COUNT);
      }
      for (int fold = 0; fold < COUNT; fold++) {
        training.add(shuffled.trainCV(COUNT, fold, random));
        test.add(shuffled.testCV(COUNT, fold));
      }
    }
  }

  /** The distributions by fold and test row, from a fresh copy of the scheme for each fold. */
  double[][][] predict(AbstractClassifier scheme) throws Exception {
    double[][][] distributions = new double[test.size()][][];
    for (int fold = 0; fold < distributions.length; fold++) {
      AbstractClassifier copy = (AbstractClassifier) AbstractClassifier.makeCopy(scheme);
      copy.buildClassifier(training.get(fold));
      distributions[fold] = copy.distributionsForInstances(test.get(fold));
    }
    return distributions;
  }

  /** By WEKA's corrected paired t-test at 5 %: 1 if ours is greater, -1 if smaller, else 0. */
  static int significance(double[] ours, double[] theirs) {
    PairedStats test = new PairedStatsCorrected(0.05, 1.0 / (COUNT - 1));
    test.add(ours, theirs);
    test.calculateDerived();
    return test.differencesSignificance;
  }

  /** The Experimenter's marks for a significant gain and loss. */
  static String mark(int significance) {
    return significance > 0 ? "v" : significance < 0 ? "*" : " ";
  }

  static double mean(double[] values) {
    return Arrays.stream(values).average().orElse(Double.NaN);
  }
}
