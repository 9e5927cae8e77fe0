package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import lazymeta.LazyClassifier;
import lazymeta.bench.Data;
import lazymeta.tools.RadiusCurve.Point;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.classifiers.Evaluation;
import weka.core.Instances;

/** The curve against WEKA's own cross-validation, and LazyRadiusCurve's options. */
class RadiusCurveTest {
  private static RadiusSweep sweep(String scheme, Instances data) throws Exception {
    return new RadiusSweep((LazyClassifier) Data.scheme(scheme), data, null);
  }

  private static RadiusCurve curve(RadiusSweep sweep, double... radii) throws Exception {
    return sweep.run(radii, 5, 7, 0, share -> {});
  }

  @ParameterizedTest
  @CsvSource({"9, -W .trees.J48", "0, -distance manhattan -kernel linear -W .trees.REPTree"})
  void scoresAsWekaDoes(int classIndex, String options) throws Exception {
    Instances glass = Data.paper("glass");
    glass.setClassIndex(classIndex);
    glass.get(4).setClassMissing();
    for (Point point : curve(sweep("LazyMeta " + options, glass), 0.1).points()) {
      Evaluation weka = new Evaluation(glass);
      weka.crossValidateModel(
          Data.scheme("LazyMeta -R " + point.radius() + " " + options), glass, 5, new Random(7));
      boolean nominal = glass.classAttribute().isNominal();
      assertEquals(nominal ? weka.pctCorrect() : weka.rootMeanSquaredError(), point.score(), 1e-12);
    }
  }

  @Test
  void countsSelectedRowsAndEmptyNeighbourhoods() throws Exception {
    List<Point> points =
        curve(sweep("LazyMeta -W .rules.ZeroR", Data.uniform(50, 2, 1)), 2).points();
    assertEquals(List.of(0.0, 1.0), List.of(points.get(0).meanRows(), points.get(0).emptyShare()));
    assertEquals(List.of(40.0, 0.0), List.of(points.get(1).meanRows(), points.get(1).emptyShare()));
  }

  @ParameterizedTest
  @CsvSource({"2", "40"})
  void takesItsRadiiFromTheData(int attributes) throws Exception {
    RadiusSweep sweep = sweep("LazyMeta -W .rules.ZeroR", Data.uniform(300, attributes, 1));
    RadiusCurve curve = curve(sweep, sweep.radii());
    List<Point> points = curve.points();
    assertTrue(points.get(1).emptyShare() > 0.7 && points.get(1).meanRows() > 0, curve::toString);
    assertEquals(0.8 * 200, points.get(points.size() - 1).meanRows(), 25, curve::toString);
  }

  @Test
  void saysWhenItSetsAsideTheSchemesNeighbourhood() throws Exception {
    Instances glass = Data.paper("glass");
    RadiusCurve plain = curve(sweep("LazyMeta -W .bayes.NaiveBayes", glass), 0.2);
    RadiusCurve nearest = curve(sweep("LazyMeta -K 5 -W .bayes.NaiveBayes", glass), 0.2);
    RadiusCurve blend = curve(sweep("LazyBlend", glass), 0.2);
    assertEquals(plain.toCsv(), nearest.toCsv());
    assertEquals(plain.toCsv(), blend.toCsv());
    assertTrue(nearest.toString().contains("take the place of the scheme's -K"));
    assertTrue(blend.toString().contains("LazyBlend has no one radius"));
  }

  @Test
  void saysWhenItScoresASample(@TempDir Path folder) throws Exception {
    String table =
        new Fixture(folder).output(new LazyRadiusCurve(), "-t @glass.arff -radii 0.1 -max-rows 33");
    assertTrue(table.contains("scored on 33 of 214 rows"), table);
  }

  @Test
  void usesNoMoreFoldsThanRows(@TempDir Path folder) throws Exception {
    String table = new Fixture(folder).output(new LazyRadiusCurve(), "-t @fruit.csv");
    assertTrue(table.contains("5-fold cross-validation of 'kind', scored on 4 rows"), table);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-x 1                  | -x must be 2 or more",
        "-radii 0.1,-1         | -radii must be",
        "-radii NaN            | -radii must be",
        "-png @absent/a.png    | Cannot write",
        "-csv @fruit.csv       | would overwrite",
        "-csv @out -png @out   | would overwrite",
      })
  void refusesBadOptions(String options, String cause, @TempDir Path folder) throws Exception {
    Fixture files = new Fixture(folder);
    Exception refusal =
        assertThrows(
            Exception.class, () -> files.output(new LazyRadiusCurve(), "-t @fruit.csv " + options));
    assertTrue(refusal.getMessage().contains(cause), refusal::getMessage);
    assertEquals(Fixture.FRUIT, Files.readString(files.path("fruit.csv")));
  }
}
