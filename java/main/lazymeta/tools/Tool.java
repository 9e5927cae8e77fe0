package lazymeta.tools;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import lazymeta.Options;
import weka.classifiers.Classifier;
import weka.core.CommandlineRunnable;
import weka.core.Option;
import weka.core.Utils;

/**
 * A command for {@code weka.Run}. It has {@code -h}, and fails with one line and status 1. Called
 * by a program, it throws.
 */
abstract class Tool implements CommandlineRunnable {
  private static final String RUN = "weka.Run";
  private static final List<String> HELP = List.of("-h", "-help", "--help");

  /** What the tool does and how it is called. */
  abstract String synopsis();

  /** Its options, beside those that all tools share. */
  abstract List<Option> ownOptions();

  /** Takes its options out of the array, and does its work. */
  abstract void execute(String[] options) throws Exception;

  @Override
  public void preExecution() {}

  @Override
  public void postExecution() {}

  @Override
  public void run(Object toRun, String[] options) {
    if (Arrays.stream(options).anyMatch(HELP::contains)) {
      System.out.print(help());
      return;
    }
    List<String> callers =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames.map(StackWalker.StackFrame::getClassName).collect(Collectors.toList()));
    // Under WEKA's Simple CLI or any other program, the JVM must live on.
    boolean ownsJvm = callers.get(callers.size() - 1).equals(RUN);
    if (ownsJvm) {
      System.setProperty("java.awt.headless", "true");
    }
    try {
      execute(options);
    } catch (Exception | LinkageError | VirtualMachineError e) {
      String message = getClass().getSimpleName() + ": " + PlainText.cause(e);
      if (!callers.contains(RUN)) {
        throw new IllegalArgumentException(message, e);
      }
      // weka.Run would print a stack trace and end with status 0.
      System.err.println(message);
      if (ownsJvm) {
        System.exit(1);
      }
    }
  }

  private String help() {
    List<Option> options = new ArrayList<>();
    options.add(
        Options.describe(
            "t", "file", "The training data, as CSV or in any format that WEKA reads."));
    options.add(
        Options.describe(
            "W",
            "scheme",
            "A lazy scheme with its options, in quotes. It may be IBk or LWL, or inside a"
                + " wrapper."));
    options.addAll(ownOptions());
    options.addAll(DataFiles.OPTIONS);
    options.add(Options.describe("h", "", "Prints this help."));
    StringBuilder text = new StringBuilder(synopsis()).append("\n\nOptions:\n\n");
    options.forEach(option -> text.append(option.synopsis() + "\n" + option.description() + "\n"));
    return text.toString();
  }

  /** Refuses whatever the tool has not taken out of the array. */
  static void refuseLeftovers(String[] options) {
    String left = Utils.joinOptions(options);
    if (!left.isEmpty()) {
      throw new IllegalArgumentException(
          "Unknown or repeated options: "
              + left
              + ". A scheme's own options go inside the quotes of -W. See -h.");
    }
  }

  /** The scheme for the value of {@code -W}. */
  static Classifier scheme(String commandLine) throws Exception {
    return Subject.check(create(Classifier.class, "W", commandLine), "-W");
  }

  /** Makes the object that an option's value names and configures. */
  static <T> T create(Class<T> type, String option, String commandLine) throws Exception {
    try {
      String[] words = Utils.splitOptions(commandLine);
      // To WEKA, FilteredClassifier might also be short for RandomizableFilteredClassifier.
      List<String> exact =
          weka.Run.findSchemeMatch(type, words[0], false, true).stream()
              .filter(each -> each.endsWith("." + words[0]))
              .collect(Collectors.toList());
      String name = exact.size() == 1 ? exact.get(0) : words[0];
      return type.cast(Utils.forName(type, name, Arrays.copyOfRange(words, 1, words.length)));
    } catch (Exception e) {
      throw new IllegalArgumentException(
          "Cannot use -" + option + " \"" + commandLine + "\": " + PlainText.cause(e), e);
    }
  }
}
