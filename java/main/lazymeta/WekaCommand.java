package lazymeta;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import lazymeta.core.Metric;
import lazymeta.core.Neighbourhood;
import lazymeta.data.Groups;
import lazymeta.kernel.Kernel;
import lazymeta.kernel.SpaceKind;
import lazymeta.local.LocalLearner;
import lazymeta.model.Model;
import lazymeta.model.PaperModel;
import lazymeta.work.Reporter;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.rules.ZeroR;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/** WEKA's command line for our classifiers. */
final class WekaCommand {
  private static final String ONE_BATCH = "-force-batch-training";

  private WekaCommand() {}

  static void run(Classifier scheme, String[] options) {
    // A failure is ignored, since the real model will meet and report it too.
    Thread rehearsal = new Thread(new FutureTask<>(WekaCommand::rehearse), "lazymeta-rehearsal");
    rehearsal.start();
    AbstractClassifier.runClassifier(scheme, inOneBatchIfCsv(options));
    try {
      // Java must not exit while the core is being unpacked, which would leave a file behind.
      rehearsal.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Row by row, WEKA's CSVLoader stops at a label that its first 100 rows lack, and the command
   * line would save a model of the rows so far.
   */
  private static String[] inOneBatchIfCsv(String[] options) {
    List<String> words = new ArrayList<>(List.of(options));
    int file = words.indexOf("-t") + 1;
    boolean isCsv =
        file > 0 && file < options.length && options[file].matches("(?is).*\\.csv(\\.gz)?");
    if (isCsv && !words.contains(ONE_BATCH)) {
      words.add(0, ONE_BATCH);
    }
    return words.toArray(new String[0]);
  }

  /**
   * Builds and asks a tiny model, while WEKA reads its options and data. Loading the core and
   * linking our classes takes longer than the work on a small file.
   */
  private static double[][] rehearse() throws Exception {
    Instances rows =
        new Instances(
            "rehearsal", new ArrayList<>(List.of(new Attribute("x"), new Attribute("y"))), 1);
    rows.setClassIndex(1);
    rows.add(new DenseInstance(1, new double[] {0, 0}));
    ZeroR learner = new ZeroR();
    learner.getCapabilities().testWithFail(rows);
    Reporter reporter = new Reporter("Rehearsal");
    Model model =
        PaperModel.fit(
            LocalLearner.of(rows, Groups.NONE, learner, Metric.SCALED, 1),
            Neighbourhood.nearest(1, Kernel.INVERSE, false),
            SpaceKind.PLAIN,
            reporter);
    model.add(rows.get(0));
    return model.predict(rows, reporter);
  }
}
