package lazymeta;

import static lazymeta.Samples.BAYES;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.UpdateableClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Who answers where a learner cannot, and that no query changes the answer to another. */
class FallbackTest {
  /** Answers by how many queries it has met. */
  private static final class Counting extends AbstractClassifier {
    private static final long serialVersionUID = 1L;
    private int queries;

    @Override
    public void buildClassifier(Instances rows) {
      queries = 0;
    }

    @Override
    public double classifyInstance(Instance query) {
      return queries++ % 3;
    }
  }

  private static void assertOrderIsIdle(LazyClassifier lazy, Instances training, Instances queries)
      throws Exception {
    lazy.buildClassifier(training);
    double[][] forwards = lazy.distributionsForInstances(queries);
    Instances reversed = new Instances(queries, 0);
    IntStream.range(0, queries.size())
        .forEach(row -> reversed.add(queries.get(queries.size() - 1 - row)));
    lazy.buildClassifier(training);
    double[][] backwards = lazy.distributionsForInstances(reversed);
    Collections.reverse(Arrays.asList(backwards));
    assertArrayEquals(forwards, backwards);
  }

  @Test
  void aStatefulLearnerHiddenInAnotherDoesNotMakeTheOrderOfQueriesMatter() throws Exception {
    Instances glass = Data.paper("glass");
    glass.randomize(new Random(1));
    assertOrderIsIdle(
        (LazyClassifier) Data.scheme("LazyMeta -R 0.05 -W .meta.Bagging -- -W .lazy.IBk"),
        new Instances(glass, 0, 124),
        new Instances(glass, 124, 90));
  }

  @Test
  void norDoesAStatefulLearnerThatNobodyKnows() throws Exception {
    LazyClassifier lazy = (LazyClassifier) Data.scheme("LazyMeta -R 0");
    lazy.setClassifier(new Counting());
    assertOrderIsIdle(lazy, Data.uniform(30, 2, 1), Data.uniform(20, 2, 2));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 40, 300})
  void aBatchAnswersEveryQueryWhileTheEagerModelIsTrained(int size) throws Exception {
    Instances training = Data.uniform(400, 4, 1);
    String scheme = "LazyMeta -R 0.12";
    for (int seed = 2; seed < 12; seed++) {
      Instances queries = Data.uniform(size, 4, seed);
      assertArrayEquals(
          rowByRow(built(scheme, training), queries),
          built(scheme, training).distributionsForInstances(queries));
    }
  }

  @Test
  void theClassesAnswerWhereTheEagerLearnerPredictsNanToo() throws Exception {
    Instances data =
        Generated.table(
            60,
            200,
            2,
            1,
            (x, random) -> {
              int label = random.nextInt(2);
              Arrays.setAll(x, index -> 0.3 + 0.002 * random.nextGaussian() + 0.004 * label);
              return label;
            });
    assertTrue(
        Double.isNaN(
            Utils.sum(built(".bayes.NaiveBayes -K", data).distributionForInstance(data.get(0)))),
        "the learner must fail here");
    assertEquals(100, Generated.tested("LazyMeta -K 9" + BAYES + " -- -K", data, data));
    double[] prior =
        built("LazyMeta -R 0" + BAYES + " -- -K", data).distributionForInstance(data.get(0));
    assertEquals(data.attributeStats(200).nominalCounts[0] / 60.0, prior[0], 1e-12);
  }

  @Test
  void aPlainErrorOfTheLearnerIsAFailureLikeAnyOther() throws Exception {
    Instances glass = Data.paper("glass");
    LazyClassifier lazy =
        (LazyClassifier) built("LazyMeta -R 0.05 -weights -W .lazy.IBk -- -K 5 -X", glass);
    assertTrue(Generated.tested("LazyMeta -weights -W .lazy.IBk -- -K 5 -X", glass, glass) > 70);
    lazy.distributionsForInstances(glass);
    assertTrue(lazy.getMeasure("measureFailedLocalModels") > 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {".trees.REPTree", ".rules.JRip", ".functions.SimpleLogistic"})
  void aStreamIsPredictedFromItsFirstRow(String learner) throws Exception {
    Instances data = Data.uniform(16, 2, 1);
    AbstractClassifier lazy = built("LazyMeta -W " + learner, new Instances(data, 0));
    for (Instance row : data) {
      assertEquals(1, Utils.sum(lazy.distributionForInstance(row)), 1e-9);
      ((UpdateableClassifier) lazy).updateClassifier(row);
    }
  }

  @ParameterizedTest
  @MethodSource("lazymeta.Samples#lazySchemes")
  void withOnlyTheClassItAnswersAsZeroR(String scheme) throws Exception {
    Instances bare = Data.uniform(30, 2, 1);
    Stream.of(0, 0).forEach(bare::deleteAttributeAt);
    assertArrayEquals(
        rowByRow(built(".rules.ZeroR", bare), bare), rowByRow(built(scheme, bare), bare));
  }

  @Test
  void attributeWeightsReachALearnerThatTakesThem() throws Exception {
    Instances data = Data.uniform(60, 3, 1);
    data.setAttributeWeight(0, 3);
    assertArrayEquals(
        rowByRow(built(".bayes.NaiveBayes", data), data),
        rowByRow(built("LazyMeta -R 0" + BAYES, data), data));
    assertEquals(
        1, Utils.sum(built("LazyBlend" + BAYES, data).distributionForInstance(data.get(0))), 1e-9);
    assertTrue(
        assertThrows(Exception.class, () -> built("LazyMeta", data))
            .getMessage()
            .contains("J48, takes none"));
  }
}
