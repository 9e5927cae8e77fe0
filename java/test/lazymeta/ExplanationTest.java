package lazymeta;

import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import lazymeta.bench.Data;
import lazymeta.engine.Explanation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** An explanation is the prediction, with its working shown. */
class ExplanationTest {
  @ParameterizedTest
  @MethodSource("lazymeta.Samples#lazySchemes")
  void agreesWithThePrediction(String scheme) throws Exception {
    Instances data = awkward(120, 2, false);
    LazyClassifier lazy = (LazyClassifier) built(scheme, data);
    AbstractClassifier eager = built(lazy.getClassifier().getClass().getName(), data);
    for (Instance query : awkward(140, 2, false).subList(115, 140)) {
      Explanation explanation = lazy.explain(query);
      assertArrayEquals(lazy.distributionForInstance(query), explanation.distribution());
      assertArrayEquals(
          eager.distributionForInstance(query), explanation.eagerDistribution(), 1e-12);
      double[] blended = new double[3];
      for (Explanation.Part part : explanation.parts()) {
        Arrays.setAll(blended, label -> blended[label] + part.share() * part.distribution()[label]);
        if (lazy instanceof LazyMeta) {
          assertArrayEquals(
              part.distribution(), part.model().distributionForInstance(query), 1e-12);
        }
      }
      assertArrayEquals(explanation.distribution(), blended, 1e-12);
    }
  }

  @Test
  void numbersRowsAsTheUsersFileDoes() throws Exception {
    Instances line =
        Samples.of(
            new double[] {1.5, Double.NaN},
            new double[] {0, 0},
            new double[] {1, 1},
            new double[] {7, 1},
            new double[] {2, 0},
            new double[] {10, 2});
    line.get(3).setWeight(0);
    LazyClassifier lazy = (LazyClassifier) built("LazyMeta -R 0.25", line);
    List<Explanation.Neighbour> rows =
        lazy.explain(new DenseInstance(1, new double[] {1.75, 0})).parts().get(0).neighbours();
    assertArrayEquals(
        new int[] {5, 3, 2}, rows.stream().mapToInt(Explanation.Neighbour::number).toArray());
    assertArrayEquals(
        new int[] {3, 1, 1}, rows.stream().mapToInt(Explanation.Neighbour::copies).toArray());
    assertEquals(0.025, rows.get(0).distance(), 1e-12);
  }

  @Test
  void givesTheSmallestRadiusThatSelectsARow() throws Exception {
    Instances data = Data.uniform(50, 3, 1);
    Instance query = Data.uniform(1, 3, 2).get(0);
    double smallest =
        ((LazyClassifier) built("LazyMeta -R 0.001", data))
            .explain(query)
            .parts()
            .get(0)
            .smallestRadius();
    for (double radius : new double[] {Math.nextDown(smallest), smallest}) {
      Explanation.Part part =
          ((LazyClassifier) built("LazyMeta -R " + radius, data)).explain(query).parts().get(0);
      assertEquals(radius == smallest ? 1 : 0, part.neighbours().size());
      assertEquals(radius == smallest, part.isLocal());
    }
  }
}
