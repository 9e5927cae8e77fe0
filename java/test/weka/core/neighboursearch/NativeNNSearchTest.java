package weka.core.neighboursearch;

import static lazymeta.Samples.BAYES;
import static lazymeta.Samples.assertClose;
import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static lazymeta.Samples.sparse;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lazymeta.Samples;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.UpdateableClassifier;
import weka.core.Attribute;
import weka.core.CheckGOE;
import weka.core.CheckOptionHandler;
import weka.core.DenseInstance;
import weka.core.DistanceFunction;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** NativeNNSearch beside LinearNNSearch, alone and inside IBk and LWL. */
class NativeNNSearchTest {
  private static final String[] DISTANCES = {
    "EuclideanDistance",
    "ManhattanDistance",
    "EuclideanDistance -R 1-3,6",
    "ManhattanDistance -R 2 -V",
    "EuclideanDistance -D"
  };

  /** {@code ./dev test -Pdata=folder,folder} compares on other ARFF files. */
  static List<Path> files() throws IOException {
    return Data.files(List.of(System.getProperty("lazymeta.test.data", "datasets").split(",")));
  }

  private static List<String> neighbours(NearestNeighbourSearch search, Instance query, int k)
      throws Exception {
    Instances found = search.kNearestNeighbours(query, k);
    double[] distances = search.getDistances();
    assertEquals(found.size(), distances.length);
    assertArrayEquals(Arrays.stream(distances).sorted().toArray(), distances);
    // The weights tell rows with equal values apart.
    return IntStream.range(0, distances.length)
        .mapToObj(rank -> found.get(rank).weight() + " at " + distances[rank])
        .sorted()
        .toList();
  }

  private static Instances numbered(long seed) {
    Instances data = awkward(seed % 5 == 4 ? 8 : 150, seed, false);
    // Unscaled, WEKA makes every distance infinite when a column is empty.
    if (DISTANCES[(int) (seed / 3 % 5)].endsWith("-D")) {
      data.deleteAttributeAt(data.attribute("empty").index());
    }
    data.insertAttributeAt(new Attribute("when", "yyyy"), 0);
    for (int zero = 0; seed % 4 == 3 && zero < 40; zero++) {
      data.insertAttributeAt(new Attribute("zero" + zero), 1);
      data.forEach(row -> row.setValue(1, 0));
    }
    for (int row = 0; row < data.size(); row++) {
      data.get(row).setWeight(row + 1);
      data.get(row).setValue(0, row);
    }
    return seed % 4 >= 2 ? sparse(data) : data;
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "scan", "kd-tree", "ball-tree"})
  void findsTheSameNeighboursAndDistances(String index) throws Exception {
    for (long seed = 0; seed < 60; seed++) {
      Instances data = numbered(seed);
      Instances rows = new Instances(data, 0, data.size() / 2);
      String options =
          "-A \"weka.core." + DISTANCES[(int) (seed / 3 % 5)] + "\"" + (seed % 3 == 0 ? " -S" : "");
      NearestNeighbourSearch ours = new NativeNNSearch();
      ours.setOptions(Utils.splitOptions(options + " -index " + index));
      NearestNeighbourSearch linear = new LinearNNSearch();
      linear.setOptions(Utils.splitOptions(options));
      ours.setInstances(rows);
      linear.setInstances(rows);
      for (int next = rows.size(); next < data.size(); next++) {
        Instance query = data.get(next);
        int k = 1 + next % 12;
        ours.addInstanceInfo(query);
        linear.addInstanceInfo(query);
        for (Instance target : List.of(query, rows.get(next % rows.size()), rows.lastInstance())) {
          assertEquals(neighbours(linear, target, k), neighbours(ours, target, k), "seed " + seed);
        }
        if (next % 3 == 0) {
          rows.add(query);
          ours.update(query);
          linear.update(query);
        }
      }
    }
  }

  @Test
  void givesTiesInRowOrder() throws Exception {
    Instances rows =
        Samples.of(
            new double[] {2, 0}, new double[] {0, 1}, new double[] {4, 1}, new double[] {2, 2});
    Instances found =
        new NativeNNSearch(rows).kNearestNeighbours(new DenseInstance(1, new double[] {1, 0}), 1);
    assertArrayEquals(new double[] {0, 1, 2}, found.attributeToDoubleArray(1));
  }

  private static AbstractClassifier[] pair(String scheme, Instances training) throws Exception {
    String search = " -A weka.core.neighboursearch.NativeNNSearch ";
    return new AbstractClassifier[] {
      built(scheme, training), built(scheme.replaceFirst(" ", search), training)
    };
  }

  @ParameterizedTest
  @MethodSource("files")
  void classifiersPredictTheSame(Path file) throws Exception {
    Instances data = Data.read(file);
    data.randomize(new Random(1));
    Instances test = data.testCV(5, 0);
    List<String> schemes =
        new ArrayList<>(List.of(".lazy.IBk -K 1", ".lazy.IBk -K 10 -I", ".lazy.IBk -K 9 -X -F"));
    if (data.classAttribute().isNominal()) {
      Collections.addAll(schemes, ".lazy.LWL -K 30" + BAYES, ".lazy.LWL -K 30 -W .trees.J48");
    } else {
      schemes.add(".lazy.LWL -K 30 -W .rules.ZeroR");
    }
    for (String scheme : schemes) {
      AbstractClassifier[] both = pair(scheme, data.trainCV(5, 0));
      assertClose(rowByRow(both[0], test), rowByRow(both[1], test), 1e-6);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".lazy.IBk -K 3 -I",
        ".lazy.IBk -K 3 -I -W 25",
        ".lazy.IBk -K 4 -X",
        ".lazy.LWL -K 9 -W .rules.ZeroR"
      })
  void updatesWindowsAndSavingKeepThePredictions(String scheme) throws Exception {
    for (long seed = 0; seed < 4; seed++) {
      Instances data =
          seed < 2
              ? awkward(90, seed, seed == 1)
              : seed == 2 ? sparse(awkward(90, 1, false)) : Data.text(90, 40, 3, 1);
      AbstractClassifier[] both = pair(scheme, new Instances(data, 0));
      for (int row = 0; row + 1 < data.size(); row++) {
        for (int side = 0; side < 2; side++) {
          ((UpdateableClassifier) both[side]).updateClassifier(data.get(row));
          both[side] =
              row % 20 == 7
                  ? (AbstractClassifier) AbstractClassifier.makeCopy(both[side])
                  : both[side];
        }
        Instances next = new Instances(data, row + 1, row > 3 ? 1 : 0);
        assertClose(rowByRow(both[0], next), rowByRow(both[1], next), 1e-9);
      }
    }
  }

  @Test
  void passesWekasChecksOfOptionsAndProperties() {
    CheckGOE properties = new CheckGOE();
    properties.setObject(new NativeNNSearch());
    properties.setIgnoredProperties(properties.getIgnoredProperties() + ",instances");
    properties.setSilent(true);
    properties.doTests();
    assertTrue(properties.getSuccess());
    CheckOptionHandler options = new CheckOptionHandler();
    options.setOptionHandler(new NativeNNSearch());
    options.setUserOptions(new String[] {"-index", "ball-tree", "-S"});
    options.setSilent(true);
    options.doTests();
    assertTrue(options.getSuccess());
  }

  @Test
  void theDistanceFunctionThatItHandsOutFollowsTheRanges() throws Exception {
    Instances data = Data.uniform(30, 2, 1);
    for (boolean askedBefore : new boolean[] {true, false}) {
      NativeNNSearch search = new NativeNNSearch(data);
      DistanceFunction early = askedBefore ? search.getDistanceFunction() : null;
      Instance far = new DenseInstance(1, new double[] {40, -7, 0});
      far.setDataset(new Instances(data, 0));
      search.addInstanceInfo(far);
      Instance nearest = search.nearestNeighbour(far);
      DistanceFunction function = askedBefore ? early : search.getDistanceFunction();
      assertEquals(search.getDistances()[0], function.distance(far, nearest), 1e-12);
    }
  }

  @Test
  void stringsAreIgnoredAsInWeka() throws Exception {
    Instances data = Data.uniform(30, 2, 1);
    data.insertAttributeAt(new Attribute("note", true), 0);
    data.forEach(row -> row.setValue(0, row.toString(1)));
    NearestNeighbourSearch theirs = new LinearNNSearch(data);
    NearestNeighbourSearch ours = new NativeNNSearch(data);
    assertEquals(
        theirs.kNearestNeighbours(data.get(0), 3).toString(),
        ours.kNearestNeighbours(data.get(0), 3).toString());
    assertArrayEquals(theirs.getDistances(), ours.getDistances(), 1e-12);
  }
}
