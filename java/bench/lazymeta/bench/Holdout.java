package lazymeta.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * LazyBlend beside the tree ensembles, by squared error and by time. Row i is a test row of the
 * fold i mod 3. Small tables use all three folds, and the others the first.
 */
final class Holdout {
  static final String TITLE = "Held-out loss and time";

  private static final int SMALL = 1500;
  private static final List<String> NAMES = List.of("Forest", "LightGBM", "CatBoost", "LazyBlend");
  private static final int FOREST = 0;
  private static final int CATBOOST = 2;
  private static final int BLEND = 3;

  private final boolean shuffle;
  private final int seeds;
  private final List<double[]> losses = new ArrayList<>();
  private final List<double[]> seconds = new ArrayList<>();

  Holdout(boolean shuffle, int seeds) {
    this.seeds = seeds;
    this.shuffle = shuffle;
  }

  void print(List<Instances> sets) throws Exception {
    System.out.printf(
        "%n%s: squared error over RandomForest's, then seconds to build and predict%n%n", TITLE);
    String names =
        NAMES.stream().map(name -> String.format("%10s", name)).collect(Collectors.joining());
    System.out.printf("%-18s%12s%s  %s%n", "", "Forest's own", names, names);
    try (Boosters boosters = new Boosters()) {
      for (Instances data : sets) {
        run(data, boosters);
      }
    }
    summarise(losses, seconds);
    System.out.printf(
        Locale.ROOT,
        "LazyBlend is ahead of CatBoost on %d of %d. Its worst loss is %.3f, its longest time %.2f"
            + " s.%n",
        losses.stream().filter(row -> row[BLEND] < row[CATBOOST]).count(),
        losses.size(),
        losses.stream().mapToDouble(row -> row[BLEND]).max().orElse(Double.NaN),
        seconds.stream().mapToDouble(row -> row[BLEND]).max().orElse(Double.NaN));
  }

  /** The training and the test rows of each fold. */
  static List<Instances[]> folds(Instances given, boolean shuffle) {
    Instances data = new Instances(given);
    data.deleteWithMissingClass();
    if (shuffle) {
      data.randomize(new Random(1));
    }
    List<Instances[]> folds = new ArrayList<>();
    for (int fold = 0; fold < (data.size() < SMALL ? 3 : 1); fold++) {
      Instances[] parts = {new Instances(data, 0), new Instances(data, 0)};
      for (int row = 0; row < data.size(); row++) {
        parts[row % 3 == fold ? 1 : 0].add(data.get(row));
      }
      folds.add(parts);
    }
    return folds;
  }

  private void run(Instances data, Boosters boosters) throws Exception {
    List<Instances[]> folds = folds(data, shuffle);
    double[] loss = new double[NAMES.size()];
    double[] time = new double[NAMES.size()];
    int tested = 0;
    for (Instances[] fold : folds) {
      Instances training = fold[0];
      Instances test = fold[1];
      double[][] boosted = boosters.run(training, test);
      double[][] runs = {
        run(".trees.RandomForest", training, test),
        boosted[0],
        boosted[1],
        run("LazyBlend", training, test)
      };
      for (int column = 0; column < runs.length; column++) {
        time[column] += runs[column][0] / folds.size();
        loss[column] += squaredError(runs[column], test) / (column == BLEND ? seeds : 1);
      }
      for (int seed = 2; seed <= seeds; seed++) {
        loss[BLEND] +=
            squaredError(once(Data.scheme("LazyBlend -S " + seed), training, test), test) / seeds;
      }
      tested += test.size();
    }
    losses.add(Arrays.stream(loss).map(each -> each / loss[FOREST]).toArray());
    seconds.add(time);
    print(
        data.relationName(),
        String.format(Locale.ROOT, "%.4g", loss[FOREST] / tested),
        losses.getLast(),
        time);
  }

  /** The seconds of a warm run, and then the distributions. */
  private static double[] run(String scheme, Instances training, Instances test) throws Exception {
    double[][] found = new double[1][];
    double time = Stopwatch.median(() -> found[0] = once(Data.scheme(scheme), training, test));
    found[0][0] = time;
    return found[0];
  }

  /** The same for a single run. */
  static double[] once(AbstractClassifier classifier, Instances training, Instances test)
      throws Exception {
    long start = System.nanoTime();
    classifier.buildClassifier(training);
    double[][] found = classifier.distributionsForInstances(test);
    DoubleStream seconds = DoubleStream.of((System.nanoTime() - start) / 1e9);
    return DoubleStream.concat(seconds, Stream.of(found).flatMapToDouble(Arrays::stream)).toArray();
  }

  /** Summed over the rows, and over the labels of a nominal class. */
  static double squaredError(double[] run, Instances test) {
    double sum = 0;
    int next = 1;
    for (Instance row : test) {
      for (int label = 0; label < test.numClasses(); label++) {
        double truth =
            test.classAttribute().isNumeric()
                ? row.classValue()
                : label == row.classValue() ? 1 : 0;
        sum += Math.pow(run[next++] - truth, 2);
      }
    }
    return sum;
  }

  /** Prints the last rows of a table. */
  static void summarise(List<double[]> losses, List<double[]> seconds) {
    print(
        "Geometric mean",
        "",
        byColumn(losses, Holdout::geometricMean),
        byColumn(seconds, Holdout::geometricMean));
    print("Median", "", byColumn(losses, Holdout::median), byColumn(seconds, Holdout::median));
  }

  static double[] byColumn(List<double[]> rows, ToDoubleFunction<double[]> summary) {
    return IntStream.range(0, rows.get(0).length)
        .mapToObj(column -> rows.stream().mapToDouble(row -> row[column]).toArray())
        .mapToDouble(summary)
        .toArray();
  }

  static double geometricMean(double[] values) {
    return Math.exp(CrossValidation.mean(Arrays.stream(values).map(Math::log).toArray()));
  }

  private static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  static void print(String name, String forest, double[] loss, double[] time) {
    System.out.printf("%-18s%12s%s  %s%n", name, forest, cells(loss), cells(time));
  }

  private static String cells(double[] values) {
    return Arrays.stream(values)
        .mapToObj(value -> String.format(Locale.ROOT, "%10.3f", value))
        .collect(Collectors.joining());
  }
}
