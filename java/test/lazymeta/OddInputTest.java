package lazymeta;

import static lazymeta.Samples.BAYES;
import static lazymeta.Samples.NATIVE_IBK;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static lazymeta.Samples.sparse;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.Utils;

/** Input that is odd but valid gets a right and finite prediction. */
class OddInputTest {
  private static final String ALL = "lazymeta.Samples#allSchemes";
  private static final String LAZY = "lazymeta.Samples#lazySchemes";
  private static final double GAP = Double.NaN;

  /**
   * Two clusters far apart, of class 0 around {@code base} and class 1 around {@code base + 10}.
   */
  private static Instances clusters(double base) {
    Random random = new Random(1);
    Instances data = Data.header(2);
    for (int row = 0; row < 60; row++) {
      double centre = base + 10 * (row % 2);
      data.add(
          new DenseInstance(
              1,
              new double[] {centre + random.nextDouble(), centre + random.nextDouble(), row % 2}));
    }
    return data;
  }

  /** Asserts that each query gets its own class, or any distribution if it has none. */
  private static void assertPredicts(String scheme, Instances training, Instances queries)
      throws Exception {
    double[][] distributions = built(scheme, training).distributionsForInstances(queries);
    for (int row = 0; row < distributions.length; row++) {
      assertEquals(1, Utils.sum(distributions[row]), 1e-9, "query " + row);
      assertTrue(Arrays.stream(distributions[row]).allMatch(p -> p >= 0));
      if (!queries.get(row).classIsMissing()) {
        assertEquals(
            queries.get(row).classValue(), Utils.maxIndex(distributions[row]), "query " + row);
      }
    }
  }

  private static Instances repeated(int times, double[]... rows) {
    return Samples.of(
        Collections.nCopies(times, rows).stream().flatMap(Stream::of).toArray(double[][]::new));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void queriesEqualToTrainingRowsAndAnUnusedClass(String scheme) throws Exception {
    assertPredicts(scheme, clusters(0), clusters(0));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void duplicatesAndTinySets(String scheme) throws Exception {
    double[] one = {1, 2, 1};
    double[] rival = {1, 2, 0};
    assertPredicts(
        scheme, repeated(8, one, one, one, rival, new double[] {9, 9, 2}), Samples.of(one));
    assertPredicts(scheme, repeated(8, one, one, one, rival), Samples.of(one));
    assertPredicts(scheme, Samples.of(one), Samples.of(one, new double[] {5, 5, GAP}));
    assertPredicts(scheme, Data.header(2), Samples.of(new double[] {5, 5, GAP}));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void oneClass(String scheme) throws Exception {
    Instances data = clusters(0);
    data.removeIf(row -> row.classValue() == 0);
    assertPredicts(scheme, data, data);
    data.setClassIndex(-1);
    data.replaceAttributeAt(Data.nominal("only", 1), 2);
    data.setClassIndex(2);
    data.forEach(row -> row.setClassValue(0));
    if (!scheme.equals(NATIVE_IBK)) {
      assertPredicts(scheme, data, data);
    }
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void farAndEmptyQueriesInTheMiddleOfABatch(String scheme) throws Exception {
    Instances queries =
        Samples.of(
            new double[] {0.5, 0.5, 0},
            new double[] {5, 5, GAP},
            new double[] {GAP, GAP, GAP},
            new double[] {10.5, GAP, 1},
            new double[] {10.5, 10.5, 1},
            new double[] {1e6, -1e6, GAP},
            new double[] {1e300, 1e300, GAP});
    assertPredicts(scheme, clusters(0), queries);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void largeValuesThatDifferSlightly(String scheme) throws Exception {
    assertPredicts(scheme, clusters(1e8), clusters(1e8));
  }

  @Test
  void neighbourhoodsDoNotSufferFromLargeValues() throws Exception {
    assertPredicts("LazyMeta -R 0.3 -W .rules.ZeroR", clusters(1e15), clusters(1e15));
    assertPredicts(NATIVE_IBK, clusters(1e15), clusters(1e15));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void aWhollyMissingRowAndColumn(String scheme) throws Exception {
    Instances data = clusters(0);
    data.insertAttributeAt(new Attribute("empty"), 1);
    Instances queries = new Instances(data);
    data.add(new DenseInstance(1, new double[] {GAP, GAP, GAP, 0}));
    assertPredicts(scheme, data, queries);
  }

  @Test
  void anEmptyColumnChangesNoNeighbourhoodAndAGapEmptiesNone() throws Exception {
    Instances data = Data.uniform(200, 3, 1);
    Instances wider = new Instances(data);
    wider.insertAttributeAt(Data.nominal("empty", 2), 0);
    wider.insertAttributeAt(new Attribute("empty too"), 0);
    String scheme = "LazyMeta -R 0.2 -W .rules.ZeroR";
    LazyClassifier lazy = (LazyClassifier) built(scheme, wider);
    wider.forEach(row -> row.setValue(0, 7));
    assertArrayEquals(rowByRow(built(scheme, data), data), rowByRow(lazy, wider));
    wider.forEach(row -> row.setMissing(2));
    rowByRow(lazy, wider);
    assertEquals(0, lazy.getMeasure("measureCompleteSetShare"));
  }

  @ParameterizedTest
  @MethodSource(LAZY)
  void datesCountAsNumbers(String scheme) throws Exception {
    Instances dates = Data.header(1);
    dates.replaceAttributeAt(new Attribute("when", "yyyy-MM-dd"), 0);
    clusters(20_000)
        .forEach(row ->
            dates.add(
                new DenseInstance(1, new double[] {row.value(0) * 86_400_000, row.classValue()})));
    assertPredicts(scheme, dates, dates);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"LazyMeta", "LazyMeta -R 0.8" + BAYES, "LazyMeta -K 9 -distance manhattan"})
  void sparseRowsGiveWhatDenseRowsGive(String scheme) throws Exception {
    Instances text = Data.text(150, 50, 4, 1);
    Instances dense = new Instances(text, 0);
    text.forEach(row -> dense.add(new DenseInstance(row)));
    double[][] expected = built(scheme, dense).distributionsForInstances(text);
    assertArrayEquals(expected, built(scheme, text).distributionsForInstances(dense));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void sparseAndWeightedRows(String scheme) throws Exception {
    Instances wide = clusters(0);
    IntStream.range(0, 40).forEach(index -> wide.insertAttributeAt(new Attribute("z" + index), 0));
    wide.forEach(row -> IntStream.range(0, 40).forEach(index -> row.setValue(index, 0)));
    assertPredicts(scheme, sparse(wide), sparse(wide));

    Instances data =
        repeated(
            6, new double[] {1, 0}, new double[] {1, 0}, new double[] {1, 1}, new double[] {9, 2});
    data.forEach(row -> row.setWeight(row.classValue() == 1 ? 10 : 1));
    assertPredicts(scheme, data, Samples.of(new double[] {1, 1}));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".functions.Logistic",
        ".trees.RandomForest -- -I 3",
        ".functions.MultilayerPerceptron -- -N 30",
        ".meta.FilteredClassifier",
        ".meta.LazyMeta -- -K 3",
        ".meta.Bagging -- -I 2 -num-slots 2 -W .meta.LazyMeta -- -K 3"
      })
  void otherBaseLearners(String learner) throws Exception {
    Instances data = new Instances(clusters(0), 0, 24);
    assertPredicts("LazyMeta -K 16 -W " + learner, data, data);
    assertPredicts("LazyBlend -W " + learner, data, data);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void insideOtherMetaClassifiers(String scheme) throws Exception {
    AbstractClassifier inner = Data.scheme(scheme);
    String nested =
        " -W " + inner.getClass().getName() + " -- " + Utils.joinOptions(inner.getOptions());
    for (String outer :
        List.of(
            ".meta.Bagging -I 3 -num-slots 2" + nested,
            ".meta.AdaBoostM1 -I 3" + nested,
            ".meta.FilteredClassifier" + nested,
            ".meta.CVParameterSelection -X 2 -P \"K 1 5 3\"" + nested.replaceFirst("-K \\d+", ""),
            ".misc.InputMappedClassifier -M" + nested,
            ".meta.Vote " + Utils.joinOptions(new String[] {"-B", Utils.toCommandLine(inner)}))) {
      assertPredicts(
          scheme.equals("LazyBlend")
              ? outer.replace("K 1 5 3", "M 1 5 3").replace("-M 5", "")
              : outer,
          clusters(0),
          clusters(0));
    }
  }

  @Test
  void theCompleteSetModelAnswersWhereTheLearnerFails() throws Exception {
    String learner = ".meta.CVParameterSelection -- -X 10 -P \"C 0.1 0.3 2\" -W .trees.J48";
    Instances data = clusters(0);
    LazyClassifier lazy = (LazyClassifier) built("LazyMeta -K 2 -W " + learner, data);
    assertArrayEquals(
        rowByRow(built(learner.replace("-- ", ""), data), data), rowByRow(lazy, data));
    assertEquals(data.size(), lazy.getMeasure("measureFailedLocalModels"));
  }
}
