package lazymeta.tools;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import lazymeta.core.QueryRows;
import lazymeta.files.Table;
import lazymeta.options.Options;
import lazymeta.render.ExplanationJson;
import lazymeta.render.ExplanationText;
import lazymeta.render.SummaryText;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.FileRows;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.SavedModel;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;

/** Explains one prediction: why, how sure, and by which cases. */
public final class LazyExplain extends Tool {
  @Override
  String synopsis() {
    return String.join(
        "\n",
        "Explains one prediction. The scheme is LazyBlend unless -W gives another.",
        "",
        "  java weka.Run LazyExplain -t train.arff -T test.arff -row 3 -W \"LazyMeta -R 0.2\"",
        "  java weka.Run LazyExplain -l saved.model -T test.arff -row 3 -json");
  }

  @Override
  List<Option> ownOptions() {
    List<Option> options = new ArrayList<>(ModelSource.OPTIONS);
    options.add(
        Options.describe(
            "T",
            "file",
            "The data that holds the row. Without it, the row is one of -t, and is left out of"
                + " training."));
    options.add(Options.describe("row", "number", "The row to explain, from 1. (default 1)"));
    options.add(Options.describe("details", "", "Also prints each member's rows and local model."));
    options.add(Options.describe("json", "", "Prints one JSON object, in UTF-8."));
    return options;
  }

  @Override
  void execute(String[] options) throws Exception {
    ModelSource source = new ModelSource(options);
    String test = Utils.getOption("T", options);
    int number = Options.whole("row", options, 1);
    boolean details = Utils.getFlag("details", options);
    boolean json = Utils.getFlag("json", options);
    refuseLeftovers(options);
    ExplainedRow row = test.isEmpty() ? leftOut(source, number) : ofTestFile(source, test, number);
    if (json) {
      System.out.write((new ExplanationJson(row) + "\n").getBytes(StandardCharsets.UTF_8));
      System.out.flush();
    } else {
      System.out.println(new SummaryText(row) + (details ? "\n\n" + new ExplanationText(row) : ""));
    }
  }

  private static ExplainedRow leftOut(ModelSource source, int number) throws Exception {
    if (source.isSaved()) {
      throw new IllegalArgumentException("Give the data that holds the row with -T.");
    }
    Instances training = source.training();
    checkRow(number, training.size());
    // We hide the row's class rather than delete the row, so that the other rows keep their
    // numbers.
    Instances others = new Instances(training);
    others.get(number - 1).setClassMissing();
    SavedModel model = source.build(others);
    Instance own = training.get(number - 1);
    QueryRows query = QueryRows.of(model.subject().inward(own));
    return new ExplainedRow(
        model,
        ListedRow.ofTraining(ListedRow.Origin.LEFT_OUT, number, query, own, model.ids()),
        source.policyFor(model));
  }

  private static ExplainedRow ofTestFile(ModelSource source, String test, int number)
      throws Exception {
    SavedModel model = source.model();
    try (Table table = source.files().open(test)) {
      checkRow(number, table.size());
      FileRows rows = new FileRows(model, table, source.idFor(model));
      for (int row = 0; row < number; row++) {
        rows.next();
      }
      return new ExplainedRow(model, rows.read(), source.policyFor(model));
    }
  }

  private static void checkRow(int number, int rows) {
    if (number < 1 || number > rows) {
      throw Options.refusal("row", "from 1 to " + rows, number);
    }
  }
}
