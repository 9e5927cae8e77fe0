package lazymeta.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.classifiers.AbstractClassifier;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.Discretize;
import weka.filters.unsupervised.attribute.Normalize;

/** Data sets from files and from seeds, and schemes from their command lines. */
public final class Data {
  private Data() {}

  /** A scheme such as {@code "LazyMeta -R 0.2 -W .bayes.NaiveBayes"}; a dot is WEKA's package. */
  public static AbstractClassifier scheme(String commandLine) throws Exception {
    String[] words =
        Utils.splitOptions(commandLine.replaceAll("(^|-W )\\.", "$1weka.classifiers."));
    String name = words[0].contains(".") ? words[0] : "weka.classifiers.meta." + words[0];
    words[0] = "";
    return (AbstractClassifier) AbstractClassifier.forName(name, words);
  }

  /** One of the sets in {@code datasets}, such as "glass". */
  public static Instances paper(String name) throws Exception {
    return read(Path.of("datasets", name + ".arff"));
  }

  /** A file, with its last attribute as the class. */
  public static Instances read(Path file) throws Exception {
    Instances data = new DataSource(file.toString()).getDataSet();
    data.setClassIndex(data.numAttributes() - 1);
    data.setRelationName(file.getFileName().toString().replaceFirst("\\.arff(\\.gz)?$", ""));
    return data;
  }

  /** The given files, and the ARFF files in the given folders; with neither, {@code datasets}. */
  public static List<Path> files(List<String> places) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String place : places.isEmpty() ? List.of("datasets") : places) {
      try (Stream<Path> all = Files.walk(Path.of(place), 1)) {
        all.filter(file -> file.toString().matches(".*\\.arff(\\.gz)?"))
            .sorted()
            .forEach(files::add);
      }
    }
    return files;
  }

  /** Scaled to [0, 1], as the paper's protocol asks. */
  public static Instances normalized(Instances data) throws Exception {
    Normalize filter = new Normalize();
    filter.setInputFormat(data);
    Instances scaled = Filter.useFilter(data, filter);
    scaled.setRelationName(data.relationName());
    return scaled;
  }

  /** Numeric attributes a0, a1 and so on, and a class of three labels. */
  public static Instances header(int attributes) {
    ArrayList<Attribute> all = new ArrayList<>();
    IntStream.range(0, attributes).forEach(index -> all.add(new Attribute("a" + index)));
    all.add(nominal("class", 3));
    Instances header = new Instances("generated", all, 0);
    header.setClassIndex(attributes);
    return header;
  }

  /** An attribute with the labels v0, v1 and so on. */
  public static Attribute nominal(String name, int labels) {
    return new Attribute(name, IntStream.range(0, labels).mapToObj(label -> "v" + label).toList());
  }

  /** Uniform values, the hardest case for a tree, and a class that follows the first two. */
  public static Instances uniform(int rows, int attributes, long seed) {
    Random random = new Random(seed);
    Instances data = new Instances(header(attributes), rows);
    for (int row = 0; row < rows; row++) {
      double[] values = new double[attributes + 1];
      for (int index = 0; index < attributes; index++) {
        values[index] = random.nextDouble();
      }
      values[attributes] = (int) (3 * values[0] + 3 * values[1] + random.nextDouble() / 2) % 3;
      data.add(new DenseInstance(1, values));
    }
    return data;
  }

  /**
   * Every third attribute has 5 labels, and the others are normal or skewed numbers. The class
   * follows all of them, the hardest case for an index, and is a number if it has no labels.
   */
  public static Instances mixed(int rows, int attributes, int labels, long seed) {
    ArrayList<Attribute> all = new ArrayList<>();
    IntStream.range(0, attributes)
        .forEach(index ->
            all.add(index % 3 == 2 ? nominal("a" + index, 5) : new Attribute("a" + index)));
    all.add(labels > 0 ? nominal("class", labels) : new Attribute("class"));
    Instances data = new Instances("mixed", all, rows);
    data.setClassIndex(attributes);
    Random random = new Random(seed);
    for (int row = 0; row < rows; row++) {
      double[] values = new double[attributes + 1];
      for (int index = 0; index < attributes; index++) {
        double normal = random.nextGaussian();
        values[index] =
            index % 3 == 0 ? normal : index % 3 == 1 ? Math.exp(normal / 2) : random.nextInt(5);
      }
      double signal = values[0] * values[1] + random.nextGaussian() / 2;
      for (int index = 0; index < attributes; index++) {
        signal += (index % 3 == 2 ? values[index] % 2 - 0.4 : Math.sin(values[index] + index)) / 2;
      }
      values[attributes] = labels > 0 ? (int) (labels / (1 + Math.exp(-signal))) % labels : signal;
      data.add(new DenseInstance(1, values));
    }
    return data;
  }

  /** The same rows, with the first attributes cut into so many labels of equal width. */
  public static Instances withLabels(Instances data, int attributes, int labels) throws Exception {
    Discretize filter = new Discretize("1-" + attributes);
    filter.setBins(labels);
    filter.setInputFormat(data);
    return Filter.useFilter(data, filter);
  }

  /** The same rows, with one value in 20 missing. */
  public static Instances withGaps(Instances data) {
    Instances gappy = new Instances(data);
    Random random = new Random(1);
    for (Instance row : gappy) {
      IntStream.range(0, gappy.numAttributes())
          .filter(index -> index != gappy.classIndex() && random.nextInt(20) == 0)
          .forEach(row::setMissing);
    }
    return gappy;
  }

  /** Sparse word counts, with so many words in each row. */
  public static Instances text(int rows, int attributes, int words, long seed) {
    Random random = new Random(seed);
    Instances data = new Instances(header(attributes), rows);
    for (int row = 0; row < rows; row++) {
      IntStream drawn = random.ints(0, attributes).distinct().limit(words).sorted();
      int[] indices = IntStream.concat(drawn, IntStream.of(attributes)).toArray();
      double[] values = random.ints(words + 1, 1, 5).asDoubleStream().toArray();
      values[words] = indices[0] % 3;
      data.add(new SparseInstance(1, values, indices, attributes + 1));
    }
    return data;
  }
}
