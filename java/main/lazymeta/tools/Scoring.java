package lazymeta.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import lazymeta.core.Dataset;
import lazymeta.engine.Policy;
import lazymeta.files.Table;
import lazymeta.render.ScoreSheet;
import lazymeta.report.CsvSheet;
import lazymeta.report.PlainText;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.workbench.FileRows;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.SavedModel;
import lazymeta.workbench.ScoredRow;
import lazymeta.workbench.Tally;
import weka.core.Utils;

/** LazyPredict's way from the file of new rows to the file of answers. */
final class Scoring {
  /** The values that are in memory at once. */
  private static final int VALUES_PER_BATCH = 1 << 17;

  /** The names of the two files, or nothing. */
  final String input;

  final String output;

  /** What the user should know about how the rows were read. */
  final List<String> notes = new ArrayList<>();

  private final List<String> keep = new ArrayList<>();
  private final boolean withEffects;

  /** Takes its options out of the array. */
  Scoring(String[] options) throws Exception {
    input = Utils.getOption("T", options);
    output = Utils.getOption("o", options);
    withEffects = Utils.getFlag("effects", options);
    while (Utils.getOptionPos("keep", options) >= 0) {
      keep.add(Utils.getOption("keep", options));
    }
    if (input.isEmpty() && (withEffects || !keep.isEmpty() || !output.isEmpty())) {
      throw new IllegalArgumentException(
          "Give the rows to score with -T, or drop -o, -keep and -effects.");
    }
  }

  /** Scores all rows, if there is a file of them. */
  Tally run(SavedModel model, Policy policy, ModelSource source) throws Exception {
    if (input.isEmpty()) {
      return new Tally(model.subject(), policy, 0);
    }
    try (Table table = source.files().open(input);
        Progress progress = new Reporter("LazyPredict").progress("scoring", table.size())) {
      String id = source.idFor(model);
      FileRows rows = new FileRows(model, table, id);
      if (!rows.hasId() && !id.isEmpty()) {
        throw new IllegalArgumentException(
            "The test data has no column '" + id + "' to name its rows.");
      }
      ScoreSheet sheet = sheetFor(model, table, rows);
      Tally tally = new Tally(model.subject(), policy, table.size());
      int width =
          table.names().size()
              + model.subject().training().rows().numAttributes()
              + model.header().numClasses();
      int batch = Math.max(Dataset.TILE, VALUES_PER_BATCH / width);
      Tool.write(
          output,
          out -> {
            CsvSheet csv = sheet.start(out);
            for (List<ListedRow> some = rows.take(batch);
                !some.isEmpty();
                some = rows.take(batch)) {
              List<ScoredRow> scored = ScoredRow.all(model.subject(), policy, some, true, progress);
              scored.forEach(tally::add);
              sheet.write(scored, csv);
              Tool.checkOutput();
            }
          });
      rows.notes().forEach(note -> notes.add(PlainText.line(input + ": " + note)));
      notes.forEach(System.err::println);
      return tally;
    }
  }

  private ScoreSheet sheetFor(SavedModel model, Table table, FileRows rows) {
    List<String> kept = new ArrayList<>();
    keep.stream()
        .flatMapToInt(list -> IntStream.of(table.columnsOf("keep", list)))
        .distinct()
        .filter(column -> !rows.hasId() || !rows.names().get(column).equals(rows.idName()))
        .forEach(column -> {
          rows.keep(column);
          kept.add(rows.names().get(column));
        });
    ScoreSheet sheet = new ScoreSheet(model, rows.idName(), kept, rows.hasClass());
    if (withEffects) {
      sheet.addEffects();
    }
    return sheet;
  }
}
