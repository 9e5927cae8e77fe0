package lazymeta;

import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.bayes.NaiveBayesMultinomial;
import weka.classifiers.functions.SMO;
import weka.classifiers.rules.PART;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** No shortcut changes a distribution. A subclass gets none, so it shows the learner's own. */
class ShortcutsTest {
  private static final class OwnBayes extends NaiveBayes {
    private static final long serialVersionUID = 1L;
  }

  private static final class OwnTree extends J48 {
    private static final long serialVersionUID = 1L;
  }

  private static final class OwnRules extends PART {
    private static final long serialVersionUID = 1L;
  }

  private static final class OwnSmo extends SMO {
    private static final long serialVersionUID = 1L;
  }

  static Stream<Classifier> subclasses() {
    return Stream.of(new OwnBayes(), new OwnTree(), new OwnRules(), new OwnSmo());
  }

  @ParameterizedTest
  @MethodSource("subclasses")
  void distributionsStayTheSame(Classifier subclass) throws Exception {
    Instances weighted = awkward(200, 2, false);
    weighted.forEach(row -> row.setWeight(0.3 + row.classValue()));
    Instances close = Data.uniform(200, 3, 1);
    close.forEach(row -> row.setValue(0, 1e7 + row.value(0)));
    // With two attributes, a near row gets dozens of copies.
    Instances flat = Data.uniform(600, 2, 1);
    List<Instances> sets =
        List.of(
            Data.paper("glass"),
            Data.paper("balance"),
            weighted,
            awkward(200, 3, false),
            close,
            flat,
            Data.withLabels(flat, 1, 7),
            Data.withLabels(Data.paper("glass"), 9, 4));
    int step = subclass instanceof SMO ? 40 : 1;
    for (Instances data : sets) {
      Instances queries = new Instances(data, 0);
      IntStream.iterate(0, row -> row < 200, row -> row + step)
          .forEach(row -> queries.add(data.get(row)));
      for (String options :
          List.of("-R 0.05", "-R 0.3", "-K 5 -weights", "-K 9 -kernel constant")) {
        LazyClassifier lazy = (LazyClassifier) Data.scheme("LazyMeta " + options);
        lazy.setClassifier(subclass);
        lazy.buildClassifier(data);
        String exact =
            "LazyMeta " + options + " -W " + subclass.getClass().getSuperclass().getName();
        assertArrayEquals(
            lazy.distributionsForInstances(queries),
            built(exact, data).distributionsForInstances(queries));
      }
    }
  }

  private static final class OwnMultinomial extends NaiveBayesMultinomial {
    private static final long serialVersionUID = 1L;
  }

  @Test
  void countingOnlyTheQuerysWordsChangesNoBit() throws Exception {
    Instances text = Data.text(300, 90, 12, 1);
    text.forEach(row -> row.setValueSparse(0, Math.sqrt(1 + row.index(0))));
    text.forEach(row -> row.setWeight(0.3 + row.classValue()));
    for (Instances data : List.of(text, Data.uniform(100, 5, 1))) {
      for (String options : List.of("-R 0.7", "-K 20 -weights", "-K 9 -distance cosine")) {
        LazyClassifier lazy = (LazyClassifier) Data.scheme("LazyMeta " + options);
        lazy.setClassifier(new OwnMultinomial());
        lazy.buildClassifier(data);
        assertArrayEquals(
            lazy.distributionsForInstances(data),
            built("LazyMeta " + options + " -W .bayes.NaiveBayesMultinomial", data)
                .distributionsForInstances(data));
      }
    }
  }

  @Test
  void recurringLocalSetsAreNotTrainedAgain() throws Exception {
    AtomicInteger builds = new AtomicInteger();
    LazyClassifier lazy =
        ScriptedLearner.in("LazyMeta -K 5 -num-slots 1", rows -> builds.incrementAndGet());
    Instances data = Data.uniform(50, 2, 1);
    lazy.buildClassifier(data);
    Instances queries = new Instances(data, 0);
    IntStream.range(0, 90).forEach(row -> queries.add(data.get(row % 3)));
    lazy.distributionsForInstances(queries);
    assertTrue(builds.get() <= 6, () -> builds + " builds for 3 local sets");
  }
}
