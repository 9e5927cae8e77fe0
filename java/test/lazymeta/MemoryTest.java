package lazymeta;

import static lazymeta.Samples.NATIVE_IBK;
import static lazymeta.Samples.built;
import static lazymeta.bench.MemoryUse.megabytes;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.classifiers.AbstractClassifier;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.neighboursearch.NativeNNSearch;

/** Native memory is returned, bounded, and refused with an exception. Each case has its own JVM. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc and sets ulimit")
class MemoryTest {
  /** Rows that share one array, so that they are large in the core and small on the heap. */
  private static Instances shared(int rows, int attributes) {
    Instances data = Data.uniform(1, attributes, 1);
    IntStream.range(1, rows).forEach(row -> data.add(data.get(0)));
    return data;
  }

  /** Builds a 50 MB model again and again, and prints the peak after a tenth and at the end. */
  static final class Rebuilds {
    public static void main(String[] args) throws Exception {
      Instances data = Data.uniform(25_000, 250, 1);
      int builds = Integer.parseInt(args[0]);
      for (int build = 1; build <= builds; build++) {
        built(build % 2 == 0 ? "LazyMeta -K 5" : NATIVE_IBK, data);
        if (build == Math.max(12, builds / 10) || build == builds) {
          System.out.println(megabytes("VmHWM"));
        }
      }
    }
  }

  /** Builds on more than the process may have, and then on a little. */
  static final class TooLarge {
    public static void main(String[] args) throws Exception {
      Instances huge = shared(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
      for (String scheme : List.of("LazyMeta", "LazyBlend")) {
        AbstractClassifier classifier = Data.scheme(scheme + " -do-not-check-capabilities");
        System.out.println(
            assertThrows(Exception.class, () -> classifier.buildClassifier(huge)).getMessage());
        classifier.buildClassifier(Data.uniform(50, 2, 1));
      }
      System.out.println(
          assertThrows(Exception.class, () -> new NativeNNSearch(huge)).getMessage());
    }
  }

  /** Searches 20,000 rows of 50,000 attributes at 0.2 %, and prints the peak. */
  static final class Text {
    public static void main(String[] args) throws Exception {
      Instances text = Data.text(20_000, 50_000, 100, 1);
      Instances queries = new Instances(text, 0, 20);
      for (String scheme : List.of(NATIVE_IBK, "LazyMeta -K 1 -W .rules.ZeroR")) {
        double[][] distributions = built(scheme, text).distributionsForInstances(queries);
        for (int row = 0; row < distributions.length; row++) {
          assertEquals(queries.get(row).classValue(), Utils.maxIndex(distributions[row]));
        }
      }
      System.out.println(megabytes("VmHWM"));
    }
  }

  private static long[] numbers(Jvm.Outcome outcome) {
    assertEquals(0, outcome.status, outcome::toString);
    return outcome.out.lines().mapToLong(Long::parseLong).toArray();
  }

  private static void assertFlat(Path folder, int builds) throws Exception {
    // The heap is resident from the start, so any growth is native.
    long[] peaks =
        numbers(
            Jvm.likeThis(folder)
                .run(
                    "-Xms1g",
                    "-Xmx1g",
                    "-XX:+AlwaysPreTouch",
                    Rebuilds.class.getName(),
                    "" + builds));
    assertTrue(peaks[1] < peaks[0] + 150, () -> Arrays.toString(peaks) + " MB");
  }

  @Test
  void manyBuildsKeepResidentMemoryFlat(@TempDir Path folder) throws Exception {
    assertFlat(folder, 40);
  }

  @Test
  @Tag("soak")
  void twoThousandBuildsKeepResidentMemoryFlat(@TempDir Path folder) throws Exception {
    assertFlat(folder, 2000);
  }

  @ParameterizedTest
  @CsvSource({"3000000, 200000, 3000", "unlimited, 2000000, 500000"})
  void dataBeyondTheMemoryIsRefused(
      String kilobytes, String rows, String attributes, @TempDir Path folder) throws Exception {
    Jvm jvm = Jvm.likeThis(folder);
    ProcessBuilder process =
        jvm.process(
            "-Xmx700m",
            "-XX:CompressedClassSpaceSize=64m",
            TooLarge.class.getName(),
            rows,
            attributes);
    process
        .command()
        .addAll(0, List.of("sh", "-c", "ulimit -v " + kilobytes + " && exec \"$@\"", "sh"));
    process.environment().put("MALLOC_ARENA_MAX", "2");
    Jvm.Outcome outcome = jvm.run(process);
    assertEquals(0, outcome.status, outcome::toString);
    assertEquals(
        3,
        outcome.out.lines().filter(line -> line.contains("not enough native memory")).count(),
        outcome::toString);
  }

  @Test
  void sparseTextFitsInAGigabyte(@TempDir Path folder) throws Exception {
    long peak = numbers(Jvm.likeThis(folder).run("-Xmx400m", Text.class.getName()))[0];
    assertTrue(peak < 1000, () -> peak + " MB");
  }
}
