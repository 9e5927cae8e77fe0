package lazymeta.bench;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import weka.classifiers.AbstractClassifier;
import weka.core.Instances;

/** What a model adds to WEKA's own copy of the data. The heap must be resident from the start. */
public final class MemoryUse {
  private static final Path STATUS = Path.of("/proc/self/status");

  private MemoryUse() {}

  /** A size from Linux's status of this process, such as "VmRSS". */
  public static long megabytes(String field) throws IOException {
    try (Stream<String> lines = Files.lines(STATUS)) {
      String line = lines.filter(each -> each.startsWith(field)).findFirst().orElseThrow();
      return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
    }
  }

  private static long heapMegabytes() throws InterruptedException {
    System.gc();
    // Lets the cleaner free what the collection found.
    Thread.sleep(300);
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() >> 20;
  }

  static void print() throws Exception {
    if (!Files.exists(STATUS)) {
      System.out.println("\nMemory is measured on Linux only.");
      return;
    }
    Instances data = Data.uniform(1_000_000, 16, 1);
    double raw = 8.0 * 16 * data.size() / (1 << 20);
    System.out.printf("%nMemory added at 1,000,000 x 16, whose raw values take %.0f MB%n", raw);
    String bayes = " -W .bayes.NaiveBayes";
    for (String scheme :
        List.of(
            "LazyMeta -K 50" + bayes,
            "LazyMeta -R 0.35" + bayes,
            "LazyMeta" + bayes,
            "LazyBlend")) {
      used(scheme, new Instances(data, 0, 20_000));
      long heap = heapMegabytes();
      long resident = megabytes("VmRSS");
      AbstractClassifier classifier = used(scheme, data);
      heap = heapMegabytes() - heap;
      resident = megabytes("VmRSS") - resident;
      Reference.reachabilityFence(classifier);
      classifier = null;
      System.out.printf(
          Locale.ROOT,
          "%-42s heap %3d MB, native %4d MB, %.2fx%n",
          scheme,
          heap,
          resident,
          (heap + resident) / raw);
    }
  }

  private static AbstractClassifier used(String scheme, Instances data) throws Exception {
    AbstractClassifier classifier = Data.scheme(scheme);
    classifier.buildClassifier(data);
    classifier.distributionsForInstances(new Instances(data, 0, 100));
    return classifier;
  }
}
