package lazymeta.bench;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instance;
import weka.core.Instances;

/** LazyBlend on large data: beside RandomForest, and as each size of the data grows tenfold. */
final class BlendSpeed {
  private static final int ROWS = 100_000;
  private static final int SINGLE_QUERIES = 1000;

  private BlendSpeed() {}

  static void besideRandomForest() throws Exception {
    Ratios ratios =
        new Ratios(
            "100,000 rows and queries of 30 mixed attributes: LazyBlend beside RandomForest", "s");
    for (int labels : new int[] {3, 0}) {
      Instances training = Data.mixed(ROWS, 30, labels, 1);
      Instances queries = Data.mixed(ROWS, 30, labels, 2);
      // With -num-slots 0, WEKA 3.8.7's forest builds on all cores and then fails in a batch.
      AbstractClassifier forest =
          Data.scheme(
              ".trees.RandomForest -num-slots " + Runtime.getRuntime().availableProcessors());
      AbstractClassifier blend = Data.scheme("LazyBlend");
      double peer = Stopwatch.buildAndPredict(forest, training, queries);
      double ours = Stopwatch.buildAndPredict(blend, training, queries);
      double single =
          Stopwatch.median(() -> {
            for (Instance query : queries.subList(0, SINGLE_QUERIES)) {
              blend.distributionForInstance(query);
            }
          });
      ratios.add(
          labels > 0 ? "nominal class" : "numeric class",
          peer,
          ours,
          String.format(Locale.ROOT, "one query alone: %.2f ms", 1e3 * single / SINGLE_QUERIES));
    }
  }

  static void growth() throws Exception {
    System.out.printf(
        "%nLazyBlend's build and batch as one size grows tenfold%n%-36s%10s%8s%n",
        "", "s", "ratio");
    Map<String, int[]> sizes = new LinkedHashMap<>();
    sizes.put("10,000 rows and queries, 30 x 3", new int[] {10_000, 30, 3, 10_000});
    sizes.put("100,000 rows", new int[] {100_000, 30, 3, 10_000});
    sizes.put("300 attributes", new int[] {10_000, 300, 3, 10_000});
    sizes.put("30 labels", new int[] {10_000, 30, 30, 10_000});
    sizes.put("100,000 queries", new int[] {10_000, 30, 3, 100_000});
    double first = 0;
    for (Map.Entry<String, int[]> entry : sizes.entrySet()) {
      int[] size = entry.getValue();
      Instances training = Data.mixed(size[0], size[1], size[2], 1);
      Instances queries = Data.mixed(size[3], size[1], size[2], 2);
      AbstractClassifier blend = Data.scheme("LazyBlend");
      double own = Stopwatch.median(() -> Stopwatch.buildAndPredict(blend, training, queries));
      first = first == 0 ? own : first;
      System.out.printf(Locale.ROOT, "%-36s%10.2f%7.1fx%n", entry.getKey(), own, own / first);
    }
    updates();
  }

  /** The rows grow by less than half, so no refit is due. */
  private static void updates() throws Exception {
    Instances later = Data.mixed(400, 9, 3, 2);
    for (int rows : new int[] {1000, 8000, 64_000}) {
      LazyBlend blend = new LazyBlend();
      blend.buildClassifier(Data.mixed(rows, 9, 3, 1));
      long start = System.nanoTime();
      for (Instance row : later) {
        blend.distributionForInstance(row);
        blend.updateClassifier(row);
      }
      double millis = (System.nanoTime() - start) / 1e6 / later.size();
      System.out.printf(
          Locale.ROOT, "A prediction and an update at %,d rows: %.2f ms%n", rows, millis);
    }
  }
}
