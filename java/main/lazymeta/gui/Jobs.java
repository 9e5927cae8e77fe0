package lazymeta.gui;

import java.awt.BorderLayout;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.SwingWorker;
import weka.gui.Logger;
import weka.gui.SysErrLog;
import weka.gui.TaskLogger;

/** The running jobs, at most one of each kind, with their progress bar and Stop button. */
final class Jobs extends JPanel {
  /** A new job replaces the one of its kind, so that a click on a row leaves the curve running. */
  enum Kind {
    DATA,
    MODEL,
    LIST,
    DECISIONS,
    QUALITY,
    ATTRIBUTES,
    EXPLANATION,
    LOCAL_MODEL,
    PLOT,
    EXPORT,
    SAVE,
    REPORT,
    CURVE,
    LESSON
  }

  private static final long serialVersionUID = 1L;

  private final JButton stop = new JButton("Stop");
  private final JProgressBar bar = new JProgressBar();
  private final transient Map<Kind, Job<?>> running = new EnumMap<>(Kind.class);
  private transient Logger log = new SysErrLog();

  Jobs() {
    super(new BorderLayout(6, 0));
    add(stop, BorderLayout.WEST);
    add(bar);
    stop.addActionListener(event -> {
      List<Job<?>> stopped = List.copyOf(running.values());
      cancelAll();
      stopped.forEach(Job::reportStop);
      log.statusMessage("Stopped");
    });
    refresh();
  }

  void setLog(Logger log) {
    this.log = log;
  }

  /**
   * {@code onFailure} gets the reason if there is no result. It is not called if a newer job
   * replaces this one.
   */
  <T> void start(Kind kind, Job.Work<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
    cancel(kind);
    Job<T> job = new Job<>(log, work, onResult, onFailure);
    job.addPropertyChangeListener(event -> {
      if (event.getNewValue() == SwingWorker.StateValue.DONE && running.get(kind) == job) {
        remove(kind);
        job.deliver();
      }
      refresh();
    });
    running.put(kind, job);
    if (log instanceof TaskLogger tasks) {
      tasks.taskStarted();
    }
    refresh();
    job.execute();
  }

  boolean isRunning(Kind kind) {
    return running.containsKey(kind);
  }

  void cancelAll() {
    for (Kind kind : Kind.values()) {
      cancel(kind);
    }
  }

  void cancel(Kind kind) {
    if (running.containsKey(kind)) {
      remove(kind).cancel(true);
      refresh();
    }
  }

  private Job<?> remove(Kind kind) {
    if (log instanceof TaskLogger tasks) {
      tasks.taskFinished();
    }
    return running.remove(kind);
  }

  private void refresh() {
    int percent = running.values().stream().mapToInt(Job::getProgress).max().orElse(0);
    stop.setEnabled(!running.isEmpty());
    bar.setIndeterminate(!running.isEmpty() && percent == 0);
    bar.setStringPainted(percent > 0);
    bar.setValue(percent);
  }
}
