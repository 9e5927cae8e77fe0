package lazymeta.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import lazymeta.core.Columns;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.local.Cases;
import lazymeta.local.FixedAnswer;

/** Turns the columns of a blend's answers into objects, with the user's rows as their cases. */
final class BlendResults {
  private static final int MOST_RANKED = 20;

  private BlendResults() {}

  static String ranking(List<Reason> importance) {
    double total = importance.stream().mapToDouble(Reason::effect).sum();
    return importance.stream()
        .limit(MOST_RANKED)
        .map(each ->
            String.format(
                Locale.ROOT,
                "%6.1f %%  %s\n",
                100 * each.effect() / total,
                each.attribute().name()))
        .collect(
            Collectors.joining("", "\nAttributes, by their share in moving the answers:\n\n", ""));
  }

  static List<Outline> outlines(TrainingSet training, Columns.Outlines found) {
    boolean numeric = training.rows().classAttribute().isNumeric();
    List<Outline> outlines = new ArrayList<>();
    for (int query = 0; query < found.distributions.length; query++) {
      outlines.add(
          new Outline(
              found.distributions[query],
              found.caseRows == null
                  ? List.of()
                  : cases(training, found.caseRows[query], null, found.caseWeights[query]),
              numeric ? found.intervals[query] : null,
              numeric ? null : found.labelSets[query]));
    }
    return outlines;
  }

  static Explanation.Evidence evidence(TrainingSet training, Columns.Parts parts, int part) {
    String text =
        String.format(
            "Kernel ridge regression on the %s nearest rows in the %s.\n"
                + "It adds up their classes, less any trend, by their weights.",
            parts.caseRows[part].length, parts.names[part]);
    return new Explanation.Evidence(
        cases(training, parts.caseRows[part], parts.caseDistances[part], parts.caseWeights[part]),
        new FixedAnswer(parts.distributions[part], text),
        true,
        null,
        Double.NaN);
  }

  /** {@code distances} is null for cases from several spaces. */
  private static List<Explanation.Neighbour> cases(
      TrainingSet training, int[] rows, double[] distances, double[] weights) {
    List<Explanation.Neighbour> cases = new ArrayList<>();
    for (int rank = 0; rank < rows.length; rank++) {
      double distance = distances == null ? Double.NaN : distances[rank];
      cases.add(Cases.of(training, rows[rank], distance, 1, weights[rank]));
    }
    return cases;
  }
}
