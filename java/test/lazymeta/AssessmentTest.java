package lazymeta;

import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import lazymeta.engine.Assessment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.supervised.instance.LazyClean;

/** Reasons, unusualness, importance and suspicion, on data whose true rule is known. */
class AssessmentTest {
  private static final String PAPER = "LazyMeta -K 30 -W .functions.LinearRegression";

  private static Instances linear(int rows, long seed) {
    return Generated.table(
        rows, 6, 0, seed, (x, random) -> 5 * x[1] - 3 * x[4] + 0.1 * random.nextGaussian());
  }

  private static Instance row(Instances data, double... values) {
    Instance row = new DenseInstance(1, Arrays.copyOf(values, data.numAttributes()));
    row.setDataset(data);
    return row;
  }

  private static Assessment assess(String scheme, Instances data, Instance row) throws Exception {
    return ((LazyClassifier) built(scheme, data)).assess(List.of(row)).get(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyBlend", PAPER})
  void theReasonsAreTheTermsOfTheRule(String scheme) throws Exception {
    Instances data = linear(600, 1);
    List<Assessment.Reason> reasons =
        assess(scheme, data, row(data, 0.9, 0.9, 0.1, 0.5, 0.9, 0.1)).reasons();
    for (int rank = 0; rank < 2; rank++) {
      Assessment.Reason reason = reasons.get(rank);
      assertEquals(rank == 0 ? "a1" : "a4", reason.attribute().name());
      assertEquals(
          (rank == 0 ? 5 : -3) * (reason.value() - reason.contrast()), reason.effect(), 0.25);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyBlend", PAPER})
  void aboutOneOrdinaryRowInAHundredIsUnusual(String scheme) throws Exception {
    LazyClassifier model = (LazyClassifier) built(scheme, linear(1000, 1));
    Instances queries = linear(1000, 2);
    List<Assessment> assessments = model.assess(queries);
    assertEquals(
        12,
        assessments.stream().filter(each -> each.unusualness() >= Assessment.UNUSUAL).count(),
        11);
    assertEquals(
        50, assessments.stream().mapToDouble(Assessment::unusualness).average().orElseThrow(), 5);
    assertArrayEquals(
        model.distributionForInstance(queries.get(7)), assessments.get(7).distribution());
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyBlend", PAPER})
  void aFarValueIsBlamedEvenInAnIdleAttribute(String scheme) throws Exception {
    Instances data = linear(300, 1);
    Assessment far = assess(scheme, data, row(data, 0.5, 0.5, 200, 0.5, 0.5, 0.5));
    assertEquals(100, far.unusualness());
    assertEquals("a2", far.unusualAttributes().get(0).name());
  }

  @Test
  void aSmallBreakInACorrelationIsBlamed() throws Exception {
    Instances data =
        Generated.table(
            300,
            12,
            0,
            1,
            (x, random) -> {
              double level = x[0];
              Arrays.setAll(
                  x, column -> 1 + level * (1 + 0.1 * column) + 0.001 * random.nextGaussian());
              return level;
            });
    Instance spiked = (Instance) data.remove(0).copy();
    spiked.setValue(5, spiked.value(5) * 1.015);
    Assessment odd = assess("LazyBlend", data, spiked);
    assertTrue(odd.unusualness() >= Assessment.UNUSUAL);
    assertEquals("a5", odd.unusualAttributes().get(0).name());
  }

  @Test
  void theTextRanksTheAttributesOfTheRuleFirst() throws Exception {
    Matcher names =
        Pattern.compile("\\ba\\d\\b").matcher(built("LazyBlend", linear(600, 1)).toString());
    assertEquals(
        List.of("a1", "a4"), names.results().limit(2).map(found -> found.group()).toList());
  }

  private static Instances cleaned(Instances data, String options) throws Exception {
    LazyClean filter = new LazyClean();
    filter.setOptions(Utils.splitOptions(options));
    filter.setInputFormat(data);
    return Filter.useFilter(data, filter);
  }

  @Test
  void lazyCleanFindsFlippedLabels() throws Exception {
    Instances data =
        Generated.table(600, 3, 4, 1, (x, random) -> (x[0] < 0.5 ? 0 : 1) + (x[1] < 0.5 ? 0 : 2));
    for (int row = 0; row < data.size(); row += 10) {
      data.get(row).setClassValue((data.get(row).classValue() + 1 + row % 3) % 4);
    }
    Instances flagged = cleaned(data, "-P 10");
    int[] suspects =
        IntStream.range(0, data.size()).filter(row -> flagged.get(row).value(1) == 1).toArray();
    assertTrue(Arrays.stream(suspects).filter(row -> row % 10 == 0).count() >= 52);
    assertEquals("class", flagged.classAttribute().name());
    assertEquals(data.size() - suspects.length, cleaned(data, "-P 10 -remove").size());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void lazyCleanTakesNoMoreThanItsShareOfARareLabel(int seed) throws Exception {
    Instances loans =
        Generated.table(2000, 3, 2, seed, (x, random) -> random.nextDouble() < 0.1 * x[0] ? 1 : 0);
    int bad = loans.attributeStats(3).nominalCounts[1];
    assertTrue(cleaned(loans, "-remove").attributeStats(3).nominalCounts[1] >= 0.95 * bad);
  }

  @Test
  void lazyCleanLetsNoGroupVouchForItself() throws Exception {
    Instances visits = Generated.table(0, 4, 2, 1, null);
    Random random = new Random(1);
    for (int row = 0; row < 600; row++) {
      int subject = row / 6;
      double[] values = new Random(7919L * subject).doubles(5).toArray();
      Arrays.setAll(values, index -> values[index] + 0.002 * random.nextGaussian());
      values[0] = subject;
      values[1] = (subject + 0.5) / 100;
      values[4] = subject < 50 ^ subject % 25 == 12 ? 0 : 1;
      visits.add(new DenseInstance(1, values));
    }
    Instances kept = cleaned(visits, "-P 10 -remove -group a0");
    assertTrue(kept.stream().noneMatch(row -> row.value(0) % 25 == 12));
    assertTrue(kept.size() >= 560);
  }
}
