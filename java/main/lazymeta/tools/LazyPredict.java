package lazymeta.tools;

import java.util.ArrayList;
import java.util.List;
import lazymeta.engine.Policy;
import lazymeta.files.WholeFile;
import lazymeta.options.Options;
import lazymeta.render.QualityText;
import lazymeta.render.Report;
import lazymeta.work.Reporter;
import lazymeta.workbench.Review;
import lazymeta.workbench.SavedModel;
import lazymeta.workbench.Tally;
import lazymeta.workbench.Trial;
import weka.core.Option;
import weka.core.Utils;

/**
 * Scores every row of a file: its answer, how sure that is, why, and whether the row is unusual.
 */
public final class LazyPredict extends Tool {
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
    options.add(
        Options.describe(
            "keep",
            "columns",
            "Copies these columns of -T to the output: names or numbers with commas, or all."));
    options.add(
        Options.describe(
            "effects", "", "Also writes the average answer, and each attribute's effect."));
    options.add(
        Options.describe(
            "report",
            "file",
            "Writes one HTML page on how good the model is, and what it goes by."));
    return options;
  }

  @Override
  void execute(String[] options) throws Exception {
    ModelSource source = new ModelSource(options);
    Scoring scoring = new Scoring(options);
    String modelFile = Utils.getOption("d", options);
    String reportFile = Utils.getOption("report", options);
    refuseLeftovers(options);
    if ((scoring.input + modelFile + reportFile).isEmpty()) {
      throw new IllegalArgumentException(
          "Give the rows to score with -T, save the model with -d, or ask for a -report.");
    }
    List<String> inputs = new ArrayList<>(source.inputs());
    inputs.add(scoring.input);
    WholeFile.checkTargets(inputs, modelFile, scoring.output, reportFile);

    SavedModel model = source.model();
    Policy policy = source.policyFor(model);
    if (!modelFile.isEmpty()) {
      WholeFile.write(modelFile, model::writeTo);
    }
    Tally tally = scoring.run(model, policy, source);
    Trial validation = tally.validation();
    System.err.println(new QualityText(validation));
    tally.trial().map(QualityText::new).ifPresent(System.err::println);
    if (!reportFile.isEmpty()) {
      Review review = new Review(model, tally, validation, new Reporter(name()));
      byte[] page = new Report(review, source.leftOut(), scoring.notes).toBytes();
      WholeFile.write(reportFile, out -> out.write(page));
    }
  }
}
