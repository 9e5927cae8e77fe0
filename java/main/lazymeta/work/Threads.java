package lazymeta.work;

import java.util.function.IntSupplier;
import lazymeta.core.NativeLibrary;

/** Runs one model's work, on the caller's thread or on the workers, and records its CPU time. */
public final class Threads {
  /** A piece of work. */
  public interface Task {
    /** Does the work. */
    void run() throws Exception;
  }

  /** One turn of a loop. */
  public interface Turn {
    /** Does the work for one index. */
    void run(int index) throws Exception;
  }

  private final Measures measures;
  private volatile int slots;

  /** Starts with all cores. */
  public Threads(Measures measures) {
    this.measures = measures;
  }

  /** What they have done. */
  public Measures measures() {
    return measures;
  }

  /** The most threads for one batch; 0 means all cores. */
  public int slots() {
    return slots;
  }

  /** Sets {@link #slots}. */
  public void setSlots(int slots) {
    this.slots = slots;
  }

  /** The most threads that one batch gets on this machine. */
  public int count() {
    return Workers.threadsFor(slots);
  }

  /** The CPU time of the calling thread, and that which the core's threads have spent for it. */
  private static long cpuWithHelp() {
    return NativeLibrary.helpReceived() + Measures.threadCpu();
  }

  /** Runs on the caller's thread. */
  public void here(Task task) throws Exception {
    long start = cpuWithHelp();
    try {
      task.run();
    } finally {
      measures.addCpu(cpuWithHelp() - start);
    }
  }

  /** Runs a task on one worker, so that Stop need not wait for the task. */
  public void aside(Progress progress, Task task) throws Exception {
    inParallel(1, progress, turn -> task.run());
  }

  /** Runs a loop on the workers. Its turns are not counted as progress. */
  public void inParallel(int count, Progress progress, Turn turn) throws Exception {
    new Workers(count, slots, () -> 1, (from, to) -> here(() -> turn.run(from)))
        .run(false, progress::showPreparing);
  }

  /**
   * Divides {@code rows} among the workers, in chunks. If each row is {@code brief}, the caller
   * works too.
   */
  public void overRows(
      int rows, IntSupplier largestChunk, boolean brief, Progress progress, Workers.Chunk chunk)
      throws Exception {
    new Workers(rows, slots, largestChunk, (from, to) -> here(() -> chunk.run(from, to)))
        .run(brief, progress::show);
  }
}
