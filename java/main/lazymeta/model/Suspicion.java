package lazymeta.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import lazymeta.data.RowKey;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** How strongly other rows contradict each row's class, by LazyBlend in cross-validation. */
public final class Suspicion {
  /**
   * Above this, another label is likelier than the row's, or its number is outside its interval.
   */
  public static final double CONTRADICTED = 0.5;

  private static final int FOLDS = 5;
  private static final double CONFIDENCE = 0.99;

  private Suspicion() {}

  /** From 0 to 1 for each row, and NaN where it has no class. */
  public static double[] of(Instances data, int seed) throws Exception {
    // Copies share a fold, so that none vouches for another.
    Map<RowKey, Integer> foldOf = new HashMap<>();
    List<Instance> shuffled = new ArrayList<>(data);
    Collections.shuffle(shuffled, new Random(seed));
    shuffled.forEach(row -> foldOf.putIfAbsent(new RowKey(row), foldOf.size() % FOLDS));
    int[] folds = data.stream().mapToInt(row -> foldOf.get(new RowKey(row))).toArray();
    double[] suspicion = new double[data.size()];
    for (int fold = 0; fold < FOLDS; fold++) {
      Instances others = new Instances(data);
      int current = fold;
      int[] judged =
          IntStream.range(0, folds.length).filter(row -> folds[row] == current).toArray();
      Arrays.stream(judged).forEach(row -> others.get(row).setWeight(0));
      LazyBlend blend = new LazyBlend();
      blend.setSeed(seed);
      blend.buildClassifier(others);
      for (int row : judged) {
        suspicion[row] = data.get(row).classIsMissing() ? Double.NaN : of(data.get(row), blend);
      }
    }
    return suspicion;
  }

  private static double of(Instance row, LazyBlend blend) throws Exception {
    if (row.classAttribute().isNumeric()) {
      double[] ends =
          blend
              .predictIntervals(row, Math.min(CONFIDENCE, 1 - 2.0 / (row.dataset().size() + 2)))[0];
      double miss = Math.abs(row.classValue() - (ends[0] + ends[1]) / 2);
      return miss > 0 ? miss / (miss + (ends[1] - ends[0]) / 2) : 0;
    }
    double[] distribution = blend.distributionForInstance(row);
    double own = distribution[(int) row.classValue()];
    distribution[(int) row.classValue()] = 0;
    return (1 + distribution[Utils.maxIndex(distribution)] - own) / 2;
  }
}
