package lazymeta.bench;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import weka.classifiers.AbstractClassifier;
import weka.core.Instances;

/** Times warmed-up work. */
final class Stopwatch {
  /** Work to be timed. */
  interface Work {
    void run() throws Exception;
  }

  private static final double PHASE_SECONDS = 0.6;

  /** Work that is compared runs longer, so that a busy moment on the machine decides nothing. */
  private static final double COMPARING_SECONDS = 4;

  private static final int RESTING_MILLIS = 15;

  private Stopwatch() {}

  static double once(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  static double buildAndPredict(AbstractClassifier scheme, Instances training, Instances queries)
      throws Exception {
    return once(() -> {
      scheme.buildClassifier(training);
      scheme.distributionsForInstances(queries);
    });
  }

  /** The median seconds of repeated runs, after warming up. */
  static double median(Work work) throws Exception {
    return inTurns(work)[0];
  }

  /**
   * The median seconds of each piece of work. They take turns, and warm up until the compiler
   * rests: while busy, it takes a core from us but not from a peer with one thread.
   */
  static double[] inTurns(Work... works) throws Exception {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long before;
    do {
      before = compiler.getTotalCompilationTime();
      rounds(1, PHASE_SECONDS, works);
    } while (compiler.getTotalCompilationTime() - before > RESTING_MILLIS);
    List<double[]> rounds =
        works.length > 1 ? rounds(3, COMPARING_SECONDS, works) : rounds(1, PHASE_SECONDS, works);
    return IntStream.range(0, works.length)
        .mapToDouble(work ->
            rounds.stream().mapToDouble(round -> round[work]).sorted().toArray()[rounds.size() / 2])
        .toArray();
  }

  private static List<double[]> rounds(int least, double seconds, Work... works) throws Exception {
    List<double[]> rounds = new ArrayList<>();
    for (long start = System.nanoTime();
        System.nanoTime() - start < 1e9 * seconds || rounds.size() < least; ) {
      double[] round = new double[works.length];
      for (int work = 0; work < works.length; work++) {
        round[work] = once(works[work]);
      }
      rounds.add(round);
    }
    return rounds;
  }

  /** The CPU seconds of all threads. Short work is repeated, since that clock is coarse. */
  static double cpu(Work work) throws Exception {
    Supplier<Long> clock =
        () -> ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    long start = clock.get();
    int runs = 0;
    for (; clock.get() - start < 1e9; runs++) {
      work.run();
    }
    return (clock.get() - start) / 1e9 / runs;
  }
}
