package lazymeta.bench;

import weka.Run;
import weka.core.Utils;

/** {@code ./dev run}: a first look at the package, or any other WEKA command line. */
public final class Demo {
  private static final String GLASS =
      " -t datasets/glass.arff -v -do-not-output-per-class-statistics";
  private static final String BAYES = "weka.classifiers.bayes.NaiveBayes";

  private Demo() {}

  /** Passes any arguments to {@code weka.Run}. */
  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      Run.main(args);
      return;
    }
    show("Eager NaiveBayes", BAYES + GLASS + " -o");
    show("Lazy NaiveBayes", "weka.classifiers.meta.LazyMeta" + GLASS + " -W " + BAYES);
    show("RandomForest", "weka.classifiers.trees.RandomForest" + GLASS + " -o");
    show("LazyBlend", "weka.classifiers.meta.LazyBlend" + GLASS);
  }

  private static void show(String title, String command) throws Exception {
    System.out.printf("%n######## %s on Glass%n$ java weka.Run %s%n", title, command);
    Run.main(Utils.splitOptions(command));
  }
}
