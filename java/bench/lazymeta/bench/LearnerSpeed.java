package lazymeta.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;

/** Whole cross-validations and batches, where the base learner does most of the work. */
final class LearnerSpeed {
  /** Options of ours, and the peer that does the same work. */
  private enum Match {
    PLAIN("-R 0.2", "the paper in plain Java"),
    LWL("-K 50 -weights", "LWL -K 50");

    private final String options;
    private final String peer;

    Match(String options, String peer) {
      this.options = options;
      this.peer = peer;
    }

    AbstractClassifier ours(String learner) throws Exception {
      return Data.scheme("LazyMeta " + options + " -W " + learner);
    }

    AbstractClassifier peer(String learner) throws Exception {
      return this == PLAIN
          ? new PlainLazyMeta(Data.scheme(learner), 0.2)
          : Data.scheme(".lazy.LWL -K 50 -W " + learner);
    }
  }

  private static final String BAYES = ".bayes.NaiveBayes";
  private static final List<String> C45 = List.of(".trees.J48", ".rules.PART");
  static final List<String> LEARNERS =
      List.of(".trees.J48", ".rules.PART", ".functions.SMO", BAYES);

  private LearnerSpeed() {}

  private static Map<String, Instances> paperSets() throws Exception {
    Map<String, Instances> sets = new LinkedHashMap<>();
    for (String name : List.of("bupa", "glass", "vehicle")) {
      sets.put(name, Data.paper(name));
    }
    return sets;
  }

  static void besidePlainJava() throws Exception {
    cells(Match.PLAIN, LEARNERS, paperSets());
  }

  static void besideLwl() throws Exception {
    cells(Match.LWL, LEARNERS, paperSets());
  }

  /** Folds of 40 queries, with nominal attributes and with gaps. */
  static void onMessyData() throws Exception {
    Instances diabetes = new Instances(Data.paper("diabetes"), 0, 400);
    Map<String, Instances> sets = new LinkedHashMap<>();
    sets.put("labels", Data.withLabels(diabetes, 2, 3));
    sets.put("gaps", Data.withGaps(diabetes));
    for (Match match : Match.values()) {
      cells(match, C45, sets);
    }
  }

  private static void cells(Match match, List<String> learners, Map<String, Instances> sets)
      throws Exception {
    Ratios ratios =
        new Ratios("10-fold cross-validation of " + match.options + " beside " + match.peer, "ms");
    for (String learner : learners) {
      AbstractClassifier peer = match.peer(learner);
      AbstractClassifier ours = match.ours(learner);
      for (Map.Entry<String, Instances> set : sets.entrySet()) {
        CrossValidation folds = new CrossValidation(set.getValue(), 1);
        if (match == Match.PLAIN) {
          Ratios.requireSame(joined(folds.predict(peer)), joined(folds.predict(ours)));
        }
        double[] times = Stopwatch.inTurns(() -> folds.predict(peer), () -> folds.predict(ours));
        ratios.add(
            set.getKey() + " " + learner.replaceAll(".*\\.", ""),
            1e3 * times[0],
            1e3 * times[1],
            learnerShare((LazyMeta) ours, folds));
      }
    }
    ratios.summarise();
  }

  private static double[][] joined(double[][][] folds) {
    return Stream.of(folds).flatMap(Stream::of).toArray(double[][]::new);
  }

  private static String learnerShare(LazyMeta scheme, CrossValidation folds) throws Exception {
    double share = 0;
    for (int fold = 0; fold < CrossValidation.COUNT; fold++) {
      LazyMeta copy = (LazyMeta) AbstractClassifier.makeCopy(scheme);
      copy.buildClassifier(folds.training.get(fold));
      copy.distributionsForInstances(folds.test.get(fold));
      share += 100 * copy.getMeasure("measureLearnerCpuShare") / CrossValidation.COUNT;
    }
    return String.format(Locale.ROOT, "%.0f %% of our CPU time in the learner", share);
  }

  static void besideLwlOnLargeData() throws Exception {
    Ratios ratios =
        new Ratios(
            "Build and 2,000 queries of -K 50 -weights with NaiveBayes beside LWL -K 50", "ms");
    besideLwl(
        ratios, "100,000 x 16", BAYES, Data.uniform(100_000, 16, 1), Data.uniform(2_000, 16, 2));
  }

  static void onSparseText() throws Exception {
    Ratios ratios =
        new Ratios(
            "The same with NaiveBayesMultinomial: 5,000 texts and 500 queries of 50 words", "ms");
    for (int words : new int[] {1_000, 10_000, 100_000}) {
      besideLwl(
          ratios,
          String.format(Locale.ROOT, "%,d attributes", words),
          BAYES + "Multinomial",
          Data.text(5_000, words, 50, 1),
          Data.text(500, words, 50, 2));
    }
  }

  private static void besideLwl(
      Ratios ratios, String name, String learner, Instances training, Instances queries)
      throws Exception {
    AbstractClassifier peer = Match.LWL.peer(learner);
    AbstractClassifier ours = Match.LWL.ours(learner);
    Stopwatch.buildAndPredict(peer, new Instances(training, 0, 500), queries);
    ratios.add(
        name,
        1e3 * Stopwatch.buildAndPredict(peer, training, queries),
        1e3 * Stopwatch.median(() -> Stopwatch.buildAndPredict(ours, training, queries)),
        "");
  }
}
