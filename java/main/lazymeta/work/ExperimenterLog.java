package lazymeta.work;

import java.awt.Container;
import java.lang.reflect.Field;
import java.util.Optional;
import java.util.stream.Stream;
import weka.gui.Logger;

/**
 * Finds the log of the Experimenter's Run tab. The Explorer passes its log to a classifier, but the
 * Experimenter does not.
 */
final class ExperimenterLog {
  private static final String RUNNER = "weka.gui.experiment.RunPanel$ExperimentRunner";

  private ExperimenterLog() {}

  /** The Run tab's log, if the current thread is running an experiment. */
  static Optional<Logger> ofThisThread() {
    Thread thread = Thread.currentThread();
    if (!thread.getClass().getName().equals(RUNNER)) {
      return Optional.empty();
    }
    try {
      Field tab = thread.getClass().getDeclaredField("this$0");
      tab.setAccessible(true);
      return Stream.of(((Container) tab.get(thread)).getComponents())
          .filter(Logger.class::isInstance)
          .map(Logger.class::cast)
          .findFirst();
    } catch (ReflectiveOperationException e) {
      // Notices then go to standard error.
      return Optional.empty();
    }
  }
}
