package lazymeta.render;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.core.Quality;
import lazymeta.core.Quality.Cut;
import lazymeta.core.Quality.Measured;
import lazymeta.core.Quality.ScoreKind;
import lazymeta.core.Quality.Verdict;
import lazymeta.engine.Policy;
import lazymeta.report.PlainText;
import lazymeta.workbench.Trial;
import weka.core.Attribute;
import weka.core.Utils;

/** A trial in plain words and tables: for the terminal, the report and the Lazy tab. */
public final class QualityText {
  private static final int MOST_LABELS = 30;

  /** A label is rare below this share. Deciding for the likeliest then misses most of its rows. */
  private static final double RARE = 0.3;

  private final Trial trial;
  private final Quality quality;
  private final Attribute target;

  public QualityText(Trial trial) {
    this.trial = trial;
    quality = trial.quality;
    target = trial.target;
  }

  /** Such as "1,200 new rows". */
  public String rows() {
    return PlainText.count(quality.rows) + " " + trial.kindOfRows;
  }

  /** The label of the curves and thresholds. */
  public String positive() {
    return quoted(trial.positive);
  }

  private String quoted(int label) {
    return "'" + PlainText.shortened(target.value(label), 40) + "'";
  }

  private String trivial() {
    return "always saying "
        + (target.isNominal()
            ? quoted(Utils.maxIndex(trial.trivial))
            : ReasonText.answer(target, trial.trivial[0]));
  }

  /** One sentence. */
  public String verdict() {
    boolean isTimid =
        betterCut().isPresent()
            && quality.verdict != Verdict.WORSE
            && quality.score(ScoreKind.RECALL).orElseThrow().own.value < RARE
            && trial.trivial.length == 2;
    String guessing =
        target.isNumeric()
            ? trivial() + ", the mean."
            : "guessing"
                + (isTimid
                    ? ", but it finds few rows that are "
                        + positive()
                        + " unless you set a threshold."
                    : " by how common each label is.");
    return Map.of(
            Verdict.UNKNOWN,
                "These rows are too few, or too much alike, to tell how good the model is.",
            Verdict.WORSE, "Do not rely on this model: it does worse than " + guessing,
            Verdict.NO_BETTER,
                "Do not rely on this model: it has not shown itself better than " + guessing,
            Verdict.SLIGHTLY_BETTER, "The model is only a little better than " + guessing,
            Verdict.CLEARLY_BETTER, "The model is clearly better than " + guessing,
            Verdict.MUCH_BETTER, "The model is much better than " + guessing)
        .get(quality.verdict);
  }

  /** The sentences that back the verdict. */
  public List<String> findings() {
    List<String> sentences = new ArrayList<>();
    say(
        sentences,
        ScoreKind.ACCURACY,
        "It is right on %s of the rows, where " + literal(trivial()) + " gets %s.");
    say(
        sentences,
        ScoreKind.MAE,
        "It is off by %s on average, where " + literal(trivial()) + " is off by %s.");
    if (trial.trivial.length == 2 || trial.policy.positive != Policy.NONE) {
      say(
          sentences,
          ScoreKind.RECALL,
          "It catches %s of the rows that are " + literal(positive()) + ".");
      say(sentences, ScoreKind.PRECISION, "Of the rows that it flags, %s are.");
      betterCut()
          .ifPresent(cut ->
              sentences.add(
                  String.format(
                      "A threshold of %s would flag %s of all rows and catch %s, with %s of the"
                          + " flags right.",
                      PlainText.number(cut.threshold),
                      PlainText.percent(cut.flagged),
                      PlainText.percent(cut.recall),
                      PlainText.percent(cut.precision))));
    }
    say(
        sentences,
        ScoreKind.COVERAGE,
        "Its " + literal(certainty()) + " hold the truth in %s of the rows.");
    return sentences;
  }

  private static String literal(String text) {
    return text.replace("%", "%%");
  }

  private void say(List<String> sentences, ScoreKind kind, String format) {
    quality
        .score(kind)
        .ifPresent(score ->
            sentences.add(
                String.format(format, value(kind, score.own.value), value(kind, score.trivial))));
  }

  /** The threshold that best balances catches and false alarms, if the user should think of one. */
  private Optional<Cut> betterCut() {
    boolean ranks = quality.score(ScoreKind.AUC).filter(auc -> auc.own.low > 0.5).isPresent();
    return quality.cuts.stream()
        .max(Comparator.comparingDouble(cut -> cut.f1))
        .filter(cut ->
            ranks
                && !trial.policy.hasThreshold()
                && trial.trivial[trial.positive] < RARE
                && cut.threshold < 0.5);
  }

  private String certainty() {
    return PlainText.percent(trial.policy.confidence)
        + (target.isNominal() ? " sets of labels" : " intervals");
  }

  /** The main score beside the trivial answer's, for a status line. */
  public String brief() {
    List<String> parts = new ArrayList<>();
    say(parts, ScoreKind.ACCURACY, "%s right (" + literal(trivial()) + ": %s)");
    say(parts, ScoreKind.MAE, "off by %s (" + literal(trivial()) + ": %s)");
    return String.join("", parts);
  }

  /** The scores, under their headings. */
  public List<List<String>> scores() {
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("Score", "Model", "95 % range", "Trivial")));
    for (Measured each : quality.scores) {
      String range = value(each.kind, each.own.low) + " to " + value(each.kind, each.own.high);
      table.add(
          List.of(
              name(each.kind),
              value(each.kind, each.own.value),
              each.own.high < 1e300 ? range : "unknown",
              value(each.kind, each.trivial)));
    }
    return table;
  }

  private String name(ScoreKind kind) {
    String label = target.isNominal() ? positive() : "";
    return Map.of(
            ScoreKind.ACCURACY, "Right answers",
            ScoreKind.RECALL, "Recall of " + label,
            ScoreKind.PRECISION, "Precision of " + label,
            ScoreKind.AUC, "ROC area of " + label,
            ScoreKind.AVERAGE_PRECISION, "Average precision of " + label,
            ScoreKind.BRIER, "Brier score",
            ScoreKind.RMSE, "Root mean squared error",
            ScoreKind.MAE, "Mean absolute error",
            ScoreKind.COVERAGE, "Coverage of " + certainty())
        .get(kind);
  }

  private String value(ScoreKind kind, Double value) {
    if (value == null) {
      return "";
    }
    return switch (kind) {
      case RMSE, MAE ->
          target.isDate() ? ReasonText.size(target, value) : PlainText.within(value / 100, value);
      case AUC, AVERAGE_PRECISION, BRIER ->
          PlainText.within(Math.clamp(value / 10, 1e-6, 0.001), value);
      default -> PlainText.percent(value);
    };
  }

  /** What each threshold catches and costs, under headings. Only those if there is none. */
  public List<List<String>> thresholds() {
    String per = " per 10,000";
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            "Threshold", "Flagged", "Caught", "Flags right", "Missed" + per, "False alarms" + per));
    for (Cut cut : quality.cuts) {
      double positives = quality.curve.get(quality.curve.size() - 1).precision;
      table.add(
          List.of(
              PlainText.number(cut.threshold)
                  + (cut.threshold == trial.policy.threshold ? " (chosen)" : ""),
              PlainText.percent(cut.flagged),
              PlainText.percent(cut.recall),
              cut.flagged > 0 ? PlainText.percent(cut.precision) : "",
              PlainText.count(1e4 * positives * (1 - cut.recall)),
              PlainText.count(1e4 * (1 - positives) * cut.falseAlarms)));
    }
    return table;
  }

  /** How well each of the commonest labels is found, under headings. */
  List<List<String>> labels() {
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("Label", "Share of the rows", "Recall", "Precision")));
    quality.labels.stream()
        .limit(MOST_LABELS)
        .forEach(each ->
            table.add(
                List.of(
                    target.value(each.label),
                    PlainText.percent(each.share),
                    PlainText.percent(each.recall),
                    each.precision == null
                        ? "never predicted"
                        : PlainText.percent(each.precision))));
    return table;
  }

  /** A few lines for the terminal. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(List.of(verdict()));
    lines.addAll(findings());
    lines.add(
        Stream.of(ScoreKind.AUC, ScoreKind.BRIER, ScoreKind.RMSE)
            .filter(kind ->
                kind != ScoreKind.AUC
                    || trial.trivial.length == 2
                    || trial.policy.positive != Policy.NONE)
            .flatMap(kind -> quality.score(kind).stream())
            .map(each ->
                String.format(
                    "%s: %s (trivial: %s).",
                    name(each.kind),
                    value(each.kind, each.own.value),
                    value(each.kind, each.trivial)))
            .collect(Collectors.joining(" ")));
    lines.removeIf(String::isEmpty);
    return "On " + rows() + ":\n  " + String.join("\n  ", lines);
  }
}
