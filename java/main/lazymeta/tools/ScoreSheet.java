package lazymeta.tools;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.engine.Assessment;
import lazymeta.report.CsvSheet;
import lazymeta.report.PlainText;
import weka.core.Attribute;

/** Assessments as CSV, one line for each row. */
final class ScoreSheet {
  private static final int MOST_REASONS = 3;

  private final CsvSheet sheet;
  private final Attribute target;
  private final RowIds ids;

  /** Writes the names of the columns. */
  ScoreSheet(OutputStream out, String idName, Attribute target, RowIds ids) {
    this.target = target;
    this.ids = ids;
    List<String> names = new ArrayList<>(List.of(idName, "prediction"));
    IntStream.range(0, target.numValues())
        .forEach(label -> names.add("p(" + target.value(label) + ")"));
    names.addAll(target.isNominal() ? List.of("possible") : List.of("low", "high"));
    names.addAll(List.of("unusualness", "unusual", "reasons", "cases"));
    sheet = new CsvSheet(out, names);
  }

  void add(String id, double decision, Assessment assessment) {
    List<String> cells = new ArrayList<>(List.of(id, classValue(decision)));
    if (target.isNominal()) {
      Arrays.stream(assessment.distribution())
          .forEach(probability -> cells.add(PlainText.exact(Math.rint(probability * 1e6) / 1e6)));
      cells.add(joined(assessment.possibleLabels().orElse(List.of()).stream()));
    } else {
      Arrays.stream(assessment.interval().orElse(new double[] {Double.NaN, Double.NaN}))
          .forEach(end -> cells.add(classValue(end)));
    }
    cells.add(PlainText.exact(Math.floor(assessment.unusualness() * 10) / 10));
    cells.add(joined(assessment.unusualAttributes().stream().map(Attribute::name)));
    cells.add(joined(assessment.reasons().stream().limit(MOST_REASONS).map(ScoreSheet::reason)));
    cells.add(joined(assessment.cases().stream().map(ids::of)));
    sheet.add(cells);
  }

  private String classValue(double value) {
    return Double.isFinite(value) ? PlainText.verbatim(target, value) : "";
  }

  private static String reason(Assessment.Reason reason) {
    return reason.attribute().name()
        + " = "
        + PlainText.value(reason.attribute(), reason.value())
        + " ("
        + PlainText.signed(reason.effect())
        + ")";
  }

  private static String joined(Stream<String> items) {
    return items.collect(Collectors.joining("; "));
  }

  void flush() {
    sheet.flush();
  }
}
