package lazymeta.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lazymeta.options.Options;
import weka.core.Instances;
import weka.core.Utils;

/**
 * {@code ./dev accuracy}: the classifiers beside their peers. Takes folders of ARFF files, {@code
 * -only text} for the tables whose title contains that text, {@code -runs n} for fewer than 10
 * cross-validations, {@code -seeds n} to average LazyBlend's held-out loss, and {@code -shuffle} to
 * shuffle the rows before a third is held out.
 */
public final class Accuracy {
  private static final String BAYES = ".bayes.NaiveBayes";

  private Accuracy() {}

  /** Prints one table after another. */
  public static void main(String[] args) throws Exception {
    int runs = Options.whole("runs", args, 10);
    String only = Options.text("only", args, "");
    int seeds = Options.whole("seeds", args, 1);
    boolean shuffle = Utils.getFlag("shuffle", args);
    List<String> places = Stream.of(args).filter(arg -> !arg.isEmpty()).toList();
    List<Instances> nominal = new ArrayList<>();
    List<Instances> numeric = new ArrayList<>();
    List<Path> files = Data.files(places);
    if (files.stream().anyMatch(Pairs::isPart) && Pairs.TITLE.contains(only)) {
      Pairs.print(files, seeds);
    }
    if (Reasons.TITLE.contains(only)) {
      new Reasons().print(files);
    }
    files.removeIf(Pairs::isPart);
    if (files.isEmpty()) {
      return;
    }
    for (Path file : files) {
      Instances data = Data.read(file);
      (data.classAttribute().isNominal() ? nominal : numeric).add(data);
    }
    if (Holdout.TITLE.contains(only)) {
      new Holdout(shuffle, seeds).print(Stream.concat(nominal.stream(), numeric.stream()).toList());
    }
    if (Intervals.TITLE.contains(only) && !numeric.isEmpty()) {
      Intervals.print(numeric, shuffle);
    }
    Scores scores = new Scores(runs);
    blend(BAYES).print(nominal, only, scores);
    blend(".functions.LinearRegression").print(numeric, only, scores);
    for (String learner : List.of(BAYES, ".trees.J48", ".rules.PART", ".functions.SMO")) {
      radius(learner).print(nominal, only, scores);
    }
  }

  private static Comparison radius(String learner) {
    return new Comparison("Automatic radius with " + name(learner))
        .with("Eager", learner)
        .with("-R auto", "LazyMeta -W " + learner);
  }

  private static Comparison blend(String learner) {
    return new Comparison("Cross-validation of LazyBlend")
        .with("LWL -K 50", ".lazy.LWL -K 50 -W " + learner)
        .with("IBk -X", ".lazy.IBk -K 20 -X")
        .with("Forest", ".trees.RandomForest")
        .with("LazyBlend", "LazyBlend");
  }

  private static String name(String learner) {
    return learner.substring(learner.lastIndexOf('.') + 1);
  }
}
