package lazymeta.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.Options;
import weka.core.Instances;

/**
 * {@code ./dev accuracy}: the classifiers beside their peers. Takes folders of ARFF files, {@code
 * -runs n} for fewer than 10 cross-validations, and {@code -only text} for the tables whose title
 * contains that text.
 */
public final class Accuracy {
  private static final String BAYES = ".bayes.NaiveBayes";
  private static final String TREE = ".trees.J48";
  private static final String LINEAR = ".functions.LinearRegression";

  private Accuracy() {}

  /** Prints one table after another. */
  public static void main(String[] args) throws Exception {
    int runs = Options.whole("runs", args, 10);
    String only = Options.text("only", args, "");
    List<String> places =
        Stream.of(args).filter(arg -> !arg.isEmpty()).collect(Collectors.toList());
    List<Instances> nominal = new ArrayList<>();
    List<Instances> numeric = new ArrayList<>();
    for (Path file : Data.files(places)) {
      Instances data = Data.read(file);
      (data.classAttribute().isNominal() ? nominal : numeric).add(data);
    }
    Scores scores = new Scores(runs);
    for (String learner : List.of(BAYES, TREE, ".rules.PART", ".functions.SMO")) {
      radius(learner).print(nominal, only, scores);
    }
    for (String learner : List.of(BAYES, TREE)) {
      blend(learner).print(nominal, only, scores);
    }
    blend(LINEAR).print(numeric, only, scores);
  }

  private static Comparison radius(String learner) {
    return new Comparison("Automatic radius with " + name(learner))
        .with("Eager", learner)
        .with("-R auto", "LazyMeta -W " + learner);
  }

  private static Comparison blend(String learner) {
    return new Comparison("LazyBlend with " + name(learner))
        .with("Eager", learner)
        .with("-R 0.2", "LazyMeta -R 0.2 -W " + learner)
        .with("-R auto", "LazyMeta -W " + learner)
        .with("LWL -K 50", ".lazy.LWL -K 50 -W " + learner)
        .with("IBk -X", ".lazy.IBk -K 20 -X")
        .with("Forest", ".trees.RandomForest")
        .with("LazyBlend", "LazyBlend -W " + learner);
  }

  private static String name(String learner) {
    return learner.substring(learner.lastIndexOf('.') + 1);
  }
}
