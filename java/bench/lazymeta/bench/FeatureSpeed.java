package lazymeta.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.UpdateableClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializedObject;

/** Each way of calling each scheme, on data of many shapes. It has no peer: it looks for cliffs. */
final class FeatureSpeed {
  private static final int ROWS = 50_000;
  private static final int QUERIES = 200;
  private static final String BAYES = " -W .bayes.NaiveBayes";

  private FeatureSpeed() {}

  private static Instances reshaped(int attributes, Consumer<Instance> change) {
    Instances data = Data.uniform(ROWS, attributes, 1);
    data.forEach(change);
    return data;
  }

  private static Map<String, Instances> shapes() {
    Random random = new Random(1);
    Map<String, Instances> shapes = new LinkedHashMap<>();
    shapes.put("small", Data.uniform(500, 8, 1));
    Instances labels = Data.header(10);
    IntStream.range(0, 10)
        .forEach(index -> labels.replaceAttributeAt(Data.nominal("a" + index, 4), index));
    labels.addAll(
        reshaped(
            10,
            row ->
                IntStream.range(0, 10)
                    .forEach(index -> row.setValue(index, (int) (4 * row.value(index))))));
    shapes.put("nominal", labels);
    shapes.put("missing", reshaped(16, row -> random.ints(2, 0, 16).forEach(row::setMissing)));
    shapes.put(
        "clustered",
        reshaped(
            32,
            row -> {
              Random centre = new Random(1_000_003L * random.nextInt(50));
              IntStream.range(0, 32)
                  .forEach(
                      index -> row.setValue(index, centre.nextGaussian() + row.value(index) / 20));
            }));
    Instances few = Data.uniform(100, 8, 1);
    IntStream.range(100, ROWS).forEach(row -> few.add(few.get(random.nextInt(100))));
    shapes.put("duplicated", few);
    Instances sorted = Data.uniform(ROWS, 4, 1);
    sorted.sort(0);
    shapes.put("sorted", sorted);
    shapes.put("sparse", Data.text(5_000, 500, 10, 1));
    shapes.put("million", Data.uniform(1_000_000, 16, 1));
    Instances tied = Data.uniform(1_000_000, 4, 1);
    tied.forEach(row ->
        IntStream.range(0, 4).forEach(index -> row.setValue(index, (int) (3 * row.value(index)))));
    shapes.put("tied", tied);
    return shapes;
  }

  static void print(List<String> files) throws Exception {
    Map<String, Instances> shapes = shapes();
    for (Path file : files.isEmpty() ? List.<Path>of() : Data.files(files)) {
      Instances data = Data.read(file);
      data.randomize(new Random(1));
      shapes.put(data.relationName(), data);
    }
    System.out.printf(
        "%nMilliseconds; the queries are %d, and the first batch builds any index%n", QUERIES);
    System.out.printf(
        "%-11s%-16s%9s%9s%9s%9s%9s%9s%n",
        "", "", "build", "first", "batch", "by row", "updates", "copy");
    Map<String, String> schemes = new LinkedHashMap<>();
    schemes.put("-R auto", "LazyMeta" + BAYES);
    schemes.put("-K 50 -weights", "LazyMeta -K 50 -weights" + BAYES);
    schemes.put("LazyBlend", "LazyBlend");
    schemes.put("IBk -K 10", ".lazy.IBk -K 10 -A weka.core.neighboursearch.NativeNNSearch");
    for (Map.Entry<String, Instances> shape : shapes.entrySet()) {
      for (Map.Entry<String, String> scheme : schemes.entrySet()) {
        System.out.printf("%-11s%-16s", shape.getKey(), scheme.getKey());
        for (double seconds : times(scheme.getValue(), shape.getValue())) {
          System.out.printf(Locale.ROOT, "%9.0f", 1e3 * seconds);
        }
        System.out.println();
      }
    }
  }

  private static double[] times(String scheme, Instances data) throws Exception {
    Instances training = new Instances(data, 0, data.size() - QUERIES);
    Instances queries = new Instances(data, training.size(), QUERIES);
    AbstractClassifier classifier = Data.scheme(scheme);
    return new double[] {
      Stopwatch.once(() -> classifier.buildClassifier(training)),
      Stopwatch.once(() -> classifier.distributionsForInstances(queries)),
      Stopwatch.once(() -> classifier.distributionsForInstances(queries)),
      Stopwatch.once(() -> {
        for (Instance query : queries) {
          classifier.distributionForInstance(query);
        }
      }),
      classifier instanceof UpdateableClassifier
          ? Stopwatch.once(() -> stream(scheme, training))
          : Double.NaN,
      Stopwatch.once(() -> new SerializedObject(classifier).getObject())
    };
  }

  /** Trains as WEKA's command line does, up to the first prediction. */
  private static void stream(String scheme, Instances rows) throws Exception {
    AbstractClassifier classifier = Data.scheme(scheme);
    classifier.buildClassifier(new Instances(rows, 0));
    for (Instance row : rows) {
      ((UpdateableClassifier) classifier).updateClassifier(row);
    }
    classifier.distributionForInstance(rows.get(0));
  }
}
