package lazymeta.tools;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.engine.Assessment;
import weka.core.Attribute;

/** Assessments as CSV, one line for each row. */
final class ScoreSheet {
  /** What a spreadsheet would run as a formula. */
  private static final Pattern FORMULA = Pattern.compile("(?s)\\s*[-=+@].*|[\\t\\r].*");

  private static final int MOST_REASONS = 3;

  private final CsvWriter writer;
  private final Attribute target;
  private final RowIds ids;

  /** Writes the names of the columns. */
  ScoreSheet(OutputStream out, String idName, Attribute target, RowIds ids) {
    this.target = target;
    this.ids = ids;
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.setQuoteEscapingEnabled(true);
    settings.setMaxColumns(target.numValues() + 16);
    settings.setMaxCharsPerColumn(-1);
    settings.trimValues(false);
    writer = new CsvWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), settings);
    List<String> names = new ArrayList<>(List.of(asText(idName), "prediction"));
    IntStream.range(0, target.numValues())
        .forEach(label -> names.add("p(" + target.value(label) + ")"));
    names.addAll(target.isNominal() ? List.of("possible") : List.of("low", "high"));
    names.addAll(List.of("unusualness", "unusual", "reasons", "cases"));
    writer.writeRow(names);
  }

  /** A leading apostrophe keeps text from being run. A number is harmless. */
  private static String asText(String text) {
    return FORMULA.matcher(text).matches() && Double.isNaN(CsvColumn.plainNumber(text))
        ? "'" + text
        : text;
  }

  void add(String id, double decision, Assessment assessment) {
    List<String> cells = new ArrayList<>(List.of(asText(id), classValue(decision)));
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
    writer.writeRow(cells);
  }

  private String classValue(double value) {
    return Double.isFinite(value) ? asText(PlainText.verbatim(target, value)) : "";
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
    return asText(items.collect(Collectors.joining("; ")));
  }

  void flush() {
    writer.flush();
  }
}
