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
import weka.classifiers.rules.ZeroR;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/**
 * Builds and asks a tiny model on another thread, while WEKA's command line reads its options and
 * data. Loading the core and linking our classes takes longer than the work on a small file.
 */
final class Rehearsal {
  private final Thread thread;

  /** Starts the thread. A failure is ignored, since the real model will meet and report it too. */
  Rehearsal() {
    thread = new Thread(new FutureTask<>(Rehearsal::buildAndAsk), "lazymeta-rehearsal");
    thread.start();
  }

  /** Java must not exit while the core is being unpacked, which would leave a file behind. */
  void await() throws InterruptedException {
    thread.join();
  }

  private static double[][] buildAndAsk() throws Exception {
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
