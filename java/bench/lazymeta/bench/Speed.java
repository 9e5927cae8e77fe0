package lazymeta.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lazymeta.core.NativeLibrary;
import lazymeta.options.Options;

/**
 * The Java half of {@code ./dev bench}. Takes {@code -only} with section names between commas, and
 * ARFF files or folders for the sections "pairs" and "features".
 */
public final class Speed {
  /** A resident heap keeps its growth out of the times, and out of the native memory. */
  private static final List<String> HEAP = List.of("-Xms6g", "-Xmx6g", "-XX:+AlwaysPreTouch");

  private Speed() {}

  /** Runs each section in a JVM of its own, with ours and its peers side by side. */
  public static void main(String[] args) throws Exception {
    String only = Options.text("only", args, "");
    String here = Options.text("here", args, "");
    List<String> files = Stream.of(args).filter(arg -> !arg.isEmpty()).toList();
    Map<String, Stopwatch.Work> sections = new LinkedHashMap<>();
    sections.put("memory", MemoryUse::print);
    sections.put("paper", LearnerSpeed::besidePlainJava);
    sections.put("lwl", LearnerSpeed::besideLwl);
    sections.put("messy", LearnerSpeed::onMessyData);
    sections.put("large", LearnerSpeed::besideLwlOnLargeData);
    sections.put("text", LearnerSpeed::onSparseText);
    sections.put("blend", BlendSpeed::besideRandomForest);
    sections.put("pairs", () -> ReleaseSpeed.onPairs(files));
    sections.put("scoring", ReleaseSpeed::lazyPredict);
    sections.put("growth", BlendSpeed::growth);
    sections.put("select", SearchSpeed::selection);
    sections.put("ibk", SearchSpeed::ibk);
    sections.put("interfaces", InterfaceSpeed::print);
    sections.put("study", StudySpeed::besideTheExperimenter);
    sections.put("auto", ReleaseSpeed::automaticRadius);
    sections.put("tab", StudySpeed::waitsOfTheTab);
    sections.put("features", () -> FeatureSpeed.print(files));
    if (!here.isEmpty()) {
      Quiet.run(sections.get(here));
      return;
    }
    System.out.printf(
        "%s, %d cores, Java %s%n",
        NativeLibrary.instructionSet(),
        Runtime.getRuntime().availableProcessors(),
        Runtime.version());
    for (String name : only.isEmpty() ? sections.keySet() : List.of(only.split(","))) {
      if (!sections.containsKey(name)) {
        throw Options.refusal("only", "among " + sections.keySet(), name);
      }
      runApart(name, files);
    }
  }

  /**
   * The compiler tunes code to the data that it has seen. In a JVM that has run other sections,
   * WEKA's searches take up to three times as long.
   */
  private static void runApart(String section, List<String> files) throws Exception {
    List<String> args = new ArrayList<>(List.of("-here", section));
    args.addAll(files);
    Process run = FreshJvm.running(HEAP, Speed.class.getName(), args).inheritIO().start();
    if (run.waitFor() != 0) {
      throw new IllegalStateException("The section '" + section + "' failed.");
    }
  }
}
