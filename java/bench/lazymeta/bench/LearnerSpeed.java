package lazymeta.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;

/** Whole cross-validations and batches, where the base learner does most of the work. */
final class LearnerSpeed {
  private interface Peer {
    AbstractClassifier with(String learner) throws Exception;
  }

  private static final String BAYES = ".bayes.NaiveBayes";

  private static final List<String> SETS = List.of("bupa", "glass", "vehicle");

  private LearnerSpeed() {}

  static void besidePlainJava(int runs) throws Exception {
    cells(
        "-R 0.2",
        "the paper in plain Java",
        learner -> new PlainLazyMeta(Data.scheme(learner), 0.2),
        runs);
  }

  static void besideLwl(int runs) throws Exception {
    cells(
        "-K 50 -weights",
        "LWL -K 50",
        learner -> Data.scheme(".lazy.LWL -K 50 -W " + learner),
        runs);
  }

  private static void cells(String options, String peerName, Peer peers, int runs)
      throws Exception {
    Ratios ratios =
        new Ratios(runs + " x 10 cross-validation of " + options + " beside " + peerName, "s");
    for (String learner : List.of(".trees.J48", ".rules.PART", ".functions.SMO", BAYES)) {
      AbstractClassifier peer = peers.with(learner);
      LazyMeta ours = (LazyMeta) Data.scheme("LazyMeta " + options + " -W " + learner);
      for (String set : SETS) {
        // While the compiler is busy it takes a core from us, though not from a single thread.
        CrossValidation warmUp = new CrossValidation(Data.paper(set), 1);
        Stopwatch.median(() -> warmUp.predict(peer));
        Stopwatch.median(() -> warmUp.predict(ours));
      }
      for (String set : SETS) {
        CrossValidation folds = new CrossValidation(Data.paper(set), runs);
        List<double[][][]> answers = new ArrayList<>();
        double peerTime = Stopwatch.once(() -> answers.add(folds.predict(peer)));
        double ourTime = Stopwatch.once(() -> answers.add(folds.predict(ours)));
        for (int fold = 0; peer instanceof PlainLazyMeta && fold < folds.test.size(); fold++) {
          Ratios.requireSame(answers.get(0)[fold], answers.get(1)[fold]);
        }
        ratios.add(
            set + " " + learner.replaceAll(".*\\.", ""),
            peerTime,
            ourTime,
            learnerShare(ours, folds));
      }
    }
    ratios.summarise();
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
    Instances training = Data.uniform(100_000, 16, 1);
    Instances queries = Data.uniform(2_000, 16, 2);
    String peer = ".lazy.LWL -K 50 -W " + BAYES;
    buildAndPredict(peer, new Instances(training, 0, 1_000), queries);
    double peerTime = Stopwatch.once(() -> buildAndPredict(peer, training, queries));
    double ourTime =
        Stopwatch.median(
            () -> buildAndPredict("LazyMeta -K 50 -weights -W " + BAYES, training, queries));
    new Ratios("Build and 2,000 queries of -K 50 -weights with NaiveBayes beside LWL -K 50", "s")
        .add("100,000 x 16", peerTime, ourTime, "");
  }

  private static void buildAndPredict(String scheme, Instances training, Instances queries)
      throws Exception {
    AbstractClassifier classifier = Data.scheme(scheme);
    classifier.buildClassifier(training);
    classifier.distributionsForInstances(queries);
  }
}
