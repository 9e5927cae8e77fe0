package lazymeta.tools;

import java.nio.charset.StandardCharsets;
import java.util.List;
import lazymeta.LazyClassifier;
import lazymeta.Options;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;

/** Prints the rows and the local model behind one prediction. */
public final class LazyExplain extends Tool {
  @Override
  String synopsis() {
    return String.join(
        "\n",
        "Prints the rows and the local model behind one prediction.",
        "",
        "  java weka.Run LazyExplain -t train.arff -T test.arff -row 3 -W \"LazyMeta -R 0.2\"",
        "  java weka.Run LazyExplain -l saved.model -T test.arff -row 3 -json");
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Options.describe("l", "file", "A saved model, in place of -t and -W."),
        Options.describe(
            "T",
            "file",
            "The data that holds the row. Without it, the row is one of -t, and is left out of"
                + " training."),
        Options.describe("row", "number", "The row to explain, from 1. (default 1)"),
        Options.describe("json", "", "Prints one JSON object, in UTF-8."));
  }

  @Override
  void execute(String[] options) throws Exception {
    Request request = new Request(options);
    boolean json = Utils.getFlag("json", options);
    refuseLeftovers(options);
    ExplainedRow row = request.modelFile.isEmpty() ? request.byNewModel() : request.bySavedModel();
    if (json) {
      System.out.write((new ExplanationJson(row) + "\n").getBytes(StandardCharsets.UTF_8));
      System.out.flush();
    } else {
      System.out.println(new ExplanationText(row));
    }
  }

  /** Which row is to be explained, and by which model. */
  private static final class Request {
    private final String scheme;
    private final String trainingFile;
    private final String testFile;
    private final String modelFile;
    private final int number;
    private final DataFiles files;

    Request(String[] options) throws Exception {
      scheme = Utils.getOption("W", options);
      trainingFile = Utils.getOption("t", options);
      testFile = Utils.getOption("T", options);
      modelFile = Utils.getOption("l", options);
      number = Options.whole("row", options, 1);
      files = new DataFiles(options);
    }

    ExplainedRow byNewModel() throws Exception {
      if (trainingFile.isEmpty()) {
        throw new IllegalArgumentException(
            "Give training data with -t, or a model with -l. See -h.");
      }
      LazyClassifier model = scheme(scheme);
      Instances training = files.readFor(model, trainingFile);
      if (testFile.isEmpty()) {
        rowOf(training);
        return ExplainedRow.leftOut(model, training, number, null);
      }
      Instances test = files.read(testFile);
      Instance row = rowOf(test);
      model.buildClassifier(training);
      return new ExplainedRow(model, Rows.under(training, row), test, number, false);
    }

    ExplainedRow bySavedModel() throws Exception {
      if (!trainingFile.isEmpty() || !scheme.isEmpty()) {
        throw new IllegalArgumentException(
            "A saved model has its rows and scheme: drop -t and -W.");
      }
      if (testFile.isEmpty()) {
        throw new IllegalArgumentException("Give the data that holds the row with -T.");
      }
      SavedModel saved = new SavedModel(modelFile);
      Instances test = files.read(testFile);
      Instance row = rowOf(test);
      Instances header = saved.header().orElse(null);
      if (header != null && files.choosesClass()) {
        String name = header.classAttribute().name();
        if (!test.attribute(files.classIndex(test)).name().equals(name)) {
          throw new IllegalArgumentException("The saved model's class is '" + name + "': drop -c.");
        }
      }
      // Without a header the row goes as it is, and the model refuses one that does not fit.
      Instance query = header == null ? row : Rows.under(header, row);
      return new ExplainedRow(saved.classifier(), query, test, number, false);
    }

    private Instance rowOf(Instances data) {
      if (number < 1 || number > data.size()) {
        throw Options.refusal("row", "from 1 to " + data.size(), number);
      }
      return data.get(number - 1);
    }
  }
}
