package lazymeta;

import static lazymeta.Generated.table;
import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import lazymeta.engine.Assessment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Evaluation;
import weka.classifiers.meta.LazyBlend;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.experiment.RegressionSplitEvaluator;

/** LazyBlend's conformal intervals and sets of labels. */
class CertaintyTest {
  /** The noise is ten times as large where the first attribute is above one half. */
  private static Instances uneven(int rows, long seed) {
    return table(
        rows, 3, 0, seed, (x, random) -> 3 * x[1] + (x[0] > 0.5 ? 1 : 0.1) * random.nextGaussian());
  }

  private static Instances rare(int rows, long seed) {
    return table(rows, 3, 3, seed, (x, random) -> random.nextDouble() < 0.12 * x[0] ? 1 : 0);
  }

  private static double width(LazyBlend blend, double... values) throws Exception {
    double[] ends = blend.predictIntervals(new DenseInstance(1, values), 0.9)[0];
    return ends[1] - ends[0];
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 0.9, 0.97})
  void intervalsCoverWhatTheyPromise(double confidence) throws Exception {
    LazyBlend blend = (LazyBlend) built("LazyBlend", uneven(1200, 1));
    int covered = 0;
    for (Instance row : uneven(2000, 2)) {
      double[] ends = blend.predictIntervals(row, confidence)[0];
      covered += ends[0] <= row.classValue() && row.classValue() <= ends[1] ? 1 : 0;
    }
    // They lean to the safe side, as validation has fewer rows to learn from than the model.
    assertEquals(confidence + 0.015, covered / 2000.0, 0.045);
  }

  @Test
  void intervalsAreWiderWhereTheNeighboursDisagree() throws Exception {
    LazyBlend blend = (LazyBlend) built("LazyBlend", uneven(1200, 1));
    assertTrue(width(blend, 0.95, 0.5, 0.5, 0) > 1.5 * width(blend, 0.05, 0.5, 0.5, 0));
  }

  @Test
  void intervalsAreWiderWhereTheNeighboursAreFar() throws Exception {
    Instances holed = table(600, 2, 0, 1, (x, random) -> Math.sin(9 * x[0]) * Math.sin(9 * x[1]));
    holed.removeIf(row -> Math.hypot(row.value(0) - 0.5, row.value(1) - 0.5) < 0.25);
    LazyBlend blend = (LazyBlend) built("LazyBlend", holed);
    assertTrue(width(blend, 0.5, 0.5, 0) > 2 * width(blend, 0.15, 0.5, 0));
  }

  @Test
  void tooFewRowsPromiseNothing() throws Exception {
    assertEquals(
        Double.POSITIVE_INFINITY,
        width((LazyBlend) built("LazyBlend", uneven(6, 1)), 0.5, 0.5, 0.5, 0));
  }

  @Test
  void setsHoldThePredictionAndCoverButNeverHoldAnUnseenLabel() throws Exception {
    LazyBlend blend = (LazyBlend) built("LazyBlend", rare(1200, 1));
    int covered = 0;
    for (Instance row : rare(2000, 2)) {
      int[] labels = blend.predictLabels(row, 0.97);
      assertTrue(Arrays.stream(labels).allMatch(label -> label < 2));
      assertTrue(
          Arrays.binarySearch(labels, Utils.maxIndex(blend.distributionForInstance(row))) >= 0);
      covered += Arrays.binarySearch(labels, (int) row.classValue()) >= 0 ? 1 : 0;
    }
    assertEquals(0.97, covered / 2000.0, 0.015);
  }

  @Test
  void wekasEvaluationAndExperimenterShowTheCoverage() throws Exception {
    Instances training = uneven(600, 1);
    Evaluation evaluation = new Evaluation(training);
    evaluation.evaluateModel(built("LazyBlend", training), uneven(600, 2));
    double coverage = evaluation.coverageOfTestCasesByPredictedRegions();
    assertEquals(95, coverage, 3.5);

    RegressionSplitEvaluator experiment = new RegressionSplitEvaluator();
    experiment.setClassifier(new LazyBlend());
    int column = List.of(experiment.getResultNames()).indexOf("Coverage_of_Test_Cases_By_Regions");
    assertEquals(coverage, experiment.getResult(training, uneven(600, 2))[column]);
  }

  @Test
  void anAssessmentHasThemAndASavedModelKeepsThem() throws Exception {
    Instances data = uneven(100, 1);
    LazyBlend blend = (LazyBlend) built("LazyBlend", data);
    Assessment why =
        ((LazyBlend) AbstractClassifier.makeCopy(blend)).assess(List.of(data.get(0))).get(0);
    assertArrayEquals(blend.predictIntervals(data.get(0), 0.9)[0], why.interval().orElseThrow());
    assertTrue(why.possibleLabels().isEmpty());
  }
}
