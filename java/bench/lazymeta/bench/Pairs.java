package lazymeta.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instance;
import weka.core.Instances;

/**
 * LazyBlend beside the boosters, on tables that come as x.train.arff and x.test.arff. The boosters
 * get dates as numbers, and no text. RandomForest is left out, since thousands of labels defeat it.
 */
final class Pairs {
  static final String TITLE = "Pairs of files";
  private static final String TRAINING = ".train.arff";
  private static final String TEST = ".test.arff";

  private Pairs() {}

  static boolean isPart(Path file) {
    return file.toString().contains(TRAINING) || file.toString().contains(TEST);
  }

  static boolean isTraining(Path file) {
    return file.toString().contains(TRAINING);
  }

  static Path testOf(Path training) {
    return Path.of(training.toString().replace(TRAINING, TEST));
  }

  static void print(List<Path> files, int seeds) throws Exception {
    System.out.printf(
        "%n%s: squared error over CatBoost's, then seconds to build and predict%n%n", TITLE);
    String names = String.format("%10s%10s%10s", "LightGBM", "CatBoost", "LazyBlend");
    System.out.printf("%-18s%12s%s  %s%n", "", "CatBoost's", names, names);
    List<double[]> losses = new ArrayList<>();
    List<double[]> seconds = new ArrayList<>();
    List<String> coverage = new ArrayList<>();
    try (Boosters boosters = new Boosters()) {
      for (Path file : files) {
        if (isTraining(file)) {
          Instances training = Data.read(file);
          Instances test = Data.read(testOf(file));
          String name = training.relationName().replace(".train", "");
          double[][] boosted = boosters.run(withoutText(training), withoutText(test));
          double[] loss = {
            Holdout.squaredError(boosted[0], test), Holdout.squaredError(boosted[1], test), 0
          };
          double[] time = {boosted[0][0], boosted[1][0], 0};
          double covered = 0;
          for (int seed = 1; seed <= seeds; seed++) {
            LazyBlend blend = (LazyBlend) Data.scheme("LazyBlend -S " + seed);
            double[] run = Holdout.once(blend, training, test);
            loss[2] += Holdout.squaredError(run, test) / seeds;
            time[2] += run[0] / seeds;
            covered += test.classAttribute().isNumeric() ? percentCovered(blend, test) / seeds : 0;
          }
          losses.add(Arrays.stream(loss).map(each -> each / loss[1]).toArray());
          seconds.add(time);
          Holdout.print(
              name,
              String.format(Locale.ROOT, "%.5g", loss[1] / test.size()),
              losses.getLast(),
              time);
          if (covered > 0) {
            coverage.add(String.format(Locale.ROOT, "%.1f %% of %s", covered, name));
          }
        }
      }
    }
    Holdout.summarise(losses, seconds);
    System.out.println("LazyBlend's 90 % intervals cover " + String.join(", ", coverage) + ".");
  }

  static Instances withoutText(Instances data) {
    Instances copy = new Instances(data);
    copy.deleteStringAttributes();
    return copy;
  }

  private static double percentCovered(LazyBlend blend, Instances test) throws Exception {
    int covered = 0;
    for (Instance row : test) {
      double[] ends = blend.predictIntervals(row, 0.9)[0];
      covered += ends[0] <= row.classValue() && row.classValue() <= ends[1] ? 1 : 0;
    }
    return 100.0 * covered / test.size();
  }
}
