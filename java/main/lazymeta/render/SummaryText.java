package lazymeta.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.report.PlainText;
import lazymeta.workbench.ExplainedRow;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Utils;

/** The summary of an explanation, in words that need no knowledge of the method. */
public final class SummaryText {
  private static final int MOST_LABELS = 4;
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
    return paragraphs(answer(), warning(), reasons(), cases(), similar());
  }

  /** The summary without its reasons and cases, for a view that shows those itself. */
  public String verdict() {
    return paragraphs(answer(), warning(), similar());
  }

  private static String paragraphs(String... texts) {
    return Stream.of(texts)
        .filter(text -> !text.isEmpty())
        .map(String::stripTrailing)
        .collect(Collectors.joining("\n\n"));
  }

  private String answer() {
    List<String> lines =
        new ArrayList<>(
            List.of(
                row.listed().title(),
                "Actual:      " + PlainText.decoded(row.listed().actual()),
                "Prediction:  " + PlainText.value(target, row.decision())));
    if (target.isNominal()) {
      lines.add(
          "Chances:     "
              + likeliest()
                  .limit(MOST_LABELS)
                  .filter(label -> distribution[label] >= 0.005)
                  .map(label -> label(label) + " (" + percent(distribution[label]) + ")")
                  .collect(Collectors.joining(", ")));
    }
    String sure = Math.round(100 * Assessment.CONFIDENCE) + " % sure:   ";
    assessment
        .interval()
        .ifPresent(
            ends ->
                lines.add(
                    sure
                        + (Double.isFinite(ends[0])
                            ? PlainText.value(target, ends[0])
                                + " to "
                                + PlainText.value(target, ends[1])
                            : "too few rows to tell")));
    assessment.possibleLabels().ifPresent(labels -> lines.add(sure + possible(labels)));
    return String.join("\n", lines);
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

  private static String percent(double share) {
    return Math.round(100 * share) + " %";
  }

  private String warning() {
    if (assessment.unusualness() < Assessment.UNUSUAL) {
      return "";
    }
    String blamed =
        assessment.unusualAttributes().stream()
            .map(attribute -> PlainText.line(attribute.name()) + " = " + row.valueOf(attribute))
            .collect(Collectors.joining(", "));
    return "WARNING: this row is more unusual than "
        + (int) assessment.unusualness()
        + " % of the training rows, so trust the answer less."
        + (blamed.isEmpty() ? "" : "\nLook at " + blamed + ".");
  }

  private String reasons() {
    if (assessment.reasons().isEmpty()) {
      return "Why: no single value moves the answer much.";
    }
    StringBuilder text = new StringBuilder("Why:\n");
    for (Reason reason : assessment.reasons()) {
      String change =
          target.isNominal()
              ? "the chance of "
                  + label(Utils.maxIndex(distribution))
                  + " by about "
                  + points(reason.effect())
                  + " points"
              : "it by about "
                  + PlainText.signed(Math.abs(reason.effect())).substring(1)
                  + (target.isDate() ? " ms" : "");
      text.append(
          String.format(
              "  %s = %s %s %s\n",
              PlainText.line(reason.attribute().name()),
              row.valueOf(reason.attribute()),
              reason.effect() > 0 ? "raises" : "lowers",
              change));
    }
    return text.toString();
  }

  /** With a rare label, a fraction of a point matters. */
  private static String points(double effect) {
    double points = 100 * Math.abs(effect);
    return points < 1 ? PlainText.signed(points).substring(1) : Long.toString(Math.round(points));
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
            .collect(Collectors.toList());
    List<List<String>> table = new ArrayList<>();
    table.add(line(row.ids().name(), shown.stream().map(Attribute::name), target.name()));
    table.add(line("this row", shown.stream().map(row::valueOf), "?"));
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
        .map(PlainText::line)
        .collect(Collectors.toList());
  }

  private String similar() {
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
          PlainText.value(target, Utils.mean(classes)),
          PlainText.value(target, overall[0]));
    }
    // With two labels, the count of the rarer one is the more informative.
    int told = overall.length == 2 ? Utils.minIndex(overall) : Utils.maxIndex(distribution);
    return String.format(
        "%s of the %s most similar rows were %s, against %s overall.",
        Arrays.stream(classes).filter(value -> value == told).count(),
        classes.length,
        label(told),
        percent(overall[told]));
  }
}
