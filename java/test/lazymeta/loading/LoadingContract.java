package lazymeta.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.Jvm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What loading the library must survive on every platform. */
public abstract class LoadingContract {
  static final String PROBE = Probe.class.getName();
  static final String REFUSAL = "LazyMeta cannot load its native library: ";
  static final String NO_FOLDER = REFUSAL + ".*-Djava.io.tmpdir.*";

  Path folder;
  Path temporary;

  /** Turns the command for a JVM like this one into that for the platform under test. */
  protected abstract ProcessBuilder onPlatform(ProcessBuilder java);

  /** How many copies of the library the last JVM may leave behind. */
  protected abstract int copiesLeft();

  @BeforeEach
  void workIn(@TempDir Path scratch) throws IOException {
    folder = scratch;
    temporary = Files.createDirectory(scratch.resolve("temp"));
  }

  @Test
  void loadsWithSpacesAndAccentsInEveryPath() throws Exception {
    workIn(Files.createDirectory(folder.resolve("données à 100%")));
    Path jar = Files.copy(Archives.jar(), folder.resolve("métá copy.jar"));
    assertPrints(container("together", jar), Probe.ANSWER, Probe.ANSWER);
    assertTrue(Files.notExists(folder.resolve("weka-home/lazymeta")), "it needed the fallback");
  }

  @Test
  void fallsBackToWekaHome() throws Exception {
    Files.delete(temporary);
    Files.createFile(temporary);
    assertPrints(java(PROBE), Probe.ANSWER);
    assertTrue(Files.isDirectory(folder.resolve("weka-home/lazymeta")));
    assertNoPile();
  }

  @Test
  void servesTwoClassLoadersAtOnce() throws Exception {
    ProcessBuilder twoLoaders = container("together", Archives.jar(), Archives.jar());
    assertPrints(twoLoaders, Probe.ANSWER, Probe.ANSWER, Probe.ANSWER, Probe.ANSWER);
  }

  @Test
  void followsAJarThatIsReplacedInARunningJvm() throws Exception {
    Path older = Archives.older(Archives.jar(), folder);
    assertPrints(container("redeploy", older, Archives.jar()), NO_FOLDER, Probe.ANSWER);
  }

  @Test
  void loadsAgainAfterItsClassLoaderWasCollected() throws Exception {
    assertPrints(container("unload", Archives.jar(), Archives.jar()), Probe.ANSWER, Probe.ANSWER);
  }

  @Test
  void parallelJvmsShareAFolderAndLeaveNoPile() throws Exception {
    Callable<Jvm.Outcome> probe = () -> run(java(PROBE));
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Jvm.Outcome> outcome : threads.invokeAll(Collections.nCopies(4, probe))) {
        assertPrinted(outcome.get(), Probe.ANSWER);
      }
    } finally {
      threads.shutdownNow();
    }
    assertPrints(java(PROBE), Probe.ANSWER);
    assertNoPile();
  }

  @Test
  void anUpgradeLeavesNothingOfTheOlderPackage() throws Exception {
    install(Archives.wekaPackage());
    List<Path> fresh = files(folder.resolve("weka-home/packages"));
    workIn(Files.createDirectory(folder.resolve("upgraded")));
    install(Archives.older(Archives.wekaPackage(), folder));
    install(Archives.wekaPackage());
    assertEquals(fresh, files(folder.resolve("weka-home/packages")));

    String glass = Jvm.dataset("glass");
    Jvm.Outcome outcome = weka("weka.Run", "LazyMeta", "-R", "0.1", "-t", glass, "-no-cv");
    assertTrue(outcome.out.contains("Correctly Classified"), outcome::toString);
  }

  private void install(Path zip) throws Exception {
    Jvm.Outcome outcome =
        weka("weka.core.WekaPackageManager", "-offline", "-install-package", zip.toString());
    assertEquals(0, outcome.status, outcome::toString);
  }

  private Jvm.Outcome weka(String... arguments) throws Exception {
    // Of two class paths the launcher takes the last.
    List<String> alone = new ArrayList<>(List.of("-cp", System.getProperty("lazymeta.test.weka")));
    Collections.addAll(alone, arguments);
    return run(java(alone.toArray(new String[0])));
  }

  private ProcessBuilder container(String mode, Path... jars) {
    ProcessBuilder container = java(Container.class.getName(), mode);
    Stream.of(jars).map(Path::toString).forEach(container.command()::add);
    return container;
  }

  ProcessBuilder java(String... arguments) {
    ProcessBuilder java = Jvm.likeThis(folder).process("-Djava.io.tmpdir=" + temporary);
    Collections.addAll(java.command(), arguments);
    return java;
  }

  Jvm.Outcome run(ProcessBuilder java) throws Exception {
    return Jvm.likeThis(folder).run(onPlatform(java));
  }

  /** Each line is given exactly or as a regular expression. */
  void assertPrints(ProcessBuilder java, String... lines) throws Exception {
    assertPrinted(run(java), lines);
  }

  static void assertPrinted(Jvm.Outcome outcome, String... lines) {
    assertEquals(0, outcome.status, outcome::toString);
    assertLinesMatch(Stream.of(lines), outcome.out.lines(), outcome::toString);
  }

  void assertNoPile() throws IOException {
    List<Path> copies = files(folder);
    copies.removeIf(file -> !file.toString().matches(".*\\.(so|dylib|dll)"));
    assertEquals(copiesLeft(), copies.size(), copies::toString);
  }

  private static List<Path> files(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.map(root::relativize).sorted().collect(Collectors.toCollection(ArrayList::new));
    }
  }
}
