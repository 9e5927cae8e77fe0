package lazymeta.tools;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lazymeta.core.EnumNames;
import lazymeta.files.DataFiles;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import lazymeta.study.Criterion;
import lazymeta.study.Protocol;
import lazymeta.workbench.Subject;
import weka.classifiers.Classifier;
import weka.core.CommandlineRunnable;
import weka.core.Option;
import weka.core.Utils;

/**
 * A command for {@code weka.Run}, with {@code -h}. On failure it prints one line and exits with
 * status 1, or throws if a program called it.
 */
abstract class Tool implements CommandlineRunnable {
  static final Option TRAINING =
      Options.describe("t", "file", "The training data, as CSV or in any format that WEKA reads.");
  static final Option SCHEME =
      Options.describe(
          "W",
          "scheme",
          "A lazy scheme with its options, in quotes. It may be IBk or LWL, or inside a wrapper.");
  static final Option FOLDS = Options.describe("x", "number", "The number of folds. (default 10)");
  static final Option SCORE =
      Options.describe(
          "score",
          EnumNames.choices(Criterion.class),
          "What is compared. (default: percent-correct, or rmse for a numeric class)");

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
    List<Option> options = new ArrayList<>(ownOptions());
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

  /** Takes {@link #FOLDS} out of the array. */
  static int folds(String[] options) throws Exception {
    return Options.atLeast(2, "x", Options.whole("x", options, Protocol.TEN));
  }

  /** Takes {@link #SCORE} out of the array. */
  static Optional<Criterion> criterion(String[] options) throws Exception {
    return Utils.getOptionPos("score", options) < 0
        ? Optional.empty()
        : Optional.of(Options.choice("score", options, Criterion.RMSE));
  }

  /** The scheme for the value of {@code -W}. */
  static Classifier scheme(String commandLine) throws Exception {
    return Subject.check(Options.create(Classifier.class, "W", commandLine), "-W");
  }
}
