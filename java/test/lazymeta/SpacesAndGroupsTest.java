package lazymeta;

import static lazymeta.Generated.heldOut;
import static lazymeta.Generated.table;
import static lazymeta.Samples.BAYES;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import lazymeta.engine.Explanation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** LazyMeta beyond the paper: learned spaces, cosine distance, an automatic k, and groups. */
class SpacesAndGroupsTest {
  /** Nine near copies of each subject, whose class depends on it by a weak linear rule. */
  private static Instances scans(int subjects, long seed) {
    Instances people =
        table(
            subjects,
            10,
            2,
            seed,
            (x, random) -> x[0] + x[1] + x[2] + 0.25 * random.nextGaussian() > 1.5 ? 1 : 0);
    people.insertAttributeAt(new Attribute("subject", true), 0);
    Instances scans = new Instances(people, 0);
    Random random = new Random(seed);
    for (int row = 0; row < 9 * subjects; row++) {
      double[] values = people.get(row % subjects).toDoubleArray();
      Arrays.setAll(
          values, index -> values[index] + (index == 11 ? 0 : 0.01 * random.nextGaussian()));
      values[0] = scans.attribute(0).addStringValue(seed + "-" + row % subjects);
      scans.add(new DenseInstance(1, values));
    }
    return scans;
  }

  private static double brier(AbstractClassifier model, Instances test) throws Exception {
    double[][] answers = model.distributionsForInstances(test);
    return IntStream.range(0, test.size())
        .mapToDouble(row -> Math.pow(answers[row][1] - test.get(row).classValue(), 2))
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyMeta%s" + BAYES, "LazyBlend%s"})
  void groupsKeepNearCopiesFromFlatteringSmallNeighbourhoods(String scheme) throws Exception {
    double withGroups = 0;
    double without = 0;
    for (int seed = 1; seed < 24; seed += 2) {
      Instances training = scans(70, seed);
      Instances test = scans(200, seed + 1);
      AbstractClassifier grouped = built(String.format(scheme, " -group subject"), training);
      double own = brier(grouped, test);
      assertEquals(own, brier((AbstractClassifier) AbstractClassifier.makeCopy(grouped), test));
      withGroups += own;

      Stream.of(training, test).forEach(data -> data.deleteAttributeAt(0));
      without += brier(built(String.format(scheme, ""), training), test);
    }
    assertTrue(withGroups < 0.9 * without, withGroups + " beside " + without);
  }

  @Test
  void theGroupIsNoInputButExplanationsShowIt() throws Exception {
    Instances plain = Data.uniform(60, 2, 1);
    Instances data = new Instances(plain);
    data.insertAttributeAt(new Attribute("leak"), 1);
    data.forEach(row -> row.setValue(1, 100 * row.classValue()));
    LazyClassifier lazy = (LazyClassifier) built("LazyMeta -K 9 -group 2", data);
    assertArrayEquals(rowByRow(built("LazyMeta -K 9", plain), plain), rowByRow(lazy, data));
    assertArrayEquals(
        data.get(5).toDoubleArray(),
        lazy.explain(data.get(5)).parts().get(0).neighbours().get(0).row().toDoubleArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"relevance", "auto"})
  void aLearnedSpaceUndoesSkew(String space) throws Exception {
    Instances board =
        table(
            900,
            2,
            2,
            1,
            (x, random) -> {
              int label = ((int) (4 * x[0]) + (int) (4 * x[1])) % 2;
              Arrays.setAll(x, index -> Math.pow(10, 5 * x[index]));
              return label;
            });
    assertTrue(heldOut("LazyMeta" + BAYES, board) < 90);
    double learned = heldOut("LazyMeta -space " + space + BAYES, board);
    assertTrue(learned >= 95, () -> learned + " %");
  }

  @Test
  void theChosenKGivesTheSamePredictionsWhenPassedBack() throws Exception {
    Instances glass = Data.paper("glass");
    LazyMeta auto = (LazyMeta) built("LazyMeta -K auto" + BAYES, glass);
    int k = (int) auto.getMeasure("measureK");
    assertTrue(k > 0, auto::toString);
    assertArrayEquals(
        rowByRow(auto, glass), rowByRow(built("LazyMeta -K " + k + BAYES, glass), glass));
  }

  @Test
  void cosineIsEuclideanOnRowsOfLengthOne() throws Exception {
    Instances text = Generated.documents(90, 300, 1);
    Instances unit = new Instances(text, 0);
    for (Instance row : text) {
      double[] values = row.toDoubleArray();
      double length = Math.sqrt(Arrays.stream(values, 0, 300).map(value -> value * value).sum());
      Arrays.setAll(values, index -> index < 300 ? values[index] / length : values[index]);
      unit.add(new DenseInstance(1, values));
    }
    LazyClassifier expected =
        (LazyClassifier) built("LazyMeta -K 7 -no-normalize -W .rules.ZeroR", unit);
    for (Instances data : List.of(text, unit)) {
      LazyClassifier cosine =
          (LazyClassifier) built("LazyMeta -K 7 -distance cosine -W .rules.ZeroR", data);
      for (int row = 0; row < 20; row++) {
        assertArrayEquals(
            distances(expected, unit.get(row)), distances(cosine, data.get(row)), 1e-12);
      }
    }
  }

  private static double[] distances(LazyClassifier lazy, Instance query) throws Exception {
    return lazy.explain(query).parts().get(0).neighbours().stream()
        .limit(7)
        .mapToDouble(Explanation.Neighbour::distance)
        .toArray();
  }
}
