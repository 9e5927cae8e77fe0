package lazymeta.work;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import lazymeta.core.NativeLibrary;
import weka.gui.Logger;

/** Shows rows done and time left once a job has run for a while: at a terminal, and in a GUI. */
public final class Progress implements AutoCloseable {
  private static final long QUIET_NANOS = 3_000_000_000L;
  private static final long INTERVAL_NANOS = 500_000_000L;

  private final String job;
  private final int rows;
  private final Supplier<Logger> log;
  private final AtomicInteger finished = new AtomicInteger();
  private long rowsBegan = System.nanoTime();
  private long nextReport = rowsBegan + QUIET_NANOS;
  private int lineLength;

  /** {@code log} gives the GUI's status line, or null. */
  Progress(String job, int rows, Supplier<Logger> log) {
    this.job = job;
    this.rows = rows;
    this.log = log;
  }

  /** Counts some rows, on any thread. */
  public void rowsDone(int count) {
    finished.addAndGet(count);
  }

  /** Like {@link #show}, but time spent before the first row is left out of the estimate. */
  void showPreparing() {
    if (finished.get() == 0) {
      rowsBegan = System.nanoTime();
    }
    show();
  }

  /** Shows the progress, if enough time has passed since it was last shown. */
  void show() {
    int done = finished.get();
    long now = System.nanoTime();
    if (now - nextReport < 0) {
      return;
    }
    nextReport = now + INTERVAL_NANOS;
    String line =
        rows == 0 ? job : String.format(Locale.ROOT, "%s: %d of %d rows", job, done, rows);
    if (done > 0) {
      long seconds = (long) Math.ceil((now - rowsBegan) / 1e9 * (rows - done) / done);
      line += String.format(Locale.ROOT, ", %d:%02d left", seconds / 60, seconds % 60);
    }
    Logger status = log.get();
    if (status != null) {
      status.statusMessage(line);
    } else if (NativeLibrary.stderrIsTerminal()) {
      overwrite(line);
    }
  }

  private void overwrite(String line) {
    System.err.print("\r" + line + " ".repeat(Math.max(0, lineLength - line.length())) + "\r");
    lineLength = line.length();
  }

  @Override
  public void close() {
    if (lineLength > 0) {
      overwrite("");
    }
  }
}
