package lazymeta.suspicion;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.core.Dataset;
import lazymeta.core.QueryRows;
import lazymeta.data.RowKey;
import lazymeta.engine.Outline;
import lazymeta.model.Model;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** How strongly other rows contradict a row's class, by a LazyBlend that has not seen the row. */
public final class Suspicion {
  /**
   * Above this, another label is likelier than the row's, or its number is outside its interval.
   */
  public static final double CONTRADICTED = 0.5;

  private static final int FOLDS = 5;
  private static final double CONFIDENCE = 0.99;

  private Suspicion() {}

  /** From 0 to 1 for each row, by cross-validation, and NaN where it has no class. */
  public static double[] of(Instances data, int seed) throws Exception {
    // Copies of a row share a fold, so that none is predicted from another.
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
      double[] ofFold =
          against(
              others, Arrays.stream(judged).mapToObj(data::get).collect(Collectors.toList()), seed);
      IntStream.range(0, judged.length).forEach(index -> suspicion[judged[index]] = ofFold[index]);
    }
    return suspicion;
  }

  /** The same for rows that are not among the training rows. */
  public static double[] against(Instances training, List<Instance> rows, int seed)
      throws Exception {
    LazyBlend blend = new LazyBlend();
    blend.setSeed(seed);
    blend.buildClassifier(training);
    double confidence = Math.min(CONFIDENCE, 1 - 2.0 / (training.size() + 2));
    Model model = blend.model();
    double[] suspicion = new double[rows.size()];
    try (Progress progress = new Reporter("LazyBlend").progress("judging classes", rows.size())) {
      Workers.Chunk chunk =
          (from, to) -> {
            List<Outline> outlines =
                model.outline(QueryRows.of(rows.subList(from, to)), confidence);
            IntStream.range(from, to)
                .forEach(row -> suspicion[row] = of(rows.get(row), outlines.get(row - from)));
            progress.rowsDone(to - from);
          };
      model.local().threads().overRows(rows.size(), () -> Dataset.TILE, true, progress, chunk);
    }
    return suspicion;
  }

  private static double of(Instance row, Outline answer) {
    if (row.classIsMissing()) {
      return Double.NaN;
    }
    if (row.classAttribute().isNumeric()) {
      return answer.certainty().map(ends -> beyond(row.classValue(), ends)).orElse(0.0);
    }
    double[] distribution = answer.distribution().clone();
    double own = distribution[(int) row.classValue()];
    distribution[(int) row.classValue()] = 0;
    return (1 + distribution[Utils.maxIndex(distribution)] - own) / 2;
  }

  /**
   * How far a number lies from the middle of its interval: 0 in the middle, one half at either end,
   * and towards 1 beyond.
   */
  private static double beyond(double value, double[] ends) {
    double miss = Math.abs(value - (ends[0] + ends[1]) / 2);
    return miss > 0 ? miss / (miss + (ends[1] - ends[0]) / 2) : 0;
  }
}
