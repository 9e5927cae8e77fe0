package lazymeta.tools;

import java.util.List;
import lazymeta.files.DataFiles;
import lazymeta.files.RowIds;
import lazymeta.model.Wrappers;
import lazymeta.options.Options;
import lazymeta.workbench.SavedModel;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;

/** The model that a tool's options ask for: built on {@code -t}, or loaded from {@code -l}. */
final class ModelSource {
  static final List<Option> OPTIONS =
      List.of(
          Tool.TRAINING,
          Tool.SCHEME,
          Options.describe("l", "file", "A saved model, in place of -t and -W."));

  private final String trainingFile;
  private final String modelFile;
  private final Classifier scheme;
  private final DataFiles files;

  private Instances training;
  private RowIds ids;

  /** Takes its options out of the array. */
  ModelSource(String[] options, String defaultScheme) throws Exception {
    String given = Utils.getOption("W", options);
    trainingFile = Utils.getOption("t", options);
    modelFile = Utils.getOption("l", options);
    files = new DataFiles(options);
    if (isSaved() && !(trainingFile.isEmpty() && given.isEmpty())) {
      throw new IllegalArgumentException("A saved model has its rows and scheme: drop -t and -W.");
    }
    scheme = Tool.scheme(given.isBlank() ? defaultScheme : given);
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
      training = files.readWithClass(trainingFile);
      ids = RowIds.takeFrom(training, files.id());
      files.check(scheme, training);
    }
    return training;
  }

  /** Builds the scheme on {@link #training}, or on a modified copy of it. */
  SavedModel build(Instances rows) throws Exception {
    return new SavedModel(Wrappers.build(scheme, rows, null), rows, ids);
  }

  SavedModel model() throws Exception {
    if (!isSaved()) {
      return build(training());
    }
    SavedModel saved = SavedModel.read(modelFile);
    String name = saved.header().classAttribute().name();
    if (files.choosesClass()
        && saved.header().attribute(name).index() != files.classIndex(saved.header())) {
      throw new IllegalArgumentException("The saved model's class is '" + name + "': drop -c.");
    }
    return saved;
  }
}
