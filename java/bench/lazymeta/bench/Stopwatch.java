package lazymeta.bench;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Times warmed-up work. */
final class Stopwatch {
  /** Work to be timed. */
  interface Work {
    void run() throws Exception;
  }

  private static final double PHASE_SECONDS = 0.6;

  private static final int RESTING_MILLIS = 15;

  private Stopwatch() {}

  static double once(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  /** Repeats work until the compiler rests. While busy, it takes a core from us but not from a single thread. */
  static void warmUp(Work work) throws Exception {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long before;
    do {
      before = compiler.getTotalCompilationTime();
      times(work);
    } while (compiler.getTotalCompilationTime() - before > RESTING_MILLIS);
  }

  /** The median seconds of repeated runs, after warming up. */
  static double median(Work work) throws Exception {
    warmUp(work);
    List<Double> times = times(work);
    Collections.sort(times);
    return times.get(times.size() / 2);
  }

  private static List<Double> times(Work work) throws Exception {
    List<Double> times = new ArrayList<>();
    for (double spent = 0; spent < PHASE_SECONDS; spent += times.get(times.size() - 1)) {
      times.add(once(work));
    }
    return times;
  }
}
