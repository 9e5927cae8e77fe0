package lazymeta.render;

import java.util.ArrayList;
import java.util.List;
import lazymeta.engine.Explanation;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.engine.Explanation.Part;
import lazymeta.report.PlainText;
import lazymeta.tuning.Radii;
import lazymeta.workbench.ExplainedRow;
import weka.core.Attribute;

/**
 * An explanation's details in words: whole for the terminal, and piece by piece for the Explorer.
 */
public final class ExplanationText {
  /** The headings over {@link #cells}. */
  public static final List<String> COLUMNS =
      List.of("Row", "Distance", "Copies", "Weight", "Class");

  private final ExplainedRow row;
  private final Explanation explanation;
  private final Attribute classAttribute;

  /** Words for this row. */
  public ExplanationText(ExplainedRow row) {
    this.row = row;
    explanation = row.explanation();
    classAttribute = row.classAttribute();
  }

  /** The row, its class, and the lazy and the eager prediction. */
  public String headline() {
    return String.join(
        "\n",
        row.listed().title(),
        "Actual:      " + PlainText.decoded(row.listed().actual()),
        "Prediction:  " + prediction(explanation.distribution()),
        "Eager:       " + prediction(explanation.eagerDistribution()));
  }

  private String prediction(double[] distribution) {
    double value = row.predicted(distribution);
    String text = PlainText.value(classAttribute, value);
    return classAttribute.isNumeric() || Double.isNaN(value)
        ? text
        : text + " (" + PlainText.fixed(distribution[(int) value], 3) + ")";
  }

  /** A member's name, with its share and prediction if there are several. */
  public String title(Part part) {
    return explanation.parts().size() == 1
        ? part.name()
        : String.format(
            "%s: share %s, predicts %s",
            part.name(), PlainText.fixed(part.share(), 3), prediction(part.distribution()));
  }

  /** What a member selected, and which model answered for it. */
  public static String outcome(Part part) {
    int rows = part.neighbours().size();
    if (rows == 0) {
      return "No row was selected, so the eager learner answered. "
          + (Double.isNaN(part.smallestRadius())
              ? "No radius would select one."
              : "The smallest radius that selects a row is "
                  + PlainText.number(Radii.above(part.smallestRadius()))
                  + ".");
    }
    long copies = part.neighbours().stream().mapToLong(Neighbour::copies).sum();
    String selected = "Selected rows: " + rows + ". With their copies: " + copies + ".";
    return part.failure()
        .map(e ->
            selected
                + " The eager learner answered, as the local one failed: "
                + PlainText.cause(e))
        .orElse(selected);
  }

  /** A selected row under {@link #COLUMNS}. */
  public List<String> cells(Neighbour neighbour) {
    return List.of(
        Integer.toString(row.numberOf(neighbour)),
        PlainText.fixed(neighbour.distance(), 6),
        Integer.toString(neighbour.copies()),
        PlainText.fixed(neighbour.weight(), 3),
        PlainText.value(classAttribute, neighbour.row().classValue()));
  }

  /** The text of the model that answered for a member. */
  public static String model(Part part) {
    return PlainText.lines(part.model().toString()).strip();
  }

  /** The lazy and the eager probability of each label; nothing for a numeric class. */
  public String distributions() {
    if (classAttribute.isNumeric()) {
      return "";
    }
    double[] lazy = explanation.distribution();
    double[] eager = explanation.eagerDistribution();
    List<List<String>> table = new ArrayList<>();
    table.add(List.of(PlainText.line(classAttribute.name()), "Lazy", "Eager"));
    for (int label = 0; label < lazy.length; label++) {
      table.add(
          List.of(
              PlainText.value(classAttribute, label),
              PlainText.fixed(lazy[label], 3),
              PlainText.fixed(eager[label], 3)));
    }
    return PlainText.table(table);
  }

  @Override
  public String toString() {
    List<String> paragraphs =
        new ArrayList<>(
            List.of(
                "=== Details ===",
                "Eager:       " + prediction(explanation.eagerDistribution()),
                distributions()));
    for (Part part : explanation.parts()) {
      paragraphs.add("=== " + title(part) + " ===");
      paragraphs.add(outcome(part));
      if (!part.neighbours().isEmpty()) {
        List<List<String>> table = new ArrayList<>(List.of(COLUMNS));
        part.neighbours().forEach(neighbour -> table.add(cells(neighbour)));
        paragraphs.add(PlainText.table(table));
      }
      paragraphs.add(part.isLocal() ? "The local model:" : "The eager model:");
      paragraphs.add(model(part));
    }
    paragraphs.removeIf(String::isEmpty);
    paragraphs.replaceAll(String::stripTrailing);
    return String.join("\n\n", paragraphs);
  }
}
