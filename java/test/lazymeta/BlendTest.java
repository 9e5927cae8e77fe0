package lazymeta;

import static lazymeta.Samples.assertClose;
import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.trees.DecisionStump;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** What LazyBlend promises beside its accuracy. */
class BlendTest {
  private final Instances data = awkward(200, 2, false);

  @ParameterizedTest
  @ValueSource(doubles = {1.0 / 200, 1e-200, 1e200})
  void theScaleOfTheWeightsChangesNothing(double weight) throws Exception {
    Instances scaled = new Instances(data);
    scaled.forEach(row -> row.setWeight(weight));
    assertArrayEquals(
        rowByRow(built("LazyBlend", data), data), rowByRow(built("LazyBlend", scaled), data));
  }

  @Test
  void heavyRowsCountForMore() throws Exception {
    Instances noise = Generated.table(400, 2, 2, 1, (x, random) -> random.nextInt(2));
    noise.forEach(row -> row.setWeight(row.classValue() == 1 ? 4 : 1));
    double[][] answers =
        rowByRow(built("LazyBlend", noise), Generated.table(100, 2, 2, 2, (x, random) -> 0));
    assertEquals(
        0.8, Stream.of(answers).mapToDouble(each -> each[1]).average().orElseThrow(), 0.05);
  }

  @Test
  void sparseRowsGiveWhatDenseRowsGive() throws Exception {
    Instances text = Generated.documents(150, 300, 1);
    Instances dense = new Instances(text, 0);
    text.forEach(row -> dense.add(new DenseInstance(row)));
    assertArrayEquals(
        rowByRow(built("LazyBlend", dense), text), rowByRow(built("LazyBlend", text), dense));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-300, 1e300})
  void theUnitOfANumericClassChangesNothing(double unit) throws Exception {
    Instances plain = Generated.table(100, 2, 0, 1, Generated::wave);
    Instances scaled = new Instances(plain);
    scaled.forEach(row -> row.setClassValue(unit * row.classValue()));
    double[][] answers = rowByRow(built("LazyBlend", scaled), scaled);
    Stream.of(answers).forEach(each -> each[0] /= unit);
    assertClose(rowByRow(built("LazyBlend", plain), plain), answers, 1e-4);
  }

  @Test
  void theMostMembers() throws Exception {
    for (int most : new int[] {1, 2}) {
      LazyClassifier blend = (LazyClassifier) built("LazyBlend -M " + most, Data.paper("glass"));
      assertEquals(most, blend.explain(Data.paper("glass").get(0)).parts().size());
    }
  }

  @Test
  void anAnswerIsTheWeightedSumOfItsCases() throws Exception {
    Instances wave = Generated.table(300, 2, 0, 1, Generated::wave);
    Instance query = new DenseInstance(1, new double[] {0.5, 0.5, 0});
    int checked = 0;
    for (Explanation.Part part :
        ((LazyClassifier) built("LazyBlend", wave)).explain(query).parts()) {
      assertEquals(
          1, part.neighbours().stream().mapToDouble(Explanation.Neighbour::weight).sum(), 1e-9);
      if (!part.name().contains("trend")) {
        double sum =
            part.neighbours().stream()
                .mapToDouble(each -> each.weight() * wave.get(each.number() - 1).classValue())
                .sum();
        assertEquals(sum, part.distribution()[0], 1e-9);
        checked++;
      }
    }
    assertTrue(checked > 0);
  }

  @Test
  void aBaseLearnerThatKnowsBetterGetsAShare() throws Exception {
    Instances steps = Generated.table(300, 1, 0, 1, (x, random) -> x[0] < 0.5 ? 0 : 10);
    Instance nearTheStep = new DenseInstance(1, new double[] {0.495, 0});
    LazyClassifier blend = (LazyClassifier) built("LazyBlend -W .trees.DecisionStump", steps);
    Explanation why = blend.explain(nearTheStep);
    assertTrue(
        why.parts().stream().anyMatch(part -> part.model() instanceof DecisionStump),
        blend::toString);
    assertArrayEquals(
        why.distribution(),
        ((AbstractClassifier) AbstractClassifier.makeCopy(blend))
            .distributionForInstance(nearTheStep));
  }

  @Test
  void noLearnerIsTrainedByDefault() throws Exception {
    LazyClassifier blend = (LazyClassifier) built("LazyBlend", data);
    blend.distributionsForInstances(data);
    assertEquals(0, blend.getMeasure("measureLearnerCpuShare"));
    assertTrue(blend.getMeasure("measureMeanRowsSelected") > 100);
  }

  /** Remarks in which one word tells the class. The first has index 0, which a sparse row omits. */
  private static Instances remarks(int rows, long seed) {
    Instances data =
        Generated.table(
            rows,
            40,
            2,
            seed,
            (x, random) -> {
              Arrays.fill(x, 1, 40, 0);
              return random.nextInt(2);
            });
    data.insertAttributeAt(new Attribute("remark", true), 0);
    Random random = new Random(seed);
    for (Instance row : data) {
      String word = row.classValue() == 1 ? " \u0436\u0430\u043b\u043e\u0431\u0430 " : " fine ";
      row.setValue(0, "w" + random.nextInt(50) + word + "w" + random.nextInt(50));
    }
    return data;
  }

  @Test
  void learnsFromStringsAndKeepsThemForItsCases() throws Exception {
    Instances training = remarks(200, 1);
    Instances test = remarks(50, 2);
    assertEquals(100, Generated.tested("LazyBlend", training, test));
    LazyClassifier saved =
        (LazyClassifier) AbstractClassifier.makeCopy(built("LazyBlend", training));
    assertArrayEquals(
        rowByRow(saved, test),
        rowByRow(built("LazyBlend", Samples.sparse(training)), Samples.sparse(test)));
    Assessment why = saved.assess(test).get(7);
    Assessment.Reason reason = why.reasons().get(0);
    assertEquals(test.get(7).stringValue(0), reason.attribute().value((int) reason.value()));
    Explanation.Neighbour first = why.cases().get(0);
    assertEquals(training.get(first.number() - 1).stringValue(0), first.row().stringValue(0));
  }
}
