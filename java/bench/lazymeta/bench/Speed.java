package lazymeta.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.Options;
import lazymeta.core.NativeLibrary;

/**
 * The Java half of {@code ./dev bench}. Takes {@code -only} with section names between commas, and
 * ARFF files to add to the last section.
 */
public final class Speed {
  private Speed() {}

  /** Runs each section, with ours and its peers side by side. */
  public static void main(String[] args) throws Exception {
    String only = Options.text("only", args, "");
    List<String> files = Stream.of(args).filter(arg -> !arg.isEmpty()).collect(Collectors.toList());
    Map<String, Stopwatch.Work> sections = new LinkedHashMap<>();
    sections.put("memory", MemoryUse::print);
    sections.put("paper", LearnerSpeed::besidePlainJava);
    sections.put("lwl", LearnerSpeed::besideLwl);
    sections.put("messy", LearnerSpeed::onMessyData);
    sections.put("large", LearnerSpeed::besideLwlOnLargeData);
    sections.put("text", LearnerSpeed::onSparseText);
    sections.put("blend", BlendSpeed::besideRandomForest);
    sections.put("growth", BlendSpeed::growth);
    sections.put("select", SearchSpeed::selection);
    sections.put("ibk", SearchSpeed::ibk);
    sections.put("interfaces", InterfaceSpeed::print);
    sections.put("study", StudySpeed::besideTheExperimenter);
    sections.put("tab", StudySpeed::waitsOfTheTab);
    sections.put("features", () -> FeatureSpeed.print(files));
    System.out.printf(
        "%s, %d cores, Java %s%n",
        NativeLibrary.instructionSet(),
        Runtime.getRuntime().availableProcessors(),
        Runtime.version());
    for (String name : only.isEmpty() ? sections.keySet() : List.of(only.split(","))) {
      if (!sections.containsKey(name)) {
        throw Options.refusal("only", "among " + sections.keySet(), name);
      }
      Quiet.run(sections.get(name));
    }
  }
}
