package lazymeta.work;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import weka.gui.Logger;

/** Tells the user what a model is doing. Standard output stays WEKA's alone. */
public final class Reporter {
  private static final int MOST_TOPICS = 1000;

  /** Static, because a cross-validation would otherwise repeat each notice for every fold. */
  private static final Set<String> TOLD = ConcurrentHashMap.newKeySet();

  private final String scheme;
  private volatile Logger log;
  private volatile Logger experimentLog;

  /** Part of each topic, so that notices are repeated for each run of the Experimenter. */
  private volatile String run = "";

  /** Each message starts with the scheme's name. */
  public Reporter(String scheme) {
    this.scheme = scheme;
  }

  /** The GUI's log, or null. */
  public Logger log() {
    return log;
  }

  /** Sends progress and notices to a GUI's log in place of standard error. */
  public void setLog(Logger log) {
    this.log = log;
  }

  /** Starts reporting progress on a job with this many rows. */
  public Progress progress(String job, int rows) {
    return new Progress(scheme + " " + job, rows, this::log);
  }

  /** Under the Experimenter, sends notices to its log from now on. */
  public void joinHost() {
    ExperimenterLog.ofThisThread()
        .ifPresent(found -> {
          experimentLog = found;
          run = Thread.currentThread().getName();
        });
  }

  /** Gives a notice, unless there has been one on this topic. */
  public void once(String topic, Supplier<String> message) {
    if (TOLD.size() > MOST_TOPICS) {
      TOLD.clear();
    }
    if (TOLD.add(scheme + run + topic)) {
      String line = scheme + ": " + message.get();
      Logger gui = log != null ? log : experimentLog;
      if (gui == null) {
        System.err.println(line);
      } else {
        gui.logMessage(line);
      }
    }
  }
}
