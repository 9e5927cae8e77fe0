package lazymeta;

import static lazymeta.Samples.BAYES;
import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import lazymeta.bench.Data;
import lazymeta.engine.Explanation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** A model trained row by row is the model of a batch build. */
class UpdatesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-R 0.3",
        "-K 6",
        "-K 9 -distance manhattan -no-normalize",
        "-R auto",
        "-K auto -distance cosine",
        "-K 9 -space projection"
      })
  void updatesFromAnEmptyHeaderGiveTheBatchModel(String options) throws Exception {
    for (Instances data : List.of(awkward(260, 2, false), Data.text(120, 60, 4, 1))) {
      data.get(0).setClassMissing();
      Instances queries = new Instances(data, 0, 25);
      LazyMeta lazy = (LazyMeta) built("LazyMeta " + options + BAYES, new Instances(data, 0));
      for (int rows = 1; rows <= data.size(); rows++) {
        lazy.updateClassifier(data.get(rows - 1));
        lazy.distributionForInstance(queries.get(rows % 25));
        if (rows % 60 == 0) {
          lazy.batchFinished();
          AbstractClassifier batch =
              built("LazyMeta " + options + BAYES, new Instances(data, 0, rows));
          assertEquals(batch.toString(), lazy.toString());
          assertArrayEquals(rowByRow(batch, queries), lazy.distributionsForInstances(queries));
        }
      }
    }
  }

  @Test
  void theRadiusIsChosenWhenFirstNeededAndAgainAsTheDataGrows() throws Exception {
    Instances data = Data.uniform(600, 2, 1);
    LazyMeta lazy = (LazyMeta) built("LazyMeta" + BAYES, new Instances(data, 0));
    for (int rows = 1; rows <= data.size(); rows++) {
      lazy.updateClassifier(data.get(rows - 1));
      if (rows == 150 || rows == 600) {
        LazyMeta batch = (LazyMeta) built("LazyMeta" + BAYES, new Instances(data, 0, rows));
        assertTrue(batch.getMeasure("measureRadius") > 0);
        assertNotEquals(
            batch.getMeasure("measureRadius"),
            lazy.getMeasure("measureRadius"),
            "reading tunes nothing");
        lazy.distributionForInstance(data.get(0));
        assertEquals(batch.getMeasure("measureRadius"), lazy.getMeasure("measureRadius"));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyBlend", "LazyBlend" + BAYES})
  void aBlendUsesEachNewRowAtOnceAndEndsAsTheBatchModel(String scheme) throws Exception {
    Instances data = Data.uniform(80, 2, 1);
    LazyClassifier blend = (LazyClassifier) built(scheme, new Instances(data, 0));
    for (int row = 0; row < data.size(); row++) {
      blend.updateClassifier(data.get(row));
      assertEquals(
          row + 1,
          blend.explain(data.get(row)).parts().get(0).neighbours().stream()
              .mapToInt(Explanation.Neighbour::number)
              .max()
              .orElseThrow());
    }
    blend.batchFinished();
    assertArrayEquals(rowByRow(built(scheme, data), data), rowByRow(blend, data));
  }

  @Test
  void aCallerMayReuseTheArrayOfARow() throws Exception {
    Instances data = Data.uniform(40, 2, 1);
    LazyMeta lazy = (LazyMeta) built("LazyMeta -K 9", new Instances(data, 0));
    double[] buffer = new double[3];
    for (Instance row : data) {
      System.arraycopy(row.toDoubleArray(), 0, buffer, 0, 3);
      lazy.updateClassifier(new DenseInstance(1, buffer));
    }
    assertArrayEquals(rowByRow(built("LazyMeta -K 9", data), data), rowByRow(lazy, data));
  }
}
