package lazymeta.tools;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import lazymeta.engine.Assessment;
import lazymeta.engine.Policy;
import lazymeta.files.Spellings;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import lazymeta.workbench.Subject;
import weka.core.Attribute;
import weka.core.Option;
import weka.core.Utils;

/** The options that make a {@link Policy}. */
final class PolicyOptions {
  static final List<Option> OPTIONS =
      List.of(
          Options.describe(
              "positive",
              "label",
              "The label to find. Reasons, scores and -threshold speak of it. (default: reasons"
                  + " speak of each row's likeliest label, and the rest of the rarest)"),
          Options.describe(
              "threshold",
              "chance",
              "Predicts the positive label from this chance on. (default: the likeliest label)"),
          Options.describe(
              "confidence",
              "share",
              "How often intervals and sets of labels hold the truth. (default 0.9)"));

  private final String positive;
  private final double threshold;
  private final double confidence;

  /** Takes its options out of the array. */
  PolicyOptions(String[] options) throws Exception {
    positive = Utils.getOption("positive", options);
    threshold = share("threshold", options, Double.NaN);
    confidence = share("confidence", options, Assessment.CONFIDENCE);
  }

  private static double share(String name, String[] options, double otherwise) throws Exception {
    String text = Utils.getOption(name, options);
    double value = PlainText.plainNumber(text);
    if (!text.isEmpty() && !(value > 0 && value < 1)) {
      throw Options.refusal(name, "a number between 0 and 1, such as 0.8", text);
    }
    return text.isEmpty() ? otherwise : value;
  }

  /** Refuses what does not suit the class, which is known before any model is built. */
  void check(Attribute target) {
    boolean cuts = !Double.isNaN(threshold);
    if (target.isNumeric() && (cuts || !positive.isEmpty())) {
      throw new IllegalArgumentException(
          "The class '" + target.name() + "' is a number: drop -positive and -threshold.");
    }
    if (cuts && positive.isEmpty() && target.numValues() != 2) {
      throw new IllegalArgumentException("Name the label for -threshold with -positive.");
    }
    if (!positive.isEmpty() && labelIn(target) < 0) {
      String labels =
          Collections.list(target.enumerateValues()).stream()
              .map(Object::toString)
              .collect(Collectors.joining(", "));
      throw Options.refusal("positive", "one of " + PlainText.shortened(labels, 200), positive);
    }
  }

  private int labelIn(Attribute target) {
    return Spellings.ofLabels(target).indexOf(positive);
  }

  Policy policyFor(Subject subject) {
    check(subject.target());
    int otherwise =
        Double.isNaN(threshold) ? Policy.NONE : Policy.rarest(subject.training().prior());
    return new Policy(
        positive.isEmpty() ? otherwise : labelIn(subject.target()), threshold, confidence);
  }
}
