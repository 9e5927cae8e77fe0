package lazymeta.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.engine.Policy;
import lazymeta.report.PlainText;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.ListedRow;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Utils;

/** The summary of an explanation, in words that need no knowledge of the method. */
public final class SummaryText {
  private static final int MOST_LABELS = 4;
  private static final int LONGEST_CELL = 40;
  private static final int SIMILAR_ROWS = 20;

  private final ExplainedRow row;
  private final Assessment assessment;
  private final Attribute target;
  private final double[] distribution;

  public SummaryText(ExplainedRow row) {
    this.row = row;
    assessment = row.assessment();
    target = row.classAttribute();
    distribution = assessment.distribution();
  }

  @Override
  public String toString() {
    return Stream.of(answer(), warning(), reasons(), cases(), similar())
        .filter(text -> !text.isEmpty())
        .map(String::stripTrailing)
        .collect(Collectors.joining("\n\n"));
  }

  private String answer() {
    List<String> lines =
        new ArrayList<>(
            List.of(
                row.listed().title(), "Model:       " + PlainText.line(row.model().toString())));
    lines.add("Actual:      " + PlainText.decoded(row.listed().actual()));
    lines.add("Prediction:  " + prediction());
    if (target.isNominal()) {
      lines.add("Chances:     " + chances());
    }
    certainty().ifPresent(text -> lines.add(String.format("%-12s %s", sure(), text)));
    return String.join("\n", lines);
  }

  public String prediction() {
    return target.isNominal()
        ? PlainText.value(target, row.decision())
        : ReasonText.answer(target, row.decision());
  }

  /** The likeliest labels' chances, and in any case that of the positive one. */
  public String chances() {
    return Stream.concat(
            likeliest().limit(MOST_LABELS).filter(label -> distribution[label] >= 0.005),
            Stream.of(assessment.label()))
        .distinct()
        .map(label -> label(label) + " (" + PlainText.percent(distribution[label]) + ")")
        .collect(Collectors.joining(", "));
  }

  /** The heading of {@link #certainty}. */
  public String sure() {
    return PlainText.percent(row.policy().confidence) + " sure:";
  }

  /** The interval or the possible labels, if the model has them. */
  public Optional<String> certainty() {
    return assessment
        .interval()
        .map(ends ->
            Double.isFinite(ends[0])
                ? ReasonText.answer(target, ends[0]) + " to " + ReasonText.answer(target, ends[1])
                : "too few rows to tell")
        .or(() -> assessment.possibleLabels().map(SummaryText::possible));
  }

  private static String possible(List<String> labels) {
    String first =
        PlainText.line(
            String.join(" or ", labels.subList(0, Math.min(MOST_LABELS, labels.size()))));
    return first
        + (labels.size() > MOST_LABELS ? " or " + (labels.size() - MOST_LABELS) + " more" : "");
  }

  private Stream<Integer> likeliest() {
    return IntStream.range(0, distribution.length)
        .boxed()
        .sorted(Comparator.comparingDouble(label -> -distribution[label]));
  }

  private String label(int label) {
    return PlainText.value(target, label);
  }

  /** Empty unless the row is unusual. */
  public String warning() {
    if (assessment.unusualness() < Assessment.UNUSUAL) {
      return "";
    }
    String blamed = unusualValues(assessment, row.listed());
    return "WARNING: this row is more unusual than "
        + (int) assessment.unusualness()
        + " % of the training rows, so trust the answer less."
        + (blamed.isEmpty() ? "" : "\nLook at " + blamed + ".");
  }

  static String unusualValues(Assessment assessment, ListedRow row) {
    return assessment.unusualAttributes().stream()
        .map(attribute -> PlainText.line(attribute.name()) + " = " + row.valueOf(attribute))
        .collect(Collectors.joining(", "));
  }

  private String reasons() {
    if (assessment.reasons().isEmpty()) {
      return "Why: no single value moves the answer much.";
    }
    StringBuilder text =
        new StringBuilder(
            String.format(
                "Why: %s is %s on average, and %s here.\n",
                ReasonText.moved(target, assessment.label()),
                ReasonText.answer(target, assessment.average()),
                ReasonText.answer(target, distribution[assessment.label()])));
    for (Reason reason : assessment.reasons()) {
      text.append(
          String.format(
              "  %s %s it by %s\n",
              ReasonText.subject(reason, row.listed()) + (reason.nearCopies().isEmpty() ? "" : ","),
              reason.effect() > 0 ? "raises" : "lowers",
              ReasonText.size(target, reason.effect())));
    }
    return text.toString();
  }

  private String cases() {
    if (assessment.cases().isEmpty()) {
      return "";
    }
    List<Attribute> shown =
        Stream.concat(
                assessment.reasons().stream().map(Reason::attribute),
                assessment.unusualAttributes().stream())
            .distinct()
            .limit(5)
            .toList();
    List<List<String>> table = new ArrayList<>();
    table.add(line(row.ids().name(), shown.stream().map(Attribute::name), target.name()));
    table.add(line("this row", shown.stream().map(row.listed()::valueOf), "?"));
    for (Neighbour each : assessment.cases()) {
      Instance values = each.row();
      table.add(
          line(
              row.ids().of(each),
              shown.stream().map(attribute -> PlainText.value(values, attribute.index())),
              PlainText.value(target, values.classValue())));
    }
    return "The training rows that count most:\n" + PlainText.table(table);
  }

  private static List<String> line(String first, Stream<String> values, String last) {
    return Stream.of(Stream.of(first), values, Stream.of(last))
        .flatMap(cells -> cells)
        .map(cell -> PlainText.shortened(cell, LONGEST_CELL))
        .toList();
  }

  /** What the most similar rows were, beside all rows. */
  public String similar() {
    double[] classes =
        row.explanation().parts().stream()
            .limit(1)
            .flatMap(part -> part.neighbours().stream())
            .limit(SIMILAR_ROWS)
            .mapToDouble(each -> each.row().classValue())
            .toArray();
    if (classes.length == 0) {
      return "No training row is near enough, so a model of all rows answered.";
    }
    double[] overall = row.prior();
    if (target.isNumeric()) {
      return String.format(
          "The %s most similar rows average %s, against %s overall.",
          classes.length,
          ReasonText.answer(target, Utils.mean(classes)),
          ReasonText.answer(target, overall[0]));
    }
    // With two labels, the count of the rarer one is the more informative.
    int told =
        overall.length == 2 && row.policy().positive == Policy.NONE
            ? Policy.rarest(overall)
            : assessment.label();
    return String.format(
        "%s of the %s most similar rows were %s, against %s overall.",
        Arrays.stream(classes).filter(value -> value == told).count(),
        classes.length,
        label(told),
        PlainText.percent(overall[told]));
  }
}
