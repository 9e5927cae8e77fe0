package lazymeta.work;

import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

/**
 * Runs one loop on several threads. Unless the iterations are brief, the caller only waits, so that
 * Stop reaches it at once whatever a learner is doing. All loops in the JVM share the cores: each
 * gets one worker, and more only while a core is free.
 */
public final class Workers {
  /** Some consecutive turns of the loop. */
  public interface Chunk {
    /** Does the turns from the first index up to the second. */
    void run(int from, int to) throws Exception;
  }

  private static final class Worker extends Thread {
    private Workers loop;

    Worker(Runnable task) {
      super(task, "lazymeta-worker");
      setDaemon(true);
    }
  }

  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final int POLL_MILLIS = 50;
  private static final long SPIN_NANOS = 300_000;
  private static final ExecutorService POOL = Executors.newCachedThreadPool(Worker::new);
  private static final AtomicInteger BUSY = new AtomicInteger();

  private final int count;
  private final int slots;
  private final IntSupplier largestChunk;
  private final Chunk chunk;
  private final List<Future<?>> tasks = new ArrayList<>();
  private int claimed;
  private volatile int done;
  private int running;
  private Throwable failure;
  private volatile boolean stopped;

  /** A loop of {@code count} turns on at most {@code slots} threads; 0 means all cores. */
  Workers(int count, int slots, IntSupplier largestChunk, Chunk chunk) {
    this.count = count;
    this.slots = Math.min(count, threadsFor(slots));
    this.largestChunk = largestChunk;
    this.chunk = chunk;
  }

  static int threadsFor(int slots) {
    return slots == 0 ? CORES : Math.min(slots, CORES);
  }

  /** Throws if the current thread, or the loop that it works for, has been told to stop. */
  public static void checkStop() throws InterruptedException {
    Thread thread = Thread.currentThread();
    if (thread.isInterrupted() || (thread instanceof Worker worker && worker.loop.stopped)) {
      throw new InterruptedException("Stopped.");
    }
  }

  /**
   * Rethrows an exception if it or one of its causes is an interruption or a fatal error, rather
   * than a learner's failure.
   */
  public static void rethrowIfStop(Exception thrown) throws Exception {
    checkStop();
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof InterruptedException
          || cause instanceof InterruptedIOException
          || isFatal(cause)) {
        throw thrown;
      }
    }
  }

  /**
   * Whether an error comes from the JVM. A learner's own {@code Error}, such as IBk throws on too
   * few rows, is not fatal.
   */
  public static boolean isFatal(Throwable thrown) {
    return thrown instanceof VirtualMachineError || thrown instanceof LinkageError;
  }

  /** Calls {@code whileWaiting} now and then, on the caller's thread. */
  void run(boolean brief, Runnable whileWaiting) throws Exception {
    checkStop();
    if (Thread.currentThread() instanceof Worker) {
      // We are the base learner of another lazy model, which keeps the cores busy already.
      for (int from = claim(); from < count; from = claim()) {
        chunk.run(from, claimed);
      }
      return;
    }
    boolean finished = false;
    try {
      if (brief) {
        takePart(whileWaiting);
      }
      while (!finished) {
        finished = hireAndWait();
        whileWaiting.run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw e;
    } finally {
      stopped = true;
      if (!finished) {
        tasks.forEach(task -> task.cancel(true));
      }
    }
  }

  /**
   * Makes the caller one of the workers. Waking another thread takes as long as a brief iteration.
   */
  private void takePart(Runnable betweenChunks) throws Exception {
    BUSY.incrementAndGet();
    try {
      synchronized (this) {
        running++;
      }
      for (int[] turns = next(0); turns != null; turns = next(turns[1] - turns[0])) {
        hire();
        checkStop();
        chunk.run(turns[0], turns[1]);
        betweenChunks.run();
      }
    } finally {
      BUSY.decrementAndGet();
    }
    for (long start = System.nanoTime(); done < count && System.nanoTime() - start < SPIN_NANOS; ) {
      Thread.yield();
    }
  }

  private synchronized void hire() {
    int free = Math.max(CORES - BUSY.get(), running == 0 ? 1 : 0);
    for (; free > 0 && running < slots && claimed < count && !stopped; free--) {
      tasks.add(POOL.submit(this::work));
      running++;
    }
  }

  private synchronized boolean hireAndWait() throws Exception {
    hire();
    if (done < count && failure == null) {
      wait(POLL_MILLIS);
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw (Exception) failure;
    }
    return done == count;
  }

  /**
   * Claims the turns from the returned index up to {@link #claimed}. Chunks shrink towards the end,
   * so that all workers finish together.
   */
  private int claim() {
    int from = claimed;
    int left = count - from;
    int fairShare = slots == 1 ? left : left / (2 * slots);
    claimed += Math.min(left, Math.max(1, Math.min(fairShare, largestChunk.getAsInt())));
    return from;
  }

  private void work() {
    Worker worker = (Worker) Thread.currentThread();
    worker.loop = this;
    BUSY.incrementAndGet();
    try {
      for (int[] turns = next(0); turns != null; turns = next(turns[1] - turns[0])) {
        chunk.run(turns[0], turns[1]);
      }
    } catch (Exception | Error e) {
      fail(e);
    } finally {
      worker.loop = null;
    }
  }

  /**
   * Counts the finished turns, and returns the next range, or null when this worker should leave.
   */
  private synchronized int[] next(int finished) {
    done += finished;
    if (stopped || claimed == count || (running > 1 && BUSY.get() > CORES)) {
      leave();
      return null;
    }
    return new int[] {claim(), claimed};
  }

  private synchronized void fail(Throwable cause) {
    if (failure == null) {
      failure = cause;
    }
    stopped = true;
    leave();
  }

  private void leave() {
    running--;
    if (Thread.currentThread() instanceof Worker) {
      BUSY.decrementAndGet();
    }
    if (done == count || failure != null) {
      notifyAll();
    }
  }
}
