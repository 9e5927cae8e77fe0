package lazymeta.tools;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import lazymeta.core.QueryRows;
import lazymeta.engine.Assessment;
import lazymeta.files.NewRows;
import lazymeta.files.Table;
import lazymeta.files.WholeFile;
import lazymeta.options.Options;
import lazymeta.render.ScoreSheet;
import lazymeta.report.PlainText;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.workbench.SavedModel;
import lazymeta.workbench.Subject;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instance;
import weka.core.Option;
import weka.core.Utils;

/**
 * Scores every row of a file: its answer, how sure that is, why, and whether the row is unusual.
 */
public final class LazyPredict extends Tool {
  /** The values that are in memory at once. */
  private static final int VALUES_PER_BATCH = 1 << 17;

  @Override
  String synopsis() {
    return String.join(
        "\n",
        "Writes each new row's prediction as CSV, with how sure it is, its reasons and its cases.",
        "The scheme is LazyBlend unless -W gives another.",
        "",
        "  java weka.Run LazyPredict -t train.csv -T new.csv -id customer -o scored.csv",
        "  java weka.Run LazyPredict -l saved.model -T new.csv -o scored.csv");
  }

  @Override
  List<Option> ownOptions() {
    List<Option> options = new ArrayList<>(ModelSource.OPTIONS);
    options.add(Options.describe("T", "file", "The rows to score. They need no class."));
    options.add(Options.describe("o", "file", "The CSV file to write. (default: standard output)"));
    options.add(Options.describe("d", "file", "Saves the model, with the training rows' IDs."));
    return options;
  }

  @Override
  void execute(String[] options) throws Exception {
    ModelSource source = new ModelSource(options, LazyBlend.class.getName());
    String test = Utils.getOption("T", options);
    String output = Utils.getOption("o", options);
    String modelFile = Utils.getOption("d", options);
    refuseLeftovers(options);
    if (test.isEmpty() && modelFile.isEmpty()) {
      throw new IllegalArgumentException(
          "Give the rows to score with -T, or save the model with -d.");
    }
    List<String> inputs = new ArrayList<>(source.inputs());
    inputs.add(test);
    WholeFile.checkTargets(inputs, modelFile, output);
    SavedModel model = source.model();
    if (!modelFile.isEmpty()) {
      model.write(modelFile);
    }
    if (!test.isEmpty()) {
      try (Table table = source.files().open(test)) {
        NewRows reader = model.reader(table);
        write(output, out -> score(model, table, reader, source.idFor(model), out));
        reader.notes().forEach(note -> System.err.println(PlainText.line(test + ": " + note)));
      }
    }
  }

  private static void score(
      SavedModel model, Table table, NewRows reader, String id, OutputStream out) throws Exception {
    int idColumn = table.columnOf(id);
    if (idColumn < 0 && !id.isEmpty()) {
      throw new IllegalArgumentException(
          "The test data has no column '" + id + "' to name its rows.");
    }
    Subject subject = model.subject();
    ScoreSheet sheet =
        new ScoreSheet(
            out,
            id.isEmpty() ? "row" : id,
            subject.training().schema().header().classAttribute(),
            model.ids());
    int width =
        model.header().numAttributes()
            + subject.training().rows().numAttributes()
            + model.header().numClasses();
    try (Progress progress = new Reporter("LazyPredict").progress("scoring", table.size())) {
      for (int done = 0; done < table.size(); ) {
        List<String> ids = new ArrayList<>();
        List<Instance> queries = new ArrayList<>();
        List<Collection<String>> unseen = new ArrayList<>();
        while (queries.size() < Math.max(64, VALUES_PER_BATCH / width)
            && done++ < table.size()
            && table.next()) {
          NewRows.Row row = reader.read();
          ids.add(
              idColumn < 0 ? Integer.toString(done) : Objects.toString(table.text(idColumn), ""));
          queries.add(subject.inward(row.query));
          unseen.add(row.unseen.keySet());
        }
        List<Assessment> assessments = subject.assess(QueryRows.of(queries), unseen::get, progress);
        for (int index = 0; index < ids.size(); index++) {
          Assessment assessment = assessments.get(index);
          sheet.add(
              ids.get(index),
              subject.decision(queries.get(index), assessment.distribution()),
              assessment);
        }
        checkOutput();
      }
    }
    sheet.flush();
  }
}
