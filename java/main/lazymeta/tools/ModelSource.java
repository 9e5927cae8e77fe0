package lazymeta.tools;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.engine.Policy;
import lazymeta.files.DataFiles;
import lazymeta.model.Wrappers;
import lazymeta.options.Options;
import lazymeta.workbench.Inputs;
import lazymeta.workbench.SavedModel;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;

/** The model that a tool's options ask for: built on {@code -t}, or loaded from {@code -l}. */
final class ModelSource {
  static final List<Option> OPTIONS =
      Stream.concat(
              Stream.of(
                  Tool.TRAINING,
                  Tool.SCHEME,
                  Options.describe(
                      "group",
                      "column",
                      "The column that tells which rows belong together. (default: an -id that"
                          + " repeats)"),
                  Options.describe("l", "file", "A saved model, in place of -t and -W.")),
              PolicyOptions.OPTIONS.stream())
          .collect(Collectors.toUnmodifiableList());

  private final String trainingFile;
  private final String modelFile;
  private final Classifier scheme;
  private final DataFiles files;

  private final PolicyOptions policy;
  private Inputs training;

  /** Takes its options out of the array. */
  ModelSource(String[] options) throws Exception {
    String given = Utils.getOption("W", options);
    trainingFile = Utils.getOption("t", options);
    modelFile = Utils.getOption("l", options);
    files = new DataFiles(options);
    policy = new PolicyOptions(options);
    String group = Utils.getOption("group", options);
    if (isSaved() && !(trainingFile + given + group).isEmpty()) {
      throw new IllegalArgumentException(
          "A saved model has its rows, group and scheme: drop -t and -W, and any -group.");
    }
    scheme = Tool.scheme(given.isBlank() ? LazyBlend.class.getName() : given);
    if (!group.isEmpty()) {
      Inputs.setGroup(scheme, group);
    }
  }

  boolean isSaved() {
    return !modelFile.isEmpty();
  }

  DataFiles files() {
    return files;
  }

  /** The files that it reads. */
  List<String> inputs() {
    return List.of(trainingFile, modelFile);
  }

  /** The rows of {@code -t}, without their IDs. */
  Instances training() throws Exception {
    if (training == null) {
      if (trainingFile.isEmpty()) {
        throw new IllegalArgumentException(
            "Give training data with -t, or a model with -l. See -h.");
      }
      training = Tool.inputs(scheme, files, trainingFile);
      policy.check(training.rows().classAttribute());
    }
    return training.rows();
  }

  /** Builds the scheme on {@link #training}, or on a modified copy of it. */
  SavedModel build(Instances rows) throws Exception {
    return new SavedModel(Wrappers.build(training.scheme(), rows, null), rows, training.ids());
  }

  SavedModel model() throws Exception {
    if (!isSaved()) {
      return build(training());
    }
    SavedModel saved = SavedModel.read(modelFile);
    files.checkAgainstSaved(saved.header());
    return saved;
  }

  Policy policyFor(SavedModel model) {
    return policy.policyFor(model.subject());
  }

  /**
   * The training file's columns that are not learned from, with the reasons. A saved model has
   * forgotten them.
   */
  Map<String, String> leftOut() {
    return isSaved() ? Map.of() : training.leftOut();
  }

  /** The name of the column that names new rows, or nothing. */
  String idFor(SavedModel model) {
    return files.id().isEmpty() && !model.ids().areNumbers() ? model.ids().name() : files.id();
  }
}
