package lazymeta;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import weka.classifiers.meta.LazyMeta;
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
    LazyMeta scheme = new LazyMeta();
    scheme.setClassifier(new ZeroR());
    scheme.setNumNeighbours(1);
    scheme.buildClassifier(rows);
    scheme.updateClassifier(rows.get(0));
    return scheme.distributionsForInstances(rows);
  }
}
