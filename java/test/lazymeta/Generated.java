package lazymeta;

import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import lazymeta.bench.Data;
import weka.classifiers.Evaluation;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Tables whose true rule is known. */
public final class Generated {
  private Generated() {}

  /** Uniform attributes a0, a1 and so on, and a class of so many labels; 0 makes it a number. */
  public static Instances table(
      int rows, int attributes, int labels, long seed, ToDoubleBiFunction<double[], Random> rule) {
    Instances data = Data.header(attributes);
    data.setClassIndex(-1);
    data.replaceAttributeAt(
        labels == 0 ? new Attribute("class") : Data.nominal("class", labels), attributes);
    data.setClassIndex(attributes);
    Random random = new Random(seed);
    for (int row = 0; row < rows; row++) {
      double[] values = random.doubles(attributes + 1).toArray();
      // The rule may also reshape the attributes.
      values[attributes] = rule.applyAsDouble(values, random);
      data.add(new DenseInstance(1, values));
    }
    return data;
  }

  /** A smooth function of the first two values, with noise of 0.3. */
  public static double wave(double[] x, Random random) {
    return 3 * Math.sin(6 * x[0]) + 4 * x[1] * x[1] + 0.3 * random.nextGaussian();
  }

  /** Sparse counts of 60 words a row. Each class has some words that it uses more often. */
  public static Instances documents(int rows, int words, long seed) {
    Random random = new Random(seed);
    Instances data = new Instances(Data.header(words), rows);
    for (int row = 0; row < rows; row++) {
      TreeMap<Integer, Double> counts = new TreeMap<>(Map.of(words, (double) (row % 3)));
      for (int word = 0; word < 60; word++) {
        int common = (int) Math.pow(words, random.nextDouble()) - 1;
        counts.merge(
            random.nextInt(8) == 0 ? 3 * random.nextInt(words / 60) + row % 3 : common,
            1.0,
            Double::sum);
      }
      int[] indices = counts.keySet().stream().mapToInt(index -> index).toArray();
      data.add(
          new SparseInstance(
              1,
              counts.values().stream().mapToDouble(count -> count).toArray(),
              indices,
              words + 1));
    }
    return data;
  }

  /** Percent correct, or the root mean squared error, on the last third of the rows. */
  public static double heldOut(String scheme, Instances data) throws Exception {
    int cut = data.size() * 2 / 3;
    return tested(scheme, new Instances(data, 0, cut), new Instances(data, cut, data.size() - cut));
  }

  /** Percent correct, or the root mean squared error. A prediction of NaN counts against it. */
  public static double tested(String scheme, Instances training, Instances test) throws Exception {
    Evaluation evaluation = new Evaluation(training);
    evaluation.evaluateModel(built(scheme, training), test);
    assertEquals(0, evaluation.unclassified());
    return training.classAttribute().isNominal()
        ? evaluation.pctCorrect()
        : evaluation.rootMeanSquaredError();
  }
}
