package lazymeta;

import static lazymeta.Samples.NATIVE_IBK;
import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.UpdateableClassifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Attribute;
import weka.core.ChebyshevDistance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.neighboursearch.NativeNNSearch;

/** Bad input is refused by name, and the object stays usable. */
class RefusalsTest {
  private static final String ALL = "lazymeta.Samples#allSchemes";
  private static final String LAZY = "lazymeta.Samples#lazySchemes";

  private final Instances good = Data.uniform(30, 2, 1);

  private static void assertRefused(Executable action, String... words) {
    String message = assertThrows(Exception.class, action).getMessage();
    for (String word : words) {
      assertTrue(message.contains(word), message);
    }
  }

  private Instances changed(Consumer<Instances> change) {
    Instances data = new Instances(good);
    change.accept(data);
    return data;
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void badTrainingData(String scheme) throws Exception {
    AbstractClassifier classifier = Data.scheme(scheme);
    Instances infinite = changed(data -> data.get(6).setValue(1, Double.NEGATIVE_INFINITY));
    assertRefused(() -> classifier.buildClassifier(infinite), "row 7", "'a1'", "infinite");
    Instances wide =
        changed(data -> data.forEach(row -> row.setValue(0, row.value(0) < 0.5 ? -1e308 : 1e308)));
    assertRefused(() -> classifier.buildClassifier(wide), "'a0'", "overflows");
    classifier.buildClassifier(good);
    assertArrayEquals(rowByRow(built(scheme, good), good), rowByRow(classifier, good));
  }

  @ParameterizedTest
  @MethodSource(LAZY)
  void aRefusedBuildKeepsTheEarlierModel(String scheme) throws Exception {
    AbstractClassifier classifier = Data.scheme(scheme);
    assertRefused(() -> classifier.distributionForInstance(good.get(0)), "buildClassifier");
    assertRefused(() -> classifier.distributionsForInstances(good), "buildClassifier");
    classifier.buildClassifier(good);
    double[][] before = rowByRow(classifier, good);
    Map<Instances, String> causes =
        Map.of(
            changed(data -> data.insertAttributeAt(new Attribute("bag", Data.header(1)), 0)),
            "relational attribute 'bag'",
            changed(data -> data.get(2).setWeight(-1)),
            "row 3 has weight -1",
            changed(data -> data.setClassIndex(-1)),
            "no class",
            changed(data -> {
              data.get(0).setClassMissing();
              data.get(4).setValue(0, Double.POSITIVE_INFINITY);
            }),
            "row 5");
    causes.forEach((data, cause) -> assertRefused(() -> classifier.buildClassifier(data), cause));
    if (scheme.startsWith("LazyMeta")) {
      Instances noted = changed(data -> data.insertAttributeAt(new Attribute("note", true), 0));
      assertRefused(() -> classifier.buildClassifier(noted), "string attribute 'note'");
    }
    assertArrayEquals(before, rowByRow(classifier, good));
  }

  @Test
  void anInfiniteClassValue() {
    Instances data = awkward(20, 1, true);
    data.get(1).setClassValue(Double.POSITIVE_INFINITY);
    assertRefused(() -> built("LazyMeta -W .trees.REPTree", data), "row 2", "'class'", "infinite");
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void badQueries(String scheme) throws Exception {
    AbstractClassifier classifier = built(scheme, good);
    double[][] before = rowByRow(classifier, good);
    Instances reordered = new Instances(good);
    reordered.setClassIndex(-1);
    reordered.replaceAttributeAt(new Attribute("class", List.of("v1", "v0", "v2")), 2);
    reordered.setClassIndex(2);
    assertRefused(
        () -> classifier.distributionsForInstances(reordered), "'class'", "InputMappedClassifier");
    assertRefused(
        () -> classifier.distributionsForInstances(Data.uniform(3, 5, 1)), "6 attributes, not 3");
    Instances infinite = changed(data -> data.get(20).setValue(1, Double.POSITIVE_INFINITY));
    assertRefused(() -> classifier.distributionsForInstances(infinite), "'a1'", "infinite");
    assertArrayEquals(before, rowByRow(classifier, good));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyMeta -K 4", NATIVE_IBK})
  void aBadUpdateChangesNothing(String scheme) throws Exception {
    Instances infinite = changed(data -> data.get(0).setValue(1, Double.POSITIVE_INFINITY));
    for (int rows : new int[] {0, 10}) {
      AbstractClassifier classifier = built(scheme, new Instances(good, 0, rows));
      UpdateableClassifier updateable = (UpdateableClassifier) classifier;
      assertRefused(() -> updateable.updateClassifier(infinite.get(0)), "'a1'", "infinite");
      for (Instance row : good.subList(rows, good.size())) {
        updateable.updateClassifier(row);
      }
      assertArrayEquals(rowByRow(built(scheme, good), good), rowByRow(classifier, good));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-R -1",
        "-R NaN",
        "-R Infinity",
        "-R 0,2",
        "-K -3",
        "-K 2.5",
        "-S x",
        "-kernel box",
        "-distance chebyshev",
        "-space flat",
        "-num-slots -1"
      })
  void aBadOptionValue(String option) {
    String[] words = option.split(" ");
    assertRefused(() -> Data.scheme("LazyMeta " + option), words[0] + " must be", words[1]);
  }

  @Test
  void aBadValueForASetter() throws Exception {
    LazyMeta lazy = new LazyMeta();
    assertRefused(() -> lazy.setRadius(-0.1), "-R");
    assertRefused(() -> lazy.setNumNeighbours(-1), "-K");
    assertRefused(() -> lazy.setKernel(null), "-kernel");
    assertRefused(() -> lazy.setClassifier(null), "-W");
    assertArrayEquals(new LazyMeta().getOptions(), lazy.getOptions());
    assertRefused(() -> built("LazyMeta -weights -W .lazy.KStar", good), "-weights", "KStar");
  }

  @Test
  void aClassThatTheLearnerCannotTakeNamesItAndTheWaysOut() {
    assertRefused(
        () -> built("LazyMeta", awkward(20, 1, true)),
        "J48",
        "numeric class",
        "NumericToNominal",
        "M5P",
        "LazyBlend");
  }

  @Test
  void optionsThatDoNotFitTheDataOrEachOther() {
    assertRefused(() -> built("LazyBlend -group class", good), "-group", "'class'");
    assertRefused(() -> built("LazyMeta -group 9", good), "-group", "'9'");
    assertRefused(
        () -> built("LazyMeta -space smooth -distance cosine", good), "-distance", "-space");
    assertRefused(
        () -> built("LazyMeta -space discriminant -W .trees.REPTree", awkward(20, 1, true)),
        "nominal class");
  }

  @Test
  void whatTheSearchCannotDo() {
    NativeNNSearch search = new NativeNNSearch();
    assertRefused(() -> search.setDistanceFunction(new ChebyshevDistance()), "ChebyshevDistance");
    assertRefused(
        () -> search.setOptions(new String[] {"-A", "weka.core.MinkowskiDistance"}),
        "MinkowskiDistance");
    assertRefused(() -> search.setOptions(new String[] {"-index", "cover"}), "kd-tree", "cover");
    assertRefused(() -> search.setOptions(new String[] {"-P"}), "-P");
    assertRefused(() -> search.kNearestNeighbours(good.get(0), 1), "setInstances");
  }
}
