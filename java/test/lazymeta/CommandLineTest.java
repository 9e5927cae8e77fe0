package lazymeta;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Utils;

/** The zip, installed into a clean {@code WEKA_HOME} and run through {@code weka.Run}. */
class CommandLineTest {
  private static Jvm jvm;

  @BeforeAll
  static void install(@TempDir Path folder) throws Exception {
    jvm = Jvm.withPackage(folder);
  }

  private static Jvm.Outcome run(String command) throws Exception {
    String[] words = Utils.splitOptions("weka.Run " + command);
    for (int index = 0; index < words.length; index++) {
      words[index] = words[index].replace("GLASS", Jvm.dataset("glass"));
    }
    return jvm.run(words);
  }

  @Test
  void crossValidatesGlass() throws Exception {
    Jvm.Outcome outcome = run("LazyMeta -t GLASS");
    assertTrue(outcome.out.contains("=== Stratified cross-validation ==="), outcome::toString);
    assertTrue(outcome.out.matches("(?s).*Training rows: +214.*"), outcome::toString);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"LazyMeta", "LazyBlend", "IBk -K 3 -A weka.core.neighboursearch.NativeNNSearch"})
  void savedModelPredictsTheSameInAFreshJvm(String scheme) throws Exception {
    String predict = " -T GLASS -p 0 -distribution";
    Jvm.Outcome saving = run(scheme + " -t GLASS -d saved.model" + predict);
    assertTrue(saving.out.contains("214"), saving::toString);
    assertEquals(saving.out, run(scheme.split(" ")[0] + " -l saved.model" + predict).out);
  }

  @Test
  void saysOnceThatARadiusSelectsNothing() throws Exception {
    Jvm.Outcome outcome = run("LazyMeta -t GLASS -v -R 0.001");
    assertEquals(1, outcome.err.lines().filter(line -> line.contains("Try -R 0.")).count());
    assertTrue(outcome.out.lines().noneMatch(line -> line.contains("Try -R")));
  }
}
