package lazymeta.bench;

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

  private Stopwatch() {}

  static double once(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  /** The median seconds of repeated runs, after as many to warm up. */
  static double median(Work work) throws Exception {
    List<Double> times = new ArrayList<>();
    for (int phase = 0; phase < 2; phase++) {
      times.clear();
      for (double spent = 0; spent < PHASE_SECONDS; spent += times.get(times.size() - 1)) {
        times.add(once(work));
      }
    }
    Collections.sort(times);
    return times.get(times.size() / 2);
  }
}
