package lazymeta.tools;

import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lazymeta.Generated;
import lazymeta.bench.Data;
import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.engine.Policy;
import lazymeta.render.ScoreSheet;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.RowList;
import lazymeta.workbench.Workbench;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;

/** A built model beside the user's data: rows that are left out, new rows, and the export. */
class WorkbenchTest {
  private static final String IN_FILTER =
      ".meta.FilteredClassifier -F weka.filters.unsupervised.instance.Randomize -W"
          + " weka.classifiers.meta.LazyMeta -- ";

  private static Workbench bench(String scheme, Instances data) throws Exception {
    return Workbench.build(Data.scheme(scheme), data, "", null);
  }

  private static List<Assessment> assessed(RowList list) throws Exception {
    return list.score(IntStream.range(0, list.rows().size()), Policy.DEFAULT, true, null).stream()
        .map(each -> each.assessment)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LazyMeta -R 0.5 -no-normalize -W .bayes.NaiveBayes",
        "LazyMeta -K 9 -no-normalize",
        ".lazy.IBk -K 3",
        ".lazy.IBk -K 3 -A weka.core.neighboursearch.KDTree",
        ".lazy.IBk -K 3 -A weka.core.neighboursearch.NativeNNSearch",
        ".lazy.LWL -K 30 -W .bayes.NaiveBayes"
      })
  void aRowIsAnsweredAsByAModelWithoutIt(String scheme) throws Exception {
    Instances data = Data.uniform(80, 3, 1);
    data.get(1).setClassMissing();
    // These keep the ranges the same, whichever row is left out or asked first.
    data.set(78, data.get(0).copy(new double[] {0, 0, 0, 0}));
    data.set(79, data.get(0).copy(new double[] {1, 1, 1, 1}));
    Workbench bench = bench(scheme, data);
    RowList list = bench.trainingRows();
    List<Assessment> all = assessed(list);
    assertEquals(80, all.size());
    for (int row = 0; row < 80; row += 1 + row) {
      Instances others = new Instances(data);
      others.delete(row);
      // IBk smooths by its number of rows.
      double tolerance = scheme.contains("IBk") ? 1e-3 : 1e-9;
      assertArrayEquals(
          built(scheme, others).distributionForInstance(data.get(row)),
          all.get(row).distribution(),
          tolerance);
      ExplainedRow explained = bench.explain(list.rows().get(row), Policy.DEFAULT);
      assertArrayEquals(
          all.get(row).distribution(), explained.explanation().distribution(), tolerance);
      int own = row + 1;
      assertTrue(
          explained.explanation().parts().get(0).neighbours().stream()
              .noneMatch(each -> each.number() == own));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LazyBlend",
        "LazyBlend -W .bayes.NaiveBayes",
        "LazyMeta -R 0 -W .trees.RandomTree",
        ".lazy.IBk"
      })
  void noiseCannotBePredicted(String scheme) throws Exception {
    Instances noise = Data.uniform(120, 200, 1);
    Random random = new Random(2);
    noise.forEach(row -> row.setClassValue(random.nextInt(3)));
    List<Assessment> all = assessed(bench(scheme, noise).trainingRows());
    long right =
        IntStream.range(0, 120)
            .filter(
                row -> Utils.maxIndex(all.get(row).distribution()) == noise.get(row).classValue())
            .count();
    assertTrue(right < 60, right + " of 120");
  }

  @Test
  void aBlendLeavesOutARowsCopiesAndFindsAnOddTrainingRow() throws Exception {
    Instances data = Data.uniform(300, 4, 1);
    data.get(7).setValue(2, 40);
    data.add(data.get(0));
    Workbench bench = bench("LazyBlend", data);
    RowList list = bench.trainingRows();
    List<Assessment> all = assessed(list);
    assertTrue(all.get(7).unusualness() >= Assessment.UNUSUAL);
    assertTrue(all.stream().filter(each -> each.unusualness() >= Assessment.UNUSUAL).count() <= 6);
    assertArrayEquals(all.get(0).distribution(), all.get(300).distribution());
    ExplainedRow copy = bench.explain(list.rows().get(300), Policy.DEFAULT);
    assertArrayEquals(all.get(300).distribution(), copy.explanation().distribution());
    assertTrue(
        copy.explanation().parts().stream()
            .flatMap(part -> part.neighbours().stream())
            .noneMatch(each -> each.number() == 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyBlend", "LazyMeta -K 9"})
  void suspectsTheRowsWhoseLabelsWereFlipped(String scheme) throws Exception {
    Instances data =
        Generated.table(300, 2, 2, 1, (x, random) -> (x[0] += x[0] < 0.5 ? 0 : 1) < 1 ? 0 : 1);
    data.get(3).setClassMissing();
    List<Integer> flipped = List.of(10, 99, 250);
    flipped.forEach(row -> data.get(row).setClassValue(1 - data.get(row).classValue()));
    double[] suspicion = bench(scheme, data).trainingRows().suspicion();
    assertEquals(
        flipped, IntStream.range(0, 300).filter(row -> suspicion[row] > 0.5).boxed().toList());
    assertEquals(Double.NaN, suspicion[3]);
  }

  @Test
  void exportsWhatLazyPredictWrites(@TempDir Path folder) throws Exception {
    Fixture files = new Fixture(folder);
    files.write("new.csv", "colour,size,note\nred,1,=first\nblue,30,second\n");
    String expected =
        files.output(new LazyPredict(), "-t @fruit.csv -T @new.csv -keep all -d @fruit.model");
    Workbench bench = Workbench.open(files.path("fruit.model").toString(), Data.paper("glass"), "");
    assertTrue(bench.hasOwnRows());
    RowList list = bench.rowsOf(files.path("new.csv").toString(), note -> {});
    ScoreSheet.export(
        list, Policy.DEFAULT, files.path("out.csv").toString(), new int[] {0, 1}, null);
    assertEquals(expected, Files.readString(files.path("out.csv")));
    assertEquals(
        List.of("=first", "blue"),
        List.of(list.rows().get(0).cell("note"), list.rows().get(1).cell("colour")));
    assertThrows(
        IOException.class,
        () ->
            ScoreSheet.export(
                list, Policy.DEFAULT, files.path("new.csv").toString(), new int[0], null));
  }

  @Test
  void aModelFromElsewhereKeepsTheUsersNumbersAndText() throws Exception {
    Instances glass = Data.paper("glass");
    Instances shown = new Instances(glass);
    shown.insertAttributeAt(new Attribute("note", true), 0);
    IntStream.range(0, shown.size())
        .forEach(row -> shown.get(row).setValue(0, "note " + (row + 1)));
    for (Workbench bench :
        List.of(
            Workbench.of(built(IN_FILTER + "-R 0.1", glass), new Instances(glass, 0), shown, ""),
            bench("LazyMeta -R 0.1", shown))) {
      Neighbour nearest =
          bench
              .explain(bench.trainingRows().rows().get(2), Policy.DEFAULT)
              .assessment()
              .cases()
              .get(0);
      assertEquals(
          List.of("84", "note 84"), List.of(bench.nameOf(nearest), bench.cell(nearest, "note")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyBlend", "LazyMeta -K 5", "LazyMeta -K 5 -space smooth", ".lazy.IBk"})
  void ranksTheAttributesAndFlattensTheSpace(String scheme) throws Exception {
    Instances data = Data.uniform(400, 4, 1);
    data.forEach(row -> row.setClassValue((int) (3 * row.value(2))));
    Workbench bench = bench(scheme, data);
    assertEquals(
        "a2",
        bench.model().subject().assessments(Policy.DEFAULT).importance().get(0).attribute().name());
    double[] plane = bench.plane(data, data.size());
    double[] across = IntStream.range(0, data.size()).mapToDouble(row -> plane[2 * row]).toArray();
    assertTrue(
        Math.abs(Utils.correlation(across, data.attributeToDoubleArray(2), data.size())) > 0.9);
  }

  @ParameterizedTest
  @CsvSource({"id, true", "order_no, true", "patientId, true", "year, false", "acid, false"})
  void consecutiveNumbersAreSetAsideOnlyUnderTheNameOfAnId(String name, boolean setAside) {
    Instances data = Data.uniform(30, 2, 1);
    data.renameAttribute(0, name);
    IntStream.range(0, data.size()).forEach(row -> data.get(row).setValue(0, 1990 + row));
    assertEquals(setAside, Workbench.likelyId(data).isPresent());
  }

  @ParameterizedTest
  @CsvSource({
    "LazyMeta -K 9, false",
    "LazyMeta -K 9 -space smooth, true",
    "LazyMeta -K 9 -group 1, true",
    "LazyBlend -group 1, false"
  })
  void saysWhenLeftOutRowsAreScoredTooWell(String scheme, boolean warns) throws Exception {
    assertEquals(warns, bench(scheme, Data.uniform(60, 3, 1)).toString().contains("flatters"));
  }
}
