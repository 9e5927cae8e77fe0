package lazymeta;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts fresh JVMs in a scratch folder, which also holds their {@code WEKA_HOME}. */
public final class Jvm {
  /** How a JVM ended. */
  public static final class Outcome {
    public final int status;
    public final String out;
    public final String err;

    Outcome(int status, String out, String err) {
      this.status = status;
      this.out = out;
      this.err = err;
    }

    @Override
    public String toString() {
      return "status " + status + "\n" + out + err;
    }
  }

  private final Path folder;
  private final String classPath;

  private Jvm(Path folder, String classPath) {
    this.folder = folder;
    this.classPath = classPath;
  }

  /** With the tests' own class path. */
  public static Jvm likeThis(Path folder) {
    return new Jvm(folder, System.getProperty("java.class.path"));
  }

  /** With only WEKA on the class path, and the package zip installed as a user would. */
  public static Jvm withPackage(Path folder) throws Exception {
    Jvm jvm = new Jvm(folder, System.getProperty("lazymeta.test.weka"));
    String zip = System.getProperty("lazymeta.test.package");
    Outcome install = jvm.run("weka.core.WekaPackageManager", "-offline", "-install-package", zip);
    assertEquals(0, install.status, install::toString);
    return jvm;
  }

  /** The absolute path of a set in {@code datasets}. */
  public static String dataset(String name) {
    return Path.of("datasets", name + ".arff").toAbsolutePath().toString();
  }

  /** The process for any JVM options, a main class and its arguments. */
  public ProcessBuilder process(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--add-opens=java.base/java.lang=ALL-UNNAMED");
    command.add("-Dweka.packageManager.offline=true");
    command.addAll(List.of("-cp", classPath));
    command.addAll(List.of(arguments));
    ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
    process.environment().put("WEKA_HOME", folder.resolve("weka-home").toString());
    return process;
  }

  /** Runs {@link #process} to its end. */
  public Outcome run(String... arguments) throws IOException, InterruptedException {
    return run(process(arguments));
  }

  /** Runs a process, which must end by itself. */
  public Outcome run(ProcessBuilder builder) throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertTrue(process.waitFor(10, TimeUnit.MINUTES), "the JVM did not exit");
      return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
    }
  }
}
