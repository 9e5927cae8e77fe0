package lazymeta;

import static lazymeta.Generated.heldOut;
import static lazymeta.Generated.table;
import static lazymeta.Generated.tested;
import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Instances;

/** LazyBlend, without an option, on the kinds of table that trip a lazy learner. */
class BlendAccuracyTest {
  private static final String BLEND = "LazyBlend";

  private static void assertAtLeast(double least, double score) {
    assertTrue(score >= least, () -> score + " is below " + least);
  }

  private static void assertAtMost(double most, double score) {
    assertTrue(score <= most, () -> score + " is above " + most);
  }

  @Test
  void manyColumnsOfSmallSpread() throws Exception {
    Instances data =
        table(
            120,
            200,
            2,
            1,
            (x, random) -> {
              int label = random.nextInt(2);
              Arrays.setAll(
                  x,
                  index ->
                      0.3 + 0.005 * random.nextGaussian() + (index % 5 == 0 ? 0.005 * label : 0));
              return label;
            });
    assertAtLeast(95, heldOut(BLEND, data));
  }

  @Test
  void spectraWhoseBaselineDwarfsTheirPeaks() throws Exception {
    Instances data =
        table(
            120,
            600,
            4,
            1,
            (x, random) -> {
              int label = random.nextInt(4);
              double baseline = 1 + 0.03 * random.nextGaussian();
              Arrays.setAll(
                  x,
                  at ->
                      baseline
                          + 0.003 * random.nextGaussian()
                          + 0.01 * Math.exp(-Math.pow((at - 100 - 120 * label) / 15.0, 2)));
              return label;
            });
    assertAtLeast(95, heldOut(BLEND, data));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void twoColumnsThatMatterOnlyTogether(int seed) throws Exception {
    assertAtLeast(
        97,
        heldOut(BLEND, table(900, 12, 2, seed, (x, random) -> x[3] < 0.5 ^ x[7] < 0.5 ? 1 : 0)));
  }

  @Test
  void aChessboardOverFiveDecades() throws Exception {
    Instances data =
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
    assertAtLeast(95, heldOut(BLEND, data));
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 280})
  void oneWildCellInTrainingOrInAQuery(int row) throws Exception {
    Instances data = table(300, 2, 0, 1, Generated::wave);
    data.get(row).setValue(0, -9999);
    assertAtMost(0.7, heldOut(BLEND, data));
  }

  @Test
  void anIdColumn() throws Exception {
    Instances data = table(300, 2, 0, 1, Generated::wave);
    data.insertAttributeAt(Data.nominal("id", data.size()), 0);
    IntStream.range(0, data.size()).forEach(row -> data.get(row).setValue(0, row));
    assertAtMost(0.5, heldOut(BLEND, data));
  }

  @Test
  void aLineHoldsSomeWayBeyondTheDataAndNoFurther() throws Exception {
    Instances training =
        table(200, 1, 0, 1, (x, random) -> 2 * (x[0] *= 50) + 1 + random.nextGaussian());
    Instances beyond =
        table(
            40, 1, 0, 2, (x, random) -> 2 * (x[0] = x[1] < 0.5 ? -20 * x[0] : 50 + 20 * x[0]) + 1);
    assertAtMost(1, tested(BLEND, training, beyond));
    assertAtMost(
        170,
        built(BLEND, training)
            .classifyInstance(table(1, 1, 0, 1, (x, random) -> x[0] = 1e9).get(0)));
  }

  @Test
  void wordCountsAsWellAsMultinomialNaiveBayes() throws Exception {
    Instances training = Generated.documents(300, 30_000, 1);
    Instances test = Generated.documents(900, 30_000, 2);
    assertAtLeast(
        tested(".bayes.NaiveBayesMultinomial", training, test) - 1, tested(BLEND, training, test));
  }

  @Test
  void thousandsOfLabelsThatEachHaveAnEffect() throws Exception {
    double[] effects = new Random(7).doubles(2000, -3, 3).toArray();
    Instances numbers =
        table(
            18_000,
            2,
            0,
            1,
            (x, random) -> effects[(int) (2000 * x[0])] + x[1] + 0.3 * random.nextGaussian());
    numbers.insertAttributeAt(Data.nominal("shop", 2000), 0);
    numbers.forEach(row -> row.setValue(0, (int) (2000 * row.value(1))));
    numbers.deleteAttributeAt(1);
    assertAtMost(0.55, heldOut(BLEND, numbers));
  }

  @Test
  void aThousandClasses() throws Exception {
    Instances data =
        table(
            9000,
            8,
            1000,
            1,
            (x, random) -> {
              int label = random.nextInt(1000);
              Random centre = new Random(label * 7919L);
              Arrays.setAll(x, index -> centre.nextGaussian() + 0.1 * random.nextGaussian());
              return label;
            });
    assertAtLeast(97, heldOut(BLEND, data));
  }

  @Test
  void copiesOfRowsDoNotMakeItSureOfNoise() throws Exception {
    Instances noise = table(300, 4, 2, 1, (x, random) -> random.nextInt(2)).resample(new Random(1));
    double[][] answers =
        built(BLEND, noise).distributionsForInstances(table(200, 4, 2, 2, (x, random) -> 0));
    assertAtMost(
        0.12,
        Stream.of(answers).mapToDouble(each -> Math.abs(each[0] - 0.5)).average().orElseThrow());
  }

  @Test
  void equalRowsOfFewLabelsAreEvidence() throws Exception {
    Instances parity =
        table(
            3000,
            3,
            2,
            1,
            (x, random) -> {
              Arrays.setAll(x, index -> Math.round(x[index]));
              return (x[0] + x[1] + x[2]) % 2;
            });
    assertAtLeast(100, heldOut(BLEND, parity));
  }
}
