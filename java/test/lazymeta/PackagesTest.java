package lazymeta;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** The packages stack: a class uses only its own package and those below it. */
class PackagesTest {
  /** From the bottom up. */
  private static final List<String> STACK =
      List.of(
          "lazymeta.kernel",
          "lazymeta.core",
          "lazymeta.report",
          "lazymeta.options",
          "lazymeta.work",
          "lazymeta.format",
          "lazymeta.data",
          "lazymeta.engine",
          "lazymeta.search",
          "lazymeta.local",
          "lazymeta.tuning",
          "lazymeta.model",
          "lazymeta.legacy",
          "lazymeta",
          "weka.core.neighboursearch",
          "weka.classifiers.meta",
          "lazymeta.files",
          "lazymeta.workbench",
          "lazymeta.render",
          "lazymeta.study",
          "lazymeta.tools",
          "weka.filters.supervised.instance",
          "lazymeta.gui");

  private static final Pattern USE = Pattern.compile("(?m)^ +(\\S+) +-> +(\\S+) +\\S+\\.jar$");

  @Test
  void noClassUsesAPackageAboveItsOwn() throws Exception {
    Set<String> upward = new TreeSet<>();
    int uses = 0;
    for (Matcher use = USE.matcher(dependencies()); use.find(); uses++) {
      if (level(use.group(1)) < level(use.group(2))) {
        upward.add(use.group(1) + " uses " + use.group(2));
      }
    }
    assertTrue(uses > STACK.size(), "jdeps reports the uses within the jar");
    assertEquals(Set.of(), upward);
  }

  private static String dependencies() throws Exception {
    Path jar =
        Path.of(LazyClassifier.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    StringWriter report = new StringWriter();
    PrintWriter out = new PrintWriter(report, true);
    ToolProvider jdeps = ToolProvider.findFirst("jdeps").orElseThrow();
    assertEquals(0, jdeps.run(out, out, "-verbose:class", "-filter:none", jar.toString()));
    return report.toString();
  }

  /** The classes that old formats name keep those names, but belong to the legacy package. */
  private static int level(String className) {
    String outer = className.replaceFirst("\\$.*", "");
    boolean legacy = Files.exists(Path.of("java/legacy", outer.replace('.', '/') + ".java"));
    String name = legacy ? "lazymeta.legacy" : outer.substring(0, outer.lastIndexOf('.'));
    assertTrue(STACK.contains(name), "Give " + name + " its place in the stack.");
    return STACK.indexOf(name);
  }
}
