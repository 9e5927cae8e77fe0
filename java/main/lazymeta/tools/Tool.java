package lazymeta.tools;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lazymeta.LazyClassifier;
import lazymeta.core.EnumNames;
import lazymeta.files.DataFiles;
import lazymeta.files.TrainingFile;
import lazymeta.files.WholeFile;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import lazymeta.study.Criterion;
import lazymeta.study.Protocol;
import lazymeta.workbench.Inputs;
import lazymeta.workbench.Subject;
import weka.classifiers.Classifier;
import weka.core.Attribute;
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

  /** What messages call it. */
  String name() {
    return getClass().getSimpleName();
  }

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
    if (asksForHelp(options)) {
      System.out.print(help());
      return;
    }
    List<String> callers =
        StackWalker.getInstance()
            .walk(frames -> frames.map(StackWalker.StackFrame::getClassName).toList());
    // Under WEKA's Simple CLI or any other program, the JVM must live on.
    String launcher = callers.getLast();
    boolean ownsJvm =
        launcher.equals(RUN) || toRun != null && launcher.equals(toRun.getClass().getName());
    if (ownsJvm) {
      System.setProperty("java.awt.headless", "true");
    }
    try {
      execute(options);
      checkOutput();
    } catch (Exception | LinkageError | VirtualMachineError e) {
      String message = name() + ": " + PlainText.cause(e);
      if (!ownsJvm && !callers.contains(RUN)) {
        throw new IllegalArgumentException(message, e);
      }
      // weka.Run would print a stack trace and end with status 0.
      System.err.println(message);
      if (ownsJvm) {
        System.exit(1);
      }
    }
  }

  static boolean asksForHelp(String[] options) {
    return Arrays.stream(options).anyMatch(HELP::contains);
  }

  /** Standard output swallows its errors, so a full disk would pass unnoticed. */
  static void checkOutput() throws IOException {
    if (System.out.checkError()) {
      throw new IOException("Cannot write to standard output, so the result is incomplete.");
    }
  }

  /** Writes to a file, or to standard output if the name is empty. */
  static void write(String file, WholeFile.Content content) throws Exception {
    if (file.isEmpty()) {
      content.writeTo(System.out);
    } else {
      WholeFile.write(file, content);
    }
  }

  /** Reads a training file for a scheme, and tells on standard error how. */
  static Inputs inputs(Classifier scheme, DataFiles files, String name) throws Exception {
    TrainingFile file = files.training(name, Inputs.groupOf(scheme), Inputs.takesText(scheme));
    if (!file.group().isEmpty()) {
      Inputs.setGroup(scheme, file.group());
    }
    Inputs inputs = new Inputs(scheme, file);
    Attribute target = inputs.rows().classAttribute();
    if (target.isNumeric()
        && scheme instanceof LazyClassifier lazy
        && !scheme.getCapabilities().test(target, true)) {
      throw new IllegalArgumentException(
          String.format(
              "%s cannot predict the %s class '%s'. Choose another class with -c, another base"
                  + " learner, or -W LazyBlend.%s",
              lazy.getClassifier().getClass().getSimpleName(),
              Attribute.typeToString(target),
              target.name(),
              file.adviceForLabels()));
    }
    System.err.println(file.summary(Inputs.groupOf(inputs.scheme())));
    return inputs;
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
