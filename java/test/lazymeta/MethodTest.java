package lazymeta;

import static lazymeta.Samples.BAYES;
import static lazymeta.Samples.assertClose;
import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import lazymeta.bench.Data;
import lazymeta.bench.PaperTable;
import lazymeta.bench.PlainLazyMeta;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** LazyMeta computes the paper's method. */
class MethodTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        ".trees.J48",
        ".bayes.NaiveBayes",
        ".functions.SMO",
        ".functions.LinearRegression"
      })
  void predictsAsThePlainVersionDoes(String learner) throws Exception {
    for (long seed = 0; seed < 8; seed++) {
      Instances data = awkward(150, seed, learner.contains("Regression"));
      data.get(3).setClassMissing();
      data.get(4).setWeight(0);
      Instances training = new Instances(data, 0, 130);
      Instances queries = new Instances(data, 120, 30);
      double radius = 0.15 + 0.1 * seed;
      PlainLazyMeta plain = new PlainLazyMeta(Data.scheme(learner), radius);
      plain.buildClassifier(training);
      AbstractClassifier ours = built("LazyMeta -R " + radius + " -W " + learner, training);
      assertClose(rowByRow(plain, queries), ours.distributionsForInstances(queries), 1e-9);
    }
  }

  @Test
  void reproducesTheQuickCellsOfThePapersTable() throws Exception {
    List<PaperTable.Cell> cells = new ArrayList<>(PaperTable.cells());
    assertEquals(20, cells.size());
    cells.removeIf(cell -> !cell.isOf("bupa", "J48") && !cell.isOf("glass", "NaiveBayes"));
    assertEquals(2, cells.size());
    for (PaperTable.Cell cell : cells) {
      cell.run();
      assertTrue(cell.matchesReference(), cell::toString);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"balance", "bupa", "diabetes", "glass", "vehicle"})
  void theExperimentsDataIsTheScaledData(String name) throws Exception {
    Instances shipped = Data.read(PaperTable.FOLDER.resolve(name + ".arff"));
    assertArrayEquals(
        Data.normalized(Data.paper(name)).stream().map(Instance::toDoubleArray).toArray(),
        shipped.stream().map(Instance::toDoubleArray).toArray());
  }

  @Test
  void radiusZeroIsTheEagerLearner() throws Exception {
    Instances glass = Data.paper("glass");
    assertArrayEquals(
        rowByRow(built(".trees.J48", glass), glass),
        built("LazyMeta -R 0", glass).distributionsForInstances(glass));
  }

  @Test
  void measuresCountWhatHappened() throws Exception {
    Instances line =
        Samples.of(
            new double[] {0, 0}, new double[] {1, 1}, new double[] {2, 0}, new double[] {10, 2});
    LazyClassifier lazy = (LazyClassifier) Data.scheme("LazyMeta -R 0.2" + BAYES);
    Collections.list(lazy.enumerateMeasures())
        .forEach(name -> assertEquals(Double.NaN, lazy.getMeasure(name)));
    lazy.buildClassifier(line);
    // The first query takes 3, 1 and 1 copies of three rows, and the second selects nothing.
    lazy.distributionsForInstances(Samples.of(new double[] {0.25, 0}, new double[] {6, 0}));
    assertEquals(1.5, lazy.getMeasure("measureMeanRowsSelected"));
    assertEquals(2.5, lazy.getMeasure("measureMeanLocalSetSize"));
    assertEquals(0.5, lazy.getMeasure("measureCompleteSetShare"));
    assertEquals(0, lazy.getMeasure("measureFailedLocalModels"));
    assertEquals(0.2, lazy.getMeasure("measureRadius"));
    assertTrue(lazy.getMeasure("measureCpuSeconds") > 0);
  }

  @Test
  void theCompleteSetModelIsBuiltOnceAndOnlyWhenNeeded() throws Exception {
    AtomicInteger builds = new AtomicInteger();
    LazyClassifier lazy = ScriptedLearner.in("LazyMeta -R 0", rows -> builds.incrementAndGet());
    Instances data = Data.uniform(60, 2, 1);
    lazy.buildClassifier(data);
    assertEquals(0, builds.get());
    lazy.distributionsForInstances(data);
    rowByRow(lazy, data);
    assertEquals(1, builds.get());
  }

  @Test
  void aLearnerThatIgnoresWeightsGetsRowsResampledByWeight() throws Exception {
    Instances data = Data.uniform(40, 2, 1);
    data.forEach(row -> row.setWeight(row.classValue() == 1 ? 1e9 : 1));
    Set<List<Double>> seen = ConcurrentHashMap.newKeySet();
    LazyClassifier lazy =
        ScriptedLearner.in(
            "LazyMeta -R 2",
            rows -> rows.forEach(row -> seen.add(List.of(row.classValue(), row.weight()))));
    lazy.buildClassifier(data);
    lazy.distributionsForInstances(data);
    assertEquals(Set.of(List.of(1.0, 1.0)), seen);
  }

  @Test
  void weightsGiveEachOfTheNearestRowsOnce() throws Exception {
    Instances line =
        Samples.of(
            new double[] {0, 0}, new double[] {3, 1}, new double[] {5, 1}, new double[] {9, 2});
    line.get(0).setWeight(2.5);
    LazyClassifier lazy =
        (LazyClassifier) built("LazyMeta -K 2 -R 0 -weights -W .rules.ZeroR", line);
    // Distances 0.5 and 2.5 give 2 and 1 copies. ZeroR adds 1 to each class.
    double[] expected = {6 / 9.0, 2 / 9.0, 1 / 9.0};
    assertArrayEquals(
        expected, lazy.distributionForInstance(new DenseInstance(1, new double[] {0.5, 0})), 1e-12);
  }
}
