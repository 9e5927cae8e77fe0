package lazymeta.render;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.engine.Assessment;
import lazymeta.files.RowIds;
import lazymeta.files.WholeFile;
import lazymeta.report.CsvSheet;
import lazymeta.report.PlainText;
import lazymeta.workbench.RowList;
import weka.core.Attribute;
import weka.gui.Logger;

/** Assessments as CSV, one line for each row. */
public final class ScoreSheet {
  private static final int MOST_REASONS = 3;

  private final CsvSheet sheet;
  private final Attribute target;
  private final RowIds ids;

  /** Writes the names of the columns. */
  public ScoreSheet(OutputStream out, String idName, Attribute target, RowIds ids)
      throws IOException {
    this.target = target;
    this.ids = ids;
    List<String> names = new ArrayList<>(List.of(idName, "prediction"));
    IntStream.range(0, target.numValues())
        .forEach(label -> names.add("p(" + target.value(label) + ")"));
    names.addAll(target.isNominal() ? List.of("possible") : List.of("low", "high"));
    names.addAll(List.of("unusualness", "unusual", "reasons", "cases"));
    sheet = new CsvSheet(out, names);
  }

  /** Writes the file that LazyPredict would, with the rows at these indices in this order. */
  public static void export(RowList list, String file, int[] order, Logger log) throws Exception {
    WholeFile.checkTargets(list.sources(), file);
    List<Assessment> assessments = list.assess(log);
    WholeFile.write(
        file,
        out -> {
          ScoreSheet sheet = new ScoreSheet(out, list.idName(), list.classAttribute(), list.ids());
          for (int row : order) {
            Assessment assessment = assessments.get(row);
            sheet.add(list.rows().get(row).name(), list.decision(row, assessment), assessment);
          }
          sheet.flush();
        });
  }

  public void add(String id, double decision, Assessment assessment) throws IOException {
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

  public void flush() throws IOException {
    sheet.flush();
  }
}
