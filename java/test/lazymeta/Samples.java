package lazymeta;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Random;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import weka.classifiers.AbstractClassifier;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Small data, and the steps that most tests share. */
public final class Samples {
  public static final String BAYES = " -W .bayes.NaiveBayes";
  public static final String NATIVE_IBK = ".lazy.IBk -A weka.core.neighboursearch.NativeNNSearch";

  private Samples() {}

  /** One scheme for each way of choosing a neighbourhood. */
  static Stream<String> lazySchemes() {
    return Stream.of(
        "LazyMeta",
        "LazyMeta -R 0.3" + BAYES,
        "LazyMeta -K 7 -weights -kernel tricube",
        "LazyMeta -K auto -space smooth" + BAYES,
        "LazyBlend");
  }

  /** Everything in the package that learns from data. */
  static Stream<String> allSchemes() {
    return Stream.concat(lazySchemes(), Stream.of(NATIVE_IBK));
  }

  /** Rows of values, each ending in its class of 0, 1 or 2. */
  public static Instances of(double[]... rows) {
    Instances data = Data.header(rows[0].length - 1);
    for (double[] values : rows) {
      data.add(new DenseInstance(1, values));
    }
    return data;
  }

  /** Grids, duplicates, labels, gaps, a constant and an empty column, and the class anywhere. */
  public static Instances awkward(int rows, long seed, boolean numericClass) {
    Random random = new Random(seed);
    int classIndex = random.nextInt(7);
    ArrayList<Attribute> attributes = new ArrayList<>();
    Stream.of("free", "grid", "constant", "empty", "rare")
        .map(Attribute::new)
        .forEach(attributes::add);
    attributes.add(Data.nominal("label", 4));
    attributes.add(classIndex, numericClass ? new Attribute("class") : Data.nominal("class", 3));
    Instances data = new Instances("awkward", attributes, rows);
    data.setClassIndex(classIndex);
    double gaps = seed % 2 == 0 ? 0.08 : 0;
    while (data.size() < rows) {
      double free = random.nextGaussian();
      double rare = random.nextInt(5) == 0 ? 1 + random.nextInt(3) : 0;
      double[] given = {free, random.nextInt(4), 3, Double.NaN, rare, random.nextInt(4)};
      double[] values = new double[7];
      for (int index = 0; index < given.length; index++) {
        values[index < classIndex ? index : index + 1] =
            random.nextDouble() < gaps ? Double.NaN : given[index];
      }
      values[classIndex] = (int) (Math.abs(2 * free) + given[1] / 3 + random.nextDouble() / 2) % 3;
      boolean duplicate = !data.isEmpty() && random.nextInt(8) == 0;
      data.add(duplicate ? data.get(random.nextInt(data.size())) : new DenseInstance(1, values));
    }
    return data;
  }

  /** The same rows as {@link SparseInstance}s. */
  public static Instances sparse(Instances data) {
    Instances sparse = new Instances(data, data.size());
    data.forEach(row -> sparse.add(new SparseInstance(row)));
    return sparse;
  }

  /** The scheme, built on the data. */
  public static AbstractClassifier built(String scheme, Instances data) throws Exception {
    AbstractClassifier classifier = Data.scheme(scheme);
    classifier.buildClassifier(data);
    return classifier;
  }

  /** The predictions of one query after another. */
  public static double[][] rowByRow(AbstractClassifier classifier, Instances queries)
      throws Exception {
    ArrayList<double[]> distributions = new ArrayList<>();
    for (Instance query : queries) {
      distributions.add(classifier.distributionForInstance(query));
    }
    return distributions.toArray(new double[0][]);
  }

  /** Asserts that two sets of predictions agree within a tolerance. */
  public static void assertClose(double[][] expected, double[][] actual, double tolerance) {
    assertEquals(expected.length, actual.length);
    for (int row = 0; row < expected.length; row++) {
      assertArrayEquals(expected[row], actual[row], tolerance, "query " + row);
    }
  }
}
