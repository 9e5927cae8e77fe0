package lazymeta;

import static lazymeta.Samples.BAYES;
import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Evaluation;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;

/** The automatic radius and the blend. */
class TuningTest {
  private static double radius(AbstractClassifier lazy) {
    return ((LazyMeta) lazy).getMeasure("measureRadius");
  }

  private static Instances noise(int rows, long seed) {
    Instances data = Data.uniform(rows, 4, seed);
    Random random = new Random(-seed);
    data.forEach(row -> row.setClassValue(random.nextInt(3)));
    return data;
  }

  private static Instances wave(int rows, long seed) {
    Instances data = Data.uniform(rows, 3, seed);
    data.setClassIndex(2);
    data.deleteAttributeAt(3);
    data.forEach(row -> row.setClassValue(Math.sin(9 * row.value(0))));
    return data;
  }

  private static Evaluation tested(String scheme, Instances training, Instances test)
      throws Exception {
    Evaluation evaluation = new Evaluation(training);
    evaluation.evaluateModel(built(scheme, training), test);
    return evaluation;
  }

  @Test
  void theChosenRadiusGivesTheSamePredictionsWhenPassedBack() throws Exception {
    Instances glass = Data.paper("glass");
    AbstractClassifier auto = built("LazyMeta" + BAYES, glass);
    assertTrue(radius(auto) > 0);
    assertTrue(
        auto.toString().matches("(?s).*\n +" + radius(auto) + " [^\n]*<- chosen.*"),
        auto::toString);
    assertArrayEquals(
        auto.distributionsForInstances(glass),
        built("LazyMeta -R " + radius(auto) + BAYES, glass).distributionsForInstances(glass));
  }

  /** On pure noise a radius can only win by chance, or by finding a row's own copies. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEagerLearnerMostlyWinsWithoutEvidence(boolean resampled) throws Exception {
    int eager = 0;
    for (long seed = 1; seed <= 12; seed++) {
      Instances data = resampled ? noise(200, seed).resample(new Random(seed)) : noise(200, seed);
      eager += radius(built("LazyMeta" + BAYES, data)) == 0 ? 1 : 0;
    }
    assertTrue(eager >= 8, eager + " of 12");
  }

  @Test
  void aTinySetGetsTheEagerLearner() throws Exception {
    assertEquals(0, radius(built("LazyMeta" + BAYES, Data.uniform(5, 2, 1))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyMeta", "LazyBlend"})
  void tuningFindsLocalStructure(String scheme) throws Exception {
    Instances training = Data.uniform(500, 3, 1);
    Instances test = Data.uniform(300, 3, 2);
    double eager = tested(".bayes.NaiveBayes", training, test).pctCorrect();
    assertTrue(tested(scheme + BAYES, training, test).pctCorrect() > eager + 15);

    String linear = ".functions.LinearRegression";
    double error = tested(linear, wave(300, 1), wave(100, 2)).rootMeanSquaredError();
    assertTrue(
        tested(scheme + " -W " + linear, wave(300, 1), wave(100, 2)).rootMeanSquaredError()
            < error / 2);
  }

  @Test
  void theBlendNeedsNoOptionForANumericClass() throws Exception {
    Instances test = wave(100, 2);
    double error = tested("LazyBlend", wave(300, 1), test).rootMeanSquaredError();
    assertTrue(error < 0.02, () -> "RMSE " + error);
  }

  @Test
  void theBlendSeesPastIrrelevantAttributes() throws Exception {
    Instances training = Data.uniform(500, 20, 1);
    Instances test = Data.uniform(300, 20, 2);
    List.of(training, test)
        .forEach(data -> data.forEach(row -> row.setClassValue((int) (6 * row.value(0)) % 3)));
    double plain = tested("LazyMeta" + BAYES, training, test).pctCorrect();
    assertTrue(tested("LazyBlend", training, test).pctCorrect() > plain + 15);
  }

  @ParameterizedTest
  @CsvSource({"LazyMeta, 1610", "LazyBlend, 1510"})
  void tuningTrainsABoundedNumberOfModels(String scheme, int most) throws Exception {
    AtomicInteger builds = new AtomicInteger();
    ScriptedLearner.in(scheme, rows -> builds.incrementAndGet()).buildClassifier(noise(20_000, 1));
    assertTrue(builds.get() > 100 && builds.get() <= most, builds::toString);
  }

  @ParameterizedTest
  @CsvSource({"LazyMeta, 4000, 0", "LazyBlend, 2000, 0"})
  void tuningKeepsLocalSetsSmallWhereMostRowsTie(String scheme, int most, int eager)
      throws Exception {
    Instances data = noise(20_000, 1);
    Stream.of(0, 0, 0).forEach(data::deleteAttributeAt);
    data.forEach(row -> row.setValue(0, Math.round(row.value(0))));
    List<Integer> sizes = new CopyOnWriteArrayList<>();
    ScriptedLearner.in(scheme, rows -> sizes.add(rows.size())).buildClassifier(data);
    assertEquals(eager, sizes.stream().filter(size -> size > most).count(), "only eager models");
  }
}
