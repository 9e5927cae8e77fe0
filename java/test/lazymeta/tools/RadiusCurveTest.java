package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import lazymeta.bench.Data;
import lazymeta.study.Criterion;
import lazymeta.study.Curve;
import lazymeta.study.Curve.Point;
import lazymeta.study.Extent;
import lazymeta.study.Protocol;
import lazymeta.study.Sweep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.Evaluation;
import weka.core.Instances;

/** The curve against WEKA's own cross-validation, and LazyRadiusCurve's options. */
class RadiusCurveTest {
  private static Sweep sweep(String scheme, Instances data) throws Exception {
    return new Sweep(Data.scheme(scheme), data, null);
  }

  private static Curve curve(Sweep sweep, double... radii) throws Exception {
    return curve(
        sweep, Extent.all(Extent.Kind.RADIUS, DoubleStream.of(radii)), Criterion.PERCENT_CORRECT);
  }

  private static Curve curve(Sweep sweep, List<Extent> extents, Criterion criterion)
      throws Exception {
    return sweep.run(extents, Protocol.once(7, 5, 0), criterion, share -> {});
  }

  @ParameterizedTest
  @CsvSource({"9, -W .trees.J48", "0, -distance manhattan -kernel linear -W .trees.REPTree"})
  void scoresAsWekaDoes(int classIndex, String options) throws Exception {
    Instances glass = Data.paper("glass");
    glass.setClassIndex(classIndex);
    glass.get(4).setClassMissing();
    for (Point point :
        curve(
                sweep("LazyMeta " + options, glass),
                Extent.parse(Extent.Kind.RADIUS, "R", "0.1"),
                Criterion.defaultFor(List.of(glass)))
            .points()) {
      Evaluation weka = new Evaluation(glass);
      weka.crossValidateModel(
          Data.scheme("LazyMeta -R " + point.extent() + " " + options), glass, 5, new Random(7));
      boolean nominal = glass.classAttribute().isNominal();
      assertEquals(nominal ? weka.pctCorrect() : weka.rootMeanSquaredError(), point.score(), 1e-12);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".lazy.IBk -K 1",
        "LazyMeta -K 1 -W .bayes.NaiveBayes",
        ".meta.FilteredClassifier -W weka.classifiers.meta.LazyMeta -- -K 1"
      })
  void runsOverKAsWekaDoes(String scheme) throws Exception {
    Instances glass = Data.paper("glass");
    List<Point> points =
        curve(
                sweep(scheme, glass),
                Extent.parse(Extent.Kind.K, "K", "20,3"),
                Criterion.PERCENT_CORRECT)
            .points();
    assertEquals(List.of(3.0, 20.0), points.stream().map(Point::extent).toList());
    for (Point point : points) {
      Evaluation weka = new Evaluation(glass);
      weka.crossValidateModel(
          Data.scheme(scheme.replace("-K 1", "-K " + (int) point.extent())),
          glass,
          5,
          new Random(7));
      assertEquals(weka.pctCorrect(), point.score(), 1e-12);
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
    Sweep sweep = sweep("LazyMeta -W .rules.ZeroR", Data.uniform(300, attributes, 1));
    Curve curve = curve(sweep, sweep.defaultExtents(Extent.Kind.RADIUS), Criterion.PERCENT_CORRECT);
    List<Point> points = curve.points();
    assertTrue(points.get(1).emptyShare() > 0.7 && points.get(1).meanRows() > 0, curve::toString);
    assertEquals(0.8 * 200, points.getLast().meanRows(), 25, curve::toString);
  }

  @Test
  void saysWhenItSetsAsideTheSchemesNeighbourhood() throws Exception {
    Instances glass = Data.paper("glass");
    Curve plain = curve(sweep("LazyMeta -W .bayes.NaiveBayes", glass), 0.2);
    Curve nearest = curve(sweep("LazyMeta -K 5 -W .bayes.NaiveBayes", glass), 0.2);
    assertEquals(plain.toCsv(), nearest.toCsv());
    assertTrue(nearest.toString().contains("take the place of the scheme's -K"));
    assertEquals(
        Sweep.NO_CURVE,
        assertThrows(IllegalArgumentException.class, () -> sweep("LazyBlend", glass)).getMessage());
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
        "-radii 0.1 -K 3       | over radii or over k",
        "-W IBk -radii 0.1     | IBk has no radius",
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
