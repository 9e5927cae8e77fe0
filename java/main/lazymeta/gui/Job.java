package lazymeta.gui;

import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import javax.swing.SwingWorker;
import lazymeta.report.PlainText;
import weka.gui.Logger;

/** Work that runs off the event thread. After it is cancelled, none of its callbacks is called. */
final class Job<T> extends SwingWorker<T, Void> implements Logger {
  /** The work itself, which reports through its job. */
  interface Work<T> {
    T run(Job<?> job) throws Exception;
  }

  private final Logger log;
  private final Work<T> work;
  private final Consumer<T> onResult;
  private final Consumer<String> onFailure;

  /** The log and both consumers are called on the event thread. */
  Job(Logger log, Work<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
    this.log = log;
    this.work = work;
    this.onResult = onResult;
    this.onFailure = onFailure;
  }

  @Override
  protected T doInBackground() throws Exception {
    return work.run(this);
  }

  /** Moves the progress bar. Several threads may report, and not in order. */
  synchronized void advanceTo(double share) {
    setProgress(Math.max(getProgress(), (int) (100 * share)));
  }

  @Override
  public void logMessage(String message) {
    unlessDone(() -> log.logMessage(message));
  }

  @Override
  public void statusMessage(String message) {
    unlessDone(() -> log.statusMessage(message));
  }

  private void unlessDone(Runnable report) {
    SwingUtilities.invokeLater(() -> {
      if (!isDone()) {
        report.run();
      }
    });
  }

  /** Reports to the failure callback that the user pressed Stop. */
  void reportStop() {
    onFailure.accept("Stopped.");
  }

  /** Hands over the outcome of a job that ran to its end. */
  void deliver() {
    try {
      onResult.accept(get());
      log.statusMessage("OK");
    } catch (ExecutionException e) {
      String cause = PlainText.cause(e.getCause());
      onFailure.accept(cause);
      // The prefix also keeps the status line from taking a label for HTML.
      log.logMessage("Lazy: " + cause);
      log.statusMessage("Lazy: " + cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
