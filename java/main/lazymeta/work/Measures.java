package lazymeta.work;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** What a model has done since it was built or loaded, over all threads. */
public final class Measures {
  /** The names for the Experimenter. */
  public static final List<String> NAMES =
      List.of(
          "measureMeanRowsSelected",
          "measureMeanLocalSetSize",
          "measureCompleteSetShare",
          "measureFailedLocalModels",
          "measureCpuSeconds",
          "measureLearnerCpuShare");

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final LongAdder answers = new LongAdder();
  private final LongAdder selected = new LongAdder();
  private final LongAdder copies = new LongAdder();
  private final LongAdder byEager = new LongAdder();
  private final LongAdder failures = new LongAdder();
  private final LongAdder cpu = new LongAdder();
  private final LongAdder learnerCpu = new LongAdder();

  /** The calling thread's CPU time, in nanoseconds. */
  public static long threadCpu() {
    return THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : 0;
  }

  void addCpu(long nanoseconds) {
    cpu.add(nanoseconds);
  }

  /** Adds the time since an earlier {@link #threadCpu} to the base learner's CPU time. */
  public void addLearnerCpu(long since) {
    learnerCpu.add(threadCpu() - since);
  }

  /** Counts one member's answer, from so many selected rows and copies of them. */
  public void addAnswer(int rows, int size, boolean eager, boolean failed) {
    answers.increment();
    selected.add(rows);
    copies.add(size);
    byEager.add(eager ? 1 : 0);
    failures.add(failed ? 1 : 0);
  }

  /** The measure at this place in {@link #NAMES}. A mean of nothing is NaN. */
  public double value(int index) {
    double count = answers.sum();
    double[] values = {
      selected.sum() / count,
      copies.sum() / count,
      byEager.sum() / count,
      failures.sum(),
      cpu.sum() / 1e9,
      learnerCpu.sum() / (double) cpu.sum()
    };
    return values[index];
  }
}
